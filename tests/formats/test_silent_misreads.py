"""Files that once read as another puzzle: each now reads rightly, or says what it took them for."""

import pytest

import puzzlelang
from puzzlelang.support.files import decode

SUDOKU = "1 . . 4\n. 4 1 .\n. 1 4 .\n4 . . 1"


@pytest.mark.parametrize(
    ("genre", "typed", "clean"),
    [
        ("cave", "My cave\n-----\n3....\n..4..", "title: My cave\n3 . . . .\n. . 4 . ."),
        ("cave", "title: Small\n___\n3..\n..4", "title: Small\n3 . .\n. . 4"),
        ("cave", "Small one\n=========\n\n3 .\n. 4", "title: Small one\n3 .\n. 4"),
        ("cave", "My cave\n---\n3--\n--4", "title: My cave\n. . .\n3 . .\n. . 4"),
        ("lits", "1 1.0 01\n2 2 2.00", "a a a\nb b b"),
        ("lits", "\u00e9 e\u0301\nb b", "a a\nb b"),
        ("lits", "\u00e9e\u0301a\nbba", "a a c\nb b c"),
        ("sudoku", "1..4.41..14.4..1", SUDOKU),
        ("sudoku", "1004041001404001", SUDOKU),
        ("sudoku", SUDOKU.replace(".", "0"), SUDOKU),
        ("fillomino", "0 2\n0 0", ". 2\n. ."),
    ],
)
def test_it_reads_as_the_clean_file(genre, typed, clean):
    assert puzzlelang.parse_puzzle(typed, genre) == puzzlelang.parse_puzzle(clean, genre)


@pytest.mark.parametrize(
    ("genre", "typed", "cause"),
    [
        ("masyu", "oxox\n..w.\n.b..", "line 1 is read as the title"),
        ("masyu", "ox ox xo\n. . w\n. b .", "line 1 is read as the title"),
        ("cave", "3 . .\n. . 4\n\n2 . .\n. . 5", "line 4 goes on with `clues` after a gap"),
        ("cave", "3 . .    2 . .\n. . 4    . . 5", "across its wide gap"),
        ("cave", "3   4\n  2 5", "write `.` for an empty place"),
        ("cave", "3\n  4", "write `.` for an empty place"),
        ("nurikabe", "0 0 2\n0 0 0", "is read as a clue"),
    ],
)
def test_a_warning_names_the_cause(genre, typed, cause):
    assert cause in " ".join(puzzlelang.parse_puzzle(typed, genre).warnings)


@pytest.mark.parametrize(
    ("genre", "typed"),
    [
        ("cave", "3 . .\n\n. . 4\n"),
        ("cave", "rows: 3\n3 .\n. .\n\n. 4"),
        ("cave", " 3 12\n10  4"),
        ("sudoku", "1 .   . 4\n. 4   1 .\n\n. 1   4 .\n4 .   . 1"),
        ("slitherlink", "0 .\n0 0"),
    ],
)
def test_a_tidy_file_has_no_warning(genre, typed):
    assert puzzlelang.parse_puzzle(typed, genre).warnings == ()


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Пещера", "cp1251"), ("Déjà vu", "cp1252"), ("洞窟パズル", "cp932"), ("○●→", "utf-8"), ("é", "utf-32")],
)
def test_a_title_keeps_its_letters(title, encoding):
    text = f"genre: cave\ntitle: {title}\n3 .\n. .\n"
    assert decode(text.encode(encoding), "a.puzzle") == text


def test_a_short_file_with_an_end_of_file_mark_is_text():
    assert decode("Café\n3 .\n\x1a".encode("cp1252"), "a.puzzle").startswith("Café\n3 .")


@pytest.mark.parametrize(
    "path", ["puzzle/123", "?p=123", "play?cave", "?load=N4IgzglgXgpiBcBOANCALhNAbO8QGEB7AOwDMIATG"]
)
def test_a_link_to_another_site_is_refused_as_that(path):
    with pytest.raises(puzzlelang.PuzzlelangError, match=r"links to `example\.org` cannot be read"):
        puzzlelang.parse_puzzle(f"https://example.org/{path}", "cave")

"""What `book` puts in a booklet, and what it refuses."""

import json
import re
from pathlib import Path

import pytest

import puzzlelang
from puzzlelang.cli import main
from puzzlelang.support import resources

SPEC = """genre "Lamps" invented by "Ida Inventor"
given clues: number on cells
find shaded: cells
rule clear "Clues are not shaded." clues are not shaded
clue beside "A clue counts the shaded cells next to it." c in clues counts shaded & neighbours(c)
"""
PUZZLES = {
    "easy": "author: Sam Setter\ntitle: Höhle\nclues:\n. 2 .",
    "longer": "author: Sue Setter\nclues:\n. 1 . 1 . 1 . 1 . 2 .",
    "example": "clues:\n1 .",
    "open": "clues:\n. 1 .",
    "marked": "clues:\n. 1 .\nshaded:\n# ? ?",
    "broken": "clues:\n. 3 .",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "lamps.rules").write_text(SPEC, "utf-8")
    for name, text in PUZZLES.items():
        (tmp_path / f"{name}.puzzle").write_text(f"genre: lamps\n{text}\n", "utf-8")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def pdfium():
    return pytest.importorskip("pypdfium2", reason="needs the `pictures` extra")


def texts(document):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def sources(booklet):
    return [Path(entry.source).stem for entry in booklet.entries]


def from_toml(text):
    Path("book.toml").write_text(text, "utf-8")
    return puzzlelang.book("book.toml", format="html")


def test_a_booklet_has_its_parts_where_the_contents_and_bookmarks_say(pdfium):
    files = ["easy.puzzle", "longer.puzzle"]
    booklet = puzzlelang.book(files, title="Night", author="Ed", examples=["example.puzzle"], lesson=1, paper="letter")
    with pdfium.PdfDocument(booklet.data) as document:
        cover, contents, section, answers = texts(document)
        marks = [(mark.get_title(), mark.get_dest().get_index() + 1) for mark in document.get_toc()]
        assert document[0].get_size() == (612, 792) and document.get_metadata_value("Author") == "Ed"
    assert cover.startswith("Night Ed") and re.search(r"Lamps Puzzles 1 to 2\D* 3 Answers 4", contents)
    assert section.count("Clues are not shaded.") <= 2 and "2. A clue counts the shaded cells next to it." in section
    assert all(words in section for words in ("Example", "Its answer", "Step 1", "1. Höhle", "Easy"))
    assert "Genre invented by Ida Inventor" in section and "set by Sam Setter" in section
    assert answers.startswith("Answers") and answers.endswith("4")
    assert marks == [("Contents", 2), ("Lamps", 3), ("1. Höhle", 3), ("2. Lamps", 3), ("Answers", 4)]


def test_twelve_small_puzzles_take_at_most_ten_pages_with_the_rules_once(pdfium):
    puzzle = puzzlelang.parse_puzzle("clues:\n" + "0 . 0 . 0 . 0\n. 0 . 0 . 0 .\n" * 3 + "0 . 0 . 0 . 0", "lamps.rules")
    steps = []
    booklet = puzzlelang.book([puzzle] * 12, progress=steps.append)
    with pdfium.PdfDocument(booklet.data) as document:
        pages = texts(document)
    assert len(pages) == booklet.pages <= 10 and "".join(pages).count("Clues are not shaded.") == 1
    assert "Example" in pages[2] and ("checking", 12, 12) in steps


def test_a_pattern_is_in_rising_difficulty_and_a_list_in_its_own_order():
    for name in ("cave-3", "cave-1", "cave-example"):
        Path(f"{name}.puzzle").write_bytes((resources.EXAMPLES / "book" / f"{name}.puzzle").read_bytes())
    easier, harder = sorted(
        ("cave-1", "cave-3"),
        key=lambda name: puzzlelang.explain(puzzlelang.read_puzzle(f"{name}.puzzle")).difficulty.score,
    )
    listed = f'example = "cave-example.puzzle"\npuzzles = ["{harder}.puzzle", "easy.puzzle", "cave-*.puzzle"]\n'
    assert sources(from_toml(listed)) == [harder, easier, "easy"]
    assert sources(from_toml(listed + 'order = "difficulty"')) == [easier, harder, "easy"]


@pytest.mark.parametrize(("name", "status"), [("open", "multiple"), ("marked", "multiple"), ("broken", "none")])
def test_a_puzzle_that_is_not_unique_is_refused_unless_forced(name, status, capsys):
    command = ["book", "easy.puzzle", f"{name}.puzzle", "--example", "example.puzzle", "-o", "book.html", "--json"]
    assert main(command) == 1 and not Path("book.html").exists()
    out, err = capsys.readouterr()
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["unique", status, "unique"]
    assert f"nothing was written, as not every puzzle is proved unique: {name}.puzzle" in err
    assert main([*command, "--force"]) == 1 and Path("book.html").exists()


def test_marks_stay_out_unless_asked_for():
    assert puzzlelang.book("marked.puzzle", format="html", marks=True).entries[0].status == "unique"
    marked, bare = (puzzlelang.read_puzzle(f"{name}.puzzle") for name in ("marked", "open"))
    assert puzzlelang.render(marked) == puzzlelang.render(bare) != puzzlelang.render(marked, marks=True)


def test_a_page_is_small_and_tells_its_answer_only_with_hints():
    rows = "1 . 1 . 1 . 1 . 1 .\n".replace("1", "0") + ". 0 . 0 . 0 . 0 . 0\n"
    puzzle = puzzlelang.parse_puzzle("clues:\n" + rows * 5, "lamps.rules")
    page = puzzlelang.render(puzzle, format="html", examples=["example.puzzle"])
    assert len(page) < 150_000 and not re.search(rb'(src|href)="(?!data:)', page)

    def own_data(name, **options):
        page = puzzlelang.render(puzzlelang.read_puzzle(name), format="html", examples=["example.puzzle"], **options)
        return json.dumps(json.loads(re.search(rb'application/json">(.*?)</script>', page)[1])["puzzles"])

    assert '"#"' not in own_data("easy.puzzle") and '"#"' in own_data("easy.puzzle", hints=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = Night", "book.toml:1:9: error: this is not TOML"),
        ('title = "Night"', "this booklet has no puzzles"),
        ('titel = "Night"', "did you mean `title`?"),
        ('puzzles = "easy.puzzle"', "`puzzles` must be a list"),
        ('puzzles = [\n"easy.puzzle",\n"eazy.puzzle"]', "book.toml:3:2: error: there is no file `eazy.puzzle`"),
        ('puzzles = ["x*"]', "no file matches `x*`"),
        ('[section]\npuzzles = ["easy.puzzle"]', "`[[section]]`"),
        ('[[section]]\npuzzles = ["easy.puzzle"]\npaper = "a4"', "move it above the first `[[section]]`"),
        ('puzzles = ["easy.puzzle"]\npaper = "a5"', "write `a4` or `letter`"),
        ('puzzles = ["easy.puzzle"]\nexample = "open.puzzle"', "open.puzzle (several answers)"),
    ],
)
def test_a_slip_in_the_toml_file_is_named(text, message):
    with pytest.raises(puzzlelang.PuzzlelangError) as caught:
        from_toml(text)
    assert message in str(caught.value)


def test_a_page_fills_in_only_what_a_clue_shows_by_itself():
    """The circle is shaded in both, but in the second only because of the number."""
    spec = SPEC + 'given circles: circle "o" on cells\n'
    for rule, filled_in in [("circles are shaded", 1), ("count(circles & shaded) <= 1", 0)]:
        genre = puzzlelang.parse_genre(f'{spec}rule round "Mind the circles." {rule}\n')
        page = puzzlelang.render(puzzlelang.parse_puzzle("clues:\n1 .\ncircles:\n. o", genre), format="html")
        (data,) = json.loads(re.search(rb'application/json">(.*?)</script>', page)[1])["puzzles"]
        assert len(data["locked"]["shaded"]) == filled_in

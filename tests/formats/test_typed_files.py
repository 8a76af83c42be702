"""Files as people type them, and as spreadsheets save them, read as the clean file does."""

from __future__ import annotations

import pytest
from sample_puzzles import read

from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats import parse_answer
from puzzlelang.model.genre import Clue
from puzzlelang.support.files import decode

CAVE = {SQUARES.cell(1, 3): Clue((3,)), SQUARES.cell(2, 1): Clue((2,)), SQUARES.cell(3, 2): Clue((5,))}
SAME_CAVE = [
    ". . 3\n2 . .\n. 5 .",
    "\ufeffGenre: cave\r\n\r\nCLUES:\r\n. . 3\r\n\r\n2 . .\r\n. 5 .\r\n",
    "clués :\n  . . 3  \n  2 . .\n  . 5 .",
    "..3\n2..\n.5.",
    "- - 3\n2 _ _\n– 5 —",
    ".\u00a0.\u00a0３\n２\u3000.\u200b .\n．  5 .",
    ".\t.\t3\n2\t.\t.\n.\t5\t.",
    "\t.\t.\t3\t\n\t2\t.\t.\t\n\t\t\t\t\n\t.\t5\t.\t",
    "\t\t3\n2\t\t\n\t5\t\n",
    ",,3\n2,,\n,5,",
    ",,3.0\n2.0,,\n,5.0,",
    "```\n. . 3\n2 . .\n. 5 .\n```",
    ";;3\n2;;\n;5;",
    "., ., 3\n2, ., .\n., 5, .",
    '"","","3"\n"2","",""\n"","5",""',
    "sep=;\ngenre:;cave;\n;;\nclues:;;\n;;3\n2;;\n;5;",
    "rows: 3,,,,\ncolumns: 3,,,,\n,,,,\nclues:,,,,\n,,3,,\n2,,,,\n,5,,,\n,,,,",
    "My first cave\n. . 3\n2 . .\n. 5 .",
    "Cave 12\n\n..3\n2..\n.5.",
    "Cave no. 12,,\n,,3\n2,,\n,5,",
    "My cave\ngenre: cave\nclues:\n. . 3\n2 . .\n. 5 .",
    "// a note\nclues: . . 3\n// another\n2 . .\n. 5 .",
]


@pytest.mark.parametrize("name", ["a.puzzle", "a.csv"])
@pytest.mark.parametrize("text", SAME_CAVE)
def test_one_cave_in_many_hands(text: str, name: str) -> None:
    puzzle = read(text, "cave", name)
    assert (puzzle.board.rows, puzzle.board.columns, puzzle.clues["clues"]) == (3, 3, CAVE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(encoding: str) -> None:
    puzzle = read(decode("title: Höhle\r\n. . 3\r\n2 . .\r\n. 5 .".encode(encoding), "a.puzzle"))
    assert (puzzle.metadata, puzzle.clues["clues"]) == ({"title": "Höhle"}, CAVE)


@pytest.mark.parametrize(
    ("genre", "name", "typed", "clean"),
    [
        ("yajilin", "a", "1→ . 2↓\n^0 . 1V", "1> . 2v\n0^ . 1v"),
        ("masyu", "a", "○ . ●\nW B .", "w . b\nw b ."),
        ("lits", "a", "AAB\nABB\nCCB", "1 1 2\n1 2 2\n3 3 2"),
        ("lits", "a", "a, a, b\na, b, b", "1 1 2\n1 2 2"),
        ("lits", "a", "Four rooms\na a b\na b b", "title: Four rooms\n1 1 2\n1 2 2"),
        ("lits", "a", "Tetro\naab\nabb", "title: Tetro\n1 1 2\n1 2 2"),
        ("tapa", "a.csv", "1,3\n2,4", "1 3\n2 4"),
        ("tapa", "a.csv", '"1,3",\n,2', "1,3 .\n. 2"),
        ("tapa", "a.tsv", "1,3\t\n\t2", "1,3 .\n. 2"),
        ("tapa", "a", "1,3;\n;2", "1,3 .\n. 2"),
        ("cave", "a.tsv", "\t\n\t2\n\t", ". .\n. 2\n. ."),
        ("cave", "a", "columns: 2\n12\n34", "1 2\n3 4"),
        ("cave", "a.csv", '"title: A, ""B""",\n2,', 'title: A, "B"\n2 .'),
        ("cave", "a", "title: Wait,\n2 .", "Title:   Wait,  \n2 ."),
        ("tents", "a.csv", "top:,1,,0\nleft:,,1,\nclues:,,,\nt,,,\n,,,", "top: 1 . 0\nleft: . 1\nt . .\n. . ."),
        ("tents", "a", "top:\t\t1\nleft:\t1\t\nclues:\nt\t.\n.\t.", "top: . 1\nleft: 1 .\nt .\n. ."),
        ("tents", "a", "top: 1.0\nleft:\n1\n0\nclues:\nt..\n...", "top: 1 . 0\nleft: 1 0\nt . .\n. . ."),
        ("tents", "a", "top:\t1\t0\nleft:\t1\t0\nclues:\n\t\n\t", "top: 1 0\nleft: 1 0"),
        ("kakuro", "a.csv", "clues:,\n#,#\n#,\n,\ndown:,\n,3\n,", "clues:\n# #\n# .\ndown:\n. 3\n. ."),
        ("coral", "a", "top:\t1,1\t\t2\nleft:\t1", "top: 1,1 . 2\nleft: 1"),
        ("battleship", "a", "fleet: 2, 1 1\n. .", "fleet: 2,1,1\n. ."),
        ("battleship", "a.csv", "fleet:,2,1,,\n.,.", "fleet: 2,1\n. ."),
    ],
)
def test_typed_reads_as_clean(genre: str, name: str, typed: str, clean: str) -> None:
    assert read(typed, genre, name) == read(clean, genre)


def test_what_may_be_padding_is_named() -> None:
    assert read("Cave,,\n2,,\n,3,").warnings == (
        "line 1 is read as the title, not as a row",
        "the last column of `clues` is empty, and is read as cells; if it is not, add `columns:`",
    )


def test_the_standard_notation_wins() -> None:
    puzzle = read("1,3\n2,4", "tapa")
    assert puzzle.clues["clues"] == {SQUARES.cell(1, 1): Clue((1, 3)), SQUARES.cell(2, 1): Clue((2, 4))}
    assert "read as one column" in puzzle.warnings[0]


@pytest.mark.parametrize(
    ("genre", "text"),
    [
        ("cave", ". . foo\n2 . .\n. 5 ."),
        ("cave", "1 3 // big\n. ."),
        ("cave", "1 3 top row of all\n. ."),
        ("cave", "..3 top row\n2..\n..."),
        ("lits", "aab top rooms\naab\nabb"),
        ("lits", "a a b top rooms\na a b\na b b"),
        ("cave", "..xx\n2...\n.5.."),
        ("cave", ". . 3\n2..\n. 5 ."),
        ("cave", "3\t\t5\n\t1\t2\n4\t6"),
        ("cave", "\t1\t2\n\t3\t4"),
        ("cave", "genre: cave\n,,\n,,3\n2,,"),
        ("cave", ",,NaN\n2,,\n,5,"),
        ("cave", "#DIV/0!,,\n2,,\n,5,"),
        ("cave", ",about 3,\n2,,\n,5,"),
        ("lits", "aab\nab\naab"),
        ("lits", "ab\naab\naab"),
        ("lits", "aa aa\nbb bb cc\nbb cc cc"),
        ("tents", "top 1 0\nclues:\nt .\n. ."),
    ],
)
def test_a_slip_is_never_another_puzzle(genre: str, text: str) -> None:
    with pytest.raises(PuzzlelangError):
        read(text, genre)


@pytest.mark.parametrize("text", ["#.\n.#", "Shaded:\n#,\n,#", "My answer\n# -\n_ #", "#\t\t\n\t#\t"])
def test_typed_answers(text: str) -> None:
    assert parse_answer(text, "a.answer", read(". .\n. .")) == {
        "shaded": {SQUARES.cell(1, 1): 1, SQUARES.cell(2, 2): 1}
    }

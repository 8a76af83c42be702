"""Pages as other setters draw them, and the puzzles that they hold."""

import base64
import json
import zlib

import pytest

import puzzlelang

SIDE = 6
WIDTH = SIDE + 4


def cell(row, column):
    return str((row + 1) * WIDTH + column + 1)


def vertex(row, column):
    """The bottom right corner of a cell."""
    return str(WIDTH**2 + int(cell(row, column)))


def edges(*corners, style=2):
    return {f"{vertex(*one)},{vertex(*other)}": style for one, other in corners}


def frame(r, c):
    sides = [((r - 1, c - 1), (r - 1, c)), ((r, c - 1), (r, c)), ((r - 1, c - 1), (r, c - 1)), ((r - 1, c), (r, c))]
    return edges(*sides)


def page(rows=2, columns=2, tags=(), **problem):
    """A board in the top left corner of a page of 6x6 cells."""
    points = [int(cell(r, c)) for r in range(1, rows + 1) for c in range(1, columns + 1)]
    steps = [after - before for before, after in zip([0, *points], points, strict=False)]
    lines = [f"square,{SIDE},{SIDE},38,0,1,1", "[0,0,0,0]", "{}", json.dumps(problem), "{}", json.dumps(steps)]
    text = "\n".join([*lines, *[""] * 11, json.dumps(list(tags))]).replace("z", "zZ")
    return (
        "https://example.org/penpa-edit/#m=solve&p=" + base64.b64encode(zlib.compress(text.encode(), 9, -15)).decode()
    )


A, B, C, D = cell(1, 1), cell(1, 2), cell(2, 1), cell(2, 2)
ONE = ["1", 1, "1"]
UPRIGHT = edges(((0, 1), (1, 1)))


@pytest.mark.parametrize(
    ("genre", "link", "text"),
    [
        ("shikaku", page(number={A: [2, 7, "1"], D: [" ", 7, "1"]}), "2 .\n. ?"),
        ("akari", page(number={A: ["", 7, "1"]}, surface={A: 4}), "# .\n. ."),
        ("yajilin", page(number={A: ONE}, symbol={A: [[0, 1] + [0] * 6, "arrow_fouredge_B", 2]}), "1v .\n. ."),
        ("yajilin", page(number={A: ONE}, symbol={A: [[0] * 6 + [1, 0], "arrow_fouredge_B", 2]}), "1> .\n. ."),
        ("yajilin", page(number={D: ONE}, symbol={D: [3, "arrow_N_B", 2], A: [5, "arrow_S", 2]}), "?> .\n. 1^"),
        (
            "yajilin",
            page(number={A: ["1_3", 1, "2"]}, surface={A: 3, D: 3}, lineE=frame(1, 1) | frame(2, 2)),
            "1v .\n. ?",
        ),
        ("castle-wall", page(surface={A: 8, B: 4, C: 3}), "walls:\ng b\ng ."),
        ("creek", page(1, 1, number={vertex(0, 0): ONE}, symbol={vertex(0, 0): [1, "circle_M", 2]}), "1 .\n. ."),
        ("galaxies", page(1, 2, symbol={A: [1, "circle_SS", 2], B: [2, "circle_SS", 2]}), "o . b"),
        ("snake", page(symbol={A: [1, "circle_L", 1], B: [2, "circle_L", 1]}), "w o\n. ."),
        ("numberlink", page(number={A: ["B", 1, "1"], D: ["B", 1, "1"]}), "2 .\n. 2"),
        ("hitori", page(1, 2, number={A: ONE}), "1 ?"),
        ("fillomino", page(1, 2, lineE=UPRIGHT), "genre: x --with given-borders\ngiven_borders:\n. # ."),
        ("lits", page(lineE=UPRIGHT), "regions:\na a\na a\nregions-borders:\nr1c1 r1c2"),
        ("nonogram", page(1, 1, ["nonogram"], number={cell(0, 1): ONE}), "top: 1\nleft: 0"),
        ("nonogram", page(1, 6, lineE=edges(((0, 5), (1, 5)), style=13)), "rows: 1\ncolumns: 6"),
        ("cave", page(lineE=edges(((0, 1), (1, 1)), style=80), number={cell(-1, -1): ONE}), ". .\n. ."),
        (
            "star-battle",
            page(1, 1, number={cell(3, 1): ["2", 1, "1"]}, symbol={cell(3, 2): [2, "star", 2]}),
            "stars: 2\na",
        ),
        (
            "battleship",
            page(symbol={cell(4, c): [n, "battleship_B", 2] for c, n in enumerate((1, 3, 2, 5, 1), 1)}),
            "fleet: 3,1,1\n. .\n. .",
        ),
        (None, page(1, 1, ["classic"]), "genre: sudoku\n."),
        (None, page(1, 1, ["slant (gokigen)"]), "genre: gokigen\n. .\n. ."),
    ],
)
def test_a_drawing_is_read(genre, link, text):
    got, wanted = (puzzlelang.write_puzzle(puzzlelang.parse_puzzle(each, genre)) for each in (link, text))
    assert got == wanted


@pytest.mark.parametrize(
    ("genre", "link", "named"),
    [
        ("sudoku", page(4, 4, lineE=UPRIGHT), "a border at left side of r1c2"),
        ("sudoku", page(4, 4, number={cell(5, 1): ONE}), "the text `1` outside the board"),
        ("sudoku", page(4, 4, lineE=edges(((0, 0), (4, 4)))), "a border"),
        ("slitherlink", page(number={A: ONE, B: ONE}, surface={A: 3}), "a colour at r1c1"),
        ("cave", page(number={A: ["A", 1, "1"]}), "the text `A` at r1c1"),
    ],
)
def test_what_may_be_a_clue_is_refused_by_name_unless_it_is_ignored(genre, link, named):
    with pytest.raises(puzzlelang.PuzzlelangError, match=f"(?s){named}.*--ignore-drawings"):
        puzzlelang.parse_puzzle(link, genre)
    assert named in puzzlelang.parse_puzzle(link, genre, ignore_drawings=True).warnings[0]

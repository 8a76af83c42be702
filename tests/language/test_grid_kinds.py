"""Each kind of grid has the answers that counting by hand gives, and survives files, marks, links and pictures."""

from dataclasses import replace

import pytest

import puzzlelang
from puzzlelang import formats
from puzzlelang.drawing.terminal import text_picture
from puzzlelang.drawing.views import View

# A spec, a puzzle, and its number of answers.
CASES = {
    "arrows": ("find way: arrow on cells", "rows: 1\ncolumns: 2", 4**2),
    "arrows that stay on the board": (
        'find way: arrow on cells rule a "A." for each c in cells: some(step(c, arrow(c)))',
        "rows: 2\ncolumns: 3",
        2**4 * 3**2,
    ),
    "given arrows stay": (
        'given signs: arrow on cells find way: diagonal arrow or stop "o" or blank '
        'clue a "A." c in signs: arrow(way, c) = arrow(signs, c) rule b "B." cells are way + stop',
        "signs:\n> .",
        9,
    ),
    "several arrows": ('find way: arrows rule a "A." for each c in cells: east is arrow(c)', "rows: 1\ncolumns: 1", 8),
    "given arrows": (
        'given signs: arrows on cells find line: links between cells clue a "A." c in signs: '
        "arrow(c) = (d for each d in directions where leaves(line, c, d))",
        "signs:\nv> .\n. .",
        4,
    ),
    "letters": ('find letter: letter from 1 to 3 rule a "A." latin(letter)', "rows: 3\ncolumns: 3", 12),
    "triangles": ("find halves: triangles or blank", "rows: 1\ncolumns: 2", 25),
    "numbers outside": (
        'find sums: number from 0 to 2 on top + left find shaded: cells rule a "A." '
        "for each c in sums: sums(c) = count(shaded & facing(c)) and sums(c) = 1",
        "rows: 3\ncolumns: 3",
        6,
    ),
    "numbers on links": ("find gaps: number from 1 to 3 on links", "rows: 2\ncolumns: 2", 81),
    "a given set": ('given walls: cells find shaded: cells rule a "A." walls are shaded', "walls:\n# . #", 2),
    "a given line": (
        'given start: links between cells find line: links between cells rule a "A." start is line and loop(line)',
        "start:\ne w .\n. . .\n. . .",
        7,  # of the 13 loops on 3x3 points, those through a corner
    ),
    "a directed loop": ('find line: directed links between cells rule a "A." loop(line)', "rows: 3\ncolumns: 3", 26),
    "a given direction": (
        'given signs: directed links between vertices find line: directed links between vertices rule a "A." '
        "loop(line) and (for each l in signs: line(l) = signs(l))",
        "signs:\n. . .\n. . .\ne> >w .",
        7,
    ),
    "plain marks on a directed line": (
        'find line: directed links between cells rule a "A." loop(line)',
        "line:\nes sw ?\n? ? ?",
        2,
    ),
    "marks with a direction": (
        'find line: directed links between cells rule a "A." loop(line)',
        "line:\n+>e ? ?\n? ? -<n",
        1,
    ),
    "moves": ("given balls: cells find line: moves of balls", "balls:\n# .\n. .", 7),
    "straight moves": ("given balls: cells find line: straight moves of balls", "balls:\n# . . #", 6),
    "parts or blank": (
        'find cars: parts or blank rule a "A." for each p in cars: count(p) <= 2',
        "rows: 1\ncolumns: 3",
        8 + 2 * 2,
    ),
    "a blank in marks": ("find cars: parts or blank", "cars:\n. a ?", 3),
    "numbers with symbols": (
        'given clues: number with black "b" or white "w" on cells find shaded: cells '
        'clue a "A." c in clues counts shaded rule b "B." black is shaded and white is not shaded',
        "clues:\n2b w . . ?w",
        2,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_kind(name, tmp_path):
    spec, text, expected = CASES[name]
    genre = puzzlelang.parse_genre(f'genre "Kind" {spec}')
    puzzle = puzzlelang.parse_puzzle(text, genre)
    assert puzzlelang.count(puzzle).count == expected
    assert puzzlelang.parse_puzzle(puzzlelang.write_puzzle(puzzle), genre) == puzzle
    answers, pictures = puzzlelang.solve(puzzle).answers, set()
    for answer in answers:
        written = formats.write_answer(puzzle, answer)
        read = puzzlelang.parse_answer(written, puzzle)
        assert formats.write_answer(puzzle, read) == written
        assert puzzlelang.check(puzzle, read).status == "valid"
        marked = puzzlelang.parse_puzzle(puzzlelang.write_puzzle(replace(puzzle, marks={})) + written, genre)
        assert puzzlelang.count(marked).count == 1
        assert text_picture([View(puzzle, answer)], ascii_only=True).isascii()
        pictures.add(puzzlelang.render(View(puzzle, answer)))
    assert len(pictures) == len(answers)
    if "direction" not in name:
        assert puzzlelang.read_puzzle(puzzlelang.to_penpa(puzzle), genre).clues == puzzle.clues


def test_an_answer_must_say_which_way_a_directed_line_runs():
    genre = puzzlelang.parse_genre('genre "Kind" find line: directed links between cells')
    puzzle = puzzlelang.blank_puzzle(genre, 1, 3)
    with pytest.raises(puzzlelang.PuzzlelangError, match="undecided"):
        puzzlelang.parse_answer("e ew w", puzzle)
    wrong = puzzlelang.check(puzzle, puzzlelang.parse_answer(">e ew> >w", puzzle))
    assert [violation.name for violation in wrong.violations] == ["line_runs"]

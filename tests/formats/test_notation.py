"""What the tokens of the standard notation mean."""

from __future__ import annotations

import pytest
from sample_puzzles import genre_called, read

from puzzlelang import formats
from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import EAST, SOUTH, figure
from puzzlelang.board.squares import SQUARES
from puzzlelang.checker import parse_genre
from puzzlelang.model.genre import Clue

BOARD = Board(2, 2)
TOP, BOTTOM, LEFT, RIGHT = (
    BOARD.leaving(SQUARES.cell(*start), way)
    for start, way in (((1, 1), EAST), ((2, 1), EAST), ((1, 1), SOUTH), ((1, 2), SOUTH))
)


def test_grids_stand_on_their_places() -> None:
    puzzle = read(
        "sums: 1,? 0\nregions:\nb a\na b\nnames:\n. . .\n. . .\n. Q .\ndots:\n. w .\n. . b\n. . .\n"
        "cages:\nr2c2 r1c1 = 7\nthermometers:\nr2c2 r1c1\npointers:\n. v\n. .",
        "everything",
    )
    assert {name: grid for name, grid in puzzle.clues.items() if grid} == {
        "sums": {SQUARES.cell(0, 1): Clue((1, "?")), SQUARES.cell(0, 2): Clue((0,))},
        "names": {SQUARES.vertex(3, 2): Clue(("Q",))},
        "dots": {TOP: Clue(symbol="w"), RIGHT: Clue(symbol="b")},
        "cages": {figure(0): Clue((7,))},
        "pointers": {SQUARES.cell(1, 2): Clue(arrow=SOUTH)},
        "limit": {places.PARAMETER: Clue((3,))},
    }
    assert puzzle.figures == {
        "regions": {
            figure(0): (SQUARES.cell(1, 1), SQUARES.cell(2, 2)),
            figure(1): (SQUARES.cell(1, 2), SQUARES.cell(2, 1)),
        },
        "cages": {figure(0): (SQUARES.cell(1, 1), SQUARES.cell(2, 2))},
        "thermometers": {figure(0): (SQUARES.cell(2, 2), SQUARES.cell(1, 1))},
    }


def test_partly_known_lines() -> None:
    puzzle = read("line:\n+e-ss ~s\n-e ?", "hashi")
    assert puzzle.marks == {"line": {TOP: {1, 2}, LEFT: {None, 1}, RIGHT: {None, 2}, BOTTOM: {None}}}


def test_diagonal_lines() -> None:
    genre = parse_genre('genre "D"\nfind line: links between cells with diagonals\nrule r "Any." count(line) >= 0')
    puzzle = formats.blank_puzzle(genre, 2, 2)
    answer = formats.parse_answer("(se) .\n. (nw)", "a", puzzle)
    assert answer == {"line": {BOARD.leaving(SQUARES.cell(1, 1), places.SOUTHEAST): 1}}
    assert formats.answer_rows(puzzle, answer) == {"line": ["(se) .", ". (nw)"]}


def test_candidates_and_part_marks() -> None:
    assert read("number:\n1|2|. ?\n. 4", "sudoku").marks == {
        "number": {SQUARES.cell(1, 1): {1, 2, None}, SQUARES.cell(2, 1): {None}, SQUARES.cell(2, 2): {4}}
    }
    assert read("parts:\nx y\n+e ?-n", "shikaku").marks == {
        "parts": {SQUARES.cell(1, 1): {1}, SQUARES.cell(1, 2): {2}, BOTTOM: {1}, RIGHT: {None}}
    }


@pytest.mark.parametrize(
    ("genre", "marks", "whole", "partial"),
    [
        ("masyu", "line:\nes +w\n? ?", ["es ?", "? ?"], ["es +w", "+n ?"]),
        ("sudoku", "number:\n1|2 1\n? .", ["? 1", "? ."], ["1|2 1", "? ."]),
        ("shikaku", "parts:\n+e-s -s\n? ?", ["1 1", "? ?"], ["1-s 1-s", "-n -n"]),
    ],
)
def test_marks_as_rows(genre: str, marks: str, whole: list[str], partial: list[str]) -> None:
    puzzle = read(marks, genre)
    assert list(formats.marks_rows(puzzle, puzzle.marks, False).values()) == [whole]
    assert list(formats.marks_rows(puzzle, puzzle.marks, True).values()) == [partial]


def test_a_torus_has_one_name_for_each_vertex() -> None:
    puzzle = read("1 . . 1\n. . . .\n. . . .\n1 . . 1", "creek+torus")
    assert (puzzle.board, puzzle.clues["corners"]) == (Board(3, 3, wraps=True), {SQUARES.vertex(1, 1): Clue((1,))})


def test_a_wrong_number_is_left_for_the_rules_to_judge() -> None:
    answer = formats.parse_answer("99 .\n-1 0", "a", read(". .\n. .", "sudoku"))
    assert answer == {"number": {SQUARES.cell(1, 1): 99, SQUARES.cell(2, 1): -1, SQUARES.cell(2, 2): 0}}


def test_places_in_words() -> None:
    words = {
        SQUARES.cell(2, 1): "r2c1",
        SQUARES.cell(0, 2): "top of column 2",
        SQUARES.cell(1, 3): "right of row 1",
        TOP: "between r1c1 and r1c2",
        SQUARES.vertex(3, 1): "bottom left corner of r2c1",
        BOARD.leaving(SQUARES.vertex(1, 3), SOUTH): "right side of r1c2",
    }
    assert {place: BOARD.name(place) for place in words} == words


def test_a_genre_describes_its_files() -> None:
    assert formats.describe_format(genre_called("tents")).splitlines() == [
        "A puzzle file holds:",
        "  clues: one token per cell: `t` (tree) or `.`",
        "  top: one line, with one token per column: a number, `?` or `.`",
        "  left: one line, with one token per row: a number, `?` or `.`",
        "An answer holds:",
        "  tent: one token per cell: `#` for yes or `.` for no",
    ]

"""Plain `solve` confirms that generated puzzles are unique, and have no spare clue."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest
from workbench_oracle import VARIANTS, lacking, puzzle_of

import puzzlelang
from puzzlelang import PuzzlelangError, evaluator, load_genre, parse_genre
from puzzlelang.board import places
from puzzlelang.board.squares import SQUARES
from puzzlelang.formats import write_puzzle
from puzzlelang.support import resources

SIZES = {"sentinels": 5, "sentinal-view": 5, "celltinels": 5, "star-battle": 5, "kakuro": 3}
SIZES |= {"mirroring-tile": 3, "double-choco": 2}  # pairs of shapes are costly to ground
CORE = (resources.PACKAGE.parent / "tests" / "core-genres.txt").read_text("utf-8").split()
PRINTED_WHOLE = {"killer-sudoku", "kakuro", "nonogram", "coral", "japanese-sums"}
GENRES = {name: name for name in CORE} | {p.stem: p for p in sorted(VARIANTS.glob("*.rules"))}


def spots_of(puzzle):
    givens = puzzle.genre.givens
    optional = [name for name, given in givens.items() if not given.full and given.kind != places.WHOLE]
    return [(name, place) for name in optional for place in puzzle.clues[name]]


def can_spare(made, *spots):
    rest = lacking(made.puzzle, *spots)
    try:
        evaluator.validate(rest)
    except PuzzlelangError:
        return False
    return puzzlelang.solve(rest).answers == (made.answer,)


def assert_unique(made):
    assert made.status == "unique"
    solution = puzzlelang.solve(puzzlelang.parse_puzzle(write_puzzle(made.puzzle), made.puzzle.genre))
    assert (solution.status, solution.answers) == ("unique", (made.answer,))


@pytest.mark.parametrize("name", GENRES)
def test_every_genre_gets_a_unique_puzzle_and_names_its_spare_clues(name):
    side = SIZES.get(name, 4)
    made = puzzlelang.generate(load_genre(GENRES[name]), side, side, seed=1, timeout=600)
    assert_unique(made)
    assert all(made.answer[grid.name] for grid in made.puzzle.genre.shown if not grid.formula)
    spare = {spot for spot in spots_of(made.puzzle) if can_spare(made, spot)}
    assert spare == {spot for spot in made.spare if spot in spots_of(made.puzzle)}
    assert not spare or name in PRINTED_WHOLE


def test_clues_that_are_off_by_one_are_written_so():
    made = puzzlelang.generate(load_genre("slitherlink", modifiers=["off-by-one"]), 3, 3)
    assert_unique(made)
    assert not any(can_spare(made, spot) for spot in spots_of(made.puzzle))


@pytest.mark.parametrize(("genre", "grid"), [("cave", "shaded"), ("slitherlink", "line")])
def test_the_answer_reaches_every_quarter_of_the_board(genre, grid):
    made = puzzlelang.generate(load_genre(genre), 6, 6, seed=2)
    quarters = {(y < 7, x < 7) for y, x in map(places.coordinates, made.answer[grid])}
    assert len(quarters) == 4 and len(made.answer[grid]) >= 8


def test_symmetric_clues_come_and_go_in_pairs():
    made = puzzlelang.generate(load_genre("cave"), 4, 5, seed=3, symmetry="half-turn")
    assert_unique(made)
    cells = made.puzzle.clues["clues"].keys()
    opposite = {cell: SQUARES.cell(5, 6) - cell for cell in cells}
    assert set(opposite.values()) == cells
    assert not any(can_spare(made, ("clues", one), ("clues", other)) for one, other in opposite.items())
    assert set(made.spare) == {spot for spot in spots_of(made.puzzle) if can_spare(made, spot)}


@pytest.mark.parametrize(
    ("genre", "grids"),
    [
        ("cave", "clues:/. . . ./. 3 . ./. . . ./. . . ?"),
        ("slitherlink", "clues:/3 . ./. . ./. . 2"),
        ("heyawake", "regions:/a a b b/a a b b/c c c d/c c c d"),
        ("cave", "shaded:/# . . ./. . # #/. . . ./# # . #"),
    ],
)
def test_a_setters_clues_regions_and_answer_are_kept(genre, grids):
    start = puzzle_of(genre, grids)
    made = puzzlelang.generate(start)
    assert_unique(made)
    assert not any(made.puzzle.marks.values()) and made.puzzle.figures == start.figures
    assert start.clues["clues"].items() <= made.puzzle.clues["clues"].items()
    assert evaluator.accepts(replace(made.puzzle, marks=start.marks), made.answer)
    assert not any(can_spare(made, spot) for spot in spots_of(made.puzzle) if spot not in spots_of(start))


@pytest.mark.parametrize(
    "spec",
    [
        'find shaded: cells rule one "One cell is shaded." count(shaded) = 1',
        'given clues: number on cells find shaded: cells rule odd "Too many." count(shaded) = 5',
        # Whatever is given, the opposite shading is an answer too.
        'given clues: dot "o" on cells find shaded: cells rule half "Half." 2 * count(shaded & clues) = count(clues)',
    ],
)
def test_rules_that_allow_no_unique_puzzle_are_said_to(spec):
    made = puzzlelang.generate(parse_genre(f'genre "Vague" {spec}'), 2, 2)
    assert (made.status, made.puzzle) == ("none", None)


def test_a_seed_gives_the_same_puzzle_in_every_process():
    def output(hash_seed):
        command = [sys.executable, "-m", "puzzlelang", "generate", "heyawake", "--size", "4x4", "--seed", "5"]
        command += ["--count", "2", "--jobs", hash_seed]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, text=True)

    _, first, second = (text := output("1")).split("genre: ")
    assert text == output("2") and first.split("//")[0].strip() != second.strip()

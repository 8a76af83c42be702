"""Everything in `saved/` was written by the first release, and opens whole. Never write those files again."""

from pathlib import Path

import pytest

import puzzlelang
from puzzlelang.board import places

SAVED = Path(__file__).with_name("saved")


def files(*endings):
    paths = sorted(path for path in SAVED.iterdir() if path.suffix in endings)
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def contents(puzzle):
    """All but the title, with a region's number in whichever of its cells."""
    first = {cell: cells[0] for cells in puzzle.figures.get("regions", {}).values() for cell in cells}
    first = first if puzzle.genre.looks.get("clues") == "small" else {}
    clues = {(name, first.get(at, at)): clue for name, grid in puzzle.clues.items() for at, clue in grid.items()}
    lists = {key: sorted(clue.entries) for key, clue in clues.items() if key[1] == places.PARAMETER}
    return puzzle.genre.name, puzzle.board, clues | lists, puzzle.figures, puzzle.marks


@files(".puzzle")
def test_a_puzzle_is_written_back_as_it_was_saved(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("//")]
    written = puzzlelang.write_puzzle(puzzlelang.read_puzzle(path), SAVED).splitlines()
    assert list(filter(None, written)) == list(filter(None, lines))


@files(".answer")
def test_an_answer_is_still_right(path):
    puzzle = puzzlelang.read_puzzle(path.with_suffix(".puzzle"))
    assert puzzlelang.check(puzzle, puzzlelang.read_answer(path, puzzle)).status == "valid"


@files(".penpa", ".puzzlink")
def test_a_link_holds_its_puzzle(path):
    saved = puzzlelang.read_puzzle(path.with_suffix(".puzzle"))
    is_variant = "/v:/" in path.read_text("utf-8")  # such a link cannot say which
    linked = puzzlelang.read_puzzle(path, saved.genre if is_variant else None)
    assert contents(linked) == contents(saved)
    assert is_variant or linked.warnings == ()

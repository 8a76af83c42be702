"""Another wording of a genre's rules gives the same answer, from a program of about the same size."""

from dataclasses import replace

import pytest
from ground_budgets import example, ground_size

import puzzlelang
from puzzlelang.compiler import compile_genre
from puzzlelang.solver.search import Search
from puzzlelang.support import resources

WORDINGS = sorted((resources.PACKAGE.parent / "benchmarks" / "wordings").glob("*.rules"))
LARGEST_RATIO = 5
LAZY = {"battleship--groups", "shimaguni--groups", "snake--path"}


def answers(puzzle, shown):
    return [{grid.name: answer[grid.name] for grid in shown} for answer, _ in Search(puzzle, lean=True).answers(2)]


@pytest.mark.parametrize("path", WORDINGS, ids=lambda path: path.stem)
def test_wording(path):
    shipped = example(path.stem.partition("--")[0])
    reworded = replace(shipped, genre=puzzlelang.load_genre(path))
    assert answers(reworded, shipped.genre.shown) == answers(shipped, shipped.genre.shown)
    assert ground_size(reworded) <= LARGEST_RATIO * ground_size(shipped)
    assert bool(compile_genre(reworded.genre).lazy) == (path.stem in LAZY)

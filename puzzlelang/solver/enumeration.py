"""Lists a puzzle's answers, as a worker does it."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.solver.search import Search
from puzzlelang.solver.tasks import verified


def answers(puzzle: Puzzle, limit: int) -> Iterator[Answer]:
    """Up to `limit` answers, each of which the evaluator has accepted."""
    for found in Search(puzzle, threads=1, lean=True).answers(limit):
        yield verified(puzzle, *found)

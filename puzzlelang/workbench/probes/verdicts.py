"""The verdict on a puzzle, with which most tasks begin."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import Any

from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.model.results import VERDICTS
from puzzlelang.solver.search import Search
from puzzlelang.solver.tasks import verified
from puzzlelang.workbench.boards import is_sound


def two_answers(puzzle: Puzzle, threads: int = 1) -> Iterator[Answer]:
    """Up to two, each accepted by the evaluator."""
    return (verified(puzzle, *found) for found in Search(puzzle, threads=threads, lean=True).answers(2))


def is_unique(puzzle: Puzzle, threads: int = 1) -> bool:
    """Whether this is a puzzle of its genre, and has exactly one answer."""
    return is_sound(puzzle) and len(list(two_answers(puzzle, threads))) == 1


def report_verdict(puzzle: Puzzle, threads: int) -> Generator[dict[str, Any], None, list[Answer]]:
    """Reports up to two answers and then the verdict, and returns the answers."""
    answers = []
    yield {"note": "solving"}
    for answer in two_answers(puzzle, threads):
        answers.append(answer)
        yield {"answers": tuple(answers)}
    yield {"verdict": VERDICTS[len(answers)]}
    return answers

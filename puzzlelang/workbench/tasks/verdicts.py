"""The verdict on a puzzle, with which most tasks begin."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

from puzzlelang.engine.search import Search
from puzzlelang.engine.tasks import verified
from puzzlelang.model.puzzle import Answer, Puzzle

VERDICTS = ("none", "unique", "multiple")


def solving(puzzle: Puzzle, threads: int) -> Generator[dict[str, Any], None, list[Answer]]:
    """Reports up to two answers and then the verdict, and returns the answers."""
    answers = []
    yield {"note": "solving"}
    for found in Search(puzzle, threads=threads, lean=True).answers(2):
        answers.append(verified(puzzle, *found))
        yield {"answers": tuple(answers)}
    yield {"verdict": VERDICTS[len(answers)]}
    return answers

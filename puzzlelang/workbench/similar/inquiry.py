"""Has workers screen the shipped genres, and then prove what they can on ever larger boards while there is time."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from puzzlelang import workers
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.workbench.results import Match
from puzzlelang.workbench.similar.suspects import Suspect
from puzzlelang.workers.pool import OutOfMemory

_USUAL_SECONDS = 11
_LEAST_SECONDS = 3  # for the likeliest genre, however long the screening took
_STEPS = 4  # no step may take more than one such part of the time
_SMALLEST_SIDE, _LARGEST_SIDE = 3, 8
_LARGEST_ONE_WAY = 6  # for stronger and weaker
_HEAD_START = 2  # in sizes, for a genre that may be the same
_MOST_NEAR = 6


def inquire(genre: Genre, threads: int, budget: workers.Budget) -> Iterator[dict[str, Any]]:
    """Yields the fields of a `Similarity` that have changed. Raises `TimeoutError` if the screening does not end."""
    seconds = budget.timeout or _USUAL_SECONDS
    end = time.monotonic() + seconds

    def step(task: str, *arguments: object, timeout: float | None) -> Iterator[Any]:
        return workers.run(f"puzzlelang.workbench.{task}", arguments, budget._replace(timeout=timeout))

    def left() -> float:
        return end - time.monotonic()

    yield {"note": "solving small boards"}
    samples: list[object] = []
    with suppress(TimeoutError, OutOfMemory):  # the shipped genres' samples still tell much
        for more in step("compare.samples:samples", genre, timeout=seconds / 2):
            samples += more
        if not samples:
            message = f"no answer of {genre.title} was found on a small board, whatever the clues"
            raise PuzzlelangError(message, hint="`puzzlelang test` names the rules that cannot be met")
    yield {"note": "screening the shipped genres"}
    (suspects,) = step("similar.tasks:screen", genre, samples, timeout=budget.timeout and left())
    while waiting := [index for index, suspect in enumerate(suspects) if _next_side(suspect)]:
        index = min(waiting, key=lambda each: _urgency(suspects[each]))
        suspect = suspects[index]
        is_first = not any(each.tried for each in suspects)
        suspect.tried = _next_side(suspect)
        yield {"matches": _matches(suspects), "note": f"comparing with {suspect.genre.title}"}
        timeout = max(min(left(), seconds / _STEPS), _LEAST_SECONDS if is_first and not budget.timeout else 0)
        with suppress(TimeoutError, OutOfMemory):
            for news in step("similar.tasks:prove", genre, suspect, suspect.tried, threads, timeout=timeout):
                suspects[index] = news
        if budget.cancel and budget.cancel.is_set():
            raise TimeoutError
        if left() <= 0:
            break
    yield {"status": "done", "matches": _matches(suspects)}


def _next_side(suspect: Suspect) -> int:
    """Of the next square to try, or 0 if there is none."""
    if len(suspect.open) < (2 if any(suspect.extras.values()) else 1):
        return 0
    smallest = max(_SMALLEST_SIDE, suspect.smallest)
    side = max(suspect.tried + 1, smallest)
    return side if side <= max(smallest, _LARGEST_SIDE if len(suspect.open) == 2 else _LARGEST_ONE_WAY) else 0


def _urgency(suspect: Suspect) -> tuple[int, float]:
    return max(suspect.tried, _SMALLEST_SIDE - 1) - _HEAD_START * (len(suspect.open) == 2), suspect.distance


def _matches(suspects: list[Suspect]) -> tuple[Match, ...]:
    """For each genre its best matching, closest first."""

    def rank(suspect: Suspect) -> tuple[bool, bool, float]:
        return suspect.relation != "same", suspect.relation == "near", suspect.distance

    best: dict[str, Match] = {}
    for suspect in sorted(suspects, key=rank):
        if suspect.relation != "near" or suspect.is_near:
            best.setdefault(suspect.genre.name, suspect.match())
    proved = sum(match.relation != "near" for match in best.values())
    return tuple(best.values())[: proved + _MOST_NEAR]

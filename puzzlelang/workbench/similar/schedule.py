"""Has workers screen the shipped genres, and then prove what they can on ever larger boards while there is time."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from puzzlelang import workers
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.workbench.results import SIDES, Match, Updates
from puzzlelang.workbench.similar.candidates import Candidate
from puzzlelang.workers.pool import OutOfMemory

_USUAL_SECONDS = 8
_LEAST_SECONDS = 3  # for the likeliest genre, however long the screening took
_STEPS = 4  # no step may take more than one such part of the time
_SMALLEST_SIZE, _LARGEST_SIZE = 3, 8
_LARGEST_ONE_WAY = 6  # for stronger and weaker
_HEAD_START = 2  # in sizes, for a genre that is the same so far
_MOST_NEAR = 6


def find_similar(genre: Genre, threads: int, budget: workers.Budget) -> Updates:
    """The updates to a `Similarity`. Raises `TimeoutError` if the screening does not end."""
    seconds = budget.timeout or _USUAL_SECONDS
    end = time.monotonic() + seconds

    def step(task: str, *arguments: object, timeout: float | None) -> Iterator[Any]:
        return workers.run(f"puzzlelang.workbench.{task}", arguments, budget._replace(timeout=timeout))

    def left() -> float:
        return end - time.monotonic()

    yield {"note": "solving small boards"}
    samples: list[object] = []
    found_none = False
    with suppress(TimeoutError, OutOfMemory):  # the shipped genres' samples still tell much
        for more in step("compare.samples:samples", genre, timeout=seconds / 2):
            samples += more
        found_none = not samples
    yield {"note": "screening the shipped genres"}
    (candidates,) = step("similar.tasks:screen", genre, samples, timeout=budget.timeout and left())
    if found_none and not any(candidate.open for candidate in candidates):  # nor does it accept a shipped sample
        message = f"no answer of {genre.title} was found on a small board, whatever the clues"
        raise PuzzlelangError(message, hint="`puzzlelang test` names the rules that cannot be met")
    for candidate in candidates:
        if candidate.is_identical:
            candidate.proved, candidate.tried = dict.fromkeys(SIDES, _LARGEST_SIZE), _LARGEST_SIZE
    while waiting := [index for index, candidate in enumerate(candidates) if _next_size(candidate)]:
        index = min(waiting, key=lambda each: _turn(candidates[each]))
        candidate = candidates[index]
        is_first = not any(each.tried for each in candidates if not each.is_identical)
        candidate.tried = _next_size(candidate)
        yield {"matches": _matches(candidates), "note": f"comparing with {candidate.genre.title}"}
        timeout = max(min(left(), seconds / _STEPS), _LEAST_SECONDS if is_first and not budget.timeout else 0)
        with suppress(TimeoutError, OutOfMemory):
            for news in step("similar.tasks:prove", genre, candidate, candidate.tried, threads, timeout=timeout):
                candidates[index] = news
        if budget.cancel and budget.cancel.is_set():
            raise TimeoutError
        if left() <= 0:
            break
    yield {"status": "done", "matches": _matches(candidates)}


def _next_size(candidate: Candidate) -> int:
    """The rows of the next square to try, or 0 if there is none."""
    proofs_needed = len(SIDES) if any(candidate.extras.values()) else 1
    if len(candidate.open) < proofs_needed:
        return 0
    smallest = max(_SMALLEST_SIZE, candidate.smallest)
    size = max(candidate.tried + 1, smallest)
    largest = _LARGEST_SIZE if candidate.may_be_same else _LARGEST_ONE_WAY
    return size if size <= max(smallest, largest) else 0


def _turn(candidate: Candidate) -> tuple[int, float]:
    """The candidate with the least comes next: small boards first, and then the closest genre."""
    head_start = _HEAD_START if candidate.may_be_same and candidate.proved else 0
    return max(candidate.tried, _SMALLEST_SIZE - 1) - head_start, candidate.distance


def _matches(candidates: list[Candidate]) -> tuple[Match, ...]:
    """For each genre its best matching, closest first."""

    def rank(candidate: Candidate) -> tuple[bool, bool, float]:
        return candidate.relation != "same", candidate.relation == "near", candidate.distance

    best: dict[str, Match] = {}
    for candidate in sorted(candidates, key=rank):
        if candidate.relation != "near" or candidate.is_near:
            best.setdefault(candidate.genre.name, candidate.match())
    proved = sum(match.relation != "near" for match in best.values())
    return tuple(best.values())[: proved + _MOST_NEAR]

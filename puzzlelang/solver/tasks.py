"""Solving, counting, checking and compiling, as a worker does them. Each yields what it has found as it goes."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from puzzlelang import evaluator
from puzzlelang.analysis.ranges import with_guessed_ranges
from puzzlelang.compiler import compile_genre
from puzzlelang.diagnostics import InternalError
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle
from puzzlelang.model.results import Snapshot, Statistics, Violation
from puzzlelang.solver import controls
from puzzlelang.solver.check import judge
from puzzlelang.solver.search import Search
from puzzlelang.solver.stats import MeasuredSearch, Stopwatch

_REPORT_SECONDS = 0.05
_PROGRESS_SECONDS = 0.2

_spent: deque[Search] = deque(maxlen=1)


def between_tasks() -> None:
    """What need not hold up a verdict: frees the last search, and gets ready for another like it."""
    if _spent:
        controls.keep_ready(_spent.pop().setup)


def solve(puzzle: Puzzle, threads: int) -> Iterator[Answer]:
    """Up to two answers. Two within a guessed range are two all the same; any other verdict needs a proved one."""
    guessed = with_guessed_ranges(puzzle)
    if guessed is not puzzle and len(answers := list(solve(guessed, threads))) == 2:
        return iter(answers)
    _spent.append(search := Search(puzzle, threads=threads, lean=True))
    return (verified(puzzle, *found) for found in search.answers(2))


def solve_measured(puzzle: Puzzle, threads: int, copy: Path | None) -> Iterator[Answer | Snapshot]:
    """The same, with what has been measured at each step on the way. Ground rules are counted in the file `copy`."""
    watch = Stopwatch()
    yield Snapshot(Statistics({}, {}), "compiling", "", time.time())
    if with_guessed_ranges(puzzle) is not puzzle:
        yield from solve(puzzle, threads)
        return
    _spent.append(search := MeasuredSearch(puzzle, threads, copy))
    for rule in search.grounding():
        yield search.snapshot(watch, "grounding", rule)
    yield search.snapshot(watch, stage := "solving")
    for model in search.attempts(2, interval=_PROGRESS_SECONDS if copy or search.propagator else None):
        if model:
            yield search.snapshot(watch, "checking")
            yield verified(puzzle, *search.read(model))
            stage = "proving"
        yield search.snapshot(watch, stage)
    yield search.snapshot(watch, stage)


def verified(puzzle: Puzzle, answer: Answer, guesses: Guesses) -> Answer:
    """The answer's shown grids, once the evaluator has accepted it."""
    try:
        broken = [violation.name for violation in evaluator.violations(puzzle, answer, guesses)]
    except evaluator.Undecided:
        broken = ["a hidden number"]
    if broken:
        message = f"a bug in puzzlelang: the solver's answer fails `{broken[0]}`, so there is no verdict"
        raise InternalError(message, hint="please report it, with the spec and the puzzle")
    return {grid.name: answer[grid.name] for grid in puzzle.genre.shown}


def answers(puzzle: Puzzle, limit: int) -> Iterator[Answer]:
    """Up to `limit` answers, each of which the evaluator has accepted."""
    for found in Search(puzzle, threads=1, lean=True).answers(limit):
        yield verified(puzzle, *found)


def count(puzzle: Puzzle, limit: int | None, threads: int) -> Iterator[int]:
    """The number of answers so far. It goes one past the limit, to tell whether that was all."""
    found, reported = 0, 0.0
    most = limit + 1 if limit and limit < 2**31 else 0  # 0 is clingo's word for all
    for found, _ in enumerate(Search(puzzle, threads=threads, lean=True).models(most), 1):
        if time.monotonic() > reported + _REPORT_SECONDS:
            reported = time.monotonic()
            yield found
    yield found


def check(puzzle: Puzzle, answer: Answer, threads: int) -> Iterator[tuple[Answer, tuple[Violation, ...]]]:
    """The whole answer and its violations."""
    yield judge(puzzle, answer, threads)


def program_text(genre: Genre, puzzle: Puzzle | None) -> Iterator[str]:
    from puzzlelang.compiler.listing import listing

    yield listing(compile_genre(genre), puzzle)


def ground_in_turn(puzzle: Puzzle) -> Iterator[str]:
    """The name of each rule as its grounding begins."""
    return MeasuredSearch(puzzle).grounding()

"""Solving, counting, checking and compiling, as a worker does them. Each yields what it has found as it goes."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Iterator

from puzzlelang import evaluator
from puzzlelang.compiler import compile_genre
from puzzlelang.diagnostics import InternalError
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Answer, Guesses, Puzzle
from puzzlelang.model.results import Statistics, Violation
from puzzlelang.solver.judging import judge
from puzzlelang.solver.search import Search

_REPORT_SECONDS = 0.05

spent: deque[Search] = deque(maxlen=1)
"""The last search, which the worker frees only after it has given the verdict."""


def solve(puzzle: Puzzle, threads: int, statistics: bool) -> Iterator[Answer | Statistics]:
    """Up to two answers, and then the statistics if they are asked for."""
    stages: dict[str, float] = {}
    clock = time.perf_counter()

    def lap(stage: str) -> None:
        nonlocal clock
        before, clock = clock, time.perf_counter()
        stages[stage] = stages.get(stage, 0) + clock - before

    compile_genre(puzzle.genre)
    lap("compiling")
    search = Search(puzzle, threads=threads, lean=True)
    spent.append(search)
    lap("grounding")
    for found in search.answers(2):
        lap("proving" if "solving" in stages else "solving")
        yield verified(puzzle, *found)
        lap("checking")
    lap("proving" if "solving" in stages else "solving")
    if statistics:
        from puzzlelang.solver.measuring import ground_sizes

        yield Statistics(stages, ground_sizes(puzzle))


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


def count(puzzle: Puzzle, limit: int | None, threads: int) -> Iterator[int]:
    """The number of answers so far. It goes one past the limit, to tell whether that was all."""
    found, reported = 0, 0.0
    for found, _ in enumerate(
        Search(puzzle, threads=threads, lean=True).models(limit + 1 if limit and limit < 2**31 else 0), 1
    ):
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
    from puzzlelang.solver.measuring import grounding

    return (name for name, _ in grounding(puzzle, counted=False))

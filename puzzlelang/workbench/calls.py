"""The workbench's functions. Each has a worker do its task, and gathers what that reports into a result.

All take the limits of `solve`. `progress` is called with the partial result whenever that has changed.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from threading import Event
from typing import Any, TypeVar

from puzzlelang import workers
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.limits import DEFAULT_MEMORY_BYTES
from puzzlelang.workbench.boards import bare_puzzle
from puzzlelang.workbench.generate.batch import Batch
from puzzlelang.workbench.generate.order import Pattern, order_of, parse_pattern
from puzzlelang.workbench.results import (
    Audit,
    Comparison,
    Deduction,
    Explanation,
    Generated,
    Result,
    Review,
    Similarity,
)
from puzzlelang.workbench.similar.schedule import find_similar
from puzzlelang.workbench.survey.summary import Survey

R = TypeVar("R", bound=Result)


def deduce(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Deduction], object] | None = None,
) -> Deduction:
    """Finds what all answers share, given the puzzle's marks."""
    budget = workers.Budget(timeout, memory, cancel)
    return _gather(Deduction(puzzle=puzzle), "deduce:deduce", (puzzle, threads), budget, progress)


def explain(
    puzzle: Puzzle,
    *,
    hint: bool = False,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Explanation], object] | None = None,
) -> Explanation:
    """Says why there is no answer, or solves in small steps, starting from the marks. A `hint` is the first step."""
    budget = workers.Budget(timeout, memory, cancel)
    return _gather(Explanation(puzzle=puzzle), "explain.task:explain", (puzzle, hint, threads), budget, progress)


def audit(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Audit], object] | None = None,
) -> Audit:
    """Finds the spare clues and rules of a unique puzzle, or the single clues that would make a puzzle unique.

    All of that is about the puzzle as solvers get it, so the setter's marks are left out.
    """
    budget, puzzle = workers.Budget(timeout, memory, cancel), replace(puzzle, marks={})
    return _gather(Audit(puzzle=puzzle), "audit:audit", (puzzle, threads), budget, progress)


def generate(
    source: Genre | Puzzle,
    rows: int | None = None,
    columns: int | None = None,
    *,
    seed: int = 0,
    symmetry: str = "none",
    difficulty: str | None = None,
    hardest: int | None = None,
    pattern: str | Pattern | None = None,
    conventions: bool = True,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Generated], object] | None = None,
) -> Generated:
    """Makes a puzzle with one answer and few clues: of a genre at a size, or by completing a puzzle.

    `difficulty` is a label of `explain`, and `hardest` caps the size of its steps. `pattern` is the text of a grid of
    `#` and `.`, which also gives the size. The search has one thread whatever `threads` says, so that a seed always
    gives the same puzzle.
    """
    pattern = parse_pattern(pattern) if isinstance(pattern, str) else pattern
    if pattern and isinstance(source, Genre) and (rows, columns) == (None, None):
        rows, columns = pattern.rows, pattern.columns
    order = order_of(_start(source, rows, columns), symmetry, difficulty, hardest, pattern, conventions)
    budget = workers.Budget(timeout, memory, cancel)
    return _gather(Generated(seed=seed), "generate.task:generate", (order, seed), budget, progress)


def generate_batch(
    source: Genre | Puzzle,
    rows: int | None = None,
    columns: int | None = None,
    *,
    count: int,
    seed: int = 0,
    **rest: Any,
) -> Iterator[Generated]:
    """So many puzzles from consecutive seeds, no two alike even when turned. The `rest` is as for each `generate`."""
    batch = Batch(range(seed, seed + count))
    return (batch.make(each, lambda seed: generate(source, rows, columns, seed=seed, **rest)) for each in batch.seeds)


def survey(
    source: Genre | Puzzle,
    rows: int | None = None,
    columns: int | None = None,
    *,
    puzzles: int = 12,
    seed: int = 0,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Survey], object] | None = None,
) -> Survey:
    """Says what a genre's puzzles of a size are like, from so many generated ones."""
    if puzzles < 1:
        raise PuzzlelangError("a survey needs at least one puzzle")
    order, budget = order_of(_start(source, rows, columns)), workers.Budget(timeout, memory, cancel)
    return _gather(Survey(start=order.start), "survey.task:survey", (order, puzzles, seed), budget, progress)


def compare(
    first: Genre,
    second: Genre,
    rows: int,
    columns: int,
    *,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Finds a puzzle of this size with an answer that only one of two genres accepts, or proves that there is none."""
    boards = bare_puzzle(first, rows, columns), bare_puzzle(second, rows, columns)
    budget = workers.Budget(timeout, memory, cancel)
    return _gather(Comparison(), "compare.task:compare", (*boards, threads), budget, progress)


def similar(
    genre: Genre,
    *,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Similarity], object] | None = None,
) -> Similarity:
    """Finds the shipped genres that are the same as this one, or near it, or than which it is stronger or weaker.

    It proves that on ever larger boards, for about ten seconds or for the `timeout`.
    """
    return _follow(Similarity(), find_similar(genre, threads, workers.Budget(timeout, memory, cancel)), progress)


def review(
    genre: Genre,
    *,
    timeout: float | None = None,
    threads: int = 1,
    memory: int | None = DEFAULT_MEMORY_BYTES,
    cancel: Event | None = None,
    progress: Callable[[Review], object] | None = None,
) -> Review:
    """Looks on small boards for rules that cannot be met, rules that the others imply, and a blank answer."""
    return _gather(Review(), "review:review", (genre, threads), workers.Budget(timeout, memory, cancel), progress)


def _start(source: Genre | Puzzle, rows: int | None, columns: int | None) -> Puzzle:
    if isinstance(source, Genre):
        if rows is None or columns is None:
            raise PuzzlelangError("a new puzzle needs a size", hint="give its rows and columns")
        return bare_puzzle(source, rows, columns)
    if (rows, columns) not in ((None, None), (source.board.rows, source.board.columns)):
        size = f"{source.board.rows}x{source.board.columns}"
        raise PuzzlelangError(f"the puzzle to complete is {size}, and cannot change size", hint="leave out the size")
    return replace(source, metadata={key: text for key, text in source.metadata.items() if key != "expect"})


def _gather(
    result: R, task: str, arguments: tuple[Any, ...], budget: workers.Budget, progress: Callable[[R], object] | None
) -> R:
    """Has a worker do the task, which yields `Updates` and sets `status` only once that is proved."""
    return _follow(result, workers.run(f"puzzlelang.workbench.{task}", arguments, budget), progress)


def _follow(result: R, reports: Any, progress: Callable[[R], object] | None) -> R:
    start = time.perf_counter()
    with suppress(TimeoutError), closing(reports):
        for changes in reports:
            result = replace(result, **changes, seconds=time.perf_counter() - start)
            if progress and result.partial:
                progress(result)
    return replace(result, seconds=time.perf_counter() - start)

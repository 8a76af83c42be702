"""Does a command's work on each puzzle: timed, in order, and without letting one failure stop the rest."""

from __future__ import annotations

from argparse import Namespace
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from time import perf_counter
from typing import Any

from puzzlelang.cli.failures import as_error, stop_searches
from puzzlelang.cli.progress import Progress
from puzzlelang.cli.reports import Outcome, Report, print_outcomes
from puzzlelang.errors import PuzzlelangError
from puzzlelang.model.puzzle import Puzzle

Limits = dict[str, Any]
"""`timeout`, `threads` and `memory`, as keywords of the library. The timeout is what reading has left of it."""

Read = Callable[[str], Puzzle]
Work = Callable[[Puzzle, Limits], Report]

_LOOKAHEAD = 256  # results that may wait for a slow puzzle before them
_MOMENT = 0.05


def run_batch(sources: Sequence[str], read: Read, work: Work, options: Namespace) -> int:
    """Reads, works on and prints each puzzle, and returns the exit code."""
    with closing(outcomes_of(sources, read, work, options)) as outcomes:
        return print_outcomes(outcomes, options.json)


def outcomes_of(sources: Sequence[str], read: Read, work: Work, options: Namespace) -> Generator[Outcome, None, None]:
    """Each puzzle's outcome as soon as its turn comes; or, if a picture is asked for, once that is written."""
    outcomes = _with_progress(sources, lambda source: attempt(source, read, work, options), options.jobs)
    with closing(outcomes):
        yield from with_picture(outcomes, options.picture) if getattr(options, "picture", None) else outcomes


def attempt(source: str, read: Read, work: Work, options: Namespace) -> Outcome:
    started = perf_counter()
    warnings: Sequence[str] = ()
    result: Report | PuzzlelangError
    try:
        puzzle = read(source)
        warnings = puzzle.warnings
        timeout = options.timeout and max(options.timeout - (perf_counter() - started), 1e-6)
        result = work(puzzle, {"timeout": timeout, "threads": options.threads, "memory": options.memory})
    except Exception as exception:
        result = as_error(exception)
    return Outcome(source, result, perf_counter() - started, warnings)


def with_picture(outcomes: Iterable[Outcome], path: str, **settings: Any) -> list[Outcome]:
    """Draws the boards of all reports in one file. If that fails, so have they."""
    from puzzlelang.drawing.pictures import picture_format, render

    picture_format(path)  # before any search
    finished = list(outcomes)
    boards = [board for _, result, *_ in finished if isinstance(result, Report) for board in result.boards]
    try:
        if boards:
            render(boards, path, **settings)
    except PuzzlelangError as error:
        return [
            outcome._replace(result=error) if isinstance(outcome.result, Report) else outcome for outcome in finished
        ]
    return finished


def _with_progress(sources: Sequence[str], do: Callable[[str], Outcome], jobs: int) -> Generator[Outcome, None, None]:
    jobs = min(jobs, len(sources))
    outcomes = _in_threads(sources, do, jobs) if jobs > 1 else (do(source) for source in sources)
    # Someone who types a puzzle on standard input is not waiting for us.
    with Progress(len(sources), shown="-" not in sources) as progress, closing(outcomes):
        for outcome in outcomes:
            progress.done += 1
            yield outcome


def _in_threads(sources: Sequence[str], do: Callable[[str], Outcome], jobs: int) -> Generator[Outcome, None, None]:
    from concurrent.futures import Future, ThreadPoolExecutor, wait

    pending: deque[Future[Outcome]] = deque()

    def finished(leave: int) -> Iterator[Outcome]:
        while pending and (len(pending) > leave or pending[0].done()):
            if wait([pending[0]], _MOMENT).done:  # Windows cannot interrupt an endless wait
                yield pending.popleft().result()

    pool = ThreadPoolExecutor(jobs)
    try:
        for source in sources:
            pending.append(pool.submit(do, source))
            yield from finished(leave=jobs + _LOOKAHEAD)
        yield from finished(leave=0)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        # A thread that is still reading will start a search yet, so once is not enough.
        while running := [future for future in pending if future.running()]:
            stop_searches()
            wait(running, _MOMENT)

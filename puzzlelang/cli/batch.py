"""Does a command's work on each puzzle: timed, in order, and without letting one failure stop the rest."""

from __future__ import annotations

from argparse import Namespace
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import takewhile
from threading import Event
from time import perf_counter
from typing import Any

from puzzlelang.cli.failures import as_error
from puzzlelang.cli.progress import ProgressLine
from puzzlelang.cli.reports import Outcome, Report, print_outcomes
from puzzlelang.diagnostics import InternalError, LimitError, PuzzlelangError, Span
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workers.pool import OutOfMemory

Limits = dict[str, Any]
"""`timeout`, `threads`, `memory` and `cancel`, as keywords of the library. Reading counts against the timeout."""

Read = Callable[[str], Puzzle]
Work = Callable[[Puzzle, Limits], Report]

_LOOKAHEAD = 256  # results that may wait for a slow puzzle before them
_POLL_SECONDS = 0.05


def run_batch(sources: Sequence[str], read: Read, work: Work, options: Namespace) -> int:
    """Reads, works on and prints each puzzle, and returns the exit code."""
    with closing(outcomes_of(sources, read, work, options)) as outcomes:
        return print_outcomes(outcomes, options.json)


def outcomes_of(
    sources: Sequence[str],
    read: Read,
    work: Work,
    options: Namespace,
    cancel: Event | None = None,
    progress: ProgressLine | None = None,
) -> Generator[Outcome, None, None]:
    """Each puzzle's outcome as soon as its turn comes; or, if a picture is asked for, once that is written.

    Closing the generator, or setting `cancel`, ends the searches.
    """
    cancel = cancel or Event()
    do = partial(attempt, read=read, work=work, options=options, cancel=cancel)
    jobs = min(options.jobs, len(sources))
    outcomes = _in_threads(sources, do, jobs, cancel) if jobs > 1 else (do(source) for source in sources)
    # Someone who types a puzzle on standard input is not waiting for us.
    with progress or ProgressLine(len(sources), shown="-" not in sources) as progress, closing(outcomes):
        counted = progress.counting(takewhile(lambda _: not cancel.is_set(), outcomes))
        yield from with_picture(counted, options.picture) if getattr(options, "picture", None) else counted


def attempt(source: str, read: Read, work: Work, options: Namespace, cancel: Event | None = None) -> Outcome:
    started = perf_counter()
    warnings: Sequence[str] = ()
    result: Report | PuzzlelangError
    try:
        puzzle = read(source)
        warnings = puzzle.warnings
        timeout = options.timeout and max(options.timeout - (perf_counter() - started), 1e-6)
        limits = {"timeout": timeout, "threads": options.threads, "memory": options.memory, "cancel": cancel}
        result = work(puzzle, limits)
    except Exception as exception:
        result = as_error(exception)
        if isinstance(result, LimitError | InternalError) and not result.span:  # as when a worker dies
            result = result.at(Span(source))
        elif isinstance(result, OutOfMemory):
            result = OutOfMemory(f"{source}: {result.message}", result.span, result.hint)
    return Outcome(source, result, perf_counter() - started, warnings)


def with_picture(outcomes: Iterable[Outcome], path: str, **settings: Any) -> list[Outcome]:
    """Draws the boards of all reports in one file. If that fails, each report becomes that error."""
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


def _in_threads(
    sources: Sequence[str], do: Callable[[str], Outcome], jobs: int, cancel: Event
) -> Generator[Outcome, None, None]:
    from concurrent.futures import Future, ThreadPoolExecutor, wait

    pending: deque[Future[Outcome]] = deque()

    def finished(leave: int) -> Iterator[Outcome]:
        while pending and (len(pending) > leave or pending[0].done()):
            if wait([pending[0]], _POLL_SECONDS).done:  # Windows cannot interrupt an endless wait
                yield pending.popleft().result()

    pool = ThreadPoolExecutor(jobs)
    try:
        for source in sources:
            pending.append(pool.submit(do, source))
            yield from finished(leave=jobs + _LOOKAHEAD)
        yield from finished(leave=0)
    except BaseException:
        cancel.set()
        raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)

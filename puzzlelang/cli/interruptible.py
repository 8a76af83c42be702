"""Runs the workbench's long work: with a line of progress, and so that Ctrl-C still gives what there is."""

from __future__ import annotations

import signal
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from threading import Event, current_thread, main_thread

from puzzlelang.cli.batch import Limits, Read, Work, outcomes_of
from puzzlelang.cli.progress import ProgressLine
from puzzlelang.cli.reports import ALL_BOARDS, Outcome, Report, print_outcomes
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.results import Result


def run_interruptible(
    sources: Sequence[str], read: Read, work: Work, options: Namespace, boards: slice = ALL_BOARDS
) -> int:
    """Like `run_batch`, with `progress` among the limits. The first Ctrl-C ends the work, and a second the command.

    `boards` picks those of a report that are printed. A picture file has them all.
    """
    progress = ProgressLine(len(sources), shown="-" not in sources)
    working, stop = Event(), Event()

    def note(result: Result) -> None:
        progress.note = result.note or progress.note

    def watched(puzzle: Puzzle, limits: Limits) -> Report:
        working.set()
        return work(puzzle, limits | {"cancel": stop, "progress": note})

    def interrupt() -> None:
        if stop.is_set() or not working.is_set():
            raise KeyboardInterrupt
        stop.set()

    def until_stopped(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        for outcome in outcomes:
            yield outcome.with_boards(boards)
            if stop.is_set():
                raise KeyboardInterrupt

    try:
        with (
            _on_interrupt(interrupt),
            closing(outcomes_of(sources, read, watched, options, progress=progress)) as outcomes,
        ):
            return print_outcomes(until_stopped(outcomes), options.json)
    finally:
        stop.set()


@contextmanager
def _on_interrupt(handler: Callable[[], None]) -> Iterator[None]:
    ours = current_thread() is main_thread() and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours:
        signal.signal(signal.SIGINT, lambda *_: handler())
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)

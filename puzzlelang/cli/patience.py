"""Runs the workbench's long work: with a line of progress, and so that Ctrl-C still gives what there is."""

from __future__ import annotations

import signal
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from threading import Event, current_thread, main_thread

from puzzlelang.cli.batch import Limits, Read, Work, outcomes_of
from puzzlelang.cli.commands.solve import verdict
from puzzlelang.cli.progress import ProgressLine
from puzzlelang.cli.reports import Outcome, Report, print_outcomes
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.model.results import Solution
from puzzlelang.workbench.results import Result, Study

PARTIAL = "partial: stopped before the end"


def run_patiently(
    sources: Sequence[str], read: Read, work: Work, options: Namespace, boards: slice = slice(None)
) -> int:
    """Like `run_batch`. The limits include `progress`. A picture file has all of a report's boards, the text these."""
    stop, progress, working = Event(), ProgressLine(len(sources), shown="-" not in sources), Event()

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
            report = outcome.result
            yield (
                outcome._replace(result=report._replace(boards=report.boards[boards]))
                if isinstance(report, Report)
                else outcome
            )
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


def study_verdict(study: Study, finding: str) -> str:
    """The verdict of `solve`, and what has been found beyond it."""
    if study.verdict == "timeout":
        return f"{PARTIAL}, with no verdict"
    words = verdict(Solution(study.puzzle, study.verdict, study.answers, study.seconds))
    return "; ".join(
        filter(None, [words, finding + " so far" * (study.partial and bool(finding)), PARTIAL * study.partial])
    )


def partial_field(result: Result) -> dict[str, object]:
    if not result.partial:
        return {}
    return {"partial": True} | ({"verdict": result.verdict} if isinstance(result, Study) else {})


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

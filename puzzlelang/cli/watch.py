"""Runs a batch again whenever one of its files is saved."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from threading import Event, Thread
from time import sleep
from typing import NoReturn

from puzzlelang.cli import console
from puzzlelang.cli.batch import Work, outcomes_of
from puzzlelang.cli.inputs import STANDARD_INPUT, Inputs
from puzzlelang.cli.reports import print_outcomes
from puzzlelang.diagnostics import PuzzlelangError

_POLL_SECONDS = 0.1
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def watch(work: Work, options: Namespace) -> NoReturn:
    """Goes on until interrupted. A save during a search abandons that search, so no stale verdict is shown."""
    if STANDARD_INPUT in options.inputs:
        raise PuzzlelangError("`--watch` cannot watch standard input", hint="save the puzzle, and name its file")
    while True:
        before, run = _saved_state(options.inputs), _Run(Inputs.of(options), work, options)
        try:
            run.start()
            while _saved_state(options.inputs) == before:
                if run.failure:
                    raise run.failure
                sleep(_POLL_SECONDS)
        finally:
            run.abandon()
        sleep(_POLL_SECONDS)  # an editor may save in several steps


class _Run(Thread):
    def __init__(self, inputs: Inputs, work: Work, options: Namespace) -> None:
        super().__init__(daemon=True)
        self.inputs, self.work, self.options = inputs, work, options
        self.stale = Event()
        self.failure: BaseException | None = None

    def run(self) -> None:
        try:
            if console.takes_escapes() and not self.options.json:
                console.say(_CLEAR_SCREEN)
            outcomes = outcomes_of(self.inputs.sources, self.inputs.read, self.work, self.options, self.stale)
            with closing(outcomes):
                print_outcomes(outcomes, self.options.json)
            if not self.stale.is_set():
                console.warn("Watching for changes. Ctrl-C stops.")
        except BaseException as failure:
            self.failure = failure

    def abandon(self) -> None:
        self.stale.set()
        if self.is_alive():
            self.join()


def _saved_state(arguments: Iterable[str]) -> dict[Path, tuple[int, int]]:
    """The time and size of the named files, and of every spec that they or the options could name."""
    named = [Path(argument) for argument in arguments if "://" not in argument]
    folders = {Path(), *(path.parent for path in named)}
    state = {}
    for path in (*named, *(spec for folder in folders for spec in folder.glob("*.rules"))):
        with suppress(OSError, ValueError):
            facts = path.stat()
            state[path] = (facts.st_mtime_ns, facts.st_size)
    return state

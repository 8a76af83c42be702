"""A status line that shows the progress of long work."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from threading import Event, Thread
from time import monotonic
from typing import TypeVar

from puzzlelang.cli import console
from puzzlelang.diagnostics import printable

Item = TypeVar("Item")

_QUIET_SECONDS = 0.4  # quick work shows nothing
_BAR = 24


class ProgressLine:
    """While open, and only on a terminal, shows the time, `note`, and a bar of `done` out of any `total` above one."""

    def __init__(self, total: int = 0, note: str = "working", *, shown: bool = True) -> None:
        self.total, self.done, self.note, self._shown = total, 0, note, shown
        self._started, self._closed = monotonic(), Event()
        self._thread = Thread(target=self._tick, daemon=True)

    def __enter__(self) -> ProgressLine:
        if self._shown and console.is_terminal(sys.stderr):
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join()
        console.show_status("")

    def counting(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, each counted as done when it comes."""
        for item in items:
            self.done += 1
            yield item

    def line(self) -> str:
        text = f"{printable(self.note)}, {monotonic() - self._started:.0f} s"
        if self.total < 2:
            return text
        return f"[{'#' * (_BAR * self.done // self.total):-<{_BAR}}] {self.done}/{self.total} {text}"

    def _tick(self) -> None:
        pause = _QUIET_SECONDS
        while not self._closed.wait(pause):
            console.show_status(self.line()[: console.width() - 1])
            pause = 0.1

"""One request of the page, with the ways to read it and to get its work done."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Event
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from puzzlelang.diagnostics import LimitError
from puzzlelang.drawing import View
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.studio import jobs
from puzzlelang.studio.fields import Json, get
from puzzlelang.studio.shelf.folder import Shelf
from puzzlelang.studio.shelf.operations import spec_folder_of
from puzzlelang.studio.shelf.startup import Startup
from puzzlelang.studio.work import conversion
from puzzlelang.studio.work.pictures import Overlay, captioned, read_overlay
from puzzlelang.studio.work.rules import Rules, read_rules
from puzzlelang.studio.work.sketch import Sketch, read_sketch
from puzzlelang.studio.worker import in_worker
from puzzlelang.support.limits import DEFAULT_MEMORY_BYTES
from puzzlelang.workbench.results import Result

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class SearchLimits(NamedTuple):
    """The limits of each search, from the command line."""

    timeout: float | None = None
    threads: int = 1
    memory: int | None = DEFAULT_MEMORY_BYTES


@dataclass(frozen=True)
class Request:
    """`cancel` is set once nobody waits for the reply."""

    body: Json
    startup: Startup
    limits: SearchLimits
    cancel: Event

    @property
    def shelf(self) -> Shelf:
        return self.startup.shelf

    @property
    def rules(self) -> Rules:
        return read_rules(get(self.body, "rules", dict), spec_folder_of(self.shelf))

    @property
    def sketch(self) -> Sketch:
        return read_sketch(get(self.body, "sketch", dict))

    @property
    def overlay(self) -> Overlay:
        return read_overlay(get(self.body, "scene", dict, {}))

    @property
    def job(self) -> str:
        """The page's name for this request."""
        return self.text("job", "")

    def text(self, key: str, default: str | None = None) -> str:
        return get(self.body, key, str, default)

    def number(self, key: str) -> int:
        return get(self.body, key, int)

    def flag(self, key: str) -> bool:
        return get(self.body, key, bool, False)

    def in_worker(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        return in_worker(self.cancel, function, *arguments)

    def search(self, function: Callable[..., _Result], *arguments: Any, **options: Any) -> _Result:
        """The result of one of the library's searches, if it ran to its end."""
        result = function(*arguments, **options, **self.limits._asdict(), cancel=self.cancel)
        if getattr(result, "status", None) != "timeout":
            return result
        if self.cancel.is_set():
            raise LimitError("the work was stopped")
        raise LimitError(f"the search took over {self.limits.timeout:g} s", hint="raise or leave out `--timeout`")

    def search_as_job(self, function: Callable[..., _Result], *arguments: Any, **options: Any) -> _Result:
        """Like `search`, for a long tool: it reports its progress, and if it is stopped the result is partial."""
        if not self.job:
            return self.search(function, *arguments, **options)
        with jobs.running(self.job, self.cancel) as job:

            def tell(result: Result) -> None:
                job.note = result.note

            return function(*arguments, **options, **self.limits._asdict(), cancel=job, progress=tell)

    def puzzle(self) -> Puzzle:
        return self.in_worker(conversion.puzzle_of, self.rules, self.sketch)

    def pictures(self, views: Iterable[View]) -> list[Json]:
        return self.in_worker(captioned, list(views))

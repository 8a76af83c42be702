"""One request of the page, with the ways to read it and to get its work done."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import Event
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from puzzlelang.diagnostics import LimitError
from puzzlelang.drawing import View
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.studio import jobs, scenes, sketches
from puzzlelang.studio.aside import aside
from puzzlelang.studio.documents import Json, Rules, Sketch, get, read_rules, read_sketch
from puzzlelang.studio.keeper import access_to
from puzzlelang.studio.opening import Opening
from puzzlelang.support.limits import DEFAULT_MEMORY_BYTES
from puzzlelang.workbench.results import Result

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Limits(NamedTuple):
    """Those of each search."""

    timeout: float | None = None
    threads: int = 1
    memory: int | None = DEFAULT_MEMORY_BYTES


@dataclass(frozen=True)
class Call:
    """`cancel` is set once nobody waits for the reply."""

    body: Json
    opening: Opening
    limits: Limits
    cancel: Event

    @property
    def rules(self) -> Rules:
        return read_rules(get(self.body, "rules", dict), access_to(self.opening.shelf))

    @property
    def sketch(self) -> Sketch:
        return read_sketch(get(self.body, "sketch", dict))

    @property
    def scene(self) -> scenes.Scene:
        return scenes.read_scene(get(self.body, "scene", dict, {}))

    @property
    def job(self) -> str:
        """The page's name for this request."""
        return get(self.body, "job", str, "")

    def aside(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        return aside(self.cancel, function, *arguments)

    def search(self, function: Callable[..., _Result], *arguments: Any, **options: Any) -> _Result:
        """The result of one of the library's searches, if it ran to its end."""
        result = function(*arguments, **options, **self.limits._asdict(), cancel=self.cancel)
        if vars(result)["status"] != "timeout":
            return result
        if self.cancel.is_set():
            raise LimitError("the work was stopped")
        raise LimitError(f"the search took over {self.limits.timeout:g} s", hint="raise or leave out `--timeout`")

    def pursue(self, function: Callable[..., _Result], *arguments: Any, **options: Any) -> _Result:
        """The same for a long tool, which tells of its progress. If it is stopped, the result is partial."""
        if not self.job:
            return self.search(function, *arguments, **options)
        with jobs.running(self.job, self.cancel) as job:

            def tell(result: Result) -> None:
                job.note = result.note

            return function(*arguments, **options, **self.limits._asdict(), cancel=job, progress=tell)

    def puzzle(self) -> Puzzle:
        return self.aside(sketches.puzzle_of, self.rules, self.sketch)

    def pictures(self, views: Iterable[View]) -> list[Json]:
        return self.aside(scenes.pictures, list(views))

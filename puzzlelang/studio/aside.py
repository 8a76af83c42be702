"""Runs the studio's own work in worker processes: checking, reading or drawing a stranger's spec can run away too."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from threading import Event, Lock
from typing import Any, TypeVar, TypeVarTuple

from puzzlelang import workers
from puzzlelang.diagnostics import LimitError, PuzzlelangError

MOST_SECONDS = 30
_QUEUE_SECONDS = 0.2  # to wait for the warm worker, before another one does the job
_GRACE_SECONDS = 1  # in which a cancelled job may still finish, and so keep its worker
_turn = Lock()
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


def aside(cancel: Event, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    """What a module's function returns. These workers do no searches, so they stay warm when one is killed."""
    has_turn = _turn.acquire(timeout=_QUEUE_SECONDS)
    try:
        budget = workers.Budget(MOST_SECONDS, cancel=_Lenient(cancel))
        results: list[_Result] = list(workers.run(f"{__name__}:call", (function, arguments), budget, pool="studio"))
    except TimeoutError:
        if cancel.is_set():
            raise LimitError("the work was stopped") from None
        hint = "simplify the rule that you changed last, or try a smaller board"
        raise LimitError(f"reading these rules and this board takes over {MOST_SECONDS} seconds", hint=hint) from None
    finally:
        if has_turn:
            _turn.release()
    if isinstance(results[0], PuzzlelangError):
        raise results[0]
    return results[0]


class _Lenient(Event):
    def __init__(self, cancel: Event) -> None:
        super().__init__()
        self.cancel, self.earliest = cancel, time.monotonic() + _GRACE_SECONDS

    def is_set(self) -> bool:
        return self.cancel.is_set() and time.monotonic() > self.earliest


def call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterator[Any]:
    try:
        yield function(*arguments)
    except PuzzlelangError as error:  # as a result, it does not cost the worker its life
        yield error

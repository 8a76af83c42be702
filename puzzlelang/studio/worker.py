"""Runs the studio's own work in worker processes: checking, reading or drawing a stranger's spec can run away too."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from threading import Event, Lock
from typing import Any, TypeVar, TypeVarTuple

from puzzlelang import workers
from puzzlelang.diagnostics import LimitError, PuzzlelangError

_MOST_SECONDS = 30
_QUEUE_SECONDS = 0.2  # to wait for the warm worker, before another one does the job
_GRACE_SECONDS = 1  # in which a cancelled job may still finish, and so keep its worker
_turn = Lock()
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


def in_worker(cancel: Event, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    """Calls a top-level function in a worker. These workers do no searches, so stopping a search kills none of them."""
    has_turn = _turn.acquire(timeout=_QUEUE_SECONDS)
    try:
        budget = workers.Budget(_MOST_SECONDS, cancel=_DelayedCancel(cancel))
        result: _Result
        (result,) = workers.run(f"{__name__}:run_function", (function, arguments), budget, pool="studio")
    except TimeoutError:
        if cancel.is_set():
            raise LimitError("the work was stopped") from None
        hint = "simplify the rule that you changed last, or try a smaller board"
        raise LimitError(f"reading these rules and this board takes over {_MOST_SECONDS} seconds", hint=hint) from None
    finally:
        if has_turn:
            _turn.release()
    if isinstance(result, PuzzlelangError):
        raise result
    return result


class _DelayedCancel(Event):
    """Follows `cancel`, but not before the grace has passed."""

    def __init__(self, cancel: Event) -> None:
        super().__init__()
        self.cancel, self.earliest = cancel, time.monotonic() + _GRACE_SECONDS

    def is_set(self) -> bool:
        return self.cancel.is_set() and time.monotonic() > self.earliest


def run_function(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterator[Any]:
    """The worker's side of `in_worker`."""
    try:
        yield function(*arguments)
    except PuzzlelangError as error:  # raising it would end the worker
        yield error

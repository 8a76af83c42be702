"""Runs the studio's own work in worker processes: checking, reading or drawing a stranger's spec can run away too."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from threading import Event
from typing import Any, TypeVar, TypeVarTuple

from puzzlelang import engine
from puzzlelang.errors import LimitError

MOST_SECONDS = 30
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


def aside(cancel: Event, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    """What a module's function returns. These workers do no searches, so they stay warm when one is killed."""
    try:
        budget = engine.Budget(MOST_SECONDS, cancel=cancel)
        results: list[_Result] = list(engine.run(f"{__name__}:call", (function, arguments), budget, pool="studio"))
    except TimeoutError:
        hint = "simplify the rule that you changed last, or try a smaller board"
        raise LimitError(f"reading these rules and this board takes over {MOST_SECONDS} seconds", hint=hint) from None
    return results[0]


def call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Iterator[Any]:
    yield function(*arguments)

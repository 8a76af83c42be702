"""Clingo's control objects. The next puzzle of a batch or an editor is like the last, so one can be made ahead."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import clingo

from puzzlelang.diagnostics import InternalError


class ControlSetup(NamedTuple):
    """Clingo's options, and the rules that it has read before it gets a puzzle's facts."""

    arguments: tuple[str, ...]
    rules: str = ""


class Loaded(NamedTuple):
    """A control that has not grounded anything, and the list in which it will note its warnings."""

    control: clingo.Control
    messages: list[str]


_spare: dict[ControlSetup, Loaded] = {}


def take(setup: ControlSetup) -> Loaded:
    return _spare.pop(setup, None) or _load(setup)


def keep_ready(setup: ControlSetup) -> None:
    _spare.clear()
    _spare[setup] = _load(setup)


def _load(setup: ControlSetup) -> Loaded:
    messages: list[str] = []
    control = clingo.Control(setup.arguments, logger=partial(_log, messages))
    try:
        control.add("base", [], setup.rules)
    except RuntimeError as error:
        raise InternalError(
            f"a bug in puzzlelang: its program was refused ({' '.join(messages[:1]) or error})"
        ) from None
    return Loaded(control, messages)


def _log(messages: list[str], code: clingo.MessageCode, message: str) -> None:
    """It knows only the list: a reference cycle would keep a search's memory until the garbage collector runs."""
    if code != clingo.MessageCode.Other:  # the solver's remarks on its options, which say nothing of the program
        messages.append(" ".join(message.split()))

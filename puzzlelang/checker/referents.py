"""What a name in a spec stands for, as an editor shows it."""

from __future__ import annotations

from contextlib import suppress
from typing import Literal, NamedTuple

from puzzlelang.checker.faults import Consequence
from puzzlelang.checker.values import Function, Value, describe
from puzzlelang.diagnostics import PuzzlelangError, Span

Role = Literal["variable", "given", "unknown", "symbol", "definition", "rule", "library", "primitive"]


class Referent(NamedTuple):
    """`declared` is where the name is introduced; a primitive has no such place."""

    name: str
    role: Role
    declared: Span | None
    value: Value | None = None

    @property
    def type(self) -> str:
        """Such as `a set of cells`. Empty for a rule, and for a word whose result depends on its arguments."""
        with suppress(PuzzlelangError, Consequence):
            if self.value is not None and not isinstance(self.value, Function):
                return describe(self.value)
        return ""

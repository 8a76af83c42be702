"""Facts that a pass asks for, which are quicker to list here than to derive in the grounder."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from puzzlelang.model.puzzle import Puzzle

Fact = tuple[Any, ...]
"""A predicate's name, and its arguments."""


class Table(NamedTuple):
    rows: Callable[..., Iterator[Fact]]
    settings: tuple[Any, ...]

    def facts(self, puzzle: Puzzle) -> Iterator[Fact]:
        return self.rows(puzzle, *self.settings)

"""Answers whose tokens are put together as clues are, such as `3>` or `1,2`."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from puzzlelang.diagnostics import LimitError
from puzzlelang.model.grids.content import Content
from puzzlelang.model.grids.tokens import Clue, Symbol, describe_symbol, plain

if TYPE_CHECKING:
    from puzzlelang.model.genre import Given, Unknown

MOST_CLUES = 1500


@dataclass(frozen=True)
class FoundClues(Content):
    """Each clue that a given grid `like` this one could hold is a symbol, so that later stages see only symbols.

    A list has at most `longest` entries.
    """

    like: Given
    longest: int = 1

    def every_symbol(self) -> tuple[Symbol, ...]:
        """Those of the clues, and then the spec's own."""
        assert self.like.limits
        low, high = self.like.limits
        numbers = range(low, high + 1)[: MOST_CLUES + 1]
        clues = list(islice(self.like.content.every_clue(self.like, numbers, self.longest), MOST_CLUES + 1))
        if len(clues) > MOST_CLUES:
            message = f"a place of `{self.like.name}` could hold more than {MOST_CLUES} different things"
            raise LimitError(message, self.like.span, "narrow its range, or find each number in a grid of its own")
        return (*map(self._symbol, clues), *self.like.symbols)

    def _symbol(self, clue: Clue) -> Symbol:
        token = self.like.token(clue)
        return Symbol(token, token, (clue.arrow,) if clue.arrow else clue.ways, clue)

    def value(self, unknown: Unknown, text: str) -> int | None:
        if (index := super().value(unknown, text)) is not None:
            return index
        clue = self.like.content.clue(self.like, plain(text))  # in any of its spellings
        return super().value(unknown, self.like.token(clue)) if clue is not None else None

    def mark_choices(self, unknown: Unknown) -> list[str]:
        tokens = [symbol.token for symbol in unknown.symbols if symbol.clue is not None]
        blank = ["`.`"] if unknown.blank or unknown.area else []
        return [f"a clue from `{tokens[0]}` to `{tokens[-1]}`", *map(describe_symbol, self.like.symbols), *blank]

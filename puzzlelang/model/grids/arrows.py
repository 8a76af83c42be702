"""Grids whose tokens point: arrows, several arrows at once, triangles and compasses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import TYPE_CHECKING

from puzzlelang.board import places
from puzzlelang.board.places import Direction, Kind
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.model.grids.content import Content
from puzzlelang.model.grids.tokens import ARROW, ARROWS, DIRECTIONS, EMPTY_COMPASS, Clue, Symbol, parse_entry

if TYPE_CHECKING:
    from puzzlelang.model.genre import Given, Unknown

_POINTING = re.compile(rf"(-?[0-9]+|[?A-Z])({ARROW})")


def _ways(tiling: Tiling, kind: Kind, diagonal: bool = False) -> tuple[Direction, ...]:
    if tiling is not SQUARES:
        return tiling.directions(kind)
    return places.ORTHOGONAL + places.DIAGONAL if diagonal else places.ORTHOGONAL


def _pointer(ways: tuple[Direction, ...], thing: str = "arrow") -> Symbol:
    return Symbol(f"{thing} {', '.join(way.name for way in ways)}", "".join(ARROWS[way] for way in ways), ways)


def _spell(arrows: tuple[Direction, ...]) -> str:
    return " ".join(ARROWS[way] for way in arrows)


@dataclass(frozen=True)
class Arrows(Content):
    """One arrow at a place. Found, each direction is a symbol."""

    diagonal: bool = False

    given_form = "arrow"

    def arrows(self, tiling: Tiling, kind: Kind) -> tuple[Direction, ...]:
        return _ways(tiling, kind, self.diagonal)

    def symbols(self, tiling: Tiling, kind: Kind, found: bool) -> tuple[Symbol, ...]:
        return tuple(_pointer((way,)) for way in self.arrows(tiling, kind)) if found else ()

    def clue(self, given: Given, text: str) -> Clue | None:
        return Clue(arrow=DIRECTIONS[text.lower()]) if text.lower() in DIRECTIONS else None

    def holds(self, given: Given, clue: Clue) -> bool:
        return clue.arrow is not None and not clue.entries and clue.symbol is None

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return [f"an arrow (`{_spell(given.arrows)}`)"]


class Bunches(Content):
    """One arrow or several at a place, such as `^>`. Each choice of directions is a symbol."""

    points_several_ways = True

    def symbols(self, tiling: Tiling, kind: Kind, found: bool) -> tuple[Symbol, ...]:
        ways = _ways(tiling, kind)
        return tuple(_pointer(some) for size in range(1, len(ways) + 1) for some in combinations(ways, size))

    def _symbol_of(self, symbols: tuple[Symbol, ...], text: str) -> Symbol | None:
        """The arrows may come in any order."""
        tokens = re.findall(ARROW, text.lower())
        if not tokens or "".join(tokens) != text.lower():
            return None
        ways = sorted(DIRECTIONS[token] for token in tokens)
        return next((symbol for symbol in symbols if sorted(symbol.ways) == ways), None)

    def clue(self, given: Given, text: str) -> Clue | None:
        return Clue(symbol=symbol.token) if (symbol := self._symbol_of(given.symbols, text)) else None

    def value(self, unknown: Unknown, text: str) -> int | None:
        symbol = self._symbol_of(unknown.symbols, text)
        return unknown.symbols.index(symbol) if symbol else super().value(unknown, text)

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return [f"one or more arrows (`{_spell(_ways(given.tiling, given.kind))}`) without spaces"]


class Triangles(Content):
    """Half of a cell, named by the corner that it fills."""

    def symbols(self, tiling: Tiling, kind: Kind, found: bool) -> tuple[Symbol, ...]:
        return tuple(_pointer((corner,), "triangle") for corner in places.DIAGONAL)

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return [f"the corner that a triangle fills (`{_spell(places.DIAGONAL)}`)"]


class Compasses(Content):
    """A number for any of the directions, such as `2^0<`."""

    given_form = "list"
    found_form = None
    points_several_ways = True

    def arrows(self, tiling: Tiling, kind: Kind) -> tuple[Direction, ...]:
        return _ways(tiling, kind)

    def clue(self, given: Given, text: str) -> Clue | None:
        if text.lower() == EMPTY_COMPASS:
            return Clue()
        pairs = _POINTING.findall(text)
        entries = {DIRECTIONS[arrow]: entry for number, arrow in pairs if (entry := parse_entry(number)) is not None}
        ways = tuple(way for way in given.arrows if way in entries)
        if len(ways) < len(pairs) or "".join(map("".join, pairs)) != text.replace(",", ""):
            return None
        return Clue(tuple(entries[way] for way in ways), ways=ways)

    def holds(self, given: Given, clue: Clue) -> bool:
        in_order = clue.ways == tuple(way for way in given.arrows if way in clue.ways)
        return in_order and len(clue.entries) == len(clue.ways) and clue.symbol is None and clue.arrow is None

    def clue_choices(self, given: Given, number: str) -> list[str]:
        first, *_, last = (ARROWS[way] for way in given.arrows)
        return [f"numbers that each have an arrow, like `2{first}0{last}`", f"`{EMPTY_COMPASS}` (no numbers)"]

    def every_clue(self, given: Given, numbers: range, longest: int) -> Iterator[Clue]:
        for size in range(len(given.arrows) + 1):
            for ways in combinations(given.arrows, size):
                yield from (Clue(entries, ways=ways) for entries in product(numbers, repeat=size))

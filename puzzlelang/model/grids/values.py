"""Grids that hold a number, a list, a letter or just a mark at each place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, ClassVar

from puzzlelang.board import places
from puzzlelang.board.places import Direction, Kind
from puzzlelang.board.tiling import Tiling
from puzzlelang.model.grids.arrows import Arrows
from puzzlelang.model.grids.content import Content, GivenForm, UnknownForm
from puzzlelang.model.grids.tokens import (
    ARROW,
    ARROWS,
    DIRECTIONS,
    OFF,
    ON,
    Allowed,
    Clue,
    Symbol,
    find_symbol,
    is_letter,
    parse_entry,
    parse_number,
)

if TYPE_CHECKING:
    from puzzlelang.model.genre import Given, Unknown

_WITH_ARROW = re.compile(f"(.+)({ARROW})|({ARROW})(.+)", re.IGNORECASE | re.ASCII)
_WITH_SYMBOL = re.compile(r"([0-9]+|[?A-Z])(\D+)|(\D+?)([0-9]+|\?)")
_SIGNS = str.maketrans("×÷", "x/")


@dataclass(frozen=True)
class Numbers(Content):
    """Each clue comes with an `arrow` of this kind, if there is one. If `tagged`, one may come with a symbol."""

    arrow: Arrows | None = None
    tagged: bool = False

    given_form: ClassVar[GivenForm] = "number"
    found_form: ClassVar[UnknownForm | None] = "number"

    def arrows(self, tiling: Tiling, kind: Kind) -> tuple[Direction, ...]:
        return self.arrow.arrows(tiling, kind) if self.arrow else ()

    def values(self, unknown: Unknown) -> Allowed | None:
        return None

    def read_number(self, text: str) -> int | None:
        """A kind with its own `numerals` replaces this and `write_number`, which serve clues and answers alike."""
        return parse_number(text)

    def write_number(self, number: int) -> str:
        return str(number)

    def spelt(self, clue: Clue) -> Clue:
        if not self.numerals:
            return clue
        entries = (self.write_number(entry) if isinstance(entry, int) else entry for entry in clue.entries)
        return clue._replace(entries=tuple(entries))

    def clue(self, given: Given, text: str) -> Clue | None:
        clue = Clue()
        if given.arrows and (match := _WITH_ARROW.fullmatch(text)):
            text, clue = match[1] or match[4], Clue(arrow=DIRECTIONS[(match[2] or match[3]).lower()])
        elif self.tagged and (match := _WITH_SYMBOL.fullmatch(text)):
            tag = match[2] or match[3]
            if not (symbol := find_symbol(given.symbols, tag) or find_symbol(given.symbols, tag.translate(_SIGNS))):
                return None
            text, clue = match[1] or match[4], Clue(symbol=symbol.token)
        entries = []
        for part in text.split(","):
            if (entry := parse_entry(part, self.read_number)) is None:
                return None
            entries.append(entry)
        return clue._replace(entries=tuple(entries))

    def holds(self, given: Given, clue: Clue) -> bool:
        return len(clue.entries) == 1 and (self.tagged or clue.symbol is None)

    def clue_choices(self, given: Given, number: str) -> list[str]:
        if self.tagged:
            return [number, f"a number with a symbol like `3{given.symbols[0].token}`"]
        return [f"{number} with an arrow (`{' '.join(ARROWS[way] for way in given.arrows)}`)" if self.arrow else number]

    def every_clue(self, given: Given, numbers: range, longest: int) -> Iterator[Clue]:
        tags = [symbol.token for symbol in given.symbols] if self.tagged else []
        for entries in self._every_entries(numbers, longest):
            for arrow, tag in product(given.arrows or [None], [None, *tags]):
                yield Clue(entries, arrow, tag)

    def _every_entries(self, numbers: range, longest: int) -> Iterator[tuple[int | str, ...]]:
        return ((number,) for number in numbers)

    def value(self, unknown: Unknown, text: str) -> int | None:
        return self.read_number(text)

    def token(self, unknown: Unknown, value: int) -> str:
        return self.write_number(value)

    def mark_choices(self, unknown: Unknown) -> list[str]:
        return ["a number", "`.`"]


class Lists(Numbers):
    given_form = "list"
    found_form = None

    def holds(self, given: Given, clue: Clue) -> bool:
        return bool(clue.entries) and clue.symbol is None

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return [*super().clue_choices(given, number), "a list like `1,3`"]

    def _every_entries(self, numbers: range, longest: int) -> Iterator[tuple[int | str, ...]]:
        if 0 in numbers:
            yield (0,)  # the empty list, and the only one with a zero
        positive = [number for number in numbers if number]
        for length in range(1, longest + 1):
            yield from product(positive, repeat=length)


class Letters(Numbers):
    """They read as 1 for A to 26 for Z, and an answer may write them so."""

    given_form = "letter"

    def clue(self, given: Given, text: str) -> Clue | None:
        return super().clue(given, text.upper() if text.isascii() else text)

    def holds(self, given: Given, clue: Clue) -> bool:
        return super().holds(given, clue) and is_letter(clue.entries[0])

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return ["a capital letter"]

    def _every_entries(self, numbers: range, longest: int) -> Iterator[tuple[int | str, ...]]:
        return ((places.nth_letter(number),) for number in numbers)

    def value(self, unknown: Unknown, text: str) -> int | None:
        return places.letter_number(text.upper()) if text.isascii() and is_letter(text.upper()) else parse_number(text)

    def token(self, unknown: Unknown, value: int) -> str:
        return places.nth_letter(value) if 1 <= value <= 26 else str(value)

    def mark_choices(self, unknown: Unknown) -> list[str]:
        return ["a capital letter", "`.`"]


@dataclass(frozen=True)
class Members(Content):
    """A set of cells or of vertices. In a puzzle its `#` is a symbol."""

    points: Kind

    found_form = "set"
    valued = False

    @property
    def home(self) -> Kind:
        return self.points

    def symbols(self, tiling: Tiling, kind: Kind, found: bool) -> tuple[Symbol, ...]:
        return () if found else (Symbol("a member", "#"),)

    def values(self, unknown: Unknown) -> Allowed:
        return OFF | ON

    def value(self, unknown: Unknown, text: str) -> int | None:
        return 1 if text == "#" else None

    def token(self, unknown: Unknown, value: int) -> str:
        return "#"

    def mark_choices(self, unknown: Unknown) -> list[str]:
        return ["`#` for yes", "`.` for no"]


class Holes(Content):
    given_form = "holes"
    found_form = None
    counterpart = "the board is settled before solving begins: find `cells`, and let the rules leave them out"
    home = places.CELLS

    def clue(self, given: Given, text: str) -> Clue | None:
        return Clue(symbol="#") if text == "#" else None

    def holds(self, given: Given, clue: Clue) -> bool:
        return clue.is_symbol

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return ["`#` (hole)"]

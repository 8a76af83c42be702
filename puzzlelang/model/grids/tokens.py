"""What a token can say, and the spellings that all kinds of grid share."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import Direction
from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.model import shapes
from puzzlelang.support.limits import MAX_NUMBER

Allowed = frozenset[int | None]
"""The values that a place may still have, with None for no value."""
OFF: Allowed = frozenset({None})
ON: Allowed = frozenset({1})
DOUBLE: Allowed = frozenset({2})

BLANKS = frozenset({".", "-", "_", ""})
EMPTY_COMPASS = "x"
_WAYS = places.ORTHOGONAL + places.DIAGONAL
ARROWS = dict(zip(_WAYS, ("^", ">", "v", "<", "(ne)", "(se)", "(sw)", "(nw)"), strict=True))
COMPASS = dict(zip(_WAYS, ("n", "e", "s", "w", "(ne)", "(se)", "(sw)", "(nw)"), strict=True))
ARROW = "|".join(map(re.escape, ARROWS.values()))
DIRECTIONS = {token: direction for direction, token in ARROWS.items()}
_NUMBER = re.compile(r"0|-?[1-9][0-9]*")
_PADDED_NUMBER = re.compile(r"0*([0-9]+)(?:\.0+)?")
_LOOKALIKES = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **{
        ord(character): token
        for characters, token in {
            "↑⬆⇧▲": "^",
            "→➡⇨▶": ">",
            "↓⬇⇩▼": "v",
            "←⬅⇦◀": "<",
            "↗◥": "(ne)",
            "↘◢": "(se)",
            "↙◣": "(sw)",
            "↖◤": "(nw)",
            "‐‑‒–—−ー": "-",
            "·・。": ".",
            "、": ",",
            "■█⬛": "#",
            "\ufe0e\ufe0f": "",
        }.items()
        for character in characters
    },
}


class Clue(NamedTuple):
    """What stands at one place of a given grid: a symbol's token, entries, an arrow, or several of those.

    An entry is a number, `"?"` or a capital letter. Only a list has several. Those of a compass each belong to one of
    its `ways`, and those of a bank say how often it holds each of its `shapes`.
    """

    entries: tuple[int | str, ...] = ()
    arrow: Direction | None = None
    symbol: str | None = None
    ways: tuple[Direction, ...] = ()
    shapes: tuple[str, ...] = ()

    @property
    def is_symbol(self) -> bool:
        """Whether a symbol stands alone."""
        return self.symbol is not None and not self.entries

    @property
    def token(self) -> str:
        if self.shapes:
            return shapes.write(self.entries, self.shapes)
        if self.ways:
            return "".join(f"{entry}{ARROWS[way]}" for entry, way in zip(self.entries, self.ways, strict=True))
        ending = self.symbol or (ARROWS[self.arrow] if self.arrow else "")
        return (",".join(map(str, self.entries)) + ending) or EMPTY_COMPASS

    @property
    def least(self) -> int:
        """The least that an entry may mean: zeros are left out of a list."""
        return 1 if len(self.entries) > 1 and not self.ways else 0


class Symbol(NamedTuple):
    """A value that has a token: one that the spec names, or one that the kind of its grid brings.

    Of the latter, an arrow or a triangle has `ways`, and a clue for the solver to find has that `clue`.
    """

    name: str
    token: str
    ways: tuple[Direction, ...] = ()
    clue: Clue | None = None

    @property
    def is_built_in(self) -> bool:
        return bool(self.ways) or self.clue is not None


class Mark(NamedTuple):
    """What one token says: the values allowed at its place, at the links that leave it, and its part's label."""

    here: Allowed | None = None
    toward: tuple[tuple[Direction, Allowed], ...] = ()
    label: str | None = None


def plain(token: str) -> str:
    """The token with full-width forms, dashes and arrow characters in their ASCII spelling."""
    return token if token.isascii() else token.translate(_LOOKALIKES)


def find_symbol(symbols: tuple[Symbol, ...], token: str, any_case: bool = True) -> Symbol | None:
    """The symbol that a token spells."""
    matches = [symbol for symbol in symbols if symbol.token == token]
    matches = matches or [symbol for symbol in symbols if symbol.token == plain(token)]
    if any_case and not matches:
        matches = [symbol for symbol in symbols if symbol.token.lower() == plain(token).lower()]
    return matches[0] if len(matches) == 1 else None


def is_letter(entry: int | str) -> bool:
    return isinstance(entry, str) and len(entry) == 1 and "A" <= entry <= "Z"


def describe_symbol(symbol: Symbol) -> str:
    return f"`{symbol.token}` ({symbol.name.replace('_', ' ')})"


def parse_number(token: str) -> int | None:
    """The number that a token spells, if it spells one."""
    if not _NUMBER.fullmatch(token):
        return None
    if len(token) > 11 or abs(int(token)) > MAX_NUMBER:
        raise PuzzlelangError(f"the number {quoted(token)} is too large", hint=f"the largest is {MAX_NUMBER}")
    return int(token)


def parse_entry(text: str, read_number: Callable[[str], int | None] = parse_number) -> int | str | None:
    """The number, the `?` or the capital letter that a text spells, if it spells one."""
    if (number := read_number(text)) is not None:
        return number
    return text if text == "?" or is_letter(text) else None


def parse_label(token: str) -> str | None:
    """The label of a region or a part in its one spelling, or None for a blank. An error has no span."""
    text = plain(token)
    if re.search(r"[\s,;]", text):
        raise PuzzlelangError(f"{quoted(token)} is not a label", hint="a label has no space, comma or semicolon")
    if number := _PADDED_NUMBER.fullmatch(text):
        return number[1]
    return None if text in BLANKS else unicodedata.normalize("NFC", text)

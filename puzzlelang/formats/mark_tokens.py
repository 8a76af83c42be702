"""The tokens of answer grids and of marks."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import Direction
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.tokens import BLANKS, describe_symbol, find_symbol, parse_label, parse_number, plain
from puzzlelang.formats.wording import listed, quoted
from puzzlelang.model.genre import Unknown

Allowed = frozenset[int | None]
OFF: Allowed = frozenset({None})
ON: Allowed = frozenset({1})
DOUBLE: Allowed = frozenset({2})

COMPASS = dict(
    zip(places.ORTHOGONAL + places.DIAGONAL, ("n", "e", "s", "w", "(ne)", "(se)", "(sw)", "(nw)"), strict=True)
)
_HEADING = r"[nesw]|\([ns][ew]\)"
_EXACT = re.compile(f"(?:{_HEADING})+")
_PARTIAL = re.compile(f"(?:[-+~](?:{_HEADING})+)+")
_LABEL_WITH_SIDES = re.compile(f"([^-+]*)((?:[-+](?:{_HEADING})+)+)")
_CLAIMS: dict[tuple[str, int], Allowed] = {
    ("+", 1): ON | DOUBLE,
    ("+", 2): DOUBLE,
    ("-", 1): OFF,
    ("-", 2): OFF | ON,
    ("~", 1): OFF | DOUBLE,
}


class Mark(NamedTuple):
    """What one token says: the values allowed at its place, at the links that leave it, and its part's label."""

    here: Allowed | None = None
    toward: tuple[tuple[Direction, Allowed], ...] = ()
    label: str | None = None


def headings(unknown: Unknown) -> tuple[Direction, ...]:
    """The directions in which the links or edges of a grid leave a point."""
    ways = {join.direction for join in unknown.tiling.joins(unknown.kind)}
    return tuple(direction for direction in COMPASS if direction in ways)


def all_values(unknown: Unknown) -> Allowed | None:
    """Every value that a place can have. None for numbers, whose range depends on the puzzle."""
    if unknown.form == "number":
        return None
    if unknown.form == "symbols":
        values: Allowed = frozenset(range(len(unknown.symbols)))
        return values | OFF if unknown.blank or unknown.area else values
    return OFF | ON | DOUBLE if unknown.double else OFF | ON


def parse_mark(unknown: Unknown, token: str, exact: bool) -> Mark:
    """What a token of an answer grid says. Unless `exact`, it may leave things open. An error has no span."""
    text = plain(token)
    if unknown.form == "parts":
        mark = _part_mark(unknown, token, exact)
    elif unknown.form == "line":
        mark = _line_mark(unknown, text.lower())
    else:
        mark = _value_mark(unknown, token)
    if mark is None:
        hint = f"write {describe_marks(unknown)}" + ("" if exact else ", or `?` if it is undecided")
        raise PuzzlelangError(f"{quoted(token)} cannot stand in `{unknown.name}`", hint=hint)
    is_open = mark == Mark() and text not in BLANKS
    if exact and (is_open or len(mark.here or ()) > 1 or (mark.toward and _PARTIAL.fullmatch(text.lower()))):
        raise PuzzlelangError(
            f"{quoted(token)} is undecided, and an answer must be complete",
            hint="decide it, or put the grid in the puzzle file, where it counts as marks",
        )
    return mark


def describe_marks(unknown: Unknown) -> str:
    """What an answer grid may hold, in words."""
    if unknown.form == "line":
        letters = " ".join(COMPASS[direction] for direction in headings(unknown))
        twice = " (twice for a double line)" if unknown.double else ""
        return f"the directions `{letters}` in which the line leaves{twice}, or `.`"
    if unknown.form == "symbols":
        return listed([*map(describe_symbol, unknown.symbols), *(["`.`"] if unknown.blank or unknown.area else [])])
    return {"set": "`#` for yes or `.` for no", "number": "a number or `.`", "parts": "its part's label"}[unknown.form]


def write_values(unknown: Unknown, allowed: Allowed) -> str:
    """The token of a set, a number or a symbol: its one value, or its candidates."""
    values = sorted(value for value in allowed if value is not None)
    if unknown.form == "symbols":
        tokens = [unknown.symbols[value].token for value in values]
    else:
        tokens = ["#" if unknown.form == "set" else str(value) for value in values]
    return "|".join([*tokens, "."] if None in allowed else tokens)


@lru_cache(maxsize=4096)
def write_exact(toward: tuple[tuple[Direction, Allowed], ...]) -> str:
    """The token of a point of a line whose links are all decided."""
    return "".join(COMPASS[direction] * (next(iter(allowed)) or 0) for direction, allowed in toward) or "."


@lru_cache(maxsize=4096)
def write_partial(toward: tuple[tuple[Direction, Allowed], ...], double: bool) -> str:
    """The token that says what is known of some links of a point."""
    groups = {"+": "", "-": "", "~": ""}
    for direction, allowed in toward:
        letter = COMPASS[direction]
        if allowed == OFF | DOUBLE:
            groups["~"] += letter
        if None not in allowed:
            groups["+"] += letter * (2 if allowed == DOUBLE else 1)
        if allowed == OFF or (double and 2 not in allowed):
            groups["-"] += letter * (1 if allowed == OFF else 2)
    return "".join(sign + letters for sign, letters in groups.items() if letters)


def _value_mark(unknown: Unknown, token: str) -> Mark | None:
    if plain(token) == "?":
        return Mark()
    values: set[int | None] = set()
    for text in [token] if find_symbol(unknown.symbols, token) else plain(token).split("|"):
        if symbol := find_symbol(unknown.symbols, text):
            values.add(unknown.symbols.index(symbol))
        elif text in BLANKS and (text or not token):
            values.add(None)
        elif unknown.form == "set" and text == "#":
            values.add(1)
        elif unknown.form == "number" and (number := parse_number(text)) is not None:
            values.add(number)
        else:
            return None
    return Mark(frozenset(values))


def _line_mark(unknown: Unknown, text: str) -> Mark | None:
    if text == "?":
        return Mark()
    if text not in BLANKS and not _EXACT.fullmatch(text):
        return _partial_mark(unknown, text) if _PARTIAL.fullmatch(text) else None
    counts = _count_headings(unknown, text)
    if counts is None:
        return None
    return Mark(toward=tuple((direction, frozenset({times or None})) for direction, times in counts.items()))


def _count_headings(unknown: Unknown, text: str) -> dict[Direction, int] | None:
    letters = re.findall(_HEADING, text)
    counts = {direction: letters.count(COMPASS[direction]) for direction in headings(unknown)}
    return counts if sum(counts.values()) == len(letters) and max(counts.values()) <= 1 + unknown.double else None


def _partial_mark(unknown: Unknown, text: str) -> Mark | None:
    everything = all_values(unknown) or OFF
    known: dict[Direction, Allowed] = {}
    for sign, letters in re.findall(r"([-+~])([^-+~]+)", text):
        counts = _count_headings(unknown, letters)
        if counts is None:
            return None
        for direction, times in counts.items():
            if times:
                known[direction] = known.get(direction, everything) & _CLAIMS.get((sign, times), frozenset())
    return Mark(toward=tuple(known.items())) if all(known.values()) else None


def _part_mark(unknown: Unknown, token: str, exact: bool) -> Mark | None:
    text = parse_label(token)
    if text is None or text == "?":
        return Mark()
    if exact or not (match := _LABEL_WITH_SIDES.fullmatch(text)):
        return Mark(label=text)
    mark = _partial_mark(unknown, match[2])
    return mark and mark._replace(label=None if match[1] in ("", "?") else match[1])

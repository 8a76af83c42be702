"""Grids whose values stand on links or edges, and are written at the points that those join."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from puzzlelang.board import places
from puzzlelang.board.places import Direction, Kind
from puzzlelang.model.grids.content import Content, GivenForm, ImpliedRule, UnknownForm
from puzzlelang.model.grids.tokens import BLANKS, COMPASS, DOUBLE, OFF, ON, Allowed, Clue, Mark, parse_label, plain

if TYPE_CHECKING:
    from puzzlelang.model.genre import Given, Unknown

Toward = tuple[tuple[Direction, Allowed], ...]
"""The values allowed at each link that leaves a point."""

_HEADING = r"[nesw]|\([ns][ew]\)"
_EXACT = re.compile(f"(?:{_HEADING})+")
_DIRECTED = re.compile(f"((?:{_HEADING})*)>((?:{_HEADING})*)")
_PARTIAL = re.compile(f"(?:[-+~][<>]?(?:{_HEADING})+)+")
_LABEL_WITH_SIDES = re.compile(f"([^-+]*)((?:[-+](?:{_HEADING})+)+)")
_CLAIMS: dict[tuple[str, int], Allowed] = {
    ("+", 1): ON | DOUBLE,
    ("+", 2): DOUBLE,
    ("-", 1): OFF,
    ("-", 2): OFF | ON,
    ("~", 1): OFF | DOUBLE,
}
"""What a sign allows at a link, by how often the link's direction follows it: `+nn` says that it is double."""


def headings(unknown: Unknown) -> tuple[Direction, ...]:
    """The directions in which the links or edges of a grid leave a point."""
    ways = {join.direction for join in unknown.tiling.joins(unknown.kind)}
    return tuple(direction for direction in COMPASS if direction in ways)


def outward(direction: Direction) -> int:
    """The value of a directed link that is run through in this direction."""
    return 1 if direction.forward else 2


@dataclass(frozen=True)
class Line(Content):
    """A link holds 1, or 2 if the line may be `double` and is. A given line holds those as numbers."""

    links: Kind
    double: bool = False

    given_form: ClassVar[GivenForm] = "number"
    found_form: ClassVar[UnknownForm | None] = "line"

    @property
    def home(self) -> Kind:
        return self.links

    @property
    def valued(self) -> bool:
        return self.double

    def values(self, unknown: Unknown) -> Allowed:
        return OFF | ON | DOUBLE if self.valued else OFF | ON

    def clue(self, given: Given, text: str) -> Clue | None:
        """One link by itself, as an editor sets it."""
        return Clue((int(text),)) if text in ("1", "2") else None

    def holds(self, given: Given, clue: Clue) -> bool:
        return clue in (Clue((1,)), Clue((2,)))

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return self.mark_choices(given.drawn)[:1]

    def token_kind(self, kind: Kind) -> Kind:
        return places.ends_of(kind) or places.CELLS

    def mark(self, unknown: Unknown, token: str, exact: bool) -> Mark | None:
        text = plain(token).lower()
        if text == "?":
            return Mark()
        if text not in BLANKS and not _EXACT.fullmatch(text):
            return self._partial(unknown, text) if _PARTIAL.fullmatch(text) else None
        if (counts := self._counts(unknown, text)) is None:
            return None
        return Mark(toward=tuple((way, self._exactly(times)) for way, times in counts.items()))

    def is_open(self, mark: Mark, text: str) -> bool:
        return bool(mark.toward and _PARTIAL.fullmatch(text.lower()))

    def token(self, unknown: Unknown, value: int) -> str:
        return str(value)

    def mark_choices(self, unknown: Unknown) -> list[str]:
        letters = " ".join(COMPASS[direction] for direction in headings(unknown))
        twice = " (twice for a double line)" if self.double else ""
        return [f"the directions `{letters}` in which the line leaves{twice},", "`.`"]

    def write_exact(self, toward: Toward) -> str:
        """The token of a point whose links are all decided."""
        return _letters(toward)

    def write_partial(self, toward: Toward) -> str:
        """The token that says what is known of some links of a point."""
        return _signs(toward, self.double)

    def _exactly(self, times: int) -> Allowed:
        return frozenset({times or None})

    def _counts(self, unknown: Unknown, text: str) -> dict[Direction, int] | None:
        """How often a token names each direction. None if one is foreign to the grid, or named too often."""
        letters = re.findall(_HEADING, text)
        counts = {direction: letters.count(COMPASS[direction]) for direction in headings(unknown)}
        most = 2 if self.double else 1
        return counts if sum(counts.values()) == len(letters) and max(counts.values()) <= most else None

    def _claim(self, sign: str, direction: Direction, times: int) -> Allowed:
        return _CLAIMS.get((sign, times), frozenset())

    def _partial(self, unknown: Unknown, text: str) -> Mark | None:
        known: dict[Direction, Allowed] = {}
        for sign, letters in re.findall(r"([-+~][<>]?)([^-+~]+)", text):
            if (counts := self._counts(unknown, letters)) is None:
                return None
            for way, times in counts.items():
                if times:
                    known[way] = known.get(way, self.values(unknown)) & self._claim(sign, way, times)
        return Mark(toward=tuple(known.items())) if all(known.values()) else None


class DirectedLine(Line):
    """A link holds 1 if the line runs from the first of its ends to the second, and 2 for the other way.

    `w>e` comes from the west and goes on to the east. Without a `>`, a token leaves the way open.
    """

    valued = True

    def implied_rules(self, found: bool, blank: bool) -> list[ImpliedRule]:
        return [ImpliedRule("runs", "The line keeps its direction from point to point.", "one_way")] if found else []

    def mark(self, unknown: Unknown, token: str, exact: bool) -> Mark | None:
        if not (match := _DIRECTED.fullmatch(plain(token).lower())):
            return super().mark(unknown, token, exact)
        if (counts := self._counts(unknown, match[0])) is None:
            return None
        leaving = re.findall(_HEADING, match[2])
        toward = []
        for way, times in counts.items():
            value = outward(way if COMPASS[way] in leaving else way.opposite)
            toward.append((way, frozenset({value}) if times else OFF))
        return Mark(toward=tuple(toward))

    def is_open(self, mark: Mark, text: str) -> bool:
        return super().is_open(mark, text) or any(len(allowed) > 1 for _, allowed in mark.toward)

    def mark_choices(self, unknown: Unknown) -> list[str]:
        letters = " ".join(COMPASS[direction] for direction in headings(unknown))
        return [f"the directions `{letters}` from which the line comes, then `>` and those in which it goes on,", "`.`"]

    def write_exact(self, toward: Toward) -> str:
        coming = "".join(COMPASS[way] for way, allowed in toward if allowed == {outward(way.opposite)})
        going = "".join(COMPASS[way] for way, allowed in toward if allowed == {outward(way)})
        return f"{coming}>{going}" if coming or going else "."

    def write_partial(self, toward: Toward) -> str:
        signs = ("+", "+>", "+<", "-", "->", "-<")
        groups = (
            (sign, [COMPASS[way] for way, known in toward if known == self._claim(sign, way, 1)]) for sign in signs
        )
        return "".join(sign + "".join(letters) for sign, letters in groups if letters)

    def _exactly(self, times: int) -> Allowed:
        return ON | DOUBLE if times else OFF

    def _claim(self, sign: str, direction: Direction, times: int) -> Allowed:
        if sign[0] == "~":
            return frozenset()
        ways = {"": (direction, direction.opposite), ">": (direction,), "<": (direction.opposite,)}[sign[1:]]
        named: Allowed = frozenset(map(outward, ways))
        return named if sign[0] == "+" else (OFF | ON | DOUBLE) - named


@dataclass(frozen=True)
class Moves(DirectedLine):
    """The trails of pieces, each from where its piece stands to where it lands."""

    straight: bool = False

    def implied_rules(self, found: bool, blank: bool) -> list[ImpliedRule]:
        sentence = "A piece moves along a line that does not branch, and meets no other line or piece."
        rules = [ImpliedRule("moves", sentence, "moves", ("grid", "pieces"))]
        if self.straight:
            rules.append(ImpliedRule("straight", "A piece moves in a straight line.", "_unturned"))
        return rules


class FoundPaths(DirectedLine):
    """Paths that share no cell, each from its first cell to its last."""

    def implied_rules(self, found: bool, blank: bool) -> list[ImpliedRule]:
        sentence = "Each path runs one way, does not branch or close, and meets no other."
        return [ImpliedRule("run", sentence, "_separate_paths")] if found else []


@dataclass(frozen=True)
class Parts(Line):
    """A link holds 1 within a part. A token is the label of its cell's part."""

    links: Kind = places.LINKS
    leaves_cells_over: bool = False

    given_form = "regions"
    found_form = "parts"

    def implied_rules(self, found: bool, blank: bool) -> list[ImpliedRule]:
        if found and (blank or self.leaves_cells_over):
            return [ImpliedRule("blanks", "A blank cell is in no part.", "_covers", ("cover", "grid"))]
        return []

    def holds(self, given: Given, clue: Clue) -> bool:
        return False

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return []

    def mark(self, unknown: Unknown, token: str, exact: bool) -> Mark | None:
        text = parse_label(token)
        if text is None or text == "?":
            return Mark()
        if exact or not (match := _LABEL_WITH_SIDES.fullmatch(text)):
            return Mark(label=text)
        mark = self._partial(unknown, match[2])
        return mark and mark._replace(label=None if match[1] in ("", "?") else match[1])

    def mark_choices(self, unknown: Unknown) -> list[str]:
        return ["its part's label", "`.`"] if unknown.cover else ["its part's label"]


@lru_cache(maxsize=4096)
def _letters(toward: Toward) -> str:
    return "".join(COMPASS[direction] * (next(iter(allowed)) or 0) for direction, allowed in toward) or "."


@lru_cache(maxsize=4096)
def _signs(toward: Toward, double: bool) -> str:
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

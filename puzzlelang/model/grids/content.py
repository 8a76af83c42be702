"""What every kind of grid can tell about itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from puzzlelang.board.places import Direction, Kind
from puzzlelang.board.tiling import Tiling
from puzzlelang.model.grids.tokens import BLANKS, OFF, Allowed, Clue, Mark, Symbol, describe_symbol, find_symbol, plain

if TYPE_CHECKING:
    from puzzlelang.model.genre import Given, Unknown

GivenForm = Literal["number", "list", "letter", "arrow", "symbols", "regions", "cages", "paths", "holes"]
UnknownForm = Literal["set", "line", "number", "symbols", "parts"]


class ImpliedRule(NamedTuple):
    """A rule that a declaration brings with it. It is named after the grid and the `suffix`, and calls a library word.

    The word's arguments are the `grid`, the `pieces` named after `of`, or the `cover`: the set of cells in any part.
    """

    suffix: str
    sentence: str
    word: str
    args: tuple[Literal["grid", "pieces", "cover"], ...] = ("grid",)


@dataclass(frozen=True)
class Content:
    """What a grid holds beside the spec's symbols. This class itself is the kind that holds only symbols.

    The forms say how the values are stored, which is all that the evaluator and the compiler need to know. A kind
    without a `found_form` is found as another kind, or as `FoundClues`, or else names its `counterpart`.
    """

    given_form: ClassVar[GivenForm] = "symbols"
    found_form: ClassVar[UnknownForm | None] = "symbols"
    counterpart: ClassVar[str] = ""
    """If the kind means nothing in an answer: why, and what to find instead."""
    points_several_ways: ClassVar[bool] = False
    """Whether one place may hold more than one direction."""
    numerals: ClassVar[str] = ""
    """The characters in which its numbers are written, if those are not digits. A pen has a key for each."""

    # The domain

    @property
    def found(self) -> Content:
        """What the solver finds for this kind."""
        return self

    @property
    def home(self) -> Kind | None:
        """Where the values stand, unless that is for `on` to say."""
        return None

    @property
    def valued(self) -> bool:
        """Whether a found place has one of several values, and not just a yes or a no. Its atom then carries it."""
        return True

    def arrows(self, tiling: Tiling, kind: Kind) -> tuple[Direction, ...]:
        """The directions in which its clues may point."""
        return ()

    def symbols(self, tiling: Tiling, kind: Kind, found: bool) -> tuple[Symbol, ...]:
        """The symbols that the kind itself brings."""
        return ()

    def values(self, unknown: Unknown) -> Allowed | None:
        """Every value that a found place can have. None for numbers, whose range depends on the puzzle."""
        values: Allowed = frozenset(range(len(unknown.symbols)))
        return values | OFF if unknown.blank or unknown.area else values

    def implied_rules(self, found: bool, blank: bool) -> list[ImpliedRule]:
        """What must hold of a given or a `found` grid of this kind. `blank` says that it is declared `or blank`."""
        return []

    # Clues. Blanks and the tokens of symbols have been tried before.

    def clue(self, given: Given, text: str) -> Clue | None:
        """The clue that a token spells, whether or not it fits the grid."""
        return None

    def holds(self, given: Given, clue: Clue) -> bool:
        """Whether the clue is of this kind. The range of its numbers is checked apart."""
        return False

    def clue_choices(self, given: Given, number: str) -> list[str]:
        """What may stand in a puzzle, in words. `number` describes one of its numbers."""
        return []

    def every_clue(self, given: Given, numbers: range, longest: int) -> Iterator[Clue]:
        """Each clue with these numbers, and for a list with at most so many of them."""
        return iter(())

    def spelt(self, clue: Clue) -> Clue:
        """The clue with its numbers as files and pictures show them."""
        return clue

    # Answers and marks

    def token_kind(self, kind: Kind) -> Kind:
        """The places at which the tokens are written, for values that stand at places of this kind."""
        return kind

    def mark(self, unknown: Unknown, token: str, exact: bool) -> Mark | None:
        """What a token of an answer grid says: one value, or several with `|` between them."""
        if plain(token) == "?":
            return Mark()
        candidates = [token] if find_symbol(unknown.symbols, token) else plain(token).split("|")
        if token and "" in candidates:  # as in `1|`
            return None
        values: set[int | None] = set()
        for text in candidates:
            if (value := self.value(unknown, text)) is None and text not in BLANKS:
                return None
            values.add(value)
        return Mark(frozenset(values))

    def is_open(self, mark: Mark, text: str) -> bool:
        """Whether a token leaves more than one value."""
        return len(mark.here or ()) > 1

    def value(self, unknown: Unknown, text: str) -> int | None:
        """The value that a text of an answer spells, if it spells one. `token` is the way back."""
        symbol = find_symbol(unknown.symbols, text)
        return unknown.symbols.index(symbol) if symbol else None

    def token(self, unknown: Unknown, value: int) -> str:
        return unknown.symbols[value].token

    def mark_choices(self, unknown: Unknown) -> list[str]:
        """What may stand in an answer, in words."""
        symbols = [describe_symbol(symbol) for symbol in unknown.symbols]
        return [*symbols, "`.`"] if unknown.blank or unknown.area else symbols

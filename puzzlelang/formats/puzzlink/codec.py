"""What every codec has: its arguments, checked against the genre, and the means to walk a grid."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import ClassVar, TypeVar

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Kind, Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean, quoted
from puzzlelang.formats.draft import Draft
from puzzlelang.formats.puzzlink.body import BodyReader
from puzzlelang.formats.tokens import parse_clue
from puzzlelang.model.genre import Clue, Codec, Genre, Given, Symbol
from puzzlelang.model.puzzle import Puzzle

Spelling = TypeVar("Spelling")


def between(least: int, most: int) -> range:
    return range(least, most + 1)


def exactly(count: int) -> range:
    return between(count, count)


class BoundCodec:
    """One codec of a `puzzlink` declaration: it reads and writes one stretch of a link's body.

    `usage` is a call as the manual shows it. The call names `grid_count` grids, each of one of `kinds`, and then gives
    `token_count` tokens of the last of them. Any further texts are `settings`, which match the pattern `setting`.
    `margin` rows and columns of the board lie outside the link's size.
    """

    usage: ClassVar[str]
    grid_count: ClassVar[range] = exactly(1)
    token_count: ClassVar[range] = exactly(0)
    kinds: ClassVar[tuple[Kind, ...]] = (places.CELLS,)
    margin: ClassVar[int] = 0
    setting: ClassVar[str | None] = None
    holds_holes = False
    is_last = False  # of its declaration

    def __init__(self, codec: Codec, genre: Genre) -> None:
        self.codec, self.genre = codec, genre
        matches = {arg: re.fullmatch(self.setting, arg) for arg in codec.args if self.setting and isinstance(arg, str)}
        self.settings = [match for match in matches.values() if match]
        args = [arg for arg in codec.args if not (isinstance(arg, str) and matches.get(arg))]
        names = [arg.name for arg in args if isinstance(arg, Symbol)]
        texts = [str(arg) for arg in args[len(names) :] if not isinstance(arg, Symbol)]
        if len(names) not in self.grid_count or len(texts) not in self.token_count or len(names + texts) != len(args):
            raise self.misuse(f"these are not the arguments of `{codec.name}`")
        self.grids = [self._given(name) for name in names]
        self.tokens = [self.parse(self.grids[-1], text) for text in texts]
        for index, given in enumerate(self.grids):
            if not self.suits(index, given):
                raise self.misuse(f"`{codec.name}` cannot hold a grid like `{given.name}`")

    @property
    def grid(self) -> Given:
        return self.grids[0]

    def suits(self, index: int, given: Given) -> bool:
        """Whether the grid may be the argument at that index."""
        return given.kind in self.kinds and given.form != "holes"

    def read(self, body: BodyReader, draft: Draft) -> None:
        raise NotImplementedError

    def write(self, puzzle: Puzzle) -> str:
        raise NotImplementedError

    def misuse(self, message: str) -> PuzzlelangError:
        return PuzzlelangError(message, self.codec.span, f"it is used like `{self.usage}`")

    def token_for(self, index: int, draft: Draft, place: Place) -> Clue:
        """The clue that the declaration gives to a symbol of the site."""
        clue = self.tokens[index] if 0 <= index < len(self.tokens) else None
        if clue is None:
            where = draft.board.name(place)
            raise PuzzlelangError(f"the link has a symbol at {where} that {self.genre.title} has no token for")
        return clue

    def token_index(self, clue: Clue) -> int | None:
        return self.tokens.index(clue) if clue in self.tokens else None

    def parse(self, given: Given, token: str) -> Clue | None:
        try:
            return parse_clue(given, token, self.genre)
        except PuzzlelangError as error:
            raise error.at(self.codec.span) from None

    def _given(self, name: str) -> Given:
        if name not in self.genre.givens:
            hint = did_you_mean(name, self.genre.givens, "name a grid that `given` declares")
            raise PuzzlelangError(f"{self.genre.title} has no given called `{name}`", self.codec.span, hint)
        return self.genre.givens[name]


def places_of(given: Given, board: Board) -> list[Place]:
    """The places of a grid, in the order of a link. The site knows no torus."""
    spots = given.places(Board(board.rows, board.columns))
    if given.kind not in (places.LINKS, places.EDGES):
        return sorted(spots, key=SQUARES.slot)

    def order(place: Place) -> tuple[int, Place]:
        """Those between columns, those between rows, and then the rim: top, bottom, left and right."""
        y, x = SQUARES.slot(place)
        rim = (y == 1, y > 2 * board.rows, x == 1, x > 2 * board.columns)
        return 2 + rim.index(True) if any(rim) else y % 2, place

    return sorted(spots, key=order)


def spelt(puzzle: Puzzle, given: Given, spell: Callable[[Clue], Spelling | None]) -> dict[Place, Spelling]:
    """The spelling of each clue of a grid. A clue that has none is an error."""
    spellings = {}
    for place, clue in puzzle.clues[given.name].items():
        spelling = spell(clue)
        if spelling is None:
            where = "" if place == places.PARAMETER else f" ({puzzle.board.name(place)})"
            raise cannot_hold(f"{quoted(given.token(clue))} in `{given.name}`{where}")
        spellings[place] = spelling
    return spellings


def cannot_hold(what: str) -> PuzzlelangError:
    return PuzzlelangError(f"puzz.link cannot hold {what}", hint="a Penpa+ link can: use `--to penpa`")

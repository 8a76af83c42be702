"""A puzzle while it is read from a link."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.formats.layout import make_board
from puzzlelang.formats.tokens import check_clue
from puzzlelang.model.genre import Clue, Genre
from puzzlelang.model.puzzle import Figures, Marks, Puzzle, regions_from

Outlines = Callable[[Puzzle], dict[str, list[frozenset[Place]]]]
"""Gives the areas of each collection that a spec draws."""

HIDDEN = Clue(("?",))
GIVEN_BORDERS = "given_borders"
"""The grid that the modifier `given-borders` adds."""


class ModifierNeeded(PuzzlelangError):
    """A link shows what its genre can hold only with a `modifier`. It is then read again, with that stacked."""

    modifier = ""

    @classmethod
    def of(cls, modifier: str, message: str) -> ModifierNeeded:
        error = cls(message, hint=f"add `--with {modifier}`")
        error.modifier = modifier
        return error

    def at(self, span: Span) -> PuzzlelangError:
        error = ModifierNeeded(self.message, span, self.hint)
        error.modifier = self.modifier
        return error


@dataclass
class Draft:
    """Holds a link's contents to the same checks as a file's. Its errors have no span."""

    genre: Genre
    board: Board
    clues: dict[str, dict[Place, Clue]] = field(default_factory=dict)
    figures: dict[str, Figures] = field(default_factory=dict)
    marks: Marks = field(default_factory=dict)
    metadata: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    inner_borders: dict[str, frozenset[Place]] = field(default_factory=dict)

    def put(self, name: str, place: Place, clue: Clue) -> None:
        try:
            check_clue(self.genre.givens[name], clue, self.genre)
        except PuzzlelangError as error:
            where = "" if place == places.PARAMETER else f" ({self.board.name(place)})"
            raise PuzzlelangError(error.message + where, hint=error.hint) from None
        self.clues.setdefault(name, {})[place] = clue

    def put_regions(self, name: str, borders: set[Place]) -> None:
        """Sets the regions that these links keep apart, and the borders that lie inside them."""
        labels = self.board.parts(borders)
        self.figures[name] = regions_from(sorted(labels.items()))
        self.inner_borders[name] = self.board.links_within(labels) & borders

    def put_given_borders(self, links: set[Place]) -> None:
        """Sets the borders that are given between the answer's groups of equal numbers."""
        if links and GIVEN_BORDERS not in self.genre.givens:
            where = self.board.name(min(links))
            raise ModifierNeeded.of("given-borders", f"the board has given borders, such as that {where}")
        for link in links:
            self.put(GIVEN_BORDERS, link, Clue(symbol="#"))

    def cut_holes(self, holes: frozenset[Place]) -> None:
        """Takes cells off the board, after its clues and regions have been read."""
        if not self.genre.has_holes:
            raise ModifierNeeded.of("holes", f"the board has holes, such as {self.board.name(min(holes))}")
        whole = self.as_puzzle()
        self.board = make_board(self.genre, whole.board.rows, whole.board.columns, None, holes)
        for name in self.inner_borders:
            self.put_regions(name, whole.borders(name))
        for name, clues in self.clues.items():
            if lost := clues.keys() - self.genre.givens[name].places(self.board):
                raise PuzzlelangError(f"`{name}` has a clue in a hole ({whole.board.name(min(lost))})")

    def as_puzzle(self, name: str = "") -> Puzzle:
        """What has been read so far."""
        marks = {key: grid for key, grid in self.marks.items() if grid}
        inner = {key: links for key, links in self.inner_borders.items() if links}
        return Puzzle(
            self.genre, self.board, self.clues, self.figures, marks, self.metadata, name, tuple(self.warnings), inner
        )

    def fill_gaps(self) -> None:
        """Writes `?` where a grid of numbers that has no blanks was left empty."""
        for name, given in self.genre.givens.items():
            if given.full and (gaps := given.places(self.board) - self.clues.setdefault(name, {}).keys()):
                where = self.board.name(min(gaps))
                if given.form != "number":
                    raise PuzzlelangError(f"`{name}` has nothing at {where}", hint="this grid has no blanks")
                self.clues[name] |= dict.fromkeys(gaps, HIDDEN)
                self.warnings.append(f"each empty place of `{name}`, such as {where}, is read as `?`")

    def finish(self, name: str) -> Puzzle:
        """The whole puzzle, with the defaults for what the link left out."""
        self.fill_gaps()
        self.clues = clues = {key: dict(sorted(self.clues.get(key, {}).items())) for key in self.genre.givens}
        for key, given in self.genre.givens.items():
            lacking = f"{self.genre.title} needs `{key}`, and the link has none"
            if given.is_parameter and not clues[key]:
                if not given.default:
                    raise PuzzlelangError(lacking, hint=f"add `--set {key}=VALUE`")
                clues[key] = {places.PARAMETER: given.default}
            elif given.form == "regions" and key not in self.figures:
                raise PuzzlelangError(lacking)
            elif given.has_figures:
                self.figures.setdefault(key, {})
        return self.as_puzzle(name)


def labels_of(figures: Figures) -> dict[Place, int]:
    return {cell: figure for figure, cells in figures.items() for cell in cells}

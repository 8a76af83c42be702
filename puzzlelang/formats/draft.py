"""A puzzle while it is read from a link."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.tokens import check_clue
from puzzlelang.formats.wording import describe_place
from puzzlelang.model.genre import Clue, Genre
from puzzlelang.model.puzzle import Figures, Marks, Puzzle, regions_from

Outlines = Callable[[Puzzle], dict[str, list[frozenset[Place]]]]
"""Gives the areas of each collection that a spec draws."""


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

    def put(self, name: str, place: Place, clue: Clue) -> None:
        try:
            check_clue(self.genre.givens[name], clue, self.genre)
        except PuzzlelangError as error:
            where = "" if place == places.PARAMETER else f" ({describe_place(self.board, place)})"
            raise PuzzlelangError(error.message + where, hint=error.hint) from None
        self.clues.setdefault(name, {})[place] = clue

    def put_regions(self, name: str, borders: set[Place]) -> None:
        """Sets the regions that these links keep apart."""
        labels = self.board.parts(borders)
        self.figures[name] = regions_from(sorted(labels.items()))
        for border in sorted(borders & self.board.places(places.LINKS)):
            one, other = self.board.ends(border)
            if labels[one] == labels[other]:
                where = describe_place(self.board, border)
                self.warnings.append(f"the border {where} has one region on both sides, and is left out")
                break

    def as_puzzle(self, name: str = "") -> Puzzle:
        """What has been read so far."""
        return Puzzle(self.genre, self.board, self.clues, self.figures, self.marks, self.metadata, name)

    def finish(self, name: str) -> Puzzle:
        clues = {key: dict(sorted(self.clues.get(key, {}).items())) for key in self.genre.givens}
        for key, given in self.genre.givens.items():
            if given.kind == places.WHOLE and not clues[key] and given.default:
                clues[key] = {places.PARAMETER: given.default}
            elif given.form in ("cages", "paths"):
                self.figures.setdefault(key, {})
            elif (given.kind == places.WHOLE and not clues[key]) or (
                given.form == "regions" and key not in self.figures
            ):
                raise PuzzlelangError(f"{self.genre.title} needs `{key}`, and the link has none")
            elif given.full and (gaps := given.places(self.board) - clues[key].keys()):
                where = describe_place(self.board, min(gaps))
                raise PuzzlelangError(f"`{key}` has nothing at {where}", hint="this grid has no blanks")
        marks = {key: grid for key, grid in self.marks.items() if grid}
        return Puzzle(self.genre, self.board, clues, self.figures, marks, self.metadata, name, tuple(self.warnings))


def labels_of(figures: Figures) -> dict[Place, int]:
    return {cell: figure for figure, cells in figures.items() for cell in cells}

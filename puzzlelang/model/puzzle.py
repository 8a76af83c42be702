"""A puzzle, and what is known about its answer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Kind, Place
from puzzlelang.model.display import Pictured
from puzzlelang.model.genre import Clue, Genre
from puzzlelang.model.shapes import Bank

Answer = dict[str, dict[Place, int]]
"""The value of each unknown grid at each place that has one.

A set holds 1 at its members; a line 1, or 2 where it is double, at its links or edges; a number grid its numbers; a
grid of symbols the index of each, counted from 0. Parts hold a label at each cell.
"""

Marks = dict[str, dict[Place, frozenset[int | None]]]
"""The values still allowed at some places, as in an `Answer`, with None for no value.

Parts are marked at links, 1 within a part and None for a border, and at cells with one label: marked cells share a
part exactly if they share a label.
"""

Guesses = dict[tuple[str, Place, int], int]
"""The number meant by each entry (grid, place, index) that does not show it."""


Figures = dict[Place, tuple[Place, ...]]
"""The cells of each region, cage or path of one grid."""


def regions_from(labels: Iterable[tuple[Place, object]]) -> Figures:
    """The regions of cells with equal labels, which are given in reading order."""
    regions: dict[object, list[Place]] = {}
    for cell, label in labels:
        regions.setdefault(label, []).append(cell)
    return {places.figure(index): tuple(cells) for index, cells in enumerate(regions.values())}


@dataclass(frozen=True)
class Puzzle(Pictured):
    """A board with its givens, read as a puzzle of one genre.

    `clues` has an entry for every given grid: a parameter's value stands at `places.PARAMETER`, a cage's or a path's
    number at the figure's place. `figures` holds the cells of each region, cage or path by `places.figure(index)`:
    regions in the order of their first cells, a path's cells in its own order. `metadata` holds `title`, `author`,
    `source` and `expect`. `name` is where the puzzle came from; `warnings` is what its reader had to say.
    `inner_borders` holds, for each grid of regions that has any, the links that are borders with one region on both
    sides.
    """

    genre: Genre
    board: Board
    clues: dict[str, dict[Place, Clue]]
    figures: dict[str, Figures] = field(default_factory=dict)
    marks: Marks = field(default_factory=dict)
    metadata: dict[str, str] = field(default_factory=dict)
    name: str = field(default="puzzle", compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    inner_borders: dict[str, frozenset[Place]] = field(default_factory=dict)

    def places(self, kind: Kind) -> frozenset[Place]:
        """The places of a kind: the board's, or this puzzle's own letters or figures."""
        if kind == places.FIGURES:
            return frozenset(key for figures in self.figures.values() for key in figures)
        return self.letters() if kind == places.LETTERS else self.board.places(kind)

    def borders(self, regions: str) -> set[Place]:
        """The links that are borders in a grid of regions."""
        labels = {cell: region for region, cells in self.figures[regions].items() for cell in cells}
        return self.board.borders(labels) | self.inner_borders.get(regions, frozenset())

    def shapes(self, bank: Bank) -> dict[int, str]:
        """The pattern of each shape of a bank, by its number."""
        if not isinstance(bank, str):
            return dict(bank)
        return dict(enumerate(shape for clue in self.clues[bank].values() for shape in clue.shapes))

    def letters(self) -> frozenset[Place]:
        """The letters that stand for numbers here."""
        return frozenset(
            places.letter(entry)
            for name, grid in self.clues.items()
            if self.genre.givens[name].form != "letter"
            for clue in grid.values()
            for entry in clue.entries
            if isinstance(entry, str) and entry != "?"
        )

"""What one layer of a Penpa+ page shows, by where it stands on the board."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.formats.penpa import styles

Spot = tuple[int, int]
"""A place's slot, which here may lie beyond the board."""
Stroke = tuple[Spot, Spot]
Corner = tuple[Spot, int]
"""A cell, and one of its corners in reading order."""

FIGURE_TOOLS = ("thermo", "arrows", "nobulbthermo", "killercages")


class PageText(NamedTuple):
    text: str
    style: int = styles.BLACK
    mode: str = styles.NORMAL


ARROW_CROSS = "arrow_cross"
"""The family whose number has a bit for each arm: west, north, east and south."""


class Glyph(NamedTuple):
    """A symbol of Penpa+. The family `surface` is a cell's colour, and `edge` a stroke through or along a cell."""

    family: str
    number: int


@dataclass
class Drawing:
    """`lines` join cell centres and `edges` vertices. `foreign` names the kinds of things that have no spot here."""

    surfaces: dict[Spot, int] = field(default_factory=dict)
    texts: dict[Spot, PageText] = field(default_factory=dict)
    corners: dict[Corner, PageText] = field(default_factory=dict)
    symbols: dict[Spot, Glyph] = field(default_factory=dict)
    lines: dict[Stroke, int] = field(default_factory=dict)
    edges: dict[Stroke, int] = field(default_factory=dict)
    crosses: dict[Spot, str] = field(default_factory=dict)
    figures: dict[str, list[list[Spot]]] = field(default_factory=lambda: {tool: [] for tool in FIGURE_TOOLS})
    foreign: list[str] = field(default_factory=list)

    def spots(self) -> list[Spot]:
        """Where something stands that may lie outside the board."""
        return [*self.texts, *self.symbols, *self.surfaces]


def stroke_through(spot: Spot, direction: tuple[int, int]) -> Stroke:
    """The stroke whose middle is the spot, upper or left end first."""
    (y, x), (dy, dx) = spot, direction
    one, other = sorted([(y - dy, x - dx), (y + dy, x + dx)])
    return one, other


def is_side(spot: Spot) -> bool:
    """Whether a spot is the middle of a cell's side, and not a centre or a vertex."""
    return sum(spot) % 2 == 1


def edge_at(spot: Spot) -> Stroke:
    """The stretch of gridline whose middle is the spot."""
    return stroke_through(spot, places.EAST if spot[0] % 2 else places.SOUTH)


def spots_of(board: Board, members: frozenset[Place]) -> dict[Spot, Place]:
    return {board.slot(place): place for place in sorted(members)}


def is_on_board(spot: Spot, board: Board) -> bool:
    """Whether a spot lies within the board's frame, or on it."""
    return 0 < spot[0] <= 2 * board.rows + 1 and 0 < spot[1] <= 2 * board.tiling.strips(board.columns) + 1

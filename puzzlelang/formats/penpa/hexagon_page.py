"""The numbering of points on a Penpa+ page of hexagons.

The page is a square array of cells, whose odd rows, counted from 0, lie half a cell to the right. Each cell owns a
point in each of six blocks, and six more for its corner texts and for its cages.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, sqrt

from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.drawing import Corner, Drawing, Glyph, Spot
from puzzlelang.formats.penpa.page import Page

_OWNED = ((0, 0), (1, 0), (1, -2), (1, -1), (1, 1), (0, 2))
"""From a cell, the spot of each block: its centre, two lower vertices, two lower sides and its right side."""
_TEXT_CORNERS = (0, 1, 4, 5)  # upper left, upper right, lower left, lower right
_NEIGHBOURS = ((-2, 2), (0, 4), (2, 2), (2, -2), (0, -4), (-2, -2))  # clockwise from the upper right
_CAGE_CORNERS = (1, 2, 5, 4, 3, 0)  # clockwise from the top

# A drawing numbers arrows as a page of squares does. These are the same arrows here.
_ARROW_SUFFIXES = {"_4": "_0", "_5": "_1", "_1": "_2", "_2": "_3", "_6": "_4", "_7": "_5"}
_ARROW_NUMBERS = {1: 1, 2: 2, 4: 3, 5: 4, 6: 5, 8: 6, 3: 7, 7: 8}
_ARROW_FAMILIES = ("arrow_N_", "arrow_B_", "arrow_S", "arrow_tri_")


@dataclass(frozen=True)
class HexagonPage(Page):
    """`rows` and `columns` are the side that Penpa+ names. Our r1c1 is in row `top`, `left` quarter cells across."""

    grid = "hex"

    @classmethod
    def around(cls, spots: Sequence[Spot]) -> HexagonPage:
        (high, low), (first, last) = _bounds(spots)
        above, before = (3 - high) // 2, (6 - first) // 4
        side = ceil(max(above + low // 2 + 3, before + last // 4 + 5) / 3)
        return cls(side, side, 2 * ceil(above / 2) + 2, 4 * before + 8)

    @classmethod
    def holding(cls, side: int, points: list[int], frame: list[int]) -> tuple[Page, tuple[int, int], list[Spot]]:
        """The page with these cells, the size of their board, and their spots. The `frame` may say where it lies."""
        whole = cls(side, side, 0, 0)
        if not all(0 <= point < whole._block for point in points):
            raise ValueError("cells")
        cells = [divmod(point, whole._width) for point in points]
        top = min(row for row, _ in cells)
        left = min(4 * column + 2 * (row % 2) - 2 * ((row - top) % 2) for row, column in cells)
        page = cls(side, side, *(frame[:2] if len(frame) == 4 else (top, left)))
        spots = sorted(filter(None, map(page.spot, points)))
        size = max(y // 2 for y, _ in spots), max((x + 1) // 4 for _, x in spots)
        return page, (frame[2], frame[3]) if len(frame) == 4 else size, spots

    @property
    def _width(self) -> int:
        return 3 * self.columns + 1

    @property
    def _block(self) -> int:
        return self._width**2

    def point(self, spot: Spot) -> int:
        row = spot[0] // 2 - 1 + self.top
        across = spot[1] - 3 + self.left - 2 * (row % 2)
        block = next(n for n, (dy, dx) in enumerate(_OWNED) if dy == spot[0] % 2 and (across - dx) % 4 == 0)
        return block * self._block + row * self._width + (across - _OWNED[block][1]) // 4

    def spot(self, point: int) -> Spot | None:
        block, index = divmod(point, self._block)
        if not 0 <= block < len(_OWNED):
            return None
        (row, column), (dy, dx) = divmod(index, self._width), _OWNED[block]
        return 2 * (row - self.top + 1) + dy, 4 * column + 2 * (row % 2) - self.left + 3 + dx

    def corner_point(self, corner: Corner) -> int:
        return 6 * (self._block + self.point(corner[0])) + _TEXT_CORNERS[corner[1]]

    def corner(self, point: int) -> Corner | None:
        index, number = divmod(point - 6 * self._block, 6)
        spot = self.spot(index) if index < self._block and number in _TEXT_CORNERS else None
        return None if spot is None else (spot, _TEXT_CORNERS.index(number))

    def caged(self, point: int) -> Spot | None:
        index = point // 6 - 2 * self._block
        return self.spot(index) if index < self._block else None

    def cage_dashes(self, cage: set[Spot]) -> Iterator[tuple[int, int]]:
        def point(cell: Spot, corner: int) -> int:
            return 6 * (2 * self._block + self.point(cell)) + _CAGE_CORNERS[corner % 6]

        for y, x in cage:
            beside = [(y + dy, x + dx) for dy, dx in _NEIGHBOURS]
            for side, (one, following) in enumerate(pairwise([*beside, beside[0]])):
                if one not in cage:
                    yield point((y, x), side), point((y, x), side + 1)
                    if following in cage:
                        yield point((y, x), side + 1), point(following, side - 1)

    def shows(self, spot: Spot) -> bool:
        return True

    def view(self, spots: Sequence[Spot]) -> tuple[float, float, int]:
        (high, low), (first, last) = _bounds(spots)
        middle = self.point(((high + low) // 2, (first + last) // 2 | 1))
        return (last - first) / 4 + 2.5, (low - high) * sqrt(3) / 4 + 2, middle

    def margins(self, size: tuple[int, int], cells: list[Spot]) -> list[int]:
        """Penpa+ reads only the first. The frame follows where the cells alone do not show it."""
        is_tight = self.holding(self.rows, list(map(self.point, cells)), [])[:2] == (self, size)
        return [0] if is_tight else [0, self.top, self.left, *size]

    def renumbered(self, drawing: Drawing, *, reading: bool) -> Drawing:
        suffixes = {b: a for a, b in _ARROW_SUFFIXES.items()} if reading else _ARROW_SUFFIXES
        numbers = {b: a for a, b in _ARROW_NUMBERS.items()} if reading else _ARROW_NUMBERS
        texts, symbols = dict(drawing.texts), dict(drawing.symbols)
        for spot, text in texts.items():
            if text.mode == styles.WITH_ARROW and (suffix := suffixes.get(text.text[-2:])):
                texts[spot] = text._replace(text=text.text[:-2] + suffix)
        for spot, (family, number) in symbols.items():
            if family.startswith("arrow"):  # 0 is no arrow that a clue is read from
                symbols[spot] = Glyph(family, numbers.get(number, 0) if family.startswith(_ARROW_FAMILIES) else 0)
        return replace(drawing, texts=texts, symbols=symbols)


def _bounds(spots: Sequence[Spot]) -> tuple[tuple[int, int], tuple[int, int]]:
    ys, xs = zip(*spots, strict=True)
    return (min(ys), max(ys)), (min(xs), max(xs))

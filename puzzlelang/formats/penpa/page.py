"""The numbering of points on a Penpa+ page of squares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from puzzlelang.formats.penpa.drawing import Corner, Drawing, Spot, Stroke

_PARITIES = ((0, 0), (1, 1), (1, 0), (0, 1))  # the blocks of points: centres, vertices, lower sides, right sides


@dataclass(frozen=True)
class Page:
    """A page's size in cells, and how many of them lie above and to the left of the board."""

    rows: int
    columns: int
    top: int
    left: int

    grid: ClassVar[str] = "square"

    @classmethod
    def around(cls, spots: Sequence[Spot]) -> Page:
        """The smallest page with room for these spots."""
        ys, xs = zip(*spots, strict=True)
        top, left = (2 - min(ys)) // 2, (2 - min(xs)) // 2
        return cls(top + max(ys) // 2, left + max(xs) // 2, top, left)

    @property
    def _width(self) -> int:
        return self.columns + 4

    @property
    def _block(self) -> int:
        return self._width * (self.rows + 4)

    def point(self, spot: Spot) -> int:
        (row, odd_y), (column, odd_x) = divmod(spot[0], 2), divmod(spot[1], 2)
        index = (row + self.top + 1) * self._width + column + self.left + 1
        return _PARITIES.index((odd_y, odd_x)) * self._block + index

    def corner_point(self, corner: Corner) -> int:
        return 4 * (self._block + self.point(corner[0])) + corner[1]

    def key(self, stroke: Stroke) -> str:
        return "{},{}".format(*sorted(map(self.point, stroke)))

    def spot(self, point: int) -> Spot | None:
        block, index = divmod(point, self._block)
        if not 0 <= block < 4:
            return None
        row, column = divmod(index, self._width)
        return 2 * (row - self.top - 1) + _PARITIES[block][0], 2 * (column - self.left - 1) + _PARITIES[block][1]

    def caged(self, point: int) -> Spot | None:
        """The cell that holds an end of a cage's dash."""
        return corner[0] if (corner := self.corner(point)) else None

    def cage_dashes(self, cage: set[Spot]) -> Iterator[tuple[int, int]]:
        return ((self.corner_point(one), self.corner_point(other)) for one, other in _cage_outline(cage))

    def view(self, spots: Sequence[Spot]) -> tuple[float, float, int]:
        """The width and the height, in cells, of a canvas that shows the spots, and the point in its middle."""
        middle = self.point((self.rows + 1 - 2 * self.top, self.columns + 1 - 2 * self.left))
        return self.columns + 1, self.rows + 1, middle

    def margins(self, size: tuple[int, int], cells: list[Spot]) -> list[int]:
        """The space around a board of that size."""
        return [self.top, self.rows - self.top - size[0], self.left, self.columns - self.left - size[1]]

    def renumbered(self, drawing: Drawing, *, reading: bool) -> Drawing:
        """The drawing with its arrows numbered as on this page; when `reading`, as in a drawing."""
        return drawing

    def shows(self, spot: Spot) -> bool:
        """Whether a spot is in sight. What lay beyond when the page was made smaller stays in its link."""
        y, x = spot[0] + 2 * self.top, spot[1] + 2 * self.left
        return 0 <= y <= 2 * self.rows + 2 and 0 <= x <= 2 * self.columns + 2

    def corner(self, point: int) -> Corner | None:
        index, number = divmod(point - 4 * self._block, 4)
        spot = self.spot(index) if index < self._block else None
        return None if spot is None else (spot, number)


def _cage_outline(cage: set[Spot]) -> Iterator[tuple[Corner, Corner]]:
    """The dashes of a cage: along each open side of a cell, and on to the next cell where the outline goes on."""
    for y, x in cage:
        for dy, dx, one, other in ((-2, 0, 0, 1), (2, 0, 2, 3), (0, -2, 0, 2), (0, 2, 1, 3)):
            if (y + dy, x + dx) not in cage:
                yield ((y, x), one), ((y, x), other)
            elif dy + dx > 0:
                for corner, side in ((one, -1), (other, 1)):
                    beside = {(y + side * dx, x + side * dy), (y + dy + side * dx, x + dx + side * dy)}
                    if not beside <= cage:
                        yield ((y, x), corner), ((y + dy, x + dx), corner - (2 if dy else 1))

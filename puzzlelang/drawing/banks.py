"""Draws a bank of shapes, small and side by side."""

from __future__ import annotations

from puzzlelang.board.tiling import Tiling
from puzzlelang.drawing.scene import Outline, Placed, Scene, Shape, Style, polygon
from puzzlelang.model import shapes

_CELL = 10
_GAP = 10
_MOST_SHAPES = 60


def bank_scene(patterns: list[str], tiling: Tiling, room: float) -> Scene:
    """The shapes in rows that are no wider than `room`."""
    drawn: list[Shape] = []
    x = y = right = bottom = 0.0
    for pattern in patterns[:_MOST_SHAPES]:
        cells = [[(u * _CELL, v * _CELL) for u, v in tiling.polygon(cell)] for cell in shapes.cells_of(pattern, tiling)]
        width, height = (max(point[axis] for cell in cells for point in cell) for axis in (0, 1))
        if x and x + width > room:
            x, y = 0, bottom + _GAP
        drawn.append(
            Placed(x, y, [Outline([step for cell in cells for step in polygon(cell)], Style("grey", "ink", 1))])
        )
        right, bottom, x = max(right, x + width), max(bottom, y + height), x + width + _GAP
    return Scene(right, bottom + _GAP if drawn else 0, drawn)

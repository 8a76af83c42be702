"""Lays out a board of hexagons in text: a line for each row of cells, and one for the zigzag between two rows."""

from __future__ import annotations

from math import ceil

from puzzlelang.board import places
from puzzlelang.board.places import Direction
from puzzlelang.board.tiling import Slot
from puzzlelang.drawing import characters
from puzzlelang.drawing.canvas import Canvas, Row, brackets, plain
from puzzlelang.drawing.characters import Pen
from puzzlelang.drawing.views import View

_DOTTED = (characters.CAGE, characters.THIN_BORDER)
"""Slanted characters have only one weight, so the lesser lines are dotted."""


class HexagonCanvas(Canvas):
    def __init__(self, view: View, ascii_only: bool) -> None:
        self.strokes: dict[Slot, tuple[Pen, Direction]] = {}
        super().__init__(view, ascii_only)

    def _stroke(self, slot: Slot, axis: Direction, pen: Pen) -> None:
        drawn = pen, axis if axis.forward else axis.opposite
        self.strokes[slot] = max(self.strokes.get(slot, drawn), drawn)

    def _glyph(self, pen: Pen, axis: Direction) -> str:
        if pen in _DOTTED:
            return ":"
        if pen in (characters.PATH, characters.JOIN) and axis != places.EAST:
            return "~"
        if axis in places.DIAGONAL:
            return characters.DIAGONALS[axis][self.ascii_only] * (2 if pen == characters.DOUBLE_LINE else 1)
        arms = (pen, None, pen, None) if axis == places.SOUTH else (None, pen, None, pen)
        return characters.junction(arms, self.ascii_only)

    def _grid(self, width: int) -> list[Row]:
        """A cell spans four slots, each of as many characters as the longest text needs."""
        shown = self.texts.keys() | self.flags.keys()
        rooms = (ceil((self._room(slot) + 1) / (4 if slot in self.cells else 2)) for slot in shown)
        unit = max(rooms, default=1)
        lines = {y: plain(" " * unit * (self.right + 1)) for y in range(1, self.bottom + 1)}

        def put(slot: Slot, text: Row) -> None:
            start = max(slot[1] * unit - 1 - (len(text) - 1) // 2, 0)
            lines[slot[0]][start : start + len(text)] = text

        if not any(pen == characters.RULING for pen, _ in self.strokes.values()):
            for cell in self.board.cells:
                put(self.board.slot(cell), plain(characters.DOT[self.ascii_only], "faint"))
        for slot, fill in self.fills.items():
            put(slot, plain(fill * (4 * unit - 1)))
        for slot, (pen, axis) in sorted(self.strokes.items(), key=lambda stroke: stroke[1]):
            put(slot, plain(self._glyph(pen, axis) * (4 * unit - 1 if axis == places.EAST else 1), pen.colour))
        for link in self.features.lines.keys() & self.board.places(places.LINKS):
            for cell in self.board.ends(link):
                put(self.board.slot(cell), plain("•*"[self.ascii_only], "answer"))
        for y, x in sorted(shown):
            text, flag = self._content((y, x)), self.flags.get((y, x))
            if flag and (y, x) in self.cells:
                opening, closing = brackets(flag)
                text = [opening, *(text or [lines[y][x * unit - 1]]), closing]
            if 1 <= x <= self.right:
                put((y, x), text)
        left = {y: self._beside(y, 0) for y in lines}
        margin = max(map(len, left.values()))
        return [
            [*plain(" " * (margin - len(left[y]))), *left[y], *line, *self._beside(y, self.board.columns + 1)]
            for y, line in lines.items()
        ]

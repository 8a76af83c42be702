"""Lays out a board of squares in text. Each slot takes one line; a cell's is wider than a vertex's."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from itertools import zip_longest

from puzzlelang.board import places
from puzzlelang.board.places import Direction, Place
from puzzlelang.board.tiling import Slot
from puzzlelang.drawing import characters
from puzzlelang.drawing.canvas import Canvas, Row, brackets, plain
from puzzlelang.drawing.characters import Arms, Pen
from puzzlelang.drawing.views import View

_NORTH, _EAST, _SOUTH, _WEST = range(4)  # indices of `Arms`
# A stroke is four arms. Each is the offset of its slot from the stroke's middle, and the side that it leaves by.
_ARMS_ACROSS = ((0, -1, _EAST), (0, 0, _WEST), (0, 0, _EAST), (0, 1, _WEST))
_ARMS_DOWN = ((-1, 0, _SOUTH), (0, 0, _NORTH), (0, 0, _SOUTH), (1, 0, _NORTH))


@lru_cache(maxsize=1024)
def _ground(arms: Arms, fill: str, dot: bool, width: int, ascii_only: bool) -> Row:
    """A slot before any text is put in it."""
    row, middle = [(fill, "")] * width, width // 2
    if arms:
        for column in range(width):
            if pen := arms[_WEST if column < middle else _EAST]:
                row[column] = (characters.junction((None, pen, None, pen), ascii_only), pen.colour)
        row[middle] = (characters.junction(arms, ascii_only), max(pen for pen in arms if pen).colour)
    elif dot:
        row[middle] = (characters.DOT[ascii_only], "faint")
    return row


class SquareCanvas(Canvas):
    def __init__(self, view: View, ascii_only: bool) -> None:
        self.arms: dict[Slot, list[Pen | None]] = defaultdict(lambda: [None] * 4)
        super().__init__(view, ascii_only)
        self.dots = {slot for vertex in self.board.places(places.VERTICES) for slot in self.board.slots(vertex)}

    def _stroke(self, slot: Slot, axis: Direction, pen: Pen) -> None:
        """Draws through a slot to the two next to it."""
        if axis in places.DIAGONAL:
            glyph = characters.DIAGONALS[axis if axis.forward else axis.opposite][self.ascii_only]
            crossed = self.texts[slot] and self.texts[slot][0][0] != glyph
            self.texts[slot] = [(characters.FILLS["hole"][self.ascii_only] if crossed else glyph, pen.colour)]
            return
        y, x = slot
        for dy, dx, side in _ARMS_DOWN if axis.dy else _ARMS_ACROSS:
            arms = self.arms[y + dy, x + dx]
            arms[side] = max(arms[side] or pen, pen)

    def _drawn(self, slot: Slot, width: int) -> Row:
        arms = self.arms.get(slot)
        row = list(_ground(tuple(arms or ()), self.fills.get(slot, " "), slot in self.dots, width, self.ascii_only))
        if slot not in self.texts and slot not in self.flags:
            return row
        text, flag = self._content(slot), self.flags.get(slot)
        start = (width - len(text) + 1) // 2
        if flag and slot in self.cells:
            row[0], row[-1] = brackets(flag)
        elif flag and arms and arms[_NORTH] and len(text) == 1 and width > 2:
            start += 1  # beside the line, not on it
        row[start : start + len(text)] = text
        return [(character, flag) for character, _ in row] if flag else row

    def _grid(self, width: int) -> list[Row]:
        board = self.board
        sides = {place: self._side(place) for place in board.places(places.OUTSIDE)}
        margin = max(len(self._beside(y, 0)) for y in range(1, self.bottom + 1))
        rooms = self._rooms(sides, width - margin)

        def stacked(row: int) -> list[Row]:
            """The lines of the clues above the board, for row 0, or else below it."""
            stacks = [sides[board.cell(row, column)][:: 1 if row else -1] for column in range(1, board.columns + 1)]
            lines = []
            for entries in zip_longest(*stacks, fillvalue=plain("")):
                line = plain(" " * margin)
                for column, entry in enumerate(entries, 1):
                    spare = rooms[2 * column] - len(entry)
                    before, after = rooms[2 * column - 1] + spare - spare // 2, spare // 2
                    line += [*plain(" " * before), *entry, *plain(" " * after)]
                lines.append(line)
            return lines if row else lines[::-1]

        rows = stacked(0)
        for y in range(1, self.bottom + 1):
            left, right = self._beside(y, 0), self._beside(y, board.columns + 1)
            slots = (character for x, room in rooms.items() for character in self._drawn((y, x), room))
            gap = plain(" " if right else "")
            rows.append([*plain(" " * (margin - len(left))), *left, *slots, *gap, *right])
        return rows + stacked(board.rows + 1)

    def _rooms(self, sides: dict[Place, list[Row]], width: int) -> dict[int, int]:
        """The width of each column of slots: the same for all cells, and odd, unless that is too wide."""
        least = dict.fromkeys(range(1, self.right + 1), 1)
        for y, x in self.texts.keys() | self.flags.keys():
            if x in least and 1 <= y <= self.bottom:
                least[x] = max(least[x], self._room((y, x)))
        for place, entries in sides.items():
            if (x := self.board.slot(place)[1]) in least:
                least[x] = max([least[x], *map(len, entries)])
        cell, vertex = (max(room for x, room in least.items() if x % 2 == odd) | 1 for odd in (0, 1))
        choices = (
            {x: vertex if x % 2 else max(cell, 3) for x in least},
            *({x: room if x % 2 else max(room, usual) for x, room in least.items()} for usual in (3, 2)),
        )
        return next((rooms for rooms in choices if sum(rooms.values()) <= width), least)

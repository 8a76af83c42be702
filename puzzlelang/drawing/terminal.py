"""Draws a board in text. Each point of the lattice is a slot of one line; a cell's slot is wider than a vertex's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, zip_longest

from puzzlelang.board import places
from puzzlelang.board.places import ORTHOGONAL, SHAPES, Direction, Place
from puzzlelang.diagnostics import printable
from puzzlelang.drawing import glyphs
from puzzlelang.drawing.features import Features, Label, features_of, lattice_points, rim
from puzzlelang.drawing.glyphs import Arms, Pen
from puzzlelang.drawing.views import View

Point = tuple[int, int]
Row = list[tuple[str, str]]
"""Characters, each with the name of its colour."""

_GAP = 4
_MOST_CANDIDATES = 9
# Across and down: where each of its four arms begins, and which side it leaves by, clockwise from the north.
_ARMS_OF_A_STROKE = (((0, -1, 1), (0, 0, 3), (0, 0, 1), (0, 1, 3)), ((-1, 0, 2), (0, 0, 0), (0, 0, 2), (1, 0, 0)))


def text_picture(views: Sequence[View], *, colour: bool = False, ascii_only: bool = False, width: int = 80) -> str:
    """The boards as text: side by side if they fit in `width` columns, else one below the other.

    A board that is wider than that is drawn with each column as narrow as it can be.
    Highlighted cells stand in [brackets] and accented ones in <angles>; other places get a `!` or a `+`.
    """
    pictures = [_Canvas(view, ascii_only).rows(width) for view in views]
    widths = [max(map(len, picture)) + _GAP for picture in pictures]
    rows: list[Row] = []
    if sum(widths) - _GAP <= width:
        for parts in zip_longest(*pictures, fillvalue=_plain("")):
            padded = (part + _plain(" " * (room - len(part))) for part, room in zip(parts, widths, strict=True))
            rows.append([character for part in padded for character in part])
    else:
        rows = [row for picture in pictures for row in (_plain(""), *picture)][1:]
    return "\n".join(_painted(row, colour) for row in rows)


def _plain(text: str, colour: str = "") -> Row:
    return [(character, colour) for character in text]


def _painted(row: Row, colour: bool) -> str:
    text = "".join(character for character, _ in row).rstrip()
    if not colour:
        return text
    runs = ((name, "".join(c for c, _ in run)) for name, run in groupby(row[: len(text)], key=lambda pair: pair[1]))
    return "".join(f"\x1b[{glyphs.COLOURS[name]}m{run}\x1b[0m" if name else run for name, run in runs)


@lru_cache(maxsize=1024)
def _ground(arms: Arms, fill: str, dot: bool, width: int, ascii_only: bool) -> Row:
    """A slot before any text is put in it."""
    row, middle = [(fill, "")] * width, width // 2
    if arms:
        for column in range(width):
            if pen := arms[3 if column < middle else 1]:
                row[column] = (glyphs.junction((None, pen, None, pen), ascii_only), pen.colour)
        row[middle] = (glyphs.junction(arms, ascii_only), max(pen for pen in arms if pen).colour)
    elif dot:
        row[middle] = (glyphs.DOT[ascii_only], "faint")
    return row


class _Canvas:
    def __init__(self, view: View, ascii_only: bool) -> None:
        self.view, self.ascii_only = view, ascii_only
        self.features = features = features_of(view)
        self.board = board = features.board
        self.bottom, self.right = 2 * board.rows + 1, 2 * board.columns + 1
        self.arms: dict[Point, list[Pen | None]] = defaultdict(lambda: [None] * 4)
        self.texts: dict[Point, Row] = defaultdict(list)
        self.outside: dict[Place, list[Row]] = {}
        self.fills: dict[Point, str] = {}
        self.flags: dict[Point, str] = {}
        self.dots = {point for vertex in board.places(places.VERTICES) for point in lattice_points(board, vertex)}
        self._draw_borders()
        self._draw_lines()
        self._draw_contents()
        for colour, chosen in (("accent", features.accents), ("highlight", features.highlights)):
            self.flags |= {point: colour for place in chosen for point in lattice_points(board, place)}

    def _stroke(self, point: Point, axis: Direction, pen: Pen) -> None:
        """Draws through a point to the two next to it."""
        if axis not in ORTHOGONAL:
            glyph = glyphs.DIAGONALS[axis if axis.dy > 0 else axis.opposite][self.ascii_only]
            crossed = self.texts[point] and self.texts[point][0][0] != glyph
            self.texts[point] = [(glyphs.FILLS["hole"][self.ascii_only] if crossed else glyph, pen.colour)]
            return
        y, x = point
        for dy, dx, side in _ARMS_OF_A_STROKE[bool(axis.dy)]:
            arms = self.arms[y + dy, x + dx]
            arms[side] = max(arms[side] or pen, pen)

    def _trace(self, chosen: Iterable[Place], pen: Pen) -> None:
        for place in chosen:
            if axis := SHAPES[self.board.sort(place)].axis:
                for point in lattice_points(self.board, place):
                    self._stroke(point, axis, pen)

    def _draw_borders(self) -> None:
        features, board = self.features, self.board
        has_lines = any(unknown.form == "line" for unknown in self.view.puzzle.genre.shown)
        divided = features.borders or features.cages or features.paths or features.ruling != "solid"
        if not (has_lines or divided):
            self._trace(board.places(places.EDGES), glyphs.RULING)
        frame = rim(board, board.cells)
        if features.ruling != "dots":
            self._trace(frame, glyphs.THIN_BORDER if has_lines else glyphs.BORDER)
        inner = features.borders - frame
        self._trace(inner, glyphs.THIN_BORDER if has_lines or features.ruling == "dashed" else glyphs.BORDER)
        self._trace(features.found_borders - frame, glyphs.FOUND_BORDER)
        for cage in features.cages:
            self._trace(rim(board, cage), glyphs.CAGE)

    def _draw_lines(self) -> None:
        for _, cells in self.features.paths:
            for (y, x), (next_y, next_x) in pairwise(map(places.coordinates, cells)):
                step = Direction((next_y - y) // 2, (next_x - x) // 2)
                if step in places.CLOCKWISE:
                    self._stroke((y + step.dy, x + step.dx), step, glyphs.PATH)
        self._trace(self.features.joins, glyphs.JOIN)
        for place, strands in self.features.lines.items():
            self._trace([place], glyphs.LINE if strands == 1 else glyphs.DOUBLE_LINE)

    def _draw_contents(self) -> None:
        features, board = self.features, self.board
        blocks = "block" in features.fills.values()
        fills = dict.fromkeys(board.holes, "hole") | features.fills
        for cell, fill in fills.items():
            if fill != "white block":
                name = "shaded among blocks" if fill == "shaded" and blocks else fill
                self.fills[places.coordinates(cell)] = glyphs.FILLS[name][self.ascii_only]
        ringed = {cells[0] for look, cells in features.paths if look != "line" and cells}
        framed = {cell for cell, fill in fills.items() if fill == "white block"}
        numbered = any(unknown.form == "number" for unknown in self.view.puzzle.genre.shown)
        for place in features.labels.keys() | features.stamps.keys() | ringed | framed:
            labels = features.labels.get(place, [])
            if board.sort(place) in places.OUTSIDE:
                self.outside[place] = self._outside_entries(features, place)
                continue
            if numbered and place in board.cells and (small := [label for label in labels if label.look == "small"]):
                y, x = places.coordinates(place)
                self.texts[y - 1, x] = self._labels(small)
                labels = [label for label in labels if label not in small]
            text = self._stamps(place, bool(labels)) + self._labels(labels)
            if place in ringed or place in framed:
                opening, closing = "()" if place in ringed else "{}"
                text = [(opening, ""), *(text or _plain(" ")), (closing, "")]
            for point in lattice_points(board, place) if text else ():
                self.texts[point] = text

    def _outside_entries(self, features: Features, place: Place) -> list[Row]:
        singles = (
            label._replace(entries=(entry,))
            for label in features.labels.get(place, [])
            for entry in label.entries or ("",)
        )
        stamps = self._stamps(place, labelled=False)
        return [self._labels([label]) for label in singles] + [stamps] * bool(stamps)

    def _stamps(self, place: Place, labelled: bool) -> Row:
        row: Row = []
        for stamp in self.features.stamps.get(place, ()):
            if stamp.look == "empty" and labelled:
                continue
            look = "cross" if stamp.look == "empty" and SHAPES[self.board.sort(place)].axis else stamp.look
            glyph = (glyphs.SYMBOLS[look][1:] or stamp.token) if self.ascii_only else glyphs.SYMBOLS[look][0]
            row += _plain(printable(glyph), "answer" if stamp.found else "clue")
        return row

    def _labels(self, labels: list[Label]) -> Row:
        halves = {label.look: self._label(label) for label in labels if label.look in ("lower left", "upper right")}
        texts = [self._label(label) for label in labels if label.look not in halves]
        if halves:
            texts.append([*halves.get("lower left", []), ("\\", ""), *halves.get("upper right", [])])
        return [character for text in texts for character in ((":", ""), *text)][1:]

    def _label(self, label: Label) -> Row:
        text = ",".join(label.entries)
        if label.look == "candidates":
            packed = all(len(entry) == 1 for entry in label.entries)
            text = "?" if len(label.entries) > _MOST_CANDIDATES else "".join(label.entries) + "?" if packed else text
        arrow = glyphs.ARROWS[label.arrow][self.ascii_only] if label.arrow else ""
        return _plain(printable(text) + arrow, "answer" if label.found else "clue")

    def _content(self, point: Point) -> Row:
        """The least that a slot must show."""
        text, fill = self.texts.get(point, []), self.fills.get(point)
        if fill and point in self.flags:
            text = [(fill, ""), *text, *_plain(fill * (len(text) % 2))]
        if point in self.flags and (point[0] % 2 or point[1] % 2):
            text = [*text, ("!" if self.flags[point] == "highlight" else "+", self.flags[point])]
        return text

    def _room(self, point: Point) -> int:
        bracketed = point in self.flags and point[0] % 2 == point[1] % 2 == 0
        return max(len(self._content(point)), bracketed) + (2 if bracketed else point in self.fills)

    def _slot(self, point: Point, width: int) -> Row:
        arms = self.arms.get(point)
        row = list(_ground(tuple(arms or ()), self.fills.get(point, " "), point in self.dots, width, self.ascii_only))
        if point not in self.texts and point not in self.flags:
            return row
        text, flag = self._content(point), self.flags.get(point)
        start = (width - len(text) + 1) // 2
        if flag and point[0] % 2 == point[1] % 2 == 0:
            row[0], row[-1] = _plain("[]" if flag == "highlight" else "<>", flag)
        elif flag and arms and arms[0] and len(text) == 1 and width > 2:
            start += 1  # beside the line, not on it
        row[start : start + len(text)] = text
        return [(character, flag) for character, _ in row] if flag else row

    def _side(self, place: Place) -> list[Row]:
        entries = self.outside.get(place, [])
        if flag := self.flags.get(places.coordinates(place)):
            opening, closing = "[]" if flag == "highlight" else "<>"
            texts = ("".join(character for character, _ in entry) for entry in entries or [_plain(" ")])
            return [_plain(opening + text + closing, flag) for text in texts]
        return entries

    def rows(self, width: int) -> list[Row]:
        board = self.board
        sides = {place: self._side(place) for place in board.places(places.OUTSIDE)}

        def beside(y: int, column: int) -> Row:
            entries = [] if y % 2 else sides[places.cell(y // 2, column)]
            return [character for entry in entries for character in (*entry, (" ", ""))]

        margin = max(len(beside(y, 0)) for y in range(1, self.bottom + 1))
        rooms = self._rooms(sides, width - margin)

        def stacked(row: int) -> list[Row]:
            stacks = [sides[places.cell(row, column)][:: 1 if row else -1] for column in range(1, board.columns + 1)]
            lines = []
            for entries in zip_longest(*stacks, fillvalue=_plain("")):
                line = _plain(" " * margin)
                for column, entry in enumerate(entries, 1):
                    spare = rooms[2 * column] - len(entry)
                    line += (
                        _plain(" " * (rooms[2 * column - 1] + spare - spare // 2)) + entry + _plain(" " * (spare // 2))
                    )
                lines.append(line)
            return lines if row else lines[::-1]

        rows = [_plain(printable(self.view.caption))] * bool(self.view.caption) + stacked(0)
        for y in range(1, self.bottom + 1):
            left, right = beside(y, 0), beside(y, board.columns + 1)
            slots = (character for x, room in rooms.items() for character in self._slot((y, x), room))
            rows.append([*_plain(" " * (margin - len(left))), *left, *slots, *_plain(" " * bool(right)), *right])
        return rows + stacked(board.rows + 1) + [_plain(printable(note)) for note in self.features.notes]

    def _rooms(self, sides: dict[Place, list[Row]], width: int) -> dict[int, int]:
        """The width of each column of slots: the same for all cells, and odd, unless that is too wide."""
        least = dict.fromkeys(range(1, self.right + 1), 1)
        for y, x in self.texts.keys() | self.flags.keys():
            if x in least and 1 <= y <= self.bottom:
                least[x] = max(least[x], self._room((y, x)))
        for place, entries in sides.items():
            if (x := places.coordinates(place)[1]) in least:
                least[x] = max([least[x], *map(len, entries)])
        cell, vertex = (max(room for x, room in least.items() if x % 2 == odd) | 1 for odd in (0, 1))
        choices = (
            {x: vertex if x % 2 else max(cell, 3) for x in least},
            *({x: room if x % 2 else max(room, usual) for x, room in least.items()} for usual in (3, 2)),
        )
        return next((rooms for rooms in choices if sum(rooms.values()) <= width), least)

"""Lays out clues and found numbers, around the origin, for a cell 40 pixels wide."""

from __future__ import annotations

from math import ceil, hypot, sqrt

from puzzlelang.board.places import Direction
from puzzlelang.drawing.features import Label
from puzzlelang.drawing.scene import Disc, Outline, Shape, Style, fitted, polyline, rectangle, text_width
from puzzlelang.drawing.symbols import arrow, cross

SIZE = 23
CORNER_LOOKS = ("small", "upper right", "lower left")

# Where the entries of a short list go, and their size.
_SPOTS = {
    2: ([(-8, -7), (8, 7)], 17),
    3: ([(-10, -8), (0, 9), (10, -8)], 15),
    4: ([(0, -11), (-11, 0), (11, 0), (0, 11)], 14),
}


def lettering(label: Label, colour: str, ground: str) -> list[Shape]:
    """The shapes of a label. `ground`, unless empty, is a colour with which to veil the lines behind it."""
    text = ",".join(label.entries)
    if label.look == "candidates":
        return _candidates(label.entries, colour)
    if label.look == "small":
        return _small(label, colour, ground)
    if label.look in CORNER_LOOKS:
        side = 1 if label.look == "upper right" else -1
        split = Outline(polyline([(-19, -19), (19, 19)]), Style(stroke=colour))
        return [split, fitted(8.5 * side, -9.5 * side, text, 15, 19, colour)]
    if label.look == "compass":
        spots = ((way.dx / hypot(*way), way.dy / hypot(*way)) for way in label.ways)
        numbers = zip(spots, label.entries, strict=True)
        return [
            cross(14, Style(stroke=colour)),
            *(fitted(11.5 * x, 12 * y, n, 14, 14, colour) for (x, y), n in numbers),
        ]
    if label.look == "circled with dot":
        ways = [label.arrow] if label.arrow else []
        dots = [Disc(14 * way.dx / hypot(*way), 14 * way.dy / hypot(*way), 4.5, Style("ink")) for way in ways]
        number = [] if text == "?" else [fitted(0, 0, text, 18, 18, "ink")]
        return [Disc(0, 0, 14, Style("paper", "ink", 1.5)), *dots, *number]
    if label.look in ("circled", "boxed"):
        paint = Style("paper", "ink", 1.5)
        frame = Disc(0, 0, 16, paint) if label.look == "circled" else Outline(rectangle(0, 0, 15, 15), paint)
        return [frame, *_body(label, "answer" if label.found else "ink", 0.84)]
    backing: list[Shape] = [Disc(0, 0, 12, Style(ground, opacity=0.7))] if ground else []
    return backing + _body(label, colour, 1)


def _body(label: Label, colour: str, scale: float) -> list[Shape]:
    text = ",".join(label.entries)
    if label.arrow:
        dy, dx = label.arrow
        x, y, half_length = (each * scale for each in _arrow_spot(label.arrow, bool(text)))
        reach = half_length / hypot(dx, dy)
        shapes = arrow((x - dx * reach, y - dy * reach), (x + dx * reach, y + dy * reach), colour)
        if text:
            shapes.append(fitted(-x * 0.35, -y * 0.4, text, 21 * scale, 24 * scale, colour))
        return shapes
    if len(label.entries) in _SPOTS:
        spots, size = _SPOTS[len(label.entries)]
        return [
            fitted(x * scale, y * scale, entry, size * scale, 18 * scale, colour)
            for (x, y), entry in zip(spots, label.entries, strict=True)
        ]
    if len(label.entries) > 1:
        return _table(list(label.entries), colour)
    return [fitted(0, 0, text, SIZE * scale, 32 * scale, colour)]


def _arrow_spot(way: Direction, beside_text: bool) -> tuple[float, float, float]:
    """An arrow's middle and half its length: along the top or the right of a text, or if diagonal in a corner."""
    if not beside_text:
        return 0, 0, 13
    if way.dx and way.dy:
        return 11, -11, 8
    return (0, -12, 11) if way.dx else (12, 0, 12)


def _small(label: Label, colour: str, ground: str) -> list[Shape]:
    text = ",".join(label.entries)
    size = 12 if ground else 14  # in a cage it leaves room for a digit
    width = min(text_width(text, size), 26)
    x, y = -17 + width / 2, -19 + size * 0.55
    shapes: list[Shape] = [Outline(rectangle(x, y, width / 2 + 1, 5.6), Style(ground))] if ground else []
    if label.arrow:
        dy, dx = label.arrow
        middle = x + width / 2 + 5
        shapes += arrow((middle - 4 * dx, y - 4 * dy), (middle + 4 * dx, y + 4 * dy), colour, 1, 4)
    return [*shapes, fitted(x, y, text, size, 26, colour)]


def _candidates(entries: tuple[str, ...], colour: str) -> list[Shape]:
    """Digits keep their places of a keypad. Anything else is listed, as far as there is room."""
    if set(entries) <= set("123456789"):
        return _table([digit if digit in entries else "" for digit in "123456789"], colour)
    return _table(list(entries) if len(entries) <= 16 else [*entries[:8], "..."], colour)


def _table(entries: list[str], colour: str) -> list[Shape]:
    columns = max(3, ceil(sqrt(len(entries))))
    step, rows = 33 / columns, ceil(len(entries) / columns)
    spots = (divmod(index, columns) for index in range(len(entries)))
    return [
        fitted((column - (columns - 1) / 2) * step, (row - (rows - 1) / 2) * step, entry, step, step * 0.95, colour)
        for (row, column), entry in zip(spots, entries, strict=True)
        if entry
    ]

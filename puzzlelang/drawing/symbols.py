"""The shapes of each symbol look, around the origin, for a cell 40 pixels wide."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import cos, hypot, pi, sin

from puzzlelang.board import places
from puzzlelang.board.places import DIAGONAL, Direction
from puzzlelang.drawing.scene import Disc, Outline, Point, Shape, Step, Style, polygon, polyline, rectangle

_PAINTS = {colour: Style(colour, "ink", 1.6) for colour in ("white", "grey", "black")}
_BLACK = _PAINTS["black"]
_STROKE = Style(stroke="ink", width=2)
_DASHES = Style(stroke="ink", width=2.5, dashes=(4, 4), cap="butt")
_DIAGONAL = Style(stroke="answer", width=3.5)


def arrow(tail: Point, tip: Point, colour: str, width: float = 1.6, head: float = 6) -> list[Shape]:
    length = hypot(tip[0] - tail[0], tip[1] - tail[1]) or 1
    dx, dy = (tip[0] - tail[0]) / length * head, (tip[1] - tail[1]) / length * head
    x, y = tip[0] - dx, tip[1] - dy
    return [
        Outline(polyline([tail, (x, y)]), Style(stroke=colour, width=width)),
        Outline(polygon([tip, (x - dy * 0.55, y + dx * 0.55), (x + dy * 0.55, y - dx * 0.55)]), Style(colour)),
    ]


def cross(radius: float, style: Style) -> Outline:
    return Outline([step for y in (-radius, radius) for step in polyline([(-radius, y), (radius, -y)])], style)


def _turned(steps: Iterable[Step], to: Direction) -> list[Step]:
    """An outline that points north, turned to point another way."""

    def turn(numbers: Sequence[float]) -> tuple[float, ...]:
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return tuple(value for x, y in pairs for value in (-x * to.dy - y * to.dx, x * to.dx - y * to.dy))

    return [(letter, turn(numbers)) for letter, numbers in steps]


def _half(corner: Direction) -> list[Step]:
    x, y = 20 * corner.dx, 20 * corner.dy
    return polygon([(x, y), (-x, y), (x, -y)])


def pointers(ways: Iterable[Direction], look: str, colour: str) -> list[Shape]:
    """Arrows from the middle, or `pipes` from there to the sides."""
    tips = [(way.dx / hypot(*way), way.dy / hypot(*way)) for way in ways]
    if look == "pipes":
        steps = [step for x, y in tips for step in polyline([(0, 0), (20 * x, 20 * y)])]
        return [Outline(steps, Style(stroke=colour, width=4.5))]
    return [shape for x, y in tips for shape in arrow((0, 0), (16 * x, 16 * y), colour, 1.8)]


def _wave(y: float) -> list[Step]:
    return [("M", (-12, y)), *(("C", (x + 4, y - 6, x + 8, y + 6, x + 12, y)) for x in (-12, 0))]


_CAP: list[Step] = [
    *polyline([(14, 0), (14, 14), (-14, 14), (-14, 0)]),
    ("C", (-14, -7.7, -7.7, -14, 0, -14)),
    ("C", (7.7, -14, 14, -7.7, 14, 0)),
    ("Z", ()),
]
_STAR = polygon((r * sin(n * pi / 5), 1.3 - r * cos(n * pi / 5)) for n, r in enumerate([15, 6.2] * 5))
_GLASS: list[Step] = [
    ("M", (-4.5, 8)),
    ("C", (-4.5, 3, -10, 1.5, -10, -4.5)),
    ("C", (-10, -17.5, 10, -17.5, 10, -4.5)),
    ("C", (10, 1.5, 4.5, 3, 4.5, 8)),
    ("Z", ()),
]
_CRESCENT: list[Step] = [("M", (5, -13)), ("C", (-17, -15, -17, 15, 5, 13)), ("C", (-7, 8, -7, -8, 5, -13)), ("Z", ())]
_CROWN = polygon([(0, -15), (9, -3), (5, -3), (12, 8), (-12, 8), (-5, -3), (-9, -3)])
_CORNERED = {
    "square": rectangle(0, 0, 14, 14),
    "diamond": polygon([(0, -15), (15, 0), (0, 15), (-15, 0)]),
    "triangle": polygon([(0, -13), (14, 12), (-14, 12)]),
}

SYMBOLS: dict[str, Sequence[Shape]] = {
    **{f"{colour} circle": [Disc(0, 0, 14, paint)] for colour, paint in _PAINTS.items()},
    **{f"{colour} dot": [Disc(0, 0, 6.5, paint)] for colour, paint in _PAINTS.items()},
    **{f"{c} {name}": [Outline(steps, paint)] for name, steps in _CORNERED.items() for c, paint in _PAINTS.items()},
    **{
        f"cap {name}": [Outline(_turned(_CAP, direction), _BLACK)]
        for name, direction in zip(("north", "east", "south", "west"), places.ORTHOGONAL, strict=True)
    },
    "cross": [cross(10, _STROKE)],
    "star": [Outline(_STAR, Style("answer", "answer"))],
    "moon": [Outline(_CRESCENT, _BLACK)],
    **{f"triangle {way.name}": [Outline(_half(way), Style("shade"))] for way in DIAGONAL},
    "bulb": [Outline(_GLASS, Style("glow", "ink", 1.4)), Outline(rectangle(0, 11, 4, 3), Style("grey", "ink", 1.4))],
    "tree": [Outline(rectangle(0, 11, 2.2, 4), Style("ink")), Outline(_CROWN, Style("leaf", "ink", 1.4))],
    "tent": [
        Outline(polygon([(0, -12), (14, 12), (-14, 12)]), Style("glow", "ink", 1.4)),
        Outline(polygon([(0, 0), (4.5, 12), (-4.5, 12)]), Style("black")),
    ],
    "waves": [Outline(_wave(-4) + _wave(4), _STROKE)],
    "dashes across": [Outline(polyline([(-20, 0), (20, 0)]), _DASHES)],
    "dashes down": [Outline(polyline([(0, -20), (0, 20)]), _DASHES)],
    "slash": [Outline(polyline([(-20, 20), (20, -20)]), _DIAGONAL)],
    "backslash": [Outline(polyline([(-20, -20), (20, 20)]), _DIAGONAL)],
    "empty": [Disc(0, 0, 2.6, Style("answer"))],
}

"""A scene: the few shapes that every output format can draw. Lengths are in pixels, and y runs down."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from puzzlelang.diagnostics import printable

Point = tuple[float, float]
Step = tuple[str, tuple[float, ...]]
"""One step of an outline, as in SVG: `M` moves, `L` draws a line, `C` a cubic curve, and `Z` closes."""

DIGIT_HEIGHT = 0.71  # of the font's size


class Style(NamedTuple):
    """How a shape is painted. `fill` and `stroke` name colours of the palette; an empty name paints nothing."""

    fill: str = ""
    stroke: str = ""
    width: float = 1
    dashes: tuple[float, ...] = ()
    cap: Literal["butt", "round", "square"] = "round"
    opacity: float = 1


class Outline(NamedTuple):
    steps: Sequence[Step]
    style: Style


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    style: Style


class Text(NamedTuple):
    """One line of text, with its baseline at `y`."""

    x: float
    y: float
    text: str
    size: float
    colour: str = "ink"
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False


class Placed(NamedTuple):
    """Shapes that are scaled about their origin, which is then put at (x, y)."""

    x: float
    y: float
    shapes: Sequence[Shape]
    scale: float = 1


Shape = Outline | Disc | Text | Placed


class Scene(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]


def polyline(points: Iterable[Point]) -> list[Step]:
    return [("L" if index else "M", point) for index, point in enumerate(points)]


def polygon(points: Iterable[Point]) -> list[Step]:
    return [*polyline(points), ("Z", ())]


def rectangle(x: float, y: float, half_width: float, half_height: float) -> list[Step]:
    """A rectangle around its centre."""
    return polygon((x + dx * half_width, y + dy * half_height) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


def text_width(text: str, size: float) -> float:
    """About how wide the text is in Helvetica or a font like it, erring on the wide side."""
    return size * sum(map(_advance, text))


def _advance(character: str) -> float:
    if character in " ,.:;'!|ijlftI/\\":
        return 0.29
    if character in "mwMW@%" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.74 if character.isupper() else 0.56


def fitted(x: float, y: float, text: str, size: float, room: float, colour: str = "ink") -> Text:
    """Text centred on a point, made smaller if it would be wider than `room`."""
    size = min(size, room / max(text_width(text, 1), 0.1))
    return Text(x, y + size * DIGIT_HEIGHT / 2, printable(text), size, colour)


def wrapped(text: str, size: float, room: float) -> list[str]:
    """The text in lines no wider than `room`."""
    lines, line, width = [], "", 0.0
    for character in " ".join(printable(text).split()):
        line, width = line + character, width + size * _advance(character)
        if width > room and len(line) > 1:
            cut = line.rfind(" ") if " " in line else len(line) - 1
            lines.append(line[:cut])
            line = line[cut:].lstrip()
            width = text_width(line, size)
    return [*lines, line] if line else lines

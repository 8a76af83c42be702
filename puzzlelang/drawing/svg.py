"""Writes a scene as SVG."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape

from puzzlelang.diagnostics import printable
from puzzlelang.drawing.palette import Palette
from puzzlelang.drawing.scene import Disc, Placed, Scene, Shape, Style, Text

_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"


def svg_text(scene: Scene, palette: Palette, title: str) -> str:
    """One `<svg>` element, with no script, style sheet or link. `title` is what a screen reader says."""
    colours = _colours(palette)
    width, height = _number(scene.width), _number(scene.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' role="img" font-family="{_FONTS}" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">',
        f"<title>{escape(printable(title))}</title>",
        f'<rect width="{width}" height="{height}" fill="{colours["paper"]}"/>',
        *_elements(scene.shapes, colours, 0, 0),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def svg_elements(shapes: Iterable[Shape], palette: Palette) -> str:
    """The shapes alone, for an `<svg>` element that centres its text and rounds its lines."""
    return "".join(_elements(shapes, _colours(palette), 0, 0))


def _colours(palette: Palette) -> Palette:
    return {name: escape(colour) for name, colour in palette.items()} | {"": "none"}


def _elements(shapes: Iterable[Shape], colours: Palette, dx: float, dy: float) -> Iterator[str]:
    """Moves are added to the coordinates, so that only scaling needs a group."""
    for shape in shapes:
        if isinstance(shape, Placed) and shape.scale == 1:
            yield from _elements(shape.shapes, colours, dx + shape.x, dy + shape.y)
        elif isinstance(shape, Placed):
            yield f'<g transform="translate({_number(dx + shape.x)} {_number(dy + shape.y)}) scale({shape.scale:.4g})">'
            yield from _elements(shape.shapes, colours, 0, 0)
            yield "</g>"
        elif isinstance(shape, Text):
            extras = "" if shape.anchor == "middle" else f' text-anchor="{shape.anchor}"'
            if shape.bold:
                extras += ' font-weight="bold"'
            yield (
                f'<text x="{_number(dx + shape.x)}" y="{_number(dy + shape.y)}" font-size="{_number(shape.size)}"'
                f' fill="{colours[shape.colour]}"{extras}>{escape(printable(shape.text))}</text>'
            )
        elif isinstance(shape, Disc):
            centre = f'cx="{_number(dx + shape.x)}" cy="{_number(dy + shape.y)}"'
            yield f'<circle {centre} r="{_number(shape.radius)}" {_paint(shape.style, colours)}/>'
        else:
            steps = "".join(
                letter + " ".join(_number(value + (dy if index % 2 else dx)) for index, value in enumerate(numbers))
                for letter, numbers in shape.steps
            )
            yield f'<path d="{steps}" {_paint(shape.style, colours)}/>'


def _paint(style: Style, colours: Palette) -> str:
    paint = f'fill="{colours[style.fill]}"'
    if style.stroke:
        paint += f' stroke="{colours[style.stroke]}" stroke-width="{_number(style.width)}"'
    if style.cap != "round":
        paint += f' stroke-linecap="{style.cap}"'
    if style.dashes:
        paint += f' stroke-dasharray="{" ".join(map(_number, style.dashes))}"'
    if style.opacity != 1:
        paint += f' fill-opacity="{style.opacity}"'
    return paint


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")

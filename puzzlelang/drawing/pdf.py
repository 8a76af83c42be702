"""Writes scenes as PDF with ReportLab, and as PNG by having PDFium paint that. Needs the `pictures` extra."""

# mypy: disable-error-code="import-untyped"

from __future__ import annotations

from collections.abc import Iterable, Sequence
from io import BytesIO
from math import sqrt
from threading import RLock
from typing import NamedTuple

import pypdfium2
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from puzzlelang.diagnostics import printable
from puzzlelang.drawing.fonts import font_runs
from puzzlelang.drawing.palette import Palette
from puzzlelang.drawing.scene import Disc, Outline, Placed, Scene, Shape, Style, Text, rectangle

_PNG_SCALE = 3  # 120 pixels to a cell, which is 300 to the inch at a centimetre a cell
_MOST_PIXELS = 25_000_000
_CAPS = {"butt": 0, "round": 1, "square": 2}
_LOCK = RLock()  # neither library is safe in threads


class Bookmark(NamedTuple):
    """An entry of a PDF reader's outline. Pages count from 0; an entry lies within the last one of a lower level."""

    title: str
    page: int
    level: int = 0


def pdf_bytes(
    pages: Sequence[Scene], palette: Palette, title: str, author: str = "", bookmarks: Sequence[Bookmark] = ()
) -> bytes:
    """A page for each scene, at a point to a pixel. The same scenes give the same bytes."""
    output = BytesIO()
    with _LOCK:
        canvas = Canvas(output, invariant=True)
        canvas.setTitle(printable(title))
        canvas.setCreator("puzzlelang")
        canvas.setAuthor(printable(author))
        keys: dict[int, list[str]] = {}
        for index, bookmark in enumerate(bookmarks):
            keys.setdefault(bookmark.page, []).append(str(index))
            canvas.addOutlineEntry(printable(bookmark.title), str(index), bookmark.level, closed=True)
        for number, page in enumerate(pages):
            canvas.setPageSize((page.width, page.height))
            for key in keys.get(number, ()):
                canvas.bookmarkPage(key)
            canvas.transform(1, 0, 0, -1, 0, page.height)
            canvas.setLineJoin(1)
            paper = Outline(rectangle(page.width / 2, page.height / 2, page.width, page.height), Style("paper"))
            _draw(canvas, [paper, *page.shapes], palette)
            canvas.showPage()
        canvas.save()
    return output.getvalue()


def png_bytes(scene: Scene, palette: Palette) -> bytes:
    output = BytesIO()
    scale = min(_PNG_SCALE, sqrt(_MOST_PIXELS / (scene.width * scene.height)))
    with _LOCK:
        document = pypdfium2.PdfDocument(pdf_bytes([scene], palette, ""))
        try:
            document[0].render(scale=scale).to_pil().save(output, "PNG", dpi=(300, 300))
        finally:
            document.close()
    return output.getvalue()


def _draw(canvas: Canvas, shapes: Iterable[Shape], palette: Palette) -> None:
    for shape in shapes:
        canvas.saveState()
        if isinstance(shape, Placed):
            canvas.transform(shape.scale, 0, 0, shape.scale, shape.x, shape.y)
            _draw(canvas, shape.shapes, palette)
        elif isinstance(shape, Text):
            _write(canvas, shape, palette)
        else:
            _paint(canvas, shape, palette)
        canvas.restoreState()


def _write(canvas: Canvas, text: Text, palette: Palette) -> None:
    runs = font_runs(printable(text.text), text.bold)
    widths = [canvas.stringWidth(run, font, text.size) for font, run in runs]
    canvas.transform(1, 0, 0, -1, text.x, text.y)
    canvas.setFillColor(palette[text.colour])
    x = -sum(widths) * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    for (font, run), width in zip(runs, widths, strict=True):
        canvas.setFont(font, text.size)
        canvas.drawString(x, 0, run)
        x += width


def _paint(canvas: Canvas, shape: Outline | Disc, palette: Palette) -> None:
    style, path = shape.style, canvas.beginPath()
    if isinstance(shape, Disc):
        path.circle(shape.x, shape.y, shape.radius)
        path.close()
    else:
        methods = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
        for letter, numbers in shape.steps:
            methods[letter](*numbers)
    if style.fill:
        canvas.setFillColor(palette[style.fill], alpha=style.opacity)
    if style.stroke:
        canvas.setStrokeColor(palette[style.stroke])
        canvas.setLineWidth(style.width)
        canvas.setLineCap(_CAPS[style.cap])
        canvas.setDash(list(style.dashes))
    canvas.drawPath(path, stroke=bool(style.stroke), fill=bool(style.fill), fillMode=FILL_NON_ZERO)

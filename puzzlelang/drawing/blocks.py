"""The blocks that sheets and pages are built from: boards and text, set in rows and columns."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlelang.drawing.banks import bank_scene
from puzzlelang.drawing.features import features_of
from puzzlelang.drawing.painter import board_scene
from puzzlelang.drawing.scene import Outline, Placed, Scene, Shape, Style, Text, rectangle, text_width, wrapped
from puzzlelang.drawing.views import View

INDENT = 16  # from the side of a board's picture to its grid
_MOST_LINES = 4  # of a title or a caption


def panel(view: View) -> Scene:
    """A board with its caption above and its parameters below."""
    features = features_of(view)
    board = board_scene(features)
    room = max(board.width - 2 * INDENT, 120)
    caption = paragraph(view.caption, 14, room, "muted")
    notes = column([paragraph(note, 16, room, most=None) for note in features.notes])
    parts = [padded(caption, INDENT, 6), board] if caption.shapes else [board]
    if notes.shapes:
        parts.append(padded(notes, INDENT, 0)._replace(height=notes.height + 8))
    if features.bank:
        parts.append(padded(bank_scene(features.bank, features.board.tiling, room), INDENT, 0))
    if view.legend:
        parts.append(padded(_legend(view.legend), INDENT, 0))
    parts += [padded(_indented(line, room), INDENT, 4) for line in view.lines]
    return column(parts)


def _legend(meanings: tuple[str, str]) -> Scene:
    def entry(colour: str, meaning: str) -> Scene:
        swatch = Scene(12, 16, [Outline(rectangle(6, 8, 6, 6), Style(colour, opacity=0.35))])
        return row([swatch, paragraph(meaning, 12, 200, "muted")], 5)

    return row([entry(*each) for each in zip(("highlight", "accent"), meanings, strict=True)], 14)


def _indented(line: str, room: float) -> Scene:
    indent = min(4 * (len(line) - len(line.lstrip())), room / 3)
    return row([Scene(indent, 0, []), paragraph(line, 12, room - indent, most=None)])


def paragraph(
    text: str, size: float, room: float, colour: str = "ink", bold: bool = False, most: int | None = _MOST_LINES
) -> Scene:
    """Text in lines no wider than `room`, cut short after the `most`."""
    reckoned = size * (1.08 if bold else 1)
    lines = wrapped(text, reckoned, room)
    if most and len(lines) > most:
        lines[most - 1 :] = [lines[most - 1][:-3] + "..."]
    shapes = [Text(0, size * (1 + 1.35 * n), line, size, colour, "start", bold) for n, line in enumerate(lines)]
    return Scene(max((text_width(line, reckoned) for line in lines), default=0), 1.35 * size * len(lines), shapes)


def bullets(sentences: Sequence[str], size: float, room: float) -> Scene:
    bullet = paragraph("•", size, room, "muted")._replace(width=size)
    return column([row([bullet, paragraph(sentence, size, room - size, most=None)]) for sentence in sentences])


def padded(scene: Scene, sides: float, top: float) -> Scene:
    return Scene(scene.width + 2 * sides, scene.height + top, [Placed(sides, top, scene.shapes)])


def fit(scene: Scene, width: float, height: float, largest: float) -> Scene:
    """The scene scaled to lie within a width and a height, but by no more than `largest`."""
    scale = min(largest, width / scene.width, height / scene.height)
    return Scene(scene.width * scale, scene.height * scale, [Placed(0, 0, scene.shapes, scale)])


def row(scenes: Sequence[Scene], gap: float = 0) -> Scene:
    shapes: list[Shape] = []
    x = 0.0
    for scene in scenes:
        shapes.append(Placed(x, 0, scene.shapes))
        x += scene.width + gap
    return Scene(x - gap, max(scene.height for scene in scenes), shapes)


def column(scenes: Sequence[Scene]) -> Scene:
    shapes: list[Shape] = []
    y = 0.0
    for scene in scenes:
        if scene.shapes:
            shapes.append(Placed(0, y, scene.shapes))
        y += scene.height
    return Scene(max((scene.width for scene in scenes), default=0), y, shapes)

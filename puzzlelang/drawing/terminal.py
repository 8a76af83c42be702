"""Draws boards in text."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, zip_longest

from puzzlelang.drawing import characters
from puzzlelang.drawing.canvas import Canvas, Row, plain
from puzzlelang.drawing.hexagon_canvas import HexagonCanvas
from puzzlelang.drawing.square_canvas import SquareCanvas
from puzzlelang.drawing.views import View

_GAP = 4
_CANVASES: dict[str, type[Canvas]] = {"squares": SquareCanvas, "hexagons": HexagonCanvas}


def text_picture(views: Sequence[View], *, colour: bool = False, ascii_only: bool = False, width: int = 80) -> str:
    """The boards as text: side by side if they fit in `width` columns, else one below the other.

    A board that is wider than that is drawn with each column as narrow as it can be.
    Highlighted cells stand in [brackets] and accented ones in <angles>; other places get a `!` or a `+`.
    """
    pictures = [_CANVASES[view.puzzle.board.tiling.name](view, ascii_only).rows(width) for view in views]
    widths = [max(map(len, picture)) + _GAP for picture in pictures]
    rows: list[Row] = []
    if sum(widths) - _GAP <= width:
        for parts in zip_longest(*pictures, fillvalue=plain("")):
            padded = (part + plain(" " * (room - len(part))) for part, room in zip(parts, widths, strict=True))
            rows.append([character for part in padded for character in part])
    else:
        rows = [row for picture in pictures for row in (plain(""), *picture)][1:]
    return "\n".join(_painted(row, colour) for row in rows)


def _painted(row: Row, colour: bool) -> str:
    text = "".join(character for character, _ in row).rstrip()
    if not colour:
        return text
    runs = ((name, "".join(c for c, _ in run)) for name, run in groupby(row[: len(text)], key=lambda pair: pair[1]))
    return "".join(f"\x1b[{characters.COLOURS[name]}m{run}\x1b[0m" if name else run for name, run in runs)

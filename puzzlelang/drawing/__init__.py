"""Pictures of boards: as text for a terminal, and as SVG, PNG and PDF.

    view ─ features ─┬─ terminal
                     └─ painter ─ blocks ─ sheets ─ svg, pdf

The painter, the blocks and the sheets each give a `Scene`.
The names below are imported when first used, so that a terminal picture does not pay for the others.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from puzzlelang.drawing.geometry import CELL, Geometry, geometry_of
    from puzzlelang.drawing.palette import DARK, LIGHT
    from puzzlelang.drawing.pictures import board_svg, render, svg_of
    from puzzlelang.drawing.terminal import text_picture
    from puzzlelang.drawing.views import View, differences, views_of

__all__ = [
    "CELL",
    "DARK",
    "LIGHT",
    "Geometry",
    "View",
    "board_svg",
    "differences",
    "geometry_of",
    "render",
    "svg_of",
    "text_picture",
    "views_of",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        if name in __all__:
            for module in ("views", "terminal", "palette", "geometry", "pictures"):
                if name in (names := vars(import_module(f"{__name__}.{module}"))):
                    return names[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

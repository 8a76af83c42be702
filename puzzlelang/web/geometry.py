"""Where the places of a board lie in its picture, as data for the scripts of `board/`."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.drawing.geometry import CELL, Geometry
from puzzlelang.drawing.scene import Point

Json = dict[str, Any]


@lru_cache(maxsize=4)  # the studio asks again after every edit
def geometry_json(geometry: Geometry, wanted: frozenset[Place]) -> Json:
    """The size of the picture, and the wanted places in it. All lengths are pixels, and a cell is `cell` wide.

    A place has a `name` and the points that it is `at`: several on the seam of a board that wraps, which repeats after
    its `period`. A cell also has `neighbours` and a `polygon`, the index of its outline around its centre.
    """
    board, polygons = geometry.board, dict[tuple[Point, ...], int]()
    outside = board.places(places.OUTSIDE)
    described: Json = {}
    for place in sorted(wanted):
        spot: Json = {"name": board.name(place), "at": [_rounded(at) for at in geometry.points(place)]}
        if place in outside:
            spot["outside"] = True
        elif board.sort(place) in places.CELLS:
            spot["polygon"] = polygons.setdefault(_outline(geometry, place), len(polygons))
            spot["neighbours"] = sorted(board.neighbours(place))
        described[str(place)] = spot
    return {
        "width": geometry.width,
        "height": geometry.height,
        "left": geometry.left,
        "top": geometry.top,
        "cell": CELL,
        "period": _period(geometry) if board.wraps else None,
        "polygons": list(polygons),
        "places": described,
    }


def _outline(geometry: Geometry, cell: Place) -> tuple[Point, ...]:
    x, y = geometry.point(cell)
    return tuple(_rounded((u - x, v - y)) for u, v in geometry.polygon(cell))


def _period(geometry: Geometry) -> Point:
    width, height = geometry.board.extent
    return width * CELL, height * CELL


def _rounded(point: Point) -> Point:
    """Whole numbers lose their `.0`, which shortens the page."""
    x, y = (round(value) if value == round(value) else round(value, 1) for value in point)
    return x, y

"""Where the places of a board lie in its picture, as data for the scripts of `board/`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.drawing.geometry import CELL, Geometry
from puzzlelang.drawing.shapes import Point
from puzzlelang.formats import describe_place

Json = dict[str, Any]


def geometry_json(geometry: Geometry, wanted: Iterable[Place]) -> Json:
    """The size of the picture, and the wanted places in it. All lengths are pixels, and a cell is `cell` wide.

    A place has a `name` and the points that it is `at`: several on the seam of a board that wraps, which repeats after
    its `period`. A cell also has `neighbours` and a `polygon`, the index of its outline around its centre.
    """
    board, polygons = geometry.board, dict[tuple[Point, ...], int]()
    neighbours, outside = _neighbours(board), board.places(places.OUTSIDE)
    described: Json = {}
    for place in sorted(wanted):
        spot: Json = {"name": describe_place(board, place), "at": [_rounded(at) for at in geometry.points(place)]}
        if place in outside:
            spot["outside"] = True
        elif board.sort(place) in places.CELLS:
            spot["polygon"] = polygons.setdefault(_outline(geometry, place), len(polygons))
            spot["neighbours"] = sorted(neighbours[place])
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


def _neighbours(board: Board) -> dict[Place, set[Place]]:
    found: dict[Place, set[Place]] = defaultdict(set)
    for one, other in map(board.ends, board.places(places.LINKS)):
        found[one].add(other)
        found[other].add(one)
    return found


def _outline(geometry: Geometry, cell: Place) -> tuple[Point, ...]:
    return tuple((x * CELL / 2, y * CELL / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))


def _period(geometry: Geometry) -> Point:
    return geometry.board.columns * CELL, geometry.board.rows * CELL


def _rounded(point: Point) -> Point:
    """Whole numbers lose their `.0`, which shortens the page."""
    x, y = (round(value) if value == round(value) else round(value, 1) for value in point)
    return x, y

"""Fits a sketch to another size or another tiling."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.board.tiling import Tiling
from puzzlelang.board.tilings import TILINGS
from puzzlelang.diagnostics import LimitError, PuzzlelangError
from puzzlelang.studio.work.rules import Rules, genre_of
from puzzlelang.studio.work.sketch import Sketch
from puzzlelang.support.limits import MAX_SIDE


def resized(rules: Rules, sketch: Sketch, side: str, cells: int) -> Sketch:
    """Adds or cuts rows at the bottom, or columns on the right. The clues beyond that side move with it."""
    wraps = is_big_hexagon = False
    with suppress(PuzzlelangError):
        genre = genre_of(rules)
        wraps, is_big_hexagon = genre.wraps, genre.is_big_hexagon
    rows, columns = (cells, sketch.columns) if side == "rows" else (sketch.rows, cells)
    if is_big_hexagon:  # both sides are one odd number
        if cells % 2 == 0:
            cells += 1 if cells > sketch.rows else -1
        rows = columns = cells
    old = replace(_board_of(sketch), wraps=wraps)
    return _moved(sketch, old, replace(old, rows=rows, columns=columns))


def retiled(sketch: Sketch, tiling: Tiling) -> Sketch:
    """What stands in cells keeps its row and column. What stands between them has no counterpart, and is left out."""
    if sketch.tiling == tiling.name:
        return sketch
    old = _board_of(sketch)
    return _moved(sketch, old, replace(old, tiling=tiling))


def _board_of(sketch: Sketch) -> Board:
    if not (1 <= sketch.rows <= MAX_SIDE and 1 <= sketch.columns <= MAX_SIDE):
        raise LimitError(f"the board is {sketch.rows}x{sketch.columns}, and the limit is {MAX_SIDE}x{MAX_SIDE}")
    return Board(sketch.rows, sketch.columns, tiling=TILINGS[sketch.tiling])


def _moved(sketch: Sketch, old: Board, new: Board) -> Sketch:
    def target(place: Place) -> Place | None:
        """Where a place lies on the new board, if it is still there."""
        if place >= places.OFF_BOARD:
            return place
        sort = old.sort(place)
        if place not in old.of_sort(sort):
            return None
        if sort in places.CELLS | places.OUTSIDE:
            row, column = old.position(place)
            row = new.rows + 1 if row > old.rows else row
            column = new.columns + 1 if column > old.columns else column
            moved = new.cell(row, column)
            return moved if moved in new.of_sort(sort) else None
        if old.tiling is not new.tiling or place not in new.of_sort(sort):
            return None
        is_rejoined = sort in places.LINES and old.ends(place) != new.ends(place)  # as on the seam of a torus
        return None if is_rejoined else place

    tokens = {
        name: {moved: token for place, token in grid.items() if (moved := target(place)) is not None}
        for name, grid in sketch.tokens.items()
    }
    figures = {}
    for name, grid in sketch.figures.items():
        cut = (figure._replace(cells=tuple(filter(None, map(target, figure.cells)))) for figure in grid)
        figures[name] = [figure for figure in cut if figure.cells]
    return Sketch(new.rows, new.columns, tokens, figures, sketch.metadata, new.tiling.name)

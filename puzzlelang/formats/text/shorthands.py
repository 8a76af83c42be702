"""Two habits of those who trade grids of digits: `0` for an empty cell, and a whole square on one line."""

from __future__ import annotations

from dataclasses import replace
from math import isqrt

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.formats.layout import make_board
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Clue, Genre
from puzzlelang.model.puzzle import Puzzle

_ZERO = Clue((0,))
_LEAST_SQUARE = 4


def without_zeros(puzzle: Puzzle) -> Puzzle:
    """The puzzle with blanks for the zeros of a grid that has no other blanks, where no clue can be 0."""
    clues, warnings = dict(puzzle.clues), list(puzzle.warnings)
    for name, grid in puzzle.clues.items():
        given = puzzle.genre.givens[name]
        zeros = sum(clue == _ZERO for clue in grid.values())
        if not zeros or given.kind != places.CELLS or given.full or len(grid) < len(puzzle.board.cells):
            continue
        if _cannot_be_zero(puzzle.genre, name):
            clues[name] = {place: clue for place, clue in grid.items() if clue != _ZERO}
            warnings.append(f"each `0` in `{name}` is read as an empty cell")
        elif 2 * zeros > len(grid) > 1:
            warnings.append(f"each `0` in `{name}` is read as a clue; write `.` for an empty cell")
    return replace(puzzle, clues=clues, warnings=tuple(warnings)) if warnings else puzzle


def as_square(puzzle: Puzzle) -> Puzzle | None:
    """The puzzle whose rows, set end to end, make this one's single row, if there is one."""
    line, side = puzzle.board, isqrt(puzzle.board.columns)
    filled = [puzzle.genre.givens[name] for name, grid in puzzle.clues.items() if grid]
    if line.rows > 1 or side**2 != line.columns or side < _LEAST_SQUARE or line.holes or puzzle.marks:
        return None
    if any(puzzle.figures.values()) or any(given.kind not in (places.CELLS, places.WHOLE) for given in filled):
        return None
    board = make_board(puzzle.genre, side, side, None)
    moved: dict[Place, Place] = dict(zip(sorted(line.cells), sorted(board.cells), strict=True))
    clues = {name: {moved.get(at, at): clue for at, clue in grid.items()} for name, grid in puzzle.clues.items()}
    return replace(puzzle, board=board, clues=clues)


def _cannot_be_zero(genre: Genre, name: str) -> bool:
    """Whether each clue of the grid is the number in its cell, and those start above 0."""
    for demand in (demand for rule in genre.rules for demand in rule.demands if demand.grid == name):
        match demand.statement:
            case ex.Compare("=", ex.Read(found), ex.Read(shown)) if shown == name and found in genre.unknowns:
                low = genre.unknowns[found].low
                return isinstance(low, ex.Int) and low.value > 0 and genre.meanings is None
    return False

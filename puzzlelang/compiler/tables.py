"""The rows of the tables that strategies ask for. A listing quotes each function's first paragraph."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from puzzlelang.board.places import LINKS, Place
from puzzlelang.model.puzzle import Puzzle

Rows = Iterator[tuple[int, ...]]

_LARGE_REGION, _LARGE_COUNT = 12, 4


def reach(puzzle: Puzzle, grid: str, groups: Literal["apart", "touching", "shared", "open"]) -> Rows:
    """(K,X,D): X is D steps from the clue K, which is fewer than its number, by a way that its group may take.

    A group avoids the other clues, and also their neighbours if groups lie `apart`. In `shared` groups equal numbers
    may meet, and a `?` has no rows and is no obstacle. Nor is any clue of an `open` grid, as it may be taken away.
    """
    board, sizes = puzzle.board, numbers(puzzle, grid)
    cells, steps = board.cells, [join.beyond.offset for join in board.tiling.joins(LINKS)]
    shift = board.quick_shift
    claims: dict[Place, set[Place | None]] = {}
    for clue, size in sizes.items():
        if groups != "open" and (size is not None or groups != "shared"):
            for step in (0, *steps) if groups == "apart" else (0,):
                claims.setdefault(shift(clue, step), set()).add(size if groups == "shared" else clue)
    for clue, size in sizes.items():
        if size is None and groups in ("shared", "open"):
            continue
        own = {size if groups == "shared" else clue}
        seen, front, distance = {clue}, [clue], 0
        while front:
            yield from [(clue, cell, distance) for cell in front]
            distance += 1
            if size is not None and distance >= size:
                break
            beside = {shift(cell, step) for cell in front for step in steps} - seen
            front = sorted(cell for cell in beside if cell in cells and claims.get(cell, own) == own)
            seen |= beside


def boxes(puzzle: Puzzle, grid: str, sized: bool, alone: bool) -> Rows:
    """(B,K,X,H,W): the rectangle B, from the corner X, H high and W wide, may be the group of the clue K.

    If `sized`, its area is the clue's number. If `alone`, it holds no other clue.
    """
    board, sizes, serial = puzzle.board, numbers(puzzle, grid), 0
    cell = board.tiling.cell
    blocked = [[0] * (board.columns + 1)]  # the cells that are in the way, above and to the left of each vertex
    for row in range(1, board.rows + 1):
        total, above = 0, blocked[-1]
        blocked.append([0])
        for column in range(1, board.columns + 1):
            total += (alone and cell(row, column) in sizes) or cell(row, column) in board.holes
            blocked[-1].append(above[column] + total)
    for clue, size in sizes.items():
        row, column = board.tiling.position(clue)
        for high, wide in _sides(board.rows, board.columns, size if sized else None):
            for y in range(max(0, row - high), min(row - 1, board.rows - high) + 1):
                top, bottom = blocked[y], blocked[y + high]
                for x in range(max(0, column - wide), min(column - 1, board.columns - wide) + 1):
                    if bottom[x + wide] - bottom[x] - top[x + wide] + top[x] == int(alone):
                        serial += 1
                        yield serial, clue, cell(y + 1, x + 1), high, wide


def _sides(rows: int, columns: int, area: int | None) -> Iterator[tuple[int, int]]:
    for high in range(1, rows + 1):
        if area is None:
            yield from ((high, wide) for wide in range(1, columns + 1))
        elif area and area % high == 0:
            yield high, area // high


def large_regions(puzzle: Puzzle, grid: str, regions: str) -> Rows:
    """(K,I,X): X is the I-th cell of the region of the clue K, which is large enough to be counted cell by cell."""
    large = {cell: cells for cells in puzzle.figures[regions].values() if len(cells) >= _LARGE_REGION for cell in cells}
    for clue, number in numbers(puzzle, grid).items():
        if clue in large and number is not None and _LARGE_COUNT <= number < len(large[clue]):
            yield from ((clue, index, cell) for index, cell in enumerate(large[clue], 1))


def numbers(puzzle: Puzzle, grid: str) -> dict[Place, int | None]:
    """The places that the grid's name stands for, each with the number that it shows, if it does."""
    by_symbols = puzzle.genre.givens[grid].form == "symbols"
    entries = {place: clue.entries for place, clue in puzzle.clues[grid].items() if by_symbols or not clue.is_symbol}
    return {place: shown[0] if shown and isinstance(shown[0], int) else None for place, shown in entries.items()}

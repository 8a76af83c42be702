"""Facts that a pass asks for, which are quicker to list here than to derive in the grounder."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Puzzle

Fact = tuple[Any, ...]
"""A predicate's name, and its arguments."""

_LARGE_REGION, _LARGE_COUNT = 12, 4


class Table(NamedTuple):
    rows: Callable[..., Iterator[Fact]]
    settings: tuple[Any, ...]

    def facts(self, puzzle: Puzzle) -> Iterator[Fact]:
        return self.rows(puzzle, *self.settings)


def reach(puzzle: Puzzle, grid: str, groups: Literal["apart", "parts", "shared"]) -> Iterator[Fact]:
    """near(K, X, D): X is D steps from the clue K, which is fewer than its number, by a way that its group may take.

    A group avoids the other clues, and also their neighbours if groups lie `apart`. In `shared` groups equal numbers
    may meet, and a `?` is no obstacle.
    """
    board, sizes = puzzle.board, _sizes(puzzle, grid)
    cells, steps = board.cells, [2 * way.offset for way in places.ORTHOGONAL]
    claims: dict[Place, set[Place | None]] = {}
    for clue, size in sizes.items():
        if size is not None or groups != "shared":
            for step in (0, *steps) if groups == "apart" else (0,):
                claims.setdefault(board.shift(clue, step), set()).add(size if groups == "shared" else clue)
    for clue, size in sizes.items():
        if size is None and groups == "shared":
            continue
        own = {size if groups == "shared" else clue}
        seen, front, distance = {clue}, [clue], 0
        while front:
            yield from (("near", clue, cell, distance) for cell in front)
            distance += 1
            if size is not None and distance >= size:
                break
            beside = {board.shift(cell, step) for cell in front for step in steps} - seen
            front = sorted(cell for cell in beside if cell in cells and claims.get(cell, own) == own)
            seen |= beside


def rectangles(puzzle: Puzzle, grid: str, sized: bool) -> Iterator[Fact]:
    """box(K, X, H, W): a rectangle from the corner X holds the clue K and no other; if `sized`, of that area."""
    board, sizes = puzzle.board, _sizes(puzzle, grid)
    blocked = [[0] * (board.columns + 1)]  # clues and holes above and to the left of each vertex
    for row in range(1, board.rows + 1):
        total, above = 0, blocked[-1]
        blocked.append([0])
        for column in range(1, board.columns + 1):
            total += places.cell(row, column) in sizes or places.cell(row, column) in board.holes
            blocked[-1].append(above[column] + total)
    for clue, size in sizes.items():
        row, column = places.position(clue)
        for high in range(1, board.rows + 1):
            widths = range(1, board.columns + 1) if size is None or not sized else [size // high] * (size % high == 0)
            for wide in filter(None, widths):
                for y in range(max(0, row - high), min(row - 1, board.rows - high) + 1):
                    top, bottom = blocked[y], blocked[y + high]
                    for x in range(max(0, column - wide), min(column - 1, board.columns - wide) + 1):
                        if bottom[x + wide] - bottom[x] - top[x + wide] + top[x] == 1:
                            yield "box", clue, places.cell(y + 1, x + 1), high, wide


def counted(puzzle: Puzzle, grid: str, regions: str) -> Iterator[Fact]:
    """The clues whose regions are worth a counter, with the size and the cells of each region."""
    large = {cell: cells for cells in puzzle.figures[regions].values() if len(cells) >= _LARGE_REGION for cell in cells}
    for clue, number in _sizes(puzzle, grid).items():
        if clue in large and number is not None and _LARGE_COUNT <= number < len(large[clue]):
            yield from (("counted", clue), ("counted", clue, len(large[clue])))
            yield from (("counted", clue, index, cell) for index, cell in enumerate(large[clue], 1))


def _sizes(puzzle: Puzzle, grid: str) -> dict[Place, int | None]:
    entries = ((place, clue.entries[0]) for place, clue in puzzle.clues[grid].items() if clue.entries)
    return {place: entry if isinstance(entry, int) else None for place, entry in entries}

"""What makes an answer and its givens look like a real puzzle, as literals that a sampler assumes where it can.

Nothing here knows what a grid stands for. Each 3x3 window should be neither blank nor full, and so the answer reaches
every part of the board.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.workbench.boards import is_optional
from puzzlelang.workbench.probes.open_board import OpenBoard
from puzzlelang.workbench.results import Spot

_WINDOW = 3

Focus = Callable[[Place], bool]


def answer_wishes(board: OpenBoard, focus: Focus) -> tuple[list[int], list[int]]:
    """That every window has something of each kind; and, less urgently, that it has a fair share."""
    needs, shares = [], []
    for unknown in board.puzzle.genre.shown:
        grid = {place: values for (name, place), values in board.shown.items() if name == unknown.name}
        for window in _windows(board.puzzle.board, grid, focus):
            if unknown.form != "number" or unknown.blank:
                blank = [grid[place].get(None, -board.true) for place in window]
                filled = [-literal for literal in blank]
                wanted = [filled] if unknown.form == "symbols" else [blank, filled]
                for literals in wanted:
                    needs.append(board.at_least(1, literals))
                    shares.append(board.at_least(len(window) // 4, literals))
            if unknown.form in ("number", "symbols"):
                values = sorted({value for place in window for value in grid[place] if value is not None})
                alike = ([grid[place].get(value, -board.true) for place in window] for value in values)
                needs.append(-board.any_of([[board.at_least(2 * len(window) // 3 + 1, each)] for each in alike]))
        largest = max(9, board.puzzle.board.rows, board.puzzle.board.columns)
        large = [[literal] for values in grid.values() for value, literal in values.items() if (value or 0) > largest]
        if large:
            needs.append(-board.any_of(large))
    return needs, shares


def given_wishes(board: OpenBoard, focus: Focus) -> tuple[list[int], list[int]]:
    """That numbers which are only labels stand at most twice; and that givens are scattered thinly."""
    genre, varied, scattered = board.puzzle.genre, [], []
    for name, palette in board.palettes.items():
        if not is_optional(genre.givens[name]):
            continue
        filled = {place: literal for (grid, place), literal in board.filled.items() if grid == name}
        if not palette.required:
            for window in _windows(board.puzzle.board, filled, focus):
                literals = [filled[place] for place in window]
                scattered += [board.at_least(1, literals), -board.at_least(4, literals)]
        spots: list[Spot] = [(name, place) for place in palette.places]
        if palette.low < palette.high and name not in genre.clue_grids:
            for number in range(palette.low, palette.high + 1):
                fixed = sum(clue.entries == (number,) for clue in board.puzzle.clues[name].values())
                varied.append(-board.at_least(max(1, 3 - fixed), [board.numbered(spot, number) for spot in spots]))
    return varied, scattered


def _windows(board: Board, among: Iterable[Place], focus: Focus) -> Iterator[list[Place]]:
    """The places inside each window whose middle is in focus; for edges and vertices, not those on its outline."""
    spots = [(place, *board.address(place)) for place in among if place < places.OFF_BOARD]
    for top in range(1, max(1, board.rows - _WINDOW + 1) + 1):
        band = [(place, x) for place, y, x in spots if 0 <= y - top <= _WINDOW - 1]
        for left in range(1, max(1, board.columns - _WINDOW + 1) + 1):
            if focus(board.cell(top + 1, left + 1)):
                window = [place for place, x in band if 0 <= x - left <= _WINDOW - 1]
                if len(window) > 1:
                    yield window

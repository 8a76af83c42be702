"""The symmetries that the clues of a generated puzzle can have."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Kind, Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tilings import TILINGS
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean
from puzzlelang.model.genre import Given
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_optional
from puzzlelang.workbench.results import Spot

SYMMETRIES = list(dict.fromkeys(name for tiling in TILINGS.values() for name in tiling.symmetries))


def check_symmetry(symmetry: str, puzzle: Puzzle) -> None:
    board, fitting = puzzle.board, puzzle.board.symmetries
    if symmetry not in SYMMETRIES:
        hint = did_you_mean(symmetry, SYMMETRIES, "choose from " + ", ".join(board.tiling.symmetries))
        raise PuzzlelangError(f"there is no symmetry `{symmetry}`", hint=hint)
    if symmetry not in fitting:
        if board.tiling is SQUARES and symmetry in SQUARES.symmetries:
            raise PuzzlelangError(f"`{symmetry}` needs a square board", hint="choose `half-turn`, or a mirror")
        hint = "choose from " + ", ".join(fitting)
        if board.tiling is not SQUARES:
            hint += "; `--with big-hexagon` has more"
        raise PuzzlelangError(f"this board of {board.tiling.name} has no symmetry `{symmetry}`", hint=hint)
    if symmetry != "none" and not any(map(is_optional, puzzle.genre.givens.values())):
        raise PuzzlelangError(
            f"{puzzle.genre.title} has no clues that could be placed symmetrically", hint="leave out the symmetry"
        )


def turnings(board: Board) -> list[Callable[[Place], Place | None]]:
    """Each turn or mirroring that carries the board onto itself, as what it does to a place."""
    tiling, cells = board.tiling, board.whole.cells
    turns = (partial(tiling.image, board, turn=turn) for turn in range(2 * tiling.rotations))
    return [image for image in turns if all(image(cell) in cells for cell in cells)]


def orbit(puzzle: Puzzle, spot: Spot, symmetry: str) -> list[Spot]:
    """The clues that come and go with this one. Of several grids on the same places, only the first is symmetric."""
    leading: dict[Kind, Given] = {}
    for given in filter(is_optional, puzzle.genre.givens.values()):
        leading.setdefault(given.kind, given)
    own = puzzle.genre.givens[spot[0]]
    if symmetry == "none" or leading.get(own.kind) is not own:
        return [spot]
    grids = [given for given in leading.values() if given is own or given.kind | own.kind <= places.OUTSIDE]
    mirrored = puzzle.board.images(spot[1], symmetry)
    return [(given.name, place) for given in grids for place in mirrored if place in puzzle.board.places(given.kind)]

"""The symmetries that the clues of a generated puzzle can have."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Kind, Place
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean
from puzzlelang.model.genre import Given
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_optional
from puzzlelang.workbench.results import Spot

SYMMETRIES = {
    "none": (0,),
    "half-turn": (0, 2),
    "quarter-turn": (0, 1, 2, 3),
    "left-right": (0, 4),
    "top-bottom": (0, 6),
    "both-mirrors": (0, 2, 4, 6),
    "diagonal": (0, 5),
}
"""The turns of each, as `places.turned` counts them."""


def check_symmetry(symmetry: str, puzzle: Puzzle) -> None:
    board = puzzle.board
    if symmetry not in SYMMETRIES:
        hint = did_you_mean(symmetry, SYMMETRIES, "choose from " + ", ".join(SYMMETRIES))
        raise PuzzlelangError(f"there is no symmetry `{symmetry}`", hint=hint)
    if board.rows != board.columns and any(turn % 2 for turn in SYMMETRIES[symmetry]):
        raise PuzzlelangError(f"`{symmetry}` needs a square board", hint="choose `half-turn`, or a mirror")
    if symmetry != "none" and not any(map(is_optional, puzzle.genre.givens.values())):
        raise PuzzlelangError(
            f"{puzzle.genre.title} has no clues that could be placed symmetrically", hint="leave out the symmetry"
        )


def _images(board: Board, place: Place, symmetry: str) -> list[Place]:
    """The place, and all that the symmetry carries it to."""
    (y, x), down, across = places.coordinates(place), board.rows + 1, board.columns + 1
    turned = (places.turned(y - down, x - across, turn) for turn in SYMMETRIES[symmetry])
    layer = place - place % places.LAYER
    return sorted({layer + (dy + down) * places.STRIDE + dx + across for dy, dx in turned})


def orbit(puzzle: Puzzle, spot: Spot, symmetry: str) -> list[Spot]:
    """The clues that come and go with this one. Of several grids on the same places, only the first is symmetric."""
    leading: dict[Kind, Given] = {}
    for given in filter(is_optional, puzzle.genre.givens.values()):
        leading.setdefault(given.kind, given)
    own = puzzle.genre.givens[spot[0]]
    if symmetry == "none" or leading.get(own.kind) is not own:
        return [spot]
    grids = [given for given in leading.values() if given is own or given.kind | own.kind <= places.OUTSIDE]
    mirrored = _images(puzzle.board, spot[1], symmetry)
    return [(given.name, place) for given in grids for place in mirrored if place in puzzle.board.places(given.kind)]

"""The words that name shapes, or take them from a bank."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.banks import supplies
from puzzlelang.checker.counterparts import no_meaning
from puzzlelang.checker.primitives.registry import primitive
from puzzlelang.checker.values import Grid, Shape, Value
from puzzlelang.model import shapes
from puzzlelang.model.genre import Given
from puzzlelang.model.grids.figures import Shapes


@primitive
def taken_from(areas: Argument, bank: Argument) -> Value:
    """Each area has a shape of the bank, turned or mirrored, and none is used more often than the bank holds it.
    Example: taken_from(groups(shaded), bank)"""
    match bank.value:
        case Grid(Given(content=Shapes()) as given):
            return supplies(given, areas, "<=")
    raise bank.misfit("a bank of shapes", "declare one: `given bank: shapes = pentominoes`")


def _lettered(tiling: Tiling, word: str, patterns: dict[str, str], letter: Argument) -> Shape:
    if tiling is not SQUARES:
        raise no_meaning(f"`{word}`", tiling, letter.span, "give the shapes in a bank")
    return Shape(tuple((places.letter_number(name), each) for name, each in patterns.items()), letter.number())


@primitive
def pentomino(tiling: Tiling, letter: Argument) -> Value:
    """The shape of five cells that a letter names: F, I, L, N, P, T, U, V, W, X, Y or Z. It is for `same_shape`.
    Example: for each c in clues: same_shape(group(shaded, c), pentomino(clues(c)))"""
    return _lettered(tiling, "pentomino", shapes.PENTOMINOES, letter)


@primitive
def tetromino(tiling: Tiling, letter: Argument) -> Value:
    """The shape of four cells that a letter names: I, L, O, S or T. It is for `same_shape`.
    Example: for each c in clues: same_shape(group(shaded, c), tetromino(clues(c)))"""
    return _lettered(tiling, "tetromino", shapes.TETROMINOES, letter)

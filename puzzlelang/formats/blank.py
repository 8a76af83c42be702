"""A puzzle without clues."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.layout import make_board
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Figures, Puzzle


def blank_puzzle(genre: Genre, rows: int, columns: int) -> Puzzle:
    """The puzzle of that size with no clues, and each parameter at its default."""
    puzzle = empty_puzzle(genre, rows, columns)
    for given in genre.givens.values():
        if given.has_no_blanks or (given.is_parameter and given.default is None):
            name = given.name
            hint = f"add `--set {name}=VALUE`" if given.is_parameter else f"give a puzzle file that has `{name}:`"
            raise PuzzlelangError(f"{genre.title} has no blank puzzle, since it needs `{name}`", hint=hint)
    return puzzle


def empty_puzzle(genre: Genre, rows: int, columns: int) -> Puzzle:
    """The same, even if it lacks what every puzzle of the genre needs, such as regions."""
    board, givens = make_board(genre, rows, columns, None), genre.givens.items()
    clues = {name: {places.PARAMETER: given.default} if given.default else {} for name, given in givens}
    figures: dict[str, Figures] = {name: {} for name, given in givens if given.has_figures}
    return Puzzle(genre, board, clues, figures, name=f"{rows}x{columns}", warnings=genre.warnings)

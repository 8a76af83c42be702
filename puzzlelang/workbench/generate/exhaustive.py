"""Goes through all puzzles that have an answer, which alone can prove that none is unique."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.workbench.boards import with_requirements_as_rules
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.generate.sampler import everywhere, keep_to_order
from puzzlelang.workbench.generate.wishes import answer_wishes, given_wishes
from puzzlelang.workbench.probes.open_board import Filling, OpenBoard, open_grids
from puzzlelang.workbench.probes.verdicts import is_unique

_CONFLICTS_TO_A_PUZZLE = 100


class ExhaustiveSearch:
    """It draws no cages or paths. Once it is `exhausted`, it has given every unique puzzle without those."""

    def __init__(self, recipe: Recipe) -> None:
        self.genre = recipe.start.genre
        palettes, regions = open_grids(recipe.start)
        strict = replace(recipe.start, genre=with_requirements_as_rules(self.genre))
        self.board = board = OpenBoard(strict, recipe.patterned(palettes), regions)
        keep_to_order(board, recipe)
        needs, _ = answer_wishes(board, everywhere)
        varied, _ = given_wishes(board, everywhere)
        self.wishes = needs + varied  # so that the best-looking come first
        self.exhausted = False

    def search(self, many: int) -> Filling | None:
        """The next unique puzzle, if it is among so many."""
        for _ in range(many):
            found = self.board.filling(self.wishes, _CONFLICTS_TO_A_PUZZLE * many)
            if found is False and (blamed := [wish for wish in self.wishes if wish in self.board.core]):
                self.wishes.remove(blamed[0])
                continue
            if not isinstance(found, tuple):
                self.exhausted = found is False
                break
            filling, literals = found
            self.board.forbid(literals)
            puzzle = replace(filling.puzzle, genre=self.genre, marks={})
            if is_unique(puzzle):
                return filling._replace(puzzle=puzzle)
        return None

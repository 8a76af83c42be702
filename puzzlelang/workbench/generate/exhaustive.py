"""Goes through all puzzles that have an answer, which alone can prove that none is unique."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.workbench.generate.order import cell_grids
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.generate.sampler import everywhere, keep_to_order
from puzzlelang.workbench.generate.wishes import answer_wishes, given_wishes
from puzzlelang.workbench.probes.open_board import Filling, OpenBoard, open_grids
from puzzlelang.workbench.probes.verdicts import is_unique


class ExhaustiveSearch:
    """It draws no cages or paths. Once it is `exhausted`, it has given every unique puzzle without those."""

    def __init__(self, recipe: Recipe) -> None:
        self.genre = genre = recipe.start.genre
        strict = replace(genre, rules=genre.rules + genre.requirements, fingerprint=f"{genre.fingerprint} required")
        palettes, regions = open_grids(recipe.start)
        for given in cell_grids(recipe.start) if recipe.order.pattern else ():
            marked = [place for place in palettes[given.name].places if place in (recipe.order.pattern or ())]
            palettes[given.name] = palettes[given.name]._replace(places=marked, required=recipe.is_required(given.name))
        self.board = board = OpenBoard(replace(recipe.start, genre=strict), palettes, regions)
        keep_to_order(board, recipe)
        self.wishes = (
            answer_wishes(board, everywhere)[0] + given_wishes(board, everywhere)[0]
        )  # so that the best-looking come first
        self.exhausted = False

    def search(self, many: int) -> Filling | None:
        """The next unique puzzle, if it is among so many."""
        for _ in range(many):
            found = self.board.filling(self.wishes, 100 * many)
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

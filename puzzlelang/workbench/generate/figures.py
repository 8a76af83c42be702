"""Draws cages and paths over an answer, cell by cell, as far as the rules about them hold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator import Undecided
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import is_sound
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.probes.open_board import Filling

Cells = tuple[Place, ...]

_SIZES = {"cages": (2, 2, 2, 3, 3, 4), "paths": (4, 5, 6)}  # to aim for
_LONGEST_DETOUR = 3  # cells that a figure grows on by, though it does not fit as it is


def with_figures(recipe: Recipe, draft: Filling, name: str, before: Puzzle, is_new: Callable[[Place], bool]) -> Filling:
    """Keeps the setter's figures and those from `before` that still fit. New ones start at new cells."""
    start, board = recipe.start, draft.puzzle.board
    grower = _FigureGrower(recipe, _only(draft, name, start), name)
    for key, cells in before.figures[name].items():
        if key not in start.figures[name]:
            grower.draw(cells)
    seeds = [cell for cell in sorted(board.cells) if is_new(cell)]
    recipe.random.shuffle(seeds)
    shortest = 3 if start.genre.givens[name].form == "paths" and len(board.cells) > 9 else 2
    for least in range(shortest, 0, -1):  # single cells serve a genre that requires every cell to be covered
        for seed in seeds:
            if seed not in grower.taken and len(cells := grower.grown(seed)) >= least:
                grower.draw(cells)
        if (grower.taken or least == 2) and is_sound(grower.draft.puzzle):
            break
    return grower.draft


def renumbered(puzzle: Puzzle, names: Sequence[str]) -> Puzzle:
    """The puzzle with its figures counted as a file of it would count them."""
    figures, clues = dict(puzzle.figures), dict(puzzle.clues)
    for name in names:
        keys = {key: places.figure(index) for index, key in enumerate(sorted(figures[name]))}
        figures[name] = {new: figures[name][key] for key, new in keys.items()}
        clues[name] = {new: clues[name][key] for key, new in keys.items() if key in clues[name]}
    return replace(puzzle, figures=figures, clues=clues)


def _only(draft: Filling, name: str, source: Puzzle) -> Filling:
    figures, clues = {name: source.figures[name]}, {name: source.clues[name]}
    puzzle = draft.puzzle
    return draft._replace(puzzle=replace(puzzle, figures=puzzle.figures | figures, clues=puzzle.clues | clues))


class _FigureGrower:
    def __init__(self, recipe: Recipe, draft: Filling, name: str) -> None:
        self.recipe, self.draft, self.name = recipe, draft, name
        genre = draft.puzzle.genre
        self.form = genre.givens[name].form
        self.truths = [rule.truth for rule in genre.rules if name in rule.truth.grids()]
        self.taken = {cell for cells in draft.puzzle.figures[name].values() for cell in cells}
        self.numbers: list[int | None] = [None]
        if name in recipe.measurer.measures:
            self.numbers = [0]
        elif any(node.grid == name for truth in self.truths for node in truth.find(ex.Read)):
            low, high = genre.givens[name].limits or (1, len(draft.puzzle.board.cells))
            self.numbers = list(recipe.random.sample(range(low, high + 1), min(high + 1 - low, 50)))
        # To try a figure out, all else that takes time to read is left off the board.
        others = {each: recipe.start.clues[each] for each in recipe.inert}
        self.bare = draft._replace(puzzle=replace(draft.puzzle, clues=draft.puzzle.clues | others))

    def grown(self, seed: Place) -> Cells:
        """The largest figure that fits, on a random way from the seed."""
        board, random = self.draft.puzzle.board, self.recipe.random
        cells: Cells = (seed,)
        best: Cells = cells
        most = max(board.rows, board.columns) - (self.form == "cages")  # a cage as large as a row may say nothing
        for _ in range(max(2, min(most, random.choice(_SIZES[self.form]))) - 1):
            tips = cells[-1:] if self.form == "paths" else cells
            free = sorted({other for tip in tips for other in board.neighbours(tip)} - self.taken - set(cells))
            if not free or len(cells) >= len(best) + _LONGEST_DETOUR:
                break
            longer = [(*cells, other) for other in random.sample(free, len(free))]
            fitting = next((each for each in longer if self._added(self.bare, each)), None)
            cells, best = fitting or longer[0], fitting or best
        return best

    def draw(self, cells: Cells) -> None:
        if self.taken.isdisjoint(cells) and (drawn := self._added(self.draft, cells)):
            self.draft = drawn
            self.taken.update(cells)

    def _added(self, draft: Filling, cells: Cells) -> Filling | None:
        name, puzzle = self.name, draft.puzzle
        key = max(puzzle.figures[name], default=places.figure(0) - 1) + 1
        figures = {name: puzzle.figures[name] | {key: cells if self.form == "paths" else tuple(sorted(cells))}}
        for number in self.numbers:
            clues = {name: puzzle.clues[name] | ({} if number is None else {key: Clue((number,))})}
            trial = draft._replace(puzzle=replace(puzzle, figures=puzzle.figures | figures, clues=puzzle.clues | clues))
            read = self.recipe.measurer.read(trial) if name in self.recipe.measurer.measures else trial
            try:
                if read and all(map(Evaluation(*read).value, self.truths)):
                    return read
            except Undecided:
                return None
        return None

"""Fits the inert clues, the cages and the paths to a finished answer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from puzzlelang import evaluator
from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.evaluator.blame import blame
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import accepts, is_sound, with_clues, without
from puzzlelang.workbench.generate.conventions import is_half_cell
from puzzlelang.workbench.generate.figures import with_figures
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.probes.open_board import Filling
from puzzlelang.workbench.results import Spot

_ROUNDS = 12  # of random tokens, for a clue that has to stand


def fitted(recipe: Recipe, draft: Filling, before: Puzzle, is_new: Callable[[Place], bool]) -> Filling | None:
    """The draft with such clues where they stood `before`, and at the new places all that it can hold.

    None if its answer then breaks a rule.
    """
    puzzle = replace(draft.puzzle, clues=draft.puzzle.clues | {name: recipe.start.clues[name] for name in recipe.inert})
    wanted = {name: _places(recipe, puzzle, name, before, is_new) for name in recipe.inert}
    read = draft._replace(puzzle=puzzle)
    for turn in range(_ROUNDS):
        blanks = {
            (name, place): token
            for name in recipe.inert
            for place in wanted[name]
            if place not in read.puzzle.clues[name]
            for token in _token(recipe, name, place, None if turn else before)
        }
        if turn and not any(len(recipe.tokens(*spot, 2)) > 1 for spot in blanks):
            break
        puzzle = with_clues(read.puzzle, blanks)
        refused = [spot for name in recipe.inert for spot in _refused(puzzle, name) if spot in blanks]
        if not (measured := recipe.measurer.read(read._replace(puzzle=without(puzzle, refused)))):
            return None
        read = measured
    for name in recipe.figures:
        read = with_figures(recipe, read, name, before, is_new)
    read = read._replace(puzzle=without(read.puzzle, _idle_halves(recipe, read.puzzle)))
    complete = all(read.puzzle.clues[name].keys() >= set(wanted[name]) for name in wanted if recipe.is_required(name))
    return read if complete and is_right(read) else None


def is_right(filling: Filling) -> bool:
    """Whether the puzzle is one of its genre, and the answer is one of the puzzle."""
    return accepts(*filling) and is_sound(filling.puzzle)


def _places(recipe: Recipe, puzzle: Puzzle, name: str, before: Puzzle, is_new: Callable[[Place], bool]) -> list[Place]:
    """A clue about a whole region stands in its first cell, where solvers expect it."""
    palette, regions, order = recipe.inert[name], recipe.measurer.measures[name].regions, recipe.order
    everywhere = palette.required or name in recipe.whole
    chosen = [place for place in palette.places if everywhere or place in before.clues[name] or is_new(place)]
    if not regions or order.pattern or (order.symmetry != "none" and name not in recipe.whole):
        return chosen
    unclued = (cells for cells in puzzle.figures[regions].values() if puzzle.clues[name].keys().isdisjoint(cells))
    return [min(cells) for cells in unclued if not set(cells).isdisjoint(chosen)]


def _token(recipe: Recipe, name: str, place: Place, before: Puzzle | None) -> list[Clue]:
    return [before.clues[name][place]] if before and place in before.clues[name] else recipe.tokens(name, place, 1)


def _idle_halves(recipe: Recipe, puzzle: Puzzle) -> list[Spot]:
    """The halves of split cells that have nothing to count."""
    halves = (name for name in recipe.whole if is_half_cell(puzzle.genre, name))
    zeros = ((name, place) for name in halves for place, clue in puzzle.clues[name].items() if clue.entries == (0,))
    return [(name, place) for name, place in zeros if place not in recipe.start.clues[name]]


def _refused(puzzle: Puzzle, name: str) -> set[Spot]:
    """Where the requirements about a grid fail."""
    evaluation = Evaluation(puzzle, {}, {})
    truths = [rule.truth for rule in puzzle.genre.requirements if name in rule.truth.grids()]
    try:
        broken = {place for truth in truths if not evaluation.value(truth) for place in blame(evaluation, truth)}
    except evaluator.Undecided:
        return set()
    return {(name, place) for place in broken - {places.PARAMETER}}

"""Makes attempt after attempt, until one gives a puzzle that meets the order."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, TypeVar

from puzzlelang.analysis.ranges import open_ranges
from puzzlelang.diagnostics import InternalError, PuzzlelangError
from puzzlelang.formats.wording import listed
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.generate.assessment import Assessment, assessed
from puzzlelang.workbench.generate.attempt import Attempt
from puzzlelang.workbench.generate.conventions import is_spread_out, missing_grids
from puzzlelang.workbench.generate.exhaustive import ExhaustiveSearch
from puzzlelang.workbench.generate.figures import renumbered
from puzzlelang.workbench.generate.fit import fitted
from puzzlelang.workbench.generate.order import Order
from puzzlelang.workbench.generate.recipe import Recipe
from puzzlelang.workbench.generate.repair import Repair
from puzzlelang.workbench.generate.sampler import everywhere
from puzzlelang.workbench.generate.thinner import Thinner
from puzzlelang.workbench.probes.verdicts import two_answers
from puzzlelang.workbench.results import Updates

T = TypeVar("T")
Progress = Generator[dict[str, Any], None, T]

_TINY_CELLS = 16  # on so few, every puzzle is tried in the end
_CHOOSY_ATTEMPTS = 4  # after these, a puzzle will do that is not presentable, and the exhaustive search begins
_ATTEMPTS_BEFORE_A_BLANK = 12  # after these, even a puzzle with a blank answer will do
_PUZZLES_TO_AN_ATTEMPT = 100  # that the exhaustive search goes through, times the number of the attempt
_PERTURBATIONS = 60  # in a row that make a puzzle no harder, before it is given up
_TURNS_AFTER_A_PERTURBATION = 4
_LAID_OUT_PATIENCE = 60  # turns without progress; such turns are quick


class _NoPuzzle(Exception):
    """It is proved that no puzzle meets the order. The text says why."""


def generate(order: Order, seed: int) -> Updates:
    recipe = Recipe(order, Random(f"puzzle {seed}"))
    try:
        thinner = yield from _attempts(recipe)
    except _NoPuzzle as proof:
        for name, span in open_ranges(order.start).unproved.items():
            message = f"no puzzle has small numbers in `{name}`, but this leaves open whether one has larger ones"
            hint = "declare a range on the `given` line, such as `from 0 to 20`"
            raise PuzzlelangError(message, span, hint) from None
        yield {"status": "none", "note": str(proof)}
        return
    yield _report(recipe, thinner) | {"note": "looking for spare clues"}
    puzzle = thinner.filling.puzzle
    final = renumbered(puzzle, recipe.figures)
    keys = {name: dict(zip(sorted(puzzle.figures[name]), final.figures[name], strict=True)) for name in recipe.figures}
    spare = tuple((name, keys[name][place] if name in keys else place) for name, place in thinner.spare())
    answer = _only_answer(final)
    difficulty = thinner.difficulty() if order.graded else None
    yield {"status": "unique", "answer": answer, "spare": spare, "difficulty": difficulty}


def _attempts(recipe: Recipe) -> Progress[Thinner]:
    """The first presentable puzzle. After some attempts, the `fallback` will do: the best of those that are not."""
    cells, exhaustive, fallback = len(recipe.start.board.cells), None, None
    for number in count(1):
        attempt = Attempt(recipe, number)
        thinner = yield from _attempted(attempt)
        if thinner and _is_presentable(recipe, thinner):
            return thinner
        if thinner and not (fallback and _is_blank(thinner)):
            fallback = thinner
        if fallback and number >= (_ATTEMPTS_BEFORE_A_BLANK if _is_blank(fallback) else _CHOOSY_ATTEMPTS):
            return fallback
        if attempt.impossible and recipe.small_numbers:
            recipe = Recipe(recipe.order, recipe.random, small_numbers=False)
            continue
        if attempt.impossible and recipe.figures:
            message = f"the rules have no answer without more `{recipe.figures[0]}`, which are drawn over an answer"
            raise PuzzlelangError(message, hint="draw some in a puzzle file, and give it with `--from`")
        if attempt.impossible:
            raise _NoPuzzle(_why_no_answer(recipe.start))
        choiceless = not (recipe.regions or recipe.palettes or recipe.inert)
        if not recipe.figures and (choiceless or (number >= _CHOOSY_ATTEMPTS and cells <= _TINY_CELLS)):
            exhaustive = exhaustive or ExhaustiveSearch(recipe)
            filling = exhaustive.search(_PUZZLES_TO_AN_ATTEMPT * number)
            if filling and (draft := assessed(filling, recipe)) and not draft.penalty:
                thinner = yield from _thinned(recipe, draft)
                if _hardness(recipe, thinner) >= recipe.order.least:
                    if not _is_blank(thinner):
                        return thinner
                    fallback = thinner
            if exhaustive.exhausted and fallback:
                return fallback
            if exhaustive.exhausted:
                raise _NoPuzzle("each has several answers, or misses the order")
    raise AssertionError


def _why_no_answer(start: Puzzle) -> str:
    board, givens = start.board, start.genre.givens
    settings = [f"`{name}`" for name, given in givens.items() if given.is_parameter and start.clues[name]]
    cause = f"the rules have no answer on this {board.rows}x{board.columns} board, whatever clues are added"
    return cause + (f"; try another size, or another {listed(settings)} with `--set`" if settings else "")


def _is_blank(thinner: Thinner) -> bool:
    return not any(thinner.answer.values())


def _is_presentable(recipe: Recipe, thinner: Thinner) -> bool:
    puzzle, is_drawn = thinner.filling.puzzle, bool(recipe.start.marks)
    return _is_of_its_genre(recipe, puzzle) and (is_drawn or is_spread_out(puzzle, thinner.answer))


def _is_of_its_genre(recipe: Recipe, puzzle: Puzzle) -> bool:
    """Whether it has its cages and paths, and any of the genre's own clues, unless the setter's clues were enough."""
    missing, own = set(missing_grids(puzzle)), set(missing_grids(recipe.start))
    is_unchanged = puzzle.clues == recipe.start.clues and any(recipe.start.clues.values())
    return is_unchanged or not missing or (missing.isdisjoint(recipe.figures) and missing != own)


def _attempted(attempt: Attempt) -> Progress[Thinner | None]:
    """Repairs and thins the attempt's first draft. Later attempts have more patience."""
    recipe = attempt.recipe
    for sampled in attempt.fresh():
        yield {"note": f"attempt {attempt.number}"}
        filling = sampled and fitted(recipe, sampled, recipe.start, everywhere)
        if filling and (draft := assessed(filling, recipe)):
            repair, patience = Repair(recipe, attempt, draft), len(recipe.start.board.cells) * (1 + attempt.number) // 2
            yield from _repairing(repair, max(patience, _LAID_OUT_PATIENCE) if attempt.is_laid_out else patience)
            return None if repair.draft.penalty else (yield from _finished(recipe, repair))
    return None


def _repairing(repair: Repair, patience: int) -> Updates:
    while repair.draft.penalty and repair.stalled < patience:
        rivals, stuck = len(repair.draft.rivals), len(repair.draft.stuck)
        state = f"at least {rivals + 1} answers" if rivals else f"{stuck} places that take too hard a step"
        yield {"note": f"attempt {repair.attempt.number}, with {state}"}
        repair.turn()


def _finished(recipe: Recipe, repair: Repair) -> Progress[Thinner | None]:
    """Thins the draft. While that leaves it too easy, perturbs it, and keeps each change that makes it no easier."""
    best = yield from _thinned(recipe, repair.draft)
    hardness, perturbations = _hardness(recipe, best), 0
    while hardness < recipe.order.least and perturbations < _PERTURBATIONS:
        yield {"note": f"attempt {repair.attempt.number}, too easy at {hardness}"}
        perturbations += 1
        repair.draft = before = Assessment(best.filling, [], [], 0)
        repair.perturb()
        yield from _repairing(repair, _TURNS_AFTER_A_PERTURBATION)
        if repair.draft is not before and not repair.draft.penalty:
            thinner = yield from _thinned(recipe, repair.draft)
            if (score := _hardness(recipe, thinner)) >= hardness:
                if int(score) > int(hardness):  # the hardest step has grown
                    perturbations = 0
                best, hardness = thinner, score
    return best if hardness >= recipe.order.least else None


def _thinned(recipe: Recipe, draft: Assessment) -> Progress[Thinner]:
    """A puzzle that may yet prove too easy is no result, not even a partial one."""
    thinner, is_result = Thinner(recipe, draft.filling), recipe.order.least <= 1
    yield _report(recipe, thinner) if is_result else {}
    for left in thinner.run():
        yield (_report(recipe, thinner) if is_result else {}) | {"note": f"taking out clues, {left} to try"}
    return thinner


def _hardness(recipe: Recipe, thinner: Thinner) -> float:
    """The score, as far as the order cares."""
    return thinner.difficulty().score if recipe.order.least > 1 else 1


def _report(recipe: Recipe, thinner: Thinner) -> dict[str, Any]:
    puzzle = replace(renumbered(thinner.filling.puzzle, recipe.figures), marks={})
    return {"puzzle": puzzle, "answer": thinner.filling.shown, "missing": missing_grids(puzzle)}


def _only_answer(puzzle: Puzzle) -> Answer:
    answers = list(two_answers(puzzle))
    if len(answers) != 1:
        raise InternalError("a bug in puzzlelang: a generated puzzle is not unique", hint="please report it")
    return answers[0]

"""Makes attempt after attempt, until one gives a puzzle that meets the order."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, TypeVar

from puzzlelang.analysis.ranges import open_ranges
from puzzlelang.diagnostics import InternalError, PuzzlelangError
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.explain.difficulty import attempt
from puzzlelang.workbench.generate.brief import Brief
from puzzlelang.workbench.generate.census import Census
from puzzlelang.workbench.generate.conventions import missing_grids
from puzzlelang.workbench.generate.drafts import Draft, assessed, shown
from puzzlelang.workbench.generate.easel import Easel
from puzzlelang.workbench.generate.figures import renumbered
from puzzlelang.workbench.generate.fittings import fitted
from puzzlelang.workbench.generate.order import Order
from puzzlelang.workbench.generate.repair import Repair
from puzzlelang.workbench.generate.sketch import everywhere
from puzzlelang.workbench.generate.thin import Thinning
from puzzlelang.workbench.probes.probe import Changes
from puzzlelang.workbench.probes.verdicts import two_answers
from puzzlelang.workbench.results import CASES

Outcome = TypeVar("Outcome")
Work = Generator[dict[str, Any], None, Outcome]

_TINY_CELLS = 16  # on so few, every puzzle is tried in the end
_ATTEMPTS_FIRST = 4  # before that, and before a puzzle will do that lacks its genre's own clues
_STIRS = 60  # in a row that make a puzzle no harder, before it is given up
_TURNS_AFTER_A_STIR = 4


def generate(order: Order, seed: int) -> Changes:
    brief = Brief(order, Random(f"puzzle {seed}"))
    thinning = yield from _attempts(brief)
    if thinning is None:
        for name, span in open_ranges(order.start).unproved.items():
            message = f"no puzzle has small numbers in `{name}`, but this leaves open whether one has larger ones"
            raise PuzzlelangError(message, span, "declare a range on the `given` line, such as `from 0 to 20`")
        yield {"status": "none"}
        return
    yield _report(brief, thinning) | {"note": "looking for spare clues"}
    puzzle = thinning.filling.puzzle
    final = renumbered(puzzle, brief.figures)
    keys = {name: dict(zip(sorted(puzzle.figures[name]), final.figures[name], strict=True)) for name in brief.figures}
    spare = tuple((name, keys[name][place] if name in keys else place) for name, place in thinning.spare())
    answer = _only_answer(final)
    difficulty = attempt(final, answer).difficulty if order.graded else None
    yield {"status": "unique", "answer": answer, "spare": spare, "difficulty": difficulty}


def _attempts(brief: Brief) -> Work[Thinning | None]:
    """None only with a proof that no puzzle meets the order."""
    cells, census = len(brief.start.board.cells), None
    for number in count(1):
        easel = Easel(brief, number)
        draft = yield from _first_draft(brief, easel)
        if draft:
            repair = Repair(brief, easel, draft)
            yield from _repairing(repair, cells * (1 + number) // 2)
            thinning = None if repair.draft.doubt else (yield from _finished(brief, repair))
            if thinning and (number >= _ATTEMPTS_FIRST or _is_of_its_genre(brief, thinning.filling.puzzle)):
                return thinning
        if easel.impossible and brief.figures:
            message = f"the rules have no answer without more `{brief.figures[0]}`, which are drawn over an answer"
            raise PuzzlelangError(message, hint="draw some in a puzzle file, and give it with `--from`")
        if easel.impossible:
            return None
        choiceless = not (brief.regions or brief.palettes or brief.inert)
        if not brief.figures and (choiceless or (number >= _ATTEMPTS_FIRST and cells <= _TINY_CELLS)):
            census = census or Census(brief)
            filling = census.search(100 * number)
            if filling and (draft := assessed(filling, brief.order)) and not draft.doubt:
                thinning = yield from _thinned(brief, draft)
                if _hardness(brief, thinning) >= brief.order.least:
                    return thinning
            if census.exhausted:
                return None
    raise AssertionError


def _is_of_its_genre(brief: Brief, puzzle: Puzzle) -> bool:
    """Whether it has its cages and paths, and any of the genre's own clues, unless the setter's clues were enough."""
    missing, own = set(missing_grids(puzzle)), set(missing_grids(brief.start))
    is_unchanged = puzzle.clues == brief.start.clues and any(brief.start.clues.values())
    return is_unchanged or not missing or (missing.isdisjoint(brief.figures) and missing != own)


def _first_draft(brief: Brief, easel: Easel) -> Work[Draft | None]:
    for sketched in easel.fresh():
        yield {"note": f"attempt {easel.attempt}"}
        filling = sketched and fitted(brief, sketched, brief.start, everywhere)
        if filling and (draft := assessed(filling, brief.order)):
            return draft
    return None


def _repairing(repair: Repair, patience: int) -> Changes:
    while repair.draft.doubt and repair.stalled < patience:
        rivals, stuck = len(repair.draft.rivals), len(repair.draft.stuck)
        state = f"at least {rivals + 1} answers" if rivals else f"{stuck} places that take too hard a step"
        yield {"note": f"attempt {repair.easel.attempt}, with {state}"}
        repair.turn()


def _finished(brief: Brief, repair: Repair) -> Work[Thinning | None]:
    """Thins the draft. While that leaves it too easy, stirs it, and goes on from each puzzle that is no easier."""
    best = yield from _thinned(brief, repair.draft)
    hardness, stirs = _hardness(brief, best), 0
    while hardness < brief.order.least and stirs < _STIRS:
        yield {"note": f"attempt {repair.easel.attempt}, too easy at {hardness}"}
        stirs += 1
        repair.draft = before = Draft(best.filling, [], [], 0)
        repair.stir()
        yield from _repairing(repair, _TURNS_AFTER_A_STIR)
        if repair.draft is not before and not repair.draft.doubt:
            thinning = yield from _thinned(brief, repair.draft)
            if (score := _hardness(brief, thinning)) >= hardness:
                best, hardness, stirs = thinning, score, stirs * (int(score) == int(hardness))
    return best if hardness >= brief.order.least else None


def _thinned(brief: Brief, draft: Draft) -> Work[Thinning]:
    """A puzzle that may yet prove too easy is no result, not even a partial one."""
    thinning, is_result = Thinning(brief, draft.filling), brief.order.least <= 1
    yield _report(brief, thinning) if is_result else {}
    for left in thinning.run():
        yield (_report(brief, thinning) if is_result else {}) | {"note": f"taking out clues, {left} to try"}
    return thinning


def _hardness(brief: Brief, thinning: Thinning) -> float:
    """The score, as far as the order cares."""
    if brief.order.least <= 1:
        return 1
    difficulty = attempt(thinning.filling.puzzle, thinning.answer, min(brief.order.cap, CASES - 1)).difficulty
    return difficulty.score if difficulty else CASES


def _report(brief: Brief, thinning: Thinning) -> dict[str, Any]:
    puzzle = replace(renumbered(thinning.filling.puzzle, brief.figures), marks={})
    return {"puzzle": puzzle, "answer": shown(thinning.filling), "missing": missing_grids(puzzle)}


def _only_answer(puzzle: Puzzle) -> Answer:
    answers = list(two_answers(puzzle))
    if len(answers) != 1:
        raise InternalError("a bug in puzzlelang: a generated puzzle is not unique", hint="please report it")
    return answers[0]

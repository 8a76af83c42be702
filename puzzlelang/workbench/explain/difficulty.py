"""Rates a puzzle by the model's rounds, each of which takes all the cheapest deductions. No sentence is built."""

from __future__ import annotations

from typing import NamedTuple

from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.workbench.boards import marks_of
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.reasoner import Reasoner, Refuted, prepared_sheet
from puzzlelang.workbench.results import CASES, DIRECT, LABELS, Difficulty

_HALF = 20  # the length that adds 0.5 to a score


class Rating(NamedTuple):
    """A rating, or else the places that were still `open` when a step would have cost too much."""

    difficulty: Difficulty | None
    open: frozenset[Place] = frozenset()


def rate(puzzle: Puzzle, answer: Answer, cap: int = CASES) -> Rating:
    """Tries to reach an answer from the puzzle's marks, with no step that costs more than `cap`.

    Only a step of cases trusts the answer. So with a cap below `CASES`, the puzzle need not be known to be unique: a
    rating proves that it is. Give any one of its answers.
    """
    shared = marks_of(puzzle, answer)
    return rate_sheet(prepared_sheet(puzzle, shared), shared, cap)


def rate_sheet(sheet: Sheet, shared: Marks, cap: int = CASES) -> Rating:
    """The score is the cost of the hardest round, with a fraction that grows with the length of the solve.

    Where chains give out, the fraction is the share of the places that are still open.
    """
    reasoner, hardest, detours = Reasoner(sheet, shared), DIRECT, 0
    reasoner.begin()
    waiting = [reasoner.open_places()]
    while waiting[-1]:
        if not reasoner.force():
            found = reasoner.chains.cheapest(cap)
            if found.cost > cap:
                return Rating(None, frozenset(sheet.owners[atom].topic.place for atom in reasoner.wrong))
            if not found.atoms:
                return _rated(CASES, waiting[-1] / waiting[0])
            reasoner.refute(Refuted(found.cost), found.atoms)
            hardest, detours = max(hardest, found.cost), detours + found.cost
        waiting.append(reasoner.open_places())
    length = sum(waiting) / (waiting[0] or 1) + detours  # the first term is the mean round in which a place is decided
    return _rated(hardest, length / (length + _HALF))


def _rated(hardest: int, fraction: float) -> Rating:
    label = next(label for label, most in LABELS.items() if hardest <= most)
    return Rating(Difficulty(round(hardest + min(fraction, 0.99), 2), label))

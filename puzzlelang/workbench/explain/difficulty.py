"""Rates a puzzle by the model's rounds, each of which takes all the cheapest deductions. No sentence is built."""

from __future__ import annotations

from typing import NamedTuple

from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.workbench.boards import marks_of
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.network.terms import Atom
from puzzlelang.workbench.explain.solver import Probe, Refuted, Solver, prepared, probe
from puzzlelang.workbench.results import CASES, DIRECT, LABELS, Difficulty

_HALF = 20  # the length that adds 0.5 to a score


class Attempt(NamedTuple):
    """A rating, or else the places that were still `open` when a step would have cost too much."""

    difficulty: Difficulty | None
    open: frozenset[Place] = frozenset()


def attempt(puzzle: Puzzle, answer: Answer, cap: int = CASES) -> Attempt:
    """Tries to reach an answer from the puzzle's marks, with no step that costs more than `cap`.

    Only a step of cases trusts the answer. So with a cap below `CASES`, the puzzle need not be known to be unique: a
    rating proves that it is. Give any one of its answers.
    """
    shared = marks_of(puzzle, answer)
    return rating(prepared(puzzle, shared), shared, cap)


def rating(sheet: Sheet, shared: Marks, cap: int = CASES) -> Attempt:
    """The score is the cost of the hardest round, with a fraction that grows with the length of the solve."""
    solver, hardest, detours = Solver(sheet, shared), DIRECT, 0
    solver.begin()
    waiting = [solver.open_places()]
    while waiting[-1]:
        if not solver.force():
            found = probe(solver.trail, cap)
            if found.cost > cap:
                return Attempt(None, frozenset(sheet.owners[atom].subject.place for atom in solver.wrong))
            solver.refute(Refuted(found.cost), found.atoms or _most_promising(solver, found))
            hardest, detours = max(hardest, found.cost), detours + found.cost
        waiting.append(solver.open_places())
    length = sum(waiting) / (waiting[0] or 1) + detours  # the first term is the mean round in which a place is decided
    label = next(label for label, most in LABELS.items() if hardest <= most)
    return Attempt(Difficulty(round(hardest + min(length / (length + _HALF), 0.99), 2), label))


def _most_promising(solver: Solver, stuck: Probe) -> list[Atom]:
    """A round of cases decides the places at which a wrong candidate leads furthest."""
    promise = solver.promise(stuck)
    best = max(promise.values())
    return [each for atom, worth in promise.items() if worth == best for each in solver.wrong_beside(atom)]

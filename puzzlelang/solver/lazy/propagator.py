"""The clingo propagator that enforces lazy rules."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import clingo

from puzzlelang.compiler import LazyRule, SolverAtom
from puzzlelang.diagnostics import InternalError
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.solver.lazy.atoms import Assignment, Atoms, Reason
from puzzlelang.solver.lazy.faults import EFFORT, reasons_against
from puzzlelang.solver.lazy.reasons import Reasons
from puzzlelang.solver.lazy.statics import Statics, grid_read, interned

_FALSE = -1  # clingo's literal for an atom that cannot hold


@dataclass
class _Thread:
    """What one of the solver's threads keeps.

    `waiting` has the reasons that are yet to be forbidden, shortest last. `debts` has the effort that each rule has
    taken beyond its share. A rule in debt waits for as long as the others find faults.
    """

    statics: Statics
    debts: list[int]
    waiting: list[Reason] = field(default_factory=list)
    accepted: set[int] | None = None


class Propagator(clingo.Propagator):
    """Evaluates the rules on each total assignment, and forbids the reason for each fault.

    `clauses` and `seconds` say what each rule has cost.
    """

    def __init__(self, puzzle: Puzzle, rules: Sequence[LazyRule]) -> None:
        self.puzzle, self.rules = puzzle, [each._replace(truth=interned(each.truth)) for each in rules]
        self.clauses = dict.fromkeys((each.rule for each in rules), 0)
        self.seconds = dict.fromkeys((each.rule for each in rules), 0.0)
        self._threads: list[_Thread] = []

    def forget(self) -> None:
        """Drops the known atoms, so that the next solve also finds those that have been grounded since."""
        self._threads = []

    def init(self, init: clingo.PropagateInit) -> None:
        init.check_mode = clingo.PropagatorCheckMode.Both
        if len(self._threads) < init.number_of_threads:
            grids = {
                grid for each in self.rules for n in each.truth.walk() if (grid := grid_read(self.puzzle.genre, n))
            }
            switches = {(a.predicate, len(a.arguments)) for each in self.rules for a in each.truth.find(SolverAtom)}
            atoms = Atoms(partial(_literals, init), self.puzzle.genre, grids, switches)
            self._threads = [
                _Thread(Statics(self.puzzle, atoms), [0] * len(self.rules)) for _ in range(init.number_of_threads)
            ]

    def check(self, control: clingo.PropagateControl) -> None:
        thread = self._threads[control.thread_id]
        if (thread.waiting and not _forbid(control, thread.waiting)) or not control.assignment.is_total:
            return
        thread.waiting = sorted(self._reasons(thread, control.assignment), key=_longest_first)
        if thread.waiting and _forbid(control, thread.waiting):
            raise InternalError("a bug in puzzlelang: a lazy rule's clause let a wrong answer pass")

    def _reasons(self, thread: _Thread, solver: clingo.Assignment) -> set[Reason]:
        atoms = thread.statics.atoms
        true = set(filter(solver.is_true, atoms.literals))
        if true == thread.accepted:
            return set()
        why = Reasons(thread.statics, Assignment(atoms, true, solver.is_fixed))
        reasons: set[Reason] = set()
        for index in sorted(range(len(self.rules)), key=thread.debts.__getitem__):
            thread.debts[index] = max(0, thread.debts[index] - EFFORT)
            if thread.debts[index] > EFFORT and reasons:
                continue
            name, truth = self.rules[index]
            start, why.effort = time.perf_counter(), 0
            found = reasons_against(why, truth)
            thread.debts[index] += why.effort
            reasons |= found
            self.clauses[name] += len(found)
            self.seconds[name] += time.perf_counter() - start
        if not reasons:
            thread.accepted = true
        return reasons


def _literals(init: clingo.PropagateInit, name: str, arity: int) -> Iterator[tuple[list[int], int]]:
    for atom in init.symbolic_atoms.by_signature(name, arity):
        if atom.literal and (literal := init.solver_literal(atom.literal)) != _FALSE:
            init.freeze_literal(literal)
            yield [int(argument) for argument in str(atom.symbol)[len(name) + 1 : -1].split(",")], literal


def _longest_first(reason: Reason) -> tuple[int, list[int]]:
    return -len(reason), sorted(reason)


def _forbid(control: clingo.PropagateControl, waiting: list[Reason]) -> bool:
    """Adds a clause against each reason. False if one conflicts: clingo takes no more, so the rest wait."""
    while waiting:
        if not control.add_clause([-literal for literal in sorted(waiting.pop())], lock=True):
            return False
    return True

"""The model of a solver, which always takes the cheapest deductions that the board offers.

A round costs 1 if single instances force something. Failing that, the solver supposes each candidate in turn, and
follows it wave by wave: a clash after n waves costs n + 1. When no chain ends in a clash, cases are needed.
"""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from puzzlelang.diagnostics import InternalError
from puzzlelang.model.puzzle import Marks
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.network.terms import Atom, Variable
from puzzlelang.workbench.explain.network.worlds import Instance, Trail, Worlds
from puzzlelang.workbench.results import CASES, DIRECT, LONGEST_CHAIN

_FEW_CANDIDATES = 16  # among more than these, nobody tries one


class Marked(NamedTuple):
    """The cause of what the puzzle's own marks rule out."""


class Refuted(NamedTuple):
    """The cause of a candidate's going, if supposing it led to a clash, or if all cases did."""

    cost: int


class Solver:
    """`wrong` has the candidates of the answer grids that no answer takes, and that are still open."""

    def __init__(self, sheet: Sheet, shared: Marks) -> None:
        self.sheet, self.trail = sheet, Trail(sheet)
        self.trail.rule_out(Marked(), *_excluded(sheet, sheet.puzzle.marks))
        self._wrong = {atom for atoms in _excluded(sheet, shared) for atom in atoms}
        self._supposable = [each for each in sheet.variables if each.subject.kind in ("grid", "named")]

    @property
    def wrong(self) -> set[Atom]:
        self._wrong = {atom for atom in self._wrong if self.trail.can[atom]}
        return self._wrong

    def open_places(self) -> int:
        return len({self.sheet.owners[atom] for atom in self.wrong})

    def begin(self) -> None:
        """Takes what the rules give at once: all that an instance says about one variable alone."""
        trail = self.trail
        due = trail.due[False]
        later = {instance: 1 for instance in due if not is_immediate(instance)}
        for instance in later:
            del due[instance]
        trail.wave()
        due.update(later)
        self._check()

    def force(self) -> bool:
        """Takes all that single instances force, and says whether there was anything."""
        before = len(self.trail.log)
        self.trail.wave()
        self._check()
        return len(self.trail.log) > before

    def cheapest(self, cap: int = CASES) -> tuple[int, list[Atom]]:
        """When nothing is forced: the least cost of refuting a candidate, and all those that go at that cost.

        Past the cap, it gives a higher cost and no candidates.
        """
        trail = self.trail
        open_atoms = (trail.left(variable) for variable in self._supposable)
        atoms = [atom for left in open_atoms if 1 < len(left) <= _FEW_CANDIDATES for atom in left]
        worlds = trail.supposing(atoms)
        failed = ~worlds.live & (1 << len(atoms)) - 1
        for cost in range(DIRECT + 1, LONGEST_CHAIN + 1):
            if cost > cap:
                return cost, []
            before = worlds.live
            broken = worlds.wave()
            if failed := failed | broken:
                return cost, _picked(atoms, failed)
            failed = before & ~worlds.live  # two instances disagree, which takes one more look
            if not failed and not worlds.due[False]:
                break
        return CASES, self._most_telling(atoms, worlds) if cap >= CASES else []

    def refute(self, atoms: list[Atom], cost: int) -> None:
        owners = self.sheet.owners
        batches = groupby(atoms, owners.__getitem__ if cost == CASES else None)
        self.trail.rule_out(Refuted(cost), *(list(batch) for _, batch in batches))
        self.trail.settle()
        self._check()

    def _most_telling(self, atoms: list[Atom], worlds: Worlds) -> list[Atom]:
        """The wrong candidates of the places at which a wrong one leads furthest, or else has the fewest rivals."""
        owners, wrong = self.sheet.owners, self.wrong
        best = sum(1 << world for world, atom in enumerate(atoms) if atom in wrong)
        digits: list[int] = []  # of how many candidates have gone in each world, in binary
        for variable in self._supposable:
            for atom in self.trail.left(variable):
                carry = best & ~worlds.can[atom]
                for index, digit in enumerate(digits):
                    digits[index], carry = digit ^ carry, digit & carry
                    if not carry:
                        break
                digits += [carry] if carry else []
        for digit in reversed(digits):
            best = best & digit or best
        chosen: set[Variable] = {owners[atom] for atom in _picked(atoms, best)}
        if not chosen:
            left = {owners[atom]: len(self.trail.left(owners[atom])) for atom in wrong}
            chosen = {variable for variable, count in left.items() if count == min(left.values())}
        return sorted(atom for atom in wrong if owners[atom] in chosen)

    def _check(self) -> None:
        if not self.trail.live:
            raise InternalError("a bug in puzzlelang: its steps lead to a clash, though the puzzle has an answer")


def is_immediate(instance: Instance) -> bool:
    return len(instance.truth.scope) == 1 and instance.source.claim != "owner"


def _excluded(sheet: Sheet, marks: Marks) -> list[list[Atom]]:
    """For each marked place, the candidates that its mark leaves out."""
    return [
        [atom for atom in variable.atoms if sheet.value(atom) not in allowed]
        for name, grid in marks.items()
        for place, allowed in grid.items()
        if (variable := sheet.spots.get((name, place)))
    ]


def _picked(atoms: list[Atom], worlds: int) -> list[Atom]:
    return [atom for world, atom in enumerate(atoms) if worlds >> world & 1]

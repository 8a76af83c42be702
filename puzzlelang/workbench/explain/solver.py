"""The model of a solver, which always takes the cheapest deductions that the board offers.

A round costs 1 if single instances force something. Failing that, the solver supposes each candidate in turn, and
follows it wave by wave: a clash after n waves costs n + 1. When no chain ends in a clash, cases are needed.
"""

from __future__ import annotations

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from puzzlelang.diagnostics import InternalError
from puzzlelang.model.puzzle import Marks
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.network.terms import Atom
from puzzlelang.workbench.explain.network.worlds import Trail, Worlds
from puzzlelang.workbench.results import CASES, GLANCE, LONGEST_CHAIN

_FEW_CANDIDATES = 16  # among more than these, nobody tries one
_INNER_CHAIN = 5  # the most that a chain within a case may cost


class Marked(NamedTuple):
    """The cause of what the puzzle's own marks rule out."""


class Refuted(NamedTuple):
    """The cause of a candidate's going, if supposing it led to a clash, or if all cases did."""

    cost: int


class Probe(NamedTuple):
    """The least `cost` of refuting a candidate by a chain, and all `atoms` that go at that cost.

    If there are none, the cost is that of cases or past the cap, and `worlds` shows where each one `tried` has led.
    """

    cost: int
    atoms: list[Atom]
    tried: list[Atom]
    worlds: Worlds


def probe(trail: Trail, cap: int = CASES) -> Probe:
    """Supposes each candidate of the answer and of the named sets. Nothing must be due."""
    marks = (trail.left(each) for each in trail.network.variables if each.subject.kind in ("grid", "named"))
    tried = [atom for left in marks if 1 < len(left) <= _FEW_CANDIDATES for atom in left]
    worlds = trail.supposing(tried)
    failed = ~worlds.live & (1 << len(tried)) - 1
    for cost in range(GLANCE, min(cap, LONGEST_CHAIN) + 1):
        before = worlds.live
        broken = worlds.wave()
        if failed := failed | broken:
            return Probe(cost, [atom for world, atom in enumerate(tried) if failed >> world & 1], tried, worlds)
        failed = before & ~worlds.live  # two instances disagree, which takes one more look
        if not failed and not worlds.due[False]:
            break
    return Probe(CASES, [], tried, worlds)


def refutation(trail: Trail, atom: Atom, time: int, rounds: int = 0) -> Trail | None:
    """Supposes an atom at a time, and follows it to a clash, with the help of so many rounds of short chains."""
    trail = trail.supposing_one(atom, time)
    while trail.live:
        if trail.due[False]:
            trail.wave()
        elif rounds and (found := probe(trail, _INNER_CHAIN)).atoms:
            # Where all candidates of a place fail, the last one stays, and its chain is the end of this one.
            places = groupby(found.atoms, trail.network.owners.__getitem__)
            trail.rule_out(Refuted(found.cost), *(list(own)[: len(trail.left(each)) - 1] for each, own in places))
            trail.settle()
            rounds -= 1
        else:
            return None
    return trail


class Solver:
    """`wrong` has the candidates of the answer grids that no answer takes, and that are still open."""

    def __init__(self, sheet: Sheet, shared: Marks) -> None:
        self.sheet, self.trail = sheet, Trail(sheet)
        self.trail.rule_out(Marked(), *excluded(sheet, sheet.puzzle.marks))
        self._wrong = {atom for atoms in excluded(sheet, shared) for atom in atoms}

    @property
    def wrong(self) -> set[Atom]:
        self._wrong = {atom for atom in self._wrong if self.trail.can[atom]}
        return self._wrong

    def open_places(self) -> int:
        return len({self.sheet.owners[atom] for atom in self.wrong})

    def begin(self) -> None:
        """Takes what the rules give at once: all that an instance says about one variable alone."""
        due = self.trail.due[False]
        later = {each: due.pop(each) for each in list(due) if len(each.truth.scope) > 1 or each.source.claim == "owner"}
        self.force()
        due.update(later)

    def force(self) -> bool:
        """Takes all that single instances force, and says whether there was anything."""
        before = len(self.trail.log)
        self.trail.wave()
        self._check()
        return len(self.trail.log) > before

    def refute(self, cost: int, *batches: list[Atom]) -> None:
        self.trail.rule_out(Refuted(cost), *batches)
        self.trail.settle()
        self._check()

    def promise(self, stuck: Probe) -> dict[Atom, int]:
        """For each wrong candidate, how many others go if it is supposed. One of very many is worth less than any."""
        owners, wrong, can = self.sheet.owners, self.wrong, stuck.worlds.can
        every, digits = (1 << len(stuck.tried)) - 1, [0] * len(stuck.tried).bit_length()
        for atom in stuck.tried:  # counts in all worlds at once, with a mask for each binary digit
            carry = every & ~can[atom]
            for index, digit in enumerate(digits):
                digits[index], carry = digit ^ carry, digit & carry
        left = Counter(owners[atom] for atom in wrong)
        return {atom: -left[owners[atom]] for atom in wrong} | {
            atom: sum((digit >> world & 1) << index for index, digit in enumerate(digits))
            for world, atom in enumerate(stuck.tried)
            if atom in wrong
        }

    def wrong_beside(self, atom: Atom) -> list[Atom]:
        """All the wrong candidates of an atom's place."""
        return [each for each in self.sheet.owners[atom].atoms if each in self._wrong and self.trail.can[each]]

    def _check(self) -> None:
        if not self.trail.live:
            raise InternalError("a bug in puzzlelang: its steps lead to a clash, though the puzzle has an answer")


def excluded(sheet: Sheet, marks: Marks) -> list[list[Atom]]:
    """For each marked place, the candidates that its mark leaves out."""
    return [
        [atom for atom in variable.atoms if sheet.value(atom) not in allowed]
        for name, grid in marks.items()
        for place, allowed in grid.items()
        if (variable := sheet.spots.get((name, place)))
    ]

"""The model of a solver, which always takes the cheapest deductions that the board offers.

A round costs 1 if single instances force something. Failing that, the solver supposes each candidate in turn, and
follows it wave by wave: a clash after n waves costs n + 1. When no chain ends in a clash, cases are needed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from puzzlelang.diagnostics import InternalError
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.workbench.explain.instances.rules import sheet_of
from puzzlelang.workbench.explain.instances.sheet import Sheet, Topic
from puzzlelang.workbench.explain.network.algebra import image
from puzzlelang.workbench.explain.network.lookahead import Lookahead
from puzzlelang.workbench.explain.network.terms import Atom
from puzzlelang.workbench.explain.network.worlds import RuleInstance, Trail, Worlds
from puzzlelang.workbench.results import CASES, DIRECT, GLANCE, LONGEST_CHAIN

_FEW_CANDIDATES = 16  # among more than these, nobody tries each
_SUPPOSED = ("grid", "named", "value")


class Marked(NamedTuple):
    """The cause of what the puzzle's own marks rule out."""


class Refuted(NamedTuple):
    """The cause of a candidate's going, if supposing it leads to a clash. That may have to be `searched` for."""

    cost: int
    searched: bool = False


class Refutable(NamedTuple):
    """The least `cost` of refuting a candidate by a chain, and all `atoms` that go at that cost.

    If there are none, the cost is that of cases.
    """

    cost: int
    atoms: list[Atom]


class ChainSearch:
    """Supposes each candidate of the answer and of the named sets on a trail, but for the `irrefutable` ones."""

    def __init__(self, trail: Trail, irrefutable: Collection[Atom] = ()) -> None:
        self.trail, self.irrefutable = trail, irrefutable
        self._open = [atom for each in trail.network.variables if each.topic.kind in _SUPPOSED for atom in each.atoms]
        self.lookahead: Lookahead | None = None

    def cheapest(self, cap: int = CASES) -> Refutable:
        """Of the chains that cost no more than the cap. Nothing must be due on the trail."""
        can, owners = self.trail.can, self.trail.network.owners
        self._open = [atom for atom in self._open if can[atom]]
        left = Counter(map(owners.__getitem__, self._open))
        self._open = [atom for atom in self._open if left[owners[atom]] > 1]
        atoms = [atom for atom in self._open if left[owners[atom]] <= _FEW_CANDIDATES and atom not in self.irrefutable]
        old = self.lookahead.atoms if self.lookahead else ()
        if not self.lookahead or len(old) > 2 * len(atoms) or not set(old).issuperset(atoms):
            self.lookahead = Lookahead(self.trail, atoms)
        for cost, failed in zip(range(GLANCE, min(cap, LONGEST_CHAIN) + 1), self.lookahead.failures(), strict=False):
            if failed:
                return Refutable(cost, failed)
        return Refutable(CASES, [])


def follow(branch: Trail, rounds: int = 0) -> int | None:
    """Follows a supposition to a clash, with the help of so many searches for short chains. Gives what that costs.

    The chains that a search finds are taken one place at a time, as many only say the same in other words.
    """
    search, found, owners = ChainSearch(branch), Refutable(GLANCE, []), branch.network.owners
    cost, broke = DIRECT, 0
    while branch.live:
        if branch.due[False]:
            broke, cost = branch.wave(), cost + 1
        elif atoms := [atom for atom in found.atoms if branch.can[atom]]:
            # If all candidates of the place fail, the last one stays, and its chain is the end of this one.
            variable = owners[atoms[-1]]
            own = [atom for atom in atoms if owners[atom] is variable][: len(branch.left(variable)) - 1]
            branch.rule_out(Refuted(found.cost), own)
            branch.settle()
            found, cost = found._replace(atoms=[atom for atom in atoms if owners[atom] is not variable]), CASES
        elif rounds and (found := search.cheapest()).atoms:
            rounds -= 1
        else:
            return None
    return min(cost if broke else cost + 1, CASES)


def prepared_sheet(puzzle: Puzzle, shared: Marks) -> Sheet:
    """The puzzle's sheet. A place with many candidates gets a mark for whether it has its value in all answers.

    So "what if it is not 5?" is tried once, and not as 99 cases. To try any other value that way would be hopeless.
    """
    sheet = sheet_of(puzzle)
    for (name, place), variable in sheet.spots.items():
        values = shared.get(name, {}).get(place, ())
        if len(variable.values) > _FEW_CANDIDATES and len(values) == 1:
            sheet.mark(image(variable, values.__contains__), Topic("value", name, place, next(iter(values)) or 0))
    return sheet


class Reasoner:
    """`wrong` has the candidates of the answer grids that no answer takes, and that are still open."""

    def __init__(self, sheet: Sheet, shared: Marks) -> None:
        self.sheet, self.trail = sheet, Trail(sheet)
        self.trail.rule_out(Marked(), *excluded(sheet, sheet.puzzle.marks))
        self._wrong = {atom for atoms in excluded(sheet, shared) for atom in atoms}
        marked = (sheet.spots.get((name, place)) for name, grid in shared.items() for place in grid)
        self._right = {atom for variable in filter(None, marked) for atom in variable.atoms} - self._wrong
        self._answers = Worlds(sheet, [], 0)  # what all answers leave open, from `begin` on
        self.chains = ChainSearch(self.trail, self._right)  # no chain refutes what some answer has

    @property
    def wrong(self) -> set[Atom]:
        self._wrong = {atom for atom in self._wrong if self.trail.can[atom]}
        return self._wrong

    def open_places(self) -> int:
        return len({self.sheet.owners[atom] for atom in self.wrong})

    def begin(self) -> None:
        """Takes what the rules give at once: all that an instance says about one variable alone."""
        due = self.trail.due[False]
        later = {each: due.pop(each) for each in list(due) if not _is_immediate(each)}
        self.force()
        due.update(later)
        self._answers = answers = Worlds(self.sheet, list(self.trail.can), 1)
        answers.remove((atom, 1) for atom in self.wrong)
        answers.settle()  # which decides the marks that follow from what all answers share
        for variable in self.sheet.definitions:
            left = [atom for atom in variable.atoms if answers.can[atom]]
            if len(left) == 1:
                self._right.update(left)

    def force(self) -> bool:
        """Takes all that single instances force, and says whether there was anything."""
        before = len(self.trail.log)
        self.trail.wave()
        self._check(before)
        return len(self.trail.log) > before

    def refute(self, how: Refuted, *batches: list[Atom]) -> None:
        before = len(self.trail.log)
        self.trail.rule_out(how, *batches)
        self.trail.settle()
        self._check(before)

    def by_promise(self) -> list[Atom]:
        """Where no chain helps: the wrong candidates, first those that conflict with most others.

        Last come those of places with very many, the fewest first.
        """
        assert self.chains.lookahead
        owners, conflicts = self.sheet.owners, self.chains.lookahead.conflicts()
        left = Counter(owners[atom] for atom in self.wrong)
        promise = {atom: -left[owners[atom]] for atom in self.wrong}
        promise |= {atom: many for atom, many in conflicts.items() if not self._answers.can[atom]}
        return sorted(promise, key=lambda atom: (-promise[atom], atom))

    def wrong_beside(self, atom: Atom) -> list[Atom]:
        """All the wrong candidates of an atom's place."""
        return [each for each in self.trail.left(self.sheet.owners[atom]) if each in self._wrong or each == atom]

    def _check(self, since: int) -> None:
        if not self.trail.live or any(not self._right.isdisjoint(each.atoms) for each in self.trail.log[since:]):
            raise InternalError("a bug in puzzlelang: one of its steps rules out an answer")


def _is_immediate(instance: RuleInstance) -> bool:
    """Whether it is about one variable. Of a clue, only what it says of its own place counts, and no mark.

    That a pearl is a turn is about one mark, but which links follow from that takes a look at the board.
    """
    scope, source = instance.truth.scope, instance.source
    if len(scope) != 1 or source.claim == "owner":
        return False
    return not source.clue or (scope[0].topic.kind != "named" and scope[0].topic.place == source.place)


def excluded(sheet: Sheet, marks: Marks) -> list[list[Atom]]:
    """For each marked place, the candidates that its mark leaves out."""
    return [
        [atom for atom in variable.atoms if sheet.value(atom) not in allowed]
        for name, grid in marks.items()
        for place, allowed in grid.items()
        if (variable := sheet.spots.get((name, place)))
    ]

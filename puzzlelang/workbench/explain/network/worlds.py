"""The instances of a puzzle, and how their consequences spread: in waves, each computed from the state before it.

So no result depends on the order of the instances, and a turned board gives turned results.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from puzzlelang.workbench.explain.network.terms import ALWAYS, NEVER, Atom, Candidates, Removals, Term, Variable


@dataclass(eq=False, slots=True)
class RuleInstance:
    """A truth that must hold. `source` says why, and only its maker reads it.

    A `free` instance only keeps marks in step with each other, which takes a solver no thought.
    """

    truth: Term
    source: Any
    free: bool = False


class ConstraintNetwork:
    """Variables, and the instances that constrain them."""

    def __init__(self) -> None:
        constant = Variable(NEVER, (False, True), None)
        self.variables: list[Variable] = []
        self.owners: list[Variable] = [constant, constant]  # of each atom
        self.instances: list[RuleInstance] = []
        self.watchers: dict[Variable, list[int]] = {constant: []}  # the positions of its bundles
        self.bundles: list[list[RuleInstance]] = []  # of the instances that have one scope
        self._positions: dict[frozenset[Variable], int] = {}

    def variable(self, values: Sequence[Any], topic: Any) -> Variable:
        variable = Variable(len(self.owners), values, topic)
        self.owners += [variable] * (len(values) + len(values) % 2)  # padded, so that the next starts at an even atom
        self.variables.append(variable)
        self.watchers[variable] = []
        return variable

    def add(self, instance: RuleInstance) -> None:
        self.instances.append(instance)
        position = self._positions.setdefault(frozenset(instance.truth.scope), len(self.bundles))
        if position == len(self.bundles):
            self.bundles.append([])
            for variable in instance.truth.scope:
                self.watchers[variable].append(position)
        self.bundles[position].append(instance)


class Worlds:
    """States of the candidates. `live` has those without a clash, and `due` the instances that have news, and where."""

    def __init__(self, network: ConstraintNetwork, can: Candidates, live: int) -> None:
        self.network, self.can, self.live = network, can, live
        self.due: tuple[dict[RuleInstance, int], dict[RuleInstance, int]] = ({}, {})  # by `free`

    def wave(self) -> int:
        """Has each instance force what it can, and brings the marks up to date. Gives the worlds that broke one."""
        broken = self._sweep(free=False)
        self.settle()
        return broken

    def settle(self) -> None:
        while self.due[True] and self.live:
            self._sweep(free=True)

    def remove(self, removals: Iterable[tuple[Atom, int]]) -> None:
        can, live, owners, changed = self.can, self.live, self.network.owners, dict[Variable, int]()
        for atom, mask in removals:
            if mask := mask & can[atom] & live:
                can[atom] ^= mask
                changed[owners[atom]] = changed.get(owners[atom], 0) | mask
        news, watchers, bundles = dict[int, int](), self.network.watchers, self.network.bundles
        for variable, mask in changed.items():
            left = 0
            for atom in variable.atoms:
                left |= can[atom]
            live &= left
            for position in watchers[variable]:
                news[position] = news[position] | mask if position in news else mask
        self.live = live
        for position, mask in news.items():
            for instance in bundles[position]:
                due = self.due[instance.free]
                due[instance] = due[instance] | mask if instance in due else mask

    def revise_due(self, free: bool) -> tuple[int, Removals]:
        """The worlds in which an instance that is due breaks, and what those instances rule out. Nothing is removed."""
        can, live, broken, removals = self.can, self.live, 0, list[tuple[Atom, int]]()
        for instance, worlds in self.due[free].items():
            if worlds := worlds & live:
                broken |= worlds ^ instance.truth.revise(can, worlds, removals)
        self.due[free].clear()
        return broken, removals

    def _sweep(self, free: bool) -> int:
        broken, removals = self.revise_due(free)
        self.live &= ~broken
        self.remove(removals)
        return broken


@dataclass(eq=False, slots=True)
class Cause:
    """Why some atoms went: `by` an instance, or whatever else was given to `Trail.rule_out`.

    It knew what went at an earlier `time`. `order` also ranks the causes of one time.
    """

    by: Any
    atoms: tuple[Atom, ...]
    time: int
    order: int


class Trail(Worlds):
    """One world, with the cause of all that has gone from it. After a clash, `clash` is the instance that broke."""

    def __init__(self, network: ConstraintNetwork) -> None:
        can = [0] * len(network.owners)
        for atom in (ALWAYS, *(atom for variable in network.variables for atom in variable.atoms)):
            can[atom] = 1
        super().__init__(network, can, 1)
        self.causes: dict[Atom, Cause] = {}
        self.log: list[Cause] = []
        self.time = self.count = 0
        self.supposed: Any = None  # the place of the supposition, on a branch
        self.clash: Cause | None = None
        for instance in network.instances:
            self.due[instance.free][instance] = 1

    def left(self, variable: Variable) -> list[Atom]:
        return [atom for atom in variable.atoms if self.can[atom]]

    def rule_out(self, by: Any, *batches: Iterable[Atom]) -> None:
        """Takes all these away at one time, with a cause for each batch."""
        for atoms in batches:
            self._record(by, atoms)
        self.time += 1

    def went_by(self, atom: Atom, order: int) -> bool:
        return atom in self.causes and self.causes[atom].order <= order

    def supposing_one(self, atom: Atom, time: int, known: Iterable[Atom] = ()) -> Trail:
        """A copy as it was at a time when nothing was due, less the `known` atoms, in which this atom is taken."""
        other = copy(self)
        other.can, other.due, other.log, other.causes = list(self.can), ({}, {}), [], {}
        other.time, other.live, other.clash = time, 1, None
        other.supposed = self.network.owners[atom].topic.place
        for gone, cause in self.causes.items():
            if cause.time < time:
                other.causes[gone] = cause
            else:
                other.can[gone] = 1
        other.rule_out(None, sorted(known))
        other.rule_out(None, list(other.rivals(atom)))
        other.settle()
        return other

    def supposing(self, atoms: Sequence[Atom]) -> Worlds:
        """A world for each atom, in which its variable takes it."""
        every = (1 << len(atoms)) - 1
        worlds = Worlds(self.network, [every if each else 0 for each in self.can], every)
        worlds.remove((other, 1 << world) for world, atom in enumerate(atoms) for other in self.rivals(atom))
        worlds.settle()
        return worlds

    def rivals(self, atom: Atom) -> Iterator[Atom]:
        return (other for other in self.network.owners[atom].atoms if other != atom and self.can[other])

    def _record(self, by: Any, atoms: Iterable[Atom]) -> None:
        can, owners = self.can, self.network.owners
        gone = dict.fromkeys(atom for atom in atoms if can[atom])
        for variable in {owners[atom] for atom in gone}:
            if all(atom in gone or not can[atom] for atom in variable.atoms):
                self.live, self.clash = 0, Cause(by, (), self.time + 1, self.count)
                return
        if gone:
            self.log.append(cause := Cause(by, tuple(gone), self.time, self.count))
            self.count += 1
            self.causes.update(dict.fromkeys(gone, cause))
            self.remove((atom, 1) for atom in gone)

    def _sweep(self, free: bool) -> int:
        found, broken = list[tuple[RuleInstance, Removals]](), []
        for instance in self.due[free]:
            out: Removals = []
            if not instance.truth.revise(self.can, 1, out):
                broken.append(instance)
            elif out:
                found.append((instance, out))
        self.due[free].clear()
        if broken:
            smallest = min(broken, key=lambda each: len(each.truth.scope))
            self.live, self.clash = 0, Cause(smallest, (), self.time, self.count)
            return 1
        for instance, out in sorted(found, key=lambda each: len(each[0].truth.scope)):
            if self.live:
                self._record(instance, (atom for atom, mask in out if mask))
        self.time += 1
        return 0

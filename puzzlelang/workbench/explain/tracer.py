"""Finds the few earlier facts that a deduction needs, and follows those back to what has been shown."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import dist
from typing import NamedTuple

from puzzlelang.board.places import OFF_BOARD, Place
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.network.terms import NEVER, Atom, Removals, Variable
from puzzlelang.workbench.explain.network.worlds import Cause, RuleInstance, Trail
from puzzlelang.workbench.explain.reasoner import Refuted, follow
from puzzlelang.workbench.results import CASES, DIRECT

_DERIVED = ("named", "aid", "value")
_DETOUR = 1.2  # in cells: how much further away a fact counts if it has to be argued for

Premise = Sequence[Atom]
"""Some candidates of one variable that have gone."""


class Inference(NamedTuple):
    """One deduction on a trail: as the `needs` are gone, its cause rules out these `atoms`, or with none it breaks."""

    trail: Trail
    cause: Cause
    atoms: frozenset[Atom]
    needs: tuple[Atom, ...]
    chains: tuple[Refutation, ...] = ()

    @property
    def cost(self) -> int:
        """A chain may have grown shorter since it was found."""
        if not isinstance(self.cause.by, Refuted):
            return DIRECT
        return min(self.cause.by.cost, max((chain.cost for chain in self.chains), default=CASES))

    def walk(self) -> Iterator[Inference]:
        yield self
        for chain in self.chains:
            for inference in chain.inferences:
                yield from inference.walk()


class Refutation(NamedTuple):
    """What follows from supposing an atom. The last inference is the clash."""

    atom: Atom
    inferences: list[Inference]
    needs: set[Atom]
    cost: int


def may_be_clerical(cause: Cause) -> bool:
    """A quick test, before `Tracer.is_clerical` works out what the deduction needs."""
    return isinstance(cause.by, RuleInstance) and (cause.by.free or cause.by.source.claim in ("group", "degree"))


class Tracer:
    """`shown` has the atoms that a derivation may simply cite: those that marks or earlier steps rule out."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.shown = sheet, set[Atom]()
        self._page = Trail(sheet)  # what is shown, with the marks that anyone reads off it
        self._inferences: dict[tuple[Cause, frozenset[Atom]], Inference] = {}
        self._branches: dict[tuple[Trail, Atom, int], tuple[Trail, int]] = {}
        self._chains: dict[tuple[Trail, Atom, int], Refutation | None] = {}

    def show(self, atoms: Collection[Atom]) -> None:
        self.shown.update(atoms)
        self._branches.clear()
        self._page.rule_out(None, sorted(atoms))

    def is_evident(self, atom: Atom) -> bool:
        """Whether it has visibly gone: a cell with a drawn line is on the loop, whatever showed that first."""
        if self.sheet.owners[atom].topic.kind not in _DERIVED:
            return atom in self.shown
        self._page.settle()
        return not self._page.can[atom]

    def trace(self, trail: Trail, atoms: Iterable[Atom], since: int = 0) -> tuple[list[Inference], set[Atom]]:
        """The inferences behind these atoms, earliest first, and the atoms that are shown or went before a time."""
        inferences, cited, pending = list[Inference](), set[Atom](), dict[Cause, set[Atom]]()
        while True:
            for atom in atoms:
                if atom in self.shown or trail.causes[atom].time < since:
                    cited.add(atom)
                elif trail is not self._page and self.is_evident(atom):
                    cited |= self.trace(self._page, [atom])[1]
                else:
                    pending.setdefault(trail.causes[atom], set()).add(atom)
            if not pending:
                return inferences[::-1], cited
            cause = max(pending, key=lambda each: each.order)
            inferences.append(self.inference(trail, cause, frozenset(pending.pop(cause))))
            atoms = inferences[-1].needs

    def from_the_page(self, atoms: frozenset[Atom], order: int) -> Inference | None:
        """How a single instance rules out all these atoms, from only what is shown. The model may have gone round."""
        page, sheet = self._page, self.sheet
        page.settle()
        targets = {atom for atom in atoms if page.can[atom]}
        bundles = sheet.watchers[sheet.owners[min(targets)]] if targets else ()
        for instance in (each for bundle in bundles for each in sheet.bundles[bundle] if not each.free):
            removals: Removals = []
            instance.truth.revise(page.can, 1, removals)
            if targets <= {atom for atom, mask in removals if mask}:
                return self.inference(page, Cause(instance, tuple(targets), page.time, order), atoms)
        return None

    def is_clerical(self, inference: Inference) -> bool:
        """Whether it only carries a mark over to others, as from a turn at a point to the links there."""
        cause, owners = inference.cause, self.sheet.owners
        if not may_be_clerical(cause) or cause.by.source.claim != "degree":
            return may_be_clerical(cause)

        def is_shape(atom: Atom) -> bool:
            return bool(owners[atom].topic.kind == "named" and owners[atom].topic.name != "visited")

        return any(map(is_shape, inference.needs)) or all(map(is_shape, inference.atoms))

    def refuted_branch(self, trail: Trail, atom: Atom, time: int, rounds: int) -> tuple[Trail, int] | None:
        """Supposes an atom in the state at a time. If that ends in a clash, gives the trail that it took, and its cost.

        The state also has all that has been shown since, as the reader has that before their eyes.
        """
        if (trail, atom, time) not in self._branches:
            branch = trail.supposing_one(atom, time, self.shown)
            if not (cost := follow(branch, rounds)):
                return None
            self._branches[trail, atom, time] = branch, cost
        return self._branches[trail, atom, time]

    def chain(self, trail: Trail, atom: Atom, time: int, rounds: int) -> Refutation | None:
        """The part of that trail which the clash needs. The first answer stands."""
        if (trail, atom, time) not in self._chains:
            chain = None
            if refuted := self.refuted_branch(trail, atom, time, rounds):
                branch, cost = refuted
                assert branch.clash
                clash = self.inference(branch, branch.clash, frozenset())
                inferences, needs = self.trace(branch, clash.needs, time)
                # To suppose one candidate is to rule out all the others, also those that had gone.
                needs = needs.difference(self.sheet.owners[atom].atoms)
                chain = Refutation(atom, [*inferences, clash], needs, cost)
            self._chains[trail, atom, time] = chain
        return self._chains[trail, atom, time]

    def inference(self, trail: Trail, cause: Cause, atoms: frozenset[Atom]) -> Inference:
        if isinstance(cause.by, Refuted):
            told = sorted(atoms) if not cause.by.searched else ()
            rounds = len(self.sheet.owners) if cause.by.cost == CASES else 0  # as many as it takes
            chains = tuple(filter(None, (self.chain(trail, atom, cause.time, rounds) for atom in told)))
            return Inference(trail, cause, atoms, tuple(atom for chain in chains for atom in chain.needs), chains)
        if not isinstance(cause.by, RuleInstance):
            return Inference(trail, cause, atoms, ())
        if (cause, atoms) not in self._inferences:
            self._inferences[cause, atoms] = Inference(trail, cause, atoms, self._needs(trail, cause, atoms))
        return self._inferences[cause, atoms]

    def _needs(self, trail: Trail, cause: Cause, targets: frozenset[Atom]) -> tuple[Atom, ...]:
        """Whole variables are left out first, then single candidates. Near facts are preferred to far ones."""
        owners, causes, instance = self.sheet.owners, trail.causes, cause.by
        own = {owners[atom] for atom in targets}
        centre = next((each.topic.place for each in own), instance.source.place) or trail.supposed
        facts: dict[Variable, list[Atom]] = {}
        for variable in instance.truth.scope:
            gone = [atom for atom in variable.atoms if atom in causes]
            gone = [a for a in gone if causes[a].time < cause.time or (a in targets and causes[a].order < cause.order)]
            if gone:
                facts[variable] = gone
        ranked = sorted(facts, key=lambda each: (each in own, self._remoteness(facts[each][0], centre)))
        needed = self._fewest(instance, targets, [facts[each] for each in ranked], [])
        split = [fact for fact in needed if len(fact) > 1 and not self.shown.issuperset(fact)]
        kept = [fact for fact in needed if fact not in split]
        if split:
            singles = sorted((atom for fact in split for atom in fact), key=lambda atom: causes[atom].order)
            kept = self._fewest(instance, targets, [(atom,) for atom in singles], kept)
        return tuple(atom for fact in kept for atom in fact)

    def _remoteness(self, atom: Atom, centre: Place | None) -> float:
        """What is not shown counts as further away: a little if it is evident, and more if it has to be argued for."""
        detour = 0 if atom in self.shown else _DETOUR / 2 if self.is_evident(atom) else _DETOUR
        return self.distance(self.sheet.owners[atom].topic.place, centre) + detour

    def _fewest(
        self, instance: RuleInstance, targets: Collection[Atom], facts: list[Premise], kept: list[Premise]
    ) -> list[Premise]:
        """Adds to `kept` as few of the facts as do, the first ones by choice.

        One revision tries many choices. Of n facts, world k has the first k for k up to n, and world n + 1 + i has all
        but the one at index i.
        """
        while facts:
            count = len(facts)
            every = (1 << (2 * count + 1)) - 1
            all_but = [1 << (count + 1 + index) for index in range(count)]
            absent = {id(fact): ((1 << (index + 1)) - 1) | all_but[index] for index, fact in enumerate(facts)}
            enough = self._suffices(instance, targets, [*kept, *facts], absent, every)
            first = next((size for size in range(count + 1) if enough & (1 << size)), count)
            vital = {index for index in range(first) if index == first - 1 or not enough & all_but[index]}
            kept = kept + [facts[index] for index in sorted(vital)]
            facts = [fact for index, fact in enumerate(facts[:first]) if index not in vital]
        return kept

    def _suffices(
        self,
        instance: RuleInstance,
        targets: Collection[Atom],
        facts: list[Premise],
        absent: Mapping[int, int],
        every: int,
    ) -> int:
        """The worlds in which the instance breaks or rules out the targets, where each fact is absent from some."""
        owners = self.sheet.owners
        can = [every] * len(owners)
        can[NEVER] = 0
        for fact in facts:
            for atom in fact:
                can[atom] = absent.get(id(fact), 0)
        removals: Removals = []
        fine = instance.truth.revise(can, every, removals)
        for atom, mask in removals:
            can[atom] &= ~mask
        for variable in {owners[atom] for atom, _ in removals}:
            left = 0
            for atom in variable.atoms:
                left |= can[atom]
            fine &= left
        missed = 0 if targets else every
        for atom in targets:
            missed |= can[atom]
        return every & ~(fine & missed)

    def distance(self, one: Place, other: Place | None) -> float:
        if other is None or max(one, other) >= OFF_BOARD:
            return 0.0
        point = self.sheet.puzzle.board.point
        return dist(point(one), point(other))

"""Why a bag has some items, and no others.

A variable over `Leaders` only ever stands for its group. So any member may take the leader's place, and a reason
need not say which member comes first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.solver.lazy.atoms import ALWAYS, Reason, together
from puzzlelang.solver.lazy.statics import Bindings, Test, anything, holds_numbers, interned

if TYPE_CHECKING:
    from puzzlelang.solver.lazy.reasons import Reasons


class Instance(NamedTuple):
    """One way to meet a branch's clauses, and the value of its item there."""

    branch: ex.Branch
    bindings: Bindings
    value: Any
    position: int
    """The branch's place in its bag, which may hold the same branch twice."""


@lru_cache(maxsize=1024)
def own_group(binder: ex.In) -> ex.Group | None:
    """The group that a binder's variable stands for, if it runs over groups."""
    if not isinstance(binder.area, ex.Leaders):
        return None
    return interned(ex.Group(binder.area.area, binder.area.joins, ex.Single(binder.var)))


@lru_cache(maxsize=1024)
def stand_ins(binder: ex.In, later: tuple[Node, ...]) -> Node:
    """The places that may stand for a binder's groups. Where a later clause has them meet a set, only those in it."""
    group = own_group(binder)
    assert group
    unbound = {binder.var, *(clause.var for clause in later if isinstance(clause, ex.In))}
    for clause in later:
        factors = build.factors(clause.area) if isinstance(clause, ex.Some) else ()
        others = [factor for factor in factors if factor != group]
        if group in factors and all(unbound.isdisjoint(factor.free) for factor in others):
            return interned(build.meet(group.area, *others))
    return group.area


@lru_cache(maxsize=1024)
def counterexamples(truths: ex.Bag) -> ex.Bag:
    """A bag with an item for each of the truths that is false."""
    branches = (ex.Branch((*each.clauses, build.negation(each.item)), build.TRUE) for each in truths.branches)
    return ex.Bag(tuple(branches))


@lru_cache(maxsize=1024)
def as_bag(area: Node) -> ex.Bag:
    """A bag with a 1 for each member of a set."""
    if isinstance(area, ex.Where):
        return ex.Bag((ex.Branch((ex.In(area.var, area.area), area.condition), ex.Int(1)),))
    return ex.Bag((ex.Branch((ex.In(ex.variable(area.kind), area),), ex.Int(1)),))


class BagReasons:
    def __init__(self, why: Reasons) -> None:
        self.why, self.value, self.statics = why, why.value, why.statics

    def instances(self, bag: ex.Bag, limit: int | None = None) -> list[Instance]:
        return list(islice(self._instances(bag), limit))

    def _instances(self, bag: ex.Bag) -> Iterator[Instance]:
        for position, branch in enumerate(bag.branches):
            boxes = {binder.var: self.statics.box(binder.var) for binder in branch.binders}
            item = self.why.valuation.thunk(branch.item)
            for _ in self.why.valuation.bindings(branch.clauses)():
                yield Instance(branch, {var: box[0] for var, box in boxes.items()}, item(), position)

    def anchored(self, clauses: tuple[Node, ...], bindings: Bindings) -> Bindings:
        """The bindings, with each leader replaced by the member of its group that has the shortest reason."""
        bindings = dict(bindings)
        for index, clause in enumerate(clauses):
            if isinstance(clause, ex.In) and (group := own_group(clause)):
                self.statics.bind(bindings)
                area = stand_ins(clause, clauses[index + 1 :])
                members = self.value(group) & self.value(area)
                bindings[clause.var] = next(iter(self.why.sets.cheapest_first(area, members)))
        return bindings

    def met(self, clauses: Sequence[Node], bindings: Bindings) -> Reason:
        """Why the bindings meet the clauses. They are left in force."""
        reasons = []
        for clause in reversed(clauses):
            self.statics.bind(bindings)
            if isinstance(clause, ex.In):
                area = clause.area.area if isinstance(clause.area, ex.Leaders) else clause.area
                reasons.append(self.why.sets.members(area, {bindings[clause.var]}))
            else:
                reasons.append(self.why.truth(clause))
        self.statics.bind(bindings)
        return together(reasons)

    def exists(self, instance: Instance) -> Reason:
        """Why the bag has this item. Its bindings are left in force."""
        return self.met(instance.branch.clauses, instance.bindings)

    def differ(self, instances: Sequence[Instance]) -> Reason:
        """Why these are different items: two that differ first in a leader must stay in different groups."""
        reasons = []
        for index, instance in enumerate(instances):
            others = [each.bindings for each in instances[index + 1 :] if each.position == instance.position]
            for binder in instance.branch.binders:
                member = instance.bindings[binder.var]
                if group := own_group(binder):
                    self.statics.bind(instance.bindings)
                    reasons.append(self.why.sets.outside(group, {each[binder.var] for each in others} - {member}))
                others = [each for each in others if each[binder.var] == member]
        return together(reasons)

    def every(self, bag: ex.Bag, why_item: Callable[[Node], Reason], matters: Test = anything) -> Reason:
        """Why every item that matters is one of the present ones, of each of which `why_item` explains something.

        Two groups may yet become one, and then so do their items.
        """
        statics, sets = self.statics, self.why.sets

        def explain(clauses: tuple[Node, ...], item: Node) -> Reason:
            if not clauses:
                return why_item(item) if matters(item) else ALWAYS
            first, rest = clauses[0], clauses[1:]
            if not isinstance(first, ex.In):
                if self.value(first):
                    return explain(rest, item)
                return self.why.truth(first) if statics.may_give(rest, item, matters) else ALWAYS
            if group := own_group(first):
                return explain_groups(first, group, rest, item)
            box = statics.box(first.var)
            present = together(explain(rest, item) for box[0] in self.value(first.area))
            if holds_numbers(first.area):
                return present | self.why.exactly(first.area)
            return present | sets.outside(
                first.area, statics.giving(first, rest, item, matters) - self.value(first.area)
            )

        def explain_groups(binder: ex.In, group: ex.Group, rest: tuple[Node, ...], item: Node) -> Reason:
            """No place comes to stand for a new group, and those of one group stay together."""
            area, box = stand_ins(binder, rest), statics.box(binder.var)
            waiting = set(self.value(area))
            reasons = [sets.outside(area, statics.giving(binder, rest, item, matters) - waiting)]
            while waiting:
                box[0] = min(waiting)
                if len(members := waiting & self.value(group)) > 1:
                    reasons.append(sets.members(group, members))
                waiting -= members
                reasons.append(explain(rest, item))
            return together(reasons)

        if self.why.choice.scouting:
            return ALWAYS
        # An item that is the same for all bindings can be ruled out at once.
        branches = (each for each in bag.branches if not each.item.free.isdisjoint(each.binds()) or matters(each.item))
        return together(explain(branch.clauses, branch.item) for branch in branches)

    def exactly(self, bag: ex.Bag) -> Reason:
        """Why the bag has just the items that it has."""
        instances = self.instances(bag)
        return together(map(self.exists, instances)) | self.differ(instances) | self.every(bag, self.why.exactly)

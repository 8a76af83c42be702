"""Why a number is as large or as small as it is. A bound asks no more of the assignment than it needs."""

from __future__ import annotations

from collections.abc import Set
from math import inf
from typing import TYPE_CHECKING

from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.solver.lazy.atoms import ALWAYS, Entry, Reason, shortest, together
from puzzlelang.solver.lazy.bags import Instance, as_bag

if TYPE_CHECKING:
    from puzzlelang.solver.lazy.reasons import Reasons

UP, DOWN = 1, -1
_TRIES = 4
"""How many of several items that would each do are tried for the shortest reason."""


class NumberReasons:
    def __init__(self, why: Reasons) -> None:
        self.why, self.value, self.statics = why, why.value, why.statics

    def compared(self, node: ex.Compare) -> Reason:
        """Why a comparison comes out as it does."""
        left, right = self.value(node.left), self.value(node.right)
        if left is None or right is None:
            return self.valued(node.left if left is None else node.right)
        holds = self.value(node)
        valued = self.valued(node.left) | self.valued(node.right) if holds else ALWAYS
        if node.operator in ("=", "!="):
            if left == right:
                return self.exactly(node.left) | self.exactly(node.right)
            return valued | self._unequal(node.left, node.right)
        # A comparison that is false holds the other way round, and is strict if it was not.
        smaller, larger = (node.left, node.right) if ("<" in node.operator) == holds else (node.right, node.left)
        return valued | self.below(smaller, larger, gap=int(("=" in node.operator) != holds))

    def below(self, smaller: Node, larger: Node, gap: int) -> Reason:
        """Why one number is less than another by so much or more."""
        limit = self.value(larger) - gap if self.statics.is_fixed(larger) else self.value(smaller)
        return self.bound(smaller, DOWN, limit) | self.bound(larger, UP, limit + gap)

    def _unequal(self, one: Node, other: Node) -> Reason:
        for read, rival in ((one, other), (other, one)):
            if isinstance(read, ex.Read) and (isinstance(rival, ex.Read) or self.statics.is_fixed(rival)):
                entry = self._entry(read)
                differs = self.why.assignment.why_values(entry, [self.value(rival)])
                return self.why.exactly(read.place) | self.exactly(rival) | differs
        smaller, larger = sorted((one, other), key=self.value)
        return self.below(smaller, larger, gap=1)

    def among(self, number: Node, choices: Set[int]) -> Reason:
        """Why a number is one of these, or is none of them."""
        value = self.value(number)
        if value is None:
            return self.valued(number)
        changes = {each + step for each in choices for step in (-1, 1)} - choices if value in choices else choices
        reasons = [self.valued(number)]
        if lower := [each for each in changes if each < value]:
            reasons.append(self.bound(number, UP, max(lower) + 1))
        if higher := [each for each in changes if each > value]:
            reasons.append(self.bound(number, DOWN, min(higher) - 1))
        return together(reasons)

    def exactly(self, node: Node) -> Reason:
        """Why a number has the value that it has, or none."""
        match node:
            case _ if self.statics.is_fixed(node):
                return ALWAYS
            case ex.Read():
                return self.why.exactly(node.place) | self.why.assignment.why_value(self._entry(node))
            case ex.Arithmetic():
                return self.why.inputs(node)
        value = self.value(node)
        if value is None:
            return self.valued(node)
        return self.valued(node) | self.bound(node, UP, value) | self.bound(node, DOWN, value)

    def valued(self, node: Node) -> Reason:
        """Why a number has a value, or why it has none."""
        why = self.why
        match node:
            case _ if self.statics.is_fixed(node) or isinstance(node, ex.Count | ex.Sum | ex.Product):
                return ALWAYS
            case ex.Read(grid, place):
                found = grid in why.assignment.answer
                return why.exactly(place) | (why.assignment.why_filled(grid, self.value(place)) if found else ALWAYS)
            case ex.If():
                return why.truth(node.condition) | self.valued(why.taken(node))
            case ex.Arithmetic(operator, left, right):
                divisor = self.exactly(right) if operator in ("/", "mod") else ALWAYS
                return self.valued(left) | self.valued(right) | divisor
            case ex.Max(bag) if self.value(node) is None:
                return why.bags.every(bag, self.valued, self.statics.may_exceed(UP, -inf))
            case ex.Max():
                return self._one_reaches(node, self.value(node))
        return why.inputs(node)

    def bound(self, node: Node, sign: int, limit: int) -> Reason:
        """Why a number, if it has a value, is at least the limit (`UP`) or at most the limit (`DOWN`)."""
        why = self.why
        if not self.statics.may_exceed(-sign, limit)(node):
            return ALWAYS
        match node:
            case _ if self.value(node) is None:
                return self.valued(node)
            case ex.Read():
                return why.exactly(node.place) | self._entry_bound(self._entry(node), sign, limit)
            case ex.If():
                return why.truth(node.condition) | self.bound(why.taken(node), sign, limit)
            case ex.Count(area):
                return self.size(area, sign, limit)
            case ex.Sum(bag):
                return self._sum_bound(bag, sign, limit)
            case ex.Max() if sign == UP:
                return self._one_reaches(node, limit)
            case ex.Max(bag):
                return why.bags.every(
                    bag, lambda item: self.bound(item, DOWN, limit), self.statics.may_exceed(UP, limit)
                )
            case ex.Arithmetic("+" | "-" as operator, left, right):
                turn = 1 if operator == "+" else -1
                if self.statics.is_fixed(left):
                    return self.bound(right, turn * sign, turn * (limit - self.value(left)))
                kept = self.bound(right, turn * sign, self.value(right))
                return kept | self.bound(left, sign, limit - turn * self.value(right))
        return why.inputs(node)

    def size(self, area: Node, sign: int, limit: int) -> Reason:
        """Why a set has at least so many members (`UP`), or at most so many."""
        match area:
            case ex.Leaders() | ex.Where(ex.Leaders()):
                return self._sum_bound(as_bag(area), sign, limit)
        return self.why.sets.at_least(area, limit) if sign == UP else self.why.sets.at_most(area, limit)

    def repeated(self, bag: ex.Bag) -> Reason:
        """Why two numbers of a bag are equal."""
        first: dict[int, Instance] = {}
        pairs = []
        for instance in self.why.bags.instances(bag):
            if instance.value is not None and first.setdefault(instance.value, instance) is not instance:
                pairs.append((first[instance.value], instance))
        pair = self.why.choice.pick(pairs)
        equal = together(self.why.bags.exists(each) | self.exactly(each.branch.item) for each in pair)
        return equal | self.why.bags.differ(pair)

    def _entry(self, read: ex.Read) -> Entry:
        return read.grid, self.value(read.place), 0

    def _entry_bound(self, entry: Entry, sign: int, limit: int) -> Reason:
        numbers = self.why.assignment.atoms.values.get(entry, {})
        beyond = [number for number in numbers if sign * number < sign * limit]
        if len(beyond) == len(numbers) - 1:
            return self.why.assignment.why_value(entry)
        return self.why.assignment.why_values(entry, beyond)

    def _reaches(self, instance: Instance, sign: int, limit: int) -> Reason:
        item = instance.branch.item
        return self.why.bags.exists(instance) | self.valued(item) | self.bound(item, sign, limit)

    def _one_reaches(self, node: ex.Max, limit: int) -> Reason:
        enough = [each for each in self.why.bags.instances(node.bag) if each.value is not None and each.value >= limit]
        return shortest(self._reaches(instance, UP, limit) for instance in enough[:_TRIES])

    def _sum_bound(self, bag: ex.Bag, sign: int, limit: int) -> Reason:
        """All that works against the bound is held where it is, and of what helps, just enough."""
        bags = self.why.bags
        instances = [each for each in bags.instances(bag) if each.value]

        def no_worse(item: Node) -> Reason:
            return self.bound(item, sign, sign * min(sign * (self.value(item) or 0), 0))

        reasons = [bags.every(bag, no_worse, self.statics.may_exceed(-sign, 0))]
        missing = sign * limit - sum(min(sign * each.value, 0) for each in instances)
        helpers = sorted((each for each in instances if sign * each.value > 0), key=lambda each: -sign * each.value)
        if missing > 0:
            helpers.insert(0, helpers.pop(self.why.choice.pick(range(len(helpers)))))
        chosen = []
        for instance in helpers:
            if missing <= 0:
                break
            chosen.append(instance._replace(bindings=bags.anchored(instance.branch.clauses, instance.bindings)))
            share = min(missing, sign * instance.value)
            reasons.append(self._reaches(chosen[-1], sign, sign * share))
            missing -= share
        return together(reasons) | bags.differ(chosen)

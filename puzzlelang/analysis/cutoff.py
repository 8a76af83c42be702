"""Proves that numbers of any size, behind a `?` or a letter, can do nothing that small ones cannot.

Take any reading of the hidden numbers, and shrink it. Numbers up to a *threshold* stay. The others move down as far as
they can while they keep their remainders by a *period*. Numbers that the rules compare with each other also keep their
order, and any distance that is less than a *gap*. A walk from each rule down to the hidden numbers finds the threshold,
period and gap under which shrinking leaves the rule as true as it was. A shrunk reading has a largest possible number,
and that is the cutoff. Where no such three exist, as for `a + b = c` among several hidden numbers, the walk is
*stuck*.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import reduce
from itertools import combinations_with_replacement
from math import lcm
from typing import NamedTuple

from puzzlelang.analysis.bounds import ANY, ENDLESS, Bounds, Entry, Interval, meanings, sources
from puzzlelang.board import places
from puzzlelang.diagnostics import Span
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Unknown

_LONGEST_PERIOD = 2520  # serves for every divisor up to 10
_SIGN = Interval(-1, 1)
_WEAK = {True: ("=", "<=", ">="), False: ("!=", "<", ">"), None: ()}
"""The comparisons that stay true, or stay false, when two different numbers shrink to the same."""


@dataclass
class Needs:
    """What shrinking must keep, for each grid that hides numbers.

    The `related` grids shrink as one. Of those, the `apart` ones keep different numbers different.
    """

    thresholds: dict[str, int] = field(default_factory=dict)
    periods: dict[str, int] = field(default_factory=dict)
    related: set[str] = field(default_factory=set)
    apart: set[str] = field(default_factory=set)
    gap: int = 1
    stuck: dict[str, Span] = field(default_factory=dict)

    def keep(self, grid: str, threshold: int) -> None:
        self.thresholds[grid] = max(self.thresholds.get(grid, 1), threshold)

    def cutoff(self, grid: str, counts: Mapping[str, int]) -> int:
        """The largest number of a shrunk reading, if each grid hides so many different numbers."""
        together = self.related if grid in self.related else {grid}
        threshold = max(self.thresholds.get(each, 1) for each in together)
        period = lcm(*(self.periods.get(each, 1) for each in together))
        if grid not in self.related:
            return threshold + period - 1
        steps = sum(counts.get(each, 0) for each in (together if period > 1 else self.apart))
        return threshold + steps * (self.gap + period - 1)


class _Terms(NamedTuple):
    """A number made by adding at most so many hidden numbers, subtracting some, and moving by at most `slack`."""

    added: int = 0
    subtracted: int = 0
    slack: int = 0
    grids: frozenset[str] = frozenset()

    def minus(self, other: _Terms) -> _Terms:
        added, subtracted = self.added + other.subtracted, self.subtracted + other.added
        return _Terms(added, subtracted, self.slack + other.slack, self.grids | other.grids)

    def times(self, factor: Interval) -> _Terms:
        up, down = max(factor.high, 0), max(-factor.low, 0)
        added, subtracted = max(self.added * up, self.subtracted * down), max(self.subtracted * up, self.added * down)
        return _Terms(added, subtracted, self.slack * factor.magnitude, self.grids)

    def either(self, other: _Terms) -> _Terms:
        added, subtracted = max(self.added, other.added), max(self.subtracted, other.subtracted)
        return _Terms(added, subtracted, max(self.slack, other.slack), self.grids | other.grids)


class Proof:
    """Adds to `needs` what one genre's rules ask.

    `written` is the largest number that each grid shows outright, and `alone` says that just one number is hidden.
    """

    def __init__(self, bounds: Bounds, written: Mapping[str, int], alone: bool, needs: Needs) -> None:
        self.bounds, self.genre, self.written, self.alone, self.needs = bounds, bounds.genre, written, alone, needs
        self.span = Span(self.genre.name)
        self._done: set[tuple[Node, object]] = set()

    def run(self, hiding: Collection[str], both_ways: bool) -> None:
        """With `both_ways`, a rule that is broken must stay broken too."""
        genre, value = self.genre, None if both_ways else True
        for name in genre.givens.keys() & hiding:
            self.span, limits = genre.givens[name].span, self.bounds.limits(name)
            admissible = limits if limits.bounded else Interval(0, 0)
            self.settle(meanings(genre, name), admissible.widened(1))
        for unknown in genre.unknowns.values():
            self.span = unknown.span
            self._declaration(unknown)
        for rule in (*genre.requirements, *genre.rules):
            self.span = rule.span
            self.keep(rule.truth, value)

    def keep(self, node: Node, value: bool | None = None) -> None:
        """Keeps a set or a truth as it is. Given a `value`, it is enough that a truth which has it goes on to."""
        if not self._is_new(node, value):
            return
        opposite = None if value is None else not value
        match node:
            case ex.Not(truth):
                self.keep(truth, opposite)
            case ex.And(parts) | ex.Or(parts):
                for part in parts:
                    self.keep(part, value)
            case ex.All(bag):
                self._clauses(bag, value=opposite)
                for item in sources(bag):
                    self.keep(item, value)
            case ex.Compare(operator, left, right):
                self._compare(left, right, strict=operator not in _WEAK[value])
            case ex.Distinct(bag):
                self._clauses(bag, counted=True)
                self._compare(bag, bag)
            case ex.Lists(grid, place, bag, order):
                self._clauses(bag, counted=True)
                self._compare(bag, ex.Read(grid, place))
                self.settle(bag, _SIGN)  # zeros are left out
                if order:
                    self.keep(order)
            case ex.Some(area) if area.kind == places.NUMBERS:
                self.settle(area, _SIGN)
            case ex.Bag():
                self._clauses(node)
                for item in sources(node):
                    self.keep(item)
            case _ if node.kind == places.NUMBERS:
                self.settle(node, ANY)
            case _:
                for child in node.children:
                    self.keep(child)

    def settle(self, node: Node, window: Interval) -> None:
        """Keeps a number as it is within a window, and on its side beyond. Of a set or a bag, so for each member."""
        window = window.clamped(self.bounds.of(node))
        if not self._is_new(node, window):
            return
        match node:
            case ex.Int() | ex.Coordinate() | ex.Indices():
                pass
            case ex.Position() | ex.Distance():
                for child in node.children:
                    self.keep(child)
            case Entry(grid) | ex.Shown(grid) | ex.Read(grid) if self._is_hidden(node):
                if window.bounded:
                    self.needs.keep(grid, window.high)
                else:
                    self._give_up(node)
            case ex.Arithmetic("+" | "-"):
                self._settle_addition(node, window)
            case ex.Arithmetic():
                self._settle_factors(node, window)
            case ex.Count(area) if area.kind == places.NUMBERS:
                self._keep_apart(area)
            case ex.Count(area):
                self.keep(area)
            case ex.Sum(bag):
                self._clauses(bag, counted=True)
                (low, high), others = self.bounds.of(bag), max(self.bounds.repeats(bag) - 1, 0)
                if low == -ENDLESS and high == ENDLESS and others:  # the items may cancel
                    self._settle_by_terms(node, window)
                    return
                self.settle(bag, Interval.of(window.low - others * max(high, 0), window.high - others * min(low, 0)))
            case ex.Product(bag):
                self._clauses(bag, counted=True)
                self.settle(bag, Interval.within(window.magnitude))
            case ex.Range(low, high):
                self._compare(low, high)
                self.settle(low, window)
                self.settle(high, window)
            case ex.Meet() | ex.Minus():
                self._settle_overlap(node, window)
            case _:
                for source in self._picked_from(node):
                    self.settle(source, window)

    def _declaration(self, unknown: Unknown) -> None:
        for area in filter(None, (unknown.area, unknown.formula)):
            self.keep(area)
        if unknown.low and unknown.high:
            value = ex.Read(unknown.name, ex.variable(unknown.kind))
            self._compare(unknown.low, value, strict=False)
            self._compare(value, unknown.high, strict=False)
            if not unknown.hidden or self.bounds.of(value).low == -ENDLESS:  # the answer itself must not shrink
                self.settle(ex.Range(unknown.low, unknown.high), ANY)

    def _is_new(self, node: Node, purpose: object) -> bool:
        known = len(self._done)
        self._done.add((node, purpose))
        return len(self._done) > known

    def _is_hidden(self, node: Node) -> bool:
        """Whether the node is itself a number that shrinks. A given's `Read` is not: it picks one of the meanings."""
        own = isinstance(node, Entry | ex.Shown) or (isinstance(node, ex.Read) and node.grid in self.genre.unknowns)
        return own and not self.bounds.of(node).bounded

    def _picked_from(self, node: Node) -> list[Node]:
        """The nodes among whose numbers this one picks. What decides the pick is kept."""
        match node:
            case ex.Read(grid) | ex.Readings(grid) if grid in self.genre.givens and grid in self.bounds.shown:
                return [meanings(self.genre, grid)]
            case ex.Item(grid, _, index):
                self.keep(index)
                return [meanings(self.genre, grid)]
            case ex.Read() | Entry() | ex.Shown():
                return []
            case ex.Var():
                return self.bounds.areas(node)
            case ex.If(condition) | ex.Where(_, _, condition):
                self.keep(condition)
            case ex.Bag():
                self._clauses(node)
        return list(sources(node))

    def _clauses(self, bag: ex.Bag, counted: bool = False, value: bool | None = None) -> None:
        """Keeps the ways to meet a bag's clauses. If they are not `counted`, two numbers may become one."""
        for clause in (clause for branch in bag.branches for clause in branch.clauses):
            if not isinstance(clause, ex.In):
                self.keep(clause, None if counted else value)
            elif clause.area.kind != places.NUMBERS:
                self.keep(clause.area)
            elif counted:
                self._keep_apart(clause.area)
            else:
                self.settle(clause.area, ANY if self.bounds.of(clause.area).bounded else _SIGN)

    def _keep_apart(self, numbers: Node) -> None:
        """Keeps the number of members of a set."""
        self._compare(numbers, numbers)

    def _compare(self, left: Node, right: Node, strict: bool = True) -> None:
        """Keeps the order of two numbers, or that of any two members."""
        one, other = self.bounds.of(left), self.bounds.of(right)
        if one.high == other.high == ENDLESS or one.low == other.low == -ENDLESS:
            difference = self._terms(left).minus(self._terms(right))
            self._relate(difference, difference.slack + 1 if strict or difference.slack else 0, left)
        else:
            self.settle(left, other.widened(1))
            self.settle(right, one.widened(1))

    def _settle_addition(self, node: ex.Arithmetic, window: Interval) -> None:
        left, right = self.bounds.of(node.left), self.bounds.of(node.right)
        added = right if node.operator == "+" else Interval(-right.high, -right.low)
        if left.high == -added.low == ENDLESS or added.high == -left.low == ENDLESS:  # the two may cancel
            self._settle_by_terms(node, window)
            return
        self.settle(node.left, Interval.of(window.low - added.high, window.high - added.low))
        low, high = window.low - left.high, window.high - left.low
        self.settle(node.right, Interval.of(low, high) if node.operator == "+" else Interval.of(-high, -low))

    def _settle_by_terms(self, node: Node, window: Interval) -> None:
        terms = self._terms(node)
        self._relate(terms, window.magnitude + terms.slack + 1, node)

    def _settle_factors(self, node: ex.Arithmetic, window: Interval) -> None:
        left, right, reach = self.bounds.of(node.left), self.bounds.of(node.right), window.magnitude
        if node.operator == "*":
            for factor, other in ((node.left, right), (node.right, left)):
                self.settle(factor, Interval.within(reach // max(other.low, -other.high, 1) + 1))
        elif not right.bounded:  # a divisor past the dividend makes no more difference
            self.settle(node.left, ANY)
            self.settle(node.right, Interval.within(left.magnitude + 1 + (reach if node.operator == "mod" else 0)))
        else:
            self.settle(node.right, ANY)
            if node.operator == "/":
                self.settle(node.left, Interval.within((reach + 1) * right.magnitude))
            else:
                divisors = range(right.low, right.high + 1)
                self._keep_remainder(node.left, ENDLESS if divisors[31:] else lcm(*filter(None, divisors)))

    def _settle_overlap(self, node: ex.Meet | ex.Minus, window: Interval) -> None:
        bounded = [interval for interval in map(self.bounds.of, node.children) if interval.bounded]
        if len(bounded) == len(node.children) - 1 or (bounded and isinstance(node, ex.Meet)):
            window = Interval.hull([window, bounded[0].widened(1)])
        elif bounded:
            window = ANY
        else:
            first, *others = sorted(node.children, key=_has_range) if isinstance(node, ex.Meet) else node.children
            for other in others:
                for ends in other.children if isinstance(other, ex.Range) else [other]:
                    self._compare(first, ends)
        for part in node.children:
            self.settle(part, window)

    def _keep_remainder(self, node: Node, period: int) -> None:
        if self.bounds.of(node).bounded:
            self.settle(node, ANY)
            return
        match node:
            case _ if period > _LONGEST_PERIOD:
                self._give_up(node)
            case Entry(grid) | ex.Shown(grid) | ex.Read(grid) if self._is_hidden(node):
                self.needs.periods[grid] = lcm(self.needs.periods.get(grid, 1), period)
            case ex.Arithmetic("+" | "-" | "*", left, right):
                self._keep_remainder(left, period)
                self._keep_remainder(right, period)
            case ex.Arithmetic("/", left, ex.Int(divisor)):
                self._keep_remainder(left, period * max(abs(divisor), 1))
            case ex.Sum(bag) | ex.Product(bag):
                self._clauses(bag, counted=True)
                self._keep_remainder(bag, period)
            case ex.Arithmetic() | ex.Count() | ex.Range():
                self._give_up(node)
            case _:
                if isinstance(node, ex.Max | ex.Meet | ex.Minus):
                    self._terms(node)  # the same one must be picked
                for source in self._picked_from(node):
                    self._keep_remainder(source, period)

    def _terms(self, node: Node) -> _Terms:
        """Takes a number apart into hidden numbers and a rest, which is kept."""
        interval = self.bounds.of(node)
        if interval.bounded:
            self.settle(node, ANY)
            return _Terms(slack=interval.magnitude)
        match node:
            case Entry(grid) | ex.Shown(grid) | ex.Read(grid) if self._is_hidden(node):
                self.needs.keep(grid, self.written.get(grid, 0))
                return _Terms(added=1, grids=frozenset({grid}))
            case ex.Arithmetic("-", left, right):
                return self._terms(left).minus(self._terms(right))
            case ex.Arithmetic("+", left, right):
                return self._terms(left).minus(_Terms().minus(self._terms(right)))
            case ex.Arithmetic("*", left, right) if self.bounds.of(left).bounded or self.bounds.of(right).bounded:
                factor, other = (left, right) if self.bounds.of(left).bounded else (right, left)
                self.settle(factor, ANY)
                return self._terms(other).times(self.bounds.of(factor))
            case ex.Sum(bag):
                self._clauses(bag, counted=True)
                return self._terms(bag).times(Interval(0, self.bounds.repeats(bag)))
            case ex.Arithmetic() | ex.Product() | ex.Count() | ex.Range():
                self._give_up(node)
                return _Terms()
            case ex.Meet() | ex.Minus():
                self.settle(node, _SIGN)
        options = [self._terms(source) for source in self._picked_from(node)]
        if isinstance(node, ex.Max):
            for first, second in combinations_with_replacement(options, 2):
                self._relate(first.minus(second), first.slack + second.slack, node)
        return reduce(_Terms.either, options, _Terms())

    def _relate(self, difference: _Terms, gap: int, node: Node) -> None:
        """Keeps the order of two hidden numbers, and their distance if that is less than the gap."""
        needs = self.needs
        added, subtracted, _, grids = difference
        written = max((self.written.get(grid, 0) for grid in grids), default=0)
        threshold = gap + (added + subtracted) * written + 1
        single_terms = added <= 1 and subtracted <= 1
        if not Interval.within(threshold).bounded or not (single_terms or self.alone):
            needs.stuck = dict.fromkeys(grids, node.span or self.span) | needs.stuck
            return
        needs.related |= grids
        needs.apart |= grids if gap else set()
        needs.gap = max(needs.gap, gap if single_terms else 1)
        for grid in grids:  # past its threshold, any multiple of a lone hidden number outweighs all the rest
            needs.keep(grid, gap if single_terms else threshold)

    def _give_up(self, node: Node) -> None:
        for grid in self._grids_behind(node):
            self.needs.stuck.setdefault(grid, node.span or self.span)

    def _grids_behind(self, node: Node) -> set[str]:
        """The grids whose hidden numbers leave a node without bounds."""
        reads = (each for each in node.walk() if isinstance(each, ex.Read | ex.Shown | Entry))
        grids = {each.grid for each in reads if not self.bounds.of(each).bounded}
        numbers = (var for var in node.free if var.kind == places.NUMBERS)
        return grids.union(*(self._grids_behind(area) for var in numbers for area in self.bounds.areas(var)))


def _has_range(numbers: Node) -> bool:
    return any(numbers.find(ex.Range))

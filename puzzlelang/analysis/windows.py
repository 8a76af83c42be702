"""Evaluates a truth on a few places of an endless board, of which nothing else is known.

What comes out false there is false wherever those places occur, however the rule is worded.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

Maybe = bool | None
Bindings = Mapping[Node, Place]


class Window:
    """`exists` says which places the board has, and `known` which of them are in some sets."""

    def __init__(self, exists: Mapping[Place, bool], known: Mapping[Node, Mapping[Place, bool]]) -> None:
        self.exists, self.known = exists, known

    def holds(self, truth: Node, bound: Bindings) -> Maybe:
        match truth:
            case ex.Bool(value):
                return value
            case ex.Not(inner):
                return _not(self.holds(inner, bound))
            case ex.And(parts):
                return _all(self.holds(part, bound) for part in parts)
            case ex.Or(parts):
                return _any(self.holds(part, bound) for part in parts)
            case ex.All(bag):
                return _all(each for branch in bag.branches for each in self._cases(branch.clauses, branch.item, bound))
            case ex.Some(area):
                return _any(self._memberships(area, bound))
            case ex.Compare(operator, ex.Count(area), ex.Int(number)) if self._spots(area, bound) is not None:
                members = list(self._memberships(area, bound))
                totals = range(members.count(True), len(members) - members.count(False) + 1)
                outcomes = {build.COMPARISONS[operator](total, number) for total in totals}
                return outcomes.pop() if len(outcomes) == 1 else None
        return None

    def _cases(self, clauses: tuple[Node, ...], item: Node, bound: Bindings) -> Iterator[Maybe]:
        """Whether the item holds, for each way in which the clauses may be met."""
        if not clauses:
            yield self.holds(item, bound)
            return
        first = clauses[0]
        if isinstance(first, ex.In):
            spots = self._spots(first.area, bound)
            yield None if spots is None else True
            places_met = ((spot, self.contains(first.area, spot, bound)) for spot in spots or self.exists)
            ways = [(met, {**bound, first.var: spot}) for spot, met in places_met]
        else:
            ways = [(self.holds(first, bound), dict(bound))]
        for met, inner in ways:
            if met is not False:
                yield _any([_not(met), _all(self._cases(clauses[1:], item, inner))])

    def _memberships(self, area: Node, bound: Bindings) -> Iterator[Maybe]:
        spots = self._spots(area, bound)
        return iter([None]) if spots is None else (self.contains(area, spot, bound) for spot in spots)

    def _spots(self, area: Node, bound: Bindings) -> set[Place] | None:
        """A few places among which all members are, if there are such."""
        match area:
            case ex.Single(var) if var in bound:
                return {bound[var]}
            case ex.Near(source, moves) if (starts := self._spots(source, bound)) is not None:
                return {
                    start + move.offset for start in starts for move in moves if places.sort_of(start) == move.source
                }
            case ex.Meet(parts):
                return next((spots for part in parts if (spots := self._spots(part, bound)) is not None), None)
            case ex.Join(parts):
                found = [spots for part in parts if (spots := self._spots(part, bound)) is not None]
                return set().union(*found) if len(found) == len(parts) else None
            case ex.Minus(whole) | ex.Where(whole):
                return self._spots(whole, bound)
        return None

    def contains(self, area: Node, place: Place, bound: Bindings) -> Maybe:
        if places.sort_of(place) not in area.kind or self.exists.get(place) is False:
            return False
        if area in self.known:
            return self.known[area].get(place)
        match area:
            case ex.Every():
                return self.exists.get(place)
            case ex.Single(var) if var in bound:
                return bound[var] == place
            case ex.Near(source, moves):
                starts = ((place - move.offset, move) for move in moves if move.target == places.sort_of(place))
                led = (self.contains(source, at, bound) for at, move in starts if places.sort_of(at) == move.source)
                return _all([self.exists.get(place), _any(led)])
            case ex.Meet(parts):
                return _all(self.contains(part, place, bound) for part in parts)
            case ex.Join(parts):
                return _any(self.contains(part, place, bound) for part in parts)
            case ex.Minus(whole, taken):
                return _all([self.contains(whole, place, bound), _not(self.contains(taken, place, bound))])
            case ex.Where(whole, var, condition):
                return _all([self.contains(whole, place, bound), self.holds(condition, {**bound, var: place})])
        return None


def _not(truth: Maybe) -> Maybe:
    return None if truth is None else not truth


def _all(truths: Iterable[Maybe]) -> Maybe:
    result: Maybe = True
    for truth in truths:
        if truth is False:
            return False
        result = result and truth
    return result


def _any(truths: Iterable[Maybe]) -> Maybe:
    return _not(_all(map(_not, truths)))

"""Tests all places at once, where a statement about a place only looks at fixed offsets from it.

This gives what testing them one by one gives, and keeps the check of an answer cheap beside its solve.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Set
from functools import lru_cache
from itertools import chain, takewhile
from typing import TYPE_CHECKING

from puzzlelang.board.places import Place
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

if TYPE_CHECKING:
    from puzzlelang.evaluator.evaluation import Evaluation

Spread = dict[int, Set[Place]]
"""A set that depends on a place p: for each offset, those p for which it holds p + offset."""


@lru_cache(maxsize=1024)
def pays(var: Node, area: Node, truth: Node) -> bool:
    """Whether the truth can be sieved, over a set that is likely to be large."""
    return var.form == "place" and (not area.free or isinstance(area, ex.Group | ex.Minus)) and _can_sieve(truth, var)


@lru_cache(maxsize=1024)
def narrowed(binder: ex.In, later: tuple[Node, ...]) -> tuple[Node, tuple[Node, ...]]:
    """A clause's set with the tests after it that can be sieved, and the clauses that are left."""
    tests = tuple(takewhile(lambda clause: pays(binder.var, binder.area, clause), later))
    return build.where(binder.var, binder.area, build.conjunction(*tests)), later[len(tests) :]


def _can_sieve(truth: Node, var: Node) -> bool:
    match truth:
        case ex.Not() | ex.And() | ex.Or() | ex.If():
            return all(_can_sieve(part, var) for part in truth.children)
        case ex.Some(area):
            return _is_local(area, var)
        case ex.Compare(_, left, right):
            return _is_tally(left, var) and _is_tally(right, var)
    return False


def _is_tally(number: Node, var: Node) -> bool:
    """Whether the number is a constant, the size of a local set, or how many of some truths hold."""
    match number:
        case ex.Count(area):
            return _is_local(area, var)
        case ex.Sum(bag):
            is_count = all(each.item == ex.Int(1) for each in bag.branches)
            return is_count and all(_can_sieve(test, var) for each in bag.branches for test in each.clauses)
    return isinstance(number, ex.Int)


def _is_local(area: Node, var: Node) -> bool:
    match area:
        case ex.Single(member):
            return member == var
        case ex.Near(source):
            return _is_local(source, var)
        case ex.Join(parts):
            return all(_is_local(part, var) for part in parts)
        case ex.Minus(whole, taken):
            return _is_local(whole, var) and var not in taken.free
        case ex.Where(whole, _, condition):
            return _is_local(whole, var) and var not in condition.free
        case ex.Meet(parts):
            moving = [part for part in parts if var in part.free]
            return len(moving) == 1 and _is_local(moving[0], var)
    return False


class Sieve:
    """The evaluation gives all that does not depend on the variable. Its board must not wrap."""

    def __init__(self, evaluation: Evaluation, var: Node) -> None:
        self.evaluation, self.board, self.value, self.var = evaluation, evaluation.board, evaluation.value, var

    def holding(self, truth: Node, places: Set[Place]) -> Set[Place]:
        """Those of the places for which the truth holds."""
        match truth:
            case ex.Not(inner):
                return places - self.holding(inner, places)
            case ex.And(parts):
                return self._meeting(parts, places)
            case ex.Or(parts):
                failing = places
                for part in parts:
                    failing = failing - self.holding(part, failing)
                return places - failing
            case ex.If(condition, then, otherwise):
                met = self.holding(condition, places)
                return self.holding(then, met) | self.holding(otherwise, places - met)
            case ex.Some(area):
                return set().union(*self._spread(area, places).values())
            case ex.Compare(operator, left, right):
                holds, ours, theirs = build.COMPARISONS[operator], self._tally(left, places), self._tally(right, places)
                return {place for place in places if holds(ours.get(place, 0), theirs.get(place, 0))}
        raise AssertionError(truth)

    def _tally(self, number: Node, places: Set[Place]) -> dict[Place, int]:
        """The number at each place. Where it is 0, the place may be missing."""
        match number:
            case ex.Int(value):
                return dict.fromkeys(places, value)
            case ex.Count(area):
                return Counter(chain.from_iterable(self._spread(area, places).values()))
        assert isinstance(number, ex.Sum)
        return Counter(chain.from_iterable(self._meeting(each.clauses, places) for each in number.bag.branches))

    def _meeting(self, truths: tuple[Node, ...], places: Set[Place]) -> Set[Place]:
        for truth in truths:
            places = self.holding(truth, places)
        return places

    def _spread(self, area: Node, places: Set[Place]) -> Spread:
        match area:
            case ex.Single():
                return {0: places}
            case ex.Minus():
                taken, spread = self.value(area.taken), self._spread(area.area, places)
                return {offset: {p for p in found if p + offset not in taken} for offset, found in spread.items()}
            case ex.Where(source, own, condition):
                box, holds, kept = self.evaluation.box(own), self.evaluation.thunk(condition), Spread()
                for offset, found in self._spread(source, places).items():
                    kept[offset] = {box[0] - offset for box[0] in (p + offset for p in found) if holds()}
                return kept
            case ex.Meet(parts):
                spread = self._spread(next(part for part in parts if self.var in part.free), places)
                for other in (self.value(part) for part in parts if self.var not in part.free):
                    spread = {offset: {p for p in found if p + offset in other} for offset, found in spread.items()}
                return spread
            case ex.Join(parts):
                return _merged([each for part in parts for each in self._spread(part, places).items()])
        assert isinstance(area, ex.Near)
        moved: list[tuple[int, Set[Place]]] = []
        for offset, found in self._spread(area.area, places).items():
            for start, step, target in area.moves:
                sources, targets, whole = self.board.of_sort(start), self.board.of_sort(target), offset + step
                moved.append((whole, {p for p in found if p + whole in targets and p + offset in sources}))
        return _merged(moved)


def _merged(parts: list[tuple[int, Set[Place]]]) -> Spread:
    spread: Spread = {}
    for offset, found in parts:
        if found:
            spread[offset] = spread[offset] | found if offset in spread else found
    return spread

"""Tests all places at once, where a statement about a place only looks at fixed offsets from it.

This gives what testing them one by one gives, and keeps the check of an answer cheap beside its solve.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Set
from functools import lru_cache
from itertools import chain, takewhile

from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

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
        case ex.Not() | ex.And() | ex.Or():
            return all(_can_sieve(part, var) for part in truth.children)
        case ex.Some(area) | ex.Compare(_, ex.Count(area), ex.Int()):
            return _is_local(area, var)
    return False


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
        case ex.Meet(parts):
            moving = [part for part in parts if var in part.free]
            return len(moving) == 1 and _is_local(moving[0], var)
    return False


class Sieve:
    """`value` evaluates the sets that do not depend on the variable. The board must not wrap."""

    def __init__(self, board: Board, var: Node, value: Callable[[Node], Set[Place]]) -> None:
        self.board, self.var, self.value = board, var, value

    def holding(self, truth: Node, places: Set[Place]) -> Set[Place]:
        """Those of the places for which the truth holds."""
        match truth:
            case ex.Not(inner):
                return places - self.holding(inner, places)
            case ex.And(parts):
                for part in parts:
                    places = self.holding(part, places)
                return places
            case ex.Or(parts):
                return set().union(*(self.holding(part, places) for part in parts))
            case ex.Some(area):
                return set().union(*self._spread(area, places).values())
            case ex.Compare(operator, ex.Count(area), ex.Int(bound)):
                totals = Counter(chain.from_iterable(self._spread(area, places).values()))
                holds = build.COMPARISONS[operator]
                return {place for place in places if holds(totals.get(place, 0), bound)}
        raise AssertionError(truth)

    def _spread(self, area: Node, places: Set[Place]) -> Spread:
        match area:
            case ex.Single():
                return {0: places}
            case ex.Minus():
                taken, spread = self.value(area.taken), self._spread(area.area, places)
                return {offset: {p for p in found if p + offset not in taken} for offset, found in spread.items()}
            case ex.Meet(parts):
                spread = self._spread(next(part for part in parts if self.var in part.free), places)
                for kept in (self.value(part) for part in parts if self.var not in part.free):
                    spread = {offset: {p for p in found if p + offset in kept} for offset, found in spread.items()}
                return spread
            case ex.Join(parts):
                return _merged([each for part in parts for each in self._spread(part, places).items()])
        assert isinstance(area, ex.Near)
        moved: list[tuple[int, Set[Place]]] = []
        for offset, found in self._spread(area.area, places).items():
            for source, step, target in area.moves:
                sources, targets, whole = self.board.of_sort(source), self.board.of_sort(target), offset + step
                moved.append((whole, {p for p in found if p + whole in targets and p + offset in sources}))
        return _merged(moved)


def _merged(parts: list[tuple[int, Set[Place]]]) -> Spread:
    spread: Spread = {}
    for offset, found in parts:
        if found:
            spread[offset] = spread[offset] | found if offset in spread else found
    return spread

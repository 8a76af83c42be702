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
from puzzlelang.model.expressions import NUMBER, Node

Spread = dict[int, Set[Place]]
"""A set that depends on a place p: for each offset, those p for which it holds p + offset."""


@lru_cache(maxsize=1024)
def pays(var: Node, area: Node, truth: Node) -> bool:
    """Whether the truth can be sieved, over a set that is likely to be large."""
    return var.type != NUMBER and (not area.free or area.op in ("group", "minus")) and _can_sieve(truth, var)


@lru_cache(maxsize=1024)
def narrowed(clauses: tuple[Node, ...]) -> tuple[Node, tuple[Node, ...]]:
    """The first clause's set with the tests after it that can be sieved, and the clauses that are left."""
    var, area = clauses[0].args
    tests = tuple(takewhile(lambda clause: pays(var, area, clause), clauses[1:]))
    return build.where(var, area, build.conjunction(*tests)), clauses[1 + len(tests) :]


def _can_sieve(truth: Node, var: Node) -> bool:
    match truth.op:
        case "not" | "and" | "or":
            return all(_can_sieve(part, var) for part in truth.args)
        case "some":
            return _is_local(truth.args[0], var)
        case "compare":
            _, left, right = truth.args
            return left.op == "count" and right.op == "const" and _is_local(left.args[0], var)
    return False


def _is_local(area: Node, var: Node) -> bool:
    match area.op:
        case "single":
            return bool(area.args[0] == var)
        case "near":
            return _is_local(area.args[0], var)
        case "join":
            return all(_is_local(part, var) for part in area.args)
        case "minus":
            return _is_local(area.args[0], var) and var not in area.args[1].free
        case "meet":
            moving = [part for part in area.args if var in part.free]
            return len(moving) == 1 and _is_local(moving[0], var)
    return False


class Sieve:
    """`value` evaluates the sets that do not depend on the variable. The board must not wrap."""

    def __init__(self, board: Board, var: Node, value: Callable[[Node], Set[Place]]) -> None:
        self.board, self.var, self.value = board, var, value

    def holding(self, truth: Node, places: Set[Place]) -> Set[Place]:
        """Those of the places for which the truth holds."""
        match truth.op:
            case "not":
                return places - self.holding(truth.args[0], places)
            case "and":
                for part in truth.args:
                    places = self.holding(part, places)
                return places
            case "or":
                return set().union(*(self.holding(part, places) for part in truth.args))
            case "some":
                return set().union(*self._spread(truth.args[0], places).values())
        symbol, count, number = truth.args
        totals = Counter(chain.from_iterable(self._spread(count.args[0], places).values()))
        holds, bound = build.COMPARISONS[symbol], number.args[0]
        return {place for place in places if holds(totals.get(place, 0), bound)}

    def _spread(self, area: Node, places: Set[Place]) -> Spread:
        match area.op:
            case "single":
                return {0: places}
            case "minus":
                taken = self.value(area.args[1])
                spread = self._spread(area.args[0], places)
                return {offset: {p for p in found if p + offset not in taken} for offset, found in spread.items()}
            case "meet":
                spread = self._spread(next(part for part in area.args if self.var in part.free), places)
                for kept in (self.value(part) for part in area.args if self.var not in part.free):
                    spread = {offset: {p for p in found if p + offset in kept} for offset, found in spread.items()}
                return spread
            case "join":
                return _merged([each for part in area.args for each in self._spread(part, places).items()])
        moved: list[tuple[int, Set[Place]]] = []
        for offset, found in self._spread(area.args[0], places).items():
            for source, step, target in area.args[1]:
                sources, targets, whole = self.board.of_sort(source), self.board.of_sort(target), offset + step
                moved.append((whole, {p for p in found if p + whole in targets and p + offset in sources}))
        return _merged(moved)


def _merged(parts: list[tuple[int, Set[Place]]]) -> Spread:
    spread: Spread = {}
    for offset, found in parts:
        spread[offset] = spread[offset] | found if offset in spread else found
    return spread

"""The meaning of statements, and of the variables, constants and bags that all forms share."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from puzzlelang.board import places
from puzzlelang.evaluator import geometry
from puzzlelang.evaluator.evaluation import Evaluation, Thunk, means
from puzzlelang.evaluator.givens import Undecided
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


@means(ex.Var)
def _var(evaluation: Evaluation, node: ex.Var) -> Thunk:
    box = evaluation.box(node)
    return lambda: box[0]


@means(ex.Bool, ex.Int, ex.Spot)
def _constant(evaluation: Evaluation, node: ex.Bool | ex.Int | ex.Spot) -> Thunk:
    value = node.place if isinstance(node, ex.Spot) else node.value
    return lambda: value


@means(ex.If)
def _if(evaluation: Evaluation, node: ex.If) -> Thunk:
    condition, then, otherwise = map(evaluation.thunk, (node.condition, node.then, node.otherwise))
    return lambda: then() if condition() else otherwise()


@means(ex.Bag)
def _bag(evaluation: Evaluation, node: ex.Bag) -> Thunk:
    parts = [(evaluation.bindings(each.clauses), evaluation.thunk(each.item)) for each in node.branches]
    return lambda: (item() for bindings, item in parts for _ in bindings())


@means(ex.Not)
def _not(evaluation: Evaluation, node: ex.Not) -> Thunk:
    holds = evaluation.thunk(node.truth)
    return lambda: not holds()


@means(ex.And)
def _and(evaluation: Evaluation, node: ex.And) -> Thunk:
    parts = list(map(evaluation.thunk, node.parts))

    def holds() -> bool:
        for part in parts:  # noqa: SIM110 (twice as quick as `all`)
            if not part():
                return False
        return True

    return holds


@means(ex.Or)
def _or(evaluation: Evaluation, node: ex.Or) -> Thunk:
    parts = list(map(evaluation.thunk, node.parts))

    def holds() -> bool:
        for part in parts:  # noqa: SIM110
            if part():
                return True
        return False

    return holds


@means(ex.All)
def _all(evaluation: Evaluation, node: ex.All) -> Thunk:
    failures = list(map(evaluation.bindings, _ways_to_fail(node.bag)))
    return lambda: not any(True for failure in failures for _ in failure())


@means(ex.Some)
def _some(evaluation: Evaluation, node: ex.Some) -> Thunk:
    match node.area:
        case ex.Meet([ex.Single(ex.Var() as var), area], kind) if kind == var.kind & area.kind:
            box, members = evaluation.box(var), evaluation.thunk(area)
            return lambda: box[0] in members()
    members = evaluation.thunk(node.area)
    return lambda: bool(members())


@means(ex.Compare)
def _compare(evaluation: Evaluation, node: ex.Compare) -> Thunk:
    holds, left, right = build.COMPARISONS[node.operator], evaluation.thunk(node.left), evaluation.thunk(node.right)

    def compare() -> bool:
        a, b = left(), right()
        return a is not None and b is not None and holds(a, b)

    for side, other in ((node.right, left), (node.left, right)):
        if node.operator == "=" and isinstance(side, ex.Read) and side.grid in evaluation.puzzle.clues:
            return _adopting(evaluation, compare, side.grid, evaluation.thunk(side.place), other)
    return compare


def _adopting(evaluation: Evaluation, compare: Thunk, name: str, place: Thunk, measured: Thunk) -> Thunk:
    """The comparison of a clue with what it measures. A `?` that has no number yet takes the measured one."""

    def attempt() -> Any:
        try:
            return compare()
        except Undecided:
            evaluation.givens.adopt(name, place(), measured())
            return compare()

    return attempt


@means(ex.Distinct)
def _distinct(evaluation: Evaluation, node: ex.Distinct) -> Thunk:
    numbers = evaluation.numbers(node.bag)
    return lambda: len(found := numbers()) == len(set(found))


@means(ex.Lists)
def _lists(evaluation: Evaluation, node: ex.Lists) -> Thunk:
    at, measured = evaluation.thunk(node.place), evaluation.listed(node)
    arranged = list if node.order else sorted

    def holds() -> bool:
        shown = at() if node.place.kind == places.NUMBERS else evaluation.givens.numbers(node.grid, at())
        return shown is not None and arranged(filter(None, shown)) == measured()

    return holds


@means(ex.Points)
def _points(evaluation: Evaluation, node: ex.Points) -> Thunk:
    at, clues = evaluation.thunk(node.place), evaluation.puzzle.clues[node.grid]
    return lambda: at() in clues and node.direction in (clues[at()].arrow, *clues[at()].ways)


@means(ex.Congruent)
def _congruent(evaluation: Evaluation, node: ex.Congruent) -> Thunk:
    one, other = evaluation.thunk(node.one), evaluation.thunk(node.other)
    return lambda: geometry.congruent(evaluation.board, one(), other(), node.turns)


@lru_cache(maxsize=1024)
def _ways_to_fail(truths: ex.Bag) -> list[tuple[Node, ...]]:
    return [(*each.clauses, build.negation(each.item)) for each in truths.branches]

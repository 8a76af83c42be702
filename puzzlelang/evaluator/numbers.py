"""The meaning of numbers. One that has no value is None."""

from __future__ import annotations

from math import prod

from puzzlelang.evaluator.evaluation import NOTHING, Evaluation, Thunk, means
from puzzlelang.model import build
from puzzlelang.model import expressions as ex


@means(ex.Read)
def _read(evaluation: Evaluation, node: ex.Read) -> Thunk:
    name, at = node.grid, evaluation.thunk(node.place)
    if name in evaluation.puzzle.clues:
        return lambda: evaluation.givens.number(name, at())
    values = evaluation.remembered(lambda: evaluation.found(name), NOTHING)
    return lambda: values().get(at())


@means(ex.Item)
def _item(evaluation: Evaluation, node: ex.Item) -> Thunk:
    at, index = evaluation.thunk(node.place), evaluation.thunk(node.index)
    indices = evaluation.thunk(ex.Indices(node.grid, node.place))
    return lambda: evaluation.givens.number(node.grid, at(), index()) if index() in indices() else None


@means(ex.Indices)
def _indices(evaluation: Evaluation, node: ex.Indices) -> Thunk:
    at, clues = evaluation.thunk(node.place), evaluation.puzzle.clues[node.grid]
    return lambda: set(range(len(clues[at()].entries))) if at() in clues else NOTHING


@means(ex.Arithmetic)
def _arithmetic(evaluation: Evaluation, node: ex.Arithmetic) -> Thunk:
    apply, left, right = build.ARITHMETIC[node.operator], evaluation.thunk(node.left), evaluation.thunk(node.right)
    divides = node.operator in ("/", "mod")

    def result() -> int | None:
        a, b = left(), right()
        return None if a is None or b is None or (b == 0 and divides) else apply(a, b)

    return result


@means(ex.Count)
def _count(evaluation: Evaluation, node: ex.Count) -> Thunk:
    members = evaluation.thunk(node.area)
    return lambda: len(members())


@means(ex.Sum)
def _sum(evaluation: Evaluation, node: ex.Sum) -> Thunk:
    numbers = evaluation.numbers(node.bag)
    return lambda: sum(numbers())


@means(ex.Product)
def _product(evaluation: Evaluation, node: ex.Product) -> Thunk:
    numbers = evaluation.numbers(node.bag)
    return lambda: prod(numbers())


@means(ex.Max)
def _max(evaluation: Evaluation, node: ex.Max) -> Thunk:
    numbers = evaluation.numbers(node.bag)
    return lambda: max(numbers(), default=None)


@means(ex.Coordinate)
def _coordinate(evaluation: Evaluation, node: ex.Coordinate) -> Thunk:
    at = evaluation.thunk(node.place)
    return lambda: evaluation.board.position(at())[node.axis]

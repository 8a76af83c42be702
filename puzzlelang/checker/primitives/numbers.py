"""Counts, sums and their kin."""

from __future__ import annotations

from puzzlelang.checker.primitives.registry import primitive
from puzzlelang.checker.values import Argument, Value
from puzzlelang.model import build
from puzzlelang.model.expressions import NUMBER, TRUTH, Node


@primitive
def some(things: Argument) -> Value:
    """The set or the collection is not empty.
    Example: for each r in regions: some(shaded & r)"""
    if not things.is_collection:
        return build.some(things.set())
    return build.negation(build.for_all(things.bag(lambda _: build.FALSE).args))


@primitive
def count(things: Argument) -> Value:
    """The number of members of a set or of a collection.
    Example: count(shaded) = 10"""
    if not things.is_collection:
        return build.count(things.set())
    ones = things.bag(lambda _: build.number(1))
    clauses = ones.args[0].args[0] if len(ones.args) == 1 else ()
    if clauses and clauses[0].op == "in" and all(clause.op != "in" for clause in clauses[1:]):
        return build.count(build.where(clauses[0].args[0], clauses[0].args[1], build.conjunction(*clauses[1:])))
    return Node("sum", (ones,), NUMBER)


@primitive
def sum_(numbers: Argument) -> Value:
    """The sum of the numbers that have a value.
    Example: sum(number(c) for each c in shaded) = 20"""
    return Node("sum", (numbers.bag(Argument.number),), NUMBER)


@primitive
def product(numbers: Argument) -> Value:
    """The product of the numbers that have a value.
    Example: for each w in windows(1, 2): product(values(number, w)) != 12"""
    return Node("product", (numbers.bag(Argument.number),), NUMBER)


@primitive
def max_(numbers: Argument) -> Value:
    """The greatest of the numbers. Of none, it has no value.
    Example: for each r in regions: max(values(number, r)) = count(r)"""
    return Node("max", (numbers.bag(Argument.number),), NUMBER)


@primitive
def distinct(numbers: Argument) -> Value:
    """No number repeats.
    Example: distinct(count(shaded & r) for each r in rows)"""
    return Node("distinct", (numbers.bag(Argument.number),), TRUTH)


@primitive
def union(sets: Argument) -> Value:
    """All members of the sets of a collection, as one set.
    Example: shaded = union(matches(shaded, "##"))"""
    return gather(sets.bag(Argument.set))


def gather(sets: Node) -> Node:
    return build.set_of("union", frozenset().union(*(each.args[1].kind for each in sets.args)), sets)

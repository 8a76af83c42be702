"""Counts, sums and their kin."""

from __future__ import annotations

from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.primitives.registry import primitive
from puzzlelang.checker.values import Value, for_some
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


@primitive
def some(things: Argument) -> Value:
    """The set or the collection is not empty.
    Example: for each r in regions: some(shaded & r)"""
    if not things.is_collection:
        return build.some(things.set())
    return for_some(things.bag(lambda _: build.TRUE).branches)


@primitive
def count(things: Argument) -> Value:
    """The number of members of a set or of a collection.
    Example: count(shaded) = 10"""
    if not things.is_collection:
        return build.count(things.set())
    ones = things.bag(lambda _: build.number(1))
    if not any(each.clauses for each in ones.branches):
        return build.number(len(ones.branches))
    match ones.branches:
        case [only] if members := build.bound_values(only):
            return build.count(members)
    return ex.Sum(ones)


@primitive
def sum_(numbers: Argument) -> Value:
    """The sum of the numbers that have a value.
    Example: sum(number(c) for each c in shaded) = 20"""
    return ex.Sum(numbers.bag(Argument.number))


@primitive
def product(numbers: Argument) -> Value:
    """The product of the numbers that have a value.
    Example: for each w in windows(1, 2): product(values(number, w)) != 12"""
    return ex.Product(numbers.bag(Argument.number))


@primitive
def max_(numbers: Argument) -> Value:
    """The greatest of the numbers. Of none, it has no value.
    Example: for each r in regions: max(values(number, r)) = count(r)"""
    return ex.Max(numbers.bag(Argument.number))


@primitive
def distinct(numbers: Argument) -> Value:
    """No number repeats.
    Example: distinct(count(shaded & r) for each r in rows)"""
    return ex.Distinct(numbers.bag(Argument.number))


@primitive
def union(sets: Argument) -> Value:
    """All members of the sets of a collection, as one set.
    Example: shaded = union(matches(shaded, "##"))"""
    return gather(sets.bag(Argument.set))


def gather(sets: ex.Bag) -> Node:
    return ex.Union(sets, frozenset().union(*(each.item.kind for each in sets.branches)))

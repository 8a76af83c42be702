"""Keeps a sum with large weights within the solver's 32 bits."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from puzzlelang.board import places
from puzzlelang.compiler import terms
from puzzlelang.compiler.logic import Definition, Element, Input, both, either, test
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Var
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre
from puzzlelang.support.limits import MAX_NUMBER, MAX_SIDE

LIGHT = 256
"""Weights up to this could only overflow in a sum of many millions of ground elements."""


def lightened(genre: Genre, total: Node, elements: Sequence[Element], *, in_bits: bool) -> tuple[Element, ...]:
    """The elements of a total, or where their weights may be large, one element for the parts of those.

    Bits suit a total that is only compared. Taking its value would try every mix of them.
    """
    if not elements or _heaviest(genre, total) <= LIGHT:
        return tuple(elements)
    key, weight = Var(), Var()
    ways = (
        exists(
            each.vars,
            both(each.body, test("=", key, terms.Calc("tuple", each.key[1:])), test("=", weight, each.key[0])),
        )
        for each in elements
    )
    light = LIGHT if in_bits and not all(isinstance(each.key[0], int) for each in elements) else MAX_NUMBER
    inputs = {"weight": Input(either(*ways), "KN")}
    parts = Definition("core/weights", {"K": key, "N": weight}, inputs, {"light": light}).predicate("part", "KN")
    key, weight = Var(), Var()
    return (Element((weight, key), (key, weight), parts(key, weight)),)


def _heaviest(genre: Genre, total: Node) -> float:
    """The most that one element of a count, a sum, or a linear mix of those can weigh, on any puzzle."""
    match total:
        case ex.Count():
            return 1
        case ex.Sum(bag):
            return max((_as_item(genre, each.item) for each in bag.branches), default=0)
        case ex.Arithmetic("*", ex.Int(factor), other) | ex.Arithmetic("*", other, ex.Int(factor)):
            return max(abs(factor), 1) * _heaviest(genre, other)
        case ex.Arithmetic("+" | "-", left, right):
            return max(_heaviest(genre, left), _heaviest(genre, right))
    return 0


def _as_item(genre: Genre, item: Node) -> float:
    """The same for an item of a sum: a count there is summed member by member, unless the puzzle fixes it."""
    counted = isinstance(item, ex.Count | ex.Sum) and item.grids() & genre.unknowns.keys()
    return _heaviest(genre, item) if counted else _largest(genre, item)


def _largest(genre: Genre, number: Node) -> float:
    """A bound on a number's size that holds on any puzzle."""
    match number:
        case ex.Int(value):
            return abs(value)
        case ex.Coordinate() | ex.Count(ex.Lane() | ex.Run()):
            return MAX_SIDE + 1
        case ex.Count(ex.Every(kind)) if kind <= places.OUTSIDE and len(kind) == 1:
            return MAX_SIDE
        case ex.If(_, then, otherwise):
            return max(_largest(genre, then), _largest(genre, otherwise))
        case ex.Read(grid) if unknown := genre.unknowns.get(grid):
            if unknown.form != "number":
                return max(2, len(unknown.symbols))
            return max(_largest(genre, end) if end else inf for end in (unknown.low, unknown.high))
        case ex.Read(grid) if limits := genre.givens[grid].limits:
            return limits[1]
    return inf

"""Lowers the entries of a list, and the groups that have a shape of a bank: each is one of that shape's placements."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from puzzlelang.board import places
from puzzlelang.compiler import logic, predicates
from puzzlelang.compiler.logic import Definition, Formula, Input
from puzzlelang.compiler.lower.groups import adjacent
from puzzlelang.compiler.lower.scope import NUMBERS, SETS, Scope, Value, lowers
from puzzlelang.compiler.lower.sets import Limit, given_atom
from puzzlelang.compiler.program import FactTable
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import expressions as ex
from puzzlelang.model import shapes
from puzzlelang.model.puzzle import Puzzle


def _entry(scope: Scope, node: ex.Item | ex.Indices, index: Term, number: Term) -> Formula:
    at = scope.place(node.place), scope.genre.givens[node.grid].kind
    return given_atom(
        scope, predicates.given(node.grid), node.grid, at, (index, places.NUMBERS), (number, places.NUMBERS)
    )


@lowers(NUMBERS, ex.Item)
def _item(scope: Scope, node: ex.Item) -> Value:
    index, number = scope.value(node.index), Var()
    return Value(number, (number,), index.then(_entry(scope, node, index.term, number)), False)


@lowers(SETS, ex.Indices)
def _indices(scope: Scope, node: ex.Indices, x: Var, limit: Limit) -> Formula:
    number = Var()
    return exists([number], _entry(scope, node, x, number))


def forms(puzzle: Puzzle, bank: shapes.Bank, turns: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """(F,I,A,B,W): the form F of the I-th shape has a cell at the offset A, and beside it at B if W is 1."""
    tiling, serial = puzzle.board.tiling, count()
    steps = [join.beyond.offset for join in tiling.joins(places.LINKS)]
    for index, pattern in puzzle.shapes(bank).items():
        for moves in shapes.placements(pattern, tiling, turns):
            form, offsets = next(serial), [move.offset for move in moves]
            yield from ((form, index, at, at + step, int(at + step in offsets)) for at in offsets for step in steps)


@lowers(SETS, ex.Shaped)
def _shaped(scope: Scope, node: ex.Shaped, x: Var, limit: Limit) -> Formula:
    a, b, joined = Var(places.CELLS), Var(places.CELLS), not isinstance(node.joins, ex.Every)
    inputs = {"member": Input(scope.member(node.area, a), "X")}
    if joined:
        inputs["step"] = Input(adjacent(scope, node.joins, a, b), "XY", given="X")
    columns = {letter: Var() for letter in "FIABW"}
    table = logic.listed(FactTable("form", forms, (node.bank, node.turns)), *[places.NUMBERS] * len(columns))
    inputs["form"] = Input(table(*columns.values()), "FIABW")
    copies = Definition("core/shapes", {"X": a, "Y": b, **columns}, inputs, {"joined": joined})
    index = scope.value(node.index)
    return index.then(copies.predicate("first" if node.first else "part", "IX")(index.term, x))

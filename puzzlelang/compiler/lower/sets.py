"""Lowers the plain operations on sets to the formula that x is a member."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, FIGURES, NUMBERS, Kind
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import (
    TRUE,
    Between,
    Definition,
    Formula,
    Input,
    Predicate,
    both,
    either,
    is_in,
    negate,
    test,
)
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.lower.scope import SETS, Scope, lowers
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

Limit = Term | None
_MANY_SYMBOLS = 4


def given_atom(scope: Scope, name: str, grid: str, *args: tuple[Term, Kind], functional: bool = False) -> Formula:
    return logic.atom(name, *args, fixed=grid not in scope.lowering.options.open, functional=functional)


def in_figure(scope: Scope, grid: str, key: Term, x: Term) -> Formula:
    return given_atom(scope, predicates.figure(grid), grid, (key, FIGURES), (x, CELLS))


@lowers(SETS, ex.Every)
def _every(scope: Scope, node: ex.Every, x: Var, limit: Limit) -> Formula:
    return TRUE


@lowers(SETS, ex.GridSet)
def _grid(scope: Scope, node: ex.GridSet, x: Var, limit: Limit) -> Formula:
    name = node.grid
    if name in scope.genre.unknowns:
        return logic.atom(predicates.found(name), (x, node.kind), fixed=False)
    if scope.genre.givens[name].form != "regions":
        return given_atom(scope, predicates.given(name), name, (x, node.kind))
    if node not in scope.lowering.shared:
        link, cell, key = Var(node.kind), Var(CELLS), Var(FIGURES)
        ways = (
            both(test("=", link, terms.shift(cell, through.offset)), negate(in_figure(scope, name, key, other)))
            for _, through, beyond in scope.genre.tiling.joins(node.kind)
            if beyond.offset > 0
            for other in [terms.shift(cell, beyond.offset)]
        )
        outer = exists([cell, key], both(in_figure(scope, name, key, cell), either(*ways)))
        inner = scope.member(ex.InnerBorders(name), link)
        scope.lowering.shared[node] = logic.relation("border", [link], either(outer, inner), name)
    border = scope.lowering.shared[node]
    assert border
    return negate(border(x))


@lowers(SETS, ex.Shown)
def _shown(scope: Scope, node: ex.Shown, x: Var, limit: Limit) -> Formula:
    given = scope.genre.givens[node.grid]
    at, entry = (scope.place(node.place), given.kind), [] if given.form == "list" else [(0, NUMBERS)]
    return given_atom(scope, predicates.shown(node.grid), node.grid, at, *entry, (x, NUMBERS))


@lowers(SETS, ex.Readings)
def _readings(scope: Scope, node: ex.Readings, x: Var, limit: Limit) -> Formula:
    return given_atom(scope, predicates.reading(node.grid), node.grid, (scope.place(node.shown), NUMBERS), (x, NUMBERS))


@lowers(SETS, ex.SymbolSet)
def _symbol(scope: Scope, node: ex.SymbolSet, x: Var, limit: Limit) -> Formula:
    return _has_symbol(scope, node, x, node.index)


def _has_symbol(scope: Scope, of: ex.SymbolSet, x: Var, index: Term) -> Formula:
    name, args = of.grid, ((x, of.kind), (index, NUMBERS))
    if name in scope.genre.unknowns:
        return logic.atom(predicates.found(name), *args, fixed=False, functional=True)
    return given_atom(scope, predicates.symbol(name), name, *args, functional=True)


@lowers(SETS, ex.Figures)
def _figures(scope: Scope, node: ex.Figures, x: Var, limit: Limit) -> Formula:
    name, cell = node.grid, Var(CELLS)
    if node.meeting:
        key = Var(FIGURES)  # a predicate of its own, as many cells lead to one figure
        meets = exists([cell], both(scope.member(node.meeting, cell), in_figure(scope, name, key, cell)))
        return logic.relation("meets", [key], meets)(x)
    return given_atom(scope, predicates.figure(name), name, (x, FIGURES))


@lowers(SETS, ex.Figure)
def _figure(scope: Scope, node: ex.Figure, x: Var, limit: Limit) -> Formula:
    return in_figure(scope, node.grid, scope.place(node.key), x)


@lowers(SETS, ex.InnerBorders)
def _inner_borders(scope: Scope, node: ex.InnerBorders, x: Var, limit: Limit) -> Formula:
    return logic.atom(predicates.inner(node.grid), (x, node.kind), fixed=True)


@lowers(SETS, ex.FigureAt)
def _figure_at(scope: Scope, node: ex.FigureAt, x: Var, limit: Limit) -> Formula:
    name, place, key = node.grid, node.place, Var(FIGURES)
    return exists([key], both(in_figure(scope, name, key, scope.place(place)), in_figure(scope, name, key, x)))


@lowers(SETS, ex.Single)
def _single(scope: Scope, node: ex.Single, x: Var, limit: Limit) -> Formula:
    if node.member.form == "place":
        return test("=", x, scope.place(node.member))
    value = scope.value(node.member)
    return value.then(test("=", x, value.term))


@lowers(SETS, ex.Range)
def _range(scope: Scope, node: ex.Range, x: Var, limit: Limit) -> Formula:
    low, high = scope.value(node.low), scope.value(node.high)
    return low.then(high.then(Between(x, low.term, high.term)))


@lowers(SETS, ex.If)
def _if(scope: Scope, node: ex.If, x: Var, limit: Limit) -> Formula:
    condition = scope.truth(node.condition)
    then, otherwise = (scope.member(part, x, limit) for part in (node.then, node.otherwise))
    return either(both(condition, then), both(negate(condition), otherwise))


@lowers(SETS, ex.Join)
def _join(scope: Scope, node: ex.Join, x: Var, limit: Limit) -> Formula:
    def share(part: Node) -> Limit:
        """A ray needs one step less where its own origin is counted beside it."""
        match part:
            case ex.While(ex.Beam(origin)) if build.single(origin) in node.parts and x.kind >= node.kind:
                return None if limit is None else terms.calc("-", limit, 1)
        return limit

    if len(node.parts) >= _MANY_SYMBOLS and (marked := _any_symbol(scope, node)):
        return marked(x)
    return either(*(scope.member(part, x, share(part)) for part in node.parts))


def _any_symbol(scope: Scope, node: ex.Join) -> Predicate | None:
    """One predicate for a union of symbols of one grid. Else each rule about it would have a case for each."""
    symbols = [part for part in node.parts if isinstance(part, ex.SymbolSet)]
    if len(symbols) < len(node.parts) or len(node.grids()) > 1:
        return None
    x, index = Var(node.kind), Var()
    inputs = {"symbol": Input(_has_symbol(scope, symbols[0], x, index), "XN")}
    indices = {"indices": [symbol.index for symbol in symbols]}
    return Definition("core/symbols", {"X": x, "N": index}, inputs, indices).predicate("marked", "X")


@lowers(SETS, ex.Minus)
def _minus(scope: Scope, node: ex.Minus, x: Var, limit: Limit) -> Formula:
    return both(scope.member(node.area, x), negate(scope.member(node.taken, x)))


@lowers(SETS, ex.Where)
def _where(scope: Scope, node: ex.Where, x: Var, limit: Limit) -> Formula:
    area, var, condition = node.area, node.var, node.condition
    if (contained := node.called("contained")) and not node.free and contained[1].kind == CELLS:
        area = contained[0]  # whatever has all its cells in a set meets that set, so this need not be asked
    return both(scope.member(area, x), scope.binding(var, x, area).truth(condition))


@lowers(SETS, ex.Union)
def _union(scope: Scope, node: ex.Union, x: Var, limit: Limit) -> Formula:
    branches = scope.branches(node.bag)
    return either(*(exists(vars, both(met, inner.member(item, x))) for vars, met, inner, item in branches))


@lowers(SETS, ex.Near)
def _near(scope: Scope, node: ex.Near, x: Var, limit: Limit) -> Formula:
    area, moves = node.area, node.moves
    start = Var(area.kind)
    ways = (
        both(is_in(frozenset({move.source}), start), test("=", x, to), is_in(frozenset({move.target}), to))
        for move in moves
        for to in [terms.shift(start, move.offset)]
    )
    return exists([start], both(scope.member(area, start), either(*ways)))


@lowers(SETS, ex.Mirrored)
def _mirrored(scope: Scope, node: ex.Mirrored, x: Var, limit: Limit) -> Formula:
    start, centre = Var(CELLS), scope.place(node.centre)
    there, back = test("=", x, terms.calc("mirror", start, centre)), test("=", start, terms.calc("mirror", x, centre))
    return exists([start], both(scope.member(node.area, start), there, back))  # either can bind the other


@lowers(SETS, ex.Inside)
def _inside(scope: Scope, node: ex.Inside, x: Var, limit: Limit) -> Formula:
    line = node.line
    link, between_cells = Var(line.kind), line.kind <= places.LINKS
    inputs = {"line": Input(scope.member(line, link), "L")}
    parity = Definition("boards/inside", {"L": link, "X": Var(CELLS)}, inputs, {"between_cells": between_cells})
    passed = (
        build.near(line, scope.genre.tiling.contact_moves(line.kind, CELLS), CELLS) if between_cells else build.empty()
    )
    return both(parity.predicate("inside", "X")(x), negate(scope.member(passed, x)))


@lowers(SETS, Defined)
def _defined(scope: Scope, node: Defined, x: Var, limit: Limit) -> Formula:
    return node.predicate(*map(scope.place, node.arguments), x)

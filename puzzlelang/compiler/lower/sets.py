"""Lowers the plain operations on sets to the formula that x is a member."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, FIGURES, NUMBERS, Kind
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import TRUE, Between, Definition, Formula, Input, both, either, is_in, negate, test
from puzzlelang.compiler.lower.scope import SETS, Scope, lowers, set_definition
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model.expressions import NUMBER, Node

Limit = Term | None


def given_atom(scope: Scope, name: str, grid: str, *args: tuple[Term, Kind], functional: bool = False) -> Formula:
    return logic.atom(name, *args, fixed=grid not in scope.lowering.options.open, functional=functional)


def in_figure(scope: Scope, grid: str, key: Term, x: Term) -> Formula:
    return given_atom(scope, predicates.figure(grid), grid, (key, FIGURES), (x, CELLS))


@lowers(SETS, "every")
def _every(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    return TRUE


@lowers(SETS, "grid")
def _grid(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    (name,) = node.args
    if name in scope.genre.unknowns:
        return logic.atom(predicates.found(name), (x, node.kind), fixed=False)
    if scope.genre.givens[name].form != "regions":
        return given_atom(scope, predicates.given(name), name, (x, node.kind))
    if node not in scope.lowering.shared:
        link, cell, key = Var(node.kind), Var(CELLS), Var(FIGURES)
        ways = (
            both(test("=", link, terms.shift(cell, places.LAYER + way.offset)), in_figure(scope, name, key, beyond))
            for way in (places.EAST, places.SOUTH)
            for beyond in [terms.shift(cell, 2 * way.offset)]
        )
        within = exists([cell, key], both(in_figure(scope, name, key, cell), either(*ways)))
        scope.lowering.shared[node] = set_definition("within_region", link, within)
    definition = scope.lowering.shared[node]
    assert definition
    return definition("X", x)


@lowers(SETS, "symbol")
def _symbol(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    name, index = node.args
    if name in scope.genre.unknowns:
        return logic.atom(predicates.found(name), (x, node.kind), (index, NUMBERS), fixed=False, functional=True)
    return given_atom(scope, predicates.symbol(name), name, (x, node.kind), (index, NUMBERS), functional=True)


@lowers(SETS, "figures")
def _figures(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    (name, *met), cell = node.args, Var(CELLS)
    if met:
        key = Var(FIGURES)  # a predicate of its own, as many cells lead to one figure
        meets = exists([cell], both(scope.member(met[0], cell), in_figure(scope, name, key, cell)))
        return set_definition("meets", key, meets)("X", x)
    return given_atom(scope, predicates.figure(name), name, (x, FIGURES))


@lowers(SETS, "figure")
def _figure(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    return in_figure(scope, node.args[0], scope.place(node.args[1]), x)


@lowers(SETS, "figure_at")
def _figure_at(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    (name, place), key = node.args, Var(FIGURES)
    return exists([key], both(in_figure(scope, name, key, scope.place(place)), in_figure(scope, name, key, x)))


@lowers(SETS, "single")
def _single(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    if node.args[0].type != NUMBER:
        return test("=", x, scope.place(node.args[0]))
    value = scope.value(node.args[0])
    return value.then(test("=", x, value.term))


@lowers(SETS, "range")
def _range(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    low, high = map(scope.value, node.args)
    return low.then(high.then(Between(x, low.term, high.term)))


@lowers(SETS, "if")
def _if(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    condition = scope.truth(node.args[0])
    then, otherwise = (scope.member(part, x, limit) for part in node.args[1:])
    return either(both(condition, then), both(negate(condition), otherwise))


@lowers(SETS, "join")
def _join(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    def share(part: Node) -> Limit:
        """A ray needs one step less where its own origin is counted beside it."""
        beside = part.op == "while" and part.args[0].op == "beam" and build.single(part.args[0].args[0]) in node.args
        return terms.calc("-", limit, 1) if beside and limit is not None and x.kind >= node.kind else limit

    return either(*(scope.member(part, x, share(part)) for part in node.args))


@lowers(SETS, "meet")
def _meet(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    return both(*(scope.member(part, x) for part in node.args))


@lowers(SETS, "minus")
def _minus(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    return both(scope.member(node.args[0], x), negate(scope.member(node.args[1], x)))


@lowers(SETS, "where")
def _where(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    var, area, condition = node.args
    if (contained := node.called("contained")) and not node.free and contained[1].kind == CELLS:
        area = contained[0]  # whatever has all its cells in a set meets that set, so this need not be asked
    return both(scope.member(area, x), scope.binding(var, x, area).truth(condition))


@lowers(SETS, "union")
def _union(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    branches = ((scope.clauses(branch.args[0]), branch.args[1]) for branch in node.args[0].args)
    return either(*(exists(vars, both(met, inner.member(item, x))) for (vars, met, inner), item in branches))


@lowers(SETS, "near")
def _near(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    area, moves = node.args
    start = Var(area.kind)
    ways = (
        both(is_in(frozenset({move.source}), start), test("=", x, to), is_in(frozenset({move.target}), to))
        for move in moves
        for to in [terms.shift(start, move.offset)]
    )
    return exists([start], both(scope.member(area, start), either(*ways)))


@lowers(SETS, "mirrored")
def _mirrored(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    start = Var(CELLS)
    image = terms.calc("mirror", start, scope.place(node.args[1]))
    return exists([start], both(scope.member(node.args[0], start), test("=", x, image)))


@lowers(SETS, "inside")
def _inside(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    (line,) = node.args
    link, between_cells = Var(line.kind), line.kind <= places.LINKS
    parity = Definition(
        "inside",
        "odd",
        {"L": link, "X": Var(CELLS)},
        {"line": Input(scope.member(line, link), "L")},
        {"between_cells": between_cells},
    )
    passed = build.near(line, places.contact_moves(line.kind, CELLS), CELLS) if between_cells else build.empty()
    return both(parity("X", x), negate(scope.member(passed, x)))


@lowers(SETS, "defined")
def _defined(scope: Scope, node: Node, x: Var, limit: Limit) -> Formula:
    """A set that a pass has given a template of its own: (definition, part, letters, places...)."""
    definition, part, letters, *args = node.args
    formula: Formula = definition(letters, *map(scope.place, args), x, part=part)
    return formula

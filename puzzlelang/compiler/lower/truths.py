"""Lowers statements to formulas."""

from __future__ import annotations

from collections.abc import Callable

from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import logic, predicates
from puzzlelang.compiler.logic import (
    FALSE,
    TRUE,
    Between,
    Definition,
    Element,
    Formula,
    Input,
    both,
    either,
    negate,
    test,
)
from puzzlelang.compiler.lower import groups, numbers, tracks
from puzzlelang.compiler.lower.scope import TRUTHS, Scope, Value, lowers
from puzzlelang.compiler.lower.sets import given_atom
from puzzlelang.compiler.program import SolverAtom
from puzzlelang.compiler.quantifiers import compare_sum, exists, for_all
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable

ItemTest = Callable[[Scope, Node, list[Var]], Formula]


@lowers(TRUTHS, ex.Bool)
def _constant(scope: Scope, node: ex.Bool) -> Formula:
    return TRUE if node.value else FALSE


@lowers(TRUTHS, ex.Not)
def _not(scope: Scope, node: ex.Not) -> Formula:
    return negate(scope.truth(node.truth))


@lowers(TRUTHS, ex.And)
def _and(scope: Scope, node: ex.And) -> Formula:
    return both(*map(scope.truth, node.parts))


@lowers(TRUTHS, ex.Or)
def _or(scope: Scope, node: ex.Or) -> Formula:
    return either(*map(scope.truth, node.parts))


@lowers(TRUTHS, ex.If)
def _if(scope: Scope, node: ex.If) -> Formula:
    condition, then, otherwise = map(scope.truth, (node.condition, node.then, node.otherwise))
    return both(either(negate(condition), then), either(condition, otherwise))


@lowers(TRUTHS, ex.All)
def _all(scope: Scope, node: ex.All) -> Formula:
    return both(*(for_all(vars, met, inner.truth(item)) for vars, met, inner, item in scope.branches(node.bag)))


@lowers(TRUTHS, ex.Some)
def _some(scope: Scope, node: ex.Some) -> Formula:
    x = Var(node.area.kind)
    match node.area:
        case ex.Leading(line, goals) if build.is_empty(goals):
            return groups.closes_a_loop(scope, line, node.area.kind)
        case ex.Minus(area, ex.Group(whole, joins) as group) if area == whole and scope.lowering.is_fixed(joins):
            return exists([x], both(scope.member(area, x), negate(groups.touched(scope, group, x))))
    return exists([x], scope.member(node.area, x, 0))


@lowers(TRUTHS, ex.Compare)
def _compare(scope: Scope, node: ex.Compare) -> Formula:
    match node:
        case ex.Compare(op, ex.Count(ex.Leaders(area, joins)), ex.Int(1)):
            connected, filled = groups.connected(scope, area, joins), _some(scope, ex.Some(area))
            ways = {"<=": connected, "=": both(filled, connected), ">=": filled}
            return ways[op] if op in ways else negate(ways[{">": "<=", "!=": "=", "<": ">="}[op]])
    return numbers.compare(scope, node.operator, node.left, node.right)


@lowers(TRUTHS, ex.Points)
def _points(scope: Scope, node: ex.Points) -> Formula:
    name = node.grid
    at = (scope.place(node.place), scope.genre.givens[name].kind)
    return given_atom(scope, predicates.arrow(name), name, at, (node.direction.code, NUMBERS))


@lowers(TRUTHS, SolverAtom)
def _atom(scope: Scope, node: SolverAtom) -> Formula:
    return logic.atom(node.predicate, *((scope.place(arg), arg.kind) for arg in node.arguments), fixed=False)


@lowers(TRUTHS, ex.Congruent)
def _congruent(scope: Scope, node: ex.Congruent) -> Formula:
    a, b, turns = node.one, node.other, node.turns

    def outline(area: Node, turns: tuple[int, ...], *args: Term) -> Formula:
        x = Var(CELLS)
        inputs = {"member": Input(scope.member(area, x), "C")}
        definition = Definition("boards/outline", {"C": x}, inputs, {"turns": turns})
        return definition.predicate("outline", "TYX")(*args)

    turn, y, x = Var(), Var(), Var()
    one, other = outline(a, turns, turn, y, x), outline(b, (0,), 0, y, x)
    alike = both(for_all([y, x], one, other), for_all([y, x], other, one))
    return exists([turn], both(either(*(test("=", turn, each) for each in turns)), alike)) if turns else FALSE


def _items(scope: Scope, bag: ex.Bag, wanted: ItemTest) -> list[Element]:
    """The count of the bag's items that pass a test."""
    elements = []
    for tag, (vars, met, inner, item) in enumerate(scope.branches(bag)):
        elements.append(Element((1, tag, *vars), tuple(vars), both(met, wanted(inner, item, vars))))
    return elements


def _equals(number: Term) -> ItemTest:
    var = variable(NUMBERS)
    return lambda inner, item, _: inner.binding(var, number).truth(build.compare("=", item, var))


@lowers(TRUTHS, ex.Distinct)
def _distinct(scope: Scope, node: ex.Distinct) -> Formula:
    match node.bag.branches:
        case [ex.Branch(clauses, ex.Read(grid, place) as item) as only] if only.binds() == (place,):
            if (unknown := scope.genre.unknowns.get(grid)) and unknown.low and unknown.high:
                return _distinct_values(scope, clauses, item, scope.value(unknown.low), scope.value(unknown.high))
            if scope.lowering.is_fixed(item):
                return _distinct_givens(scope, clauses, item)
    return _distinct_pairs(scope, node.bag)


def _distinct_values(scope: Scope, clauses: tuple[Node, ...], item: ex.Read, low: Value, high: Value) -> Formula:
    """Of these places of an unknown grid, at most one holds each number."""
    (var,), met, _ = scope.clauses(clauses)
    x, number = Var(var.kind), Var()
    slot = logic.relation("slot", [var], met)(x)
    holders = [
        Element((1, x), (x,), both(slot, numbers.holds(scope.binding(item.place, x), item.grid, item.place, number)))
    ]
    ends, once = low.beside(high, 0), compare_sum(holders, "<=", 1, as_clauses=False)
    return for_all([*ends.vars, number], both(ends.formula, Between(number, low.term, high.term)), once)


def _distinct_givens(scope: Scope, clauses: tuple[Node, ...], item: ex.Read) -> Formula:
    """The places are filed by their given number first, so that only those with equal ones are paired."""
    (var,), met, inner = scope.clauses(clauses)
    number, a, b = Var(), Var(var.kind), Var(var.kind)
    fixed, rest = logic.split_fixed(met)
    filed = logic.relation("filed", [number, var], both(fixed, numbers.holds(inner, item.grid, item.place, number)))
    shared = Var()
    pair = (both(filed(shared, place), logic.substitute(rest, {var: place})) for place in (a, b))
    return negate(exists([shared, a, b], both(*pair, test("<", a, b))))


def _distinct_pairs(scope: Scope, bag: ex.Bag) -> Formula:
    repeats = []
    for i, one in enumerate(bag.branches):
        for other in bag.branches[i:]:
            (vars_a, met_a, inner_a), (vars_b, met_b, inner_b) = (scope.clauses(b.clauses) for b in (one, other))
            a, b = inner_a.value(one.item), inner_b.value(other.item)
            earlier = _precedes(vars_a, vars_b) if other is one else TRUE
            equal = a.then(b.then(test("=", a.term, b.term)))
            repeats.append(exists([*vars_a, *vars_b], both(met_a, met_b, earlier, equal)))
    return negate(either(*repeats))


def _precedes(one: list[Var], other: list[Var]) -> Formula:
    """That the first values come before the others, as words do in a dictionary."""
    earlier = FALSE
    for x, y in reversed(list(zip(one, other, strict=True))):
        earlier = either(test("<", x, y), both(test("=", x, y), earlier))
    return earlier


@lowers(TRUTHS, ex.Lists)
def _lists(scope: Scope, node: ex.Lists) -> Formula:
    name, place, bag, order = node.grid, node.place, node.bag, node.order
    is_reading = place.kind == NUMBERS
    at = (scope.place(place), NUMBERS if is_reading else scope.genre.givens[name].kind)
    holds = predicates.listed(name) if is_reading else predicates.given(name)

    def entry(index: Term, number: Term) -> Formula:
        shown = given_atom(scope, holds, name, at, (index, NUMBERS), (number, NUMBERS))
        return both(shown, test("!=", number, 0))

    def as_many(items: ItemTest, entries: Callable[[Var, Var], Formula]) -> Formula:
        index, number = Var(), Var()
        shown = Element((-1, -1, index), (index, number), both(entry(index, number), entries(index, number)))
        return compare_sum([*_items(scope, bag, items), shown], "=", 0, as_clauses=False)

    def counted(inner: Scope, item: Node, _: list[Var]) -> Formula:
        is_run = isinstance(item, ex.Count) and isinstance(item.area, ex.Run)
        return TRUE if is_run else inner.truth(build.compare("!=", item, build.number(0)))

    index, number = Var(), Var()
    listed = TRUE if is_reading or (name, place) in scope.valued else given_atom(scope, holds, name, at)
    agrees = as_many(_equals(number), lambda _, other: test("=", other, number))
    if order is not None and bag.branches:
        (clauses, item), position = (bag.branches[0].clauses, bag.branches[0].item), Var()
        vars, met, inner = scope.clauses(clauses)

        def earlier(inner: Scope, item: Node, own: list[Var]) -> Formula:
            before = Var()
            placed = exists([before], both(tracks.at(scope, order, before, own[0]), test("<", before, position)))
            return both(placed, counted(inner, item, own))

        same_rank = as_many(earlier, lambda other, _: test("<", other, index))
        matched = both(met, tracks.at(scope, order, position, vars[0]), counted(inner, item, vars), same_rank)
        agrees = for_all([*vars, position], matched, _equals(number)(inner, item, vars))
    return both(listed, as_many(counted, lambda *_: TRUE), for_all([index, number], entry(index, number), agrees))

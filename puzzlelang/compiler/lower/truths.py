"""Lowers statements to formulas."""

from __future__ import annotations

from collections.abc import Callable

from puzzlelang.board.places import CELLS, NUMBERS, Direction
from puzzlelang.compiler import logic, predicates, terms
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
from puzzlelang.compiler.lower.scope import TRUTHS, Scope, lowers, set_definition
from puzzlelang.compiler.lower.sets import given_atom
from puzzlelang.compiler.quantifiers import compare_sum, exists, for_all
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model.expressions import Node, variable

ItemTest = Callable[[Scope, Node, list[Var]], Formula]


@lowers(TRUTHS, "const")
def _const(scope: Scope, value: bool) -> Formula:
    return TRUE if value else FALSE


@lowers(TRUTHS, "not")
def _not(scope: Scope, truth: Node) -> Formula:
    return negate(scope.truth(truth))


@lowers(TRUTHS, "and")
def _and(scope: Scope, *truths: Node) -> Formula:
    return both(*map(scope.truth, truths))


@lowers(TRUTHS, "or")
def _or(scope: Scope, *truths: Node) -> Formula:
    return either(*map(scope.truth, truths))


@lowers(TRUTHS, "if")
def _if(scope: Scope, *parts: Node) -> Formula:
    condition, then, otherwise = map(scope.truth, parts)
    return both(either(negate(condition), then), either(condition, otherwise))


@lowers(TRUTHS, "all")
def _all(scope: Scope, bag: Node) -> Formula:
    branches = ((scope.clauses(branch.args[0]), branch.args[1]) for branch in bag.args)
    return both(*(for_all(vars, met, inner.truth(item)) for (vars, met, inner), item in branches))


@lowers(TRUTHS, "some")
def _some(scope: Scope, area: Node) -> Formula:
    x = Var(area.kind)
    return exists([x], scope.member(area, x, 0))


@lowers(TRUTHS, "compare")
def _compare(scope: Scope, op: str, left: Node, right: Node) -> Formula:
    if left.op == "count" and left.args[0].op == "leaders" and right == build.number(1):
        area, joins = left.args[0].args
        connected, filled = groups.connected(scope, area, joins), _some(scope, area)
        ways = {"<=": connected, "=": both(filled, connected), ">=": filled}
        return ways[op] if op in ways else negate(ways[{">": "<=", "!=": "=", "<": ">="}[op]])
    return numbers.compare(scope, op, left, right)


@lowers(TRUTHS, "points")
def _points(scope: Scope, name: str, place: Node, direction: Direction) -> Formula:
    at = (scope.place(place), scope.genre.givens[name].kind)
    return given_atom(scope, predicates.arrow(name), name, at, (direction.offset, NUMBERS), functional=True)


@lowers(TRUTHS, "atom")
def _atom(scope: Scope, name: str, *args: Node) -> Formula:
    """An atom of the solver's that a pass has put in the tree."""
    return logic.atom(name, *((scope.place(arg), arg.kind) for arg in args), fixed=False)


@lowers(TRUTHS, "defined")
def _defined(scope: Scope, definition: Definition, part: str, letters: str, *args: Node) -> Formula:
    return definition(letters, *map(scope.place, args), part=part)


@lowers(TRUTHS, "congruent")
def _congruent(scope: Scope, a: Node, b: Node, turns: tuple[int, ...]) -> Formula:
    def outline(area: Node, turns: tuple[int, ...], *args: Term) -> Formula:
        x = Var(CELLS)
        inputs = {"member": Input(scope.member(area, x), "C")}
        return Definition("outline", "outline", {"C": x}, inputs, {"turns": turns})("TYX", *args)

    turn, y, x = Var(), Var(), Var()
    one, other = outline(a, turns, turn, y, x), outline(b, (0,), 0, y, x)
    alike = both(for_all([y, x], one, other), for_all([y, x], other, one))
    return exists([turn], both(either(*(test("=", turn, each) for each in turns)), alike)) if turns else FALSE


def _items(scope: Scope, bag: Node, wanted: ItemTest) -> list[Element]:
    """The count of the bag's items that pass a test."""
    elements = []
    for tag, (clauses, item) in enumerate(branch.args for branch in bag.args):
        vars, met, inner = scope.clauses(clauses)
        elements.append(Element((1, tag, *vars), tuple(vars), both(met, wanted(inner, item, vars))))
    return elements


def _equals(number: Term) -> ItemTest:
    var = variable(NUMBERS)
    return lambda inner, item, _: inner.binding(var, number).truth(build.compare("=", item, var))


@lowers(TRUTHS, "distinct")
def _distinct(scope: Scope, bag: Node) -> Formula:
    """Of the places of one unknown grid, at most one holds each number; of anything else, no two are equal."""
    clauses, item = bag.args[0].args if len(bag.args) == 1 else ((), build.TRUE)
    unknown = scope.genre.unknowns.get(item.args[0]) if item.op == "read" else None
    bound = [clause.args[0] for clause in clauses if clause.op == "in"]
    if unknown is None or unknown.low is None or unknown.high is None or bound != [item.args[1]]:
        return _distinct_pairs(scope, bag)
    (var,), met, inner = scope.clauses(clauses)
    x, number, size, low, high = Var(var.kind), Var(), Var(), scope.value(unknown.low), scope.value(unknown.high)
    slot = set_definition("slot", var, met)("X", x)
    holders = [
        Element((1, x), (x,), both(slot, numbers.holds(scope.binding(bound[0], x), item.args[0], item.args[1], number)))
    ]
    holds = compare_sum(holders, "<=", 1, as_clauses=False)
    if scope.uses("pigeonholes") and met.is_fixed and numbers.is_valued(inner, *item.args):
        slots = logic.Aggregate("sum", (Element((1, x), (x,), slot),), "=", size)
        full = set_definition("slots", size, slots)("X", terms.calc("+", terms.calc("-", high.term, low.term), 1))
        holds = both(holds, either(negate(full), compare_sum(holders, ">=", 1, as_clauses=False)))
    ends = low.beside(high, 0)
    return for_all([*ends.vars, number], both(ends.formula, Between(number, low.term, high.term)), holds)


def _distinct_pairs(scope: Scope, bag: Node) -> Formula:
    repeats = []
    for i, one in enumerate(bag.args):
        for other in bag.args[i:]:
            (vars_a, met_a, inner_a), (vars_b, met_b, inner_b) = (scope.clauses(b.args[0]) for b in (one, other))
            a, b = inner_a.value(one.args[1]), inner_b.value(other.args[1])
            earlier = FALSE if other is one else TRUE
            for x, y in reversed(list(zip(vars_a, vars_b, strict=True))) if other is one else ():
                earlier = either(test("<", x, y), both(test("=", x, y), earlier))
            equal = a.then(b.then(test("=", a.term, b.term)))
            repeats.append(exists([*vars_a, *vars_b], both(met_a, met_b, earlier, equal)))
    return negate(either(*repeats))


@lowers(TRUTHS, "lists")
def _lists(scope: Scope, name: str, place: Node, bag: Node, order: Node | None) -> Formula:
    at = (scope.place(place), scope.genre.givens[name].kind)

    def entry(index: Term, number: Term) -> Formula:
        shown = given_atom(scope, predicates.given(name), name, at, (index, NUMBERS), (number, NUMBERS))
        return both(shown, test("!=", number, 0))

    def as_many(items: ItemTest, entries: Callable[[Var, Var], Formula]) -> Formula:
        index, number = Var(), Var()
        shown = Element((-1, -1, index), (index, number), both(entry(index, number), entries(index, number)))
        return compare_sum([*_items(scope, bag, items), shown], "=", 0, as_clauses=False)

    def counted(inner: Scope, item: Node, _: list[Var]) -> Formula:
        is_run = item.op == "count" and item.args[0].op == "run"
        return TRUE if is_run else inner.truth(build.compare("!=", item, build.number(0)))

    index, number = Var(), Var()
    listed = TRUE if (name, place) in scope.valued else given_atom(scope, predicates.given(name), name, at)
    agrees = as_many(_equals(number), lambda _, other: test("=", other, number))
    if order is not None and bag.args:
        (clauses, item), position = bag.args[0].args, Var()
        vars, met, inner = scope.clauses(clauses)

        def earlier(inner: Scope, item: Node, own: list[Var]) -> Formula:
            before = Var()
            placed = exists([before], both(tracks.at(scope, order, before, own[0]), test("<", before, position)))
            return both(placed, counted(inner, item, own))

        same_rank = as_many(earlier, lambda other, _: test("<", other, index))
        matched = both(met, tracks.at(scope, order, position, vars[0]), counted(inner, item, vars), same_rank)
        agrees = for_all([*vars, position], matched, _equals(number)(inner, item, vars))
    return both(listed, as_many(counted, lambda *_: TRUE), for_all([index, number], entry(index, number), agrees))

"""Lowers numbers: to a term with its value, or, where they are only compared, to the elements of one sum."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import TRUE, Aggregate, Definition, Element, Formula, Input, both, either, negate, test
from puzzlelang.compiler.lower import tracks
from puzzlelang.compiler.lower.scope import NUMBERS, Scope, Value, lowers, set_definition
from puzzlelang.compiler.lower.sets import Limit, given_atom
from puzzlelang.compiler.quantifiers import cases, compare_sum, exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model.expressions import Node

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "=": "=", "!=": "!="}


class Linear(NamedTuple):
    """The sum of the elements and one further number."""

    elements: tuple[Element, ...]
    rest: Value


def compare(scope: Scope, op: str, left: Node, right: Node) -> Formula:
    if _belongs_left(scope, right, left):
        op, left, right = _MIRRORED[op], right, left
    if not _is_summed(scope, left) or (op == "!=" and _is_summed(scope, right) and not left.free & right.free):
        b = scope.value(right)
        if op == "=" and left.op == "read":
            return b.then(holds(scope, left.args[0], left.args[1], b.term))
        a = scope.value(left)
        return b.then(a.then(test(op, a.term, b.term)))
    tags = count().__next__
    bound = _linear(scope, right, tags)
    bounded = left.op == "count" and not bound.elements and scope.lowering.is_fixed(right)
    total = _linear(scope, left, tags, bound.rest.term if bounded else None)
    elements = (*total.elements, *_scaled(bound, -1).elements)
    rest = bound.rest.beside(total.rest, terms.calc("-", bound.rest.term, total.rest.term))
    return rest.then(compare_sum(elements, op, rest.term, scope.uses("clauses")))


def holds(scope: Scope, name: str, place: Node, number: Term) -> Formula:
    """That a grid holds this number at a place."""
    at, value = scope.place(place), (number, places.NUMBERS)
    if unknown := scope.genre.unknowns.get(name):
        if unknown.form == "line" and not unknown.double:
            return both(logic.atom(predicates.found(name), (at, unknown.kind), fixed=False), test("=", number, 1))
        return logic.atom(predicates.found(name), (at, unknown.kind), value, fixed=False, functional=True)
    given = scope.genre.givens[name]
    predicate = predicates.symbol(name) if given.form == "symbols" else predicates.given(name)
    return given_atom(scope, predicate, name, (at, given.kind), value, functional=True)


def is_valued(scope: Scope, name: str, place: Node) -> bool:
    """Whether the grid is sure to hold a number there."""
    if (name, place) in scope.valued or place.kind == places.WHOLE:
        return True
    if unknown := scope.genre.unknowns.get(name):
        full = unknown.form in ("number", "symbols") and not unknown.blank and unknown.area is None
        return full and place.kind <= unknown.kind
    given = scope.genre.givens[name]
    return given.full and place.kind <= given.kind and (given.form == "symbols" or not given.symbols)


def _belongs_left(scope: Scope, node: Node, other: Node) -> bool:
    """The right side's value is taken first, and the left side is summed up to it, or is the grid to look it up in.

    So a lone `?` stands on the right, where it has no value to ask for.
    """
    if lone := [side for side in (node, other) if side.op == "read" and side.args[0] in scope.lowering.lone]:
        return other in lone
    if _is_summed(scope, other) or _is_summed(scope, node):
        return not _is_summed(scope, other)
    is_fixed = scope.lowering.is_fixed
    return node.op == "read" and (other.op != "read" or (is_fixed(other) and not is_fixed(node)))


def _is_summed(scope: Scope, node: Node) -> bool:
    """Whether the number is best compared as a sum, without ever taking its value."""
    if node.op == "arithmetic":
        symbol, left, right = node.args
        linear = symbol in ("+", "-") or (symbol == "*" and "const" in (left.op, right.op))
        return linear and (_is_summed(scope, left) or _is_summed(scope, right))
    if node.op == "count" and node.args[0].op == "run":
        return False
    return (
        node.op in ("count", "sum")
        and bool(node.free or not scope.lowering.is_fixed(node))
        and not _is_large_and_fixed(scope, node)
    )


def _is_large_and_fixed(scope: Scope, node: Node) -> bool:
    return scope.lowering.is_fixed(node) and not (node.op == "count" and node.args[0].op == "near")


def _linear(scope: Scope, node: Node, tag: Callable[[], int], limit: Limit = None) -> Linear:
    """`tag` gives each count and each branch its own number, to keep their keys apart."""
    if not _is_summed(scope, node):
        return Linear((), scope.value(node))
    if node.op != "arithmetic":
        return Linear(_elements(scope, node, tag, limit), Value(0))
    symbol, left, right = node.args
    if symbol == "*":
        factor, other = (left, right) if left.op == "const" else (right, left)
        return _scaled(_linear(scope, other, tag), factor.args[0])
    a, b = _linear(scope, left, tag), _scaled(_linear(scope, right, tag), -1 if symbol == "-" else 1)
    return Linear(a.elements + b.elements, a.rest.beside(b.rest, terms.calc("+", a.rest.term, b.rest.term)))


def _elements(scope: Scope, node: Node, tag: Callable[[], int], limit: Limit = None) -> tuple[Element, ...]:
    if node.op == "count":
        x = Var(node.args[0].kind)
        return (Element((1, tag(), x), (x,), scope.member(node.args[0], x, limit)),)
    elements = []
    for clauses, item in (branch.args for branch in node.args[0].args):
        vars, met, inner = scope.clauses(clauses)
        parts, rest = _linear(inner, item, tag)
        for part in (*parts, *([Element((rest.term, tag()), (), TRUE)] if rest.term != 0 else [])):
            elements.append(
                Element((*part.key, *vars), (*vars, *rest.vars, *part.vars), both(met, rest.formula, part.body))
            )
    return tuple(elements)


def _scaled(linear: Linear, factor: int) -> Linear:
    elements = (Element((terms.calc("*", factor, e.key[0]), *e.key[1:]), e.vars, e.body) for e in linear.elements)
    return Linear(tuple(elements), linear.rest._replace(term=terms.calc("*", factor, linear.rest.term)))


def _named(hint: str, number: Var, formula: Formula, total: bool) -> Value:
    """The number as a predicate of its own, so that it is worked out once."""
    result = Var()
    return Value(result, (result,), set_definition(hint, number, formula)("X", result), total)


@lowers(NUMBERS, "const", "var")
def _plain(scope: Scope, node: Node, *_: object) -> Value:
    return Value(scope.place(node))


@lowers(NUMBERS, "read")
def _read(scope: Scope, node: Node, name: str, place: Node) -> Value:
    number = Var()
    return Value(number, (number,), holds(scope, name, place, number), is_valued(scope, name, place))


@lowers(NUMBERS, "coordinate")
def _coordinate(scope: Scope, node: Node, place: Node, axis: int) -> Value:
    return Value(terms.calc("column" if axis else "row", scope.place(place)))


@lowers(NUMBERS, "count", "sum")
def _total(scope: Scope, node: Node, area: Node) -> Value:
    number = Var()
    if area.op == "every" and area.kind in (frozenset({places.Sort.LEFT}), frozenset({places.Sort.TOP})):
        return Value(terms.ROWS if places.Sort.LEFT in area.kind else terms.COLUMNS)
    if area.op == "run":
        runs = tracks.runs(scope, *area.args[:2])
        return Value(number, (number,), runs("XN", scope.place(area.args[2]), number, part="length"))
    elements = tuple(case for element in _elements(scope, node, count().__next__) for case in cases(element))
    return _named("total", number, Aggregate("sum", elements, "=", number), True) if elements else Value(0)


@lowers(NUMBERS, "product")
def _product(scope: Scope, node: Node, bag: Node) -> Value:
    key, number, result = Var(), Var(), Var()
    slots, factors = [], []
    for tag, (clauses, item) in enumerate(branch.args for branch in bag.args):
        vars, met, inner = scope.clauses(clauses)
        value, slot = inner.value(item), both(met, test("=", key, terms.Calc("tuple", (tag, *vars))))
        slots.append(exists(vars, slot))
        factors.append(exists([*vars, *value.vars], both(slot, value.formula, test("=", number, value.term))))
    inputs = {"slots": Input(either(*slots), "K"), "factors": Input(either(*factors), "KN")}
    return Value(result, (result,), Definition("product", "product", {"K": key, "N": number}, inputs)("N", result))


@lowers(NUMBERS, "max")
def _max(scope: Scope, node: Node, bag: Node) -> Value:
    if signed := node.called("abs"):
        value = scope.value(signed[0])
        return value._replace(term=terms.calc("abs", value.term))
    number, elements = Var(), []
    for clauses, item in (branch.args for branch in bag.args):
        vars, met, inner = scope.clauses(clauses)
        value = inner.value(item)
        elements += cases(Element((value.term,), (*vars, *value.vars), both(met, value.formula)))
    greatest = both(Aggregate("max", tuple(elements), "=", number), test("!=", number, terms.Calc("none")))
    return _named("greatest", number, greatest, False)


@lowers(NUMBERS, "if")
def _if(scope: Scope, node: Node, condition: Node, *options: Node) -> Value:
    number, chosen = Var(), scope.truth(condition)
    values = list(map(scope.value, options))
    then, otherwise = (exists(v.vars, both(v.formula, test("=", number, v.term))) for v in values)
    formula = either(both(chosen, then), both(negate(chosen), otherwise))
    return _named("chosen", number, formula, all(value.total for value in values))


@lowers(NUMBERS, "arithmetic")
def _arithmetic(scope: Scope, node: Node, symbol: str, left: Node, right: Node) -> Value:
    a, b = scope.value(left), scope.value(right)
    if symbol in ("/", "mod"):
        a, b = _as_variable(a), _as_variable(b)
        if b.term == 0 or not isinstance(b.term, int):
            nonzero = Value(0, (), test("!=", b.term, 0), total=False)
            b = _as_variable(b.beside(nonzero, terms.calc("divisor", b.term)))
    result = a.beside(b, terms.calc(symbol, a.term, b.term))
    if sum(not part.is_fixed for part in logic.conjuncts(result.formula)) < 3:
        return result
    number = Var()  # else the grounder would try every combination of all the unknown operands at once
    return _named(
        "result", number, exists(result.vars, both(result.formula, test("=", number, result.term))), result.total
    )


def _as_variable(value: Value) -> Value:
    if isinstance(value.term, Var | int):
        return value
    number = Var()
    return value.beside(Value(number, (number,), test("=", number, value.term)), number)

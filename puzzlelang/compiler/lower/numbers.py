"""Lowers numbers: to a term with its value, or, where they are only compared, to the elements of one sum."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import TRUE, Aggregate, Definition, Element, Formula, Input, both, either, negate, test
from puzzlelang.compiler.lower import tracks
from puzzlelang.compiler.lower.nodes import Only
from puzzlelang.compiler.lower.scope import NUMBERS, Scope, Value, lowers
from puzzlelang.compiler.lower.sets import Limit, given_atom
from puzzlelang.compiler.lower.weights import lightened
from puzzlelang.compiler.quantifiers import cases, compare_sum, exists
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

_FEW_PLACES = 6


class Linear(NamedTuple):
    """The sum of the elements and one further number."""

    elements: tuple[Element, ...]
    rest: Value


def compare(scope: Scope, op: str, left: Node, right: Node) -> Formula:
    if (by_totals := _remainder(scope, op, left, right)) is not None:
        return by_totals
    if _belongs_left(scope, right, left):
        op, left, right = build.MIRRORED[op], right, left
    if not _is_summed(scope, left) or (op == "!=" and _is_summed(scope, right) and not left.free & right.free):
        b = scope.value(right)
        if op == "=" and isinstance(left, ex.Read):
            return b.then(holds(scope, left.grid, left.place, b.term))
        a = scope.value(left)
        return b.then(a.then(test(op, a.term, b.term)))
    tags = count().__next__
    bound = _linear(scope, right, tags)
    bounded = isinstance(left, ex.Count) and not bound.elements and scope.lowering.is_fixed(right)
    total = _linear(scope, left, tags, bound.rest.term if bounded else None)
    difference = [*total.elements, *_scaled(bound, -1).elements]
    elements = lightened(scope.genre, ex.Arithmetic("-", left, right), difference, in_bits=True)
    rest = bound.rest.beside(total.rest, terms.calc("-", bound.rest.term, total.rest.term))
    return rest.then(compare_sum(elements, op, rest.term, scope.uses("clauses")))


def _remainder(scope: Scope, op: str, left: Node, right: Node) -> Formula | None:
    """What is said of the remainder of a count over a few known places rules out some of its totals."""
    match left, right:
        case ex.Arithmetic("mod", ex.Count() as counted, ex.Int(divisor)), ex.Int(number) if divisor > 0:
            split = [case for each in _elements(scope, counted, count().__next__) for case in cases(each)]
            if len(split) <= _FEW_PLACES and not any(case.vars for case in split):
                wrong = (n for n in range(len(split) + 1) if not build.COMPARISONS[op](n % divisor, number))
                return both(*(compare_sum(split, "!=", total, scope.uses("clauses")) for total in wrong))
    return None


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
    if lone := [side for side in (node, other) if isinstance(side, ex.Read) and side.grid in scope.lowering.lone]:
        return other in lone
    if _is_summed(scope, other) or _is_summed(scope, node):
        return not _is_summed(scope, other)
    is_fixed = scope.lowering.is_fixed
    return isinstance(node, ex.Read) and (not isinstance(other, ex.Read) or (is_fixed(other) and not is_fixed(node)))


def _is_summed(scope: Scope, node: Node) -> bool:
    """Whether the number is best compared as a sum, without ever taking its value."""
    match node:
        case ex.Arithmetic(symbol, left, right):
            scaled = symbol == "*" and (isinstance(left, ex.Int) or isinstance(right, ex.Int))
            return (symbol in ("+", "-") or scaled) and (_is_summed(scope, left) or _is_summed(scope, right))
        case ex.Count(ex.Run(track)) if not isinstance(track, ex.Route):
            return False
        case ex.Count(ex.Near()) if node.free:
            return True
    return isinstance(node, ex.Count | ex.Sum) and not scope.lowering.is_fixed(node)


def _linear(scope: Scope, node: Node, tag: Callable[[], int], limit: Limit = None) -> Linear:
    """`tag` gives each count and each branch its own number, to keep their keys apart."""
    if not _is_summed(scope, node):
        return Linear((), scope.value(node))
    if not isinstance(node, ex.Arithmetic):
        return Linear(_elements(scope, node, tag, limit), Value(0))
    symbol, left, right = node.operator, node.left, node.right
    if symbol == "*":
        factor, other = (left, right) if isinstance(left, ex.Int) else (right, left)
        assert isinstance(factor, ex.Int)
        return _scaled(_linear(scope, other, tag), factor.value)
    a, b = _linear(scope, left, tag), _scaled(_linear(scope, right, tag), -1 if symbol == "-" else 1)
    return Linear(a.elements + b.elements, a.rest.beside(b.rest, terms.calc("+", a.rest.term, b.rest.term)))


def _elements(scope: Scope, node: Node, tag: Callable[[], int], limit: Limit = None) -> tuple[Element, ...]:
    if isinstance(node, ex.Count):
        x = Var(node.area.kind)
        return (Element((1, tag(), x), (x,), scope.member(node.area, x, limit)),)
    assert isinstance(node, ex.Sum)
    elements = []
    for vars, met, inner, item in scope.branches(node.bag):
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
    return Value(result, (result,), logic.relation(hint, [number], formula, functional=True)(result), total)


@lowers(NUMBERS, ex.Int, ex.Var)
def _plain(scope: Scope, node: ex.Int | ex.Var) -> Value:
    return Value(scope.place(node))


@lowers(NUMBERS, ex.Read)
def _read(scope: Scope, node: ex.Read) -> Value:
    name, place, number = node.grid, node.place, Var()
    return Value(number, (number,), holds(scope, name, place, number), is_valued(scope, name, place))


@lowers(NUMBERS, Only)
def _only(scope: Scope, node: Only) -> Value:
    number = Var()
    if not isinstance(node.numbers, ex.Bag):
        return Value(number, (number,), scope.member(node.numbers, number))
    ways, total = [], True
    for vars, met, inner, item in scope.branches(node.numbers):
        value = inner.value(item)
        ways.append(exists([*vars, *value.vars], both(met, value.formula, test("=", number, value.term))))
        total &= value.total
    return _named("value", number, either(*ways), total)


@lowers(NUMBERS, ex.Coordinate)
def _coordinate(scope: Scope, node: ex.Coordinate) -> Value:
    return Value(terms.calc("column" if node.axis else "row", scope.place(node.place)))


@lowers(NUMBERS, ex.Count, ex.Sum)
def _total(scope: Scope, node: ex.Count | ex.Sum) -> Value:
    number = Var()
    match node:
        case ex.Count(ex.Every(kind)) if kind in (frozenset({places.Sort.LEFT}), frozenset({places.Sort.TOP})):
            return Value(terms.ROWS if places.Sort.LEFT in kind else terms.COLUMNS)
        case ex.Count(ex.Run(track, area, start)) if not isinstance(track, ex.Route):
            runs = tracks.runs(scope, track, area)
            return Value(number, (number,), runs.predicate("length", "XN")(scope.place(start), number))
    summed = lightened(scope.genre, node, _elements(scope, node, count().__next__), in_bits=False)
    elements = tuple(case for element in summed for case in cases(element))
    return _named("total", number, Aggregate("sum", elements, "=", number), True) if elements else Value(0)


@lowers(NUMBERS, ex.Product)
def _product(scope: Scope, node: ex.Product) -> Value:
    key, number, result = Var(), Var(), Var()
    slots, factors = [], []
    for tag, (vars, met, inner, item) in enumerate(scope.branches(node.bag)):
        value, slot = inner.value(item), both(met, test("=", key, terms.Calc("tuple", (tag, *vars))))
        slots.append(exists(vars, slot))
        factors.append(exists([*vars, *value.vars], both(slot, value.formula, test("=", number, value.term))))
    inputs = {"slot": Input(either(*slots), "K"), "factor": Input(either(*factors), "KN")}
    product = Definition("core/product", {"K": key, "N": number}, inputs).predicate("product", "N")
    return Value(result, (result,), product(result))


@lowers(NUMBERS, ex.Max)
def _max(scope: Scope, node: ex.Max) -> Value:
    if signed := node.called("abs"):
        value = scope.value(signed[0])
        return value._replace(term=terms.calc("abs", value.term))
    match node.bag.branches:
        case [ex.Branch([ex.In(_, ex.End())])]:
            return _only(scope, Only(node.bag))._replace(total=False)
    number, elements = Var(), []
    for vars, met, inner, item in scope.branches(node.bag):
        value = inner.value(item)
        elements += cases(Element((value.term,), (*vars, *value.vars), both(met, value.formula)))
    greatest = both(Aggregate("max", tuple(elements), "=", number), test("!=", number, terms.Calc("none")))
    return _named("greatest", number, greatest, False)


@lowers(NUMBERS, ex.If)
def _if(scope: Scope, node: ex.If) -> Value:
    number, chosen = Var(), scope.truth(node.condition)
    values = [scope.value(node.then), scope.value(node.otherwise)]
    then, otherwise = (exists(v.vars, both(v.formula, test("=", number, v.term))) for v in values)
    formula = either(both(chosen, then), both(negate(chosen), otherwise))
    return _named("chosen", number, formula, all(value.total for value in values))


@lowers(NUMBERS, ex.Arithmetic)
def _arithmetic(scope: Scope, node: ex.Arithmetic) -> Value:
    symbol, a, b = node.operator, scope.value(node.left), scope.value(node.right)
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

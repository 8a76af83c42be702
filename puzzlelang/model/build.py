"""Constructors for the typed tree. They assume that the types fit, and fold what is constant."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence

from puzzlelang.board.places import Kind, Move
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

TRUE, FALSE = ex.Bool(True), ex.Bool(False)
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "=": "=", "!=": "!="}
"""The comparison that says the same with its sides swapped."""
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
}


def number(value: int) -> Node:
    return ex.Int(value)


def arithmetic(symbol: str, left: Node, right: Node) -> Node:
    if isinstance(left, ex.Int) and isinstance(right, ex.Int) and (right.value or symbol not in ("/", "mod")):
        return number(ARITHMETIC[symbol](left.value, right.value))
    return ex.Arithmetic(symbol, left, right)


def compare(symbol: str, left: Node, right: Node) -> Node:
    if isinstance(left, ex.Int) and isinstance(right, ex.Int):
        return TRUE if COMPARISONS[symbol](left.value, right.value) else FALSE
    return ex.Compare(symbol, left, right)


def negation(truth: Node) -> Node:
    match truth:
        case ex.Bool(value):
            return FALSE if value else TRUE
        case ex.Not(inner):
            return inner
    return ex.Not(truth)


def conjunction(*truths: Node) -> Node:
    parts = [part for part in _flat(ex.And, truths) if part != TRUE]
    if FALSE in parts:
        return FALSE
    return ex.And(tuple(parts)) if len(parts) > 1 else parts[0] if parts else TRUE


def disjunction(*truths: Node) -> Node:
    parts = [part for part in _flat(ex.Or, truths) if part != FALSE]
    if TRUE in parts:
        return TRUE
    return ex.Or(tuple(parts)) if len(parts) > 1 else parts[0] if parts else FALSE


def conditional(condition: Node, then: Node, otherwise: Node) -> Node:
    if isinstance(condition, ex.Bool):
        return then if condition.value else otherwise
    if otherwise == TRUE:
        return disjunction(negation(condition), then)
    return ex.If(condition, then, otherwise)


def every(kind: Kind) -> Node:
    return ex.Every(kind)


def empty(kind: Kind = frozenset()) -> Node:
    return ex.Join((), kind)


def is_empty(area: Node) -> bool:
    return isinstance(area, ex.Join) and not area.parts


def single(member: Node) -> Node:
    return ex.Single(member)


def join(*sets: Node) -> Node:
    kind: Kind = frozenset().union(*(area.kind for area in sets))
    parts = _flat(ex.Join, sets)
    return parts[0] if len(parts) == 1 and parts[0].kind == kind else ex.Join(tuple(parts), kind)


def meet(*sets: Node) -> Node:
    kind = frozenset.intersection(*(area.kind for area in sets))
    if not kind or any(map(is_empty, sets)):
        return empty(kind)
    parts = [part for part in _flat(ex.Meet, sets) if not isinstance(part, ex.Every)] or [every(kind)]
    return parts[0] if len(parts) == 1 and parts[0].kind == kind else ex.Meet(tuple(parts), kind)


def factors(area: Node) -> tuple[Node, ...]:
    """The sets that this one is the intersection of."""
    if not isinstance(area, ex.Meet):
        return (area,)
    is_narrowed = area.kind != frozenset.intersection(*(part.kind for part in area.parts))
    return (*area.parts, every(area.kind)) if is_narrowed else area.parts


def minus(area: Node, taken: Node) -> Node:
    if is_empty(area) or is_empty(taken) or not area.kind & taken.kind:
        return area
    match taken:
        case ex.Every() if area.kind <= taken.kind:
            return empty(area.kind)
        case ex.Minus(ex.Every(), spared) if area.kind <= taken.kind & spared.kind:
            return meet(area, spared)
    return ex.Minus(area, taken)


def complement(area: Node) -> Node:
    return minus(every(area.kind), area)


def where(var: ex.Var, area: Node, condition: Node) -> Node:
    return area if condition == TRUE else ex.Where(area, var, condition)


def near(area: Node, moves: Iterable[Move], kind: Kind) -> Node:
    return ex.Near(area, tuple(moves), kind)


def some(area: Node) -> Node:
    if isinstance(area, ex.Single) and area.member.form == "place":
        return TRUE
    return FALSE if is_empty(area) else ex.Some(area)


def subset(part: Node, whole: Node) -> Node:
    return negation(some(minus(part, whole)))


def count(area: Node) -> Node:
    return number(0) if is_empty(area) else ex.Count(area)


def member(var: ex.Var, area: Node) -> ex.In:
    """The clause that binds a variable."""
    return ex.In(var, area)


def branch(clauses: Sequence[Node], item: Node) -> ex.Branch:
    return ex.Branch(tuple(clause for clause in clauses if clause != TRUE), item)


def bound_values(each: ex.Branch) -> Node | None:
    """The set that a branch's variable runs through under its tests, if the branch starts with its only binder."""
    match each.clauses:
        case [ex.In(var, area), *tests] if len(each.binders) == 1:
            return where(var, area, conjunction(*tests))
    return None


def bag(branches: Iterable[ex.Branch]) -> ex.Bag:
    return ex.Bag(tuple(each for each in branches if FALSE not in each.clauses))


def for_all(branches: Iterable[ex.Branch]) -> Node:
    truths = []
    for each in bag(branches).branches:
        if not each.binders:
            truths.append(disjunction(*map(negation, each.clauses), each.item))
        elif each.item != TRUE:
            truths.append(ex.All(bag([each])))
    return conjunction(*truths)


def for_each(var: ex.Var, area: Node, truth: Node) -> Node:
    return for_all([branch([member(var, area)], truth)])


def _flat(operation: type[ex.And | ex.Or | ex.Join | ex.Meet], nodes: Iterable[Node]) -> list[Node]:
    """The nodes, with those of that operation opened up, unless that would lose the name of a definition."""
    flat: list[Node] = []
    for node in nodes:
        flat += node.parts if isinstance(node, operation) and not (node.origins and node.parts) else [node]
    return list(dict.fromkeys(flat))

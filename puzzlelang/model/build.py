"""Constructors for the typed tree. They assume that the types fit, and fold what is constant."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence

from puzzlelang.board.places import Kind, Move
from puzzlelang.model.expressions import BAG, CLAUSE, NUMBER, TRUTH, Node, Type

TRUE, FALSE = Node("const", (True,), TRUTH), Node("const", (False,), TRUTH)
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
}


def number(value: int) -> Node:
    return Node("const", (value,), NUMBER)


def arithmetic(symbol: str, left: Node, right: Node) -> Node:
    if left.op == right.op == "const" and (right.args[0] or symbol not in ("/", "mod")):
        return number(ARITHMETIC[symbol](left.args[0], right.args[0]))
    return Node("arithmetic", (symbol, left, right), NUMBER)


def compare(symbol: str, left: Node, right: Node) -> Node:
    if left.op == right.op == "const":
        return TRUE if COMPARISONS[symbol](left.args[0], right.args[0]) else FALSE
    return Node("compare", (symbol, left, right), TRUTH)


def negation(truth: Node) -> Node:
    if truth.op == "const":
        return FALSE if truth == TRUE else TRUE
    return truth.args[0] if truth.op == "not" else Node("not", (truth,), TRUTH)


def conjunction(*truths: Node) -> Node:
    parts = [part for part in _flat("and", truths) if part != TRUE]
    return FALSE if FALSE in parts else _several("and", parts, TRUTH) if parts else TRUE


def disjunction(*truths: Node) -> Node:
    parts = [part for part in _flat("or", truths) if part != FALSE]
    return TRUE if TRUE in parts else _several("or", parts, TRUTH) if parts else FALSE


def conditional(condition: Node, then: Node, otherwise: Node) -> Node:
    if condition.op == "const":
        return then if condition == TRUE else otherwise
    if otherwise == TRUE:
        return disjunction(negation(condition), then)
    return Node("if", (condition, then, otherwise), Type(then.type.form, then.kind | otherwise.kind))


def set_of(op: str, kind: Kind, *args: object) -> Node:
    return Node(op, args, Type("set", kind))


def every(kind: Kind) -> Node:
    return set_of("every", kind)


def empty(kind: Kind = frozenset()) -> Node:
    return set_of("join", kind)


def is_empty(area: Node) -> bool:
    return area.op == "join" and not area.args


def single(member: Node) -> Node:
    return set_of("single", member.kind, member)


def join(*sets: Node) -> Node:
    kind: Kind = frozenset().union(*(area.kind for area in sets))
    parts = _flat("join", sets)
    return parts[0] if len(parts) == 1 and parts[0].kind == kind else set_of("join", kind, *parts)


def meet(*sets: Node) -> Node:
    kind = frozenset.intersection(*(area.kind for area in sets))
    if not kind or any(map(is_empty, sets)):
        return empty(kind)
    parts = [part for part in _flat("meet", sets) if part.op != "every"] or [every(kind)]
    return parts[0] if len(parts) == 1 and parts[0].kind == kind else set_of("meet", kind, *parts)


def minus(area: Node, taken: Node) -> Node:
    if is_empty(area) or is_empty(taken) or not area.kind & taken.kind:
        return area
    if taken.op == "every" and area.kind <= taken.kind:
        return empty(area.kind)
    if taken.op == "minus" and taken.args[0].op == "every" and area.kind <= taken.kind:
        return meet(area, taken.args[1]) if taken.args[1].kind >= area.kind else set_of("minus", area.kind, area, taken)
    return set_of("minus", area.kind, area, taken)


def complement(area: Node) -> Node:
    return minus(every(area.kind), area)


def where(var: Node, area: Node, condition: Node) -> Node:
    return area if condition == TRUE else set_of("where", area.kind, var, area, condition)


def near(area: Node, moves: Iterable[Move], kind: Kind) -> Node:
    return set_of("near", kind, area, tuple(moves))


def some(area: Node) -> Node:
    return FALSE if is_empty(area) else TRUE if area.op == "single" and area.args[0].type != NUMBER else _some(area)


def subset(part: Node, whole: Node) -> Node:
    return negation(some(minus(part, whole)))


def count(area: Node) -> Node:
    return number(0) if is_empty(area) else Node("count", (area,), NUMBER)


def member(var: Node, area: Node) -> Node:
    """The clause that binds a variable."""
    return Node("in", (var, area), CLAUSE)


def branch(clauses: Sequence[Node], item: Node) -> Node:
    return Node("branch", (tuple(clause for clause in clauses if clause != TRUE), item), BAG)


def bag(branches: Iterable[Node]) -> Node:
    return Node("bag", tuple(each for each in branches if FALSE not in each.args[0]), BAG)


def for_all(branches: Iterable[Node]) -> Node:
    truths = []
    for each in bag(branches).args:
        clauses, item = each.args
        if not any(clause.op == "in" for clause in clauses):
            truths.append(disjunction(*map(negation, clauses), item))
        elif item != TRUE:
            truths.append(Node("all", (bag([each]),), TRUTH))
    return conjunction(*truths)


def _some(area: Node) -> Node:
    return Node("some", (area,), TRUTH)


def _flat(op: str, nodes: Iterable[Node]) -> list[Node]:
    """The nodes, with those of that operation opened up, unless that would lose the name of a definition."""
    opened = (node.args if node.op == op and not (node.origins and node.args) else (node,) for node in nodes)
    return list(dict.fromkeys(part for parts in opened for part in parts))


def _several(op: str, parts: list[Node], type: Type) -> Node:
    return parts[0] if len(parts) == 1 else Node(op, tuple(parts), type)

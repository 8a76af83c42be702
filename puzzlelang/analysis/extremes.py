"""What is said of the greatest or the least of some numbers, said of each of them. The normal form can then read it."""

from __future__ import annotations

from typing import NamedTuple

from puzzlelang.analysis.statements import member
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre


class _Extreme(NamedTuple):
    """The greatest, or the least, that an item is for a variable in an area."""

    greatest: bool
    binder: ex.In
    item: Node


def without_extremes(genre: Genre, node: Node) -> Node:
    """The comparison without its `max` or `min`, if that is of groups' sizes or of one place, or two are equated."""
    if not isinstance(node, ex.Compare):
        return node
    left, right = _as_extreme(node.left), _as_extreme(node.right)
    if left and right:
        return (node.operator == "=" and _all_equal(genre, left, right)) or node
    if left:
        return _of_each(left, node.operator, node.right) or node
    return (right and _of_each(right, build.MIRRORED[node.operator], node.left)) or node


def _as_extreme(number: Node) -> _Extreme | None:
    match number:
        case ex.Max(ex.Bag([ex.Branch([ex.In() as binder], item)])):
            return _Extreme(True, binder, item)
        case ex.Arithmetic("-", ex.Int(0), negated) if (inner := _as_extreme(negated)) and inner.greatest:
            match inner.item:
                case ex.Arithmetic("-", ex.Int(0), item):
                    return _Extreme(False, inner.binder, item)
    return None


def _of_each(extreme: _Extreme, operator: str, bound: Node) -> Node | None:
    greatest, binder, item = extreme
    var, area = binder.var, binder.area

    def each(operator: str) -> Node:
        return build.conjunction(build.some(area), build.for_each(var, area, build.compare(operator, item, bound)))

    def some(operator: str) -> Node:
        return build.negation(build.for_each(var, area, build.negation(build.compare(operator, item, bound))))

    if isinstance(area, ex.End):  # it has at most one member
        return each(operator)
    if not (isinstance(area, ex.Leaders) and isinstance(item, ex.Count)):
        return None
    within, beyond = ("<", ">") if greatest else (">", "<")
    if operator == "=":
        return build.conjunction(each(within + "="), some(beyond + "="))
    if operator == "!=":
        return build.disjunction(each(within), some(beyond))
    return each(operator) if operator.startswith(within) else some(operator)


def _all_equal(genre: Genre, one: _Extreme, other: _Extreme) -> Node | None:
    """The greatest and the least of a grid's numbers in an area are equal where there are some, and no two differ."""
    a, area = one.binder.var, one.binder.area
    if one.greatest == other.greatest or area != other.binder.area or not isinstance(one.item, ex.Read):
        return None
    name = one.item.grid
    grid = genre.givens.get(name) or genre.unknowns[name]
    if grid.form != "number" or (one.item, other.item) != (ex.Read(name, a), ex.Read(name, other.binder.var)):
        return None
    filled, b = build.meet(area, ex.GridSet(name, grid.kind)), ex.variable(a.kind)
    pairs = [ex.In(a, filled), ex.In(b, filled), build.negation(member(a, build.single(b)))]
    same = build.for_all([build.branch(pairs, ex.Compare("=", one.item, ex.Read(name, b)))])
    return build.conjunction(build.some(filled), same) if filled.kind == a.kind else None

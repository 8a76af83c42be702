"""What loops and braces make of the branches of a collection."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.board.places import Direction
from puzzlelang.checker import primitives
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.values import Collection, Value, ValueBranch
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def meeting(branch: ValueBranch, item: Node, area: Node) -> ValueBranch:
    """The branch, for the items that meet an area. Its variable runs over those alone, where they can be told."""
    meets = build.some(build.meet(area, item))
    if not (branch.clauses and isinstance(binder := branch.clauses[0], ex.In)):
        return replace(branch, clauses=(*branch.clauses, meets))
    var, domain, rest = binder.var, binder.area, branch.clauses[1:]
    if item == build.single(var) and area.kind >= domain.kind:
        return replace(branch, clauses=(build.member(var, build.meet(area, domain)), *rest))
    if isinstance(domain, ex.Figures) and (figure := ex.Figure(domain.grid, var)) in build.factors(item):
        others = [part for part in build.factors(item) if part != figure]
        if not any(var in part.free for part in others):
            touched = ex.Figures(domain.grid, build.meet(area, *others))
            return replace(branch, clauses=(build.member(var, touched), *rest))
    return replace(branch, clauses=(*branch.clauses, meets))


def named(clauses: tuple[Node, ...], name: str) -> tuple[Node, ...]:
    """The clauses, with the spec's word on each variable that has none yet."""
    return tuple(
        ex.In(clause.var.noting(name=name), clause.area)
        if isinstance(clause, ex.In) and not clause.var.name
        else clause
        for clause in clauses
    )


def in_braces(items: list[Argument]) -> Value:
    if items and all(isinstance(item.value, Direction) for item in items):
        return Collection(lambda: [ValueBranch((), way) for way in dict.fromkeys(item.value for item in items)])
    if all(item.is_number for item in items):
        return build.join(*(item.set() for item in items))
    if all(item.is_place for item in items):
        return build.join(*(item.area() for item in items))
    sets = [item.value if item.is_sequence else item.area() for item in items]
    return Collection(lambda: [ValueBranch((), each) for each in sets])


def gathered_places(branch: ValueBranch, item: Node) -> Node:
    """The set of the places that a branch gives."""
    if branch.variables == [branch.item] and isinstance(binder := branch.clauses[0], ex.In):
        return build.where(binder.var, binder.area, build.conjunction(*branch.clauses[1:]))
    return primitives.numbers.gather(build.bag([build.branch(branch.clauses, item)]))


def stands_for(binder: ex.In) -> Node:
    """The variable as a set. One that leads a group gives the whole group, as the compiler may pick any member."""
    itself, domain = build.single(binder.var), binder.area
    return ex.Group(domain.area, domain.joins, itself) if isinstance(domain, ex.Leaders) else itself

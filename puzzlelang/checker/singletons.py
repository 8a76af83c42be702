"""Lets a set of at most one place, such as `step(c, east)`, stand where a word needs one place."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from puzzlelang.board.places import Direction
from puzzlelang.checker.arguments import Argument, NotOnePlace
from puzzlelang.checker.values import Collection, Sequence, Value, ValueBranch, closed
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.nodes import Origin


def lifted(word: Callable[..., Value], args: list[Argument]) -> Value:
    """The word's value. For an empty set that is an empty set, or a number without a value."""
    try:
        return word(*args)
    except NotOnePlace as error:
        area = error.area
        if not (any(arg is error.argument for arg in args) and at_most_one(area)):
            raise
        var = variable(area.kind)
        result = lifted(word, [arg.having(var) if arg is error.argument else arg for arg in args])
        if (value := for_members(ex.In(var, area), result)) is None:
            raise
        return value


def for_members(binder: ex.In, value: Value) -> Value | None:
    """What a value comes to for all members of a set together. None if that means nothing."""
    match value:
        case Sequence(strands):
            return Sequence(tuple(strand._replace(binders=(binder, *strand.binders)) for strand in strands))
        case Node() if value.form in ("set", "place"):
            return closed((binder,), value if value.form == "set" else build.single(value))
        case Node() if value.form == "number":
            return ex.Max(build.bag([build.branch([binder], value)]))
        case Collection() if all(isinstance(branch.item, Direction) for branch in value.branches()):
            return Collection(lambda: [_if_some(binder, branch) for branch in value.branches()])
    return None


def _if_some(binder: ex.In, branch: ValueBranch) -> ValueBranch:
    holds = build.some(closed((binder, *branch.clauses), build.single(binder.var)))
    return replace(branch, clauses=(holds,))


def only_one(area: Node) -> Node:
    """The set, noted as having at most one member."""
    return area.noting(origins=(*area.origins, Origin("one place", (), True)))


def one_of(truth: Node, *choice: Node) -> Node:
    """The truth, noted as excluding all others of the same choice."""
    return truth.noting(origins=(*truth.origins, Origin("one of", choice, True)))


def at_most_one(area: Node) -> bool:
    """Whether the way in which a set is written shows that it never has two members."""
    match area:
        case ex.Single() | ex.End():
            return True
        case ex.Near(source, moves):
            return at_most_one(source) and len({move.source for move in moves}) == len(moves)
        case ex.Meet(parts):
            return any(map(at_most_one, parts))
        case ex.Minus() | ex.Where() if at_most_one(area.area):
            return True
        case ex.If(_, then, otherwise):
            return at_most_one(then) and at_most_one(otherwise)
        case ex.Join(parts):
            return all(map(at_most_one, parts)) and (len(parts) < 2 or _exclusive(parts))
        case ex.Union(ex.Bag([only])) if all(at_most_one(each.area) for each in only.binders):
            return at_most_one(only.item)
    return area.called("one place") is not None


def _exclusive(parts: tuple[Node, ...]) -> bool:
    """Whether each part needs another direction of one arrow."""
    guards = []
    for part in parts:
        match part:
            case ex.If(guard, _, ex.Join(())) | ex.End(ex.Beam(_, [(_, guard)])):
                guards.append(guard)
    return len(guards) == len(parts) and _exclude_each_other(guards)


def is_one_direction(directions: Argument) -> bool:
    guards = list(directions.directions().values())
    return len(guards) < 2 or _exclude_each_other(guards)


def _exclude_each_other(guards: list[Node]) -> bool:
    choices = {guard.called("one of") for guard in guards}
    return len(set(guards)) == len(guards) and len(choices) == 1 and None not in choices

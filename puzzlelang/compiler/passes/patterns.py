"""Recognises the shapes of statement that passes build on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzlelang.board.places import CELLS, LINKS, Kind
from puzzlelang.compiler.logic import Definition
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.plan import Plan
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

ADJACENCY = build.every(LINKS)


class Each(NamedTuple):
    """`truth` says that `item` holds for each `var` in `domain`."""

    truth: Node
    var: Node
    domain: Node
    item: Node


def each(plan: Plan, op: str) -> Iterator[Each]:
    """The plan's statements about every member of a whole-board set made by this operation."""
    for truth in plan.truths():
        if truth.op == "all" and len(truth.args[0].args) == 1:
            (first, *others), item = truth.args[0].args[0].args
            if first.op == "in" and first.args[1].op == op and (op != "figures" or len(first.args[1].args) == 1):
                yield Each(truth, first.args[0], first.args[1], build.for_all([build.branch(others, item)]))


def equated(truth: Node, side: Node) -> Node | None:
    """The other side, if the truth says that this side equals something."""
    if truth.op == "compare" and truth.args[0] == "=" and side in truth.args[1:]:
        other: Node = truth.args[2] if truth.args[1] == side else truth.args[1]
        return other
    return None


def connected(truth: Node) -> Node | None:
    """The area, if the truth says that these cells are connected by their sides."""
    if truth.op == "compare" and truth.args[0] in ("<=", "=") and truth.args[2] == build.number(1):
        counted = truth.args[1]
        if counted.op == "count" and counted.args[0].op == "leaders" and counted.args[0].args[1] == ADJACENCY:
            area: Node = counted.args[0].args[0]
            return area
    return None


def group_of(leaders: Node, var: Node) -> Node:
    return build.set_of("group", leaders.kind, *leaders.args, build.single(var))


def without(area: Node, part: Node) -> Node | None:
    """The other set, if the area is what it shares with this part."""
    if area.op == "meet" and part in area.args:
        return build.meet(*(each for each in area.args if each != part))
    return None


def read(grid: str, place: Node) -> Node:
    return ex.Read(grid, place)


def shows_its_numbers(plan: Plan, clues: Node) -> bool:
    """Whether the set is a grid of cells whose numbers, where they are written, are the ones meant."""
    genre = plan.genre
    given = genre.givens.get(clues.args[0]) if clues.op == "grid" else None
    plain = genre.meanings is None and plan.lowering.is_fixed(clues)
    return plain and given is not None and given.form == "number" and given.kind == CELLS


def is_plain_choice(plan: Plan, area: Node) -> bool:
    """Whether the set is an unknown grid that is free on the whole board, and that no pass has taken over."""
    unknown = plan.genre.unknowns.get(area.args[0]) if area.op == "grid" else None
    return unknown is not None and not (unknown.area or unknown.formula or unknown.name in plan.choices)


def defined(definition: Definition, part: str, letters: str, kind: Kind, *places: Node) -> Node:
    """The set of the last arguments of one of a definition's predicates, given the others."""
    return Defined(definition, part, letters, places, kind)

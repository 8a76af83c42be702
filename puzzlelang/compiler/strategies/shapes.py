"""The small figures that strategies list, and how two listed ones are compared."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from puzzlelang.board.places import LINKS
from puzzlelang.board.tiling import Tiling
from puzzlelang.compiler.plan import Plan
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node

LARGEST = 5

Form = tuple[int, ...]
"""A figure in one position: the offsets of its cells from its first."""


class ShapeList:
    """The connected figures of some sizes. In `numbered`, those that the rules' turns make alike share a number."""

    def __init__(self, plan: Plan, sizes: range) -> None:
        tiling = plan.genre.tiling
        closed = [tuple(range(many)) for many in (2 * tiling.rotations, tiling.rotations, 1)]
        used = [node.turns for _, truth in plan.conjuncts() for node in truth.find(ex.Congruent)]
        self.turns = next((turns for turns in closed if turns in used), closed[0])
        forms = [form for size in sizes for form in _forms(tiling, size)]
        shape = {form: min(_turned(tiling, form, turn) for turn in self.turns) for form in forms}
        numbers = {each: number for number, each in enumerate(sorted(set(shape.values())))}
        self.numbered = [(numbers[shape[form]], form) for form in forms]

    def compared(self, truth: Node, shape_of: Callable[[Node], Node | None]) -> Node:
        """The truth, with listed figures congruent where they have one number, which `shape_of` gives as a set."""

        def change(node: Node) -> Node:
            if isinstance(node, ex.Congruent) and node.turns == self.turns:
                one, other = shape_of(node.one), shape_of(node.other)
                return build.some(build.meet(one, other)) if one and other else node
            return node

        return truth.rewrite(change)


@cache
def _forms(tiling: Tiling, size: int) -> list[Form]:
    if size == 1:
        return [(0,)]
    steps = [join.beyond.offset for join in tiling.joins(LINKS)]
    beside = ((form, offset + step) for form in _forms(tiling, size - 1) for offset in form for step in steps)
    return sorted({_turned(tiling, (*form, offset), 0) for form, offset in beside if offset not in form})


def _turned(tiling: Tiling, form: Form, turn: int) -> Form:
    origin = tiling.cell(2 * LARGEST, 2 * LARGEST)
    return tuple(sorted(move.offset for move in tiling.form([origin + offset for offset in form], turn)))

"""What strategies that read the clues' numbers from a table have to mind."""

from __future__ import annotations

from puzzlelang.analysis.statements import as_each, member
from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import logic, predicates
from puzzlelang.compiler.lower.nodes import Defined
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


def shows_its_numbers(plan: Plan, grid: str) -> bool:
    """Whether it is a fixed grid of cells whose numbers, where they are written, are the ones meant."""
    return means_its_numbers(plan, grid) and grid not in plan.lowering.options.open


def means_its_numbers(plan: Plan, grid: str) -> bool:
    """The same for a grid that may be open. The puzzle's own clues can then go, and others come, but none changes."""
    given = plan.genre.givens.get(grid)
    return plan.genre.meanings is None and given is not None and given.form == "number" and given.kind == CELLS


def vague_places(plan: Plan, grid: str) -> Node:
    """Where a `?` or a letter stands that needs a value."""
    kind = plan.genre.givens[grid].kind
    place, index = Var(kind), Var()
    vague = logic.atom(predicates.vague(grid), (place, kind), (index, NUMBERS), fixed=True)
    return Defined(logic.relation("vague", [place], exists([index], vague), grid), (), kind)


def only_at(places: Node, truth: Node) -> Node:
    """A statement about each clue, for just those at these places."""
    each = as_each(truth)
    assert each
    return build.for_all(
        [build.branch([ex.In(each.var, each.area), member(each.var, places), *each.clauses], each.item)]
    )

"""Where a conjunct in normal form makes the numbers of a grid differ."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from puzzlelang.analysis.statements import declared_numbers, equal_to
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Unknown


class Different(NamedTuple):
    """Wherever the clauses are met, the numbers at `place` and at `other` differ.

    Without an `other`, those differ at all values of `place` that go with one value of the other variables.
    If the conjunct `says_no_more`, this can take its place.
    """

    clauses: tuple[Node, ...]
    place: Node
    other: Node | None = None
    says_no_more: bool = False


def different_numbers(truth: Node, unknown: Unknown) -> Iterator[Different]:
    grid = unknown.name
    branches = truth.bag.branches if isinstance(truth, ex.All) else [build.branch([], truth)]
    for branch in branches:
        clauses = tuple(_wherever_filled(clause, grid) for clause in branch.clauses)
        match branch.item:
            case ex.Distinct(ex.Bag([ex.Branch([ex.In(var) as cells], ex.Read(name, place))])):
                if (name, place) == (grid, var):
                    is_whole = len(branches) == 1 and clauses == branch.clauses
                    yield Different((*clauses, _wherever_filled(cells, grid)), var, says_no_more=is_whole)
            case ex.Compare("!=", ex.Read(one, a), ex.Read(other, b)) | ex.Not(
                ex.Compare("=", ex.Read(one, a), ex.Read(other, b))
            ):
                if one == other == grid and isinstance(a, ex.Var) and isinstance(b, ex.Var):
                    yield Different(clauses, a, b)
            case ex.Compare("<=" | "=", ex.Count(ex.Where(area, var, condition)), ex.Int(1)) if clauses:
                number, last = equal_to(condition, ex.Read(grid, var)), clauses[-1]
                is_each = isinstance(last, ex.In) and last.var == number and last.area == declared_numbers(unknown)
                if is_each and number not in area.free:
                    yield Different((*clauses[:-1], ex.In(var, area)), var)


def _wherever_filled(clause: Node, grid: str) -> Node:
    """A place without a number repeats none, so a clause need not ask for one."""
    if not isinstance(clause, ex.In):
        return clause
    factors = [each for each in build.factors(clause.area) if each != ex.GridSet(grid, each.kind)]
    return ex.In(clause.var, build.meet(build.every(clause.var.kind), *factors))

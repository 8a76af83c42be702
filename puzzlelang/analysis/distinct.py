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
    If the conjunct `says_no_more`, this can take its place. No such number exceeds `greatest`.
    """

    clauses: tuple[Node, ...]
    place: Node
    other: Node | None = None
    says_no_more: bool = False
    greatest: Node | None = None


def different_numbers(truth: Node, unknown: Unknown) -> Iterator[Different]:
    grid = unknown.name
    branches = truth.bag.branches if isinstance(truth, ex.All) else [build.branch([], truth)]
    for clauses, item in ((branch.clauses, branch.item) for branch in branches):
        match item:
            case ex.Distinct(ex.Bag([ex.Branch([ex.In(var) as cells], ex.Read(name, place))])):
                if (name, place) == (grid, var):
                    yield Different(_filled_or_not((*clauses, cells), grid, var), var, says_no_more=len(branches) == 1)
            case ex.Compare("!=", ex.Read(one, a), ex.Read(other, b)) | ex.Not(
                ex.Compare("=", ex.Read(one, a), ex.Read(other, b))
            ):
                if one == other == grid and isinstance(a, ex.Var) and isinstance(b, ex.Var):
                    yield Different(_filled_or_not(clauses, grid, a, b), a, b)
            case ex.Compare("<=" | "=" as operator, ex.Count(ex.Where(area, var, condition)), ex.Int(1)) if clauses:
                number, last = equal_to(condition, ex.Read(grid, var)), clauses[-1]
                if isinstance(last, ex.In) and last.var == number and number not in area.free:
                    members = (*clauses[:-1], ex.In(var, area))
                    if last.area == declared_numbers(unknown):
                        yield Different(members, var)
                    elif operator == "=" and last.area == ex.Range(ex.Int(1), ex.Count(area)):
                        yield Different(members, var, greatest=ex.Count(area))  # those numbers leave no place free


def _filled_or_not(clauses: tuple[Node, ...], grid: str, *compared: Node) -> tuple[Node, ...]:
    """A place without a number repeats none, so the clause of a `compared` place need not ask for one."""

    def widened(binder: ex.In) -> Node:
        factors = [each for each in build.factors(binder.area) if each != ex.GridSet(grid, each.kind)]
        return ex.In(binder.var, build.meet(build.every(binder.var.kind), *factors))

    return tuple(widened(each) if isinstance(each, ex.In) and each.var in compared else each for each in clauses)

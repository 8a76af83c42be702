"""Finds what the rules and the givens alone decide: single literals that hold in every answer."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from puzzlelang.compiler import logic
from puzzlelang.compiler.conjunctions import conjunctions
from puzzlelang.compiler.logic import FALSE, Atom, Element, Formula, Not, Use, both, either, negate, test
from puzzlelang.compiler.lower.scope import Unit
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.quantifiers import exists, pinned
from puzzlelang.compiler.terms import Var
from puzzlelang.model import expressions as ex

_COMPOUND = (ex.Leaders, ex.Lists, ex.Distinct, ex.Congruent)  # these decide no single literal, and are slow to lower
_MOST_UNITS = 32  # from one truth: each level of nested sets multiplies them


def find(plan: Plan) -> list[Unit]:
    simple = (truth for truth in plan.truths() if not any(isinstance(node, _COMPOUND) for node in truth.walk()))
    violations = (negate(plan.scope.truth(truth)) for truth in simple)
    return [unit for violation in violations for unit in islice(_units((), violation), _MOST_UNITS)]


class Narrowing(NamedTuple):
    """That an unknown has no value at a place, that it has a certain number there, and that it has not that number."""

    barred: Formula = FALSE
    settled: Formula = FALSE
    excluded: Formula = FALSE


def about(units: list[Unit], predicate: str, x: Var, number: Var) -> Narrowing:
    """What the units say of an unknown's `number` at the place x."""
    barred, settled, excluded = [], [], []
    for vars, condition, literal in units:
        match literal:
            case Not(Atom(name, (place,))) if name == predicate:
                barred.append(exists(vars, both(condition, test("=", x, place))))
            case Atom(name, (place, value)) if name == predicate:
                settled.append(exists(vars, both(condition, test("=", x, place), test("=", number, value))))
            case Not(Atom(name, (place, value))) if name == predicate:
                excluded.append(exists(vars, both(condition, test("=", x, place), test("=", number, value))))
    return Narrowing(either(*barred), either(*settled), either(*excluded))


def _units(vars: tuple[Var, ...], violation: Formula) -> Iterator[Unit]:
    for case in conjunctions(Element((), vars, violation)):
        condition, part = logic.split_fixed(case.body)
        inner = part.inner if isinstance(part, Not) else part
        if not isinstance(inner, Atom | Use) or not inner.args or (isinstance(inner, Use) and inner.key):
            continue
        if any(not var.is_place for var in part.free - condition.free):
            continue
        yield Unit(case.vars, condition, negate(part))
        if isinstance(part, Use) and part.part in part.definition.inputs and len(part.args) == 1:
            (var,), member = part.definition.local.values(), part.definition.inputs[part.part].formula
            yield from _units(case.vars, both(condition, pinned(member, var, part.args[0])))

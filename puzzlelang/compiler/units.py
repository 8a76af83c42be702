"""Finds what the rules and the givens alone decide: single literals that hold in every answer."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from puzzlelang.compiler import logic, quantifiers
from puzzlelang.compiler.conjunctions import conjunctions
from puzzlelang.compiler.logic import Atom, Element, Formula, Not, Use, both, either, negate, test
from puzzlelang.compiler.lower.scope import Unit
from puzzlelang.compiler.plan import Plan
from puzzlelang.compiler.terms import Var
from puzzlelang.model import expressions as ex

_COMPOUND = (ex.Leaders, ex.Lists, ex.Distinct, ex.Congruent)  # these decide no single literal, and are slow to lower
_MOST_UNITS = 32  # from one truth: each level of nested sets multiplies them


def find(plan: Plan) -> list[Unit]:
    simple = (truth for truth in plan.truths() if not any(isinstance(node, _COMPOUND) for node in truth.walk()))
    violations = (negate(plan.scope.truth(truth)) for truth in simple)
    return [unit for violation in violations for unit in islice(_units((), violation), _MOST_UNITS)]


def about(units: list[Unit], predicate: str, x: Var, number: Var) -> tuple[Formula, Formula]:
    """That an unknown has no value at x, and that it has the given number there."""
    barred, settled = [], []
    for vars, condition, literal in units:
        match literal:
            case Not(Atom(name, (place,))) if name == predicate:
                barred.append(quantifiers.exists(vars, both(condition, test("=", x, place))))
            case Atom(name, (place, value)) if name == predicate:
                settled.append(quantifiers.exists(vars, both(condition, test("=", x, place), test("=", number, value))))
    return either(*barred), either(*settled)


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
            yield from _units(case.vars, both(condition, quantifiers.pinned(member, var, part.args[0])))

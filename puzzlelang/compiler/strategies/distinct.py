"""Fixed sets of places whose found numbers differ."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from puzzlelang.analysis.distinct import Different, different_numbers
from puzzlelang.analysis.statements import declared_numbers
from puzzlelang.compiler import logic, predicates, terms
from puzzlelang.compiler.logic import Definition, Formula, Input, Predicate, both, either, test
from puzzlelang.compiler.lower.numbers import is_valued
from puzzlelang.compiler.plan import Plan, PlanStep
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Unknown


def distinct_sets(plan: Plan) -> Plan:
    """A number that is given in a set of distinct numbers is never chosen there, and a full set uses every number."""
    for unknown in filter(declared_numbers, plan.genre.unknowns.values()):
        for step, truth in list(plan.conjuncts()):
            for found in different_numbers(truth, unknown):
                if found.other is None and all(map(plan.lowering.is_fixed, found.clauses)):
                    plan = _distinct(plan, step, truth, unknown, found)
    return plan


def _distinct(plan: Plan, step: PlanStep, truth: Node, unknown: Unknown, found: Different) -> Plan:
    sets = sets_of(plan, found)
    if step.guard == build.TRUE:
        plan = replace(plan, distinct=plan.distinct | {unknown.name: (*plan.distinct.get(unknown.name, ()), sets)})
    if found.greatest:
        bounded = build.compare("<=", ex.Read(unknown.name, found.place), found.greatest)
        plan = plan.adding(step, build.for_all([build.branch(found.clauses, bounded)]))
    if not found.says_no_more:
        return plan
    assert unknown.low and unknown.high
    group, x, number = Var(), Var(found.place.kind), Var()
    inputs = {
        "set": Input(sets(group, x), "GX"),
        "number": Input(plan.scope.member(ex.Range(unknown.low, unknown.high), number), "N"),
        "in_force": Input(plan.scope.truth(step.guard)),
    }
    values = {"pigeonholes": is_valued(plan.scope, unknown.name, found.place)}
    local, aliases = {"G": group, "X": x, "N": number}, {"found": predicates.found(unknown.name)}
    return plan.adding(step, Definition("structures/distinct", local, inputs, values, aliases)).without([truth])


def sets_of(plan: Plan, found: Different) -> Predicate:
    """(G,X): the place X is in the set G, which is named by the values of the other variables."""
    vars, met, inner = plan.scope.clauses(found.clauses)
    group, place = Var(), inner.place(found.place)
    assert isinstance(place, Var)
    others = [var for var in vars if var is not place]
    named = test("=", group, terms.Calc("tuple", tuple(others)) if others else 0)
    return logic.relation("set", [group, place], exists(others, both(met, named)))


def in_any_set(families: Iterable[Predicate], group: Var, x: Var) -> Formula:
    """That x is in the set `group`, whose name also tells its family."""
    own = Var()
    ways = (both(sets(own, x), test("=", group, terms.Calc("tuple", (tag, own)))) for tag, sets in enumerate(families))
    return either(*(exists([own], way) for way in ways))

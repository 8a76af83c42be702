"""Finds the instances of a rule that an assignment breaks, and a reason for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.solver.lazy.atoms import Reason
from puzzlelang.solver.lazy.bags import as_bag, counterexamples, own_group
from puzzlelang.solver.lazy.reasons import Choice, Reasons
from puzzlelang.solver.lazy.statics import Bindings, holds_numbers

Item = TypeVar("Item")

_MOST_FAULTS = 2000  # looked for in one assignment
_MOST_EXPLAINED = 60  # of those
_MOST_REASONS = 12  # for one fault

EFFORT = 600
"""The effort after which no further fault of a rule is explained. It is a count, so that every run is the same."""


class Fault(NamedTuple):
    """Clauses which together make the rule false, and bindings that meet them."""

    clauses: tuple[Node, ...]
    bindings: Bindings


def reasons_against(why: Reasons, truth: Node) -> set[Reason]:
    """Reasons why a truth is false. There are none if it holds."""
    if why.value(truth):
        return set()
    faults = list(islice(_faults(why, build.negation(truth), Fault((), {})), _MOST_FAULTS))
    reasons, enough = set(), why.effort + EFFORT
    for reason in (reason for fault in _sample(faults, _MOST_EXPLAINED) for reason in _explanations(why, fault)):
        reasons.add(reason)
        if why.effort > enough:
            break
    return reasons


def _faults(why: Reasons, wrong: Node, outer: Fault) -> Iterator[Fault]:
    """Splits a statement that holds, but should not, into the separate cases that make it hold."""
    why.statics.bind(outer.bindings)
    match wrong:
        case ex.Or(parts) | ex.Not(ex.And(parts)):
            parts = parts if isinstance(wrong, ex.Or) else tuple(map(build.negation, parts))
            for part in [part for part in parts if why.value(part)]:
                yield from _faults(why, part, outer)
        case ex.And(parts) | ex.Not(ex.Or(parts)):
            parts = parts if isinstance(wrong, ex.And) else tuple(map(build.negation, parts))
            *others, largest = sorted(parts, key=lambda part: part.size)
            yield from _faults(why, largest, Fault((*outer.clauses, *others), outer.bindings))
        case ex.Not(ex.All(bag)):
            for instance in why.bags.instances(counterexamples(bag), _MOST_FAULTS):
                *clauses, last = instance.branch.clauses
                yield from _faults(why, last, Fault((*outer.clauses, *clauses), outer.bindings | instance.bindings))
        case ex.Some(area) if not holds_numbers(area):
            for instance in why.bags.instances(as_bag(area), _MOST_FAULTS):
                yield Fault((*outer.clauses, *instance.branch.clauses), outer.bindings | instance.bindings)
        case _:
            yield Fault((*outer.clauses, wrong), outer.bindings)


def _explanations(why: Reasons, fault: Fault) -> Iterator[Reason]:
    """A reason, and where there is a choice some more, as of a group that is too large in several places."""
    groups = {each.var: group for each in fault.clauses if isinstance(each, ex.In) and (group := own_group(each))}
    why.choice = Choice()
    yield _reason(why, fault.clauses, why.bags.anchored(fault.clauses, fault.bindings), groups)
    turns = min(why.choice.turns, _MOST_REASONS)
    for turn in range(1, turns):
        why.statics.bind(fault.bindings)
        members = {var: sorted(why.value(group)) for var, group in groups.items()}
        starts = {var: each[turn * len(each) // turns] for var, each in members.items()}
        why.choice = Choice(turn)
        yield _reason(why, fault.clauses, fault.bindings | starts, groups)


def _reason(why: Reasons, clauses: tuple[Node, ...], bindings: Bindings, groups: dict[ex.Var, ex.Group]) -> Reason:
    """Each group goes by the member that the fault is about, so that no path from a far leader is needed."""
    if groups:
        why.choice.scouting = True
        why.bags.met(clauses, bindings)
        why.choice.scouting = False
        bindings = bindings | {var: why.choice.asked.get(group, bindings[var]) for var, group in groups.items()}
    return why.bags.met(clauses, bindings)


def _sample(items: Sequence[Item], size: int) -> Sequence[Item]:
    """At most so many of the items, evenly spread."""
    return items if len(items) <= size else [items[index * len(items) // size] for index in range(size)]

"""Makes tables of the small instances that would otherwise miss something which a person sees at a glance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.network.algebra import conjunction
from puzzlelang.workbench.explain.network.diagrams import Diagram, FlatDiagram, fits_a_table, tabulated
from puzzlelang.workbench.explain.network.graphs import GroupSize
from puzzlelang.workbench.explain.network.terms import AllDifferent, Checked, Defines, OneOf, Term, Variable
from puzzlelang.workbench.explain.network.worlds import RuleInstance

_FEW = 8  # variables, up to which an instance takes in the marks that follow from them


def strengthened(instances: Sequence[RuleInstance], sheet: Sheet) -> Iterator[RuleInstance]:
    """Joins what one rule says about the same variables, and the marks that follow from just those variables.

    So at a point of a loop, its degree and whether it is visited, straight or a turn are all one table. And a
    sum knows that its numbers differ.
    """
    marks: dict[frozenset[Variable], list[Defines]] = {}
    for variable, truth in sheet.definitions.items():
        marks.setdefault(frozenset(truth.scope), []).append(Defines(variable.literals[True], truth))
    alike: dict[object, list[RuleInstance]] = {}
    cages = {frozenset(each.truth.scope): each for each in instances if isinstance(each.truth, AllDifferent)}
    for instance in instances:
        is_small = fits_a_table(instance.truth)
        source = instance.source
        key = (frozenset(instance.truth.scope), source.rule, source.clue, source.place) if is_small else instance
        alike.setdefault(key, []).append(instance)
    blank = [0] * len(sheet.owners)
    for first, *others in alike.values():
        scope = first.truth.scope
        plain = frozenset(each for each in scope if each not in sheet.definitions)
        related = marks.get(plain, []) if len(plain) < len(scope) <= _FEW else []
        cage = cages.get(frozenset(scope)) if first.source.claim == "sum" else None
        joined = [*others, cage] if cage else others
        whole = conjunction([first.truth, *(each.truth for each in joined), *related])
        if isinstance(whole, Term) and _gains_by_a_table(whole):
            yield RuleInstance(
                FlatDiagram(tabulated(whole, blank)), first.source.resting_on(*(each.source for each in joined))
            )
        else:
            for each in (first, *others):
                if isinstance(each.truth, Diagram) and FlatDiagram.suits(each.truth):
                    each.truth = FlatDiagram(each.truth)
                yield each


def _gains_by_a_table(truth: Term) -> bool:
    if isinstance(truth, AllDifferent) or not fits_a_table(truth) or len(truth.occurrences()) == len(truth.scope):
        return False
    return not any(isinstance(part, Checked | OneOf | GroupSize) for part in truth.walk())

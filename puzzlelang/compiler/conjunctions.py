"""Splits a formula into plain conjunctions, each of which can become the body of a rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import combinations

from puzzlelang.compiler import logic, quantifiers, terms
from puzzlelang.compiler.logic import FALSE, Atom, Element, Exists, Formula, In, Not, Or, Use
from puzzlelang.compiler.terms import Var

_MOST_BODIES = 48


def conjunctions(element: Element, room: int = _MOST_BODIES) -> Iterator[Element]:
    """The element's body as plain conjunctions, with quantifiers opened and equations solved, as far as that pays."""
    element = _opened(element)
    parts = logic.conjuncts(element.body)
    equal_values = _equal_values(parts)
    if element.body == FALSE or FALSE in equal_values or _has_value_and_none(parts):
        return
    held = {term for part in parts if isinstance(part, Atom | Use) for term in part.args}
    for var in sorted(element.vars, key=lambda var: (var in held, -var.serial)):
        for part in (*parts, *equal_values):
            if (term := quantifiers.solved(part, var)) is not None:
                yield from conjunctions(quantifiers.replaced(element, var, term), room)
                return
    if split := quantifiers.by_sort(element, room) or _by_options(element, set(element.vars) - held, room):
        for case in split:
            yield from conjunctions(case, room // len(split))
    elif isinstance(element.body, Or):
        for option in element.body.parts:
            yield from conjunctions(replace(element, body=option), room)
    else:
        mentioned = element.body.free | terms.variables(*element.key)
        yield replace(element, vars=tuple(var for var in element.vars if var in mentioned or var.is_place))


def _opened(element: Element) -> Element:
    """The element with the variables of the quantifiers among its conjuncts as its own."""
    own, parts, pending = list(element.vars), [], list(logic.conjuncts(element.body))
    while pending:
        part = pending.pop(0)
        if isinstance(part, Exists):
            fresh = {var: var.twin() for var in part.vars}
            own += fresh.values()
            pending[:0] = logic.conjuncts(logic.substitute(logic.both(*part.children), fresh))
        else:
            parts.append(part)
    body = logic.both(*(_given(part, parts) if isinstance(part, Or) else part for part in parts))
    opened = Element(element.key, tuple(own), body)
    return _opened(opened) if any(isinstance(part, Exists) for part in logic.conjuncts(body)) else opened


def _equal_values(parts: Sequence[Formula]) -> list[Formula]:
    """A grid has one value at a place, so any two that are named there are equal."""
    pairs = combinations((part for part in parts if isinstance(part, Atom) and part.functional), 2)
    return [logic.test("=", a.args[-1], b.args[-1]) for a, b in pairs if (a.name, a.args[:-1]) == (b.name, b.args[:-1])]


def _has_value_and_none(parts: Sequence[Formula]) -> bool:
    denied = (part.inner for part in parts if isinstance(part, Not))
    empty = {(atom.name, atom.args) for atom in denied if isinstance(atom, Atom)}
    return any(isinstance(part, Atom) and part.functional and (part.name, part.args[:-1]) in empty for part in parts)


def _by_options(element: Element, unbound: Set[Var], room: int) -> list[Element]:
    """A case for each option of a choice, if that binds a variable or leaves nothing that needs a helper."""
    parts = logic.conjuncts(element.body)
    costly = [part for part in parts if not is_literal(part) and not isinstance(_unsigned(part), Use)]
    for choice in (part for part in parts if isinstance(part, Or) and len(part.parts) <= room):
        if (choice.free & unbound and all(map(_may_bind, choice.parts))) or costly == [choice]:
            return quantifiers.by_options(element, choice)
    return []


def _given(choice: Or, known: list[Formula]) -> Formula:
    """The choice without the options that the other parts of its conjunction rule out."""

    def holds(formula: Formula) -> bool:
        return formula in known or (isinstance(formula, In) and logic.is_implied(formula, known))

    literals = [option for option in choice.parts if is_literal(option)]
    if any(map(holds, literals)):
        return logic.TRUE
    return logic.either(
        *(option for option in choice.parts if option not in literals or not holds(logic.negate(option)))
    )


def _may_bind(option: Formula) -> bool:
    """Splitting a choice multiplies the bodies, and pays only if each option narrows a variable down."""
    return not all(isinstance(f, Not) or (isinstance(f, logic.Test) and f.op != "=") for f in logic.conjuncts(option))


def is_literal(formula: Formula) -> bool:
    return isinstance(_unsigned(formula), Atom | In | logic.Test | logic.Between)


def _unsigned(formula: Formula) -> Formula:
    return formula.inner if isinstance(formula, Not) else formula

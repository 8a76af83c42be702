"""Splits a formula into plain conjunctions, each of which can become the body of a rule."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from puzzlelang.compiler import logic, quantifiers, terms
from puzzlelang.compiler.logic import FALSE, Atom, Element, Exists, Formula, In, Not, Or, Use

_MOST_BODIES = 48


def conjunctions(element: Element, room: int = _MOST_BODIES) -> Iterator[Element]:
    """The element's body as plain conjunctions, with quantifiers opened and equations solved, as far as that pays."""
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
    if body == FALSE:
        return
    if any(isinstance(part, Exists) for part in logic.conjuncts(body)):
        yield from conjunctions(Element(element.key, tuple(own), body), room)
        return
    parts = list(logic.conjuncts(body))
    atoms = [part for part in parts if isinstance(part, Atom)]
    denied = {
        (part.inner.name, part.inner.args) for part in parts if isinstance(part, Not) and isinstance(part.inner, Atom)
    }
    if any(atom.functional and (atom.name, atom.args[:-1]) in denied for atom in atoms):
        return  # a value, at a place that has none
    held = {term for part in parts if isinstance(part, Atom | Use) for term in part.args}
    same = [
        logic.test("=", a.args[-1], b.args[-1])
        for a, b in combinations(atoms, 2)
        if a.functional and (a.name, a.args[:-1]) == (b.name, b.args[:-1])
    ]
    for var in sorted(own, key=lambda var: (var in held, -var.serial)):
        for part in (*parts, *same):
            if (term := quantifiers.solved(part, var)) is not None:
                key = tuple(terms.substitute(each, {var: term}) for each in element.key)
                rest = tuple(each for each in own if each is not var)
                yield from conjunctions(Element(key, rest, quantifiers.pinned(body, var, term)), room)
                return
    if split := quantifiers.by_sort(Element(element.key, tuple(own), body), room):
        for case in split:
            yield from conjunctions(case, room // len(split))
        return
    choices = [part for part in parts if isinstance(part, Or) and len(part.parts) <= room]
    costly = [part for part in parts if not is_literal(part) and not isinstance(_unsigned(part), Use)]
    for choice in choices:
        if (choice.free & set(own) - held and all(map(_may_bind, choice.parts))) or costly == [choice]:
            for option in choice.parts:
                chosen = logic.both(*(option if part is choice else part for part in parts))
                yield from conjunctions(Element(element.key, tuple(own), chosen), room // len(choice.parts))
            return
    if len(parts) == 1 and isinstance(body, Or):
        for option in body.parts:
            yield from conjunctions(Element(element.key, tuple(own), option), room)
        return
    mentioned = body.free | terms.variables(*element.key)
    yield Element(element.key, tuple(var for var in own if var in mentioned or var.is_place), body)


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

"""Turns formulas into the bodies of rules, and what does not fit in a body into helper predicates."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from puzzlelang.compiler import binding, logic, quantifiers, terms
from puzzlelang.compiler.emitting import Emitter
from puzzlelang.compiler.logic import (
    FALSE,
    Aggregate,
    And,
    Atom,
    Definition,
    Element,
    Exists,
    Formula,
    In,
    Input,
    Not,
    Or,
    Use,
)
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model.places import Sort

_MOST_BODIES = 48


class Body(NamedTuple):
    """Literals, and what the terms of the rule's head have become under them."""

    head: tuple[Term, ...]
    literals: list[Formula]


class Flattener:
    def __init__(self, emitter: Emitter) -> None:
        self.emitter = emitter

    def bodies(
        self, formula: Formula, head: tuple[Term, ...] = (), context: Sequence[Formula] = (), nested: bool = False
    ) -> list[Body]:
        """Bodies of which one holds exactly where the formula does.

        The context's variables count as bound. A body that is `nested` in an aggregate can hold no other.
        """
        bound = frozenset().union(*(literal.free for literal in context))
        own = terms.in_order((formula.free | terms.variables(*head)) - bound)
        return [
            Body(case.key, self._literals(case, context, bound, nested))
            for case in conjunctions(Element(head, own, formula))
        ]

    def define(
        self, definition: Definition, part: str = "", key: tuple[Term, ...] = (), context: Sequence[Formula] = ()
    ) -> str:
        """Emits a definition for the keys that can occur in this context, and gives its predicate's name."""
        if (definition, part) in self.emitter.closed:
            return self.emitter.closed[definition, part]
        scope = self._scope(definition.keys, key, context)
        inputs = {}
        for name, (formula, found, given) in definition.inputs.items():
            own = tuple(definition.local[letter] for letter in found)
            known = [*scope, *(In(definition.local[letter].kind, definition.local[letter]) for letter in given)]
            inputs[name] = [
                [
                    *literals,
                    *(logic.Test("=", var, term) for var, term in zip(own, head, strict=True) if term is not var),
                ]
                for head, literals in self.bodies(formula, own, known)
            ]
        name = self.emitter.definition(definition, part, scope, inputs)
        if not key:
            self.emitter.closed[definition, part] = name
        return name

    def _scope(self, keys: tuple[Var, ...], key: tuple[Term, ...], context: Sequence[Formula]) -> list[Formula]:
        """Literals over a definition's own key variables."""
        if not keys:
            return []
        if len(keys) == 1 and keys[0].is_place and isinstance(key[0], terms.Shift):
            return [In(keys[0].kind, keys[0])]
        literals = binding.scope(context, terms.variables(*key))
        plain = all(isinstance(term, Var) for term in key) and len(set(key)) == len(key)
        if plain and len(literals) <= 2 and all(literal.free <= set(key) for literal in literals):
            renaming = {term: var for term, var in zip(key, keys, strict=True) if isinstance(term, Var)}
            return [
                In(each.kind, renaming[each.term])
                if isinstance(each, In) and each.term in renaming
                else logic.substitute(each, renaming)
                for each in literals
            ]
        name = self.emitter.scope(key, literals)
        return [Atom(name, keys, tuple(var.kind for var in keys), all(literal.is_fixed for literal in literals))]

    def _literals(self, case: Element, context: Sequence[Formula], outer: Set[Var], nested: bool) -> list[Formula]:
        parts, own = logic.conjuncts(case.body), set(case.vars)
        literals = [part for part in parts if _is_literal(part)]
        waiting = _denials([part for part in parts if not _is_literal(part)])
        while True:
            ready, bound = binding.grounded(literals, outer)
            part = next((part for part in waiting if _needs(part) <= bound), None)
            unbound = [var for var in terms.in_order(own - bound) if var.is_place]
            outputs = set().union(*(part.free - _needs(part) for part in waiting))
            if part is None and unbound:
                var = next((var for var in unbound if var not in outputs), unbound[0])
                literals.append(In(var.kind, var))
            elif part := part or next(iter(waiting), None):
                waiting.remove(part)
                literals.append(
                    self._literal(
                        _helper(part, bound) if nested and isinstance(part, Aggregate) else part,
                        [*context, *ready],
                        bound,
                    )
                )
            else:
                break
        literals = _without_repeats(literals + binding.kind_tests(literals, own))
        ready, _ = binding.grounded(literals, outer)
        assert len(ready) == len(literals), "a variable is left unbound"
        return ready

    def _literal(self, part: Formula, context: list[Formula], bound: Set[Var]) -> Formula:
        match part:
            case Not(inner):
                return Not(self._literal(inner, context, bound))
            case Use(definition, name, key, args, kinds, fixed):
                key_kinds = tuple(frozenset(Sort) for _ in key)
                return Atom(self.define(definition, name, key, context), (*key, *args), (*key_kinds, *kinds), fixed)
            case Aggregate(elements=elements):
                flat = (each for element in _numbered(elements) for each in self._elements(element, context, bound))
                return replace(part, elements=tuple(flat))
        return self._literal(_helper(part, bound), context, bound)

    def _elements(self, element: Element, context: list[Formula], bound: Set[Var]) -> Iterator[Element]:
        fresh = {var: Var(var.kind) for var in element.vars}
        key = tuple(terms.substitute(term, fresh) for term in element.key)
        for head, literals in self.bodies(logic.substitute(element.body, fresh), key, context, nested=True):
            # Clingo warns of a rule's own variables in a key, so such a term goes by a local name.
            names = {term: Var() for term in head if terms.variables(term) & bound}
            literals += [logic.Test("=", var, term) for term, var in names.items()]
            local = frozenset().union(*(literal.free for literal in literals)) - bound
            yield Element(tuple(names.get(term, term) for term in head), terms.in_order(local), And(tuple(literals)))


def _numbered(elements: tuple[Element, ...]) -> tuple[Element, ...]:
    """Elements that each stand for one place of their own need no key but their number."""
    if len(elements) > _MOST_BODIES or any(terms.variables(*each.key[1:]) & set(each.vars) for each in elements):
        return elements
    if not all(any(map(terms.surely_differ, a.key[1:], b.key[1:])) for a, b in combinations(elements, 2)):
        return elements
    return tuple(replace(each, key=(each.key[0], index)) for index, each in enumerate(elements))


def _helper(formula: Formula, bound: Set[Var]) -> Formula:
    """An atom for the formula, which binds those of its variables that are not bound yet."""
    local = {chr(ord("A") + index): var for index, var in enumerate(terms.in_order(formula.free - bound))}
    letters = "".join(local)
    return Definition("set", "holds", local, {"member": Input(formula, letters)})(letters, *local.values())


def conjunctions(element: Element, room: int = _MOST_BODIES) -> Iterator[Element]:
    """The element's body as plain conjunctions, with quantifiers opened and equations solved, as far as that pays."""
    own, parts, pending = list(element.vars), [], list(logic.conjuncts(element.body))
    while pending:
        part = pending.pop(0)
        if isinstance(part, Exists):
            fresh = {var: Var(var.kind) for var in part.vars}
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
    costly = [part for part in parts if not _is_literal(part) and not isinstance(part, Use)]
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

    literals = [option for option in choice.parts if _is_literal(option)]
    if any(map(holds, literals)):
        return logic.TRUE
    return logic.either(
        *(option for option in choice.parts if option not in literals or not holds(logic.negate(option)))
    )


def _denials(parts: Sequence[Formula]) -> list[Formula]:
    """Several choices that each deny something become the denial of one choice, which takes one helper."""
    denials = [part for part in parts if isinstance(part, Or) and all(isinstance(each, Not) for each in part.parts)]
    if len(denials) < 2 or any(part.free != denials[0].free for part in denials):
        return list(parts)
    return [*(part for part in parts if part not in denials), Not(logic.negate(logic.both(*denials)))]


def _may_bind(option: Formula) -> bool:
    """Splitting a choice multiplies the bodies, and pays only if each option narrows a variable down."""
    return not all(isinstance(f, Not) or (isinstance(f, logic.Test) and f.op != "=") for f in logic.conjuncts(option))


def _is_literal(formula: Formula) -> bool:
    inner = formula.inner if isinstance(formula, Not) else formula
    return isinstance(inner, Atom | In | logic.Test | logic.Between)


def _needs(part: Formula) -> frozenset[Var]:
    """The variables that must be bound before this part can become a literal."""
    if isinstance(part, Use):
        return terms.variables(*part.key, *(arg for arg in part.args if not isinstance(arg, Var)))
    if isinstance(part, Aggregate) and part.op == "=" and isinstance(part.bound, Var):
        return frozenset().union(*(element.free for element in part.elements))
    return part.free


def _without_repeats(literals: list[Formula]) -> list[Formula]:
    """Leaves out that a place is of a kind, or holds a clue, where another literal says more."""
    valued = {(each.name, each.args[:-1]) for each in literals if isinstance(each, Atom) and each.functional}
    return [
        literal
        for literal in dict.fromkeys(literals)
        if not (isinstance(literal, Atom) and (literal.name, literal.args) in valued)
        and not (isinstance(literal, In) and not isinstance(literal.term, Var) and logic.is_implied(literal, literals))
    ]

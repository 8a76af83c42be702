"""Turns formulas into the bodies of rules, and what does not fit in a body into helper predicates."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import combinations

from puzzlelang.board.places import Sort
from puzzlelang.compiler import bindings, logic, predicates, terms
from puzzlelang.compiler.asp.emitter import Body, Emitter
from puzzlelang.compiler.conjunctions import conjunctions, is_literal
from puzzlelang.compiler.logic import (
    Aggregate,
    And,
    Atom,
    Definition,
    Element,
    Exists,
    Formula,
    In,
    Not,
    Or,
    Use,
)
from puzzlelang.compiler.terms import Term, Var

_MOST_NUMBERED = 48


class Flattener:
    def __init__(self, emitter: Emitter) -> None:
        self.emitter = emitter
        self._prefixes: dict[tuple[Definition, tuple[Formula, ...]], str] = {}  # by definition and scope

    def forbid(self, violation: Formula) -> None:
        for body in self.bodies(violation):
            self.emitter.forbid(body.literals)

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

    def define(self, definition: Definition, key: tuple[Term, ...] = (), context: Sequence[Formula] = ()) -> str:
        """Emits a definition for the keys that can occur in this context, and gives the prefix of its predicates."""
        scope = self._scope(definition.keys, key, context)
        if (request := (definition, tuple(scope))) not in self._prefixes:
            local, inputs = definition.local, {}
            for name, (formula, letters, given) in definition.inputs.items():
                known = [*scope, *(In(local[letter].kind, local[letter]) for letter in given)]
                inputs[name] = self.bodies(formula, tuple(local[letter] for letter in letters), known)
            self._prefixes[request] = self.emitter.define(definition, scope, inputs)
        return self._prefixes[request]

    def _scope(self, keys: tuple[Var, ...], key: tuple[Term, ...], context: Sequence[Formula]) -> list[Formula]:
        """Literals over a definition's own key variables. They keep each to its kind, which its formulas rely on."""
        if not keys:
            return []
        if len(keys) == 1 and keys[0].is_place and isinstance(key[0], terms.Shift):
            return [In(keys[0].kind, keys[0])]
        kinds = (logic.is_in(var.kind, term) for var, term in zip(keys, key, strict=True) if var.is_place)
        literals = bindings.scope(context, terms.variables(*key))
        literals += [test for test in kinds if isinstance(test, In) and test not in literals]
        plain = all(isinstance(term, Var) for term in key) and len(set(key)) == len(key)
        if plain and len(literals) <= 2 and all(literal.free <= set(key) for literal in literals):
            renaming = {term: var for term, var in zip(key, keys, strict=True) if isinstance(term, Var)}
            return [
                In(each.kind, renaming[each.term])
                if isinstance(each, In) and each.term in renaming
                else logic.substitute(each, renaming)
                for each in literals
            ]
        holder = logic.relation("scope", keys, logic.TRUE).definition
        name = self.emitter.define(holder, (), {"scope": [Body(key, literals)]}) + "_scope"
        return [Atom(name, keys, tuple(var.kind for var in keys), all(literal.is_fixed for literal in literals))]

    def _literals(self, case: Element, context: Sequence[Formula], outer: Set[Var], nested: bool) -> list[Formula]:
        parts, own = [each for part in logic.conjuncts(case.body) for each in _denied(part)], set(case.vars)
        literals = [part for part in parts if is_literal(part)]
        waiting = _denials([part for part in parts if not is_literal(part)])
        while True:
            ready, bound = bindings.grounded(literals, outer)
            part = next((part for part in waiting if _needs(part) <= bound), None)
            unbound = [var for var in terms.in_order(own - bound) if var.is_place]
            outputs = set().union(*(part.free - _needs(part) for part in waiting))
            if part is None and unbound:
                var = next((var for var in unbound if var not in outputs), unbound[0])
                literals.append(In(var.kind, var))
            elif part := part or next(iter(waiting), None):
                waiting.remove(part)
                inner = _helper(part, bound) if nested and isinstance(part, Aggregate) else part
                literals.append(self._literal(inner, [*context, *ready], bound))
            else:
                break
        literals = _without_repeats(_each_value_once(literals) + bindings.kind_tests(literals, own))
        literals = _without_echoes(literals, own - terms.variables(*case.key))
        ready, _ = bindings.grounded(literals, outer)
        assert len(ready) == len(literals), "a variable is left unbound"
        return ready

    def _literal(self, part: Formula, context: list[Formula], bound: Set[Var]) -> Formula:
        match part:
            case Not(inner):
                return Not(self._literal(inner, context, bound))
            case Use(definition, name, key, args, kinds, fixed):
                prefix = self.define(definition, key, context)
                key_kinds = tuple(frozenset(Sort) for _ in key)
                predicate = definition.aliases.get(name, f"{prefix}_{name}")
                return Atom(predicate, (*key, *args), (*key_kinds, *kinds), fixed, definition.functional)
            case Aggregate(elements=elements):
                flat = (each for element in _numbered(elements) for each in self._elements(element, context, bound))
                return replace(part, elements=tuple(flat))
        return self._literal(_helper(part, bound), context, bound)

    def _elements(self, element: Element, context: list[Formula], bound: Set[Var]) -> Iterator[Element]:
        fresh = {var: var.twin() for var in element.vars}
        key = tuple(terms.substitute(term, fresh) for term in element.key)
        for head, literals in self.bodies(logic.substitute(element.body, fresh), key, context, nested=True):
            # Clingo warns of a rule's own variables in a key, so such a term goes by a local name.
            names = {term: Var() for term in head if terms.variables(term) & bound}
            literals += [logic.Test("=", var, term) for term, var in names.items()]
            local = frozenset().union(*(literal.free for literal in literals)) - bound
            yield Element(tuple(names.get(term, term) for term in head), terms.in_order(local), And(tuple(literals)))


def _numbered(elements: tuple[Element, ...]) -> tuple[Element, ...]:
    """Elements that each stand for one place of their own need no key but their number."""
    if len(elements) > _MOST_NUMBERED or any(terms.variables(*each.key[1:]) & set(each.vars) for each in elements):
        return elements
    if not all(any(map(terms.surely_differ, a.key[1:], b.key[1:])) for a, b in combinations(elements, 2)):
        return elements
    return tuple(replace(each, key=(each.key[0], index)) for index, each in enumerate(elements))


def _helper(formula: Formula, bound: Set[Var]) -> Formula:
    """An atom for the formula, which binds those of its variables that are not bound yet."""
    own = terms.in_order(formula.free - bound)
    return logic.relation(predicates.HELPER, own, formula)(*own)


def _denied(part: Formula) -> list[Formula]:
    """That none of a few known places has some atom needs no helper: it is the denial of each atom."""
    if isinstance(part, Not) and isinstance(part.inner, Exists):
        ways = list(conjunctions(Element((), (), part.inner)))
        if all(not way.vars and isinstance(way.body, Atom | Use) for way in ways):
            return [Not(way.body) for way in ways]
    return [part]


def _denials(parts: Sequence[Formula]) -> list[Formula]:
    """Choices among denials become one denial, whose helper has a rule for each choice and not for each option."""
    denials = [part for part in parts if isinstance(part, Or) and all(isinstance(each, Not) for each in part.parts)]
    if not denials or any(part.free != denials[0].free for part in denials):
        return list(parts)
    return [*(part for part in parts if part not in denials), Not(logic.negate(logic.both(*denials)))]


def _needs(part: Formula) -> frozenset[Var]:
    """The variables that must be bound before this part can become a literal."""
    if isinstance(part, Use):
        return terms.variables(*part.key, *(arg for arg in part.args if not isinstance(arg, Var)))
    if isinstance(part, Aggregate) and part.op == "=" and isinstance(part.bound, Var):
        return frozenset().union(*(element.free for element in part.elements))
    return part.free


def _each_value_once(literals: list[Formula]) -> list[Formula]:
    """A number that is asked for again equals the first answer. The grounder would pair all its values."""
    first: dict[object, Term] = {}
    result = []
    for literal in literals:
        if isinstance(literal, Atom) and literal.functional:
            value = first.setdefault((literal.name, literal.args[:-1]), literal.args[-1])
            literal = literal if value == literal.args[-1] else logic.Test("=", literal.args[-1], value)
        result.append(literal)
    return result


def _without_repeats(literals: list[Formula]) -> list[Formula]:
    """Leaves out that a place is of a kind, or holds a clue, where another literal says more."""
    valued = {(each.name, each.args[:-1]) for each in literals if isinstance(each, Atom) and each.functional}
    return [
        literal
        for literal in dict.fromkeys(literals)
        if not (isinstance(literal, Atom) and (literal.name, literal.args) in valued)
        and not (isinstance(literal, In) and not isinstance(literal.term, Var) and logic.is_implied(literal, literals))
    ]


def _without_echoes(literals: list[Formula], own: Set[Var]) -> list[Formula]:
    """Leaves out an atom that repeats another, but for variables of the body's `own` that stand nowhere else."""
    for atom in [each for each in literals if isinstance(each, Atom)]:
        others = [each for each in literals if each is not atom]
        mentioned = set().union(*(each.free for each in others))
        idle = {var for var in own - mentioned if sum(var in terms.variables(arg) for arg in atom.args) == 1}
        for other in others:
            is_alike = isinstance(other, Atom) and (other.name, other.kinds) == (atom.name, atom.kinds)
            if is_alike and all(
                mine == theirs or mine in idle for mine, theirs in zip(atom.args, other.terms, strict=True)
            ):
                literals = others
                break
    return literals

"""Turns definitions into rules: fills in their inputs, and gives their predicates names of their own.

A template is plain ASP about one instance. Each predicate in it is one of these:

- an **input**, which stands for a formula. It is written into the rule that uses it, or else made private;
- an **alias** for a predicate of the program, such as `found` for `find_shaded`;
- **private**, if the template derives it. It gets a prefix, and the definition's keys as its first arguments;
- otherwise one of the board's relations.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from typing import Any, NamedTuple

from puzzlelang.compiler import bindings, logic, predicates, terms
from puzzlelang.compiler.asp import templates
from puzzlelang.compiler.asp.printer import Notation, Printer
from puzzlelang.compiler.asp.statements import AspAtom, AspStatement, Phrase, negative, positive, read_statements
from puzzlelang.compiler.logic import Definition, Formula, In
from puzzlelang.compiler.program import AspRule, FactTable
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.model.genre import Genre

_VARIABLE = re.compile(r"\b[A-Z]\w*")


class Body(NamedTuple):
    """Literals, and what the terms of the rule's head have become under them."""

    head: tuple[Term, ...]
    literals: list[Formula]


class Emitter:
    """`topic` is the spec's word after which new predicates are named."""

    def __init__(self, genre: Genre) -> None:
        self.genre, self.topic = genre, "board"
        self.notation = Notation(genre.tiling, genre.wraps, templates.macros(f"boards/{genre.tiling.name}_terms"))
        self.tables: dict[str, FactTable] = {}
        self._taken = predicates.reserved(genre)
        self._prefixes: dict[object, str] = {}
        self._numbers: dict[object, int] = {}  # the last that went into a prefix
        self._pending: list[AspStatement] = []

    def take(self) -> tuple[AspRule, ...]:
        """All that was emitted since the last call."""
        statements, self._pending = self._pending, []
        return tuple(statement.rule() for statement in statements)

    def render(self, template: str, **values: Any) -> str:
        notation = self.notation
        board = {"kind": notation.kind, "shift": notation.shift, "geometry": notation.geometry}
        return templates.render(template, genre=self.genre, **board, **values)

    def emit(self, template: str, **values: Any) -> None:
        """Emits a template that has no predicates of its own."""
        self._pending += read_statements(self.render(template, **values))

    def forbid(self, literals: Sequence[Formula]) -> None:
        self._pending.append(AspStatement((), _written(Printer(self.notation, {}), literals)))

    def define(self, definition: Definition, scope: Sequence[Formula], inputs: Mapping[str, list[Body]]) -> str:
        """Emits a definition unless an earlier one came out alike, and gives the prefix of its predicates."""
        instance = _Instance(self, definition, scope, inputs)
        statements = list(instance.statements())
        alike = (tuple(map(_canonical, statements)), definition.table, frozenset(instance.private))
        if alike not in self._prefixes:
            prefix = self._prefixes[alike] = self._prefix(definition.topic or self.topic, instance.private)
            self._pending += (each.with_atoms(lambda atom: _prefixed(atom, prefix)) for each in statements)
            if definition.table:
                self.tables[f"{prefix}_{definition.table.name}"] = definition.table
        return self._prefixes[alike]

    def _prefix(self, topic: str, private: set[str]) -> str:
        word = re.sub(r"[^a-z0-9]+", "_", topic.lower()).strip("_")
        word = word if word[:1].isalpha() else f"rule{word}"
        for number in count(self._numbers.get(stem := (word, frozenset(private)), 1)):
            prefix = f"{word}{number}" if number > 1 else word
            if not (names := {f"{prefix}_{name}" for name in private}) & self._taken:
                break
        self._taken |= names
        self._numbers[stem] = number
        return prefix


class _Instance:
    """One definition's statements. Their private predicates still lack the prefix: they begin with `_`."""

    def __init__(
        self, emitter: Emitter, definition: Definition, scope: Sequence[Formula], inputs: Mapping[str, list[Body]]
    ) -> None:
        self.notation, self.definition, self.scope, self.inputs = emitter.notation, definition, scope, inputs
        self.keys = {key: f"K{number}" for number, key in enumerate(definition.keys, 1)}
        printer = Printer(self.notation, self.keys)
        values = {name: printer.term(v) if terms.is_term(v) else v for name, v in definition.values.items()}
        self.template = read_statements(emitter.render(definition.template, **values)) if definition.template else ()
        self.renamed = {name: atom for name in inputs if (atom := self._plain_atom(name))}
        self.written_in = {name for name in inputs if name not in self.renamed and self._fits_in(name)}
        derived = {atom.name for statement in self.template for atom in statement.derives()}
        self.private = (derived | inputs.keys()) - definition.aliases.keys() - self.renamed.keys() - self.written_in
        self.private |= {definition.table.name} if definition.table else set()

    def statements(self) -> Iterator[AspStatement]:
        for name in self.inputs:
            if name in self.private:
                yield from (self._defining(name, body) for body in self.inputs[name])
        for statement in self.template:
            yield from self._filled(statement)

    def _uses(self, name: str) -> list[AspAtom]:
        return [atom for statement in self.template for atom in statement.atoms() if atom.name == name]

    def _plain_atom(self, name: str) -> Formula | None:
        """The atom, if the input is just another name for it."""
        own = self._parameters(name)
        match self.inputs[name]:
            case [Body(head, [logic.Atom() | In() as atom])] if head == own and self._uses(name):
                is_plain = all(isinstance(term, Var | int) for term in atom.terms)
                return atom if is_plain and atom.free == set(own) else None
        return None

    def _fits_in(self, name: str) -> bool:
        """Whether writing the input into the rules that use it makes no more rules than a predicate would."""
        uses, bodies = self._uses(name), self.inputs[name]
        plain = [
            atom
            for statement in self.template
            for atom in map(positive, statement.body)
            if atom in uses and atom and all(map(_VARIABLE.fullmatch, atom.args))
        ]
        return bool(uses) and len(plain) == len(uses) and (len(uses) == 1 or len(bodies) <= 1)

    def _parameters(self, name: str) -> tuple[Var, ...]:
        return tuple(self.definition.local[letter] for letter in self.definition.inputs[name].letters)

    def _defining(self, name: str, body: Body) -> AspStatement:
        given = (self.definition.local[letter] for letter in self.definition.inputs[name].given)
        printer = Printer(self.notation, {})
        head = AspAtom(f"_{name}", tuple(map(printer.term, (*self.keys, *body.head))))
        kinds = [In(var.kind, var) for var in given]
        return AspStatement((head,), _written(printer, list(dict.fromkeys([*self.scope, *body.literals, *kinds]))))

    def _filled(self, statement: AspStatement) -> Iterator[AspStatement]:
        """The statement, once for each choice among the bodies of its inputs."""
        empty = {name for name, bodies in self.inputs.items() if not bodies}
        literals = [each for each in statement.body if not ((atom := negative(each)) and atom.name in empty)]
        atoms = [atom for atom in map(positive, literals) if atom]
        if any(atom.name in empty for atom in atoms):
            return
        written_in = [atom for atom in atoms if atom.name in self.written_in]
        scope = () if any(atom.name in self.private for atom in atoms) else self.scope
        resolved = AspStatement(statement.head, tuple(literals)).with_atoms(self._resolved)
        comment = statement.comment
        for bodies in product(*(self.inputs[atom.name] for atom in written_in)):
            printer = Printer(self.notation, self.keys, _VARIABLE.findall(str(statement)))
            chosen, head, body = iter(bodies), resolved.head, list(_written(printer, scope))
            for literal, phrase in zip(literals, resolved.body, strict=True):
                if (atom := positive(literal)) and atom in written_in:
                    phrases, values = self._in_place_of(atom, next(chosen), printer, _passed_on(statement, atom))
                    head, body = _with_arguments(head, values), [*body, *phrases]
                else:
                    body.append(phrase)
            yield AspStatement(head, tuple(body), comment)
            comment = ""

    def _in_place_of(
        self, atom: AspAtom, body: Body, printer: Printer, passed_on: set[str]
    ) -> tuple[tuple[Phrase, ...], dict[str, str]]:
        """An input's literals, and the term for each variable that is only `passed_on` to the head."""
        names = dict(zip(self._parameters(atom.name), atom.args, strict=True))
        printer.names = self.keys | names
        terms_of = {var: term for var, term in zip(names, body.head, strict=True) if term is not var}
        for var, term in list(terms_of.items()):
            if isinstance(term, Var) and term not in printer.names:  # the body's own variable takes the template's name
                printer.names[term] = names[var]
                del terms_of[var]
        equations = [logic.Test("=", var, term) for var, term in terms_of.items() if names[var] not in passed_on]
        values = {names[var]: printer.term(term) for var, term in terms_of.items() if names[var] in passed_on}
        return _written(printer, [*body.literals, *equations]), values

    def _resolved(self, atom: AspAtom) -> AspAtom:
        if atom.name in self.private:
            return AspAtom(f"_{atom.name}", (*self.keys.values(), *atom.args))
        if atom.name in self.renamed:
            names = dict(zip(self._parameters(atom.name), atom.args, strict=True))
            (plain,) = Printer(self.notation, names).literal(self.renamed[atom.name])
            assert isinstance(plain, AspAtom)
            return plain
        return atom._replace(name=self.definition.aliases.get(atom.name, atom.name))


def _written(printer: Printer, literals: Sequence[Formula]) -> tuple[Phrase, ...]:
    return tuple(map(printer.literal, bindings.with_look_ups(literals)))


def _passed_on(statement: AspStatement, atom: AspAtom) -> set[str]:
    """The variables that stand just once in this atom of the body, and once as an argument of a plain head."""
    head, mentions = positive(statement.head), _VARIABLE.findall(str(statement))
    return {name for name in atom.args if head and name in head.args and mentions.count(name) == 2}


def _with_arguments(head: Phrase, values: Mapping[str, str]) -> Phrase:
    atom = positive(head)
    return (atom._replace(args=tuple(values.get(each, each) for each in atom.args)),) if atom else head


def _prefixed(atom: AspAtom, prefix: str) -> AspAtom:
    return atom._replace(name=prefix + atom.name) if atom.name.startswith("_") else atom


def _canonical(statement: AspStatement) -> str:
    """The statement's text with its variables numbered, so that their names make no difference."""
    numbers: dict[str, str] = {}
    return _VARIABLE.sub(lambda found: numbers.setdefault(found[0], f"V{len(numbers)}"), str(statement))

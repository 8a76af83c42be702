"""Renders the templates in `encodings/`, names the predicates, and shares definitions that come out alike."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import count
from typing import Any

import jinja2
from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from puzzlelang.board import places
from puzzlelang.board.places import Kind
from puzzlelang.compiler import binding, predicates
from puzzlelang.compiler.logic import Definition, Formula
from puzzlelang.compiler.terms import Term, Var
from puzzlelang.diagnostics import printable
from puzzlelang.support import cache as stored
from puzzlelang.support import resources

_SELF = "\0"  # a definition's name, until it is known whether it needs a new one
_VARIABLE = re.compile(r"\b([A-Z])_\d+")


class Emitter:
    def __init__(self, wraps: bool) -> None:
        self.wraps = wraps
        self.kinds: dict[str, Kind] = {}
        self._serials = count(1)
        self._pending: list[str] = []
        self._names: dict[str, str] = {}
        self._emitted: set[tuple[str, str]] = set()
        self.defined: dict[tuple[Definition, str, tuple[Formula, ...]], str] = {}  # by part and scope
        self._syntax: Any = _environment().get_template("syntax.lp.j2").make_module(self._globals())

    def take(self) -> str:
        """All that was emitted since the last call."""
        text, self._pending = "".join(self._pending), []
        return text

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What is defined meanwhile may be left out of the program, so nothing later will share it."""
        known = dict(self._names), set(self._emitted), dict(self.defined)
        yield
        self._names, self._emitted, self.defined = known

    def emit(self, template: str, **values: Any) -> None:
        self._pending.append(self._render(template, {}, values))

    def definition(
        self, definition: Definition, part: str, scope: Sequence[Formula], inputs: Mapping[str, list[list[Formula]]]
    ) -> str:
        keys = [self.term(key) for key in definition.keys]

        def own(*args: object, part: str = "") -> str:
            return str(self._syntax.atom(f"{_SELF}_{part}" if part else _SELF, [*keys, *args]))

        values = {
            **{
                name: self.term(v) if isinstance(v, Term) and not isinstance(v, bool) else v
                for name, v in definition.values.items()
            },
            **{name: [self.body(body) for body in bodies] for name, bodies in inputs.items()},
            "own": own,
            "scope": self.body(scope),
            "local": list(definition.local),
        }
        base = self._render(definition.template, definition.local, values | {"part": None})
        name = self._name(definition.hint, base)
        if part in definition.values.get("on_demand", ()) and (name, part) not in self._emitted:
            self._emitted.add((name, part))
            text = self._render(definition.template, definition.local, values | {"part": part})
            self._pending.append(text.replace(_SELF, name))
        return f"{name}_{part}" if part else name

    def scope(self, key: Sequence[Term], literals: Sequence[Formula]) -> str:
        head = self._syntax.atom(_SELF, list(map(self.term, key)))
        return self._name("scope", self._render("rules", {}, {"rules": [(head, self.body(literals))]}))

    def term(self, term: Term) -> str:
        return str(term) if isinstance(term, int) else str(self._syntax.term(term))

    def body(self, literals: Sequence[Formula]) -> list[str]:
        return [str(self._syntax.literal(literal)) for literal in binding.with_look_ups(literals)]

    def kind(self, kind: Kind) -> str:
        """The predicate for the places of a kind, which the geometry will define."""
        name = predicates.of_kind(kind)
        self.kinds[name] = kind
        return name

    def _name(self, hint: str, text: str) -> str:
        if text not in self._names:
            self._names[text] = f"{hint}_{next(self._serials)}"
            self._pending.append(text.replace(_SELF, self._names[text]))
        return self._names[text]

    def _globals(self) -> dict[str, Any]:
        return {"wraps": self.wraps, "kind": self.kind}

    def _render(self, template: str, local: Mapping[str, Var], values: Mapping[str, Any]) -> str:
        own = {self.term(var): letter for letter, var in local.items()}
        text = _environment().get_template(f"{template}.lp.j2").render(values, **self._globals(), asp=self._syntax)
        return "".join(_with_short_names(line.strip(), own) + "\n" for line in text.splitlines() if line.strip())


def _with_short_names(rule: str, own: Mapping[str, str]) -> str:
    """A template's own variables keep their letters; the others are numbered afresh in each rule."""
    if rule.startswith("%"):
        return rule
    names = dict(own)
    return _VARIABLE.sub(lambda found: names.setdefault(found[0], f"{found[1]}{len(names) - len(own) + 1}"), rule)


class _CompiledTemplates(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        if code := stored.load(self._key(bucket)):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        stored.store(self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> str:
        return stored.key("template", bucket.key, stored.stamp(jinja2))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(resources.ENCODINGS),
        undefined=StrictUndefined,
        line_comment_prefix="%%",
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    environment.filters["comment"] = printable
    environment.filters["form"] = lambda value: type(value).__name__
    environment.filters["call"] = lambda value, macro: macro(value)
    environment.filters["flat"] = lambda parts: [
        x for part in parts for x in ([part] if isinstance(part, str) else part)
    ]
    environment.tests["holding"] = lambda kind, sort: sort in kind
    environment.globals.update(places=places, predicates=predicates)
    return environment

"""Puts into words the changes of the rules that are no rule themselves, so that solvers are told of each."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from puzzlelang.checker.assembly import Assembly
from puzzlelang.model.origin import SpecText
from puzzlelang.syntax import nodes
from puzzlelang.syntax.parser import parse_spec

_WRAPS = "The board wraps around: its top joins its bottom, and its left side joins its right."


def notes_of(assembly: Assembly, spec: SpecText) -> tuple[str, ...]:
    """Each spec's `note` statements, or what stands in for them, and a sentence for each rule that is left out."""
    specs = [*(lookup.found for lookup in assembly.lookups), spec]
    notes = [note for each in specs for note in _spec_notes(each)]
    notes += [f"This usual rule does not apply: {assembly.rules[name].sentence}" for name in assembly.without]
    return tuple(dict.fromkeys(notes))


def _spec_notes(spec: SpecText) -> Iterator[str]:
    tree = parse_spec(spec.text, spec.file)
    if tree.notes:
        yield from tree.notes
        return
    statements = [each.unwrapped for each in tree.statements]
    is_modifier = tree.header is not None and tree.header.modifier
    is_unspoken = is_modifier and not any(isinstance(each, nodes.Rule | nodes.Clue) for each in statements)
    for statement in statements:
        is_meanings = isinstance(statement, nodes.Let) and statement.name.text == "meanings"
        if isinstance(statement, nodes.Wraps):
            yield _WRAPS
        elif is_meanings or (is_unspoken and isinstance(statement, nodes.Let | nodes.Drop)):
            yield _described(statement, spec)


def _described(statement: nodes.Statement, spec: SpecText) -> str:
    """The comment above a statement, or failing that its own text."""
    lines, start = spec.text.split("\n"), statement.name.span.line - 1
    above = takewhile(lambda line: line.lstrip().startswith("//"), reversed(lines[:start]))
    comment = " ".join(line.strip().lstrip("/ ") for line in reversed(list(above)))
    rest = takewhile(lambda line: line[:1].isspace(), lines[start + 1 :])
    return comment or "The rules are changed: " + " ".join(" ".join([lines[start], *rest]).split())

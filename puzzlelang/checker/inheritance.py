"""Gathers a genre's statements: the library's, its parent's, its modifiers', its own, and those of the flags."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from puzzlelang.checker.assembly import Assembly, apply, in_backticks
from puzzlelang.checker.faults import Consequence, Faults
from puzzlelang.checker.library import signature_of
from puzzlelang.checker.sources import look_up, read_spec, retired_from
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span, did_you_mean
from puzzlelang.model.origin import Changes, SpecText
from puzzlelang.support.limits import MAX_NESTING
from puzzlelang.syntax import nodes
from puzzlelang.syntax.parser import parse_expression
from puzzlelang.syntax.recovery import recover_spec


def assemble(spec: SpecText, changes: Changes, faults: Faults, with_retired: bool = False) -> Assembly:
    """Leaves out each faulty statement. A fault in what the spec builds on is raised, as nothing can be checked."""
    header = _header(spec, faults, modifier=False)
    own = recover_spec(spec.text, spec.file).spec.statements
    assembly = Assembly(Path(spec.file).stem, header, faults, with_retired, own=own)
    _include(assembly, spec, header, [])
    unused = [] if faults.errors else _unused(assembly)
    for name in changes.modifiers:
        _follow(assembly, nodes.Name(Span("--with"), name), changes, modifier=True, trail=[])
    for name in changes.without:
        if name not in assembly.rules and name not in faults.lost:
            hint = did_you_mean(name, assembly.rules, f"its rules are {in_backticks(assembly.rules)}")
            error = PuzzlelangError(f"{header.title.text} has no rule called `{name}`", Span("--without"), hint)
            faults.add(error.coded("nothing-to-change"))
    assembly.without = changes.without
    for index, text in enumerate(changes.rules, 1):
        with faults.catching("syntax"):
            body = parse_expression(text, "--rule")
            apply(assembly, nodes.Rule(nodes.Name(body.span, f"rule {index}"), " ".join(text.split()), body))
    assembly.changed_since_link |= bool(changes.without or changes.rules)
    for let in unused:
        replaceable = signature_of(let) in assembly.library
        hint = "write `replace let` to change the library's word" if replaceable else "use it in a rule, or remove it"
        faults.add(PuzzlelangError(f"no rule uses `{let.name.text}`", let.name.span, hint).coded("unused-definition"))
    return assembly


def _header(spec: SpecText, faults: Faults, modifier: bool, named_at: Span | None = None) -> nodes.Header:
    tree, errors, lost = recover_spec(spec.text, spec.file)
    header = tree.header
    for error in errors:
        faults.add(error)
    faults.lost |= lost
    if header is None and errors:
        raise Consequence
    if header is None:
        hint = f'begin with a line such as: {"modifier" if modifier else "genre"} "My Idea"'
        raise PuzzlelangError("the spec has no title", Span(spec.file, 1, text=spec.text.partition("\n")[0]), hint)
    if header.modifier != modifier:
        hint = "stack it on a genre with `with` or `--with`" if header.modifier else "build on it with `extends`"
        what = "a modifier, not a genre" if header.modifier else "a genre, not a modifier"
        raise PuzzlelangError(f"{header.title.text} is {what}", named_at or header.title.span, hint)
    if modifier and header.parent:
        raise PuzzlelangError("a modifier cannot extend a genre", header.parent.span, "it is stacked on any genre")
    return header


def _include(assembly: Assembly, spec: SpecText, header: nodes.Header, trail: list[SpecText]) -> None:
    """Applies what the spec builds on, and then its own statements. `trail` holds the specs that led to it."""
    if header.parent:
        _follow(assembly, header.parent, spec, modifier=False, trail=[*trail, spec])
    for name in header.modifiers:
        _follow(assembly, name, spec, modifier=True, trail=[*trail, spec])
    assembly.changed_since_link = True
    assembly.files.append(spec.file)
    for statement in recover_spec(spec.text, spec.file).spec.statements:
        with assembly.faults.catching("bad-declaration"):
            if header.modifier:
                _check_one_meaning(assembly, header, statement)
            apply(assembly, statement)
        if header.modifier:
            assembly.modifier_of[statement.unwrapped] = header
    if assembly.with_retired and (path := retired_from(spec.file)):
        retired = read_spec(path)
        assembly.files.append(retired.file)
        for statement in recover_spec(retired.text, retired.file).spec.statements:
            apply(assembly, statement)


def _check_one_meaning(assembly: Assembly, modifier: nodes.Header, statement: nodes.Statement) -> None:
    """Refuses a modifier that would undo an earlier change of `meanings`, while solvers are told of both."""
    new = statement.unwrapped
    if not (isinstance(statement, nodes.Replace) and isinstance(new, nodes.Let) and new.name.text == "meanings"):
        return
    if earlier := assembly.replaced_words.get(signature_of(new)):
        message = f"the modifier {modifier.title.text} does not fit: the numbers already have other meanings"
        hint = "say what both changes come to in one `replace let meanings(shown)`"
        raise PuzzlelangError(message, new.name.span, hint, ((earlier.name.span, "given here"),)).coded("misfit")


def _follow(
    assembly: Assembly, name: nodes.Name, named_in: SpecText | Changes, modifier: bool, trail: list[SpecText]
) -> None:
    lookup = look_up(name.text, named_in, modifier, name.span)
    if lookup.found in trail:
        circle = " → ".join(Path(spec.file).stem for spec in [*trail[trail.index(lookup.found) :], lookup.found])
        hint = "a spec cannot build on itself; to change a shipped genre, give your file another name"
        raise PuzzlelangError(f"these specs build on each other in a circle: {circle}", name.span, hint)
    if any(earlier.found == lookup.found for earlier in assembly.lookups):
        raise PuzzlelangError(f"`{name.text}` is stacked twice", name.span, "once is enough")
    if len(assembly.lookups) >= MAX_NESTING:
        raise LimitError(f"the genre builds on more than {MAX_NESTING} specs", name.span)
    assembly.lookups.append(lookup)
    if not modifier:
        assembly.family.append(Path(lookup.found.file).stem)
    _include(assembly, lookup.found, _header(lookup.found, assembly.faults, modifier, name.span), trail)


def _unused(assembly: Assembly) -> list[nodes.Let]:
    """The spec's own definitions that no rule leads to."""
    lets: dict[str, list[nodes.Let]] = {}
    for let in assembly.lets.values():
        lets.setdefault(let.name.text, []).append(let)
    pending: list[Any] = [*assembly.rules.values(), *assembly.grids.values(), *assembly.looks.values()]
    pending += assembly.replaced_words.values()
    while pending:
        for word in _words(pending.pop()):
            if assembly.sees_own(word):
                pending += lets.pop(word.text, [])
    own = (statement.unwrapped for statement in assembly.own)
    return [let for let in own if isinstance(let, nodes.Let) and let in lets.get(let.name.text, [])]


def _words(statement: nodes.Statement) -> Iterator[nodes.Name]:
    """The names that a statement uses."""
    pending: list[object] = [statement]
    while pending:
        part = pending.pop()
        if isinstance(part, nodes.Name):
            if part is not statement.name or isinstance(statement, nodes.Draw):
                yield part
        elif is_dataclass(part):
            pending += [getattr(part, each.name) for each in fields(part)]
        elif type(part) is tuple:
            pending += part

"""A program as text that a person reads, and that stock clingo runs."""

from __future__ import annotations

from textwrap import fill

from puzzlelang.compiler.facts import facts, size
from puzzlelang.compiler.program import Program, Section, Signature, needed
from puzzlelang.model.puzzle import Puzzle


def listing(program: Program, puzzle: Puzzle | None) -> str:
    """The program for one puzzle; or without one for any, with a blank 4x4 board."""
    if puzzle is None:
        every = {each for section in program.sections for rule in section.rules for each in rule.reads}
        text, present = size(4, 4), frozenset(each for each in every if _meaning(program, each))
    else:
        text, present = facts(program, puzzle)
    sections = needed(program, present, "listing")
    rules = [rule for section in sections for rule in section.rules]
    unmet = {each for rule in rules for each in rule.reads} - {each for rule in rules for each in rule.defines}
    lines = [program.title.strip(), "", "% The facts that these rules read"]
    for name, arity in sorted(unmet | present):
        if meaning := _meaning(program, (name, arity)):
            lines.append(fill(name + meaning, 118, initial_indent="% ", subsequent_indent="%   "))
        lines.append(f"#defined {name}/{arity}.")
    return "\n".join([*lines, *map(_commented, sections), "", "% The puzzle", text])


def _meaning(program: Program, predicate: Signature) -> str:
    table = program.tables.get(predicate[0])
    return (
        " ".join((table.rows.__doc__ or "").partition("\n\n")[0].split()) if table else program.reads.get(predicate, "")
    )


def _commented(section: Section) -> str:
    heading = ["", f"% {section.heading}"] if section.heading else []
    return "\n".join([*heading, *(rule.comment + rule.text for rule in section.rules)])

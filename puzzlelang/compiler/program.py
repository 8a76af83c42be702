"""A compiled genre, and the part of it that one puzzle needs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from puzzlelang.compiler.options import Options
from puzzlelang.model.expressions import Node, Truth
from puzzlelang.model.puzzle import Puzzle

Signature = tuple[str, int]
"""A predicate's name and its number of arguments."""

Purpose = Literal["listing", "answers", "probing"]
"""For stock clingo; for a search that only reads whole answers; for one that asks about single values."""


class SolverAtom(Truth):
    """An atom that is no part of an answer, such as a switch."""

    predicate: str
    arguments: tuple[Node, ...]


class LazyRule(NamedTuple):
    """A part of the spec's rule of that name, which the solver evaluates on candidate answers and never grounds."""

    rule: str
    truth: Node


class FactTable(NamedTuple):
    """Facts that are quicker to list in Python than to derive in the grounder. `rows` explains them."""

    name: str
    rows: Callable[..., Iterator[tuple[int, ...]]]
    settings: tuple[Any, ...] = ()

    def of(self, puzzle: Puzzle) -> Iterator[tuple[int, ...]]:
        return self.rows(puzzle, *self.settings)


class AspRule(NamedTuple):
    """An ASP statement. It cannot fire without each predicate that it `needs`.

    A definition matters only if what it `defines` is read. Constraints, choices and directives always do.
    """

    text: str
    comment: str = ""
    defines: frozenset[Signature] = frozenset()
    needs: frozenset[Signature] = frozenset()
    reads: frozenset[Signature] = frozenset()
    is_definition: bool = False


class Section(NamedTuple):
    """Rules under a heading, for the spec's `rule` of that name. Sections can be grounded one after the other.

    With `only`, all but its definitions serve just these purposes.
    """

    rules: tuple[AspRule, ...]
    heading: str = ""
    rule: str = ""
    only: tuple[Purpose, ...] = ()

    @property
    def text(self) -> str:
        return "".join(rule.text + "\n" for rule in self.rules)


@dataclass(frozen=True, eq=False)
class Program:
    """`reads` holds the predicates that a puzzle's facts give, and `tables` further ones by their names.

    The `?`s of the `lone` grids have no value.
    """

    title: str
    sections: tuple[Section, ...]
    reads: dict[Signature, str]
    tables: dict[str, FactTable]
    lone: frozenset[str]
    options: Options
    lazy: tuple[LazyRule, ...] = ()


@lru_cache(maxsize=64)
def needed(program: Program, facts: frozenset[Signature], purpose: Purpose) -> tuple[Section, ...]:
    """The sections without the rules that cannot fire on facts of these kinds, and those that nothing reads."""
    rules = [
        rule
        for section in program.sections
        for rule in section.rules
        if rule.is_definition or purpose in (section.only or [purpose])
    ]
    firing = _closure(rules, facts, lambda rule, known: rule.needs <= known, lambda rule: rule.defines)
    wanted = _closure(
        firing, (), lambda rule, read: not rule.is_definition or bool(rule.defines & read), lambda rule: rule.reads
    )
    kept = set(map(id, wanted))
    sections = (each._replace(rules=tuple(r for r in each.rules if id(r) in kept)) for each in program.sections)
    return tuple(section for section in sections if section.rules)


def _closure(
    rules: list[AspRule],
    start: Iterable[Signature],
    joins: Callable[[AspRule, set[Signature]], bool],
    brings: Callable[[AspRule], frozenset[Signature]],
) -> list[AspRule]:
    """The rules that join, one after another, on the predicates that those before them bring."""
    predicates, waiting, joined = set(start), rules, list[AspRule]()
    while new := [rule for rule in waiting if joins(rule, predicates)]:
        waiting = [rule for rule in waiting if not joins(rule, predicates)]
        predicates.update(*map(brings, new))
        joined += new
    return joined

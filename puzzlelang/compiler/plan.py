"""What is left to encode, as the passes hand it on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from puzzlelang.board import places
from puzzlelang.compiler.logic import Definition
from puzzlelang.compiler.lower import Lowering, Scope
from puzzlelang.compiler.lower.nodes import SolverAtom
from puzzlelang.compiler.tables import Table
from puzzlelang.model import build
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Genre, Rule, Unknown


class Step(NamedTuple):
    """A part of a rule: a truth to enforce, or a definition whose template enforces it.

    A step with a `feature` is only needed by the puzzles that have it.
    """

    rule: Rule
    work: Node | Definition
    feature: str = ""


@dataclass(frozen=True)
class Plan:
    """`choices` has the definitions that take the place of an unknown's plain choice."""

    lowering: Lowering
    steps: tuple[Step, ...]
    choices: dict[str, Definition] = field(default_factory=dict)
    tables: tuple[Table, ...] = ()

    @property
    def genre(self) -> Genre:
        return self.lowering.genre

    @property
    def scope(self) -> Scope:
        return Scope(self.lowering)

    def truths(self) -> Iterator[Node]:
        """The truths that every answer of every puzzle meets."""
        return (step.work for step in self.steps if isinstance(step.work, Node) and not step.feature)

    def rule_of(self, truth: Node) -> Rule:
        return next(step.rule for step in self.steps if step.work == truth)

    def instead(self, truth: Node, *works: Node | Definition) -> Plan:
        """The plan with these in the place of one truth."""
        steps = (
            new
            for step in self.steps
            for new in ([step._replace(work=w) for w in works] if step.work == truth else [step])
        )
        return replace(self, steps=tuple(steps))

    def dividing(self, parts: str, definition: Definition) -> Plan:
        """The plan with a definition that chooses whole parts, so that their borders need no rule."""
        steps = tuple(step for step in self.steps if step.rule.span != self.genre.unknowns[parts].span)
        return replace(self, steps=steps, choices=self.choices | {parts: definition})

    def reading(self, table: Table) -> Plan:
        return replace(self, tables=(*self.tables, table))

    def rewritten(self, change: Callable[[Node], Node]) -> Plan:
        steps = (s._replace(work=s.work.rewrite(change)) if isinstance(s.work, Node) else s for s in self.steps)
        return replace(self, steps=tuple(steps))


def first_plan(lowering: Lowering) -> Plan:
    genre, steps = lowering.genre, []
    for unknown in genre.unknowns.values():
        if unknown.form == "parts":
            sentence = "A border parts two different parts."
            steps.append(Step(Rule(unknown.name, sentence, build.TRUE, unknown.span), borders_part(unknown)))
    for index, rule in enumerate(genre.rules):
        truth = _switched(genre, index) if lowering.options.switches else rule.truth
        steps += [Step(rule, part) for part in _conjuncts(truth)]
    return Plan(lowering, tuple(steps))


def borders_part(parts: Unknown) -> Node:
    joined, cell = build.set_of("grid", places.LINKS, parts.name), variable(places.CELLS)
    here, cells = build.single(cell), build.every(places.CELLS)
    own = build.set_of("group", places.CELLS, cells, joined, here)
    kept = []
    for way in (places.EAST, places.SOUTH):
        link = build.near(here, places.beam_moves(places.CELLS, way, places.LINKS), places.LINKS)
        beyond = build.near(here, places.offset_moves(places.CELLS, *way), places.CELLS)
        kept.append(build.disjunction(build.subset(link, joined), build.negation(build.some(build.meet(beyond, own)))))
    return build.for_all([build.branch([build.member(cell, cells)], build.conjunction(*kept))])


def _switched(genre: Genre, index: int) -> Node:
    rule = genre.rules[index]
    demands = []
    for demand in rule.demands:
        on = SolverAtom("clue_on", (build.number(list(genre.givens).index(demand.grid)), demand.var))
        demands.append(demand._replace(excuse=build.disjunction(demand.excuse, build.negation(on))).truth())
    off = build.negation(SolverAtom("rule_on", (build.number(index),)))
    return build.disjunction(off, build.conjunction(*demands) if rule.demands else rule.truth)


def _conjuncts(truth: Node) -> list[Node]:
    """Statements that hold one by one: `and` is opened, also under a `for each`."""
    if truth.op == "and":
        return [each for part in truth.args for each in _conjuncts(part)]
    if truth.op == "all" and len(truth.args[0].args) == 1:
        clauses, item = truth.args[0].args[0].args
        if item.op == "and" and not item.origins:
            return [each for part in item.args for each in _conjuncts(build.for_all([build.branch(clauses, part)]))]
    return [truth]

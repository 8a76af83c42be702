"""What is left to encode, as the strategies hand it on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from puzzlelang.analysis.extremes import without_extremes
from puzzlelang.analysis.normal_form import conjuncts, normal
from puzzlelang.analysis.patches import as_patches
from puzzlelang.analysis.statements import Each, Grouping, as_each, groupings
from puzzlelang.board.places import CELLS, LINKS
from puzzlelang.compiler.logic import Definition, Predicate
from puzzlelang.compiler.lower import Lowering, Scope
from puzzlelang.compiler.program import SolverAtom
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre, Rule, Unknown


class PlanStep(NamedTuple):
    """A part of a rule: a truth to enforce, or a definition whose template enforces it.

    It is in force while its `guard` holds. `source` is the conjunct that it came from, in the spec's own terms; if the
    step is `lazy`, the solver evaluates that in its place. An `axiom` comes from a `find` line, not from a rule.
    """

    rule: Rule
    work: Node | Definition
    guard: Node = build.TRUE
    source: Node | None = None
    lazy: bool = False
    axiom: bool = False

    def guarded(self, truth: Node) -> Node:
        return build.disjunction(build.negation(self.guard), truth)


@dataclass(frozen=True)
class Plan:
    """`choices` has the definitions that take the place of an unknown's plain choice. The groupings in `settled` have
    an encoding of their own. `distinct` has the sets (G,X) in which a grid's numbers differ, whatever is switched."""

    lowering: Lowering
    steps: tuple[PlanStep, ...]
    choices: dict[str, Definition] = field(default_factory=dict)
    settled: tuple[Grouping, ...] = ()
    distinct: dict[str, tuple[Predicate, ...]] = field(default_factory=dict)

    @property
    def genre(self) -> Genre:
        return self.lowering.genre

    @property
    def scope(self) -> Scope:
        return Scope(self.lowering)

    def truths(self) -> list[Node]:
        """The conjuncts that every answer meets, whichever switches are on."""
        return [truth for step, truth in self.conjuncts() if step.guard == build.TRUE]

    def conjuncts(self) -> Iterator[tuple[PlanStep, Node]]:
        return ((step, step.work) for step in self.steps if isinstance(step.work, Node))

    def statements(self) -> Iterator[tuple[PlanStep, Each]]:
        """The conjuncts that say something of each member of a set."""
        return ((step, each) for step, truth in self.conjuncts() if (each := as_each(truth)))

    def open_groupings(self) -> list[Grouping]:
        """Those that the solver decides, and that no strategy has taken yet."""
        found = dict.fromkeys(each for truth in self.truths() for each in groupings(truth))
        return [each for each in found if each not in self.settled and not self.lowering.is_fixed(each.leaders)]

    def step_of(self, truth: Node) -> PlanStep:
        return next(step for step in self.steps if step.work == truth)

    def is_free(self, name: str) -> bool:
        """Whether the grid is an unknown that is free on the whole board, and that no strategy has taken over."""
        unknown = self.genre.unknowns.get(name)
        return unknown is not None and not (unknown.area or unknown.formula or name in self.choices)

    def without(self, truths: Iterable[Node]) -> Plan:
        dropped = set(truths)
        return replace(self, steps=tuple(step for step in self.steps if step.work not in dropped))

    def adding(self, like: PlanStep, *works: Node | Definition) -> Plan:
        """The plan with further steps of a rule, before its others and under the same guard."""
        index = next((i for i, step in enumerate(self.steps) if step.rule is like.rule), len(self.steps))
        added = (PlanStep(like.rule, work, like.guard) for work in works)
        return replace(self, steps=(*self.steps[:index], *added, *self.steps[index:]))

    def instead(self, old: Node, new: Node) -> Plan:
        steps = (step._replace(work=new, source=None) if step.work == old else step for step in self.steps)
        return replace(self, steps=tuple(steps))

    def choosing(self, name: str, definition: Definition) -> Plan:
        """The plan with a definition that chooses an unknown's values, and meets its `find` line by itself."""
        steps = tuple(step for step in self.steps if not (step.axiom and step.rule.name == name))
        return replace(self, steps=steps, choices=self.choices | {name: definition})

    def settling(self, grouping: Grouping) -> Plan:
        return replace(self, settled=(*self.settled, grouping))

    def changed(self, change: Callable[[PlanStep, Node], Node]) -> Plan:
        """The plan with each truth changed, and split again. Those that then hold of themselves are left out."""
        steps: list[PlanStep] = []
        for step in self.steps:
            work = change(step, step.work) if isinstance(step.work, Node) else step.work
            parts = work.parts if isinstance(work, ex.And) else [work]
            steps += [step._replace(work=part) for part in parts if part != build.TRUE]
        return replace(self, steps=tuple(steps))


def first_plan(lowering: Lowering) -> Plan:
    """The genre's rules in normal form."""
    genre, steps = lowering.genre, []
    for unknown in genre.unknowns.values():
        if unknown.form == "parts":
            rule = Rule(unknown.name, "A border parts two different parts.", build.TRUE, unknown.span)
            truth = _borders_part(genre, unknown)
            steps.append(PlanStep(rule, truth, source=truth, axiom=True))
    switches = lowering.options.switches
    for index, rule in enumerate(genre.rules):
        guard = SolverAtom("rule_on", (ex.Int(index),)) if switches and not lowering.options.stay_on else build.TRUE
        truth = _with_clue_switches(genre, rule) if switches and rule.demands else rule.truth
        plain = truth.rewrite(partial(without_extremes, genre)).rewrite(partial(_plainly, genre))
        parts = conjuncts(as_patches(genre, normal(plain)))
        steps += [PlanStep(rule, part, guard, part) for part in parts]
    lowering.name_sets([*genre.trees(), *(step.work for step in steps if isinstance(step.work, Node))])
    return Plan(lowering, tuple(steps))


def _plainly(genre: Genre, node: Node) -> Node:
    """A grid that has a value everywhere stands for all places."""
    unknown = genre.unknowns.get(node.grid) if isinstance(node, ex.GridSet) else None
    is_full = unknown and unknown.form in ("number", "symbols") and not (unknown.blank or unknown.area)
    return build.every(node.kind) if is_full else node


def _borders_part(genre: Genre, parts: Unknown) -> Node:
    grouping, cell = Grouping(build.every(CELLS), ex.GridSet(parts.name, LINKS)), ex.variable(CELLS)
    kept = []
    for _, through, beyond in genre.tiling.joins(LINKS):
        if beyond.offset > 0:
            link, other = (
                build.near(build.single(cell), [move], frozenset({move.target})) for move in (through, beyond)
            )
            apart = build.negation(build.some(build.meet(other, grouping.of(cell))))
            kept.append(build.disjunction(build.subset(link, grouping.joins), apart))
    return build.for_each(cell, grouping.area, build.conjunction(*kept))


def _with_clue_switches(genre: Genre, rule: Rule) -> Node:
    truths = []
    for demand in rule.demands:
        on = SolverAtom("clue_on", (ex.Int(list(genre.givens).index(demand.grid)), demand.var))
        truths.append(demand._replace(excuse=build.disjunction(demand.excuse, build.negation(on))).truth())
    return build.conjunction(*truths)

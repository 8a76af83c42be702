"""Tells the model's solve as steps.

A step decides places of the answer, or narrows them to a few candidates. Whatever else the model finds is told only
when a step needs it, and mere bookkeeping, such as striking out a used number, is not told at all.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from puzzlelang.model.puzzle import Marks
from puzzlelang.workbench.explain.cases import CaseSearch, ClingoRefuter
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.narrator import Derivation, Narrator
from puzzlelang.workbench.explain.network.terms import Atom, Variable
from puzzlelang.workbench.explain.network.worlds import Cause, RuleInstance
from puzzlelang.workbench.explain.reasoner import Marked, Reasoner, Refuted, excluded
from puzzlelang.workbench.explain.sentences import sentence
from puzzlelang.workbench.explain.tracer import Inference, Tracer, may_be_clerical
from puzzlelang.workbench.results import CASES, DIRECT, Reason, Spot, Step

_HINTS_COMPARED = 2
_FEW_LEFT = 4  # candidates, down to which narrowing a place is a step of its own
_MOST_GROUPED = 6


class Finding(NamedTuple):
    """A cause, and the places of the answer that it decides by itself or through the marks that it sets."""

    cause: Cause
    variables: list[Variable]


class SolvingPath:
    def __init__(self, sheet: Sheet, shared: Marks) -> None:
        self.sheet, self.reasoner, self.tracer = sheet, Reasoner(sheet, shared), Tracer(sheet)
        self.trail, self.shown = self.reasoner.trail, self.tracer.shown
        self.narrator = Narrator(sheet, self.trail, self.tracer)
        self.tracer.show([atom for atom, cause in self.trail.causes.items() if isinstance(cause.by, Marked)])
        self._open = {sheet.owners[atom] for atom in self.reasoner.wrong}
        self._answers = {variable for (name, _), variable in sheet.spots.items() if name in shared}
        self._cases = CaseSearch(self.trail, self.tracer)
        self._read = 0  # how much of the trail's log has been looked at
        self._last: int | None = None  # where the last step was

    def hint(self) -> Step | None:
        """The first step past what the rules give at once, with all that it needs."""
        self.reasoner.begin()
        self.narrator.told.update(self.trail.log)
        self._newly_decided()
        for findings in self._rounds():
            if findings:
                derivations = (self._derivation(each) for each in self._by_simplicity(findings)[:_HINTS_COMPARED])
                return self._step(min(derivations, key=lambda each: len(each.inferences)))
        return None

    def steps(self, grouped: bool = True) -> Iterator[Step]:
        self.reasoner.begin()
        self.narrator.told.update(self.trail.log)
        if given := list(self._newly_decided()):
            yield self._step(self._derivation(Finding(self.trail.log[-1], given)), at_once=True)
        steps = (step for found in self._rounds() for each in self._in_order(found) for step in self._tell(each))
        yield from self._grouped(steps) if grouped else steps

    def places_to_go(self) -> int:
        return len(self._open)

    def _rounds(self) -> Iterator[list[Finding]]:
        while self._open:
            if not self.reasoner.force():
                if (found := self.reasoner.chains.cheapest()).atoms:
                    self.reasoner.refute(Refuted(found.cost), *self._chains(found.atoms))
                else:
                    self.reasoner.refute(*self._case())
            yield self._findings()

    def _chains(self, atoms: list[Atom]) -> list[list[Atom]]:
        """The refutations that decide one place, as near the last step as can be. Failing that, all of them."""
        by_place = {variable: list(own) for variable, own in groupby(atoms, self.sheet.owners.__getitem__)}
        deciding = [each for each, own in by_place.items() if self._is_decisive(each, own)]
        if not deciding:
            return list(by_place.values())
        return [by_place[min(deciding, key=lambda each: self.tracer.distance(each.topic.place, self._last))]]

    def _is_decisive(self, variable: Variable, atoms: list[Atom]) -> bool:
        return variable.topic.kind == "value" or (
            variable in self._open and atoms == self.reasoner.wrong_beside(atoms[0])
        )

    def _case(self) -> tuple[Refuted, list[Atom]]:
        """A candidate that chains within a chain refute. Failing that, all the wrong ones of a place."""
        ranked = self.reasoner.by_promise()
        if (atom := self._cases.first_refuted(ranked)) is not None:
            return Refuted(CASES), [atom]
        first = next(atom for atom in ranked if self.sheet.owners[atom] in self._open)
        return Refuted(CASES, searched=True), self.reasoner.wrong_beside(first)

    def _newly_decided(self) -> dict[Variable, Cause]:
        """The places that have been decided since the last look, each with the cause that came last."""
        owners, wrong = self.sheet.owners, self.reasoner.wrong
        fresh, self._read = self.trail.log[self._read :], len(self.trail.log)
        last = {owners[atom]: cause for cause in fresh for atom in cause.atoms if owners[atom] in self._open}
        decided = {variable: cause for variable, cause in last.items() if wrong.isdisjoint(variable.atoms)}
        self._open -= decided.keys()
        return decided

    def _findings(self) -> list[Finding]:
        found: dict[tuple[Cause, Variable | None], list[Variable]] = {}
        for variable, cause in self._newly_decided().items():
            behind = self._behind(cause, variable)
            # Each single of a row has its own reason.
            is_single = isinstance(behind.by, RuleInstance) and behind.by.source.claim == "different"
            found.setdefault((behind, variable if is_single else None), []).append(variable)
        return [Finding(cause, variables) for (cause, _), variables in found.items()]

    def _behind(self, cause: Cause, variable: Variable) -> Cause:
        """The deduction that a piece of bookkeeping follows from, unless that has been told."""
        tracer, real, pending = self.tracer, [], [(cause, frozenset(cause.atoms).intersection(variable.atoms))]
        for each, atoms in pending:
            inference = tracer.inference(self.trail, each, atoms) if may_be_clerical(each) else None
            if not inference or not tracer.is_clerical(inference):
                real.append(each)
                continue
            needs = {atom for atom in inference.needs if not tracer.is_evident(atom)}
            untold = {self.trail.causes[atom] for atom in needs} - self.narrator.told
            pending += [(other, frozenset(other.atoms) & needs) for other in untold]
        return max(real, key=lambda each: each.order, default=cause)

    def _in_order(self, findings: list[Finding]) -> list[Finding]:
        """Rule by rule, in reading order."""
        rules = [rule.name for rule in self.sheet.puzzle.genre.rules]

        def rank(finding: Finding) -> tuple[int, int]:
            rule = finding.cause.by.source.rule if isinstance(finding.cause.by, RuleInstance) else ""
            return rules.index(rule) if rule else len(rules), finding.variables[0].topic.place

        return sorted(findings, key=rank)

    def _by_simplicity(self, findings: list[Finding]) -> list[Finding]:
        def breadth(finding: Finding) -> int:
            return len(finding.cause.by.truth.scope) if isinstance(finding.cause.by, RuleInstance) else 0

        return sorted(self._in_order(findings), key=breadth)

    def _tell(self, finding: Finding) -> Iterator[Step]:
        """The step of a finding, after those that narrow the candidates which it needs."""
        cause, variables = finding
        own = [each for each in variables if not set(cause.atoms).isdisjoint(each.atoms)]
        if may_be_clerical(cause) and 0 < len(own) < len(variables):  # the others each have a plain reason of their own
            for part in (own, *([each] for each in variables if each not in own)):
                yield from self._tell(Finding(cause, part))
            return
        while (derivation := self._derivation(finding)).atoms:
            narrowing = next(filter(None, (self._narrowing(each, finding) for each in derivation.inferences)), None)
            if narrowing is None:
                yield self._step(derivation)
                return
            yield from self._tell(narrowing)

    def _narrowing(self, inference: Inference, later: Finding) -> Finding | None:
        """The inference as a step of its own, if it deserves one."""
        cause, owners = inference.cause, self.sheet.owners
        if cause.order >= later.cause.order or cause in self.narrator.told:
            return None
        if isinstance(cause.by, RuleInstance) and (cause.by.free or cause.by.source.claim == "different"):
            return None
        variables = dict.fromkeys(owners[atom] for atom in cause.atoms if atom not in self.shown)
        few = [
            each
            for each in variables
            if each in self._answers
            and (isinstance(cause.by, Refuted) or len(each.atoms) - len(self._gone(each, cause.order)) <= _FEW_LEFT)
        ]
        return Finding(cause, few) if few else None

    def _gone(self, variable: Variable, order: float) -> list[Atom]:
        causes = self.trail.causes
        return [atom for atom in variable.atoms if atom in causes and causes[atom].order <= order]

    def _derivation(self, finding: Finding) -> Derivation:
        cause = finding.cause
        direct, atoms = set[Atom](), set[Atom]()
        for variable in finding.variables:
            own = not set(cause.atoms).isdisjoint(variable.atoms)
            gone = self._gone(variable, cause.order if own else len(self.trail.log))
            if not self.shown.issuperset(gone):
                atoms.update(gone)
                if own and isinstance(cause.by, RuleInstance):
                    direct.update(gone)
        inference = None
        if not direct or may_be_clerical(cause):
            inference = self.tracer.from_the_page(frozenset(atoms), cause.order)
        if direct and not inference:
            inference = self.tracer.inference(self.trail, cause, frozenset(direct))
        derivation = self.narrator.derivation(inference.cause if inference else cause, inference, frozenset(atoms))
        for each in derivation.inferences:
            by = each.cause.by
            if isinstance(by, Refuted) and by.searched and each.cause not in self.narrator.searched:
                self._search(each.cause)
        return derivation

    def _search(self, cause: Cause) -> None:
        topic = self.sheet.owners[cause.atoms[0]].topic
        values = list(map(self.sheet.value, cause.atoms))
        marks = self._marks(self.shown)
        self.narrator.searched[cause] = self._clingo.refute(topic.spot, values, marks)

    @cached_property
    def _clingo(self) -> ClingoRefuter:
        return ClingoRefuter(self.sheet.puzzle, self.tracer.distance)

    def _step(self, derivation: Derivation, at_once: bool = False) -> Step:
        step = self.narrator.step(derivation, self._marks(derivation.atoms), at_once)
        self.tracer.show(derivation.atoms)
        self._last = min(step.places)
        return step

    def _marks(self, gone: Iterable[Atom]) -> Marks:
        """The values that are left, where some of these candidates belong."""
        gone, marks = set(gone), Marks()
        for variable in sorted({self.sheet.owners[atom] for atom in gone}, key=lambda each: each.atoms.start):
            left = (self.sheet.value(atom) for atom in variable.atoms if atom not in gone and atom not in self.shown)
            marks.setdefault(variable.topic.name, {})[variable.topic.place] = frozenset(left)
        return marks

    def _grouped(self, steps: Iterable[Step]) -> Iterator[Step]:
        """Makes one step of plain ones that follow each other and go by the same rule."""
        run: list[Step] = []
        for step in steps:
            if run and (step.rule != run[0].rule or not _is_plain(step) or len(run) == _MOST_GROUPED):
                yield self._merged(run)
                run = []
            if _is_plain(step):
                run.append(step)
            else:
                yield step
        if run:
            yield self._merged(run)

    def _merged(self, steps: Sequence[Step]) -> Step:
        if len(steps) == 1:
            return steps[0]
        decided, marks = Marks(), set[Spot]()
        for step in steps:
            marks.update((name, place) for name, place in step.reason.marks if place not in decided.get(name, ()))
            for name, grid in step.decided.items():
                decided.setdefault(name, {}).update(grid)
        rules = dict.fromkeys(rule for step in steps for rule in step.reason.rules)
        clues = {clue for step in steps for clue in step.reason.clues}
        gone = [atom for atoms in excluded(self.sheet, decided) for atom in atoms]
        return steps[0]._replace(
            decided=decided,
            reason=Reason(tuple(rules), tuple(sorted(clues)), tuple(sorted(marks))),
            sentence=sentence(self.narrator.words.facts(gone)),
            chain=tuple(step.sentence for step in steps),
            notes=tuple(note for step in steps for note in step.notes),
        )


def _is_plain(step: Step) -> bool:
    return step.size == DIRECT and not step.chain

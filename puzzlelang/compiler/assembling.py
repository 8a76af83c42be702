"""Writes a plan out as a program: the board, the givens, the choices, the rules, and what to show."""

from __future__ import annotations

import re
from collections.abc import Iterator

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import logic, predicates, units
from puzzlelang.compiler.emitting import Emitter
from puzzlelang.compiler.flattening import Flattener
from puzzlelang.compiler.logic import FALSE, TRUE, Between, Definition, Formula, Input, both, negate
from puzzlelang.compiler.lower import Lowering
from puzzlelang.compiler.options import Options
from puzzlelang.compiler.passes import optimise
from puzzlelang.compiler.plan import Plan, Step, first_plan
from puzzlelang.compiler.program import Program, Section
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.terms import Var
from puzzlelang.model import build
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Genre, Given, Unknown


def assemble(genre: Genre, options: Options) -> Program:
    plan = optimise(first_plan(Lowering(genre, options)))
    plan.lowering.units += units.find(plan)
    emitter = Emitter(genre.wraps)
    sections = list(_Writer(plan, emitter).sections())
    lanes = [side for side in places.INWARD if any(f"lane_{side.value}(" in section.text for section in sections)]
    reads = _read_facts(genre, "".join(section.text for section in sections))
    # Where a figure's cells come in order anyway, the grounder is quicker than further facts.
    figures = [predicates.figure(name) for name in genre.givens if name not in options.open]
    ordered = [name for name in figures if {(name, 2), (name, 3)} <= reads]
    emitter.emit(
        "board", genre=genre, ordered_figures=ordered, kinds=dict(emitter.kinds), holes=genre.has_holes, lanes=lanes
    )
    sections.insert(0, Section(emitter.take()))
    reads = (reads | _read_facts(genre, sections[0].text)) - {(name, 2) for name in ordered}
    emitter.emit("heading", genre=genre, reads=sorted(reads))
    return Program((Section(emitter.take()), *sections), reads, plan.tables, frozenset(plan.lowering.lone), options)


class _Writer:
    def __init__(self, plan: Plan, emitter: Emitter) -> None:
        self.plan, self.genre, self.scope, self.emitter = plan, plan.genre, plan.scope, emitter
        self.flattener = Flattener(emitter)
        self.summed = [name for name, definition in plan.choices.items() if definition.values.get("summed")]

    def sections(self) -> Iterator[Section]:
        """Optional sections come last, lest another share a helper with one that is left out. Guesses need none."""
        genre, emitter, unknowns = self.genre, self.emitter, list(self.genre.unknowns.values())
        if genre.cipher:
            self._choice(genre.cipher)
        meanings = self._meanings()
        yield Section(emitter.take())
        for index, given in enumerate(genre.givens.values()):
            if self._may_be_vague(given):
                means = meanings if given.name in genre.clue_grids else None
                emitter.emit("guesses", given=given, index=index, cipher=genre.cipher, means=means)
        yield Section(emitter.take(), feature="guesses")
        if self.plan.lowering.options.switches:
            emitter.emit("switches", genre=genre)
        for unknown in sorted(unknowns, key=lambda each: (bool(each.formula), each.name in self.plan.choices)):
            if unknown is not genre.cipher:
                self._choice(unknown)
            yield Section(emitter.take(), f"find {unknown.name}")
        for step in self.plan.steps:
            if not step.feature:
                yield self._step(step)
        emitter.emit("show", unknowns=genre.shown, summed=self.summed, project=True)
        yield Section(emitter.take())
        yield from self._optional(unknowns)

    def _optional(self, unknowns: list[Unknown]) -> Iterator[Section]:
        emitter, genre = self.emitter, self.genre
        for step in self.plan.steps:
            if step.feature:
                with emitter.aside():
                    yield self._step(step)
        emitter.emit("marks", unknowns=unknowns)
        yield Section(emitter.take(), feature="marked")
        with emitter.aside():
            for index, unknown in enumerate(unknowns):
                if unknown.form == "parts" and not unknown.hidden:
                    self._forbid(self._against_labels(index, unknown))
        yield Section(emitter.take(), feature="labelled")
        emitter.emit(
            "show", unknowns=[each for each in unknowns if each not in genre.shown], summed=self.summed, project=False
        )
        yield Section(emitter.take(), feature="hidden")

    def _step(self, step: Step) -> Section:
        self.emitter.emit("comment", rule=step.rule)
        if isinstance(step.work, Definition):
            self.flattener.define(step.work)
        else:
            self._forbid(negate(self.scope.truth(step.work)))
        return Section(self.emitter.take(), step.rule.name, step.feature)

    def _forbid(self, violation: Formula) -> None:
        bodies = self.flattener.bodies(violation)
        self.emitter.emit("rules", rules=[("", self.emitter.body(body.literals)) for body in bodies])

    def _choice(self, unknown: Unknown) -> None:
        if unknown.name in self.plan.choices:
            self.flattener.define(self.plan.choices[unknown.name])
            return
        x, number = Var(unknown.kind), Var()
        area = unknown.formula or unknown.area
        inputs = {"area": Input(self.scope.member(area, x) if area else TRUE, "X")}
        if unknown.low and unknown.high:
            numbers = self.scope.member(build.set_of("range", NUMBERS, unknown.low, unknown.high), number)
        elif unknown.kind == places.LETTERS:
            low, high = Var(), Var()
            ends = logic.atom("letter_range", (low, NUMBERS), (high, NUMBERS), fixed=True)
            numbers = exists([low, high], both(ends, Between(number, low, high)))
        else:
            numbers = Between(number, *((1, 2) if unknown.double else (0, len(unknown.symbols) - 1)))
        barred, settled = FALSE, FALSE
        if self.scope.uses("narrow_choices") and not unknown.formula:
            barred, settled = units.about(self.plan.lowering.units, predicates.found(unknown.name), x, number)
        inputs |= {"numbers": Input(numbers, "N"), "barred": Input(barred, "X"), "settled": Input(settled, "XN")}
        self.flattener.define(Definition("choice", "choice", {"X": x, "N": number}, inputs, {"unknown": unknown}))

    def _may_be_vague(self, given: Given) -> bool:
        return given.form in ("number", "list", "letter", "cages", "paths")

    def _meanings(self) -> str | None:
        """The predicate that pairs each shown number with those that it may stand for."""
        if self.genre.meanings is None:
            return None
        (var, meanings), shown, meant = self.genre.meanings, Var(), Var()
        self.emitter.emit("shown", cipher=self.genre.cipher)
        pairs = both(
            logic.atom("may_show", (shown, NUMBERS), fixed=True), self.scope.binding(var, shown).member(meanings, meant)
        )
        return self.flattener.define(
            Definition("set", "means", {"S": shown, "N": meant}, {"member": Input(pairs, "SN")})
        )

    def _against_labels(self, index: int, parts: Unknown) -> Formula:
        """Two labelled cells share a part without sharing their label, or the other way round."""
        seed, a, b, label_a, label_b = variable(CELLS), Var(CELLS), Var(CELLS), Var(), Var()
        joined: Node = build.set_of("grid", places.LINKS, parts.name)
        together = self.scope.binding(seed, a).member(
            build.set_of("group", CELLS, build.every(CELLS), joined, build.single(seed)), b
        )
        labels = (
            logic.atom("labelled", (index, NUMBERS), (cell, CELLS), (label, NUMBERS), fixed=True)
            for cell, label in ((a, label_a), (b, label_b))
        )
        alike = logic.test("=", label_a, label_b)
        return both(*labels, logic.either(both(alike, negate(together)), both(negate(alike), together)))


def _read_facts(genre: Genre, text: str) -> frozenset[tuple[str, int]]:
    """Those of a puzzle's facts that the text mentions."""
    makers = (predicates.given, predicates.symbol, predicates.arrow, predicates.figure, predicates.vague)
    names = {maker(name) for name in genre.givens for maker in makers}
    names |= {"near", "box", "counted"}
    names |= {"hole", "letter", "letter_range", "shows", "shows_letter", "marked", "may_be", "may_be_blank", "labelled"}
    found, calls = set(), []
    for name, sign in re.findall(r"([a-z][\w']*)?([(),])", re.sub(r"(?m)^%.*", "", text)):
        if sign == "(":
            calls.append([name, 1])
        elif calls and sign == ",":
            calls[-1][1] += 1
        elif sign == ")":
            found.add(tuple(calls.pop()))
    return frozenset((name, arity) for name, arity in found if name in names)

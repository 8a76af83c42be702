"""Writes a plan out as a program: the board, the givens, the choices, the rules, and what to show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from puzzlelang.board import places
from puzzlelang.board.places import CELLS, NUMBERS
from puzzlelang.compiler import logic, predicates, units
from puzzlelang.compiler.asp.emitter import Emitter
from puzzlelang.compiler.asp.flattener import Flattener
from puzzlelang.compiler.logic import FALSE, TRUE, Between, Definition, Formula, Input, both, negate
from puzzlelang.compiler.plan import Plan, PlanStep
from puzzlelang.compiler.program import AspRule, LazyRule, Program, Purpose, Section, Signature
from puzzlelang.compiler.quantifiers import exists
from puzzlelang.compiler.strategies.distinct import in_any_set
from puzzlelang.compiler.terms import Var
from puzzlelang.diagnostics import printable
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Unknown

_SEARCHES: tuple[Purpose, ...] = ("answers", "probing")


def write(plan: Plan) -> Program:
    genre, options = plan.genre, plan.lowering.options
    writer = _Writer(plan)
    sections = list(writer.sections())
    read = {each for section in sections for rule in section.rules for each in rule.reads}
    # Where a figure's cells come in order anyway, the grounder is quicker than further facts.
    figures = [predicates.figure(name) for name in genre.givens if name not in options.open]
    ordered = [name for name in figures if {(name, 2), (name, 3)} <= read]
    board = writer.board(ordered)
    read = read.union(*(rule.reads for rule in board.rules)) - {(name, 2) for name in ordered}
    lazy = (LazyRule(step.rule.name, step.guarded(step.source)) for step in plan.steps if step.lazy and step.source)
    return Program(
        writer.emitter.render("frame/heading"),
        (board, *sections),
        {predicate: meaning for predicate, meaning in predicates.facts(genre).items() if predicate in read},
        writer.emitter.tables,
        frozenset(plan.lowering.lone),
        options,
        tuple(dict.fromkeys(lazy)),
    )


class _Writer:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.genre, self.scope = plan, plan.genre, plan.scope
        self.emitter = Emitter(plan.genre)
        self.flattener = Flattener(self.emitter)

    def sections(self) -> Iterator[Section]:
        genre, emitter, unknowns = self.genre, self.emitter, list(self.genre.unknowns.values())
        if genre.cipher:
            yield self._find(genre.cipher)
        yield self._guesses()
        if self.plan.lowering.options.switches:
            emitter.emit("frame/switches")
            yield Section(emitter.take(), "Switches for rules and clues")
        for unknown in sorted(unknowns, key=lambda each: (bool(each.formula), each.name in self.plan.choices)):
            if unknown is not genre.cipher:
                yield self._find(unknown)
        for _, steps in groupby(self.plan.steps, lambda step: step.rule.name):
            for index, step in enumerate(steps):
                yield from self._step(step, first=not index)
        yield self._marks(unknowns)
        summed = [
            name
            for name, definition in self.plan.choices.items()
            if predicates.summand(name) in definition.aliases.values()
        ]
        emitter.emit("frame/project", summed=summed)
        yield Section(emitter.take(), "An answer is these atoms alone")
        emitter.emit("frame/show", summed=summed)
        yield Section(emitter.take(), only=_SEARCHES)
        emitter.emit("frame/by_row")
        yield Section(emitter.take(), "The answer in rows and columns, and what to show", only=("listing",))
        lazily_read = {name for step in self.plan.steps if step.lazy and step.source for name in step.source.grids()}
        yield Section((AspRule("", reads=self._atoms_of(lazily_read)),), only=_SEARCHES)
        open_board = {("adjacent", 2)} if self.plan.lowering.options.open else set()
        yield Section((AspRule("", reads=self._atoms_of(genre.unknowns) | open_board),), only=("probing",))

    def board(self, ordered_figures: list[str]) -> Section:
        """This comes last, as it defines the kinds of place and the offsets that the other rules have used."""
        self.emitter.emit(f"boards/{self.genre.tiling.name}")
        self.emitter.emit("frame/kinds", kinds=dict(self.emitter.notation.kinds), ordered_figures=ordered_figures)
        offsets = " ".join(f"#const {name} = {offset}." for name, offset in self.emitter.notation.offsets.items())
        return Section((AspRule(offsets), *self.emitter.take()), "The board")

    def _atoms_of(self, grids: Iterable[str]) -> frozenset[Signature]:
        """The predicates that hold these grids' values."""
        genre, atoms = self.genre, set()
        for name in grids:
            if name in genre.unknowns:
                atoms |= {(predicates.found(name), 1), (predicates.found(name), 2)}
            else:
                atoms.add((predicates.meant(name), 3))
        return frozenset(atoms)

    def _step(self, step: PlanStep, first: bool) -> Iterator[Section]:
        """What the step defines, and then what it forbids. Of a lazy step, a search leaves out just the latter."""
        rule, bodies = step.rule, []
        self.emitter.topic = rule.name
        if isinstance(step.work, Definition):
            self.flattener.define(step.work)
        else:
            bodies = self.flattener.bodies(negate(self.scope.truth(step.guarded(step.work))))
        heading = printable(f"{rule.name}, line {rule.span.line}: {rule.sentence}") if first else ""
        defined = self.emitter.take()
        for body in bodies:
            self.emitter.forbid(body.literals)
        if step.lazy:
            yield Section(defined, heading, rule.name)
            yield Section(self.emitter.take(), "" if defined else heading, rule.name, ("listing",))
        else:
            yield Section(defined + self.emitter.take(), heading, rule.name)

    def _find(self, unknown: Unknown) -> Section:
        self.emitter.topic = unknown.name
        self.flattener.define(self.plan.choices.get(unknown.name) or self._choice(unknown))
        name = f"find {unknown.name}"
        return Section(self.emitter.take(), printable(f"{name}, line {unknown.span.line}"), name)

    def _choice(self, unknown: Unknown) -> Definition:
        x, number, group = Var(unknown.kind), Var(), Var()
        area = unknown.formula or unknown.area
        if unknown.low and unknown.high:
            numbers = self.scope.member(ex.Range(unknown.low, unknown.high), number)
        elif unknown.kind == places.LETTERS:
            low, high = Var(), Var()
            ends = logic.atom("letter_range", (low, NUMBERS), (high, NUMBERS), fixed=True)
            numbers = exists([low, high], both(ends, Between(number, low, high)))
        else:
            numbers = Between(number, *((1, 2) if unknown.double else (0, len(unknown.symbols) - 1)))
        barred, settled, excluded = units.Narrowing()
        if self.scope.uses("narrow_choices") and not unknown.formula:
            barred, settled, excluded = units.about(self.plan.lowering.units, predicates.found(unknown.name), x, number)
        sets = self.plan.distinct.get(unknown.name, ()) if settled != FALSE else ()
        distinct = in_any_set(sets, group, x)
        inputs = {
            "area": Input(self.scope.member(area, x) if area else TRUE, "X"),
            "number": Input(numbers, "N"),
            "barred": Input(barred, "X"),
            "settled": Input(settled, "XN"),
            "excluded": Input(both(numbers, excluded), "XN"),
            "distinct": Input(distinct, "GX"),
        }
        aliases = {"found": predicates.found(unknown.name)}
        values = {"unknown": unknown, "rules_out": bool(sets) or excluded != FALSE}
        return Definition("core/choice", {"X": x, "N": number, "G": group}, inputs, values, aliases)

    def _guesses(self) -> Section:
        genre, meanings = self.genre, self._meanings()
        for index, given in enumerate(genre.givens.values()):
            if given.form in ("number", "list", "letter", "cages", "paths"):
                means = meanings if given.name in genre.clue_grids else None
                self.emitter.emit("frame/guesses", given=given, index=index, means=means)
        return Section(self.emitter.take(), "What the entries stand for that do not show it")

    def _meanings(self) -> str | None:
        """The predicate that pairs each shown number with those that it may stand for."""
        if self.genre.meanings is None:
            return None
        (var, meanings), shown, meant = self.genre.meanings, Var(), Var()
        self.emitter.emit("frame/shown")
        pairs = both(
            logic.atom("may_show", (shown, NUMBERS), fixed=True), self.scope.binding(var, shown).member(meanings, meant)
        )
        return self.flattener.define(logic.relation("means", [shown, meant], pairs, "clue").definition) + "_means"

    def _marks(self, unknowns: list[Unknown]) -> Section:
        self.emitter.topic = "marks"
        self.emitter.emit("frame/marks", unknowns=unknowns)
        for index, unknown in enumerate(unknowns):
            if unknown.form == "parts" and not unknown.hidden:
                self.flattener.forbid(self._against_labels(index, unknown))
        return Section(self.emitter.take(), "The puzzle's marks")

    def _against_labels(self, index: int, parts: Unknown) -> Formula:
        """Two labelled cells share a part without sharing their label, or the other way round."""
        seed, a, b, label_a, label_b = ex.variable(CELLS), Var(CELLS), Var(CELLS), Var(), Var()
        part = ex.Group(build.every(CELLS), ex.GridSet(parts.name, places.LINKS), build.single(seed))
        together = self.scope.binding(seed, a).member(part, b)
        labels = (
            logic.atom("labelled", (index, NUMBERS), (cell, CELLS), (label, NUMBERS), fixed=True)
            for cell, label in ((a, label_a), (b, label_b))
        )
        alike = logic.test("=", label_a, label_b)
        return both(*labels, logic.either(both(alike, negate(together)), both(negate(alike), together)))

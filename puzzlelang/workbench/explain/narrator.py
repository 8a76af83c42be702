"""Gathers the argument for a step, and writes it out: a sentence, and the chain that leads to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from puzzlelang.formats.wording import counted, listed
from puzzlelang.model.puzzle import Marks
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.network.terms import NEVER, Atom, Candidates, Different
from puzzlelang.workbench.explain.network.worlds import Cause, Instance, Trail
from puzzlelang.workbench.explain.reasons import Chain, Link, Tracer
from puzzlelang.workbench.explain.sentences import Wording, sentence
from puzzlelang.workbench.explain.solver import Refuted
from puzzlelang.workbench.results import AT_ONCE, DIRECT, Note, Reason, Step

_MOST_CITED = 4
_MOST_CASES = 24  # that are tried for the words of one clash
_UNTOLD = {"aid", "meant", "group"}


class Argument(NamedTuple):
    """Why the `atoms` go: the `main` link among all `links`, earliest first, and what they cite of what is shown."""

    atoms: frozenset[Atom]
    main: Link
    links: list[Link]
    cited: set[Atom]


class Narrator:
    """`told` has the causes that need no telling again, and `searched` what clingo says of those that need cases."""

    def __init__(self, sheet: Sheet, trail: Trail, tracer: Tracer) -> None:
        self.sheet, self.trail, self.tracer, self.words = sheet, trail, tracer, Wording(sheet)
        self.told: set[Cause] = set()
        self.searched: dict[Cause, tuple[Reason, int]] = {}
        self._said: set[Atom] = set()

    def argument(self, cause: Cause, direct: frozenset[Atom], atoms: frozenset[Atom]) -> Argument:
        """`direct` are those of the atoms that the cause itself accounts for."""
        first = [self.tracer.link(self.trail, cause, direct)] if direct else []
        links, cited = self.tracer.trace(self.trail, {*(atoms - direct), *(first[0].needs if first else ())})
        main = next((link for link in first + links if link.cause is cause), Link(cause, frozenset(), ()))
        return Argument(atoms, main, sorted(first + links, key=lambda link: link.cause.order), cited)

    def step(self, argument: Argument, decided: Marks, at_once: bool) -> Step:
        main, words, owners = argument.main, self.words, self.sheet.owners
        lemmas = [link for link in argument.links if link.cause is not main.cause and self._is_worth_telling(link)]
        told = [*lemmas, main]
        if at_once:
            headline, chain = sentence(f"the rules say at once that {words.facts(argument.atoms)}"), []
        else:
            leads = ("Also, " if index else "First, " for index in range(len(lemmas)))
            told_first = (
                self._lines(link, self._outcome(link), lead) for link, lead in zip(lemmas, leads, strict=True)
            )
            chain = [line for lines in told_first for line in lines]
            ensuing = argument.atoms - {atom for each in main.atoms for atom in owners[each].atoms}
            headline, *lines = self._lines(main, self._outcome(main, argument.atoms))
            if ensuing and main.atoms and main.atoms <= self._said:
                headline, lines = sentence(f"{words.facts(ensuing)}, as {self._outcome(main)}"), []
            elif ensuing and main.atoms and words.facts(ensuing) != self._outcome(main):
                headline += f" So {words.facts(ensuing)}."
            chain += [line[2:] for line in lines]
        self.told.add(main.cause)
        self._said.update(atom for link in told for atom in link.atoms)
        costs = [link.cause.by.cost for link in told if isinstance(link.cause.by, Refuted)]
        dead_ends = sum(len(each.chains) for link in told for each in link.walk())
        dead_ends += sum(self.searched[link.cause][1] for link in told if link.cause in self.searched)
        *_, last = main.walk()
        rule = last.cause.by.source.rule if isinstance(last.cause.by, Instance) and not at_once else ""
        size = AT_ONCE if at_once else max(costs, default=DIRECT)
        notes = tuple(self._notes(atom for link in told for atom in link.atoms))
        return Step(decided, self._reason(argument), dead_ends, size, headline, tuple(chain), rule, notes)

    def _is_worth_telling(self, link: Link) -> bool:
        return link.cause not in self.told and not link.atoms <= self._said and not self._is_bookkeeping(link)

    def _is_bookkeeping(self, link: Link) -> bool:
        instance = link.cause.by
        if not isinstance(instance, Instance):
            return not isinstance(instance, Refuted)
        kinds = {self.sheet.owners[atom].subject.kind for atom in link.atoms}
        joins = "group" in kinds and not all(map(self.sheet.value, link.atoms))  # to be left out of a group is no news
        return self.tracer.is_clerical(link) or instance.source.claim == "different" or (kinds <= _UNTOLD and not joins)

    def _outcome(self, link: Link, more: frozenset[Atom] = frozenset()) -> str:
        """What a link decides. Of a step's own places it says all that is known."""
        own = {atom for each in link.atoms for atom in self.sheet.owners[each].atoms}
        return self.words.facts(link.atoms | (more & own) if link.atoms else more)

    def _lines(self, link: Link, outcome: str, lead: str = "") -> list[str]:
        """A sentence for the link, and any further lines, which are indented."""
        cause = link.cause
        if cause in self.searched:
            tries = counted(self.searched[cause][1], "dead end")
            clues = listed(map(self.words.clue, self.searched[cause][0].clues[:_MOST_CITED]), "and")
            among = f", among others with {clues}" if self.searched[cause][0].clues else ""
            return [
                sentence(f"{lead}{outcome}: no chain shows it, but a search of the other cases meets {tries}{among}")
            ]
        if link.chains:
            cases = [(self._supposition(chain), *self._chain_lines(chain)) for chain in link.chains]
            supposed, *between, clash = cases[0]
            otherwise = "otherwise" if len(self.sheet.owners[link.chains[0].atom].values) == 2 else f"if {supposed},"
            if len(cases) == 1 and not between:
                return [sentence(f"{lead}{outcome}: {otherwise} {clash}")]
            why = f"{otherwise} {clash.partition(', as ')[0]}" if len(cases) == 1 else f"{len(cases)} cases fail"
            return [
                sentence(f"{lead}{outcome}: {why}"),
                *(f"  {line}" for case in cases for line in _case_lines(*case)),
            ]
        marked = any(self.sheet.owners[atom].subject.kind in ("group", "named") for atom in link.needs)
        if not isinstance(cause.by, Instance) or cause.by.free or (marked and self.tracer.is_clerical(link)):
            return [sentence(f"{lead}{outcome}, as {self.words.facts(link.needs)}" if link.needs else lead + outcome)]
        before = self._state(self.trail, cause)
        states = [self._taking(atom, before) for atom in sorted(link.atoms - set(link.needs))[:_MOST_CASES]]
        truth, last = cause.by.truth, not states
        if isinstance(truth, Different) and len(link.atoms) > 1:
            last = not link.atoms.isdisjoint(link.needs) or not all(truth.fault(each)[0] for each in states)
        if last:
            return [sentence(f"{lead}{outcome}: every other candidate is ruled out there")]
        return [sentence(f"{lead}{outcome}: otherwise {self.words.clash(cause.by, states, link.needs)}")]

    def _supposition(self, chain: Chain) -> str:
        return self.words.facts(set(self.sheet.owners[chain.atom].atoms) - {chain.atom})

    def _chain_lines(self, chain: Chain) -> list[str]:
        """A line for each thing that follows from the supposition, and then the clash."""
        *links, clash = chain.links
        words, lines = self.words, []
        for (_, author), alike in groupby(filter(_is_a_deduction, links), self._author):
            group = list(alike)
            atoms = [atom for link in group for atom in self._gist(chain.trail, link)]
            lines += [f"Then {words.facts(atoms)}, by {author}."] if atoms and author else []
            for inner in (inner for link in group for inner in link.chains):
                case = _case_lines(self._supposition(inner), *self._chain_lines(inner))
                lines += [f"Then {words.facts([inner.atom])}:", *(f"  {line}" for line in case)]
        return [*lines, words.clash(clash.cause.by, [self._state(chain.trail, clash.cause)], clash.needs)]

    def _author(self, link: Link) -> tuple[int, str]:
        return link.cause.time, self.words.author(link.cause.by) if isinstance(link.cause.by, Instance) else ""

    def _gist(self, trail: Trail, link: Link) -> Iterator[Atom]:
        """All that has gone from a place that the link decides. From any other, only what the chain needs."""
        for variable in {self.sheet.owners[atom] for atom in link.atoms}:
            gone = [atom for atom in variable.atoms if trail.went_by(atom, link.cause.order)]
            if variable.subject.kind != "aid":
                yield from gone if len(gone) == len(variable.atoms) - 1 else link.atoms.intersection(gone)

    def _state(self, trail: Trail, cause: Cause) -> Candidates:
        """The candidates that an instance saw."""
        can = [1] * len(trail.can)
        can[NEVER] = 0
        for atom, own in trail.causes.items():
            can[atom] = int(own.time >= cause.time)
        return can

    def _taking(self, atom: Atom, can: Candidates) -> Candidates:
        atoms, changed = self.sheet.owners[atom].atoms, list(can)
        changed[atoms.start : atoms.stop] = (int(each == atom) for each in atoms)
        return changed

    def _reason(self, argument: Argument) -> Reason:
        links = [each for link in argument.links for each in link.walk()]
        sources = [link.cause.by.source for link in links if isinstance(link.cause.by, Instance)]
        searched = [self.searched[link.cause][0] for link in links if link.cause in self.searched]
        rules = {name for each in (*sources, *searched) for name in each.rules}
        clues = {spot for each in (*sources, *searched) for spot in each.clues}
        marks = {self.sheet.owners[atom].subject[1:3] for atom in argument.cited}.union(
            *(each.marks for each in searched)
        )
        names = tuple(rule.name for rule in self.sheet.puzzle.genre.rules if rule.name in rules)
        return Reason(names, tuple(sorted(clues)), tuple(sorted(marks)))

    def _notes(self, gone: Iterable[Atom]) -> Iterator[Note]:
        for atom in sorted(gone):
            if (subject := self.sheet.owners[atom].subject).kind == "named":
                yield Note(subject.name, subject.place, not self.sheet.value(atom))


def _case_lines(supposed: str, *lines: str) -> list[str]:
    *between, clash = lines
    return [f"Suppose that {supposed}.", *between, f"Then {clash}."] if between else [f"If {supposed}, {clash}."]


def _is_a_deduction(link: Link) -> bool:
    return bool(link.chains) or (isinstance(link.cause.by, Instance) and not link.cause.by.free)

"""Gathers the argument for a step, and writes it out: a sentence, and the chain that leads to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzlelang.formats.wording import counted
from puzzlelang.model.puzzle import Marks
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.network.terms import ALWAYS, Atom, Candidates
from puzzlelang.workbench.explain.network.worlds import Cause, Instance, Trail
from puzzlelang.workbench.explain.reasons import Link, Tracer
from puzzlelang.workbench.explain.sentences import Wording, sentence
from puzzlelang.workbench.explain.solver import Refuted
from puzzlelang.workbench.results import AT_ONCE, CASES, DIRECT, Note, Reason, Step

_MOST_CASES = 24  # that are tried for the words of one clash


class Chain(NamedTuple):
    """What follows from supposing an atom. The last link is the clash; `needs` were gone beforehand."""

    atom: Atom
    trail: Trail
    links: list[Link]
    needs: set[Atom]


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
        self._chains: dict[Atom, Chain] = {}
        self._said: set[Atom] = set()

    def chain(self, atom: Atom, time: int) -> Chain:
        """The refutation of an atom, from the state at a time."""
        if atom not in self._chains or self._chains[atom].trail.start != time:
            trail = self.trail.supposing_one(atom, time)
            while trail.clash is None:
                trail.wave()
            clash = self.tracer.link(trail, trail.clash, frozenset())
            links, needs = self.tracer.trace(trail, clash.needs, time)
            # To suppose the one candidate is to rule out all the others, also those that had gone.
            own = self.sheet.owners[atom].atoms
            self._chains[atom] = Chain(atom, trail, [*links, clash], {each for each in needs if each not in own})
        return self._chains[atom]

    def argument(self, cause: Cause, direct: frozenset[Atom], atoms: frozenset[Atom]) -> Argument:
        """`direct` are those of the atoms that the cause itself accounts for."""
        first = [self.tracer.link(self.trail, cause, direct)] if direct else []
        pending, cited = {*(atoms - direct), *(first[0].needs if first else ())}, set[Atom]()
        links: list[Link] = []
        while not pending <= cited:  # each pass may come upon chains, which have needs of their own
            links, cited = self.tracer.trace(self.trail, pending)
            wanted = {atom for link in links for chain in self._chains_of(link) for atom in chain.needs}
            if wanted <= pending:
                break
            pending |= wanted
        cited |= pending & self.tracer.shown
        links = sorted(first + links, key=lambda link: link.cause.order)
        main = next((link for link in first + links if link.cause is cause), Link(cause, frozenset(), ()))
        return Argument(atoms, main, links, cited)

    def step(self, argument: Argument, decided: Marks, at_once: bool) -> Step:
        main, words, owners = argument.main, self.words, self.sheet.owners
        lemmas = [link for link in argument.links if link is not main and self._is_worth_telling(link)]
        told = [*lemmas, main]
        if at_once:
            headline, chain = sentence(f"the rules say at once that {words.facts(argument.atoms)}"), []
        else:
            chain = [line for link in lemmas for line in self._lines(link, self._outcome(link), "First, ")]
            ensuing = argument.atoms - {atom for each in main.atoms for atom in owners[each].atoms}
            headline, *lines = self._lines(main, self._outcome(main, argument.atoms))
            headline += f" So {words.facts(ensuing)}." if ensuing and main.atoms else ""
            chain += [line[2:] for line in lines]
        self.told.add(main.cause)
        self._said.update(atom for link in told for atom in link.atoms)
        costs = [link.cause.by.cost for link in told if isinstance(link.cause.by, Refuted)]
        dead_ends = sum(
            self.searched[link.cause][1] if link.cause in self.searched else 1 for link in told if _is_refuted(link)
        )
        last = self._chains_of(main)[0].links[-1] if self._chains_of(main) else main
        rule = last.cause.by.source.rule if isinstance(last.cause.by, Instance) and not at_once else ""
        size = AT_ONCE if at_once else max(costs, default=DIRECT)
        notes = tuple(self._notes(atom for link in told for atom in link.atoms))
        return Step(decided, self._reason(argument), dead_ends, size, headline, tuple(chain), rule, notes)

    def _chains_of(self, link: Link) -> list[Chain]:
        if not _is_refuted(link) or link.cause.by.cost == CASES:
            return []
        return [self.chain(atom, link.cause.time) for atom in link.atoms]

    def _is_worth_telling(self, link: Link) -> bool:
        return link.cause not in self.told and not link.atoms <= self._said and not self._is_bookkeeping(link)

    def _is_bookkeeping(self, link: Link) -> bool:
        instance = link.cause.by
        if not isinstance(instance, Instance):
            return not isinstance(instance, Refuted)
        kinds = {self.sheet.owners[atom].subject.kind for atom in link.atoms}
        return instance.free or instance.source.claim == "different" or kinds <= {"aid", "meant", "group"}

    def _outcome(self, link: Link, more: frozenset[Atom] = frozenset()) -> str:
        """What a link decides. Of a step's own places it says all that is known."""
        own = {atom for each in link.atoms for atom in self.sheet.owners[each].atoms}
        return self.words.facts(link.atoms | (more & own) if link.atoms else more)

    def _lines(self, link: Link, outcome: str, lead: str = "") -> list[str]:
        """A sentence for the link, and any further lines, which are indented."""
        cause = link.cause
        if cause in self.searched:
            tries = counted(self.searched[cause][1], "dead end")
            return [sentence(f"{lead}{outcome}: no short chain shows it, but all other cases fail, after {tries}")]
        if chains := self._chains_of(link):
            supposed, *between, clash = self._chain_lines(chains[0])
            if not between:
                return [sentence(f"{lead}{outcome}: if {supposed}, {clash}")]
            lines = [f"Suppose that {supposed}.", *between, f"Then {clash}."]
            return [
                sentence(f"{lead}{outcome}: if {supposed}, then in the end {clash}"),
                *(f"  {each}" for each in lines),
            ]
        if not isinstance(cause.by, Instance) or cause.by.free:
            return [sentence(f"{lead}{outcome}, as {self.words.facts(link.needs)}" if link.needs else lead + outcome)]
        own = {atom for each in link.atoms for atom in self.sheet.owners[each].atoms}
        if cause.by.source.claim == "different" and len(own) > 2 and own.intersection(link.needs):
            return [sentence(f"{lead}{outcome}: its other candidates have all gone")]
        cases = [self._state(self.trail, cause, atom) for atom in sorted(link.atoms - set(link.needs))[:_MOST_CASES]]
        return [sentence(f"{lead}{outcome}: otherwise {self.words.clash(cause.by, cases, link.needs)}")]

    def _chain_lines(self, chain: Chain) -> list[str]:
        """What is supposed, a line for each thing that follows, and the clash."""
        words, owners, trail = self.words, self.sheet.owners, chain.trail
        *links, clash = chain.links
        lines = [words.facts(set(owners[chain.atom].atoms) - {chain.atom})]
        for link in links:
            if isinstance(instance := link.cause.by, Instance) and not instance.free:
                variables = {owners[atom] for atom in link.atoms if owners[atom].subject.kind != "aid"}
                gone = [[a for a in each.atoms if trail.went_by(a, link.cause.order)] for each in variables]
                # Of a place that is not yet decided, only what the chain needs.
                atoms = [a for own in gone for a in own if a in link.atoms or len(own) == len(owners[a].atoms) - 1]
                lines += [f"Then {words.facts(atoms)}, by {words.author(instance)}."] if atoms else []
        return [*lines, words.clash(clash.cause.by, [self._state(trail, clash.cause)], clash.needs)]

    def _state(self, trail: Trail, cause: Cause, supposed: Atom | None = None) -> Candidates:
        """The candidates that an instance saw, perhaps with one of them taken."""
        can = [0] * len(trail.can)
        can[ALWAYS] = 1
        for atom in (atom for variable in cause.by.truth.scope for atom in variable.atoms):
            can[atom] = int(atom not in trail.causes or trail.causes[atom].time >= cause.time)
        for atom in self.sheet.owners[supposed].atoms if supposed else ():
            can[atom] = int(atom == supposed)
        return can

    def _reason(self, argument: Argument) -> Reason:
        links = [*argument.links, *(each for link in argument.links for c in self._chains_of(link) for each in c.links)]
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


def _is_refuted(link: Link) -> bool:
    return isinstance(link.cause.by, Refuted)

"""Gathers the derivation for a step, and writes it out: a sentence, and the chain that leads to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from puzzlelang.formats.wording import counted, listed
from puzzlelang.model.puzzle import Marks
from puzzlelang.workbench.explain.instances.sheet import Sheet
from puzzlelang.workbench.explain.network.terms import NEVER, AllDifferent, Atom, Candidates
from puzzlelang.workbench.explain.network.worlds import Cause, RuleInstance, Trail
from puzzlelang.workbench.explain.reasoner import Refuted
from puzzlelang.workbench.explain.sentences import Wording, sentence
from puzzlelang.workbench.explain.tracer import Inference, Refutation, Tracer
from puzzlelang.workbench.results import AT_ONCE, Note, Reason, Step

_MOST_CITED = 4
_MOST_CASES = 24  # that are tried for the words of one clash
_INDENT = "  "
_UNTOLD = {"aid", "meant", "group"}  # kinds of topic


class Derivation(NamedTuple):
    """Why the `atoms` go: all `inferences`, earliest first, the `main` one of them, and the shown atoms `cited`."""

    atoms: frozenset[Atom]
    main: Inference
    inferences: list[Inference]
    cited: set[Atom]


class Narrator:
    """`told` has the causes that need no telling again, and `searched` what clingo says of those that need cases."""

    def __init__(self, sheet: Sheet, trail: Trail, tracer: Tracer) -> None:
        self.sheet, self.trail, self.tracer, self.words = sheet, trail, tracer, Wording(sheet)
        self.told: set[Cause] = set()
        self.searched: dict[Cause, tuple[Reason, int]] = {}
        self._said: set[Atom] = set()

    def derivation(self, cause: Cause, direct: Inference | None, atoms: frozenset[Atom]) -> Derivation:
        """`direct` is the inference by which the cause itself accounts for some of the atoms."""
        first = [direct] if direct else []
        pending = atoms.difference(direct.atoms).union(direct.needs) if direct else atoms
        inferences, cited = self.tracer.trace(self.trail, pending)
        inferences = sorted(first + inferences, key=lambda each: each.cause.order)
        # If what the cause ruled out is evident by now, the step rests on what came after it.
        last = inferences[-1] if inferences else Inference(self.trail, cause, frozenset(), ())
        main = next((each for each in first + inferences if each.cause is cause), last)
        return Derivation(atoms, main, inferences, cited)

    def step(self, derivation: Derivation, decided: Marks, at_once: bool) -> Step:
        main = derivation.main
        lemmas = [
            each for each in derivation.inferences if each.cause is not main.cause and self._is_worth_telling(each)
        ]
        told = [*lemmas, main]
        if at_once:
            headline, chain = sentence(f"the rules say at once that {self.words.facts(derivation.atoms)}"), []
        else:
            headline, *rest = self._main_lines(derivation)
            chain = [*self._lemma_lines(lemmas), *(line.removeprefix(_INDENT) for line in rest)]
        self.told.add(main.cause)
        self._said.update(atom for each in told for atom in each.atoms)
        dead_ends = sum(len(inner.chains) for each in told for inner in each.walk())
        dead_ends += sum(self.searched[each.cause][1] for each in told if each.cause in self.searched)
        *_, last = main.walk()
        rule = last.cause.by.source.rule if isinstance(last.cause.by, RuleInstance) and not at_once else ""
        size = AT_ONCE if at_once else max(each.cost for each in told)
        notes = tuple(self._notes(atom for each in told for atom in each.atoms))
        return Step(decided, self._reason(derivation), dead_ends, size, headline, tuple(chain), rule, notes)

    def _lemma_lines(self, lemmas: list[Inference]) -> Iterator[str]:
        for index, lemma in enumerate(lemmas):
            yield from self._lines(lemma, self._outcome(lemma), "Also, " if index else "First, ")

    def _main_lines(self, derivation: Derivation) -> list[str]:
        """If the main inference only sets a mark, the first line also says what that decides."""
        main, owners = derivation.main, self.sheet.owners
        ensuing = self.words.facts(derivation.atoms - {atom for each in main.atoms for atom in owners[each].atoms})
        if ensuing and main.atoms and main.atoms <= self._said:
            return [sentence(f"{ensuing}, as {self._outcome(main)}")]
        headline, *rest = self._lines(main, self._outcome(main, derivation.atoms))
        if ensuing and main.atoms and ensuing != self._outcome(main):
            headline += f" So {ensuing}."
        return [headline, *rest]

    def _is_worth_telling(self, inference: Inference) -> bool:
        return (
            inference.cause not in self.told
            and not inference.atoms <= self._said
            and not self._is_bookkeeping(inference)
        )

    def _is_bookkeeping(self, inference: Inference) -> bool:
        instance = inference.cause.by
        if not isinstance(instance, RuleInstance):
            return not isinstance(instance, Refuted)
        kinds = {self.sheet.owners[atom].topic.kind for atom in inference.atoms}
        is_untold = kinds <= _UNTOLD and not self._is_join(inference)  # to be left out of a group is no news
        return is_untold or instance.source.claim == "different" or self.tracer.is_clerical(inference)

    def _is_join(self, inference: Inference) -> bool:
        """Whether it puts a place in a group."""
        sheet = self.sheet
        return any(sheet.owners[atom].topic.kind == "group" and not sheet.value(atom) for atom in inference.atoms)

    def _outcome(self, inference: Inference, more: frozenset[Atom] = frozenset()) -> str:
        """What an inference decides. Of a step's own places it says all that is known."""
        own = {atom for each in inference.atoms for atom in self.sheet.owners[each].atoms}
        return self.words.facts(inference.atoms | (more & own) if inference.atoms else more)

    def _lines(self, inference: Inference, outcome: str, lead: str = "") -> list[str]:
        """A sentence for the inference, and any further lines, which are indented."""
        cause = inference.cause
        if cause in self.searched:
            return [sentence(f"{lead}{outcome}: {self._search_words(cause)}")]
        if inference.chains:
            cases = [(self._supposition(chain), *self._chain_lines(chain)) for chain in inference.chains]
            (_, *between, clash), otherwise = cases[0], self._otherwise(inference.chains[0])
            if len(cases) == 1 and not between:
                return [sentence(f"{lead}{outcome}: {otherwise} {clash}")]
            why = f"{otherwise} {clash.partition(', as ')[0]}" if len(cases) == 1 else f"{len(cases)} cases fail"
            return [
                sentence(f"{lead}{outcome}: {why}"),
                *(_INDENT + line for case in cases for line in _case_lines(*case)),
            ]
        marked = any(self.sheet.owners[atom].topic.kind in ("group", "named") for atom in inference.needs)
        if not isinstance(cause.by, RuleInstance) or cause.by.free or (marked and self.tracer.is_clerical(inference)):
            because = f", as {self.words.facts(inference.needs)}" if inference.needs else ""
            return [sentence(f"{lead}{outcome}{because}")]
        if cause.by.source.claim == "owner" and self._is_join(inference):
            return [sentence(f"{lead}{outcome}: no other group can take it")]
        before = self._state(inference)
        states = [self._taking(atom, before) for atom in sorted(inference.atoms - set(inference.needs))[:_MOST_CASES]]
        truth, is_last_left = cause.by.truth, not states
        if isinstance(truth, AllDifferent) and len(inference.atoms) > 1:
            is_only_place = inference.atoms.isdisjoint(inference.needs) and all(truth.fault(each)[0] for each in states)
            is_last_left = not is_only_place
        if is_last_left:
            return [sentence(f"{lead}{outcome}: every other candidate is ruled out there")]
        return [sentence(f"{lead}{outcome}: otherwise {self.words.clash(cause.by, states, inference.needs)}")]

    def _search_words(self, cause: Cause) -> str:
        reason, dead_ends = self.searched[cause]
        words = f"no chain shows it, but a search of the other cases meets {counted(dead_ends, 'dead end')}"
        if reason.clues:
            words += f", among others with {listed(map(self.words.clue, reason.clues[:_MOST_CITED]), 'and')}"
        return words

    def _supposition(self, chain: Refutation) -> str:
        return self.words.facts(set(self.sheet.owners[chain.atom].atoms) - {chain.atom})

    def _chain_lines(self, chain: Refutation) -> list[str]:
        """A line for each thing that follows from the supposition, and then the clash."""
        *inferences, clash = chain.inferences
        words, lines = self.words, []
        for because, alike in groupby(filter(_is_a_deduction, inferences), self._because):
            if not because:
                lines += [line for each in alike for inner in each.chains for line in self._inner_lines(inner)]
                continue
            waves = (wave for _, wave in groupby(alike, lambda each: each.cause.time))
            found = (words.facts(atom for each in wave for atom in self._gist(each)) for wave in waves)
            if said := ", then ".join(filter(None, found)):
                lines.append(f"Then {said}, {because}.")
        return [*lines, words.clash(clash.cause.by, [self._state(clash)], clash.needs)]

    def _inner_lines(self, inner: Refutation) -> list[str]:
        """A chain within a chain."""
        *between, clash = self._chain_lines(inner)
        outcome = self.words.facts([inner.atom])
        if not between:
            return [f"Then {outcome}: {self._otherwise(inner)} {clash}."]
        return [
            f"Then {outcome}, because:",
            *(_INDENT + line for line in _case_lines(self._supposition(inner), *between, clash)),
        ]

    def _otherwise(self, chain: Refutation) -> str:
        return "otherwise" if len(self.sheet.owners[chain.atom].values) == 2 else f"if {self._supposition(chain)},"

    def _because(self, inference: Inference) -> str:
        return self.words.because(inference.cause.by) if isinstance(inference.cause.by, RuleInstance) else ""

    def _gist(self, inference: Inference) -> Iterator[Atom]:
        """All that has gone from a place that the inference decides. From any other, only what the chain needs."""
        for variable in {self.sheet.owners[atom] for atom in inference.atoms}:
            gone = [atom for atom in variable.atoms if inference.trail.went_by(atom, inference.cause.order)]
            if variable.topic.kind != "aid":
                yield from gone if len(gone) == len(variable.atoms) - 1 else inference.atoms.intersection(gone)

    def _state(self, inference: Inference) -> Candidates:
        """The candidates that its instance saw."""
        trail, cause = inference.trail, inference.cause
        can = [1] * len(trail.can)
        can[NEVER] = 0
        for atom, own in trail.causes.items():
            can[atom] = int(own.time >= cause.time)
        return can

    def _taking(self, atom: Atom, can: Candidates) -> Candidates:
        atoms, changed = self.sheet.owners[atom].atoms, list(can)
        changed[atoms.start : atoms.stop] = (int(each == atom) for each in atoms)
        return changed

    def _reason(self, derivation: Derivation) -> Reason:
        inferences = [each for inference in derivation.inferences for each in inference.walk()]
        sources = [
            inference.cause.by.source for inference in inferences if isinstance(inference.cause.by, RuleInstance)
        ]
        searched = [self.searched[inference.cause][0] for inference in inferences if inference.cause in self.searched]
        rules = {name for each in (*sources, *searched) for name in each.rules}
        clues = {spot for each in (*sources, *searched) for spot in each.clues}
        marks = {self.sheet.owners[atom].topic.spot for atom in derivation.cited}
        marks.update(spot for each in searched for spot in each.marks)
        names = tuple(rule.name for rule in self.sheet.puzzle.genre.rules if rule.name in rules)
        return Reason(names, tuple(sorted(clues)), tuple(sorted(marks)))

    def _notes(self, gone: Iterable[Atom]) -> Iterator[Note]:
        for atom in sorted(gone):
            if (topic := self.sheet.owners[atom].topic).kind == "named":
                yield Note(topic.name, topic.place, not self.sheet.value(atom))


def _case_lines(supposed: str, *lines: str) -> list[str]:
    *between, clash = lines
    return [f"Suppose that {supposed}.", *between, f"Then {clash}."] if between else [f"If {supposed}, {clash}."]


def _is_a_deduction(inference: Inference) -> bool:
    return bool(inference.chains) or (isinstance(inference.cause.by, RuleInstance) and not inference.cause.by.free)

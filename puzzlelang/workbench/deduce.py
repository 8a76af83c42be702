"""Finds what all answers share, by looking for an answer with each value that none has shown yet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import clingo

from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.model.results import VERDICTS
from puzzlelang.workbench.boards import marks_of, values_of
from puzzlelang.workbench.probes.probe import Probe
from puzzlelang.workbench.probes.verdicts import report_verdict
from puzzlelang.workbench.results import Spot, Updates

_FIRST_CONFLICTS = 5000


def deduce(puzzle: Puzzle, threads: int) -> Updates:
    answers = yield from report_verdict(puzzle, threads)
    if answers:
        for shared, differing in shared_values(puzzle, answers, threads):
            yield {"shared": shared, "open": differing, "note": f"answers differ at {len(differing)} places so far"}
    yield {"status": VERDICTS[len(answers)]}


def shared_values(puzzle: Puzzle, answers: Sequence[Answer], threads: int) -> Iterator[tuple[Marks, frozenset[Place]]]:
    """Again and again, the values that are not yet ruled out, and where answers differ. The last is complete."""
    if len(answers) == 1:
        yield marks_of(puzzle, answers[0]), frozenset()
        return
    census, conflicts = _Census(puzzle, answers, threads), _FIRST_CONFLICTS
    while census.unsettled:
        yield census.report()
        census.seek_any(conflicts)
        # On a hard puzzle, single values are ruled out long before all are, and a timeout can keep those.
        for choice in list(census.unsettled):
            if choice in census.unsettled and census.seek(choice, conflicts // 50):
                yield census.report()
        conflicts *= 4
    yield census.report()


class _Census:
    def __init__(self, puzzle: Puzzle, answers: Sequence[Answer], threads: int) -> None:
        self.puzzle, self.probe = puzzle, Probe(puzzle, threads=threads, settings=["--enum-mode=record"])
        self.seen: dict[Spot, set[int | None]] = {spot: set() for spot in self.probe.shown}
        for answer in answers:
            for spot, value in values_of(puzzle, answer).items():
                self.seen[spot].add(value)
        self.unsettled = {
            (spot, value): literal
            for spot, values in self.probe.shown.items()
            for value, literal in values.items()
            if value not in self.seen[spot]
        }

    def seek_any(self, conflicts: int) -> None:
        """Goes from answer to answer in one search, each with some value that is new."""

        def note(model: clingo.Model) -> None:
            self._note(model)
            model.context.add_clause(list(self.unsettled.values()))

        wanted = self.probe.any_of([literal] for literal in self.unsettled.values())
        if self.probe.exhaust([wanted], conflicts, note):
            self.unsettled.clear()

    def seek(self, choice: tuple[Spot, int | None], conflicts: int) -> bool:
        """Whether so many conflicts settle one value."""
        possible = self.probe.ask([self.unsettled[choice]], conflicts, self._note)
        if possible is False:
            self.probe.forbid([self.unsettled.pop(choice)])
        return possible is not None

    def report(self) -> tuple[Marks, frozenset[Place]]:
        left = {spot: set(values) for spot, values in self.seen.items()}
        for spot, value in self.unsettled:
            left[spot].add(value)
        every: dict[str, set[int | None]] = {grid.name: set() for grid in self.puzzle.genre.shown}
        for (name, _), values in self.probe.shown.items():
            every[name].update(values)
        marks: Marks = {name: {} for name in every}
        for (name, place), possible in left.items():
            if len(possible) == 1 or possible != every[name]:
                marks[name][place] = frozenset(possible)
        return marks, frozenset(place for (_, place), values in self.seen.items() if len(values) > 1)

    def _note(self, model: clingo.Model) -> None:
        for spot, value in [choice for choice, literal in self.unsettled.items() if model.is_true(literal)]:
            self.seen[spot].add(value)
            del self.unsettled[spot, value]

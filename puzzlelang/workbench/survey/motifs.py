"""Finds the small steps that recur from puzzle to puzzle, which solvers would come to know as patterns."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import combinations

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.workbench.results import AT_ONCE, Step
from puzzlelang.workbench.survey.summary import Motif

_MOST_PLACES = 9
_MOST_MOTIFS = 6


class Motifs:
    def __init__(self) -> None:
        self.found: dict[Hashable, Motif] = {}

    def add(self, puzzle: Puzzle, steps: Sequence[Step]) -> None:
        marks, seen = Marks(), set[Hashable]()
        for step in steps:
            cited = {name: {p: marks[name][p] for grid, p in step.reason.marks if grid == name} for name in marks}
            shown = {name: cited.get(name, {}) | step.decided.get(name, {}) for name in {*cited, *step.decided}}
            if step.size > AT_ONCE and (key := _signature(puzzle, step, cited)):
                motif = self.found.get(key) or Motif(0, 0, puzzle, step, shown)
                self.found[key] = motif._replace(times=motif.times + 1, puzzles=motif.puzzles + (key not in seen))
                seen.add(key)
            for name, decided in step.decided.items():
                marks.setdefault(name, {}).update(decided)

    def commonest(self) -> tuple[Motif, ...]:
        """Those that turn on a clue come first."""
        recurring = (motif for motif in self.found.values() if motif.puzzles > 1)
        ranked = sorted(recurring, key=lambda each: (not each.step.reason.clues, -each.puzzles, -each.times))
        return tuple(ranked[:_MOST_MOTIFS])


def _signature(puzzle: Puzzle, step: Step, cited: Marks) -> Hashable:
    """What stands in the step, and how far each two things are apart: no slide, turn or mirror changes that."""
    clues = ((place, puzzle.clues[name].get(place)) for name, place in step.reason.clues)
    things: list[tuple[Place, str]] = [(place, f"{clue.entries} {clue.symbol}") for place, clue in clues if clue]
    for role, marks in (("given", cited), ("decided", step.decided)):
        for name, grid in marks.items():
            is_number = puzzle.genre.unknowns[name].form == "number"  # any number would do as well
            for place, allowed in grid.items():
                things.append((place, f"{role} {name} {len(allowed) if is_number else sorted(map(str, allowed))}"))
    if len(things) > _MOST_PLACES or any(place >= places.OFF_BOARD for place, _ in things):
        return None
    pairs = combinations(sorted(things, key=lambda thing: thing[1]), 2)
    gaps = sorted((one, other, puzzle.board.remoteness(a, b)) for (a, one), (b, other) in pairs)
    return step.rule, tuple(sorted(what for _, what in things)), tuple(gaps)

"""A puzzle whose rules, clues and marks can each be switched off."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from puzzlelang.analysis.ranges import clue_ranges, premises
from puzzlelang.board.places import Place
from puzzlelang.compiler import Options
from puzzlelang.model.puzzle import Marks, Puzzle
from puzzlelang.workbench.probes.probe import Probe
from puzzlelang.workbench.results import Reason, Spot


class Switch(NamedTuple):
    """A rule by its name, or a clue or a mark by its grid's name and its place."""

    kind: Literal["rule", "clue", "mark"]
    name: str
    place: Place = 0


def labels_of(puzzle: Puzzle) -> list[Spot]:
    """The marks that put a cell in a part. They bind only in pairs, so they have no switch."""
    parts = [name for name in puzzle.marks if puzzle.genre.unknowns[name].form == "parts"]
    return [(name, place) for name in parts for place in sorted(puzzle.marks[name]) if place in puzzle.board.cells]


def only_marks(puzzle: Puzzle, spots: Iterable[Spot]) -> Puzzle:
    marks: Marks = {}
    for name, place in spots:
        marks.setdefault(name, {})[place] = puzzle.marks[name][place]
    return replace(puzzle, marks=marks)


def _premises(puzzle: Puzzle) -> list[Switch]:
    """Each rule that bounds a grid's numbers, and the clues there that could pass that bound."""
    switches = []
    for grid, rule in premises(puzzle).items():
        switches.append(Switch("rule", rule))
        most = clue_ranges(puzzle)[grid].high
        for place, clue in puzzle.clues[grid].items():
            if any(isinstance(entry, str) or entry >= most for entry in clue.entries):
                switches.append(Switch("clue", grid, place))
    return list(dict.fromkeys(switches))


class Switchboard(Probe):
    """`switches` has the literals that turn each one on. The `labels` are always on.

    So are the `standing` rules and clues, which have no switch: the range of a hidden number rests on them. If the
    rules `stay_on`, all of them are standing, and the program is nearly as quick as that of `solve`.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        labels: Collection[Spot],
        threads: int = 1,
        settings: Sequence[str] = (),
        stay_on: bool = False,
    ) -> None:
        super().__init__(
            only_marks(puzzle, labels), Options(switches=True, stay_on=stay_on), threads=threads, settings=settings
        )
        genre, grids = puzzle.genre, list(puzzle.genre.givens)
        self.switches: dict[Switch, list[int]] = {}
        for name, marks in puzzle.marks.items():
            for place in sorted(place for place in marks if (name, place) in self.choices):
                self.switches[Switch("mark", name, place)] = self.keeping((name, place), marks[place])
        for (grid, place), literal in self.atoms("clue_on", 2).items():
            self.switches[Switch("clue", grids[grid], place)] = [literal]
        for (index,), literal in self.atoms("rule_on", 1).items():
            self.switches[Switch("rule", genre.rules[index].name)] = [literal]
        standing = [*_premises(puzzle), *(Switch("rule", rule.name) for rule in genre.rules if stay_on)]
        self.standing = [switch for switch in dict.fromkeys(standing) if switch in self.switches]
        for switch in self.standing:
            self.forbid([-literal for literal in self.switches.pop(switch)])

    def on(self, switches: Iterable[Switch]) -> list[int]:
        return [literal for switch in switches if switch not in self.standing for literal in self.switches[switch]]

    def reason(self, switches: Collection[Switch]) -> Reason:
        switches = {*switches, *self.standing}
        rules = [rule.name for rule in self.puzzle.genre.rules if Switch("rule", rule.name) in switches]
        clues = sorted((name, place) for kind, name, place in switches if kind == "clue")
        marks = [(name, place) for kind, name, place in switches if kind == "mark"]
        return Reason(tuple(rules), tuple(clues), tuple(sorted(marks + labels_of(self.puzzle))))

"""Grounds a puzzle rule by rule, to see what each one costs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import clingo

from puzzlelang.compiler import compile_genre, facts, needed
from puzzlelang.model.puzzle import Puzzle


class _Tally(clingo.Observer):
    rules = 0

    def rule(self, *_: object) -> None:
        self.rules += 1

    weight_rule = rule  # type: ignore[assignment]


def grounding(puzzle: Puzzle, counted: bool) -> Iterator[tuple[str, int]]:
    """Before each section, its rule's name and the ground rules so far; at the end, their total."""
    program = compile_genre(puzzle.genre)
    text, present = facts(program, puzzle)
    control, tally = clingo.Control(["--warn=none"]), _Tally()
    if counted:
        control.register_observer(tally, replace=True)
    sections = [("", text), *((each.rule, each.text) for each in needed(program, present, "answers"))]
    for index, (_, text) in enumerate(sections):
        control.add(f"part{index}", [], text)
    for index, (name, _) in enumerate(sections):
        yield name, tally.rules
        control.ground([(f"part{index}", [])])
    yield "", tally.rules


def ground_sizes(puzzle: Puzzle) -> dict[str, int]:
    """Ground rules, facts included, by the spec's rule. A helper that rules share counts for the first."""
    sizes: Counter[str] = Counter()
    marks = list(grounding(puzzle, counted=True))
    for (name, before), (_, after) in pairwise(marks):
        sizes[name or "board and givens"] += after - before
    return dict(sizes)

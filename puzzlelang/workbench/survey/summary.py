"""What a survey finds."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from puzzlelang.drawing.views import View
from puzzlelang.formats.wording import counted
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.workbench.results import LABELS, Difficulty, Result, Step


class SurveyedPuzzle(NamedTuple):
    """A generated puzzle, with the number of its `clues`, and of the `steps` of its solve that name each rule."""

    seed: int
    puzzle: Puzzle
    answer: Answer
    clues: int
    difficulty: Difficulty
    steps: int
    rules: dict[str, int]


class Motif(NamedTuple):
    """A small step that recurs, turned or not: `times` in all, in so many `puzzles`. The rest is one example of it."""

    times: int
    puzzles: int
    puzzle: Puzzle
    step: Step
    marks: Marks

    def view(self, caption: str) -> View:
        return View(
            self.puzzle, None, self.marks, self.step.places, self.step.reason.places - self.step.places, caption
        )


@dataclass(frozen=True, kw_only=True)
class Survey(Result):
    """The status `none` is a proof that no puzzle of this size is unique.

    A board without clues has `blank_answers`, or at least so many unless `blank_exact`; None if the genre has no such
    board. `values` counts the tokens of each grid in the samples, and `impossible` has the small numbers that no clue
    can show on any board of this size.
    """

    status: Literal["done", "none", "timeout"] = "timeout"
    start: Puzzle = field(repr=False)
    blank_answers: int | None = None
    blank_exact: bool = False
    samples: tuple[SurveyedPuzzle, ...] = field(default=(), repr=False)
    values: dict[str, dict[str, int]] = field(default_factory=dict, repr=False)
    impossible: dict[str, tuple[int, ...]] = field(default_factory=dict, repr=False)
    motifs: tuple[Motif, ...] = field(default=(), repr=False)
    remarks: tuple[str, ...] = ()

    @property
    def labels(self) -> dict[str, int]:
        """How many samples have each difficulty."""
        labels = Counter(sample.difficulty.label for sample in self.samples)
        return {label: labels[label] for label in LABELS}

    @property
    def rule_uses(self) -> dict[str, tuple[int, int]]:
        """For each rule, the steps that name it, and the samples that have such a step."""
        uses = {rule.name: [each.rules.get(rule.name, 0) for each in self.samples] for rule in self.start.genre.rules}
        return {name: (sum(steps), sum(map(bool, steps))) for name, steps in uses.items()}

    def views(self) -> list[View]:
        """The easiest, a middling and the hardest sample, and then the motifs."""
        ranked = sorted(self.samples, key=lambda sample: sample.difficulty.score)
        picks = {(len(ranked) - 1) // 2: "Typical", 0: "Easiest", len(ranked) - 1: "Hardest"} if ranked else {}
        views = []
        for index, word in sorted(picks.items()):
            sample = ranked[index]
            caption = f"{word}: {sample.difficulty.score}, {counted(sample.clues, 'clue')}"
            views.append(View(sample.puzzle, sample.answer, caption=caption))
        return views + [each.view(f"Pattern {n}: {each.times} times") for n, each in enumerate(self.motifs, 1)]

"""What solving, checking and counting return."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from puzzlelang.board.places import Place
from puzzlelang.model.display import Pictured
from puzzlelang.model.puzzle import Answer, Puzzle

Verdict = Literal["unique", "multiple", "none", "timeout"]
VERDICTS: tuple[Verdict, ...] = ("none", "unique", "multiple")  # by the number of answers found
NO_RULE = "board and givens"
"""In statistics, the name for what belongs to none of the spec's rules."""


@dataclass(frozen=True)
class Statistics:
    """Seconds by stage, and by the name of the spec's rule: ground rules, seconds, and a lazy rule's clauses.

    A rule's seconds are those of grounding it and, if it is lazy, of evaluating it.
    """

    stages: dict[str, float]
    sizes: dict[str, int]
    seconds: dict[str, float] = field(default_factory=dict)
    clauses: dict[str, int] = field(default_factory=dict)

    @property
    def costliest(self) -> str | None:
        return max((rule for rule in self.seconds if rule != NO_RULE), key=self.seconds.__getitem__, default=None)


@dataclass(frozen=True)
class Snapshot:
    """What a search has measured, and the stage and the rule that it has been at since that time of day."""

    statistics: Statistics
    stage: str
    rule: str
    since: float

    def until(self, end: float) -> Statistics:
        """The statistics of a search that was still there when it was stopped."""
        stages, seconds, rest = dict(self.statistics.stages), dict(self.statistics.seconds), max(end - self.since, 0)
        stages[self.stage] = stages.get(self.stage, 0) + rest
        if self.rule:
            seconds[self.rule] = seconds.get(self.rule, 0) + rest
        return replace(self.statistics, stages=stages, seconds=seconds)


@dataclass(frozen=True)
class Solution(Pictured):
    """The verdict, with one answer if `unique`, two if `multiple`, and any found so far at a `timeout`."""

    puzzle: Puzzle = field(repr=False)
    status: Verdict
    answers: tuple[Answer, ...] = field(repr=False)
    seconds: float
    statistics: Statistics | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Violation:
    """A broken rule: its name, its sentence, and the places to blame."""

    name: str
    sentence: str
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Judgement(Pictured):
    """Whether an answer is right. `answer` is the one judged, with any grids that were left out filled in."""

    puzzle: Puzzle = field(repr=False)
    status: Literal["valid", "invalid", "timeout"]
    answer: Answer = field(repr=False)
    violations: tuple[Violation, ...]
    seconds: float


@dataclass(frozen=True)
class Count:
    """The number of answers: all of them if `exact`, else those found before the limit or the timeout."""

    puzzle: Puzzle = field(repr=False)
    status: Literal["exact", "limit", "timeout"]
    count: int
    seconds: float

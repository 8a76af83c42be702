"""What solving, checking and counting return."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from puzzlelang.board.places import Place
from puzzlelang.model.display import Pictured
from puzzlelang.model.puzzle import Answer, Puzzle

Verdict = Literal["unique", "multiple", "none", "timeout"]
VERDICTS: tuple[Verdict, ...] = ("none", "unique", "multiple")  # by the number of answers found


@dataclass(frozen=True)
class Statistics:
    """Seconds by stage, and ground rules by the name of the spec's rule."""

    stages: dict[str, float]
    sizes: dict[str, int]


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

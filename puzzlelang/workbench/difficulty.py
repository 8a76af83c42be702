"""How large a step is, and how hard a path of steps. docs/workbench.md gives the method."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlelang.workbench.results import Difficulty, Step

_HARDEST = 5
_LABELS = ((8, "easy"), (14, "medium"), (22, "hard"))


def step_size(rules: int, clues: int, marks: int, dead_ends: int = 0) -> int:
    """Marks are cheap, since a glance takes in a run of them. A dead end or three is only how a solver counts."""
    return rules + 2 * clues + (marks + 3) // 4 + 2 * (dead_ends // 4).bit_length()


def rating(steps: Sequence[Step]) -> Difficulty:
    """A puzzle is as hard as its few largest steps."""
    largest = sorted(step.size for step in steps)[-_HARDEST:]
    score = round(sum(largest) / len(largest), 1)
    return Difficulty(score, next((label for most, label in _LABELS if score <= most), "very hard"))

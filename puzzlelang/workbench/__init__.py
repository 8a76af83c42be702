"""The designer's tools. They work on any genre, from its spec alone.

`calls` and `results` are the public side. Each command has a module or a folder, whose task runs in a worker. They
share `boards`, which changes puzzles, and `probes`, which puts questions to the solver.
"""

from puzzlelang.workbench.results import (
    Audit,
    Comparison,
    Deduction,
    Difficulty,
    Explanation,
    Generated,
    Match,
    Note,
    Pair,
    Reason,
    Review,
    Similarity,
    SpecWarning,
    Step,
    Suggestion,
    Witness,
)
from puzzlelang.workbench.survey.summary import Survey

__all__ = [
    "Audit",
    "Comparison",
    "Deduction",
    "Difficulty",
    "Explanation",
    "Generated",
    "Match",
    "Note",
    "Pair",
    "Reason",
    "Review",
    "Similarity",
    "SpecWarning",
    "Step",
    "Suggestion",
    "Survey",
    "Witness",
]

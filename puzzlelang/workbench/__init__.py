"""The designer's tools. They work on any genre, from its spec alone.

`calls` and `results` are the public side. The `tasks` run in a worker, and only they import clingo.
"""

from puzzlelang.workbench.calls import audit, compare, deduce, explain, generate, review
from puzzlelang.workbench.results import (
    Audit,
    Comparison,
    Deduction,
    Difficulty,
    Explanation,
    Generated,
    Reason,
    Review,
    SpecWarning,
    Step,
    Suggestion,
    Witness,
)

__all__ = [
    "Audit",
    "Comparison",
    "Deduction",
    "Difficulty",
    "Explanation",
    "Generated",
    "Reason",
    "Review",
    "SpecWarning",
    "Step",
    "Suggestion",
    "Witness",
    "audit",
    "compare",
    "deduce",
    "explain",
    "generate",
    "review",
]

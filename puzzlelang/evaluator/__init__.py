"""The language's definition: runs a checked genre directly on an answer. It shares nothing with the compiler."""

from puzzlelang.evaluator import numbers, sets, tracks, truths  # noqa: F401 (they register the operations)
from puzzlelang.evaluator.answers import accepts, complete, misplaced, violations
from puzzlelang.evaluator.givens import Undecided
from puzzlelang.evaluator.puzzles import outlines, validate

__all__ = ["Undecided", "accepts", "complete", "misplaced", "outlines", "validate", "violations"]

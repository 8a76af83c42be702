"""The language's definition: runs a checked genre directly on an answer. It shares nothing with the compiler."""

from puzzlelang.evaluator.givens import Undecided
from puzzlelang.evaluator.judging import accepts, complete, misplaced, outlines, validate, violations

__all__ = ["Undecided", "accepts", "complete", "misplaced", "outlines", "validate", "violations"]

"""The words built into the language, by topic."""

from puzzlelang.checking.primitives import board, numbers, sequences, shapes
from puzzlelang.checking.primitives.registry import PRIMITIVES

__all__ = ["PRIMITIVES", "board", "numbers", "sequences", "shapes"]

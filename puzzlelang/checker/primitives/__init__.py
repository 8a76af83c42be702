"""The words built into the language, by topic."""

from puzzlelang.checker.primitives import board, numbers, routes, sequences, shapes
from puzzlelang.checker.primitives.registry import PRIMITIVES

__all__ = ["PRIMITIVES", "board", "numbers", "routes", "sequences", "shapes"]

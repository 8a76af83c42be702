"""The words built into the language, by topic."""

from puzzlelang.checker.primitives import board, lists, numbers, routes, sequences, shapes
from puzzlelang.checker.primitives.registry import PRIMITIVES

__all__ = ["PRIMITIVES", "board", "lists", "numbers", "routes", "sequences", "shapes"]

"""The table of built-in words. Each one's docstring is its entry in the reference."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from puzzlelang.checker.values import Value

PRIMITIVES: dict[str, Callable[..., Value]] = {}
Word = TypeVar("Word", bound=Callable[..., Value])


def primitive(word: Word) -> Word:
    PRIMITIVES[word.__name__.rstrip("_")] = word
    return word


def constant(name: str, value: Value, meaning: str, example: str) -> None:
    def word() -> Value:
        return value

    word.__doc__ = f"{meaning} Example: {example}"
    PRIMITIVES[name] = word

"""The words written in the language itself: those that all boards share, and those of each tiling's own file."""

from __future__ import annotations

from functools import cache

from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.board.tilings import TILINGS
from puzzlelang.support import cache as disk_cache
from puzzlelang.support import resources
from puzzlelang.syntax import nodes
from puzzlelang.syntax.parser import parse_spec

Signature = tuple[str, int]
"""A definition's name and its number of parameters."""


def library(tiling: Tiling = SQUARES) -> dict[Signature, nodes.Let]:
    """The vocabulary of every spec on that tiling."""
    return _libraries()[tiling.name]


def signature_of(let: nodes.Let) -> Signature:
    return let.name.text, len(let.parameters)


def is_library_word(name: str) -> bool:
    """Whether the library of any tiling has this word."""
    return any(name == word for vocabulary in _libraries().values() for word, _ in vocabulary)


@cache
def _libraries() -> dict[str, dict[Signature, nodes.Let]]:
    if libraries := disk_cache.load(key := disk_cache.key("library")):
        return dict(libraries)
    libraries = {name: {} for name in TILINGS}
    for path in sorted(resources.LIBRARY.glob("*.rules")):
        statements = parse_spec(path.read_text("utf-8"), f"library/{path.name}").statements
        lets = {signature_of(let): let for let in statements if isinstance(let, nodes.Let)}
        for name in [path.stem] if path.stem in TILINGS else TILINGS:
            libraries[name] |= lets
    disk_cache.store(key, libraries)
    return dict(libraries)

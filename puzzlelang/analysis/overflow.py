"""Refuses a puzzle on which a number could pass the solver's 32 bits, which would wrap round in silence."""

from __future__ import annotations

from functools import lru_cache

from puzzlelang.analysis.bounds import Bounds, meanings
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre
from puzzlelang.support.limits import MAX_NUMBER

_HUGE = MAX_NUMBER // 4


def could_overflow(genre: Genre, largest_clue: int) -> bool:
    """A quick test that spares most puzzles the whole check: without arithmetic, only a huge number could."""
    return largest_clue > _HUGE or _calculates(genre)


def refuse_overflow(bounds: Bounds) -> None:
    for node, span in _numeric_nodes(bounds.genre).items():
        if _room_needed(bounds, node) > MAX_NUMBER:
            message = f"on this puzzle a number here could pass {MAX_NUMBER}, the most that the solver can hold"
            raise PuzzlelangError(message, span, "use smaller numbers, or declare a smaller range")


def _room_needed(bounds: Bounds, node: Node) -> int:
    """The largest number that the solver meets while it works out this node."""
    match node:
        case ex.Compare(_, left, right):
            return bounds.of(ex.Arithmetic("-", left, right)).magnitude + 1
        case ex.Arithmetic("/" | "mod", left, right):  # rounding down takes this much
            return bounds.of(left).magnitude + 2 * bounds.of(right).magnitude
    return bounds.of(node).magnitude


@lru_cache(maxsize=64)
def _calculates(genre: Genre) -> bool:
    return any(
        isinstance(node, ex.Arithmetic | ex.Sum | ex.Product) or (isinstance(node, ex.Int) and abs(node.value) > _HUGE)
        for node in _numeric_nodes(genre)
    )


@lru_cache(maxsize=64)
def _numeric_nodes(genre: Genre) -> dict[Node, Span]:
    """Each number and comparison, with the first statement that has it."""
    trees = [(tree, u.span) for u in genre.unknowns.values() for tree in (u.area, u.low, u.high, u.formula) if tree]
    trees += [(rule.truth, rule.span) for rule in (*genre.requirements, *genre.rules)]
    numbered = (name for name in genre.clue_grids if genre.givens[name].form in ("number", "list", "cages", "paths"))
    trees += [(meanings(genre, name), genre.givens[name].span) for name in numbered]
    nodes: dict[Node, Span] = {}
    for tree, span in trees:
        for node in tree.walk():
            if node.form == "number" or isinstance(node, ex.Compare):
                nodes.setdefault(node, span)
    return nodes

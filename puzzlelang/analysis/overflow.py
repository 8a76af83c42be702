"""Refuses a puzzle on which a number could pass the solver's 32 bits, which would wrap round in silence."""

from __future__ import annotations

from collections.abc import Iterator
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
        case ex.Sum(bag):  # the solver adds up each item's possible values, or if it only compares them, their bits
            ways = max((_values(bounds, each.item) for each in bag.branches), default=1)
            low, high = bounds.of(node)
            return (high - low) * (ways if node in _sums_taken(bounds.genre) else min(ways, 2))
    return bounds.of(node).magnitude


def _values(bounds: Bounds, item: Node) -> int:
    """The most values that an item of a sum can take as the answer varies."""
    if not item.grids() & bounds.genre.unknowns.keys() or isinstance(item, ex.Count):
        return 1
    spread = bounds.of(item).high - bounds.of(item).low + 1
    match item:
        case ex.Arithmetic(_, left, right):
            return min(spread, _values(bounds, left) * _values(bounds, right))
        case ex.If(_, then, otherwise):
            return _values(bounds, then) + _values(bounds, otherwise)
    return spread


@lru_cache(maxsize=64)
def _sums_taken(genre: Genre) -> set[Node]:
    """The sums whose value is needed, as they stand in more than a comparison of linear terms."""

    def taken(node: Node, compared: bool) -> Iterator[Node]:
        match node:
            case ex.Compare(operator, left, right):
                compared = operator != "!=" or not all(any(side.find(ex.Sum)) for side in (left, right))
            case ex.Sum() if not compared:
                yield node
            case ex.Sum() | ex.Bag() | ex.Branch() | ex.Arithmetic("+" | "-"):
                pass
            case ex.Arithmetic("*", ex.Int(), _) | ex.Arithmetic("*", _, ex.Int()):
                pass
            case _:
                compared = False
        for child in node.children:
            yield from taken(child, compared)

    return {node for tree in genre.trees() for node in taken(tree, False)}


@lru_cache(maxsize=64)
def _calculates(genre: Genre) -> bool:
    return any(
        isinstance(node, ex.Arithmetic | ex.Sum | ex.Product) or (isinstance(node, ex.Int) and abs(node.value) > _HUGE)
        for node in _numeric_nodes(genre)
    )


@lru_cache(maxsize=64)
def _numeric_nodes(genre: Genre) -> dict[Node, Span]:
    """Each number and comparison, with the first statement that has it."""
    trees = [(tree, unknown.span) for unknown in genre.unknowns.values() for tree in unknown.trees]
    trees += [(rule.truth, rule.span) for rule in (*genre.requirements, *genre.rules)]
    numbered = (name for name in genre.clue_grids if genre.givens[name].holds_numbers)
    trees += [(meanings(genre, name), genre.givens[name].span) for name in numbered]
    nodes: dict[Node, Span] = {}
    for tree, span in trees:
        for node in tree.walk():
            if node.form == "number" or isinstance(node, ex.Compare):
                nodes.setdefault(node, span)
    return nodes

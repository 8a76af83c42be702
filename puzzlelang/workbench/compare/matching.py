"""The ways in which the grids and symbols of two genres may stand for each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product
from typing import TypeVar

from puzzlelang.model.genre import Genre, Given, Symbol, Unknown
from puzzlelang.workbench.boards import is_required, is_tagged
from puzzlelang.workbench.results import Matching, Pair

Grid = TypeVar("Grid", Given, Unknown)

_MOST_MATCHINGS = 200


def matchings(first: Genre, second: Genre, by_name: bool = False) -> list[Matching]:
    """Each way to pair as many grids as possible, with equal names first.

    `by_name`, grids of one name are paired as they are written, and such answer grids are the only ones.
    """
    named = {grid.name for grid in first.shown} & {grid.name for grid in second.shown} if by_name else set()
    ours, theirs = ([grid for grid in genre.shown if grid.name in named] or genre.shown for genre in (first, second))
    givens = _pairings(list(first.givens.values()), list(second.givens.values()), by_name)
    ways = (
        (*given, *found)
        for given, found in product(givens, _pairings(ours, theirs, by_name))
        if found and not any(map(is_needed, (*left_over(first, given), *left_over(second, reverse(given)))))
    )
    return list(islice(ways, _MOST_MATCHINGS))


def reverse(matching: Matching) -> Matching:
    return tuple(
        Pair(pair.second, pair.first, tuple((other, one) for one, other in pair.symbols), pair.inverted)
        for pair in matching
    )


def left_over(first: Genre, matching: Matching) -> list[Given]:
    """The given grids of the first genre that the other lacks."""
    return [given for name, given in first.givens.items() if name not in {pair.first for pair in matching}]


def is_needed(given: Given) -> bool:
    """Whether no puzzle can do without the grid."""
    return is_required(given) and given.default is None


def kind_of(grid: Given | Unknown) -> str:
    """Words that are the same for grids that may stand for each other. Letters may stand for numbers."""
    where = "/".join(sorted(sort.value for sort in grid.kind))
    content = type(grid.content).__name__.lower()
    if isinstance(grid, Unknown):
        what = content if grid.form == "line" else grid.form
        words = ["double" if grid.double else "", what, f"({len(grid.symbols)})" if grid.symbols else ""]
    else:
        what = {"symbols": "symbols", "letter": "numbers"}.get(grid.form, content)
        words = ["tagged" if is_tagged(grid) else "", what, "with arrows" if grid.arrows else ""]
    return " ".join(filter(None, [*words, "on", where]))


def _pairings(ours: Sequence[Grid], theirs: Sequence[Grid], by_name: bool) -> list[Matching]:
    fixed = {grid.name for grid in ours} & {grid.name for grid in theirs} if by_name else set()
    classes: dict[str, tuple[list[Grid], list[Grid]]] = {}
    for side, grids in enumerate((ours, theirs)):
        for grid in grids:
            label = f"{kind_of(grid)} called {grid.name}" if grid.name in fixed else kind_of(grid)
            classes.setdefault(label, ([], []))[side].append(grid)
    options = [list(islice(_class_pairings(*each, by_name), _MOST_MATCHINGS)) for each in classes.values()]
    return [sum(parts, ()) for parts in islice(product(*options), _MOST_MATCHINGS)]


def _class_pairings(ours: list[Grid], theirs: list[Grid], by_name: bool) -> Iterator[Matching]:
    for grids in _injections(ours, theirs):
        yield from product(*(_pairs(one, other, by_name and one.name == other.name) for one, other in grids))


def _pairs(one: Grid, other: Grid, as_written: bool) -> list[Pair]:
    """A set may stand for its complement, and a symbol for any other that points the same ways."""
    if isinstance(one, Unknown) and one.form == "set":
        plain = Pair(one.name, other.name, (), inverted=False)
        return [plain] if as_written else [plain, plain._replace(inverted=True)]
    tokens = [{symbol.token for symbol in grid.symbols} for grid in (one, other)]
    if as_written and (tokens[0] <= tokens[1] or tokens[1] <= tokens[0]):
        return [Pair(one.name, other.name, tuple((token, token) for token in sorted(tokens[0] & tokens[1])))]
    built_in = {(symbol.ways, symbol.clue): symbol.token for symbol in other.symbols if symbol.is_built_in}
    pointing = [(a.token, built_in[a.ways, a.clue]) for a in one.symbols if (a.ways, a.clue) in built_in]
    ours, theirs = ([symbol for symbol in grid.symbols if not symbol.is_built_in] for grid in (one, other))
    ways = [[(a.token, b.token) for a, b in way] for way in _injections(ours, theirs)]
    return [Pair(one.name, other.name, tuple(pointing + way)) for way in ways]


Named = TypeVar("Named", Given, Unknown, Symbol)


def _injections(ours: list[Named], theirs: list[Named]) -> list[list[tuple[Named, Named]]]:
    """Each way to give all of the shorter list a partner. The more names agree, the earlier it comes."""
    if len(ours) > len(theirs):
        return [[(one, other) for other, one in way] for way in _injections(theirs, ours)]
    orders = islice(permutations(theirs, len(ours)), _MOST_MATCHINGS)
    ways = [list(zip(ours, order, strict=True)) for order in orders]
    return sorted(ways, key=lambda way: sum(one.name != other.name for one, other in way))

"""What the name of a declared grid stands for."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from puzzlelang.board import places
from puzzlelang.board.tiling import Join
from puzzlelang.checker.found_clues import FoundClue
from puzzlelang.checker.values import (
    BankShape,
    ClueList,
    Collection,
    GivenFigure,
    Sequence,
    Strand,
    ValueBranch,
    groups,
    over,
)
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given, Symbol, Unknown
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.grids.lines import FoundPaths, outward
from puzzlelang.model.nodes import Origin


def holding(grid: Given | Unknown) -> Node:
    """The places that a grid's name stands for. Beside anything else, the spec's symbols do not count."""
    if len({symbol.is_built_in for symbol in grid.symbols}) == 2:
        return with_symbol(grid, lambda symbol: symbol.is_built_in)
    return ex.GridSet(grid.name, grid.kind)


def with_symbol(grid: Given | Unknown, fits: Callable[[Symbol], bool]) -> Node:
    """The places that hold any of these symbols."""
    return build.join(*(ex.SymbolSet(grid.name, i, grid.kind) for i, each in enumerate(grid.symbols) if fits(each)))


def named_symbol(grid: Given | Unknown, name: str) -> Node:
    """The places that hold one of the spec's symbols, alone or after a number."""
    token = next(symbol.token for symbol in grid.symbols if symbol.name == name and not symbol.is_built_in)
    return with_symbol(grid, lambda symbol: token == (symbol.token if symbol.clue is None else symbol.clue.symbol))


def figures(grid: Given | Unknown) -> Collection:
    """The regions, cages, paths or parts of a grid."""
    if isinstance(grid, Given):
        return over(ex.Figures(grid.name, None), lambda key: GivenFigure(grid, key))
    if not isinstance(grid.content, FoundPaths):
        return groups(covered(grid), joined(grid))
    line, joins = ex.GridSet(grid.name, grid.kind), grid.tiling.joins(grid.kind)

    def links_at(cell: Node, ways: Iterable[Join]) -> Node:
        return build.meet(build.near(build.single(cell), (way.through for way in ways), grid.kind), line)

    def leads_on(cell: Node, way: Join) -> Node:
        link = variable(grid.kind)
        runs_out = build.compare("=", ex.Read(grid.name, link), build.number(outward(way.direction)))
        return build.some(build.where(link, links_at(cell, [way]), runs_out))

    def path_from(first: Node) -> Sequence:
        return Sequence((Strand(ex.Route(line, first, links_at(first, joins), places.CELLS)),))

    cell = variable(places.CELLS)
    is_end = build.compare("=", build.count(links_at(cell, joins)), build.number(1))
    is_first = build.conjunction(is_end, build.disjunction(*(leads_on(cell, way) for way in joins)))
    return over(build.where(cell, build.every(places.CELLS), is_first), path_from)


def figure_at(grid: Unknown, cells: Node) -> Node:
    """The parts or the found paths that hold any of these cells."""
    if not isinstance(grid.content, FoundPaths):
        return ex.Group(covered(grid), joined(grid), cells)
    line = ex.GridSet(grid.name, grid.kind)
    return ex.Group(build.near(line, grid.tiling.contact_moves(grid.kind, places.CELLS), places.CELLS), line, cells)


def covered(parts: Given | Unknown) -> Node:
    """The cells that lie in a part."""
    cover = parts.cover if isinstance(parts, Unknown) else ""
    return ex.GridSet(cover, places.CELLS) if cover else build.every(places.CELLS)


def joined(division: Given | Unknown) -> Node:
    """The links within one region or part."""
    links = ex.GridSet(division.name, places.LINKS)
    return links.noting(origins=(Origin("division", (), True),)) if division.form == "parts" else links


def entries(clue: ClueList) -> Collection:
    """The numbers of a list but for zeros, all those of a compass, or each shape of a bank as often as it is there."""
    grid, place = clue.grid, clue.place
    if isinstance(grid, Unknown):
        return FoundClue(grid, place).entries(with_zeros=grid.as_given.content == Compasses())

    def branch() -> ValueBranch:
        index = variable(places.NUMBERS)
        each, entry = ex.In(index, ex.Indices(grid.name, place)), ex.Item(grid.name, place, index)
        if grid.content == Shapes():
            each_copy = ex.In(variable(places.NUMBERS), ex.Range(build.number(1), entry))
            return ValueBranch((each, each_copy), BankShape(grid.name, index))
        if grid.content == Compasses():
            return ValueBranch((each,), entry)
        return ValueBranch((each, build.compare("!=", entry, build.number(0))), entry)

    return Collection(lambda: [branch()])

"""What the name of a declared grid stands for."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.checker.values import (
    Branch,
    ClueList,
    Collection,
    Figure,
    Shape,
    groups,
    over,
)
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node, variable
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.grids.arrows import Compasses
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.nodes import Origin


def holding(grid: Given | Unknown) -> Node:
    """The places that a grid's name stands for. Beside arrows or triangles, the spec's symbols do not count."""
    pointers = [ex.SymbolSet(grid.name, index, grid.kind) for index, each in enumerate(grid.symbols) if each.ways]
    return build.join(*pointers) if 0 < len(pointers) < len(grid.symbols) else ex.GridSet(grid.name, grid.kind)


def figures(grid: Given | Unknown) -> Collection:
    """The regions, cages, paths or parts of a grid."""
    if isinstance(grid, Given):
        return over(ex.Figures(grid.name, None), lambda key: Figure(grid, key))
    return groups(covered(grid), joined(grid))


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

    def branch() -> Branch:
        index = variable(places.NUMBERS)
        each, entry = ex.In(index, ex.Indices(grid.name, place)), ex.Item(grid.name, place, index)
        if grid.content == Shapes():
            each_copy = ex.In(variable(places.NUMBERS), ex.Range(build.number(1), entry))
            return Branch((each, each_copy), Shape(grid.name, index))
        if grid.content == Compasses():
            return Branch((each,), entry)
        return Branch((each, build.compare("!=", entry, build.number(0))), entry)

    return Collection(lambda: [branch()])

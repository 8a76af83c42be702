"""Grids of figures: cages and paths on the board, and a bank of shapes beside it."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING, ClassVar

from puzzlelang.board import places
from puzzlelang.model import shapes
from puzzlelang.model.grids.content import Content, GivenForm
from puzzlelang.model.grids.lines import FoundPaths, Parts
from puzzlelang.model.grids.tokens import Clue
from puzzlelang.model.grids.values import Numbers

if TYPE_CHECKING:
    from puzzlelang.model.genre import Given

_COPIES = re.compile(r"(?:([1-9][0-9]{0,2})[*x×])?(.+)")


class Cages(Content):
    """Sets of cells, each with a number or without."""

    given_form: ClassVar[GivenForm] = "cages"
    found_form = None
    home = places.FIGURES

    @property
    def found(self) -> Content:
        return Parts(leaves_cells_over=True)

    def clue(self, given: Given, text: str) -> Clue | None:
        return Numbers().clue(given, text)

    def holds(self, given: Given, clue: Clue) -> bool:
        return Numbers().holds(given, clue)

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return [number]


class Paths(Cages):
    given_form = "paths"

    @property
    def found(self) -> Content:
        return FoundPaths(places.LINKS)


class Shapes(Content):
    """A parameter such as `tetrominoes, 2*##/#.`. It is stored as the list of how often each shape is there."""

    given_form = "list"
    found_form = None
    counterpart = "a shape has no place on the board: find `cells` or `parts`, and compare them by `same_shape`"
    home = places.WHOLE

    def clue(self, given: Given, text: str) -> Clue | None:
        copies: Counter[str] = Counter()
        first_patterns: dict[object, str] = {}  # of each shape, however it is turned
        for item in text.split(","):
            match = _COPIES.fullmatch(item)
            if not (match and (patterns := shapes.spelt(match[2], given.tiling))):
                return None
            for pattern in patterns:
                first = first_patterns.setdefault(shapes.identity(pattern, given.tiling), pattern)
                copies[first] += int(match[1] or 1)
        return Clue(tuple(copies.values()), shapes=tuple(copies)) if len(copies) <= shapes.MOST_SHAPES else None

    def holds(self, given: Given, clue: Clue) -> bool:
        return bool(clue.shapes) and len(clue.shapes) == len(clue.entries)

    def clue_choices(self, given: Given, number: str) -> list[str]:
        return ["connected shapes row by row like `##/#.`", "a set like `pentominoes`", "either with `2*` before it"]

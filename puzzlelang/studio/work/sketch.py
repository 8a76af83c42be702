"""The board as the page holds it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlelang.board.places import Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tilings import TILINGS
from puzzlelang.studio.fields import Json, Malformed, get, typed

Tokens = dict[str, dict[Place, str]]
"""The token at some places of each grid: a clue, a region's label, or a mark."""

_LARGEST_PLACE = 10**7


class DrawnFigure(NamedTuple):
    """A cage or a path, and its number if it has one."""

    cells: tuple[Place, ...]
    token: str = ""


@dataclass(frozen=True)
class Sketch:
    """A board as it was typed. It belongs to no genre, so it outlives any change of the rules.

    Its places are numbered as on a board of its `tiling`.
    """

    rows: int
    columns: int
    tokens: Tokens = field(default_factory=dict)
    figures: dict[str, list[DrawnFigure]] = field(default_factory=dict)
    metadata: dict[str, str] = field(default_factory=dict)
    tiling: str = SQUARES.name

    def as_json(self) -> Json:
        figures = {name: [figure._asdict() for figure in grid] for name, grid in self.figures.items()}
        return vars(self) | {"figures": figures}


def read_sketch(source: Json) -> Sketch:
    figures = {
        typed(name, str): [_figure(typed(figure, dict)) for figure in typed(grid, list)]
        for name, grid in get(source, "figures", dict, {}).items()
    }
    metadata = {typed(key, str): typed(text, str) for key, text in get(source, "metadata", dict, {}).items()}
    if (tiling := get(source, "tiling", str, SQUARES.name)) not in TILINGS:
        raise Malformed("`tiling` names no kind of board")
    size = get(source, "rows", int), get(source, "columns", int)
    return Sketch(*size, tokens_in(source, "tokens"), figures, metadata, tiling)


def places_in(source: Json, key: str) -> tuple[Place, ...]:
    return tuple(_place(typed(item, int)) for item in get(source, key, list, []))


def tokens_in(source: Json, key: str) -> Tokens:
    return {
        typed(name, str): {_place(place): typed(token, str) for place, token in typed(grid, dict).items()}
        for name, grid in get(source, key, dict, {}).items()
    }


def _figure(source: Json) -> DrawnFigure:
    return DrawnFigure(places_in(source, "cells"), get(source, "token", str, ""))


def _place(key: str | int) -> Place:
    if not re.fullmatch("[0-9]{1,8}", str(key)) or int(key) > _LARGEST_PLACE:
        raise Malformed("expected a place")
    return int(key)

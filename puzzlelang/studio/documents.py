"""What the page sends, checked for its shape at the door."""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from puzzlelang.board.places import Place
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tilings import TILINGS
from puzzlelang.diagnostics import PuzzlelangError, printable

Json = dict[str, Any]
Tokens = dict[str, dict[Place, str]]
"""The token at some places of each grid: a clue, a region's label, or a mark."""

_T = TypeVar("_T")
_MOST_PLACE = 10**7


class Malformed(Exception):
    """A request that our page would not send."""


class Access(NamedTuple):
    """The folder of the specs that rules may build on, and a stamp that changes whenever one of those does."""

    folder: Path | None = None
    stamp: tuple[tuple[str, int], ...] = ()


class Rules(NamedTuple):
    """A spec's text with its modifiers and the rules that are switched off. Without a `name`, its title gives one."""

    text: str
    name: str = ""
    modifiers: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    access: Access = Access()

    def as_json(self) -> Json:
        return {"text": self.text, "name": self.name, "modifiers": [*self.modifiers], "without": [*self.without]}


class Figure(NamedTuple):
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
    figures: dict[str, list[Figure]] = field(default_factory=dict)
    metadata: dict[str, str] = field(default_factory=dict)
    tiling: str = SQUARES.name

    def as_json(self) -> Json:
        figures = {name: [figure._asdict() for figure in grid] for name, grid in self.figures.items()}
        return vars(self) | {"figures": figures}


def typed(value: object, kind: type[_T]) -> _T:
    if type(value) is not kind:
        raise Malformed(f"expected a {kind.__name__}")
    if isinstance(value, str):  # JSON can spell half a surrogate pair, which no file or reply can hold
        return cast(_T, value.encode(errors="replace").decode())
    return value


def get(source: Json, key: str, kind: type[_T], default: _T | None = None) -> _T:
    """The field of that type. Without a default, it must be there."""
    value = source.get(key)
    try:
        return typed(default if value is None else value, kind)
    except Malformed as error:
        raise Malformed(f"`{key}`: {error}") from None


def texts(source: Json, key: str) -> tuple[str, ...]:
    return tuple(typed(item, str) for item in get(source, key, list, []))


def data_in(source: Json) -> bytes:
    try:
        return b64decode(get(source, "data", str), validate=True)
    except ValueError:
        raise Malformed("`data` is not base64") from None


def places_in(source: Json, key: str) -> tuple[Place, ...]:
    return tuple(_place(typed(item, int)) for item in get(source, key, list, []))


def grids_in(source: Json, key: str, read: Callable[[object], _T]) -> dict[str, dict[Place, _T]]:
    return {
        typed(name, str): {_place(place): read(value) for place, value in typed(grid, dict).items()}
        for name, grid in get(source, key, dict, {}).items()
    }


def tokens_in(source: Json, key: str) -> Tokens:
    return grids_in(source, key, lambda token: typed(token, str))


def read_rules(source: Json, access: Access) -> Rules:
    name = re.sub(r"[^\w .'-]", "-", get(source, "name", str, ""))[:100]
    return Rules(get(source, "text", str), name, texts(source, "modifiers"), texts(source, "without"), access)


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


def error_json(error: PuzzlelangError, file: str = "") -> Json:
    """An error for the page. It has a `line` if it lies in `file`, and names any other file that it lies in."""
    result: Json = {"message": printable(error.message), "hint": printable(error.hint)}
    span = error.span
    if span and span.line and span.file == file:
        before, within = span.text[: span.column - 1], span.text[span.column - 1 :][: span.length]
        result |= {"line": span.line, "start": _utf16_length(before), "length": _utf16_length(within)}
    elif span and span.line:
        result["where"] = printable(f"{Path(span.file).name}, line {span.line}")
    return result


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _figure(source: Json) -> Figure:
    return Figure(places_in(source, "cells"), get(source, "token", str, ""))


def _place(key: str | int) -> Place:
    if not re.fullmatch("[0-9]{1,8}", str(key)) or int(key) > _MOST_PLACE:
        raise Malformed("expected a place")
    return int(key)

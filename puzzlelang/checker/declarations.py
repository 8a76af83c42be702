"""Checks `given` and `find` declarations."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from puzzlelang.board import places
from puzzlelang.board.places import Kind
from puzzlelang.checker.values import Argument
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Clue, Given, GivenForm, Symbol, Unknown, UnknownForm
from puzzlelang.support.limits import MAX_NUMBER
from puzzlelang.syntax import nodes

Check = Callable[[nodes.Expression], Argument]
Choice = TypeVar("Choice")

_METADATA = ("genre", "title", "author", "source", "expect", "rows", "columns")
_ARROWS = {"arrow": places.ORTHOGONAL, "diagonal arrow": places.ORTHOGONAL + places.DIAGONAL}
_FIGURES: dict[str, GivenForm] = {"regions": "regions", "cages": "cages", "paths": "paths"}
_GIVEN: dict[str, GivenForm] = {"number": "number", "list": "list", "letter": "letter", "holes": "holes"}
_GIVEN |= {"arrow": "arrow", "diagonal arrow": "arrow", **_FIGURES}
_PLACES = {
    "cells": places.CELLS,
    "every cell": places.CELLS,
    "vertices": places.VERTICES,
    "links": places.LINKS,
    "edges": places.EDGES,
    "points": places.POINTS,
    **{side.value: frozenset({side}) for side in places.INWARD},
}
_FOUND: dict[str, tuple[UnknownForm, Kind]] = {
    "cells": ("set", places.CELLS),
    "vertices": ("set", places.VERTICES),
    "links between cells": ("line", places.LINKS),
    "links between vertices": ("line", places.EDGES),
    "double links between cells": ("line", places.LINKS),
    "double links between vertices": ("line", places.EDGES),
    "number": ("number", places.CELLS),
    "parts": ("parts", places.LINKS),
}


def check_given(declared: nodes.Given, check: Check) -> Given:
    symbols, content = _split(declared)
    form: GivenForm = _choose(content.words, _GIVEN, "a given grid") if content else "symbols"
    given = Given(declared.name.text, form, _where(declared, form), declared.name.span, symbols)
    given = replace(given, full=declared.on is not None and declared.on.text == "every cell")
    if symbols and (declared.on is None or form in _FIGURES):
        hint = "give them a line of their own, with `on cells`"
        raise PuzzlelangError("symbols need a grid to stand in", declared.name.span, hint)
    if content and form == "arrow":
        given = replace(given, arrows=_ARROWS[content.words.text])
    if content and content.extra:
        if form != "number" or declared.on is None:
            raise PuzzlelangError("only a number in a grid can have an arrow", content.extra.span)
        given = replace(given, arrows=_choose(content.extra, _ARROWS, "a number"))
    if content and content.limits:
        if form not in ("number", "list", "cages", "paths"):
            raise PuzzlelangError("only numbers have a range", content.limits[0].span)
        low = check(content.limits[0]).constant(0, MAX_NUMBER)
        given = replace(given, limits=(low, check(content.limits[1]).constant(low, MAX_NUMBER)))
    if (content and content.with_symbols) or not all(isinstance(each, nodes.Number) for each in declared.default):
        raise PuzzlelangError("this cannot be given", declared.name.span)
    if declared.default:
        if given.kind != places.WHOLE or (form == "number" and len(declared.default) > 1):
            message = "only a parameter has a default, and only a list has several numbers"
            raise PuzzlelangError(message, declared.default[-1].span, "as in `given stars: number = 1`")
        for number in declared.default:
            check(number).constant(*given.limits or (0, MAX_NUMBER))
        given = replace(given, default=Clue(tuple(number.value for number in declared.default)))
    return given


def check_find(declared: nodes.Find, check: Check) -> Unknown:
    name, span = declared.name.text, declared.name.span
    if declared.formula is not None:
        _split(declared)
        formula = check(declared.formula)
        kind = formula.area().kind
        if declared.hidden or not (kind in (places.CELLS, places.VERTICES) or places.ends_of(kind)):
            raise PuzzlelangError("this cannot be drawn as an answer grid", formula.span, "name it with `let`")
        return Unknown(name, "line" if places.ends_of(kind) else "set", kind, span, formula=formula.area())
    blank = any(content.words.text == "blank" and not content.token for content in declared.contents)
    contents = tuple(content for content in declared.contents if content.words.text != "blank" or content.token)
    symbols, content = _split(replace(declared, contents=contents))
    if bool(symbols) == bool(content):
        raise PuzzlelangError("an unknown holds either symbols or one other thing", span, "use two `find` lines")
    form, kind = _choose(content.words, _FOUND, "an unknown") if content else ("symbols", places.CELLS)
    if blank and form not in ("number", "symbols"):
        raise PuzzlelangError("only numbers and symbols can be left blank", span, "remove `or blank`")
    if content and content.extra:
        diagonal = {"diagonals": places.ALL_LINKS if kind == places.LINKS else places.ALL_EDGES}
        kind = _choose(content.extra, diagonal if form == "line" else {}, "this unknown")
    double = bool(content and content.words.text.startswith("double"))
    unknown = Unknown(name, form, kind, span, declared.hidden, symbols, blank, double)
    if declared.on is not None:
        unknown = _placed(unknown, check(declared.on))
    if content and content.limits:
        if form != "number":
            raise PuzzlelangError("only numbers have a range", content.limits[0].span)
        low, high = (check(limit).number() for limit in content.limits)
        if isinstance(low, ex.Int) and isinstance(high, ex.Int) and low.value > high.value:
            raise PuzzlelangError("this range holds no number", content.limits[1].span, "put the smaller number first")
        return replace(unknown, low=low, high=high)
    if content and form == "number" and unknown.kind != places.LETTERS:
        raise PuzzlelangError("the numbers need a range", content.words.span, "write `number from 1 to 9`")
    return unknown


def _placed(unknown: Unknown, on: Argument) -> Unknown:
    if unknown.form == "parts":
        raise PuzzlelangError("parts cover the whole board", on.span, "leave cells out with the `holes` modifier")
    area = on.area(None if unknown.form in ("number", "symbols") else unknown.kind)
    if unknown.form in ("number", "symbols"):
        ciphers = isinstance(area, ex.Every) and unknown.form == "number" and unknown.hidden and not unknown.blank
        if area.kind not in (places.CELLS, places.VERTICES) and not (area.kind == places.LETTERS and ciphers):
            raise on.misfit(
                "a set of cells or of vertices",
                "letters take `find hidden code: number on letters`" if area.kind == places.LETTERS else "",
            )
        unknown = replace(unknown, kind=area.kind)
    return unknown if isinstance(area, ex.Every) and area.kind == unknown.kind else replace(unknown, area=area)


def _where(declared: nodes.Given, form: GivenForm) -> Kind:
    if form in (*_FIGURES, "holes"):
        if declared.on:
            raise PuzzlelangError(f"{form} are always made of cells", declared.on.span, "remove `on ...`")
        return places.CELLS if form == "holes" else places.FIGURES
    if declared.on:
        return _choose(declared.on, _PLACES, "a place for clues")
    if form not in ("number", "list"):
        raise PuzzlelangError(f"`{declared.name.text}` needs a place", declared.name.span, "add `on cells`")
    return places.WHOLE


def _split(declared: nodes.Given | nodes.Find) -> tuple[tuple[Symbol, ...], nodes.Content | None]:
    """The symbols, and the one other content if there is one."""
    if declared.name.text.casefold() in _METADATA:
        message = f"`{declared.name.text}` has its own meaning in a puzzle file"
        raise PuzzlelangError(message, declared.name.span, "pick another name")
    symbols: list[Symbol] = []
    others = [content for content in declared.contents if not content.token]
    for content in declared.contents:
        if token := content.token:
            if not re.fullmatch(r"(?!//)[^\s,|?.:\d]+", token.text) or not token.text.isprintable():
                hint = "use no digit, no space and none of `. , : ? |`"
                raise PuzzlelangError("this cannot be a symbol's token", token.span, hint)
            if token.text in (symbol.token for symbol in symbols):
                raise PuzzlelangError("two symbols share this token", token.span, "pick another")
            symbols.append(Symbol(content.words.text, token.text))
    if len(others) > 1:
        hint = f'declare a second grid, or make it a symbol with a token: `{others[1].words.text} "x"`'
        raise PuzzlelangError("a grid holds one kind of thing beside its symbols", others[1].words.span, hint)
    return tuple(symbols), others[0] if others else None


def _choose(words: nodes.Name, choices: dict[str, Choice], what: str) -> Choice:
    if words.text not in choices:
        listed = ", ".join(f"`{choice}`" for choice in choices)
        hint = did_you_mean(words.text, choices, f"choose from {listed}" if choices else "remove it")
        raise PuzzlelangError(f"`{words.text}` does not describe {what}", words.span, hint)
    return choices[words.text]

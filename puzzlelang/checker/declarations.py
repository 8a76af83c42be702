"""Checks `given` and `find` declarations. Both take the kinds of grid in `model/grids`."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from puzzlelang.board import places
from puzzlelang.board.places import Kind
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.counterparts import no_meaning
from puzzlelang.checker.implications import kind_words
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean
from puzzlelang.model import build, shapes
from puzzlelang.model import expressions as ex
from puzzlelang.model.genre import Clue, Given, Symbol, Unknown
from puzzlelang.model.grids import CONTENTS
from puzzlelang.model.grids.arrows import Arrows, Triangles
from puzzlelang.model.grids.content import Content
from puzzlelang.model.grids.figures import Shapes
from puzzlelang.model.grids.found_clues import FoundClues
from puzzlelang.model.grids.lines import Line, Moves, Parts
from puzzlelang.model.grids.values import Letters, Lists, Members, Numbers
from puzzlelang.support.limits import MAX_NUMBER, MAX_OFFSET
from puzzlelang.syntax import nodes

Choice = TypeVar("Choice")

_METADATA = ("genre", "title", "author", "source", "expect", "rows", "columns")
_ARROWS = {words: content for words, content in CONTENTS.items() if isinstance(content, Arrows)}
_SIDES = {side.value: frozenset({side}) for side in places.INWARD}
_PLACES = {
    "cells": places.CELLS,
    "every cell": places.CELLS,
    "vertices": places.VERTICES,
    "links": places.LINKS,
    "edges": places.EDGES,
    "points": places.POINTS,
    **_SIDES,
}


@dataclass(frozen=True)
class Declarer:
    """`check` checks an expression, and `is_taken` says whether the spec has its own meaning for a side's name."""

    tiling: Tiling
    check: Callable[[nodes.Expression], Argument]
    is_taken: Callable[[str], bool]

    def given(self, declared: nodes.Given) -> Given:
        symbols, written, blank = _split(declared)
        content = self._content(written, "a given grid")
        kind = _where(declared, content)
        full = declared.on is not None and declared.on.text == "every cell"
        if symbols and declared.on is None:
            hint = "give them a line of their own, with `on cells`"
            raise PuzzlelangError("symbols need a grid to stand in", declared.name.span, hint)
        if blank and (full or content.home or kind == places.WHOLE or not (symbols or written)):
            hint = "write `cages`" if isinstance(content, Parts) else "remove `or blank`"
            raise PuzzlelangError("this grid has no blanks to allow", blank.span, hint)
        if written and written.longest:
            raise PuzzlelangError("a given list may have any length", written.longest.span, "remove `of at most ...`")
        given = self._holding(declared, self._extended(content, written, kind), kind, symbols)
        given = replace(given, full=full, limits=self._limits(given, written))
        return replace(given, default=self._default(given, declared)) if declared.default else given

    def _holding(self, declared: nodes.Declaration, content: Content, kind: Kind, symbols: tuple[Symbol, ...]) -> Given:
        """The given grid with that content, at those places."""
        symbols = _with_built_in(content.symbols(self.tiling, kind, found=False), symbols, declared)
        arrows = content.arrows(self.tiling, kind)
        return Given(declared.name.text, content, kind, declared.name.span, symbols, arrows, tiling=self.tiling)

    def _limits(self, given: Given, written: nodes.Content | None) -> tuple[int, int] | None:
        if not (written and written.limits):
            highest = 2 if given.content.valued else 1
            return (1, highest) if given.is_line else None
        if not given.holds_numbers or given.is_line or given.content == Shapes():
            raise PuzzlelangError("only numbers have a range", written.limits[0].span)
        return self._plain_range(written.limits, 0, MAX_NUMBER)

    def _plain_range(self, ends: tuple[nodes.Expression, nodes.Expression], least: int, most: int) -> tuple[int, int]:
        low = self.check(ends[0]).constant(least, most)
        return low, self.check(ends[1]).constant(low, most)

    def _default(self, given: Given, declared: nodes.Given) -> Clue:
        items = declared.default
        if not given.is_parameter or (given.form == "number" and len(items) > 1):
            message = "only a parameter has a default, and only a list has several numbers"
            raise PuzzlelangError(message, items[-1].span, "as in `given stars: number = 1`")
        if given.content == Shapes():
            return self._default_bank(given, declared)
        for item in items:
            if not isinstance(item, nodes.Number):
                raise PuzzlelangError("a default is written as a plain number", item.span)
        return Clue(tuple(self.check(item).constant(*given.limits or (0, MAX_NUMBER)) for item in items))

    def _default_bank(self, given: Given, declared: nodes.Given) -> Clue:
        items = declared.default
        texts = ["" if isinstance(item, nodes.Number) else shapes.from_spec(item.text, self.tiling) for item in items]
        faulty = [item for item, text in zip(items, texts, strict=True) if not given.content.clue(given, text)]
        if faulty or not (bank := given.content.clue(given, ",".join(texts))):
            hint = f'write a connected pattern such as "##/#.", or one of {", ".join(shapes.SETS)}'
            raise PuzzlelangError("this is no shape", (faulty or items)[0].span, hint)
        return bank

    def derived(self, declared: nodes.Find, formula: Argument) -> Unknown:
        _check_name(declared.name)
        kind = formula.area().kind
        if declared.hidden or not (kind in (places.CELLS, places.VERTICES) or places.ends_of(kind)):
            raise PuzzlelangError("this cannot be drawn as an answer grid", formula.span, "name it with `let`")
        content, name = Line(kind) if places.ends_of(kind) else Members(kind), declared.name
        return Unknown(name.text, content, kind, name.span, formula=formula.area(), tiling=self.tiling)

    def unknown(self, declared: nodes.Find) -> Unknown:
        name, span = declared.name.text, declared.name.span
        symbols, written, blank = _split(declared)
        content = self._content(written, "an unknown").found
        if written and content.counterpart:
            raise PuzzlelangError(f"{written.words.text} can only be given", written.words.span, content.counterpart)
        if written and written.longest and not isinstance(content, Lists):
            raise PuzzlelangError("only a list has a length", written.longest.span, "remove `of at most ...`")
        content = self._extended(content, written, content.home or places.CELLS)
        if not (symbols or written) or (symbols and content.home):
            raise PuzzlelangError("an unknown holds either symbols or one other thing", span, "use two `find` lines")
        if blank and content.found_form in ("set", "line"):
            raise PuzzlelangError("a set or a line may always leave places out", span, "remove `or blank`")
        unknown = Unknown(name, content, content.home or places.CELLS, span, declared.hidden, tiling=self.tiling)
        if isinstance(content, Parts):
            unknown = replace(unknown, cover=f"{name}_cells" if blank or content.leaves_cells_over else "")
        else:
            unknown = replace(unknown, blank=blank is not None)
        if declared.on is not None:
            unknown = _placed(unknown, self._area(declared.on))
        if written and _is_found_as_clues(content, symbols):
            return self._of_clues(unknown, self._holding(declared, content, unknown.kind, symbols), written)
        built_in = content.symbols(self.tiling, unknown.kind, found=True)
        unknown = replace(unknown, symbols=_with_built_in(built_in, symbols, declared))
        return self._ranged(unknown, written) if written else unknown

    def _of_clues(self, unknown: Unknown, like: Given, written: nodes.Content) -> Unknown:
        """The unknown whose values are the clues that a given grid could hold."""
        is_list, is_letter = isinstance(like.content, Lists), isinstance(like.content, Letters)
        if written.limits is None or (is_list and written.longest is None):
            what = "the lists need a length and a range" if is_list else "the numbers need a range"
            example = "list of at most 2 from 1 to 3" if is_list else f"{written.words.text.split()[0]} from 1 to 3"
            raise PuzzlelangError(what, written.words.span, f"begin with `{example}`")
        if not unknown.kind <= places.ON_BOARD:
            raise PuzzlelangError("a letter stands for one plain number", written.words.span)
        limits = self._plain_range(written.limits, *((1, 26) if is_letter else (0, MAX_NUMBER)))
        longest = self.check(written.longest).constant(1, MAX_OFFSET) if written.longest else 1
        content = FoundClues(replace(like, limits=limits), longest)
        symbols = content.every_symbol()
        if len({symbol.token for symbol in symbols}) < len(symbols):
            raise PuzzlelangError("a symbol has the token of a clue", written.words.span, "pick another")
        return replace(unknown, content=content, symbols=symbols)

    def _ranged(self, unknown: Unknown, written: nodes.Content) -> Unknown:
        if written.limits:
            if unknown.form != "number":
                raise PuzzlelangError("only numbers have a range", written.limits[0].span)
            low, high = (self.check(limit).number() for limit in written.limits)
            if isinstance(low, ex.Int) and isinstance(high, ex.Int) and low.value > high.value:
                hint = "put the smaller number first"
                raise PuzzlelangError("this range holds no number", written.limits[1].span, hint)
            return replace(unknown, low=low, high=high)
        if isinstance(unknown.content, Letters):
            hint = "write `letter from 1 to 3` for A to C"
            raise PuzzlelangError("the letters need a range", written.words.span, hint)
        if unknown.form == "number" and unknown.kind != places.LETTERS:
            raise PuzzlelangError("the numbers need a range", written.words.span, "write `number from 1 to 9`")
        return unknown

    def _content(self, written: nodes.Content | None, what: str) -> Content:
        """The kind that the words before any `with` name."""
        if written is None:
            return Content()
        words, pieces = kind_words(written)
        content = _choose(words, CONTENTS, what)
        if isinstance(content, Moves) != (pieces is not None):
            hint = "write `moves of clues`" if isinstance(content, Moves) else "remove `of ...`"
            raise PuzzlelangError("moves, and only moves, name their pieces", written.words.span, hint)
        if isinstance(content, Triangles) and self.tiling is not SQUARES:
            raise no_meaning("half of a cell", self.tiling, words.span, "write `arrow` for a cell with a direction")
        return content

    def _extended(self, content: Content, written: nodes.Content | None, kind: Kind) -> Content:
        """The kind with what follows `with`: diagonals, an arrow, or symbols."""
        if written is None or not (written.extra or written.with_symbols):
            return content
        if written.extra and isinstance(content, Line) and not isinstance(content, Parts):
            slanted = places.ALL_LINKS if content.links == places.LINKS else places.ALL_EDGES
            return replace(content, links=_choose(written.extra, {"diagonals": slanted}, "a line"))
        if written.extra and written.extra.text == "diagonals":
            raise PuzzlelangError("only a line can have diagonals", written.extra.span, "remove `with diagonals`")
        fits = content == Numbers() or (content == Lists() and written.extra is not None)
        if not (isinstance(content, Numbers) and fits) or kind == places.WHOLE:
            message = "only a number in a grid can have an arrow or a symbol"
            raise PuzzlelangError(message, (written.extra or written.words).span)
        arrow = _choose(written.extra, _ARROWS, "a number") if written.extra else None
        return replace(content, arrow=arrow, tagged=written.with_symbols)

    def _area(self, on: nodes.Expression) -> Argument:
        """After `on`, the sides of the board have names."""
        is_sum = isinstance(on, nodes.Chain) and all(operator.text == "+" for operator in on.operators)
        terms = on.operands if isinstance(on, nodes.Chain) and is_sum else (on,)
        names = [term.text if isinstance(term, nodes.Name) else "" for term in terms]
        if all(name in _SIDES and not self.is_taken(name) for name in names):
            return Argument(build.every(frozenset().union(*map(_SIDES.__getitem__, names))), on.span)
        return self.check(on)


def _is_found_as_clues(content: Content, symbols: tuple[Symbol, ...]) -> bool:
    """Whether a found token is more than one number or one symbol."""
    if isinstance(content, Numbers) and (symbols or content.arrow):
        return True
    return content.found_form is None


def _with_built_in(
    built_in: tuple[Symbol, ...], symbols: tuple[Symbol, ...], declared: nodes.Declaration
) -> tuple[Symbol, ...]:
    """The symbols that the kind brings, and then the spec's."""
    for each in declared.contents:
        if each.token and each.token.text in (symbol.token for symbol in built_in):
            raise PuzzlelangError("two symbols share this token", each.token.span, "pick another")
    return built_in + symbols


def _placed(unknown: Unknown, on: Argument) -> Unknown:
    if isinstance(unknown.content, Parts):
        hint = "write `parts or blank`, or leave cells out with the `holes` modifier"
        raise PuzzlelangError("parts cover the whole board", on.span, hint)
    if isinstance(unknown.content, Line) and on.area().kind == places.CELLS:
        raise on.misfit("a set of links or of edges", "write `links within ...`, or `edges within ...`")
    area = on.area(unknown.content.home)
    if not unknown.content.home:
        is_cipher = isinstance(area, ex.Every) and unknown.content == Numbers() and unknown.hidden and not unknown.blank
        fits = area.kind in (places.CELLS, places.VERTICES, places.LINKS, places.EDGES) or area.kind <= places.OUTSIDE
        if not (area.kind and fits) and not (area.kind == places.LETTERS and is_cipher):
            raise on.misfit(
                "a set of cells, vertices, links, edges or outside places",
                "letters take `find hidden code: number on letters`" if area.kind == places.LETTERS else "",
            )
        unknown = replace(unknown, kind=area.kind)
    return unknown if isinstance(area, ex.Every) and area.kind == unknown.kind else replace(unknown, area=area)


def _where(declared: nodes.Given, content: Content) -> Kind:
    if content.home:
        if declared.on:
            words = next(each.words.text for each in declared.contents if not each.token)
            is_of_cells = content.given_form in ("regions", "cages", "paths", "holes")
            message = f"{words} are always made of cells" if is_of_cells else f"`{words}` says where they are"
            raise PuzzlelangError(message, declared.on.span, "remove `on ...`")
        return places.FIGURES if content.given_form == "regions" else content.home
    if declared.on:
        return _choose(declared.on, _PLACES, "a place for clues")
    if content not in (Numbers(), Lists()):
        raise PuzzlelangError(f"`{declared.name.text}` needs a place", declared.name.span, "add `on cells`")
    return places.WHOLE


def _split(declared: nodes.Declaration) -> tuple[tuple[Symbol, ...], nodes.Content | None, nodes.Name | None]:
    """The symbols, the one other content if there is one, and the word `blank` if it is there."""
    _check_name(declared.name)
    symbols: list[Symbol] = []
    others = [content for content in declared.contents if not content.token and content.words.text != "blank"]
    blank = next((each.words for each in declared.contents if not each.token and each not in others), None)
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
    return tuple(symbols), others[0] if others else None, blank


def _check_name(name: nodes.Name) -> None:
    if name.text.casefold() in _METADATA:
        raise PuzzlelangError(f"`{name.text}` has its own meaning in a puzzle file", name.span, "pick another name")


def _choose(words: nodes.Name, choices: dict[str, Choice], what: str) -> Choice:
    if words.text not in choices:
        listed = ", ".join(f"`{choice}`" for choice in choices)
        hint = did_you_mean(words.text, choices, f"choose from {listed}" if choices else "remove it")
        raise PuzzlelangError(f"`{words.text}` does not describe {what}", words.span, hint)
    return choices[words.text]

"""Pens for the unknowns. They draw what marks decide; what they cannot draw, they leave out."""

from __future__ import annotations

import re
from dataclasses import dataclass

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.claims import Claims
from puzzlelang.formats.penpa.drawing import (
    Drawing,
    Glyph,
    PageText,
    Stroke,
    edge_at,
    is_side,
    spots_of,
    stroke_through,
)
from puzzlelang.formats.penpa.glyphs import (
    GLYPHS,
    NOTHING,
    arrowheads,
    draw_glyph,
    glyphs_of,
    meanings,
    take_edge,
    take_glyph,
)
from puzzlelang.formats.penpa.texts import text_of, token_in
from puzzlelang.model.genre import Genre, Unknown
from puzzlelang.model.grids.found_clues import FoundClues
from puzzlelang.model.grids.lines import outward
from puzzlelang.model.grids.tokens import DOUBLE, OFF, ON, Allowed
from puzzlelang.model.grids.values import Numbers

GridMarks = dict[Place, Allowed]
_CHECKED_LOOKS = ("star", "bulb", "tent")


@dataclass
class ValuePen:
    """Draws a set, numbers or symbols: the values with `glyphs` as those, and others as text if it `writes`."""

    unknown: Unknown
    glyphs: dict[int | None, tuple[Glyph, ...]]
    writes: bool

    def draw(self, marks: GridMarks, board: Board, drawing: Drawing) -> None:
        for place, allowed in marks.items():
            spot, value = board.slot(place), next(iter(allowed), None)
            if len(allowed) == 1 and value in self.glyphs:
                draw_glyph(drawing, spot, self.glyphs[value][0], styles.SOLVING)
            elif self.writes and len(allowed) == 1 and value is not None:
                drawing.texts[spot] = self._text(value)._replace(style=styles.GREEN)
            elif self.writes and self.unknown.content == Numbers() and allowed <= set(range(1, 10)):
                drawing.texts[spot] = PageText("".join(map(str, allowed)), styles.GREEN, styles.CANDIDATES)

    def take(self, drawing: Drawing, board: Board) -> GridMarks:
        values, known = list(self.glyphs), meanings(list(self.glyphs.values()))
        marks: GridMarks = {}
        for spot, place in spots_of(board, board.places(self.unknown.kind)).items():
            if self.writes and spot in drawing.texts and (allowed := self._parse(drawing.texts[spot])):
                marks[place] = allowed
                del drawing.texts[spot]
            elif (index := take_glyph(drawing, spot, known)) is not None:
                marks[place] = frozenset({values[index]})
        return marks

    def _text(self, value: int) -> PageText:
        content = self.unknown.content
        if isinstance(content, FoundClues) and (clue := self.unknown.symbols[value].clue) is not None:
            return text_of(content.like.content.spelt(clue))
        return PageText(content.token(self.unknown, value))

    def _parse(self, text: PageText) -> Allowed | None:
        content = self.unknown.content
        if self.unknown.form == "symbols" or content.numerals or text.text.isalpha():
            token = token_in(text, content.like) if isinstance(content, FoundClues) else text.text
            value = content.value(self.unknown, token)
            return None if value is None else frozenset({value})
        if not re.fullmatch("-?[0-9]{1,9}", text.text) or text.mode in (styles.SMALL, styles.MEDIUM, styles.CLUSTER):
            return None
        if text.mode == styles.CANDIDATES and text.text.isdigit():
            return frozenset(map(int, text.text))
        return frozenset({int(text.text)})


@dataclass
class LinePen:
    """Draws a line, with a cross on each link or edge that it does not use, and arrowheads if it is directed."""

    unknown: Unknown

    @property
    def tool(self) -> str:
        return "lineE" if self.unknown.kind <= places.ALL_EDGES else "line"

    def draw(self, marks: GridMarks, board: Board, drawing: Drawing) -> None:
        strokes = drawing.edges if self.tool == "lineE" else drawing.lines
        for link, allowed in marks.items():
            spot = board.slot(link)
            if self.unknown.directed and None not in allowed:
                strokes[stroke_of(board, link)] = styles.SOLVING
                if allowed in (ON, DOUBLE):
                    draw_arrowhead(drawing, board, link, 1 if allowed == ON else 2)
            elif allowed in (ON, DOUBLE):
                strokes[stroke_of(board, link)] = styles.SOLVING if allowed == ON else styles.DOUBLE
            elif allowed == OFF and is_side(spot):
                drawing.crosses[spot] = self.tool

    def take(self, drawing: Drawing, board: Board) -> GridMarks:
        strokes = drawing.edges if self.tool == "lineE" else drawing.lines
        if not (strokes or drawing.crosses):
            return {}
        if self.unknown.directed:
            values = dict.fromkeys(styles.SOLID, ON | DOUBLE)  # either way, until an arrowhead says which
        else:
            values = dict.fromkeys(styles.SOLID, ON) | ({styles.DOUBLE: DOUBLE} if self.unknown.double else {})
        marks: GridMarks = {}
        for link in board.places(self.unknown.kind):
            stroke, spot = stroke_of(board, link), board.slot(link)
            if strokes.get(stroke) in values:
                marks[link] = values[strokes.pop(stroke)]
                if self.unknown.directed and (value := take_arrowhead(drawing, board, link)):
                    marks[link] = frozenset({value})
            elif is_side(spot) and drawing.crosses.get(spot) == self.tool:
                marks[link] = OFF
                del drawing.crosses[spot]
        return marks


@dataclass
class PartsPen:
    """Draws the borders between parts, and a short line across each link within one."""

    unknown: Unknown

    def draw(self, marks: GridMarks, board: Board, drawing: Drawing) -> None:
        for link in marks.keys() & board.places(places.LINKS):
            if marks[link] == OFF:
                drawing.edges[edge_at(board.slot(link))] = styles.SOLVING
            else:
                drawing.lines[stroke_of(board, link)] = styles.SHORT

    def take(self, drawing: Drawing, board: Board) -> GridMarks:
        marks: GridMarks = {}
        for spot, link in spots_of(board, board.places(places.LINKS)).items():
            if take_edge(drawing, edge_at(spot)):
                marks[link] = OFF
            elif drawing.lines.get(stroke_of(board, link)) == styles.SHORT:
                marks[link] = ON
                del drawing.lines[stroke_of(board, link)]
        return marks


MarkPen = ValuePen | LinePen | PartsPen


def mark_pens(genre: Genre) -> dict[str, MarkPen]:
    """A pen for each shown unknown that can be drawn so that no other is mistaken for it."""
    pens: dict[str, MarkPen] = {}
    claims = Claims()
    for unknown in sorted(genre.shown, key=lambda unknown: (unknown.formula is not None, unknown.form != "set")):
        if unknown.form == "line":
            if claims.claim(LinePen(unknown).tool):
                pens[unknown.name] = LinePen(unknown)
        elif unknown.form == "parts":
            if claims.claim("lineE"):
                pens[unknown.name] = PartsPen(unknown)
        elif unknown.kind <= places.EVERYWHERE:
            pens[unknown.name] = _value_pen(genre, unknown, claims)
    return pens


def _value_pen(genre: Genre, unknown: Unknown, claims: Claims) -> ValuePen:
    wished: dict[int | None, tuple[Glyph, ...]] = {
        index: glyphs_of(genre, unknown, symbol) for index, symbol in enumerate(unknown.symbols)
    }
    if unknown.form == "set":
        look = genre.looks.get(unknown.name, "")
        is_shading = look not in _CHECKED_LOOKS and unknown.kind == places.CELLS and claims.claim("shaded")
        wished[1] = GLYPHS["shaded"] if is_shading else GLYPHS.get(look, GLYPHS["black dot"])
    if unknown.kind == places.CELLS:
        wished[None] = (NOTHING, *(GLYPHS["cross"] if unknown.form == "set" else ()))
    glyphs = {value: choice for value, choice in wished.items() if choice and claims.claim(choice[0])}
    needs_text = unknown.form == "number" or any(index not in glyphs for index in range(len(unknown.symbols)))
    return ValuePen(unknown, glyphs, needs_text and claims.claim(("text", unknown.kind)))


def draw_arrowhead(drawing: Drawing, board: Board, link: Place, value: int) -> None:
    """Shows which way a directed link with this value runs, if Penpa+ has a sign for that."""
    if glyphs := _arrowheads(board, link)[value]:
        drawing.symbols[board.slot(link)] = glyphs[0]


def take_arrowhead(drawing: Drawing, board: Board, link: Place) -> int | None:
    """The value of a directed link by its arrowhead, if it has one."""
    known = {glyph: value for value, glyphs in _arrowheads(board, link).items() for glyph in glyphs}
    return take_glyph(drawing, board.slot(link), known)


def _arrowheads(board: Board, link: Place) -> dict[int, tuple[Glyph, ...]]:
    axis = board.tiling.axis(link)
    return {outward(way): arrowheads(board.tiling, way) for way in (axis, axis.opposite)}


def stroke_of(board: Board, link: Place) -> Stroke:
    if board.wraps:  # its ends may lie on opposite sides
        return stroke_through(board.slot(link), board.tiling.axis(link))
    one, other = sorted(map(board.slot, board.ends(link)))
    return one, other

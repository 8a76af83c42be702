"""Pens for the givens. A pen draws one grid into a drawing, and takes it out of one again."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import HIDDEN, Draft
from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.claims import Claims
from puzzlelang.formats.penpa.drawing import Drawing, Glyph, PageText, Spot, Stroke, edge_at, spots_of
from puzzlelang.formats.penpa.glyphs import (
    ARROW_GLYPHS,
    GLYPHS,
    SPLIT_BLOCK,
    draw_glyph,
    glyphs_of,
    meanings,
    take_edge,
    take_glyph,
)
from puzzlelang.formats.penpa.mark_pens import draw_arrowhead, stroke_of, take_arrowhead
from puzzlelang.formats.penpa.texts import text_of, token_in
from puzzlelang.formats.tokens import parse_clue
from puzzlelang.model.genre import Clue, Genre, Given
from puzzlelang.model.grids.values import Numbers
from puzzlelang.model.puzzle import Puzzle, regions_from

CENTRE, UPPER_LEFT, UPPER_RIGHT, LOWER_LEFT, LOWER_RIGHT = -1, 0, 1, 2, 3
"""The slots for text at a place. Only a cell has the corners."""
_SLOTS = {"small": UPPER_LEFT, "upper right": UPPER_RIGHT, "lower left": LOWER_LEFT}
_WORDLESS = ("symbols", "arrow")  # the forms of the grids that glyphs alone may show
_RINGS = meanings([GLYPHS["white circle"] + GLYPHS["white square"]])
_DARK = meanings([GLYPHS["block"]])
_PATH_TOOLS = {"thermometer": "thermo", "arrow": "arrows"}


@dataclass
class TokenPen:
    """Draws a grid's symbols and bare arrows as `glyphs`, and its other clues as text in the first of `slots`."""

    given: Given
    genre: Genre
    glyphs: dict[Clue, tuple[Glyph, ...]]
    slots: tuple[int, ...]

    def draw(self, puzzle: Puzzle, drawing: Drawing) -> None:
        for place, clue in puzzle.clues[self.given.name].items():
            spot = puzzle.board.slot(place)
            if clue in self.glyphs:
                draw_glyph(drawing, spot, self.glyphs[clue][0], styles.BOLD)
            elif self.slots[:1] == (CENTRE,):
                self._write_in_centre(drawing, puzzle.board, place, clue)
            elif self.slots:
                drawing.corners[spot, self.slots[0]] = PageText(self.given.token(clue))
                if self._look in ("upper right", "lower left"):
                    drawing.symbols[spot] = SPLIT_BLOCK

    def take(self, drawing: Drawing, draft: Draft) -> None:
        clues, known = list(self.glyphs), meanings(list(self.glyphs.values()))
        for spot, place in spots_of(draft.board, self.given.places(draft.board)).items():
            clue = self._take_text(drawing, spot, place, draft.board)
            if self._look in ("circled", "boxed") and take_glyph(drawing, spot, _RINGS) is not None:
                clue = clue or HIDDEN
            if clue and self._look == "on black":
                take_glyph(drawing, spot, _DARK)
            may_lack_symbol = clue is None or (self.given.content == Numbers(tagged=True) and not clue.symbol)
            if may_lack_symbol and known and (index := take_glyph(drawing, spot, known)) is not None:
                clue = clues[index]._replace(entries=clue.entries if clue else ())
            if clue:
                draft.put(self.given.name, place, clue)

    @property
    def _look(self) -> str | None:
        return self.genre.looks.get(self.given.name)

    @property
    def _stacks(self) -> bool:
        """Whether each entry of a list has a cell of its own, outside the board."""
        return self.given.form == "list" and self.given.kind <= places.OUTSIDE

    def _write_in_centre(self, drawing: Drawing, board: Board, place: Place, clue: Clue) -> None:
        spot, spelt = board.slot(place), self.given.content.spelt(clue)
        if glyphs := self.glyphs.get(Clue(symbol=clue.symbol)):  # a number on its symbol
            draw_glyph(drawing, spot, glyphs[0], styles.BOLD)
            name = next(symbol.name for symbol in self.given.symbols if symbol.token == clue.symbol)
            style = styles.WHITE if self.genre.looks.get(name, "").startswith(("black", "block")) else styles.BLACK
            drawing.texts[spot] = text_of(spelt._replace(symbol=None))._replace(style=style)
        elif self._stacks and not clue.arrow and not clue.symbol:
            for entry, outer in zip(reversed(spelt.entries), _outward(board, place), strict=False):
                drawing.texts[outer] = PageText(str(entry))
        else:
            ringed = self._look == "circled" or board.sort(place) not in places.CELLS | places.OUTSIDE
            drawing.texts[spot] = text_of(spelt)._replace(style=styles.CIRCLED if ringed else styles.BLACK)
            if self._look == "on black":
                draw_glyph(drawing, spot, GLYPHS["block"][0], styles.BOLD)

    def _take_text(self, drawing: Drawing, spot: Spot, place: Place, board: Board) -> Clue | None:
        for slot in self.slots:
            if slot != CENTRE:
                if (spot, slot) in drawing.corners and (clue := self._parse(drawing.corners[spot, slot])):
                    del drawing.corners[spot, slot]
                    return clue
            elif spot in drawing.texts and (clue := self._parse(drawing.texts[spot])):
                del drawing.texts[spot]
                outer = _outward(board, place, 1) if self._stacks else iter(())
                while (further := next(outer, None)) in drawing.texts and (more := self._parse(drawing.texts[further])):
                    clue = clue._replace(entries=more.entries + clue.entries)
                    del drawing.texts[further]
                return clue
        return None

    def _parse(self, text: PageText) -> Clue | None:
        with suppress(PuzzlelangError):
            return parse_clue(self.given, token_in(text, self.given), self.genre)
        return None


@dataclass
class BorderPen:
    """Draws regions with bold lines between them."""

    given: Given

    def draw(self, puzzle: Puzzle, drawing: Drawing) -> None:
        for link in puzzle.borders(self.given.name):
            drawing.edges[edge_at(puzzle.board.slot(link))] = styles.BOLD

    def take(self, drawing: Drawing, draft: Draft) -> None:
        links = spots_of(draft.board, draft.board.places(places.LINKS))
        draft.put_regions(self.given.name, {link for spot, link in links.items() if take_edge(drawing, edge_at(spot))})


@dataclass
class FigurePen:
    """Draws cages, paths or dashed regions with a `tool` of Penpa+, and each number in the first cell's corner."""

    given: Given
    genre: Genre
    tool: str

    def draw(self, puzzle: Puzzle, drawing: Drawing) -> None:
        for figure, cells in puzzle.figures[self.given.name].items():
            drawing.figures[self.tool].append(list(map(puzzle.board.slot, cells)))
            if clue := puzzle.clues[self.given.name].get(figure):
                drawing.corners[puzzle.board.slot(cells[0]), UPPER_LEFT] = PageText(self.given.token(clue))

    def take(self, drawing: Drawing, draft: Draft) -> None:
        name, spots = self.given.name, spots_of(draft.board, draft.board.cells)
        drawn = drawing.figures[self.tool]
        drawing.figures[self.tool] = [figure for figure in drawn if not spots.keys() >= set(figure)]
        figures = [[spots[spot] for spot in figure] for figure in drawn if spots.keys() >= set(figure)]
        if self.given.form == "regions":
            self._put_regions(figures, draft)
            return
        draft.figures[name] = {}
        for index, cells in enumerate(figures):
            ordered = tuple(cells if self.given.form == "paths" else sorted(set(cells)))
            draft.figures[name][places.figure(index)] = ordered
            corner = draft.board.slot(ordered[0]), UPPER_LEFT
            if corner not in drawing.corners:
                continue
            with suppress(PuzzlelangError):  # a text that is no clue stays, and is reported
                if clue := parse_clue(self.given, drawing.corners[corner].text, self.genre):
                    draft.put(name, places.figure(index), clue)
                    del drawing.corners[corner]

    def _put_regions(self, figures: list[list[Place]], draft: Draft) -> None:
        labels: dict[Place, int] = {}
        for index, cells in enumerate(figures):
            for cell in cells:
                if labels.setdefault(cell, index) != index:
                    raise PuzzlelangError(
                        f"two cages overlap at {draft.board.name(cell)}, which `{self.given.name}` cannot hold"
                    )
        if loose := draft.board.cells - labels.keys():
            draft.warnings.append(
                f"each cell outside the cages, such as {draft.board.name(min(loose))}, is a region of its own"
            )
        draft.figures[self.given.name] = regions_from(
            (cell, labels.get(cell, -cell)) for cell in sorted(draft.board.cells)
        )


@dataclass
class GivenLinePen:
    """Draws a given line in bold black, with arrowheads if it is directed."""

    given: Given

    def draw(self, puzzle: Puzzle, drawing: Drawing) -> None:
        for link, clue in puzzle.clues[self.given.name].items():
            self._strokes(drawing)[stroke_of(puzzle.board, link)] = styles.BOLD
            if self.given.drawn.directed:
                draw_arrowhead(drawing, puzzle.board, link, int(clue.entries[0]))

    def take(self, drawing: Drawing, draft: Draft) -> None:
        for link in draft.board.places(self.given.kind):
            if self._strokes(drawing).get(stroke := stroke_of(draft.board, link)) != styles.BOLD:
                continue
            value = take_arrowhead(drawing, draft.board, link) if self.given.drawn.directed else 1
            if value:
                del self._strokes(drawing)[stroke]
                draft.put(self.given.name, link, Clue((value,)))

    def _strokes(self, drawing: Drawing) -> dict[Stroke, int]:
        return drawing.edges if self.given.kind <= places.ALL_EDGES else drawing.lines


CluePen = GivenLinePen | TokenPen | BorderPen | FigurePen


def clue_pens(genre: Genre) -> dict[str, CluePen]:
    """A pen for each given that can be drawn so that no other is mistaken for it, in the order of reading."""
    pens: dict[str, CluePen] = {}
    claims = Claims()
    for name, given in sorted(genre.givens.items(), key=lambda item: item[1].form in _WORDLESS):
        look = genre.looks.get(name, "")
        is_single_line = given.is_line and (given.drawn.directed or not given.content.valued)
        if is_single_line and claims.claim("borders" if given.kind <= places.ALL_EDGES else "line"):
            pens[name] = GivenLinePen(given)
        elif given.form == "regions" and look != "dashed" and claims.claim("borders"):
            pens[name] = BorderPen(given)
        elif given.has_figures:
            tool = _PATH_TOOLS.get(look, "nobulbthermo") if given.form == "paths" else "killercages"
            if claims.claim(tool):
                pens[name] = FigurePen(given, genre, tool)
        elif given.form != "holes" and given.kind <= places.EVERYWHERE:
            pens[name] = _token_pen(genre, given, claims)
    # Others often write a region's number in the middle of a cell, where no number of the answer can be meant.
    finds_numbers = any(unknown.form == "number" for unknown in genre.shown)
    for pen in pens.values():
        if isinstance(pen, TokenPen) and pen.slots == (UPPER_LEFT,) and not finds_numbers and claims.claim(CENTRE):
            pen.slots = (UPPER_LEFT, CENTRE)
    return pens


def _token_pen(genre: Genre, given: Given, claims: Claims) -> TokenPen:
    wished = {Clue(symbol=symbol.token): glyphs_of(genre, given, symbol) for symbol in given.symbols}
    if given.form == "arrow":
        wished |= {Clue(arrow=way): ARROW_GLYPHS[way] for way in given.arrows}
    glyphs = {clue: choice for clue, choice in wished.items() if choice and claims.claim(choice[0], given.kind)}
    if given.form in _WORDLESS and len(glyphs) == len(wished):
        return TokenPen(given, genre, glyphs, ())
    slots = [CENTRE]
    if given.kind == places.CELLS:
        favourite = _SLOTS.get(genre.looks.get(given.name, ""), CENTRE)
        slots = [favourite, CENTRE, LOWER_RIGHT, UPPER_RIGHT, LOWER_LEFT, UPPER_LEFT]
    free = next((slot for slot in slots if claims.claim(slot, given.kind)), None)
    return TokenPen(given, genre, glyphs, () if free is None else (free,))


def _outward(board: Board, place: Place, start: int = 0) -> Iterator[Spot]:
    """The cells from an outside place away from the board."""
    (y, x), (v, u) = board.slot(place), board.slot(board.lane(place)[0])
    return ((y + steps * (y - v), x + steps * (x - u)) for steps in count(start))

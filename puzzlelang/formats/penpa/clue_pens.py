"""Pens for the givens. A pen draws one grid into a drawing, and takes it out of one again."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place, Sort
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import Draft
from puzzlelang.formats.penpa import drawing as styles
from puzzlelang.formats.penpa.drawing import Drawing, Glyph, Spot, Stroke, Text, edge_at, spots_of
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
from puzzlelang.formats.tokens import parse_clue, write_clue
from puzzlelang.model.genre import Clue, Genre, Given
from puzzlelang.model.grids.values import Numbers
from puzzlelang.model.puzzle import Puzzle, regions_from

CENTRE = -1
"""The slot of a place's main text. The slots 0 to 3 are the corners of a cell."""
_SLOTS = {"small": 0, "upper right": 1, "lower left": 2}
_RINGS = meanings([GLYPHS["white circle"] + GLYPHS["white square"]])
_DARK = meanings([GLYPHS["block"]])
_CROSSED = {Sort.ACROSS_LINK: Sort.DOWN_EDGE, Sort.DOWN_LINK: Sort.ACROSS_EDGE}  # these share their spots
_FIGURE_TOOLS = {"thermometer": "thermo", "arrow": "arrows"}


@dataclass
class TokenPen:
    """Draws a grid's symbols and bare arrows as `glyphs`, and its other clues as text in the first of `slots`."""

    given: Given
    genre: Genre
    glyphs: dict[Clue, tuple[Glyph, ...]]
    slots: tuple[int, ...]

    def draw(self, puzzle: Puzzle, drawing: Drawing) -> None:
        look = self.genre.looks.get(self.given.name)
        for place, clue in puzzle.clues[self.given.name].items():
            spot = puzzle.board.slot(place)
            if clue in self.glyphs:
                draw_glyph(drawing, spot, self.glyphs[clue][0], styles.BOLD)
            elif self.slots[:1] == (CENTRE,) and (glyphs := self.glyphs.get(Clue(symbol=clue.symbol))):
                draw_glyph(drawing, spot, glyphs[0], styles.BOLD)
                is_dark = self.genre.looks.get(self._symbol_name(clue), "").startswith(("black", "block"))
                drawing.texts[spot] = text_of(clue._replace(symbol=None))._replace(
                    style=styles.WHITE if is_dark else styles.BLACK
                )
            elif self.slots[:1] == (CENTRE,) and self._stacks and not clue.arrow and not clue.symbol:
                for entry, outer in zip(reversed(clue.entries), _outward(puzzle.board, place), strict=False):
                    drawing.texts[outer] = Text(str(entry))
            elif self.slots[:1] == (CENTRE,):
                ringed = look == "circled" or puzzle.board.sort(place) not in places.CELLS | places.OUTSIDE
                drawing.texts[spot] = text_of(clue)._replace(style=styles.CIRCLED if ringed else styles.BLACK)
                if look == "on black":
                    draw_glyph(drawing, spot, GLYPHS["block"][0], styles.BOLD)
            elif self.slots:
                drawing.corners[spot, self.slots[0]] = Text(write_clue(clue))
                if look in ("upper right", "lower left"):
                    drawing.symbols[spot] = SPLIT_BLOCK

    def take(self, drawing: Drawing, draft: Draft) -> None:
        clues, known = list(self.glyphs), meanings(list(self.glyphs.values()))
        look = self.genre.looks.get(self.given.name)
        for spot, place in spots_of(draft.board, self.given.places(draft.board)).items():
            clue = self._take_text(drawing, spot, place, draft.board)
            if look in ("circled", "boxed") and take_glyph(drawing, spot, _RINGS) is not None:
                clue = clue or Clue(("?",))
            if clue and look == "on black":
                take_glyph(drawing, spot, _DARK)
            may_lack_symbol = clue is None or (self.given.content == Numbers(tagged=True) and not clue.symbol)
            if may_lack_symbol and known and (index := take_glyph(drawing, spot, known)) is not None:
                clue = clues[index]._replace(entries=clue.entries if clue else ())
            if clue:
                draft.put(self.given.name, place, clue)

    def _symbol_name(self, clue: Clue) -> str:
        return next(symbol.name for symbol in self.given.symbols if symbol.token == clue.symbol)

    @property
    def _stacks(self) -> bool:
        return self.given.form == "list" and self.given.kind <= places.OUTSIDE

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

    def _parse(self, text: Text) -> Clue | None:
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
                drawing.corners[puzzle.board.slot(cells[0]), 0] = Text(write_clue(clue))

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
            corner = draft.board.slot(ordered[0]), 0
            with suppress(PuzzlelangError):
                if corner in drawing.corners and (
                    clue := parse_clue(self.given, drawing.corners[corner].text, self.genre)
                ):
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
            if value := take_arrowhead(drawing, draft.board, link) if self.given.drawn.directed else 1:
                del self._strokes(drawing)[stroke]
                draft.put(self.given.name, link, Clue((value,)))

    def _strokes(self, drawing: Drawing) -> dict[Stroke, int]:
        return drawing.edges if self.given.kind <= places.ALL_EDGES else drawing.lines


CluePen = GivenLinePen | TokenPen | BorderPen | FigurePen


def clue_pens(genre: Genre) -> dict[str, CluePen]:
    """A pen for each given that can be drawn so that no other is mistaken for it, in the order of reading."""
    pens: dict[str, CluePen] = {}
    used: set[object] = set()

    def claim(thing: object, kind: places.Kind = places.CELLS) -> bool:
        sorts = {_CROSSED.get(sort, sort) for sort in kind}
        wanted = {(thing, sort) for sort in sorts}
        is_free = used.isdisjoint(wanted)
        if is_free:
            used.update(wanted)
        return is_free

    for name, given in sorted(genre.givens.items(), key=lambda item: item[1].form in ("symbols", "arrow")):
        look = genre.looks.get(name, "")
        is_single_line = given.is_line and (given.drawn.directed or not given.content.valued)
        if is_single_line and claim("borders" if given.kind <= places.ALL_EDGES else "line"):
            pens[name] = GivenLinePen(given)
        elif given.form == "regions" and look != "dashed" and claim("borders"):
            pens[name] = BorderPen(given)
        elif given.form in ("regions", "cages", "paths"):
            tool = _FIGURE_TOOLS.get(look, "nobulbthermo") if given.form == "paths" else "killercages"
            if claim(tool):
                pens[name] = FigurePen(given, genre, tool)
        elif given.form != "holes" and given.kind <= places.EVERYWHERE:
            wished = {Clue(symbol=s.token): glyphs_of(genre, given, s) for s in given.symbols}
            wished |= {Clue(arrow=way): ARROW_GLYPHS[way] for way in given.arrows if given.form == "arrow"}
            glyphs = {clue: choice for clue, choice in wished.items() if choice and claim(choice[0], given.kind)}
            slots: tuple[int, ...] = ()
            if given.form not in ("symbols", "arrow") or len(glyphs) < len(wished):
                wishes = (_SLOTS.get(look, CENTRE), CENTRE, 3, 1, 2, 0) if given.kind == places.CELLS else (CENTRE,)
                slots = next(((slot,) for slot in wishes if claim(slot, given.kind)), ())
            pens[name] = TokenPen(given, genre, glyphs, slots)
    # Others often write a region's number in the middle of a cell, where no number of the answer can be meant.
    finds_numbers = any(unknown.form == "number" for unknown in genre.shown)
    for pen in pens.values():
        if isinstance(pen, TokenPen) and pen.slots == (0,) and not finds_numbers and claim(CENTRE):
            pen.slots = (0, CENTRE)
    return pens


def _outward(board: Board, place: Place, start: int = 0) -> Iterator[Spot]:
    """The cells from an outside place away from the board."""
    (y, x), (v, u) = board.slot(place), board.slot(board.lane(place)[0])
    return ((y + steps * (y - v), x + steps * (x - u)) for steps in count(start))

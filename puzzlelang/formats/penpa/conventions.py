"""The ways in which other setters draw a clue, and the lines that they add only for the eye.

Each function takes what it understands out of a drawing. Whatever stays there is reported, never dropped.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, takewhile

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import HIDDEN, Draft
from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.drawing import Drawing, Glyph, PageText, Spot, Stroke, edge_at, is_on_board, spots_of
from puzzlelang.formats.penpa.glyphs import ARROW_GLYPHS, GLYPHS, NOTHING, SURFACE, take_edge
from puzzlelang.formats.tokens import parse_clue, parse_parameter
from puzzlelang.model.genre import Clue, Genre, Given
from puzzlelang.model.grids.tokens import ARROWS

_PLAIN_SHAPE = re.compile("(circle|square|diamond|hexflat|hexpoint)_(LL|L|M|S)")
_HEADINGS = {glyph: direction for direction, glyphs in ARROW_GLYPHS.items() for glyph in glyphs}
_BOAT, _MIDDLE, _WEST_END, _NORTH_END, _EAST_END, _SOUTH_END = range(1, 7)  # the pieces of Penpa+'s ships


def join_arrows(drawing: Drawing, genre: Genre) -> None:
    """A number and an arrow symbol in one cell become one text."""
    with_arrows = [given for given in genre.givens.values() if given.arrows]
    if not with_arrows or any(given.form == "arrow" for given in with_arrows):
        return
    for spot, glyph in list(drawing.symbols.items()):
        text = drawing.texts.get(spot, PageText(""))
        if glyph in _HEADINGS and "_" not in text.text:
            drawing.texts[spot] = text._replace(text=(text.text or "?") + ARROWS[_HEADINGS[glyph]], mode=styles.NORMAL)
            del drawing.symbols[spot]


def number_letters(drawing: Drawing, draft: Draft) -> None:
    """Letters may stand for the numbers of a grid that measures nothing, and so only tells its places apart."""
    genre, texts = draft.genre, {spot: text for spot, text in drawing.texts.items() if text.text}
    are_letters = texts and all(re.fullmatch("[A-Z]", text.text) for text in texts.values())
    grids = list(genre.givens.values())
    if are_letters and len(grids) == 1 and grids[0].form == "number" and not (genre.clue_grids or grids[0].symbols):
        drawing.texts |= {at: text._replace(text=str(places.letter_number(text.text))) for at, text in texts.items()}
        draft.warnings.append("the letters are read as numbers: A as 1, B as 2, and so on")


def add_white_blocks(draft: Draft, name: str, glyphs: dict[Clue, tuple[Glyph, ...]], written: set[Spot]) -> None:
    """A white block may be just a framed cell with a text, even an empty one. `glyphs` are those of the grid."""
    cells = spots_of(draft.board, draft.board.cells)
    for clue in (clue for clue, choice in glyphs.items() if choice == GLYPHS["white block"]):
        for spot in written & cells.keys():
            draft.clues.setdefault(name, {}).setdefault(cells[spot], clue)


def take_backings(drawing: Drawing, draft: Draft, written: set[Spot]) -> None:
    """A colour or a shape that lies behind every number is the setter's style. Without a number, it is a `?`.

    So is an empty text in a ring. `written` are the spots of the texts that have been read as clues.
    """
    numbered = [given for given in draft.genre.givens.values() if given.form in ("number", "list")]
    for given in (given for given in numbered if given.kind <= places.EVERYWHERE - places.OUTSIDE):
        spots, clues = spots_of(draft.board, given.places(draft.board)), draft.clues.get(given.name, {})
        shown = [spot for spot in written & spots.keys() if clues.get(spots[spot], HIDDEN) != HIDDEN]
        bare = {spot for spot, text in drawing.texts.items() if not text.text and text.style in styles.RINGED}
        common = set.intersection(*(_backings(drawing, spot) for spot in shown)) if shown else set()
        is_small = draft.genre.looks.get(given.name) == "small"
        for spot in spots:
            for glyph in _backings(drawing, spot) & common:
                if spot in written or not (is_small or glyph == NOTHING):
                    del (drawing.surfaces if glyph.family == SURFACE else drawing.symbols)[spot]
                    bare.add(spot)
        occupied = {place for grid in draft.clues.values() for place in grid}
        for place in (spots[spot] for spot in bare & spots.keys() if spots[spot] not in occupied):
            draft.put(given.name, place, HIDDEN)


def take_given_borders(drawing: Drawing, draft: Draft) -> None:
    """Bold lines on a board whose answer is drawn as outlines around equal numbers."""
    if "number" in draft.genre.unknowns and draft.genre.looks.get("number") == "outlines":
        links = spots_of(draft.board, draft.board.places(places.LINKS))
        draft.put_given_borders({link for spot, link in links.items() if take_edge(drawing, edge_at(spot))})


def take_parameter(drawing: Drawing, draft: Draft, open_parameters: list[Given]) -> None:
    """Outside the board, a lone number gives the one number that is open, and a row of ships the one list."""
    if len(open_parameters) != 1:
        return
    given, genre = open_parameters[0], draft.genre
    symbols = {spot: glyph for spot, glyph in drawing.symbols.items() if not is_on_board(spot, draft.board)}
    texts = [spot for spot, text in drawing.texts.items() if text.text and not is_on_board(spot, draft.board)]
    if given.form == "list" and (lengths := _take_ships(drawing, symbols)):
        draft.put(given.name, places.PARAMETER, Clue(tuple(lengths)))
        draft.warnings.append(f"the ships outside the board are read as `{given.name}`")
    elif given.form == "number" and len(texts) == 1:
        with suppress(PuzzlelangError):
            text = drawing.texts[texts[0]].text
            draft.put(given.name, places.PARAMETER, parse_parameter(given, text.strip("★☆* "), genre))
            draft.warnings.append(f"the `{text}` outside the board is read as `{given.name}`")
            del drawing.texts[texts[0]]
            counted = {glyph for unknown in genre.shown for glyph in GLYPHS.get(genre.looks.get(unknown.name, ""), ())}
            for spot in (spot for spot, glyph in symbols.items() if glyph in counted):
                del drawing.symbols[spot]


def fill_empty_lines(draft: Draft) -> None:
    """Where puzz.link gives a line without numbers a meaning, a page that was made from such a link shares it."""
    declared = draft.genre.puzzlink
    if declared is None:
        return
    for codec in (codec for codec in declared.codecs if codec.name == "runs"):
        for token in (arg for arg in codec.args if isinstance(arg, str)):
            for given in (given for given in draft.genre.givens.values() if given.kind <= places.OUTSIDE):
                empty = sorted(given.places(draft.board) - draft.clues.get(given.name, {}).keys())
                if empty and (clue := parse_clue(given, token, draft.genre)):
                    draft.clues.setdefault(given.name, {}).update(dict.fromkeys(empty, clue))
                    where = draft.board.name(empty[0])
                    draft.warnings.append(f"a line without a clue, as at the {where}, is read as `{token}`")


def drop_frame(drawing: Drawing, draft: Draft) -> None:
    """Removes bold lines along the rim, unless the answer's line may run there."""
    board = draft.board
    if drawing.edges and not any(unknown.kind & places.EDGES for unknown in draft.genre.shown):
        inner = set(map(board.slot, board.places(places.LINKS)))
        for spot in set(map(board.slot, board.places(places.EDGES))) - inner:
            drawing.edges.pop(edge_at(spot), None)


def drop_ornament(drawing: Drawing, draft: Draft) -> None:
    """Removes the edges that cannot be clues: hairlines, those off the board, guides, and a frame round every clue."""
    board, genre = draft.board, draft.genre
    inner = {edge_at(spot) for spot in spots_of(board, board.places(places.LINKS))}
    ornament = {
        stroke
        for stroke, style in drawing.edges.items()
        if style in styles.HAIRLINES or (stroke not in inner and _is_cell_side(stroke))
    }
    if any(given.form == "list" and given.kind <= places.OUTSIDE for given in genre.givens.values()):
        ornament.update(stroke for guide in _guides(board) if guide <= drawing.edges.keys() for stroke in guide)
    clued = {place for grid in draft.clues.values() for place in grid} & board.cells
    if _sides(board, board.borders(dict.fromkeys(clued, 1))) <= drawing.edges.keys():
        ornament |= _sides(board, board.borders({cell: cell for cell in clued}))
    for stroke in ornament:
        drawing.edges.pop(stroke, None)


def _backings(drawing: Drawing, spot: Spot) -> set[Glyph]:
    colour = {Glyph(SURFACE, drawing.surfaces[spot])} if spot in drawing.surfaces else set()
    shape = drawing.symbols.get(spot)
    return colour | ({shape} if shape and _PLAIN_SHAPE.fullmatch(shape.family) else set())


def _take_ships(drawing: Drawing, symbols: dict[Spot, Glyph]) -> list[int]:
    """The lengths of the whole ships among these symbols, longest first."""
    pieces = {spot: glyph.number for spot, glyph in symbols.items() if glyph.family.startswith("battleship")}
    ships = [[spot] for spot, piece in pieces.items() if piece == _BOAT]
    for first, last, (dy, dx) in ((_WEST_END, _EAST_END, (0, 2)), (_NORTH_END, _SOUTH_END, (2, 0))):
        for y, x in (spot for spot, piece in pieces.items() if piece == first):
            ahead = ((y + steps * dy, x + steps * dx) for steps in count(1))
            length = 2 + len(list(takewhile(lambda spot: pieces.get(spot) == _MIDDLE, ahead)))
            ship = [(y + steps * dy, x + steps * dx) for steps in range(length)]
            if pieces.get(ship[-1]) == last:
                ships.append(ship)
    for spot in {spot for ship in ships for spot in ship}:
        del drawing.symbols[spot]
    return sorted(map(len, ships), reverse=True)


def _is_cell_side(stroke: Stroke) -> bool:
    (y, x), (v, u) = stroke
    return (y == v or x == u) and abs(y - v) + abs(x - u) == 2


def _sides(board: Board, links: Iterable[Place]) -> set[Stroke]:
    return {edge_at(board.slot(link)) for link in links}


def _guides(board: Board) -> Iterator[set[Stroke]]:
    """The gridlines after every fifth row and column, which help a solver count."""
    ys, xs = range(2, 2 * board.rows + 1, 2), range(2, 2 * board.columns + 1, 2)
    yield from ({edge_at((2 * row + 1, x)) for x in xs} for row in range(5, board.rows, 5))
    yield from ({edge_at((y, 2 * column + 1)) for y in ys} for column in range(5, board.columns, 5))

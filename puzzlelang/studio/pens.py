"""How the page may write in each grid of a genre. All of it follows from the grids' declarations.

A pen has a `style`, which names its gestures in the page, and `grids`, each with its `places` and its `keys`.
"""

from __future__ import annotations

from collections.abc import Iterable

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import LAYER, Place
from puzzlelang.formats import write_clue
from puzzlelang.formats.tokens import ARROWS, describe_tokens
from puzzlelang.model.genre import Genre, Given, Symbol, Unknown
from puzzlelang.studio.documents import Json

_NUMBERED = ("number", "list", "cages", "paths")


def pens_of(genre: Genre, board: Board) -> list[Json]:
    """A pen for each grid on the board. The grids outside it share the pen of the first grid of clues."""
    givens = [given for given in genre.givens.values() if given.kind != places.WHOLE]
    pens = [_given_pen(given, genre, board) for given in givens if not given.kind <= places.OUTSIDE]
    host = next((pen for pen in pens if pen["style"] == "tokens"), None)
    sides: set[places.Sort] = set()
    for given in (given for given in givens if given.kind <= places.OUTSIDE):
        pen = _given_pen(given, genre, board)
        if given.kind & sides:
            pens.append(pen)
        elif host is None:
            pens.insert(0, host := pen | {"label": "outside clues"})
        else:
            host["grids"] += pen["grids"]
        sides |= given.kind
    drawn = (unknown for unknown in genre.shown if unknown.kind <= places.SHAPES.keys())
    return pens + [_mark_pen(unknown, board) for unknown in drawn]


def parameters_of(genre: Genre) -> list[Json]:
    return [
        {"name": name, "help": describe_tokens(given, genre), "default": given.default and write_clue(given.default)}
        for name, given in genre.givens.items()
        if given.kind == places.WHOLE
    ]


def _given_pen(given: Given, genre: Genre, board: Board) -> Json:
    if given.form == "holes":
        whole = Board(board.rows, board.columns, wraps=board.wraps)
        return _pen(given.name, "cycle", _grid(given.name, whole.cells, cycle=[("#", "hole")]))
    numbered = given.form in _NUMBERED
    grid = _grid(
        given.name,
        board.cells if given.kind == places.FIGURES else given.places(board),
        symbols=_symbols(given.symbols),
        digits=numbered,
        letters=given.form == "letter" or (numbered and genre.cipher is not None),
        signs="?" * numbered + "," * (given.form == "list") + "-" * bool(given.limits and given.limits[0] < 0),
        arrows=[ARROWS[direction] for direction in given.arrows],
    )
    return _pen(given.name, given.form if given.kind == places.FIGURES else "tokens", grid)


def _mark_pen(unknown: Unknown, board: Board) -> Json:
    name, spots = unknown.name, board.places(unknown.kind)
    if unknown.form == "set":
        return _pen(name, "cycle", _grid(name, spots, cycle=[("#", name), (".", "empty")]), marks=True)
    if unknown.form in ("number", "symbols"):
        grid = _grid(name, spots, symbols=_symbols(unknown.symbols), digits=unknown.form == "number", signs="|.")
        return _pen(name, "tokens", grid, marks=True)
    if unknown.form == "parts":  # a border is drawn along the edge that crosses its link
        cycle, ends = [(".", "border"), ("1", "same part")], {link: board.ends(link % LAYER) for link in spots}
    else:
        cycle = [("1", "line"), *[("2", "double")] * unknown.double, (".", "no line")]
        ends = {link: board.ends(link) for link in spots}
    points = {point for pair in ends.values() for point in pair}
    return _pen(name, "line", _grid(name, points, cycle=cycle, links=ends), marks=True)


def _pen(name: str, style: str, grid: Json, marks: bool = False) -> Json:
    return {"label": name.replace("_", " "), "style": style, "marks": marks, "grids": [grid]}


def _grid(name: str, spots: Iterable[Place], **keys: object) -> Json:
    nothing = {"symbols": [], "digits": False, "letters": False, "signs": "", "arrows": [], "cycle": []}
    return {"name": name, "places": sorted(spots), **nothing, **keys}


def _symbols(symbols: Iterable[Symbol]) -> list[tuple[str, str]]:
    return [(symbol.token, symbol.name.replace("_", " ")) for symbol in symbols]

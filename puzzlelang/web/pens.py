"""How a page may write in each grid of a genre. All of it follows from the grids' declarations.

A pen has a `style`, which names its gestures in the page, and `grids`, each with its `places` and what may be
written there. In an answer grid, the `aid` is the token with which a solver notes that nothing is to be drawn.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.formats.mark_tokens import write_values
from puzzlelang.formats.tokens import describe_tokens
from puzzlelang.model.genre import Genre, Given, Symbol, Unknown
from puzzlelang.model.grids.arrows import Bunches, Compasses
from puzzlelang.model.grids.content import Content
from puzzlelang.model.grids.found_clues import FoundClues
from puzzlelang.model.grids.tokens import ARROWS, Allowed
from puzzlelang.model.grids.values import Letters, Numbers
from puzzlelang.model.puzzle import Marks
from puzzlelang.web.geometry import Json


def pens_of(genre: Genre, board: Board) -> list[Json]:
    """A pen for each grid on the board. The grids outside it share the pen of the first grid of clues."""
    givens = [given for given in genre.givens.values() if not given.is_parameter]
    pens = [_given_pen(given, genre, board) for given in givens if not given.kind <= places.OUTSIDE]
    host = next((pen for pen in pens if pen["style"] == "tokens"), None)
    sides: set[places.Sort] = set()  # that the host has taken; a second grid on one needs a pen of its own
    for given in (given for given in givens if given.kind <= places.OUTSIDE):
        pen = _given_pen(given, genre, board)
        if given.kind & sides:
            pens.append(pen)
        elif host is None:
            pens.insert(0, host := pen | {"label": "outside clues"})
        else:
            host["grids"] += pen["grids"]
        sides |= given.kind
    return pens + [mark_pen(unknown, board) for unknown in drawn_grids(genre)]


def setter_pens(genre: Genre, board: Board) -> list[Json]:
    """The studio's pens: those of `pens_of`, and for each grid of regions one that draws borders inside a region."""
    pens, links = pens_of(genre, board), board.places(places.LINKS)
    first_mark = sum(not pen["marks"] for pen in pens)
    for name in (name for name, given in genre.givens.items() if given.form == "regions"):
        ends = {link: board.ends(board.edge(link)) for link in links}
        pens.insert(first_mark, _line_pen(name, ends, cycle=[("#", "border")]) | {"label": f"borders in {name}"})
    return pens


def drawn_grids(genre: Genre) -> list[Unknown]:
    """The grids of an answer that lie on the board or around it."""
    return [unknown for unknown in genre.shown if unknown.kind <= places.ON_BOARD | places.OUTSIDE]


def places_of(pens: Iterable[Json]) -> frozenset[Place]:
    """Where these pens stand or write."""
    grids = (grid for pen in pens for grid in pen["grids"])
    return frozenset(place for grid in grids for place in (*grid["places"], *grid.get("links", ())))


def mark_tokens(genre: Genre, marks: Marks) -> dict[str, dict[Place, str]]:
    """Unlike in a file, a line or a border is marked link by link: `1`, `2`, `.`, or several of them with `|`."""
    return {
        unknown.name: {place: _mark_token(unknown, allowed) for place, allowed in marks[unknown.name].items()}
        for unknown in genre.shown
        if unknown.name in marks
    }


def _mark_token(unknown: Unknown, allowed: Allowed) -> str:
    if unknown.is_marked_on_links:
        return "|".join(str(value or ".") for value in sorted(allowed, key=lambda value: value or 0))
    return write_values(unknown, allowed)


def parameters_of(genre: Genre) -> list[Json]:
    return [
        {
            "name": name,
            "place": places.PARAMETER,
            "help": describe_tokens(given, genre),
            "default": given.default and given.token(given.default),
        }
        for name, given in genre.givens.items()
        if given.is_parameter
    ]


def _given_pen(given: Given, genre: Genre, board: Board) -> Json:
    if given.form == "holes":
        return _pen(given.name, "cycle", _grid(given.name, board.whole.cells, cycle=[("#", "hole")]))
    if given.is_line:
        cycle = [(token, name) for token, name in _line_cycle(given.drawn) if token != "."]
        ends = {link: board.ends(link) for link in given.places(board)}
        return _line_pen(given.name, ends, cycle=cycle, directed=given.drawn.directed)
    spots = board.cells if given.has_figures else given.places(board)
    grid = _grid(given.name, spots, **_clue_keys(given, has_cipher=genre.cipher is not None))
    if given.form == "regions":
        grid["caged"] = genre.looks.get(given.name) == "dashed"
    if given.form == "regions" and (numbers := _region_numbers(genre)):
        grid |= {"digits": True, "signs": "?", "numbers": numbers}
    return _pen(given.name, given.form if given.has_figures else "tokens", grid)


def _clue_keys(given: Given, has_cipher: bool = False) -> Json:
    """What may be typed for a clue of this grid."""
    numbered = given.holds_numbers
    is_list = given.form == "list" and not isinstance(given.content, Compasses)
    signs = {"?": numbered, ",": is_list, "-": bool(given.limits and given.limits[0] < 0)}
    return {
        "symbols": _symbols(given.symbols),
        "digits": numbered and not given.content.numerals,
        "numerals": given.content.numerals,
        "letters": given.form == "letter" or (numbered and has_cipher),
        "signs": "".join(sign for sign, is_allowed in signs.items() if is_allowed),
        "arrows": [ARROWS[direction] for direction in given.arrows],
    } | _pointing(given.content, given.symbols)


def _region_numbers(genre: Genre) -> str | None:
    """The grid that takes a number typed on a region."""
    plain = (each for each in genre.givens.values() if each.form == "number" and not each.arrows)
    return next((given.name for given in plain if given.kind == places.CELLS), None)


def mark_pen(unknown: Unknown, board: Board) -> Json:
    """The pen of an answer grid. It follows from what the values are: a set, a line, parts, numbers or symbols."""
    name, spots = unknown.name, board.places(unknown.kind)
    if unknown.form == "set":
        return _pen(name, "cycle", _grid(name, spots, cycle=[("#", name), (".", "empty")], aid="."), marks=True)
    if isinstance(unknown.content, FoundClues):  # typed as a given one is, but never hidden
        keys = _clue_keys(like := unknown.content.like)
        keys |= {"signs": keys["signs"].replace("?", "") + ".", "range": like.limits, "aid": "."}
        return _pen(name, "tokens", _grid(name, spots, **keys), marks=True)
    if unknown.holds_numbers_or_symbols:
        letters, numerals = isinstance(unknown.content, Letters), unknown.content.numerals
        digits = unknown.form == "number" and not (letters or numerals)
        keys = {"symbols": _symbols(unknown.symbols), "digits": digits, "numerals": numerals, "letters": letters}
        grid = _grid(name, spots, **keys, signs="|.", aid=".")
        return _pen(name, "tokens", grid | _pointing(unknown.content, unknown.symbols), marks=True)
    if unknown.form == "parts":  # a border is drawn along the edge that crosses its link
        cycle, ends = [(".", "border"), ("1", "same part")], {link: board.ends(board.edge(link)) for link in spots}
    else:
        cycle = _line_cycle(unknown)
        ends = {link: board.ends(link) for link in spots}
    return _line_pen(name, ends, cycle=cycle, aid=cycle[-1][0], directed=unknown.directed) | {"marks": True}


def _line_pen(name: str, ends: Mapping[Place, tuple[Place, Place]], **keys: object) -> Json:
    return _pen(name, "line", _grid(name, {point for pair in ends.values() for point in pair}, links=ends, **keys))


def _pointing(content: Content, symbols: Sequence[Symbol]) -> Json:
    """What a grid needs if its tokens are put together from several keys."""
    if isinstance(content, Bunches):
        arrows = [symbol.token for symbol in symbols if len(symbol.ways) == 1]
        return {"pointing": "bunch", "arrows": arrows, "symbols": _symbols(each for each in symbols if not each.ways)}
    if isinstance(content, Compasses):
        return {"pointing": "compass"}
    return {"tagged": True} if isinstance(content, Numbers) and content.tagged else {}


def _line_cycle(line: Unknown) -> list[tuple[str, str]]:
    if line.directed:
        return [("1", "one way"), ("2", "the other way"), (".", "no line")]
    if line.double:
        return [("1", "line"), ("2", "double"), (".", "no line")]
    return [("1", "line"), (".", "no line")]


def _pen(name: str, style: str, grid: Json, marks: bool = False) -> Json:
    return {"label": name.replace("_", " "), "style": style, "marks": marks, "grids": [grid]}


def _grid(name: str, spots: Iterable[Place], **keys: object) -> Json:
    nothing = {"symbols": [], "digits": False, "numerals": "", "letters": False, "signs": "", "arrows": [], "cycle": []}
    return {"name": name, "places": sorted(spots), **nothing, **keys}


def _symbols(symbols: Iterable[Symbol]) -> list[tuple[str, str]]:
    return [(symbol.token, symbol.name.replace("_", " ")) for symbol in symbols]

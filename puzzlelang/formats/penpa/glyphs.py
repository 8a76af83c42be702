"""The symbols of Penpa+ that stand for each look of a spec."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.board.places import Direction
from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.drawing import ARROW_CROSS, Drawing, Glyph, Spot, Stroke, edge_at, is_side, stroke_through
from puzzlelang.model.genre import Genre, Given, Symbol, Unknown
from puzzlelang.model.grids.arrows import Bunches

SURFACE, EDGE = "surface", "edge"
NOTHING = Glyph(SURFACE, 2)
"""The green with which solvers mark a cell as empty."""
SPLIT_BLOCK = Glyph("kakuro", 1)
_SIDE, _RISING, _FALLING = (Glyph(EDGE, number) for number in range(3))


def _all(families: str, *numbers: int) -> tuple[Glyph, ...]:
    return tuple(Glyph(family, number) for family in families.split() for number in numbers)


def _shape(name: str, *numbers: int) -> tuple[Glyph, ...]:
    return _all(f"{name}_M {name}_L {name}_S", *numbers)


def _ship(*numbers: int) -> tuple[Glyph, ...]:
    return _all("battleship_B battleship_G battleship_W", *numbers)


_WHITE, _GREY = (1, 8, 6), (3, 5, 9)
GLYPHS: dict[str, tuple[Glyph, ...]] = {
    "shaded": _all(SURFACE, 1, 8, 4, 3),
    "block": _all(SURFACE, 4, 1, 8) + _all("kakuro", 1, 2, 3, 4, 5) + _all("square_LL", 2),
    "grey block": _all(SURFACE, 3, 8),
    "white block": _all("square_LL", 8, 1),
    "white circle": _shape("circle", *_WHITE),
    "grey circle": _shape("circle", *_GREY),
    "black circle": _shape("circle", 2) + _ship(1),
    "white dot": _all("circle_SS circle_S circle_M", *_WHITE),
    "black dot": _all("circle_SS circle_S circle_M", 2),
    "white square": _shape("square", *_WHITE),
    "black square": _shape("square", 2) + _ship(2),
    "white diamond": _shape("diamond", *_WHITE),
    "black diamond": _shape("diamond", 2),
    "white triangle": _shape("triup", *_WHITE),
    "black triangle": _shape("triup", 2),
    "cross": _all("ox_B ox_E ox_G", 4) + _all("star", 0),
    "star": _all("star", 2, 1, 3),
    "moon": _all("sun_moon", 2),
    "triangle northwest": _all("tri", 1, 5),
    "triangle southwest": _all("tri", 2, 6),
    "triangle southeast": _all("tri", 3, 7),
    "triangle northeast": _all("tri", 4, 8),
    "bulb": _all("sun_moon", 3),
    "tree": _all("tents", 1),
    "tent": _all("tents", 2),
    "waves": _ship(7, 8),
    "slash": (_RISING, *_all("line", 4), *_all("ox_B", 6)),
    "backslash": (_FALLING, *_all("line", 3), *_all("ox_B", 5)),
    "cap west": _ship(3),
    "cap north": _ship(4),
    "cap east": _ship(5),
    "cap south": _ship(6),
    "border": (_SIDE,),
}
"""For each look, the glyph that is drawn, and then the others that are read as it."""
_EIGHT_WAYS = (places.WEST, *places.CLOCKWISE[:-1])
_FOUR_WAYS = (places.WEST, places.NORTH, places.EAST, places.SOUTH)
_SIX_WAYS = tuple(way for way in _EIGHT_WAYS if way.dx)
_ARROWHEAD = "inequality"
_ALONG_SIDES = (places.EAST, places.SOUTH, places.WEST, places.NORTH)
_ARROW_FAMILIES = {
    "arrow_N_B arrow_N_G arrow_N_W arrow_B_B arrow_B_G arrow_B_W arrow_S arrow_Short": _EIGHT_WAYS,
    "arrow_tri_B arrow_tri_G arrow_tri_W arrow_eight": _EIGHT_WAYS,
    "arrow_cross": (*_FOUR_WAYS, places.NORTHWEST, places.NORTHEAST, places.SOUTHEAST, places.SOUTHWEST),
    "arrow_fouredge_B arrow_fouredge_G arrow_fouredge_E": _ALONG_SIDES + _FOUR_WAYS,
}
"""The direction of each arrow of these families, by its number from 1."""
ARROW_GLYPHS = {
    direction: tuple(
        glyph
        for families, ways in _ARROW_FAMILIES.items()
        for glyph in _all(families, *(number for number, way in enumerate(ways, 1) if way == direction))
    )
    for direction in places.CLOCKWISE
}


def glyphs_of(genre: Genre, grid: Given | Unknown, symbol: Symbol) -> tuple[Glyph, ...]:
    """Those of the symbol's look, or of the arrows or the triangle that it is."""
    if symbol.clue is not None:
        return ()
    if not symbol.ways or symbol.name in GLYPHS:
        return GLYPHS.get(genre.looks.get(symbol.name, symbol.name if symbol.ways else ""), ())
    if not isinstance(grid.content, Bunches):
        return ARROW_GLYPHS[symbol.ways[0]]
    if not set(symbol.ways) <= set(_FOUR_WAYS):
        return ()
    mask = sum(1 << _FOUR_WAYS.index(way) for way in symbol.ways)
    return (Glyph(ARROW_CROSS, mask),)


def arrowheads(tiling: Tiling, direction: Direction) -> tuple[Glyph, ...]:
    """The signs on a line that runs this way: the one that Penpa+'s own tool draws, and then any other."""
    ways = _FOUR_WAYS if tiling is SQUARES else _SIX_WAYS
    if direction not in ways:
        return ()
    number = ways.index(direction) + 1
    return _all(_ARROWHEAD, number + 4, number) if tiling is SQUARES else _all(_ARROWHEAD, number)


def meanings(choices: list[tuple[Glyph, ...]]) -> dict[Glyph, int]:
    """The index of the choice that each glyph is read as: of several, the one that lists it soonest."""
    ranked = sorted((rank, index, glyph) for index, glyphs in enumerate(choices) for rank, glyph in enumerate(glyphs))
    return {glyph: index for _, index, glyph in reversed(ranked)}


def draw_glyph(drawing: Drawing, spot: Spot, glyph: Glyph, stroke_style: int) -> None:
    if glyph.family == SURFACE:
        drawing.surfaces[spot] = glyph.number
    elif glyph.family == EDGE:
        if stroke := _strokes(spot).get(glyph):
            drawing.edges[stroke] = stroke_style
    else:
        drawing.symbols[spot] = glyph


def take_glyph(drawing: Drawing, spot: Spot, known: dict[Glyph, int]) -> int | None:
    """What the glyphs at a spot mean. They leave the drawing, but for any that disagree with the first."""
    found: int | None = None
    if spot in drawing.symbols and (found := known.get(drawing.symbols[spot])) is not None:
        del drawing.symbols[spot]
    if spot in drawing.surfaces:
        meaning = known.get(Glyph(SURFACE, drawing.surfaces[spot]))
        if meaning is not None and found in (None, meaning):
            found = meaning
            del drawing.surfaces[spot]
    if found is None and drawing.edges and not known.keys().isdisjoint((_SIDE, _RISING, _FALLING)):
        for glyph, stroke in _strokes(spot).items():
            if glyph in known and take_edge(drawing, stroke):
                return known[glyph]
    return found


def take_edge(drawing: Drawing, stroke: Stroke) -> bool:
    """Removes a solid stroke between two vertices, if there is one."""
    is_there = drawing.edges.get(stroke) in styles.SOLID
    if is_there:
        del drawing.edges[stroke]
    return is_there


def _strokes(spot: Spot) -> dict[Glyph, Stroke]:
    """The glyphs that are a stroke between vertices: a cell's side, or its diagonals."""
    if is_side(spot):
        return {_SIDE: edge_at(spot)}
    rising, falling = stroke_through(spot, places.SOUTHWEST), stroke_through(spot, places.SOUTHEAST)
    return {} if spot[0] % 2 else {_RISING: rising, _FALLING: falling}

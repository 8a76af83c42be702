"""The looks that a spec may ask for with `draw NAME as "look"`."""

from puzzlelang.board import places
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.grids.arrows import Bunches
from puzzlelang.model.grids.found_clues import FoundClues
from puzzlelang.model.grids.lines import Line

CLUE_LOOKS = {
    "small": "a small clue in the cell's top left corner, as for a region's number",
    "circled": "a clue in a circle",
    "circled with dot": "a clue in a circle, with a dot on the side to which its arrow points",
    "boxed": "a clue in a square",
    "on black": "a white clue on a black cell",
    "upper right": "a clue in the upper right half of a split cell",
    "lower left": "a clue in the lower left half of a split cell",
}
"""For a grid of numbers, lists, letters or arrows."""

SYMBOL_LOOKS = {
    "shaded": "a shaded cell",
    "block": "a black cell",
    "grey block": "a light grey cell",
    "white block": "a white cell with a bold frame",
    "white circle": "a large white circle",
    "grey circle": "a large grey circle",
    "black circle": "a large black circle",
    "white dot": "a small white circle",
    "black dot": "a small black circle",
    "white square": "a white square",
    "black square": "a black square",
    "white diamond": "a white diamond",
    "black diamond": "a black diamond",
    "white triangle": "a white triangle",
    "black triangle": "a black triangle",
    "cross": "an X",
    "star": "a five-pointed star",
    "moon": "a crescent",
    "bulb": "a light bulb",
    "tree": "a tree",
    "tent": "a tent",
    "waves": "two wavy lines",
    "dashes across": "a dashed line through a cell from left to right",
    "dashes down": "a dashed line through a cell from top to bottom",
    "slash": "a diagonal from the lower left corner to the upper right",
    "backslash": "a diagonal from the upper left corner to the lower right",
    "cap north": "a black square, rounded at the top",
    "cap east": "a black square, rounded on the right",
    "cap south": "a black square, rounded at the bottom",
    "cap west": "a black square, rounded on the left",
    "triangle northeast": "the upper right half of a cell, shaded",
    "triangle southeast": "the lower right half of a cell, shaded",
    "triangle southwest": "the lower left half of a cell, shaded",
    "triangle northwest": "the upper left half of a cell, shaded",
    "border": "a bold line along an edge, or between the two cells of a link",
}
"""For a symbol, or for the members of a set that the solver finds."""

AREA_LOOKS = {
    "outlines": "bold lines around each region, each member of a collection, or each group of equal numbers",
    "dashed": "a dashed line just inside each region, cage or member of a collection",
}
"""For regions, cages, parts, a grid of numbers, or a collection that a `let` defines."""

PATH_LOOKS = {
    "line": "a thick grey line through a path's cells",
    "thermometer": "a thick grey line with a bulb in the path's first cell",
    "arrow": "an arrow from a circle in the path's first cell",
}
"""For a grid of paths."""

POINTER_LOOKS = {"pipes": "a line from the middle of a cell to each side at which an arrow would point"}
"""For a grid of `arrows`."""

LOOKS: dict[str, str] = CLUE_LOOKS | SYMBOL_LOOKS | AREA_LOOKS | PATH_LOOKS | POINTER_LOOKS


def looks_for(grid: Given | Unknown) -> dict[str, str]:
    """The looks that make a difference to a grid."""
    if grid.kind == places.FIGURES:
        return PATH_LOOKS if grid.form == "paths" else AREA_LOOKS
    if isinstance(grid.content, FoundClues):
        return looks_for(grid.content.like)
    if grid.form == "holes" or not grid.kind <= places.ON_BOARD:
        return {}
    if grid.form == "parts":
        return AREA_LOOKS
    if isinstance(grid.content, Bunches):
        return POINTER_LOOKS
    if grid.form == "set" or isinstance(grid.content, Line):
        looks = SYMBOL_LOOKS
    else:
        looks = CLUE_LOOKS | SYMBOL_LOOKS if grid.symbols else CLUE_LOOKS
    return looks | AREA_LOOKS if isinstance(grid, Unknown) and grid.kind == places.CELLS else looks

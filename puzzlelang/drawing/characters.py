"""The characters of a terminal picture, in Unicode and in ASCII."""

from __future__ import annotations

import unicodedata
from functools import cache
from typing import NamedTuple

from puzzlelang.board import places

LIGHT, HEAVY, DOUBLE = 1, 2, 3


class Pen(NamedTuple):
    """A kind of line. Where two cross, the higher `rank` gives the colour; `ascii` is across, down and a junction."""

    rank: int
    weight: int
    colour: str
    ascii: str


Arms = tuple[Pen | None, ...]
"""The lines that leave a point to the north, east, south and west."""

RULING = Pen(1, LIGHT, "faint", "-|+")
CAGE = Pen(2, LIGHT, "", ".:.")
PATH = Pen(3, DOUBLE, "faint", "~!~")
THIN_BORDER = Pen(4, LIGHT, "", "-|+")
BORDER = Pen(5, HEAVY, "", "-|+")
JOIN = Pen(6, LIGHT, "answer", "~!~")
GIVEN_LINE = Pen(7, HEAVY, "clue", "***")
FOUND_BORDER = Pen(7, HEAVY, "answer", "-|+")
LINE = Pen(8, HEAVY, "answer", "***")
DOUBLE_LINE = Pen(9, DOUBLE, "answer", "=H*")

# Each entry is in Unicode and then in ASCII, so `ascii_only` is the index.
FILLS = {"shaded": "█#", "shaded among blocks": "▒%", "block": "█#", "grey block": "░:", "hole": "╳X"}
DOT = "·."
DIAGONALS = {places.SOUTHEAST: "╲\\", places.SOUTHWEST: "╱/"}
ARROWS = {
    places.NORTHWEST: ("↖", "^<"),
    places.NORTH: ("↑", "^"),
    places.NORTHEAST: ("↗", "^>"),
    places.EAST: ("→", ">"),
    places.SOUTHEAST: ("↘", "v>"),
    places.SOUTH: ("↓", "v"),
    places.SOUTHWEST: ("↙", "v<"),
    places.WEST: ("←", "<"),
}

# A symbol without a second character is shown by its own token in ASCII.
SYMBOLS = {
    "white circle": "○",
    "grey circle": "◍",
    "black circle": "●",
    "white dot": "○",
    "black dot": "●",
    "white square": "□",
    "black square": "■",
    "white diamond": "◇",
    "black diamond": "◆",
    "white triangle": "△",
    "black triangle": "▲",
    "cross": "×x",
    "star": "★",
    "moon": "☾",
    "triangle northeast": "◥",
    "triangle southeast": "◢",
    "triangle southwest": "◣",
    "triangle northwest": "◤",
    "bulb": "☼",
    "tree": "♣",
    "tent": "▲A",
    "waves": "≈",
    "dashes across": "┄",
    "dashes down": "┆",
    "slash": "╱/",
    "backslash": "╲\\",
    "cap north": "▲",
    "cap east": "►",
    "cap south": "▼",
    "cap west": "◄",
    "empty": "∙'",
}

BRACKETS = {"highlight": ("[", "]"), "accent": ("<", ">")}
COLOURS = {"faint": "2", "clue": "1", "answer": "32", "highlight": "1;31", "accent": "1;36"}


@cache
def junction(arms: Arms, ascii_only: bool) -> str:
    """The character in which these lines meet."""
    if ascii_only:
        top = max(pen for pen in arms if pen)
        north, east, south, west = (pen is not None and (pen == top or top.rank < JOIN.rank) for pen in arms)
        across, down = east or west, north or south
        if across and down:
            return top.ascii[2]
        return top.ascii[1 if down else 0]
    weights = tuple(pen.weight if pen else 0 for pen in arms)
    # Unicode has no junction of heavy with double lines, and no double line that ends half way.
    thinned = tuple(LIGHT if weight == HEAVY else weight for weight in weights)
    through = tuple(max(thinned[side], thinned[side - 2]) for side in range(4))
    choices = (weights, thinned, through if weights.count(0) == 3 else (), tuple(min(w, LIGHT) for w in weights))
    return next(_box_characters()[choice] for choice in choices if choice in _box_characters())


@cache
def _box_characters() -> dict[tuple[int, ...], str]:
    """The box-drawing characters by the weights of their arms, read off names like DOWN HEAVY AND RIGHT LIGHT."""
    sides = {"UP": [0], "RIGHT": [1], "DOWN": [2], "LEFT": [3], "VERTICAL": [0, 2], "HORIZONTAL": [1, 3]}
    weights = {"LIGHT": LIGHT, "SINGLE": LIGHT, "HEAVY": HEAVY, "DOUBLE": DOUBLE}
    table = {}
    for character in map(chr, range(0x2500, 0x2580)):
        name = unicodedata.name(character)
        if "DASH" in name or "ARC" in name or "DIAGONAL" in name:
            continue
        arms, weight = [0] * 4, 0
        for words in map(str.split, name.split(" AND ")):
            weight = next((weights[word] for word in words if word in weights), weight)
            for side in (side for word in words for side in sides.get(word, ())):
                arms[side] = weight
        table[tuple(arms)] = character
    return table

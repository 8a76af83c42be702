"""Clues as the texts of a Penpa+ page."""

from __future__ import annotations

from puzzlelang.board import places
from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.drawing import PageText
from puzzlelang.model.genre import Clue, Given
from puzzlelang.model.grids.tokens import ARROWS

_ARROW_SUFFIXES = {
    places.NORTH: "_0",
    places.WEST: "_1",
    places.EAST: "_2",
    places.SOUTH: "_3",
    places.NORTHWEST: "_4",
    places.NORTHEAST: "_5",
    places.SOUTHWEST: "_6",
    places.SOUTHEAST: "_7",
}


def text_of(clue: Clue) -> PageText:
    if clue.arrow and len(clue.entries) == 1:
        return PageText(f"{clue.entries[0]}{_ARROW_SUFFIXES[clue.arrow]}", mode=styles.WITH_ARROW)
    joined = "".join(map(str, clue.entries))
    if 1 < len(clue.entries) == len(joined) <= 4 and not clue.arrow and not clue.ways:
        return PageText(joined, mode=styles.CLUSTER)
    token = clue.token
    if len(token) < 3:
        return PageText(token)
    return PageText(token, mode=styles.MEDIUM if len(token) < 5 else styles.SMALL)


def token_in(text: PageText, given: Given) -> str:
    """The token that a text stands for in a grid. Several candidates are a blank."""
    token = text.text
    if text.mode == styles.CLUSTER and given.form == "list":
        token = ",".join(token)
    elif text.mode == styles.CANDIDATES and len(token) > 1:
        token = "."
    elif text.mode == styles.WITH_ARROW:
        arrow = next((way for way, suffix in _ARROW_SUFFIXES.items() if token.endswith(suffix)), None)
        token = (token[:-2] or "?") + ARROWS[arrow] if arrow else token
    elif not token and text.style in (styles.CIRCLED, 11):
        token = "?"
    return ",".join(token.split())

"""Keeps two grids from being drawn alike, so that a link reads back as it was written."""

from __future__ import annotations

from collections.abc import Hashable

from puzzlelang.board import places
from puzzlelang.board.places import Kind, Sort

_CROSSED = {Sort.ACROSS_LINK: Sort.DOWN_EDGE, Sort.DOWN_LINK: Sort.ACROSS_EDGE}  # these share their spots


class Claims:
    """The tools, glyphs and slots for text that pens have taken."""

    def __init__(self) -> None:
        self._taken: set[tuple[Hashable, Sort]] = set()

    def claim(self, thing: Hashable, kind: Kind = places.CELLS) -> bool:
        """Takes the thing at places of that kind, if it is still free there."""
        wanted = {(thing, _CROSSED.get(sort, sort)) for sort in kind}
        is_free = self._taken.isdisjoint(wanted)
        if is_free:
            self._taken |= wanted
        return is_free

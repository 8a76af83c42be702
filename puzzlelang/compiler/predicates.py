"""The names of the predicates that a genre's program shares with a puzzle's facts and with the engine."""

from __future__ import annotations

import re
from functools import cache

from puzzlelang.board import places
from puzzlelang.board.places import Kind

_KINDS = {places.LINKS: "link", places.EDGES: "edge", places.OUTSIDE: "outside", places.EVERYWHERE: "place"}


@cache
def plain(name: str) -> str:
    """A designer's name in the letters that ASP allows. Different names stay different."""
    return re.sub(r"[^A-Za-z0-9_]", lambda found: f"'{ord(found[0]):x}'", name)


def of_kind(kind: Kind) -> str:
    return _KINDS.get(kind) or "_or_".join(sort.value for sort in places.ordered(kind)) or "nowhere"


def found(grid: str) -> str:
    """(P): an unknown grid has a value at P. (P, V): that value is V."""
    return f"find_{plain(grid)}"


def given(grid: str) -> str:
    """(P): the grid's name stands for P. (P, N): its number. (P, I, N): the I-th of its list, from 0."""
    return f"given_{plain(grid)}"


def symbol(grid: str) -> str:
    """(P, I): the grid's I-th symbol stands at P."""
    return f"symbol_{plain(grid)}"


def arrow(grid: str) -> str:
    """(P, D): the arrow at P points along the offset D."""
    return f"arrow_{plain(grid)}"


def figure(grid: str) -> str:
    """(K): a region, cage or path. (K, X): it holds the cell X. (K, I, X): as its I-th, from 1."""
    return f"figure_{plain(grid)}"


def vague(grid: str) -> str:
    """(P, I): the number meant by that entry is the solver's to choose."""
    return f"vague_{plain(grid)}"


def meant(grid: str) -> str:
    """(P, I, N): the number chosen for a vague entry."""
    return f"meant_{plain(grid)}"

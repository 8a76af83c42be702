"""The names of the predicates that a genre's program shares with a puzzle's facts and with the solver."""

from __future__ import annotations

import re
from functools import cache

from puzzlelang.board import places
from puzzlelang.board.places import Kind
from puzzlelang.compiler.program import Signature
from puzzlelang.diagnostics import printable
from puzzlelang.model.genre import Genre, Unknown

_KINDS = {places.LINKS: "link", places.EDGES: "edge", places.OUTSIDE: "outside", places.EVERYWHERE: "place"}

HELPER = "holds"
"""A formula that does not fit in a rule's body gets a predicate whose name ends in this."""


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


def shown(grid: str) -> str:
    """(P, I, N): a vague entry may show this number. (P, L): a list clue may show this list."""
    return f"shown_{plain(grid)}"


def reading(grid: str) -> str:
    """(L, R): the shown list L may stand for the list R."""
    return f"reading_{plain(grid)}"


def listed(grid: str) -> str:
    """(R, I, N): the I-th entry of a reading."""
    return f"listed_{plain(grid)}"


def inner(grid: str) -> str:
    """(L): the link crosses a border that has one region on both sides."""
    return f"inner_{plain(grid)}"


def summand(grid: str) -> str:
    """(P, N): the found number at P is the sum of these."""
    return f"summand_{found(grid)}"


def by_row(grid: str) -> str:
    """A found grid in rows and columns, for whoever reads a listing."""
    return f"at_{plain(grid)}"


def arity(unknown: Unknown) -> int:
    """That of the `found` atoms which say all about a grid."""
    return 2 if unknown.form in ("number", "symbols") or unknown.double else 1


_GENERAL_FACTS = {
    ("hole", 1): "(X): the cell X is no part of the board.",
    ("letter", 1): f"(L): a letter that stands for a number. A is {places.letter('A')}.",
    ("letter_range", 2): "(L,H): a letter stands for a number from L to H.",
    ("shows", 5): "(G,P,I,L,H): entry I at P in the G-th given grid, from 0, shows a number from L to H.",
    ("shows_letter", 5): "(G,P,I,L,M): entry I at P in the G-th given grid shows the letter L, worth at least M.",
    ("marked", 2): "(G,P): the G-th unknown grid, from 0, has a mark at P.",
    ("may_be", 3): "(G,P,N): the mark allows the value N.",
    ("may_be_blank", 2): "(G,P): the mark allows no value.",
    ("labelled", 3): "(G,X,N): the cell X is marked as one of the N-th part.",
}


def facts(genre: Genre) -> dict[Signature, str]:
    """The predicates in which a puzzle can be given, each with its arguments and what it says."""
    meanings = dict(_GENERAL_FACTS)
    for name, grid in genre.givens.items():
        word = f"`{printable(name)}`"
        symbols = ", ".join(f"{index} is {printable(each.name)}" for index, each in enumerate(grid.symbols))
        ways = ", ".join(str(way.code) for way in grid.arrows)
        whole = f" P is {places.PARAMETER}, the whole puzzle." if grid.kind == places.WHOLE else ""
        meanings |= {
            (given(name), 1): f"(P): {word} has a clue at P.{whole}",
            (given(name), 2): f"(P,N): {word} has the number N at P.{whole}",
            (given(name), 3): f"(P,I,N): entry I, from 0, of the list in {word} at P is N.{whole}",
            (symbol(name), 2): f"(P,I): {word} has a symbol at P: {symbols}.",
            (arrow(name), 2): f"(P,D): the arrow in {word} at P points along D, clockwise from north one of {ways}.",
            (figure(name), 1): f"(K): one of {word}, numbered from {places.figure(0)}.",
            (figure(name), 2): f"(K,X): the cell X is in K, one of {word}.",
            (figure(name), 3): f"(K,I,X): the cell X is the I-th of K, one of {word}.",
            (inner(name), 1): f"(L): the link L crosses a border that has one of {word} on both sides.",
            (vague(name), 2): f"(P,I): entry I in {word} at P does not show the number that it stands for.",
        }
    return meanings


def reserved(genre: Genre) -> set[str]:
    """The names that no definition may take."""
    names = {name for name, _ in facts(genre)} | {"rule_on", "clue_on", "may_show"}
    names |= {make(grid) for grid in genre.givens for make in (meant, shown, reading, listed)}
    names |= {make(grid) for grid in genre.unknowns for make in (found, summand, by_row)}
    return names | {each for sort in places.Sort for each in (sort.value, f"lane_{sort.value}")}

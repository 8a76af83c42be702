"""Checks that a genre's modifiers and its board make sense with its rules."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelang.board import places
from puzzlelang.checker.assembly import Assembly
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre
from puzzlelang.syntax import nodes

_NEEDS_A_PLANE = {
    "Inside": "the inside of a loop",
    "Mirrored": "a half turn",
    "Congruent": "the shape of an area",
    "Shaped": "the shape of an area",
    "computed offset": "an offset that is no plain number",
    "reflected": "a mirror line",
    "beyond": "what lies further in a direction",
    "rectangle": "rectangles",
    "cut_into_rectangles": "rectangles",
    "border": "the border",
    "rim": "the border",
    "distance": "distances",
}
"""By the name of an operation, or of a word of the library."""

_IF_UNUSED = {"excused": "it has no `clue` rule", "meanings": "no `clue` rule of it is about numbers"}


def check_fit(genre: Genre, assembly: Assembly, used: set[nodes.Let]) -> None:
    """Raises an error for the first statement that does not fit. `used` holds the definitions that rules led to."""
    for statement, reason in _misfits(genre, assembly, used):
        modifier = assembly.modifier_of.get(statement)
        what = f"the modifier {modifier.title.text}" if modifier else "this"
        raise PuzzlelangError(f"{what} does not fit {genre.title}: {reason}", statement.name.span)


def _misfits(genre: Genre, assembly: Assembly, used: set[nodes.Let]) -> Iterator[tuple[nodes.Statement, str]]:
    own_replacements = [each.statement for each in assembly.own if isinstance(each, nodes.Replace)]
    for (name, _), let in assembly.vocabulary.items():
        if (let in assembly.modifier_of or let in own_replacements) and let not in used:
            yield let, _IF_UNUSED.get(name, f"none of its rules uses `{name}`")
    ciphers = [unknown.name for unknown in genre.unknowns.values() if unknown.kind == places.LETTERS]
    if len(ciphers) > 1:
        yield assembly.grids[ciphers[1]], f"`{ciphers[0]}` already gives letters numbers"
    clue_forms = {given.form for given in genre.givens.values() if not given.is_parameter}
    if ciphers and not clue_forms & {"number", "list"}:
        yield assembly.grids[ciphers[0]], "it has no number clues for letters to stand for"
    if assembly.wraps:
        yield from ((assembly.wraps, reason) for reason in _against_a_torus(genre, assembly))


def _against_a_torus(genre: Genre, assembly: Assembly) -> Iterator[str]:
    if not genre.tiling.has_straight_edges:
        yield f"a board of {genre.tiling.name} cannot wrap"
    for name, grid in (genre.givens | genre.unknowns).items():
        if grid.kind <= places.OUTSIDE or grid.kind == places.POINTS:
            yield f"`{name}` needs a border to stand beside or within"
    trees = [(f"`{grid.name}`", tree) for grid in genre.unknowns.values() for tree in grid.trees]
    trees += [(f"the rule `{rule.name}`", rule.truth) for rule in genre.rules]
    for what, tree in trees:
        for word in _words_in(tree):
            if word in _NEEDS_A_PLANE:
                yield f"{what} speaks of {_NEEDS_A_PLANE[word]}, which a torus leaves unclear"
    if assembly.flat:
        yield "its rules ask for a flat board"


def _words_in(tree: Node) -> Iterator[str]:
    """The operations of a tree, and the library's words that it came from."""
    for node in tree.walk():
        for origin in node.origins:
            is_way_within_an_area = origin.name == "distance" and len(origin.args) == 3  # a torus has that too
            if origin.standard and not is_way_within_an_area:
                yield origin.name
        yield type(node).__name__

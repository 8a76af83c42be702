"""The vocabulary as a reference, read from the primitives' docstrings and the comments of the library."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from inspect import signature
from itertools import takewhile
from typing import NamedTuple

from puzzlelang.board.squares import SQUARES
from puzzlelang.board.tiling import Tiling
from puzzlelang.checker.genres import GenreChecker
from puzzlelang.checker.library import library
from puzzlelang.checker.primitives import PRIMITIVES
from puzzlelang.support import resources
from puzzlelang.syntax import nodes

SAMPLE = """genre "Sample" with cipher

given clues: number on cells
given arrows: arrow on cells
given top: number on top
given regions: regions
given bank: shapes = tetrominoes
given paths: paths
find shaded: cells
find line: links between cells
find flow: directed links between cells
find fence: links between vertices
find halves: triangles or blank
find number: number from 1 to 4 on cells

clue givens "A given number stays."  c in clues counts number(c)
"""
"""The genre that every example is written against."""

_SECTIONS = {
    "The board": "cells vertices links edges rows columns lanes border rim height width row column facing row_number "
    "column_number block windows tiles joined borders inner_borders "
    "touching_links rising_links falling_links rising_edges "
    "falling_edges",
    "Sets and statements": "some no count nothing union every contained true false",
    "Numbers": "values value total largest sum product max min distinct same latin abs odd even",
    "Directions": "north east south west northeast southeast southwest northwest directions axes diagonals opposite "
    "clockwise arrow nearest",
    "Places nearby": "neighbours touching step ahead offset leaps around sides side exit distance gap beyond mirrored "
    "reflected",
    "Sequences": "ray rays beam ring first last nth leg before up_to position runs increasing peaks",
    "Groups": "connected groups group reaches pruned no_loops patches equal_links",
    "Shapes and patterns": "none_adjacent none_touch no_2x2 no_corner_touch matches rectangle square same_shape "
    "congruent point_symmetric mirror_symmetric tips snake cell_loop taken_from pentomino tetromino "
    "cut_into_rectangles",
    "Lines": "loop path crossing_loop no_u_turns visited ends dead_ends degree linked leaves leaving turn straight "
    "arm segments strands stretches stretch walked inside faces compartments",
    "Routes and moves": "route heads outgoing incoming onward one_way moves trail landing",
    "Clues": "lies excused meanings everywhere letters",
}
_OTHER_SECTION = "Other words"


class Word(NamedTuple):
    """`example` is a statement for a rule of `SAMPLE`, or for a word that is there to be replaced, a line to add."""

    name: str
    usage: str
    meaning: str
    section: str
    example: str
    built_in: bool


def glossary(tiling: Tiling = SQUARES) -> list[Word]:
    """Every word that a spec may use without defining it, section by section, once for each way to write it."""
    sections = {name: section for section, names in _SECTIONS.items() for name in names.split()}
    words = []
    for name, parameters, text, built_in in (entry for entry in _entries(tiling) if not entry[0].startswith("_")):
        meaning, _, example = " ".join(text.split()).partition(" Example: ")
        usage = f"{name}({', '.join(parameters)})" if parameters else name
        words.append(Word(name, usage, meaning, sections.get(name, _OTHER_SECTION), example, built_in))
    order = {name: index for index, name in enumerate(sections)}
    return sorted(words, key=lambda word: order.get(word.name, len(order)))


def _entries(tiling: Tiling) -> Iterator[tuple[str, list[str], str, bool]]:
    built_in: dict[str, Callable[..., object]] = {**PRIMITIVES, "lies": GenreChecker.lies}
    for name, word in built_in.items():
        needed = (each.name for each in signature(word).parameters.values() if each.default is each.empty)
        written = [parameter for parameter in needed if parameter not in ("self", "tiling", "has_holes")]
        yield name, written, word.__doc__ or "", True
    files = {f"library/{path.name}": path.read_text("utf-8").split("\n") for path in resources.LIBRARY.glob("*.rules")}
    for let in library(tiling).values():
        parameters = [parameter.text for parameter in let.parameters]
        yield let.name.text, parameters, _comment_above(let, files[let.name.span.file]), False


def _comment_above(let: nodes.Let, lines: list[str]) -> str:
    comments = takewhile(lambda line: line.startswith("//"), reversed(lines[: let.name.span.line - 1]))
    return " ".join(comment.removeprefix("//") for comment in reversed(list(comments)))

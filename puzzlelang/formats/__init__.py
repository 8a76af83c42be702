"""Puzzles and answers as text files and as links. The modules for links are imported late, to keep start-up short."""

from __future__ import annotations

from dataclasses import replace

from puzzlelang.diagnostics import Span
from puzzlelang.formats.addresses import find_link, site_of
from puzzlelang.formats.blank import blank_puzzle
from puzzlelang.formats.draft import ModifierNeeded, Outlines
from puzzlelang.formats.parameters import with_parameters, with_settings
from puzzlelang.formats.provenance import ChooseGenre, take_changes
from puzzlelang.formats.text.description import describe_format
from puzzlelang.formats.text.reader import read_answer_text, read_puzzle_text
from puzzlelang.formats.text.shorthands import as_square, without_zeros
from puzzlelang.formats.text.writer import answer_rows, marks_rows, write_answer, write_puzzle
from puzzlelang.formats.tokens import parse_clue, write_clue
from puzzlelang.model.genre import Genre
from puzzlelang.model.origin import Changes
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.support.files import tidy

__all__ = [
    "answer_rows",
    "as_square",
    "blank_puzzle",
    "check_puzzlink",
    "describe_format",
    "find_link",
    "marks_rows",
    "parse_answer",
    "parse_clue",
    "parse_puzzle",
    "to_penpa",
    "to_puzzlink",
    "with_parameters",
    "with_settings",
    "write_answer",
    "write_clue",
    "write_puzzle",
]


def parse_puzzle(
    text: str, name: str, choose: ChooseGenre, outlines: Outlines | None = None, ignore_drawings: bool = False
) -> Puzzle:
    """The puzzle in a file's text or in a link.

    `outlines` evaluates the areas that a spec draws in bold, so that such lines in a Penpa+ link are known. What else
    such a link shows and its genre cannot hold is an error, or with `ignore_drawings` a warning.
    """
    text = tidy(text, name)
    try:
        return _read(text, name, choose, outlines, ignore_drawings)
    except ModifierNeeded as error:
        modifier, warning = error.modifier, f"{error.message}; it is read `--with {error.modifier}`"

    def choose_with_modifier(named: str | None, span: Span, recorded: Changes) -> Genre:
        return choose(named, span, recorded._replace(modifiers=(*recorded.modifiers, modifier)))

    puzzle = _read(text, name, choose_with_modifier, outlines, ignore_drawings)
    return replace(puzzle, warnings=(warning, *puzzle.warnings))


def parse_answer(text: str, name: str, puzzle: Puzzle) -> Answer:
    """The grids in an answer file's text."""
    return read_answer_text(tidy(text, name), name, puzzle)


def to_puzzlink(puzzle: Puzzle) -> str:
    """The puzzle as a link to puzz.link. What the site cannot hold is an error."""
    from puzzlelang.formats.puzzlink.link import write_puzzlink

    return write_puzzlink(puzzle)


def to_penpa(puzzle: Puzzle, answer: Answer | None = None, outlines: Outlines | None = None) -> str:
    """The puzzle as a link to Penpa+. With an answer, the page tells the solver when they have found it.

    `outlines` evaluates the areas that a spec draws in bold, such as boxes. Without it, they are not drawn.
    """
    from puzzlelang.formats.penpa.writer import write_penpa

    return write_penpa(puzzle, answer, outlines)


def check_puzzlink(genre: Genre) -> None:
    """Raises an error if the genre's `puzzlink` line misuses a codec."""
    if genre.puzzlink and not genre.puzzlink.inherited:
        from puzzlelang.formats.puzzlink.declaration import mapping_of

        mapping_of(genre.puzzlink, genre)


def _read(text: str, name: str, choose: ChooseGenre, outlines: Outlines | None, ignore_drawings: bool) -> Puzzle:
    found = find_link(text, name)
    if found is None:
        text, recorded = take_changes(text, name)
        return without_zeros(read_puzzle_text(text, name, lambda named, span: choose(named, span, recorded)))
    if site_of(*found) == "penpa":
        from puzzlelang.formats.penpa.reader import read_penpa

        return read_penpa(*found, choose, outlines, ignore_drawings)
    from puzzlelang.formats.puzzlink.link import read_puzzlink

    return read_puzzlink(*found, lambda named, span: choose(named, span, Changes()))

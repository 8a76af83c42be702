"""Puzzles and answers as text files and as links. The modules for links are imported late, to keep start-up short."""

from __future__ import annotations

from puzzlelang.formats.addresses import find_link, site_of
from puzzlelang.formats.blank import blank_puzzle
from puzzlelang.formats.draft import Outlines
from puzzlelang.formats.text.describing import describe_format
from puzzlelang.formats.text.reader import Choose, read_answer_text, read_puzzle_text
from puzzlelang.formats.text.writer import answer_rows, marks_rows, write_answer, write_puzzle
from puzzlelang.formats.tokens import parse_clue, write_clue
from puzzlelang.formats.wording import describe_place
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.support.decoding import tidy

__all__ = [
    "answer_rows",
    "blank_puzzle",
    "check_puzzlink",
    "describe_format",
    "describe_place",
    "find_link",
    "marks_rows",
    "parse_answer",
    "parse_clue",
    "parse_puzzle",
    "to_penpa",
    "to_puzzlink",
    "write_answer",
    "write_clue",
    "write_puzzle",
]


def parse_puzzle(text: str, name: str, choose: Choose, outlines: Outlines | None = None) -> Puzzle:
    """The puzzle in a file's text or in a link. `choose` gives the genre, from the name that the puzzle has for it.

    `outlines` evaluates the areas that a spec draws in bold. With it, such lines in a Penpa+ link raise no warning.
    """
    text = tidy(text, name)
    found = find_link(text, name)
    if found is None:
        return read_puzzle_text(text, name, choose)
    if site_of(*found) == "penpa":
        from puzzlelang.formats.penpa.reader import read_penpa

        return read_penpa(*found, choose, outlines)
    from puzzlelang.formats.puzzlink.link import read_puzzlink

    return read_puzzlink(*found, choose)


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

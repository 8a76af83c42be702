"""Puzzles and answers as text files and as links."""

from __future__ import annotations

from puzzlelang.decoding import tidy
from puzzlelang.formats.blank import blank_puzzle
from puzzlelang.formats.text.describing import describe_format
from puzzlelang.formats.text.reader import Choose, read_answer_text, read_puzzle_text
from puzzlelang.formats.text.writer import answer_rows, marks_rows, write_answer, write_puzzle
from puzzlelang.formats.tokens import parse_clue, write_clue
from puzzlelang.formats.wording import describe_place
from puzzlelang.model.puzzle import Answer, Puzzle

__all__ = [
    "answer_rows",
    "blank_puzzle",
    "describe_format",
    "describe_place",
    "marks_rows",
    "parse_answer",
    "parse_clue",
    "parse_puzzle",
    "write_answer",
    "write_clue",
    "write_puzzle",
]


def parse_puzzle(text: str, name: str, choose: Choose) -> Puzzle:
    """The puzzle in a file's text or in a link. `choose` gives the genre, from the name that the puzzle has for it."""
    return read_puzzle_text(tidy(text, name), name, choose)


def parse_answer(text: str, name: str, puzzle: Puzzle) -> Answer:
    """The grids in an answer file's text."""
    return read_answer_text(tidy(text, name), name, puzzle)

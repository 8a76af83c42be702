"""Reads what is written as lists of cells: cages, paths, and the borders inside regions."""

from __future__ import annotations

import re

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError, Span, quoted
from puzzlelang.formats.draft import labels_of
from puzzlelang.formats.text.sections import FileLine, line_span
from puzzlelang.formats.tokens import parse_clue
from puzzlelang.model.genre import Clue, Genre, Given
from puzzlelang.model.grids.tokens import plain
from puzzlelang.model.puzzle import Figures

_CELL = re.compile(r"r([0-9]{1,4})c([0-9]{1,4})", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;，=＝]+")


def read_figures(
    given: Given, lines: list[FileLine], name: str, board: Board, genre: Genre
) -> tuple[Figures, dict[Place, Clue]]:
    """The cages or paths, one to a line, and their numbers."""
    figures: Figures = {}
    clues: dict[Place, Clue] = {}
    for index, line in enumerate(lines):
        cells, *after_sign = re.split("[=＝]", line.content, maxsplit=1)
        figures[places.figure(index)] = _read_cells(cells, line, name, board, is_path=given.form == "paths")
        if after_sign:
            number = after_sign[0].strip()
            span = line_span(name, line._replace(content=number or "="))
            try:
                clue = parse_clue(given, number, genre)
            except PuzzlelangError as error:
                raise error.at(span) from None
            if clue is None:
                raise PuzzlelangError("no number follows `=`", span, "write the number, or leave out the `=`")
            clues[places.figure(index)] = clue
    return figures, clues


def read_inner_borders(lines: list[FileLine], name: str, board: Board, regions: Figures) -> frozenset[Place]:
    """The borders inside regions: each line names the two cells of one."""
    links = {frozenset(board.ends(link)): link for link in board.places(places.LINKS)}
    borders = set()
    for line in lines:
        cells = frozenset(_read_cells(line.content, line, name, board, is_path=False))
        if cells not in links:
            hint = "give each border a line with the cells on its two sides, like `r1c1 r1c2`"
            raise PuzzlelangError("these are not two cells that share a side", line_span(name, line), hint)
        borders.add(links[cells])
    return board.links_within(labels_of(regions)) & borders


def _read_cells(text: str, line: FileLine, name: str, board: Board, is_path: bool) -> tuple[Place, ...]:
    cells: dict[Place, None] = {}
    start = max(line.text.rfind(line.content), 0)
    example = "write cells like `r1c1 r1c2`, then `= 12` if there is a number"
    for word in _WORD.finditer(text):
        span = Span(name, line.number, start + word.start() + 1, len(word[0]), line.text)
        match = _CELL.fullmatch(plain(word[0]))
        if not match:
            raise PuzzlelangError(f"{quoted(word[0])} is not a cell", span, example)
        row, column = int(match[1]), int(match[2])
        if not (1 <= row <= board.rows and 1 <= column <= board.columns):
            raise PuzzlelangError(
                f"{word[0]} is off the board", span, f"the last cell is r{board.rows}c{board.columns}"
            )
        cell = board.cell(row, column)
        if cell in board.holes:
            raise PuzzlelangError(f"{word[0]} is a hole", span, "holes are no part of the board")
        if cell in cells:
            raise PuzzlelangError(f"{word[0]} is named twice on this line", span, "name each cell once")
        if is_path and cells and not touch(board, last := next(reversed(cells)), cell):
            raise PuzzlelangError(
                f"{word[0]} does not touch {board.name(last)}", span, "list every cell of the path, in order"
            )
        cells[cell] = None
    if not cells:
        raise PuzzlelangError("this line names no cell", line_span(name, line), example)
    return tuple(cells if is_path else sorted(cells))


def touch(board: Board, one: Place, other: Place) -> bool:
    return board.direction(one, other) is not None

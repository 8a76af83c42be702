"""Reads the grids of unknowns: an answer, or the marks in a puzzle."""

from __future__ import annotations

from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.formats import layout
from puzzlelang.formats.mark_tokens import all_values
from puzzlelang.formats.text.tables import Table
from puzzlelang.formats.wording import counted
from puzzlelang.model.genre import Unknown
from puzzlelang.model.grids.tokens import BLANKS, COMPASS, OFF, ON, Allowed, Mark, plain
from puzzlelang.model.puzzle import Puzzle


def read_marks(unknown: Unknown, table: Table, puzzle: Puzzle) -> dict[Place, Allowed]:
    """The values that a grid still allows, at the places where it rules any out."""
    board, spots = puzzle.board, layout.answer_spots(unknown, puzzle)
    if layout.axis_of(table.grid.kind) is None and len(table.rows[0]) != len(spots[0]):
        raise PuzzlelangError(f"`{unknown.name}` takes {counted(len(spots[0]), 'token')}", table.grid.span)
    links = board.places(unknown.kind)
    marks: dict[Place, Allowed] = {}
    sources: dict[Place, tuple[int, int]] = {}
    labels: dict[str, Allowed] = {}

    def narrow(place: Place, allowed: Allowed, row: int, column: int) -> None:
        if place in marks and not (allowed := allowed & marks[place]):
            raise _disagreement(table, board, place, sources[place], (row, column))
        marks[place], sources[place] = allowed, (row, column)

    for row, (tokens, row_spots) in enumerate(zip(table.rows, spots, strict=False)):
        for column, (token, place) in enumerate(zip(tokens, row_spots, strict=False)):
            mark: Mark = table.values[token]
            if place is None:
                if mark != Mark() and plain(token) not in BLANKS:
                    raise misplaced(table, row, column, board)
                continue
            if mark.here is not None:
                narrow(place, mark.here, row, column)
            elif mark.label is not None:
                marks[place] = labels.setdefault(mark.label, frozenset({len(labels) + 1}))
            elif unknown.form == "parts" and not unknown.cover and plain(token) in BLANKS:
                raise PuzzlelangError(
                    f"{board.name(place)} is in no part", table.span(row, column), "give every cell a label"
                )
            for direction, allowed in mark.toward:
                link = board.leaving(place, direction)
                if link in links:
                    narrow(link, allowed, row, column)
                elif None not in allowed:
                    raise PuzzlelangError(
                        f"{quoted(token)} leads off the board",
                        table.span(row, column),
                        f"there is nothing in the direction `{COMPASS[direction]}`",
                    )
    everything = all_values(unknown)
    return {place: allowed for place, allowed in marks.items() if allowed != everything or allowed == OFF}


def read_cover(parts: Unknown, table: Table, puzzle: Puzzle, known: dict[Place, Allowed]) -> dict[Place, Allowed]:
    """Which cells lie in a part: `known`, with those that have a label in the grid of parts, or are blank there."""
    cover = dict(known)
    for row, (tokens, spots) in enumerate(zip(table.rows, layout.answer_spots(parts, puzzle), strict=False)):
        for column, (token, cell) in enumerate(zip(tokens, spots, strict=False)):
            said = OFF if plain(token) in BLANKS else ON if table.values[token].label else None
            if cell is not None and said and cover.setdefault(cell, said) != said:
                message = f"`{parts.name}` and `{parts.cover}` disagree about {puzzle.board.name(cell)}"
                raise PuzzlelangError(message, table.span(row, column), "write `?` in one of them")
    return cover


def misplaced(table: Table, row: int, column: int, board: Board) -> PuzzlelangError:
    """The error for a token where its grid has no place."""
    token, kind = quoted(table.rows[row][column]), table.grid.kind
    whole = layout.spots(kind, board.whole)
    if board.holes and whole[row][column] is not None:
        return PuzzlelangError(f"{token} stands in a hole", table.span(row, column), "write `.` here")
    return PuzzlelangError(
        f"`{table.grid.name}` has no place where {token} stands",
        table.span(row, column),
        "write `.` here; is the row shifted by one?",
    )


def _disagreement(
    table: Table, board: Board, place: Place, first: tuple[int, int], second: tuple[int, int]
) -> PuzzlelangError:
    one, other = (quoted(table.rows[row][column]) for row, column in (first, second))
    is_link = board.sort(place) not in table.grid.kind
    return PuzzlelangError(
        f"{other} and {one} disagree about `{table.grid.name}` ({board.name(place)})",
        table.span(*second),
        "both ends of a link must say the same" if is_link else "on a torus the last row and column repeat the first",
        ((table.span(*first), "the other token"),),
    )

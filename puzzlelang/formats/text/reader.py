"""Reads puzzle files and answer files."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.diagnostics import PuzzlelangError, Span, did_you_mean
from puzzlelang.formats import layout
from puzzlelang.formats.text.contents import METADATA, FileContents, border_keys, fold_key
from puzzlelang.formats.text.doubts import doubts
from puzzlelang.formats.text.figures import read_figures, read_inner_borders
from puzzlelang.formats.text.marks import misplaced, read_cover, read_marks
from puzzlelang.formats.text.readings import read_tables, size_warnings
from puzzlelang.formats.text.sections import FileSection, split_sections
from puzzlelang.formats.text.tables import Extent, Size, Table
from puzzlelang.formats.tokens import describe_tokens, parse_parameter
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Clue, Genre, Given
from puzzlelang.model.grids.tokens import Allowed, plain
from puzzlelang.model.puzzle import Answer, Figures, Puzzle, regions_from

Choose = Callable[[str | None, Span], Genre]
_SIZES = {"rows": "row", "columns": "column"}


def read_puzzle_text(text: str, name: str, choose: Choose) -> Puzzle:
    """The puzzle in a file's text."""
    sections = split_sections(text, name)
    if not sections:
        raise PuzzlelangError("the file is empty", Span(name), "a puzzle needs at least a grid, or a size")
    named = next((section for section in sections if fold_key(section.key) == "genre" and section.value), None)
    genre = choose(named.scalar, named.value_span) if named else choose(None, Span(name))
    contents = FileContents(genre, sections, is_answer=False)
    found = contents.found
    _require_grids(genre, found, name)
    grids = [
        contents.grid(key)
        for key in found
        if key in genre.unknowns or (key in genre.givens and _is_grid(genre.givens[key]))
    ]
    tables, size = read_tables(grids, _stated_size(found))
    board = _board(genre, size, tables, name)

    clues: dict[str, dict[Place, Clue]] = {key: {} for key in genre.givens}
    figures: dict[str, Figures] = {}
    for key, given in genre.givens.items():
        if given.is_parameter:
            clues[key] = {places.PARAMETER: _parameter(given, found.get(key), genre)}
        elif given.is_figure_list:
            lines = [line for line in contents.lines(key) if not line.is_empty]
            figures[key], clues[key] = read_figures(given, lines, name, board, genre)
        elif given.form == "regions":
            figures[key] = regions_from(_placed(given, tables[key], board).items())
        elif key in tables and given.is_line:
            values = _decided(read_marks(given.drawn, tables[key], Puzzle(genre, board, {})))
            clues[key] = {link: Clue((value,)) for link, value in values.items()}
        elif key in tables and given.form != "holes":
            clues[key] = _placed(given, tables[key], board)
    warnings = (*contents.heading_warnings(), *size_warnings(tables, size), *doubts(tables, size, contents.heading))
    puzzle = Puzzle(genre, board, clues, figures, {}, _metadata(contents), name, warnings)
    for key, borders_key in border_keys(genre).items():
        lines = [line for line in contents.lines(borders_key) if not line.is_empty]
        if lines and (borders := read_inner_borders(lines, name, board, figures[key])):
            puzzle.inner_borders[key] = borders
    for key, unknown in genre.unknowns.items():
        if key in tables and (marks := read_marks(unknown, tables[key], puzzle)):
            puzzle.marks[key] = marks
    for key, unknown in genre.unknowns.items():
        if key in tables and unknown.cover:
            marks = read_cover(unknown, tables[key], puzzle, puzzle.marks.get(unknown.cover, {}))
            if marks:
                puzzle.marks[unknown.cover] = marks
    return puzzle


def read_answer_text(text: str, name: str, puzzle: Puzzle) -> Answer:
    """The grids in an answer file's text."""
    genre, board = puzzle.genre, puzzle.board
    contents = FileContents(genre, split_sections(text, name), is_answer=True)
    grids = [contents.grid(key) for key in genre.unknowns if key in contents.found]
    if not grids:
        keys = listed(f"`{unknown.name}:`" for unknown in genre.shown)
        raise PuzzlelangError("the answer has no grid", Span(name), f"write {keys} and its rows")
    size = {
        "row": Extent(board.rows, "the puzzle", Span(puzzle.name)),
        "column": Extent(board.columns, "the puzzle", Span(puzzle.name)),
    }
    tables = read_tables(grids, size)[0]
    answer = {key: _decided(read_marks(genre.unknowns[key], table, puzzle)) for key, table in tables.items()}
    for key, table in tables.items():
        if cover := genre.unknowns[key].cover:
            answer[cover] = _decided(read_cover(genre.unknowns[key], table, puzzle, {}))
            answer[key] = {cell: -cell for cell in board.cells} | answer[key]  # each blank cell stands alone
    return answer


def _decided(marks: dict[Place, Allowed]) -> dict[Place, int]:
    return {place: value for place, (value,) in marks.items() if value is not None}


def _is_grid(given: Given) -> bool:
    return not (given.is_parameter or given.is_figure_list)


def _require_grids(genre: Genre, found: dict[str, FileSection], name: str) -> None:
    for key, given in genre.givens.items():
        if key in found:
            continue
        if given.is_parameter and given.default is None:
            hint = f"add a line `{key}:` with {describe_tokens(given, genre)}"
        elif given.has_no_blanks:
            hint = f"add `{key}:` and below it one {'label per cell' if given.form == 'regions' else 'token per place'}"
        else:
            continue
        raise PuzzlelangError(f"{genre.title} needs `{key}`, and this puzzle has none", Span(name), hint)


def _stated_size(found: dict[str, FileSection]) -> Size:
    size: Size = {}
    for key, side in _SIZES.items():
        if section := found.get(key):
            text = plain(section.scalar)
            if not re.fullmatch("[0-9]{1,18}", text) or int(text) == 0:
                raise PuzzlelangError(
                    f"`{key}` takes a whole number from 1 up", section.value_span, f"as in `{key}: 8`"
                )
            size[side] = Extent(int(text), f"`{key}`", section.span)
    return size


def _board(genre: Genre, size: Size, tables: dict[str, Table], name: str) -> Board:
    for key, side in _SIZES.items():
        if side not in size:
            raise PuzzlelangError(
                f"nothing says how many {key} the board has", Span(name), f"add a grid, or a line like `{key}: 8`"
            )
    holes = frozenset(
        genre.tiling.cell(row, column)
        for key, given in genre.givens.items()
        if given.form == "holes" and key in tables
        for row, tokens in enumerate(tables[key].rows, 1)
        for column, token in enumerate(tokens, 1)
        if tables[key].values[token]
    )
    rows, columns = size["row"], size["column"]
    return layout.make_board(genre, rows.cells, columns.cells, max(rows, columns).span, holes)


def _placed(given: Given, table: Table, board: Board) -> dict[Place, Any]:
    """The clues or labels of a grid by their places."""
    placed: dict[Place, Any] = {}
    values, full = table.values, given.has_no_blanks
    for row, (tokens, spots) in enumerate(zip(table.rows, layout.spots(table.grid.kind, board, True), strict=False)):
        for column, (token, place) in enumerate(zip(tokens, spots, strict=False)):
            value = values[token]
            if place is None:
                if value is not None and (given.form, value) != ("regions", "#"):
                    raise misplaced(table, row, column, board)
            elif value is None and full:
                raise PuzzlelangError(
                    f"`{given.name}` has nothing at {board.name(place)}",
                    table.span(row, column),
                    "every cell needs its region's label" if given.form == "regions" else "this grid has no blanks",
                )
            elif board.wraps and placed.setdefault(place, value) != value:
                raise PuzzlelangError(
                    f"`{given.name}` has two different tokens at the {board.name(place)}",
                    table.span(row, column),
                    "on a torus the last row and column repeat the first",
                )
            elif value is not None:
                placed[place] = value
    return {place: value for place, value in placed.items() if value is not None} if board.wraps else placed


def _parameter(given: Given, section: FileSection | None, genre: Genre) -> Clue:
    if section is None:
        assert given.default is not None
        return given.default
    try:
        return parse_parameter(given, section.scalar, genre)
    except PuzzlelangError as error:
        raise error.at(section.value_span) from None


def _metadata(contents: FileContents) -> dict[str, str]:
    found = contents.found
    metadata = {"title": contents.title} | {key: found[key].scalar for key in METADATA if key in found}
    if "expect" in found:
        metadata["expect"] = expect = plain(metadata["expect"]).lower()
        if expect not in ("unique", "multiple", "none") and not re.fullmatch("[0-9]{1,100}", expect):
            raise PuzzlelangError(
                "`expect` takes `unique`, `multiple`, `none` or a number of answers",
                found["expect"].value_span,
                did_you_mean(expect, ("unique", "multiple", "none")),
            )
    return {key: value for key, value in metadata.items() if value}

"""Reads puzzle files and answer files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from puzzlelang.errors import PuzzlelangError, Span, did_you_mean, fold
from puzzlelang.formats import layout
from puzzlelang.formats.mark_tokens import parse_mark
from puzzlelang.formats.text.figures import Figures, read_figures, regions_from
from puzzlelang.formats.text.marks import misplaced, read_marks
from puzzlelang.formats.text.sections import Line, Section, line_span, split_sections
from puzzlelang.formats.text.tables import Extent, Grid, Size, Table, read_tables
from puzzlelang.formats.tokens import BLANKS, describe_tokens, parse_clue, plain
from puzzlelang.formats.wording import describe_place, listed, quoted
from puzzlelang.model import places
from puzzlelang.model.board import Board
from puzzlelang.model.genre import Clue, Genre, Given, Unknown
from puzzlelang.model.places import Place
from puzzlelang.model.puzzle import Answer, Puzzle

Choose = Callable[[str | None, Span], Genre]
METADATA = ("title", "author", "source", "expect")
_SIZES = {"rows": "row", "columns": "column"}
_SETTINGS = ("genre", *METADATA, *_SIZES)


def read_puzzle_text(text: str, name: str, choose: Choose) -> Puzzle:
    """The puzzle in a file's text."""
    sections = split_sections(text, name)
    if not sections:
        raise PuzzlelangError("the file is empty", Span(name), "a puzzle needs at least a grid, or a size")
    named = next((section for section in sections if _fold(section.key) == "genre"), None)
    if named and named.value:
        genre = choose(named.value.content, line_span(name, named.value))
    else:
        genre = choose(None, Span(name))
    shown = [unknown.name for unknown in genre.shown]
    one_liners = {*_SETTINGS, *(given.name for given in genre.givens.values() if given.kind == places.WHOLE)}
    first = next((given.name for given in genre.givens.values() if layout.axis_of(_kind(given))), None)
    found = _by_name(sections, genre, [*_SETTINGS, *genre.givens, *shown], one_liners, first)

    grids = [
        _given_grid(genre.givens[key], section, genre)
        if key in genre.givens
        else _unknown_grid(genre.unknowns[key], section, exact=False)
        for key, section in found.items()
        if key not in one_liners and (key not in genre.givens or genre.givens[key].form not in ("cages", "paths"))
    ]
    _require_grids(genre, found, name)
    tables, size = read_tables(grids, _stated_size(found), genre.wraps)
    board = _board(genre, size, tables, name)

    clues: dict[str, dict[Place, Clue]] = {key: {} for key in genre.givens}
    figures: dict[str, Figures] = {}
    for key, given in genre.givens.items():
        if given.kind == places.WHOLE:
            clues[key] = {places.PARAMETER: _parameter(given, found.get(key), genre)}
        elif given.form in ("cages", "paths"):
            figures[key], clues[key] = read_figures(given, _lines(found.get(key)), name, board, genre)
        elif given.form == "regions":
            figures[key] = regions_from(_placed(given, tables[key], board).items())
        elif key in tables and given.form != "holes":
            clues[key] = _placed(given, tables[key], board)
    puzzle = Puzzle(genre, board, clues, figures, {}, _metadata(found), name)
    for key in shown:
        if key in tables and (marks := read_marks(genre.unknowns[key], tables[key], puzzle)):
            puzzle.marks[key] = marks
    return puzzle


def read_answer_text(text: str, name: str, puzzle: Puzzle) -> Answer:
    """The grids in an answer file's text."""
    genre, board = puzzle.genre, puzzle.board
    shown = [unknown.name for unknown in genre.shown]
    sections = split_sections(text, name)
    for section in sections:
        if section.key in genre.givens:
            raise PuzzlelangError(
                f"`{section.key}` belongs to the puzzle, not to its answer",
                section.span,
                f"an answer file holds only {listed(map(quoted, shown), 'and')}",
            )
    one_liners = ("genre", *METADATA)
    found = _by_name(sections, genre, [*one_liners, *shown], one_liners, next(iter(shown), None))
    grids = [_unknown_grid(genre.unknowns[key], found[key], exact=True) for key in shown if key in found]
    if not grids:
        raise PuzzlelangError(
            "the answer has no grid", Span(name), f"write {listed(f'`{key}:`' for key in shown)} and its rows"
        )
    size = {
        "row": Extent(board.rows, "the puzzle", Span(puzzle.name)),
        "column": Extent(board.columns, "the puzzle", Span(puzzle.name)),
    }
    return {
        key: {
            place: value
            for place, (value,) in read_marks(genre.unknowns[key], table, puzzle).items()
            if value is not None
        }
        for key, table in read_tables(grids, size, genre.wraps)[0].items()
    }


def _fold(key: str) -> str:
    return key.lower() if key.isascii() else fold(key)


def _kind(given: Given) -> places.Kind:
    return places.CELLS if given.form in ("regions", "holes") else given.kind


def _by_name(
    sections: list[Section], genre: Genre, keys: list[str], one_liners: Iterable[str], first: str | None
) -> dict[str, Section]:
    """The sections by the names that the spec gives them. Rows under no grid's name go to the `first` grid."""
    found: dict[str, Section] = {}

    def add(key: str, section: Section) -> None:
        if key in found:
            hint = "keep one of them" if section.key and found[key].key else f"rows without a name count as `{key}`"
            raise PuzzlelangError(
                f"`{key}` is given twice", section.span, hint, ((found[key].span, "first given here"),)
            )
        found[key] = section

    for section in sections:
        rows = section.rows
        if section.key:
            key = section.key if section.key in keys else _known_key(section, genre, keys)
            declared: Given | Unknown | None = genre.givens.get(key) or genre.unknowns.get(key)
            if key in one_liners or (section.value and declared and layout.is_side(declared.kind)):
                add(key, section._replace(rows=[]))
            else:
                add(key, section)
                continue
        if rows:
            span = line_span(section.span.file, rows[0])
            if first is None:
                hint = f"start the line with {listed(f'`{key}:`' for key in keys if key not in _SETTINGS)}"
                raise PuzzlelangError(f"this row belongs to no grid of {genre.title}", span, hint)
            add(first, Section("", span, None, rows))
    return found


def _known_key(section: Section, genre: Genre, keys: list[str]) -> str:
    matches = [key for key in keys if _fold(key) == _fold(section.key)]
    if len(matches) == 1:
        return matches[0]
    if section.key in genre.unknowns:
        raise PuzzlelangError(f"`{section.key}` is hidden, so no file holds it", section.span, "leave this grid out")
    grids = listed((f"`{key}`" for key in keys if key not in _SETTINGS), "and")
    hint = "add `--with holes`" if _fold(section.key) == "holes" else did_you_mean(section.key, keys, f"it has {grids}")
    raise PuzzlelangError(f"{genre.title} has nothing called {quoted(section.key)}", section.span, hint)


def _lines(section: Section | None) -> list[Line]:
    return [] if section is None else [section.value, *section.rows] if section.value else section.rows


def _grid(name: str, section: Section, kind: places.Kind, parse: Callable[[str], Any]) -> Grid:
    if not _lines(section):
        raise PuzzlelangError(f"`{name}` is empty", section.span, "write its tokens, or leave this line out")
    return Grid(name, section.span, _lines(section), kind, parse)


def _given_grid(given: Given, section: Section, genre: Genre) -> Grid:
    parse = _label if given.form == "regions" else partial(parse_clue, given, genre=genre)
    return _grid(given.name, section, _kind(given), parse)


def _label(token: str) -> str | None:
    return None if plain(token) in BLANKS else plain(token)


def _unknown_grid(unknown: Unknown, section: Section, exact: bool) -> Grid:
    return _grid(unknown.name, section, layout.token_kind(unknown), partial(parse_mark, unknown, exact=exact))


def _require_grids(genre: Genre, found: dict[str, Section], name: str) -> None:
    for key, given in genre.givens.items():
        if key in found:
            continue
        if given.kind == places.WHOLE and given.default is None:
            hint = f"add a line `{key}:` with {describe_tokens(given, genre)}"
        elif given.form == "regions" or given.full:
            hint = f"add `{key}:` and below it one {'label per cell' if given.form == 'regions' else 'token per place'}"
        else:
            continue
        raise PuzzlelangError(f"{genre.title} needs `{key}`, and this puzzle has none", Span(name), hint)


def _stated_size(found: dict[str, Section]) -> Size:
    size: Size = {}
    for key, side in _SIZES.items():
        if section := found.get(key):
            text = plain(section.value.content) if section.value else ""
            if not re.fullmatch("[0-9]{1,18}", text) or int(text) == 0:
                raise PuzzlelangError(
                    f"`{key}` takes a whole number from 1 up", _value_span(section), f"as in `{key}: 8`"
                )
            size[side] = Extent(int(text), f"`{key}`", section.span)
    return size


def _value_span(section: Section) -> Span:
    return line_span(section.span.file, section.value) if section.value else section.span


def _board(genre: Genre, size: Size, tables: dict[str, Table], name: str) -> Board:
    for key, side in _SIZES.items():
        if side not in size:
            raise PuzzlelangError(
                f"nothing says how many {key} the board has", Span(name), f"add a grid, or a line like `{key}: 8`"
            )
    holes = frozenset(
        places.cell(row, column)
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
    values, full = table.values, given.full or given.form == "regions"
    for row, (tokens, spots) in enumerate(zip(table.rows, layout.spots(table.grid.kind, board, True), strict=False)):
        for column, (token, place) in enumerate(zip(tokens, spots, strict=False)):
            value = values[token]
            if place is None:
                if value is not None and (given.form, value) != ("regions", "#"):
                    raise misplaced(table, row, column, board)
            elif value is None and full:
                raise PuzzlelangError(
                    f"`{given.name}` has nothing at {describe_place(board, place)}",
                    table.span(row, column),
                    "every cell needs its region's label" if given.form == "regions" else "this grid has no blanks",
                )
            elif board.wraps and placed.setdefault(place, value) != value:
                raise PuzzlelangError(
                    f"`{given.name}` has two different tokens at the {describe_place(board, place)}",
                    table.span(row, column),
                    "on a torus the last row and column repeat the first",
                )
            elif value is not None:
                placed[place] = value
    return {place: value for place, value in placed.items() if value is not None} if board.wraps else placed


def _parameter(given: Given, section: Section | None, genre: Genre) -> Clue:
    if section is None:
        assert given.default is not None
        return given.default
    text = section.value.content if section.value else ""
    try:
        clue = parse_clue(given, ",".join(re.split(r"\s*[,;]\s*|\s+", text)) if given.form == "list" else text, genre)
    except PuzzlelangError as error:
        raise PuzzlelangError(error.message, _value_span(section), error.hint) from None
    if clue is None:
        raise PuzzlelangError(
            f"`{given.name}` has no value", section.span, f"write {describe_tokens(given, genre)} on this line"
        )
    return clue


def _metadata(found: dict[str, Section]) -> dict[str, str]:
    metadata = {key: value.content for key in METADATA if key in found and (value := found[key].value)}
    if "expect" in found:
        metadata["expect"] = expect = plain(metadata.get("expect", "")).lower()
        if expect not in ("unique", "multiple", "none") and not re.fullmatch("[0-9]{1,100}", expect):
            raise PuzzlelangError(
                "`expect` takes `unique`, `multiple`, `none` or a number of answers",
                _value_span(found["expect"]),
                did_you_mean(expect, ("unique", "multiple", "none")),
            )
    return metadata

"""Writes puzzles, answers and marks in the standard notation."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Direction, Kind, Place
from puzzlelang.diagnostics import printable
from puzzlelang.formats import layout
from puzzlelang.formats.mark_tokens import all_values, write_values
from puzzlelang.formats.provenance import genre_line, spec_sections
from puzzlelang.formats.text.contents import METADATA, border_keys
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.grids.lines import Line, headings
from puzzlelang.model.grids.tokens import OFF, ON, Allowed
from puzzlelang.model.puzzle import Answer, Marks, Puzzle

Rows = list[list[str]]
_KEPT_IN_TITLES = "\u00a0\u3000\u200c\u200d"  # two spaces, and the joiners that emoji and Persian need
_WIDEST_EVEN_COLUMN = 3  # with longer tokens, each column is only as wide as it must be


def write_puzzle(puzzle: Puzzle, folder: Path | None = None) -> str:
    """The text of a puzzle file, which reads back as the same puzzle under the same rules.

    It holds each spec that is not a shipped one, unless the file is to lie in the `folder` of those specs.
    """
    specs = "".join(f"\n{section}\n" for section in spec_sections(puzzle.genre, folder))
    return f"{genre_line(puzzle.genre)}\n{write_body(puzzle)}{specs}"


def write_body(puzzle: Puzzle) -> str:
    """All of a puzzle file but what names or holds its rules."""
    genre, board = puzzle.genre, puzzle.board
    first = next((name for name, given in genre.givens.items() if layout.axis_of(given.kind)), "")
    sections = write_sections(puzzle, even_blank=first)
    kinds = [given.token_kind for name, given in genre.givens.items() if name in sections]
    sides = {"rows" if layout.runs_down(kind) else "columns" for kind in kinds if layout.is_side(kind)}
    sized = {"rows", "columns"} if any(map(layout.axis_of, kinds)) else sides
    if board.columns == 1:  # so that nobody takes its rows for cells without spaces
        sized.discard("columns")
    sizes = [f"{key}: {getattr(board, key)}" for key in ("rows", "columns") if key not in sized]
    lines = [*(text for text in sections.values() if "\n" not in text), *sizes]
    blocks = [text for text in sections.values() if "\n" in text]
    return "".join(f"{line}\n" for line in lines) + "".join(f"\n{block}\n" for block in blocks)


def write_sections(puzzle: Puzzle, even_blank: str = "") -> dict[str, str]:
    """The text of each key of the metadata, and of each grid that is not blank or is named `even_blank`."""
    texts = {key: one_line(puzzle.metadata.get(key, "")) for key in METADATA}
    sections = {key: f"{key}: {text}" for key, text in texts.items() if text}
    for name, given in puzzle.genre.givens.items():
        clues, figures = puzzle.clues.get(name, {}), puzzle.figures.get(name, {})
        is_written = puzzle.board.holes if given.form == "holes" else clues or figures or name == even_blank
        if not is_written:
            continue
        if given.is_figure_list:
            numbers = {place: f" = {given.token(clue)}" for place, clue in clues.items()}
            listing = (
                " ".join(map(puzzle.board.name, cells)) + numbers.get(place, "") for place, cells in figures.items()
            )
            sections[name] = "\n".join([f"{name}:", *listing])
        elif given.is_parameter or layout.is_side(given.kind):
            sections[name] = f"{name}: {' '.join(_given_rows(puzzle, given)[0])}"
        else:
            sections[name] = _block(name, _given_rows(puzzle, given))
        if borders := puzzle.inner_borders.get(name):
            pairs = (" ".join(map(puzzle.board.name, puzzle.board.ends(link))) for link in sorted(borders))
            sections[name] += "\n".join(["", "", f"{border_keys(puzzle.genre)[name]}:", *pairs])
    for unknown in puzzle.genre.shown:
        if marks := puzzle.marks.get(unknown.name):
            sections[unknown.name] = _block(unknown.name, _mark_rows(puzzle, unknown, marks, True, puzzle.marks))
    return sections


def write_answer(puzzle: Puzzle, answer: Answer) -> str:
    """The text of an answer file."""
    return "\n\n".join(_block(name, rows) for name, rows in _answer_grids(puzzle, answer).items()) + "\n"


def answer_rows(puzzle: Puzzle, answer: Answer) -> dict[str, list[str]]:
    """The shown grids of an answer, as JSON has them."""
    return {name: [" ".join(row) for row in rows] for name, rows in _answer_grids(puzzle, answer).items()}


def marks_rows(puzzle: Puzzle, marks: Marks, partial: bool) -> dict[str, list[str]]:
    """Every shown grid as far as the marks decide it. Unless `partial`, all that is not wholly decided is `?`."""
    grids = {}
    for unknown in puzzle.genre.shown:
        known = marks.get(unknown.name, {})
        if unknown.form == "parts":
            known = _with_closed_parts(puzzle.board, unknown.kind, known)
        grids[unknown.name] = [" ".join(row) for row in _mark_rows(puzzle, unknown, known, partial, marks)]
    return grids


def one_line(text: str) -> str:
    """A title or a name without line breaks and control characters."""
    return "".join(c if c in _KEPT_IN_TITLES else printable(c) for c in text).strip()


def _block(name: str, rows: Rows) -> str:
    width = max((len(token) for row in rows for token in row), default=0)
    if width <= _WIDEST_EVEN_COLUMN:
        widths = [width] * len(rows[0])
    else:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join([f"{name}:", *(" ".join(map(str.ljust, row, widths)).rstrip() for row in rows)])


def _rows(spots: layout.Spots, token: Callable[[Place], str]) -> Rows:
    return [["." if place is None else token(place) for place in row] for row in spots]


def _given_rows(puzzle: Puzzle, given: Given) -> Rows:
    board = puzzle.board
    if given.form == "holes":
        return [["#" if place is None else "." for place in row] for row in layout.spots(places.CELLS, board)]
    if given.form == "regions":
        regions = puzzle.figures[given.name].values()
        labels = {cell: str(label) for label, cells in enumerate(regions, 1) for cell in cells}
        return _rows(layout.spots(places.CELLS, board), labels.__getitem__)
    clues = puzzle.clues.get(given.name, {})
    if given.is_line:
        return _answer_rows(puzzle, given.drawn, {link: int(clue.entries[0]) for link, clue in clues.items()})
    return _rows(layout.spots(given.kind, board, True), lambda place: given.token(clues.get(place)))


def _answer_grids(puzzle: Puzzle, answer: Answer) -> dict[str, Rows]:
    """The cells that parts cover have no grid of their own: the others are blank in the grid of the parts."""
    shown, grids = puzzle.genre.shown, {}
    for unknown in shown:
        if unknown.name in answer and all(unknown.name != other.cover for other in shown):
            values = answer[unknown.name]
            kept = {cell: values[cell] for cell in answer[unknown.cover]} if unknown.cover else values
            grids[unknown.name] = _answer_rows(puzzle, unknown, kept)
    return grids


def _answer_rows(puzzle: Puzzle, unknown: Unknown, values: dict[Place, int]) -> Rows:
    spots = layout.answer_spots(unknown, puzzle)
    if unknown.form == "line":
        exact: dict[int | None, Allowed] = {value: frozenset({value}) for value in (None, 1, 2)}
        marks = {link: exact[values.get(link)] for link in puzzle.board.places(unknown.kind)}
        return _mark_rows(puzzle, unknown, marks, False, {})
    if unknown.form == "parts":
        labels = dict.fromkeys(values[cell] for cell in sorted(values))
        tokens = {value: str(label) for label, value in enumerate(labels, 1)}
    else:
        tokens = {value: write_values(unknown, frozenset({value})) for value in set(values.values())}
    return _rows(spots, lambda place: tokens[values[place]] if place in values else ".")


def _mark_rows(puzzle: Puzzle, unknown: Unknown, marks: dict[Place, Allowed], partial: bool, others: Marks) -> Rows:
    """The tokens of one grid's marks. Among `others` are those of its cover, if it has one."""
    board, everything = puzzle.board, all_values(unknown)
    line = unknown.content if isinstance(unknown.content, Line) else None
    ways = headings(unknown) if line else ()
    links = board.places(unknown.kind)
    labels: dict[Allowed, str] = {}

    def leaving(point: Place) -> list[tuple[Direction, Allowed | None]]:
        return [(way, marks.get(link)) for way in ways if (link := board.leaving(point, way)) in links]

    def value_token(place: Place) -> str:
        allowed = marks.get(place)
        decided = allowed and (len(allowed) == 1 or (partial and allowed != everything))
        return write_values(unknown, allowed) if allowed and decided else "?"

    def line_token(point: Place) -> str:
        assert line
        around = leaving(point)
        known = tuple((way, allowed) for way, allowed in around if allowed and allowed != everything)
        if len(known) == len(around) and all(len(allowed) == 1 for _, allowed in known):
            return line.write_exact(known)
        return line.write_partial(known) if known and partial else "?"

    def part_token(cell: Place) -> str:
        assert line
        covered = others.get(unknown.cover, {}).get(cell) if unknown.cover else ON
        if covered == OFF:
            return "."
        label = labels.setdefault(marks[cell], str(len(labels) + 1)) if cell in marks and covered == ON else ""
        known = tuple((way, allowed) for way, allowed in leaving(cell) if partial and allowed in (ON, OFF))
        return (label + line.write_partial(known)) or "?"

    token = {"line": line_token, "parts": part_token}.get(unknown.form, value_token)
    return _rows(layout.answer_spots(unknown, puzzle), token)


def _with_closed_parts(board: Board, kind: Kind, marks: dict[Place, Allowed]) -> dict[Place, Allowed]:
    """The marks with a label on each part whose outline is complete, and without the links that labels settle."""
    links, labelled = board.places(kind), dict(marks)
    seen: set[Place] = set()
    for start in sorted(board.cells):
        if start in seen:
            continue
        seen.add(start)
        part, beyond = [start], set()
        for cell in part:
            for _, link, other in board.exits(cell, kind):
                if marks.get(link) == ON and other not in seen:
                    seen.add(other)
                    part.append(other)
                elif marks.get(link) not in (ON, OFF):
                    beyond.add(other)
        if beyond <= set(part):
            label = next((marks[cell] for cell in part if cell in marks), frozenset({-start}))
            labelled.update(dict.fromkeys(part, label))
    return {
        place: allowed
        for place, allowed in labelled.items()
        if place not in links or not all(end in labelled for end in board.ends(place))
    }

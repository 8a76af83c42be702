"""Writes a puzzle as a Penpa+ link. What cannot be drawn so that it reads back goes into the rules, in words."""

from __future__ import annotations

import re

from puzzlelang.board import places
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.draft import Outlines
from puzzlelang.formats.penpa import styles
from puzzlelang.formats.penpa.answer_check import setup_for
from puzzlelang.formats.penpa.clue_pens import clue_pens
from puzzlelang.formats.penpa.drawing import Drawing
from puzzlelang.formats.penpa.envelope import Document, write_link
from puzzlelang.formats.penpa.hexagon_page import HexagonPage
from puzzlelang.formats.penpa.leftovers import leftovers
from puzzlelang.formats.penpa.mark_pens import mark_pens
from puzzlelang.formats.penpa.page import Page
from puzzlelang.formats.penpa.reader import NOTES_HEADING, outline_strokes, take_drawing
from puzzlelang.formats.provenance import genre_line, spec_sections
from puzzlelang.formats.text.contents import fold_key
from puzzlelang.formats.text.writer import one_line, write_sections
from puzzlelang.model.puzzle import Answer, Puzzle


def write_penpa(puzzle: Puzzle, answer: Answer | None, outlines: Outlines | None) -> str:
    """The link of a puzzle."""
    sections = write_sections(puzzle)
    noted = _undrawable(puzzle, sections)
    document = _draw(puzzle, noted)
    if not (document.problem.edges or any(u.form == "parts" or u.kind & places.EDGES for u in puzzle.genre.shown)):
        document.problem.edges.update(dict.fromkeys(outline_strokes(puzzle, outlines), styles.BOLD))
    _whiten_text_on_black(document.problem)

    metadata = {key: one_line(text) for key, text in puzzle.metadata.items() if key in sections}
    if not re.fullmatch(r"https?://[^\s,<>\"'&]+", metadata.get("source", "")):
        metadata.pop("source", None)
    if metadata.get("title") == puzzle.genre.title:
        del metadata["title"]
    noted |= {key for key in puzzle.metadata if key not in metadata or key == "expect"}
    sentences = map(one_line, puzzle.genre.sentences)
    notes = [genre_line(puzzle.genre), *(text for key, text in sections.items() if key in noted)]
    notes += spec_sections(puzzle.genre, None)
    document = document._replace(
        metadata={"title": one_line(puzzle.genre.title)} | metadata,
        rules="\n".join([*sentences, "", NOTES_HEADING, *notes]),
    )
    return write_link(document, setup_for(puzzle, answer, document.problem, document.page))


def _undrawable(puzzle: Puzzle, sections: dict[str, str]) -> set[str]:
    """The grids to give in words: found by reading the drawing back, and leaving out a grid that differs."""
    genre = puzzle.genre
    drawn = [*clue_pens(genre), *mark_pens(genre)]
    noted = {name for name in sections if name in genre.unknowns and name not in drawn}
    noted |= {name for name, given in genre.givens.items() if name not in drawn and given.form != "holes"}
    while filled := [name for name in drawn if name in sections and name not in noted]:
        document = _draw(puzzle, noted)
        try:
            draft = take_drawing(document, genre, set(map(fold_key, noted & sections.keys())))
            read = write_sections(draft.as_puzzle())
        except PuzzlelangError:
            noted.add(filled[-1])
            continue
        wrong = [name for name in drawn if name not in noted and read.get(name) != sections.get(name)]
        if not (wrong or leftovers(document.problem, puzzle.board) or leftovers(document.solving, puzzle.board)):
            break
        noted.add(next((name for name in wrong if name in filled), filled[-1]))
    return noted


def _draw(puzzle: Puzzle, noted: set[str]) -> Document:
    board, problem, solving = puzzle.board, Drawing(), Drawing()
    for name, pen in clue_pens(puzzle.genre).items():
        if name not in noted:
            pen.draw(puzzle, problem)
    for name, mark_pen in mark_pens(puzzle.genre).items():
        if name not in noted:
            mark_pen.draw(puzzle.marks.get(name, {}), board, solving)
    frame = map(board.slot, board.whole.cells)
    page = (Page if board.tiling is SQUARES else HexagonPage).around([*frame, *problem.spots(), *solving.spots()])
    cells = list(map(board.slot, sorted(board.cells)))
    return Document(page, (board.rows, board.columns), cells, problem, solving, {}, "")


def _whiten_text_on_black(drawing: Drawing) -> None:
    dark = {spot for spot, style in drawing.surfaces.items() if style in styles.DARK_SHADES}
    dark |= {spot for spot, glyph in drawing.symbols.items() if glyph.family == "kakuro"}
    drawing.texts |= {spot: text._replace(style=styles.WHITE) for spot, text in drawing.texts.items() if spot in dark}
    drawing.corners |= {at: text._replace(style=styles.WHITE) for at, text in drawing.corners.items() if at[0] in dark}

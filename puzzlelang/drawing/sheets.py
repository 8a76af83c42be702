"""Sets boards, titles and rules on a sheet, or on proof pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from puzzlelang.drawing.blocks import INDENT, bullets, column, fit, padded, panel, paragraph, row
from puzzlelang.drawing.geometry import CELL
from puzzlelang.drawing.scene import Placed, Scene, Shape, Text
from puzzlelang.drawing.views import View
from puzzlelang.model.puzzle import Puzzle

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
_PAGE_MARGIN = 54
_LARGEST_CELL = 36  # in points: half an inch
_SMALLEST_ANSWER_CELL = 9
_GAP = 32  # between boards; with less, two grids of dots would read as one


class SheetEntry(NamedTuple):
    """One puzzle of a sheet or of proofs: the boards that pose it, and those that answer it."""

    puzzle: Puzzle
    questions: Sequence[View]
    answers: Sequence[View]


def sheet(entries: Sequence[SheetEntry], *, rules: bool = False) -> Scene:
    """All on one sheet of whatever size it takes."""
    blocks = []
    for entry in entries:
        boards = row([panel(view) for view in (*entry.questions, *entry.answers)], _GAP)
        room = max(boards.width - 2 * INDENT, 360 if rules else 200)
        title = _title(entry.puzzle) if rules or len(entries) > 1 else entry.puzzle.metadata.get("title", "")
        parts = [paragraph(title, 18, room, bold=True), paragraph(_credit(entry.puzzle), 13, room, "muted")]
        heading = column([*parts, *([_rules(entry.puzzle, 13, room)] if rules else ())])
        blocks.append(column([padded(heading, INDENT, 10) if heading.shapes else heading, boards]))
    across = ceil(sqrt(len(blocks)))
    return column([row(blocks[start : start + across], _GAP) for start in range(0, len(blocks), across)])


def proofs(entries: Sequence[SheetEntry], paper: str) -> list[Scene]:
    """A page for each puzzle with its title and rules, and then the answers, several to a page."""
    width, height = (side - 2 * _PAGE_MARGIN for side in PAPERS[paper])
    bodies, answers = [], []
    for number, entry in enumerate(entries, 1):
        title = (f"{number}. " if len(entries) > 1 else "") + _title(entry.puzzle)
        if views := entry.questions or (entry.answers if len(entries) == 1 else ()):
            bodies.append(_puzzle_page(title, views, width, height))
        if entry.questions or len(entries) > 1:
            answers += [(title, panel(view)) for view in entry.answers]
    bodies += _answer_pages(answers, width, height)
    pages = []
    for number, body in enumerate(bodies, 1):
        shapes: list[Shape] = [Placed(_PAGE_MARGIN, _PAGE_MARGIN, body.shapes)]
        if len(bodies) > 1:
            shapes.append(Text(_PAGE_MARGIN + width / 2, height + 1.5 * _PAGE_MARGIN, str(number), 9, "muted"))
        pages.append(Scene(*PAPERS[paper], shapes))
    return pages


def _puzzle_page(title: str, views: Sequence[View], width: float, height: float) -> Scene:
    puzzle = views[0].puzzle
    genre = puzzle.genre.title if "title" in puzzle.metadata else ""  # else the title names it
    credit = " · ".join(filter(None, [genre, _credit(puzzle)]))
    heading = [paragraph(title, 20, width, bold=True), paragraph(credit, 11, width, "muted"), Scene(0, 10, [])]
    text = fit(column([*heading, _rules(puzzle, 11, width), Scene(0, 18, [])]), width, height / 2, 1)
    boards = fit(row([panel(view) for view in views], _GAP), width, height - text.height, _LARGEST_CELL / CELL)
    return column([text, padded(boards, (width - boards.width) / 2, 0)])


def _answer_pages(answers: list[tuple[str, Scene]], width: float, height: float) -> Iterator[Scene]:
    heading = column([paragraph("Answers", 20, width, bold=True), Scene(0, 12, [])])
    rows: list[list[Scene]] = []
    for title, board in answers:
        room = width / 2 if board.width * _SMALLEST_ANSWER_CELL / CELL <= width / 2 else width
        caption = padded(paragraph(title, 11, room - 20, bold=True), 4, 6)
        tallest = height - heading.height - caption.height
        block = column([caption, fit(board, room - 10, tallest, 0.5 * _LARGEST_CELL / CELL)])._replace(width=room)
        if rows and sum(other.width for other in rows[-1]) + room <= width:
            rows[-1].append(block)
        else:
            rows.append([block])
    page: list[Scene] = []
    for line in map(row, rows):
        if page and sum(part.height for part in (heading, *page, line)) > height:
            yield column([heading, *page])
            page = []
        page.append(line)
    if page:
        yield column([heading, *page])


def _title(puzzle: Puzzle) -> str:
    return puzzle.metadata.get("title") or puzzle.genre.title


def _credit(puzzle: Puzzle) -> str:
    return f"Puzzle by {puzzle.metadata['author']}" if puzzle.metadata.get("author") else ""


def _rules(puzzle: Puzzle, size: float, room: float) -> Scene:
    return bullets(puzzle.genre.sentences, size, room)

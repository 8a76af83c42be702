"""Sets boards, titles and rules on a sheet, or on the pages of a booklet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from puzzlelang.drawing.features import features_of
from puzzlelang.drawing.geometry import CELL
from puzzlelang.drawing.painter import board_scene
from puzzlelang.drawing.shapes import Group, Scene, Shape, Text, text_width, wrapped
from puzzlelang.drawing.views import View
from puzzlelang.model.puzzle import Puzzle

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
_PAGE_MARGIN = 54
_LARGEST_CELL = 36  # in points: half an inch
_SMALLEST_ANSWER_CELL = 9
_INDENT = 16
_GAP = 32  # between boards; with less, two grids of dots would read as one
_MOST_LINES = 4  # of a title or a caption


class Entry(NamedTuple):
    """One puzzle of a sheet or a booklet: the boards that pose it, and those that answer it."""

    puzzle: Puzzle
    questions: Sequence[View]
    answers: Sequence[View]


def sheet(entries: Sequence[Entry], *, rules: bool = False) -> Scene:
    """All on one sheet of whatever size it takes."""
    blocks = []
    for entry in entries:
        boards = _row([_panel(view) for view in (*entry.questions, *entry.answers)], _GAP)
        room = max(boards.width - 2 * _INDENT, 360 if rules else 200)
        title = _title(entry.puzzle) if rules or len(entries) > 1 else entry.puzzle.metadata.get("title", "")
        parts = [_paragraph(title, 18, room, bold=True), _paragraph(_credit(entry.puzzle), 13, room, "muted")]
        heading = _column([*parts, *(_rules(entry.puzzle, 13, room) if rules else ())])
        blocks.append(_column([_padded(heading, _INDENT, 10) if heading.shapes else heading, boards]))
    across = ceil(sqrt(len(blocks)))
    return _column([_row(blocks[start : start + across], _GAP) for start in range(0, len(blocks), across)])


def booklet(entries: Sequence[Entry], paper: str) -> list[Scene]:
    """A page for each puzzle with its title and rules, and then the answers, several to a page."""
    width, height = (side - 2 * _PAGE_MARGIN for side in PAPERS[paper])
    bodies, answers = [], []
    for number, entry in enumerate(entries, 1):
        title = (f"{number}. " if len(entries) > 1 else "") + _title(entry.puzzle)
        if views := entry.questions or (entry.answers if len(entries) == 1 else ()):
            bodies.append(_puzzle_page(title, views, width, height))
        if entry.questions or len(entries) > 1:
            answers += [(title, _panel(view)) for view in entry.answers]
    bodies += _answer_pages(answers, width, height)
    pages = []
    for number, body in enumerate(bodies, 1):
        footer = [Text(_PAGE_MARGIN + width / 2, height + 1.5 * _PAGE_MARGIN, str(number), 9, "muted")]
        shapes: list[Shape] = [Group(_PAGE_MARGIN, _PAGE_MARGIN, body.shapes), *footer * (len(bodies) > 1)]
        pages.append(Scene(*PAPERS[paper], shapes))
    return pages


def _puzzle_page(title: str, views: Sequence[View], width: float, height: float) -> Scene:
    puzzle = views[0].puzzle
    credit = " ".join(filter(None, [puzzle.genre.title * ("title" in puzzle.metadata), _credit(puzzle)]))
    heading = [_paragraph(title, 20, width, bold=True), _paragraph(credit, 11, width, "muted"), Scene(0, 10, [])]
    text = _fit(_column([*heading, *_rules(puzzle, 11, width), Scene(0, 18, [])]), width, height / 2, 1)
    boards = _fit(_row([_panel(view) for view in views], _GAP), width, height - text.height, _LARGEST_CELL / CELL)
    return _column([text, _padded(boards, (width - boards.width) / 2, 0)])


def _answer_pages(answers: list[tuple[str, Scene]], width: float, height: float) -> Iterator[Scene]:
    heading = _column([_paragraph("Answers", 20, width, bold=True), Scene(0, 12, [])])
    rows: list[list[Scene]] = []
    for title, panel in answers:
        room = width / 2 if panel.width * _SMALLEST_ANSWER_CELL / CELL <= width / 2 else width
        caption = _padded(_paragraph(title, 11, room - 20, bold=True), 4, 6)
        tallest = height - heading.height - caption.height
        block = _column([caption, _fit(panel, room - 10, tallest, 0.5 * _LARGEST_CELL / CELL)])._replace(width=room)
        if rows and sum(other.width for other in rows[-1]) + room <= width:
            rows[-1].append(block)
        else:
            rows.append([block])
    page: list[Scene] = []
    for row in map(_row, rows):
        if page and sum(part.height for part in (heading, *page, row)) > height:
            yield _column([heading, *page])
            page = []
        page.append(row)
    if page:
        yield _column([heading, *page])


def _title(puzzle: Puzzle) -> str:
    return puzzle.metadata.get("title") or puzzle.genre.title


def _credit(puzzle: Puzzle) -> str:
    return f"by {puzzle.metadata['author']}" if puzzle.metadata.get("author") else ""


def _rules(puzzle: Puzzle, size: float, room: float) -> Iterator[Scene]:
    for rule in puzzle.genre.rules:
        text = _paragraph(rule.sentence, size, room - size, most=None)
        yield _row([_paragraph("•", size, room, "muted")._replace(width=size), text])


def _panel(view: View) -> Scene:
    """A board with its caption above and its parameters below."""
    features = features_of(view)
    board = board_scene(features)
    room = max(board.width - 2 * _INDENT, 120)
    caption = _paragraph(view.caption, 14, room, "muted")
    notes = _column([_paragraph(note, 16, room, most=None) for note in features.notes])
    return _column(
        [
            _padded(caption, _INDENT, 6) if caption.shapes else caption,
            board,
            _padded(notes, _INDENT, 0)._replace(height=notes.height + 8) if notes.shapes else notes,
        ]
    )


def _paragraph(
    text: str, size: float, room: float, colour: str = "ink", bold: bool = False, most: int | None = _MOST_LINES
) -> Scene:
    reckoned = size * (1.08 if bold else 1)
    lines = wrapped(text, reckoned, room)
    if most and len(lines) > most:
        lines[most - 1 :] = [lines[most - 1][:-3] + "..."]
    shapes = [Text(0, size * (1 + 1.35 * n), line, size, colour, "start", bold) for n, line in enumerate(lines)]
    return Scene(max((text_width(line, reckoned) for line in lines), default=0), 1.35 * size * len(lines), shapes)


def _padded(scene: Scene, sides: float, top: float) -> Scene:
    return Scene(scene.width + 2 * sides, scene.height + top, [Group(sides, top, scene.shapes)])


def _fit(scene: Scene, width: float, height: float, largest: float) -> Scene:
    scale = min(largest, width / scene.width, height / scene.height)
    return Scene(scene.width * scale, scene.height * scale, [Group(0, 0, scene.shapes, scale)])


def _row(scenes: Sequence[Scene], gap: float = 0) -> Scene:
    shapes: list[Shape] = []
    x = 0.0
    for scene in scenes:
        shapes.append(Group(x, 0, scene.shapes))
        x += scene.width + gap
    return Scene(x - gap, max(scene.height for scene in scenes), shapes)


def _column(scenes: Sequence[Scene]) -> Scene:
    shapes: list[Shape] = []
    y = 0.0
    for scene in scenes:
        shapes += [Group(0, y, scene.shapes)] * bool(scene.shapes)
        y += scene.height
    return Scene(max((scene.width for scene in scenes), default=0), y, shapes)

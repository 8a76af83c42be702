"""Reads the marks on a board as a finished answer, and finds the wrong ones."""

from __future__ import annotations

from puzzlelang.board.places import Place
from puzzlelang.booklet.prefilled import is_drawn, shown_number
from puzzlelang.model.genre import Unknown
from puzzlelang.model.grids.tokens import OFF
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.web.pens import drawn_grids


def marked_answer(puzzle: Puzzle, known: Answer) -> Answer:
    """The marks as an answer. An unmarked place is empty, unless a clue there shows the `known` answer's value."""
    answer: Answer = {}
    for unknown in drawn_grids(puzzle.genre):
        marks = puzzle.marks.get(unknown.name, {})
        if unknown.formula:
            continue
        if unknown.form == "parts":
            answer[unknown.name] = _marked_parts(puzzle, unknown, known)
            continue
        values = known.get(unknown.name, {}).items()
        grid = {at: value for at, value in values if at not in marks and _is_shown(puzzle, unknown, at, value)}
        for place, allowed in marks.items():
            if None not in allowed and (len(allowed) == 1 or unknown.form == "line"):
                grid[place] = min(value for value in allowed if value is not None)
        answer[unknown.name] = grid
    return answer


def wrong_marks(puzzle: Puzzle, possible: Marks) -> set[Place]:
    """The places whose mark allows none of the values that are possible there. A part's label is never wrong alone."""
    return {
        place
        for name, marks in puzzle.marks.items()
        for place in marks.keys() & possible.get(name, {}).keys() & puzzle.places(puzzle.genre.unknowns[name].kind)
        if not marks[place] & possible[name][place]
    }


def _marked_parts(puzzle: Puzzle, unknown: Unknown, known: Answer) -> dict[Place, int]:
    """The areas between the marked borders. No mark says that cells are left over, so the `known` answer does."""
    marks = puzzle.marks.get(unknown.name, {})
    areas = puzzle.board.parts({link for link, allowed in marks.items() if allowed == OFF})
    used = {areas[cell] for cell in known.get(unknown.name, areas)}
    return {cell: area for cell, area in areas.items() if area in used}


def _is_shown(puzzle: Puzzle, unknown: Unknown, place: Place, value: int) -> bool:
    clues = [(puzzle.genre.givens[name], grid[place]) for name, grid in puzzle.clues.items() if place in grid]
    if unknown.form == "number":
        return any(shown_number(unknown, clue) == value for _, clue in clues)
    return any(is_drawn(given, clue) for given, clue in clues)

"""Reads the marks on a board as a finished answer, and finds the wrong ones."""

from __future__ import annotations

from puzzlelang.board.places import ON_BOARD, Place
from puzzlelang.booklet.prefilled import is_drawn, shown_number
from puzzlelang.model.genre import Unknown
from puzzlelang.model.grids.tokens import OFF
from puzzlelang.model.puzzle import Answer, Marks, Puzzle


def marked_answer(puzzle: Puzzle, known: Answer) -> Answer:
    """The marks as an answer. An unmarked place is empty, unless a clue there shows the `known` answer's value."""
    answer: Answer = {}
    for unknown in puzzle.genre.shown:
        marks = puzzle.marks.get(unknown.name, {})
        if unknown.formula or not unknown.kind <= ON_BOARD:
            continue
        if unknown.form == "parts":
            answer[unknown.name] = puzzle.board.parts({link for link, allowed in marks.items() if allowed == OFF})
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


def _is_shown(puzzle: Puzzle, unknown: Unknown, place: Place, value: int) -> bool:
    clues = [(puzzle.genre.givens[name], grid[place]) for name, grid in puzzle.clues.items() if place in grid]
    if unknown.form == "number":
        return any(shown_number(unknown, clue) == value for _, clue in clues)
    return any(is_drawn(given, clue) for given, clue in clues)

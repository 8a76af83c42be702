"""What a picture shows: a puzzle, with an answer or marks on it, and places to point out."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from puzzlelang.board.places import ON_BOARD, Place
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.model.results import Judgement, Solution


class View(NamedTuple):
    """One board to draw.

    Without an `answer` it shows `marks`, by default the puzzle's own. `highlights` stand out as faults or differences;
    `accents` stand out in a second, calmer way, as the reasons for something do. `caption` goes above the board.
    A `legend` says what the highlights and the accents mean. It goes below the board in a file, and then the `lines`.
    """

    puzzle: Puzzle
    answer: Answer | None = None
    marks: Marks | None = None
    highlights: Collection[Place] = ()
    accents: Collection[Place] = ()
    caption: str = ""
    legend: tuple[str, str] | None = None
    lines: Sequence[str] = ()


Subject = Puzzle | Solution | Judgement | View


def views_of(subject: Subject) -> list[View]:
    """The boards that show a puzzle or a result: two for a puzzle with several answers, else one."""
    if isinstance(subject, View):
        return [subject]
    if isinstance(subject, Puzzle):
        return [View(subject)]
    puzzle = subject.puzzle
    if isinstance(subject, Judgement):
        blamed = {place for violation in subject.violations for place in violation.places}
        return [View(puzzle, subject.answer, highlights=blamed)]
    if len(subject.answers) < 2:
        return [View(puzzle, next(iter(subject.answers), None))]
    differing = differences(puzzle, *subject.answers[:2])
    return [
        View(puzzle, answer, highlights=differing, caption=f"Answer {number}")
        for number, answer in enumerate(subject.answers, 1)
    ]


def differences(puzzle: Puzzle, one: Answer, other: Answer) -> frozenset[Place]:
    """Where two answers differ. Parts differ at the links that only one of the two cuts."""
    found: set[Place] = set()
    for unknown in puzzle.genre.shown:
        first, second = one.get(unknown.name, {}), other.get(unknown.name, {})
        if unknown.form == "parts":
            found |= puzzle.board.borders(first) ^ puzzle.board.borders(second)
        else:
            found.update(place for place in first.keys() | second.keys() if first.get(place) != second.get(place))
    return frozenset(found)


def on_board(puzzle: Puzzle, chosen: Iterable[Place]) -> frozenset[Place]:
    """The places that can be drawn, where a region, a cage or a path stands for its cells."""
    found: set[Place] = set()
    for place in chosen:
        if puzzle.board.sort(place) in ON_BOARD:
            found.add(place)
        for figures in puzzle.figures.values():
            found.update(figures.get(place, ()))
    return frozenset(found)

"""What a command has to say about one puzzle, and how that is printed as text or as JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from puzzlelang.board.places import Place, Sort
from puzzlelang.cli import console
from puzzlelang.diagnostics import PuzzlelangError, printable
from puzzlelang.drawing.views import Subject, on_board, views_of
from puzzlelang.formats.wording import first_few
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.model.results import Solution, Violation

Json = dict[str, Any]

EXIT_CODES = {"multiple": 1, "none": 1, "invalid": 1, "different": 1, "failed": 1, "timeout": 3, "limit": 3}
"""By status. Any other status gives 0, and an error has its own code."""

ALL_BOARDS, LAST_BOARD, NO_BOARDS = slice(None), slice(-1, None), slice(0)
"""Which of a report's boards are printed."""

_VERDICTS = {"unique": "unique", "multiple": "more than one answer", "none": "no answer", "timeout": "out of time"}
_MOODS = {0: "good", 1: "bad", 3: "doubtful"}
_MOST_PLACES = 8  # named in a line of text
_LONGEST_LINK = 60  # in a heading


class Report(NamedTuple):
    """A result. As text it is the `verdict`, pictures of the `boards`, and `details`; as JSON, `status` and `fields()`.

    Without a verdict, the details are the command's product, and are printed alone.
    """

    status: str
    verdict: str = ""
    fields: Callable[[], Json] = dict
    boards: Sequence[Subject] = ()
    details: str = ""


class Outcome(NamedTuple):
    """How the work on one puzzle ended."""

    source: str
    result: Report | PuzzlelangError
    seconds: float
    warnings: Sequence[str] = ()

    def with_boards(self, kept: slice) -> Outcome:
        """The outcome with only these of its report's boards."""
        if not isinstance(self.result, Report):
            return self
        return self._replace(result=self.result._replace(boards=self.result.boards[kept]))


def print_outcomes(outcomes: Iterable[Outcome], as_json: bool) -> int:
    """Prints each as it comes, and returns the highest exit code."""
    highest, last_error, gap = 0, "", ""
    for outcome in outcomes:
        result = outcome.result
        for warning in outcome.warnings:
            console.warn(printable(f"{_short(outcome.source)}: warning: {warning}"))
        if isinstance(result, PuzzlelangError):
            highest = max(highest, result.exit_code)
            if str(result) != last_error:  # a fault in the genre fails every puzzle alike
                console.warn(last_error := str(result))
        else:
            highest = max(highest, EXIT_CODES.get(result.status, 0))
        if as_json:
            console.say(json.dumps(_as_json(outcome)))
        elif isinstance(result, Report) and (result.verdict or result.details):
            console.say(gap + _as_text(outcome, result), as_file=not result.verdict)
            gap = "\n" if result.boards or "\n" in result.details else ""
    return highest


def _error_fields(error: PuzzlelangError) -> Json:
    def fields(each: PuzzlelangError) -> Json:
        span = each.span
        where = {"file": span.file, "line": span.line, "column": span.column, "length": span.length} if span else {}
        return {"code": each.code, "message": each.message, "hint": each.hint, **where}

    return {"message": str(error), "errors": [fields(each) for each in (error, *error.others)]}


def _as_json(outcome: Outcome) -> Json:
    result = outcome.result
    status, fields = (
        (result.status, result.fields()) if isinstance(result, Report) else ("error", _error_fields(result))
    )
    line = {"puzzle": outcome.source, "status": status, "seconds": round(outcome.seconds, 6), **fields}
    return line | {"warnings": list(outcome.warnings)} if outcome.warnings else line


def _as_text(outcome: Outcome, report: Report) -> str:
    parts = []
    if report.verdict:
        verdict = console.coloured(printable(report.verdict), _MOODS[EXIT_CODES.get(report.status, 0)])
        parts.append(f"{printable(_short(outcome.source))}: {verdict} ({outcome.seconds:.2f} s)")
    if report.boards:
        parts.append(console.picture([view for board in report.boards for view in views_of(board)]))
    if report.details:
        parts.append(report.details)
    return "\n".join(parts)


def _short(source: str) -> str:
    return source[: _LONGEST_LINK - 3] + "..." if "://" in source and len(source) > _LONGEST_LINK else source


def marks_proviso(puzzle: Puzzle) -> str:
    """The end of a verdict that rests on the setter's marks."""
    return ", given the marks in the puzzle" if any(puzzle.marks.values()) else ""


def marks_field(puzzle: Puzzle) -> Json:
    return {"rests_on_marks": True} if any(puzzle.marks.values()) else {}


def place_fields(puzzle: Puzzle, chosen: Iterable[Place]) -> Json:
    """`cells`, and any other `places`. The row and column of an edge, a link or a vertex lie between whole numbers."""
    board, cells, others = puzzle.board, [], []
    for place in sorted(on_board(puzzle, chosen)):
        row, column = board.address(place)
        if (sort := board.sort(place)) is Sort.CELL:
            cells.append([row, column])
        else:
            others.append({"kind": sort.value, "at": [row, column], "text": board.name(place)})
    return {"cells": cells, "places": others} if others else {"cells": cells}


def violation_json(puzzle: Puzzle, violation: Violation) -> Json:
    return {"rule": violation.sentence, "name": violation.name, **place_fields(puzzle, violation.places)}


def violation_text(puzzle: Puzzle, violation: Violation) -> str:
    """The rule's sentence and name, and below them the first few places."""
    named = [puzzle.board.name(place) for place in sorted(on_board(puzzle, violation.places))]
    where = f"\n  at {first_few(named, _MOST_PLACES)}" if named else ""
    return printable(f"- {violation.sentence} ({violation.name})") + where


def verdict(solution: Solution) -> str:
    """The solution's status in words."""
    if solution.status == "timeout":
        found = "; an answer was found, but it may not be the only one" if solution.answers else ""
        return _VERDICTS["timeout"] + found
    return _VERDICTS[solution.status] + marks_proviso(solution.puzzle)

"""Shows what all answers of a puzzle share, given its marks, and the area that is still open."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from puzzlelang import workbench
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits
from puzzlelang.cli.findings import marks_text, partial_field, study_verdict
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.interruptible import run_interruptible
from puzzlelang.cli.reports import Json, Report, marks_field, place_fields
from puzzlelang.formats import marks_rows
from puzzlelang.formats.wording import counted
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench import calls

EXAMPLES = ("puzzlelang deduce draft.puzzle", "puzzlelang deduce draft.puzzle -o open.svg")


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser)
    arguments.add_search(parser, jobs=True)
    arguments.add_picture(parser)


def run(options: Namespace) -> int:
    inputs = Inputs.of(options)
    return run_interruptible(inputs.sources, inputs.read, _deduce, options)


def _deduce(puzzle: Puzzle, limits: Limits) -> Report:
    deduction = calls.deduce(puzzle, **limits)
    several = deduction.verdict == "multiple"
    narrowed = {
        name: {place: left for place, left in grid.items() if len(left) > 1} for name, grid in deduction.shared.items()
    }
    details = ["`puzzlelang explain` says why."] if deduction.verdict == "none" else []
    if any(narrowed.values()):
        details.append(f"Candidates left: {marks_text(puzzle, narrowed)}")
    finding = f"answers differ at {counted(len(deduction.open), 'place')}" if several else ""
    fields = partial(_fields, deduction)
    return Report(deduction.status, study_verdict(deduction, finding), fields, deduction.views(), "\n".join(details))


def _fields(deduction: workbench.Deduction) -> Json:
    puzzle, answered = deduction.puzzle, deduction.verdict != "none"
    return {
        "shared": marks_rows(puzzle, deduction.shared, False) if answered else {},
        "marks": marks_rows(puzzle, deduction.shared, True) if answered else {},
        "open": place_fields(puzzle, deduction.open),
        **marks_field(puzzle),
        **partial_field(deduction),
    }

"""Says whether an answer is right. If not, quotes each broken rule and marks its places."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from puzzlelang import api
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits, run_batch
from puzzlelang.cli.inputs import STANDARD_INPUT, Inputs
from puzzlelang.cli.reports import Report, violation_json, violation_text
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.wording import counted
from puzzlelang.model.puzzle import Puzzle

EXAMPLES = (
    "puzzlelang check my.puzzle --answer my.answer",
    "puzzlelang check my.puzzle --answer my.answer -o faults.svg",
)


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser, "[GENRE] PUZZLE --answer FILE")
    parser.add_argument("--answer", required=True, metavar="FILE", help="the answer's grids; - for standard input")
    arguments.add_search(parser)
    arguments.add_picture(parser)


def run(options: Namespace) -> int:
    inputs = Inputs.of(options, most=1)
    if inputs.sources[0] == options.answer == STANDARD_INPUT:
        raise PuzzlelangError("the puzzle and the answer cannot both be standard input", hint="give one as a file")
    return run_batch(inputs.sources, inputs.read, partial(_check, source=options.answer), options)


def _check(puzzle: Puzzle, limits: Limits, source: str) -> Report:
    judgement = api.check(puzzle, api.read_answer(source, puzzle), **limits)
    broken = counted(len({violation.name for violation in judgement.violations}), "rule")
    verdicts = {"valid": "the answer is right", "invalid": f"the answer breaks {broken}", "timeout": "out of time"}
    return Report(
        judgement.status,
        verdicts[judgement.status],
        lambda: {"violations": [violation_json(puzzle, violation) for violation in judgement.violations]},
        [judgement],
        "\n".join(violation_text(puzzle, violation) for violation in judgement.violations),
    )

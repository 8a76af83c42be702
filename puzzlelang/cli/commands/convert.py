"""Rewrites a puzzle as a puzzle file, a puzz.link link or a Penpa+ link."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from puzzlelang import api, formats
from puzzlelang.cli import arguments, console
from puzzlelang.cli.batch import Limits, run_batch
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.reports import Report, verdict
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.files import write_whole

EXAMPLES = (
    "puzzlelang convert my.puzzle --to puzzlink",
    "puzzlelang convert my.puzzle --to penpa --answer",
    "puzzlelang convert cave pasted.csv --to puzzle -o my.puzzle",
)


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser, "[GENRE] PUZZLE... --to FORMAT")
    parser.add_argument("--to", required=True, choices=("puzzle", "puzzlink", "penpa"), help="the format to write")
    parser.add_argument("--answer", action="store_true", help="solve it, and let Penpa+ check a solver's answer")
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file, not to standard output")
    arguments.add_search(parser, jobs=True)


def run(options: Namespace) -> int:
    if options.answer and options.to != "penpa":
        raise PuzzlelangError("only a Penpa+ link can carry its answer", hint="write `--to penpa`, or drop `--answer`")
    inputs = Inputs.of(options, most=1 if options.output else None)
    return run_batch(inputs.sources, inputs.read, partial(_convert, options=options), options)


def _convert(puzzle: Puzzle, limits: Limits, options: Namespace) -> Report:
    if options.answer:
        solution = api.solve(puzzle, **limits)
        if solution.status != "unique":
            console.warn(f"{puzzle.name}: no link was made, since Penpa+ needs the one answer: {verdict(solution)}")
            return Report(solution.status)
        text = api.to_penpa(puzzle, solution.answers[0])
    elif options.to == "puzzle":
        text = formats.write_puzzle(puzzle, Path(options.output or "").parent)
    else:
        text = api.to_penpa(puzzle) if options.to == "penpa" else formats.to_puzzlink(puzzle)
    if options.to == "puzzlink" and "/v:/" in text:
        console.warn(f"{puzzle.name}: warning: puzz.link cannot say how the rules differ; a Penpa+ link can")
    if options.output:
        write_whole(Path(options.output), text.rstrip("\n").encode() + b"\n")
    return Report("done", fields=lambda: {"text": text}, details="" if options.output else text.rstrip("\n"))

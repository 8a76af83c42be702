"""Prints a genre's answer set program, with a puzzle's facts if one is given.

Stock clingo runs it unchanged; its first comment gives the command.
"""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace

from puzzlelang import api
from puzzlelang.cli import arguments, console
from puzzlelang.cli.batch import Limits, run_batch
from puzzlelang.cli.inputs import Inputs, announce
from puzzlelang.cli.reports import Report
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.puzzle import Puzzle

EXAMPLES = ("puzzlelang compile cave", "puzzlelang compile cave my.puzzle > my.lp")


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser, "GENRE [PUZZLE]")
    arguments.add_search(parser)


def run(options: Namespace) -> int:
    inputs = Inputs.of(options, least=0, most=1)
    if inputs.sources:
        return run_batch(inputs.sources, inputs.read, _compile, options)
    if not (genre := inputs.genre()):
        raise PuzzlelangError("no genre was given", hint="name one, as in `puzzlelang compile cave`")
    program = api.compile(announce(genre), timeout=options.timeout, memory=options.memory)
    line = {"genre": inputs.genre_source, "status": "done", "text": program}
    console.say(json.dumps(line) if options.json else program.rstrip("\n"), as_file=True)
    return 0


def _compile(puzzle: Puzzle, limits: Limits) -> Report:
    program = api.compile(puzzle.genre, puzzle, timeout=limits["timeout"], memory=limits["memory"])
    return Report("done", fields=lambda: {"text": program}, details=program.rstrip("\n"))

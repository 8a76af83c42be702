"""Counts the answers of a puzzle, or of a board without clues."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from puzzlelang import api
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits, run_batch
from puzzlelang.cli.inputs import Inputs, changes
from puzzlelang.cli.reports import Report, marks_field, marks_proviso
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.puzzle import Puzzle

EXAMPLES = ("puzzlelang count my.puzzle --limit 1000", "puzzlelang count slitherlink --size 4x4")


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser, "([GENRE] PUZZLE... | GENRE --size ROWSxCOLUMNS)")
    parser.add_argument("--size", type=arguments.size, metavar="ROWSxCOLUMNS", help="count on a blank board")
    parser.add_argument("--limit", type=arguments.positive, metavar="N", help="stop after N answers")
    arguments.add_search(parser, jobs=True)


def run(options: Namespace) -> int:
    inputs, work = Inputs.of(options, least=0 if options.size else 1), partial(_count, limit=options.limit)
    if not options.size:
        return run_batch(inputs.sources, inputs.read, work, options)
    if inputs.sources or not (genre := inputs.genre_source):
        hint = "name a genre and no puzzle, as in `puzzlelang count cave --size 4x4`"
        raise PuzzlelangError("`--size` stands for a blank puzzle", hint=hint)
    rows, columns = options.size

    def blank(_: str) -> Puzzle:
        return api.blank_puzzle(api.load_genre(genre, **changes(options)), rows, columns)

    return run_batch([f"{rows}x{columns}"], blank, work, options)


def _count(puzzle: Puzzle, limits: Limits, limit: int | None) -> Report:
    count = api.count(puzzle, limit=limit, **limits)
    number = "1 answer" if count.count == 1 else f"{count.count:,} answers"
    verdicts = {"exact": number, "limit": f"more than {number}", "timeout": f"out of time after {number}"}
    verdict = verdicts[count.status] + marks_proviso(puzzle)
    return Report(count.status, verdict, lambda: {"count": count.count, **marks_field(puzzle)})

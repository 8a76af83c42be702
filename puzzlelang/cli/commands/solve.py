"""Solves each puzzle, and proves that its answer is unique or shows a second one."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from puzzlelang import api
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits, run_batch
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.reports import Json, Report, marks_field, marks_proviso
from puzzlelang.diagnostics import printable
from puzzlelang.formats import answer_rows
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.model.results import Solution, Statistics

EXAMPLES = (
    "puzzlelang solve my.puzzle",
    "puzzlelang solve cave my.puzzle --rule 'no_2x2(cave)'",
    "puzzlelang solve book/*.puzzle --jobs 2 --timeout 60 --json",
)

_VERDICTS = {"unique": "unique", "multiple": "more than one answer", "none": "no answer", "timeout": "out of time"}


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser)
    arguments.add_search(parser, jobs=True)
    arguments.add_picture(parser)
    parser.add_argument("--stats", action="store_true", help="show the time of each stage and the size of each rule")
    parser.add_argument("--watch", action="store_true", help="solve again whenever the puzzle or a spec is saved")


def run(options: Namespace) -> int:
    work = partial(_solve, statistics=options.stats)
    if options.watch:
        from puzzlelang.cli.watching import watch

        watch(work, options)
    inputs = Inputs.of(options)
    return run_batch(inputs.sources, inputs.read, work, options)


def verdict(solution: Solution) -> str:
    """The solution's status in words."""
    found = "; an answer was found, but it may not be the only one" if solution.answers else ""
    if solution.status == "timeout":
        return _VERDICTS["timeout"] + found
    return _VERDICTS[solution.status] + marks_proviso(solution.puzzle)


def _solve(puzzle: Puzzle, limits: Limits, statistics: bool) -> Report:
    solution = api.solve(puzzle, statistics=statistics, **limits)
    details = ["The two differ where they are marked."] if solution.status == "multiple" else []
    details += _tables(solution.statistics) if solution.statistics else []
    return Report(solution.status, verdict(solution), partial(_fields, solution), [solution], "\n".join(details))


def _fields(solution: Solution) -> Json:
    fields = {"answers": [answer_rows(solution.puzzle, answer) for answer in solution.answers]}
    stats = solution.statistics and {
        "stats": {"stages": solution.statistics.stages, "sizes": solution.statistics.sizes}
    }
    return {**fields, **marks_field(solution.puzzle), **(stats or {})}


def _tables(statistics: Statistics) -> list[str]:
    width = max(map(len, ["Stage", *statistics.stages, *statistics.sizes])) + 2
    total = sum(statistics.sizes.values()) or 1
    sizes = sorted(statistics.sizes.items(), key=lambda item: -item[1])
    lines = [f"{'Stage':{width}}{'Seconds':>12}"]
    lines += [f"{stage:{width}}{seconds:12.3f}" for stage, seconds in statistics.stages.items()]
    lines += ["", f"{'Rule':{width}}{'Ground rules':>12}"] if sizes else []
    return lines + [printable(f"{rule:{width}}{size:12,}{size / total:6.0%}") for rule, size in sizes]

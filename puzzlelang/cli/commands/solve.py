"""Solves each puzzle, and proves that its answer is unique or shows a second one."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from functools import partial

from puzzlelang import api
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits, run_batch
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.reports import Json, Report, marks_field, verdict
from puzzlelang.diagnostics import printable
from puzzlelang.formats import answer_rows
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.model.results import Solution, Statistics

EXAMPLES = (
    "puzzlelang solve my.puzzle",
    "puzzlelang solve cave my.puzzle --rule 'no_2x2(cave)'",
    "puzzlelang solve book/*.puzzle --jobs 2 --timeout 60 --json",
)

_SLOW_SECONDS = 3


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser)
    arguments.add_search(parser, jobs=True)
    arguments.add_picture(parser)
    parser.add_argument("--stats", action="store_true", help="show the time of each stage and the cost of each rule")
    parser.add_argument("--watch", action="store_true", help="solve again whenever the puzzle or a spec is saved")


def run(options: Namespace) -> int:
    work = partial(_solve, stats=options.stats, as_json=options.json)
    if options.watch:
        from puzzlelang.cli.watch import watch

        watch(work, options)
    inputs = Inputs.of(options)
    return run_batch(inputs.sources, inputs.read, work, options)


def _solve(puzzle: Puzzle, limits: Limits, stats: bool, as_json: bool) -> Report:
    # Text names the costliest rule of a slow solve, so it needs the seconds even without `--stats`.
    solution = api.solve(puzzle, statistics=stats or (False if as_json else "seconds"), **limits)
    details = ["The two differ where they are marked."] if solution.status == "multiple" else []
    if solution.statistics and stats:
        details += _tables(solution.statistics)
    if solution.statistics and (solution.status == "timeout" or solution.seconds > _SLOW_SECONDS):
        details += _costliest(solution.statistics)
    return Report(solution.status, verdict(solution), partial(_fields, solution), [solution], "\n".join(details))


def _fields(solution: Solution) -> Json:
    fields = {"answers": [answer_rows(solution.puzzle, answer) for answer in solution.answers]}
    measured = solution.statistics
    stats = {"stats": {**asdict(measured), "costliest": measured.costliest}} if measured else {}
    return {**fields, **marks_field(solution.puzzle), **stats}


def _costliest(statistics: Statistics) -> list[str]:
    if statistics.costliest is None:
        return []
    seconds, total = statistics.seconds[statistics.costliest], sum(statistics.stages.values())
    lines = [printable(f"The costliest rule is `{statistics.costliest}`, with {seconds:.2f} s of {total:.2f} s.")]
    searching = statistics.stages.get("solving", 0) + statistics.stages.get("proving", 0)
    if searching > total / 2 > sum(statistics.seconds.values()):
        lines.append("Most of the time went into the search, which all rules share.")
    return lines


def _tables(statistics: Statistics) -> list[str]:
    sizes, total = statistics.sizes, sum(statistics.sizes.values()) or 1
    rules = sorted(statistics.seconds, key=lambda rule: -sizes.get(rule, 0))
    width = max(map(len, ["Stage", *statistics.stages, *rules])) + 2
    lines = [f"{'Stage':{width}}{'Seconds':>12}"]
    lines += [f"{stage:{width}}{seconds:12.3f}" for stage, seconds in statistics.stages.items()]
    lines += ["", f"{'Rule':{width}}{'Seconds':>12}{'Ground rules':>14}"] if rules else []
    for rule in rules:
        size = f"{sizes[rule]:14,}{sizes[rule] / total:6.0%}" if rule in sizes else ""
        lazy = f"  lazy: {statistics.clauses[rule]:,} clauses" if rule in statistics.clauses else ""
        lines.append(printable(f"{rule:{width}}{statistics.seconds[rule]:12.3f}{size:20}{lazy}".rstrip()))
    return lines

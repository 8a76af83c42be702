"""Checks specs, and runs the puzzles that go with each against the verdict or the count after their `expect:`.

The puzzles of NAME.rules are NAME.puzzle, NAME-*.puzzle and NAME.*.puzzle beside it. Each spec is also tried on
small boards, and warned of rules that cannot be met, rules that the others imply, and a blank answer that passes.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from time import perf_counter

from puzzlelang import api
from puzzlelang.checker.catalog import spec_path
from puzzlelang.cli import arguments, console
from puzzlelang.cli.batch import Limits, outcomes_of
from puzzlelang.cli.failures import as_error
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.paths import expanded
from puzzlelang.cli.reports import Outcome, Report, print_outcomes
from puzzlelang.cli.spec_puzzles import puzzles_of
from puzzlelang.formats import check_puzzlink
from puzzlelang.formats.wording import counted
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench import calls

EXAMPLES = ("puzzlelang test my-cave.rules", "puzzlelang test cave masyu --json")

_REVIEW_SECONDS = 10


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s GENRE... [options]"
    parser.add_argument("genres", nargs="+", metavar="GENRE", help="a .rules file or a shipped genre")
    parser.add_argument("--no-warnings", action="store_true", help="do not try the rules on small boards")
    arguments.add_changes(parser)
    arguments.add_search(parser, jobs=True)


def run(options: Namespace) -> int:
    tally: Counter[str] = Counter()

    def everything() -> Generator[Outcome, None, None]:
        for source in (source for argument in options.genres for source in expanded(argument)):
            with closing(_test_genre(source, options)) as outcomes:
                for outcome in outcomes:
                    tally[outcome.result.status if isinstance(outcome.result, Report) else "error"] += 1
                    yield outcome

    with closing(everything()) as outcomes:
        code = print_outcomes(outcomes, options.json)
    if not options.json:
        console.say(", ".join(f"{number} {status}" for status, number in tally.items()))
    return code


def _test_genre(source: str, options: Namespace) -> Generator[Outcome, None, None]:
    started, inputs = perf_counter(), Inputs(source, (), options)
    try:
        genre = inputs.genre()
        assert genre
        puzzles = [str(path) for path in puzzles_of(spec_path(source), genre)]
        report = _spec_report(genre, len(puzzles), options)
        warnings = [*genre.warnings, *([] if options.no_warnings else _warnings(genre, options))]
    except Exception as exception:
        yield Outcome(source, as_error(exception), perf_counter() - started)
        return
    yield Outcome(source, report, perf_counter() - started, warnings)
    yield from outcomes_of(puzzles, inputs.read, _test_puzzle, options)


def _spec_report(genre: Genre, puzzles: int, options: Namespace) -> Report:
    api.compile(genre, timeout=options.timeout, memory=options.memory)
    check_puzzlink(genre)
    verdict = f"{counted(len(genre.rules), 'rule')} checked; {counted(puzzles, 'puzzle')} to run"
    return Report("passed", verdict, lambda: {"genre": genre.name, "puzzles": puzzles})


def _warnings(genre: Genre, options: Namespace) -> list[str]:
    timeout = options.timeout or _REVIEW_SECONDS
    review = calls.review(genre, timeout=timeout, threads=options.threads, memory=options.memory)
    warnings = [warning.message for warning in review.warnings]
    if review.partial:
        warnings.append("the trial on small boards ran out of time, so there may be more to warn of; raise `--timeout`")
    return warnings


def _test_puzzle(puzzle: Puzzle, limits: Limits) -> Report:
    expected = puzzle.metadata.get("expect")
    if not expected:
        return Report("skipped", "read, but not run; add a line such as `expect: unique`")
    found: str
    if expected.isdigit():
        expected = str(int(expected))
        count = api.count(puzzle, limit=max(int(expected), 1), **limits)
        found = {"exact": str(count.count), "limit": f"more than {expected}", "timeout": "timeout"}[count.status]
    else:
        found = api.solve(puzzle, **limits).status
    if found == expected:
        status, verdict = "passed", f"{expected}, as expected"
    elif found == "timeout":
        status, verdict = "timeout", f"out of time; expected {expected}"
    else:
        status, verdict = "failed", f"expected {expected}, but found {found}"
    return Report(status, verdict, lambda: {"expected": expected, "found": found})

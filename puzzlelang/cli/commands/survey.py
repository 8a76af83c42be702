"""Says what a genre's puzzles are like at a size, from a sample of generated ones.

It tells how many answers a blank board has, which clues occur and how many a puzzle needs, how hard the puzzles are,
how often a solve uses each rule, and which small patterns recur.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from statistics import median_low

from puzzlelang import api, workbench
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits
from puzzlelang.cli.findings import PARTIAL, partial_field
from puzzlelang.cli.inputs import changes
from puzzlelang.cli.interruptible import run_interruptible
from puzzlelang.cli.reports import NO_BOARDS, Json, Report
from puzzlelang.diagnostics import printable
from puzzlelang.formats import write_puzzle
from puzzlelang.formats.wording import counted, listed
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench import calls
from puzzlelang.workbench.boards import bare_puzzle

EXAMPLES = ("puzzlelang survey sentinels --size 7x7", "puzzlelang survey mine.rules --size 6x6 --count 30 -o mine.png")

_LONGEST_BAR = 30


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s GENRE --size ROWSxCOLUMNS [options]"
    parser.add_argument("genre", metavar="GENRE", help="a shipped genre or a .rules file")
    parser.add_argument("--size", type=arguments.size, required=True, metavar="ROWSxCOLUMNS", help="of the board")
    parser.add_argument("--count", type=arguments.positive, default=12, metavar="N", help="sample N puzzles (12)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first of their seeds (0)")
    arguments.add_changes(parser)
    arguments.add_search(parser)
    arguments.add_picture(parser)


def run(options: Namespace) -> int:
    def read(source: str) -> Puzzle:
        return bare_puzzle(api.load_genre(source, **changes(options)), *options.size)

    def work(start: Puzzle, limits: Limits) -> Report:
        survey = calls.survey(start, puzzles=options.count, seed=options.seed, **limits)
        details = "\n".join(map(printable, _lines(survey)))
        return Report(survey.status, _verdict(survey), partial(_fields, survey), survey.views(), details)

    return run_interruptible([options.genre], read, work, options, NO_BOARDS)


def _verdict(survey: workbench.Survey) -> str:
    size = f"{survey.start.board.rows}x{survey.start.board.columns}"
    if survey.status == "none":
        return f"no {size} puzzle has exactly one answer"
    sample = f"{counted(len(survey.samples), 'puzzle')} of {size}"
    return f"{sample}; {PARTIAL}" if survey.partial else sample


def _lines(survey: workbench.Survey) -> Iterator[str]:
    if survey.blank_answers is not None:
        plural = "" if survey.blank_answers == 1 else "s"
        yield f"A blank board has {'' if survey.blank_exact else 'at least '}{survey.blank_answers:,} answer{plural}."
    if not survey.samples:
        return
    clues = _spread([sample.clues for sample in survey.samples])
    scores = _spread([sample.difficulty.score for sample in survey.samples])
    if clues["most"]:
        yield "A puzzle has {least} to {most} clues, typically {median}.".format(**clues)
    yield from survey.remarks
    for name, numbers in survey.impossible.items():
        yield f"No clue of `{name}` can be {listed(map(str, numbers))} at this size."
    for name, values in survey.values.items():
        yield from _chart(f"Values of `{name}`", values)
    yield from _chart("Difficulty: scores from {least} to {most}, typically {median}".format(**scores), survey.labels)
    notes = {name: f" in {counted(puzzles, 'puzzle')}" for name, (_, puzzles) in survey.rule_uses.items()}
    steps = {name: steps for name, (steps, _) in survey.rule_uses.items()}
    yield from _chart(f"Steps that use each rule, of {sum(each.steps for each in survey.samples)}", steps, notes)
    if survey.motifs:
        yield from ("", "Patterns that recur, each with an example")
    for number, motif in enumerate(survey.motifs, 1):
        yield f"  {number}. {motif.times} times in {motif.puzzles} puzzles: {motif.step.sentence}"


def _chart(title: str, counts: Mapping[str, int], notes: Mapping[str, str] | None = None) -> Iterator[str]:
    yield from ("", title)
    width, most = max(map(len, counts), default=0), max(counts.values(), default=0) or 1
    for name, many in counts.items():
        bar = "#" * ceil(many * _LONGEST_BAR / most) + " " if many else ""
        yield f"  {name:>{width}}  {bar}{many}{(notes or {}).get(name, '')}"


def _spread(numbers: Sequence[float]) -> dict[str, float]:
    return {"least": min(numbers), "median": median_low(numbers), "most": max(numbers)} if numbers else {}


def _fields(survey: workbench.Survey) -> Json:
    scores = _spread([sample.difficulty.score for sample in survey.samples])
    blank = {"count": survey.blank_answers, "exact": survey.blank_exact}
    return {
        "blank_answers": None if survey.blank_answers is None else blank,
        "clues": _spread([sample.clues for sample in survey.samples]),
        "values": survey.values,
        "impossible_values": survey.impossible,
        "difficulty": {"labels": survey.labels, **scores},
        "rules": {name: {"steps": steps, "puzzles": puzzles} for name, (steps, puzzles) in survey.rule_uses.items()},
        "patterns": [
            {"times": each.times, "puzzles": each.puzzles, "rule": each.step.rule, "example": each.step.sentence}
            for each in survey.motifs
        ],
        "remarks": list(survey.remarks),
        "samples": [
            {"seed": s.seed, "clues": s.clues, "difficulty": s.difficulty._asdict(), "text": write_puzzle(s.puzzle)}
            for s in survey.samples
        ],
        **partial_field(survey),
    }

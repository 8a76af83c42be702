"""Names the clues and the rules that a unique puzzle can spare, or the single clues that would make a puzzle unique."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from puzzlelang import workbench
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits
from puzzlelang.cli.findings import clue_text, partial_field, rule_lines, spot_json, study_verdict
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.interruptible import run_interruptible
from puzzlelang.cli.reports import Json, Report
from puzzlelang.formats.wording import counted
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench import calls

EXAMPLES = ("puzzlelang audit my.puzzle", "puzzlelang audit book/*.puzzle --jobs 2 --json")

_MOST_SUGGESTIONS = 20  # in the text


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser)
    arguments.add_search(parser, jobs=True)
    arguments.add_picture(parser)


def run(options: Namespace) -> int:
    inputs = Inputs.of(options)
    return run_interruptible(inputs.sources, inputs.read, _audit, options)


def _audit(puzzle: Puzzle, limits: Limits) -> Report:
    audit = calls.audit(puzzle, **limits)
    findings = {
        "unique": f"{counted(len(audit.spare), 'spare clue')} and {counted(len(audit.spare_rules), 'spare rule')}",
        "multiple": f"{counted(len(audit.suggestions), 'single clue')} would make it unique",
    }
    lines = [f"spare clue  {clue_text(puzzle, spot)}" for spot in audit.spare]
    lines += [f"spare rule  {line}" for line in rule_lines(puzzle, audit.spare_rules)]
    if len(lines) > 1:
        lines.append("Each can go alone; take one out, and audit again.")
    for grid, place, clue in audit.suggestions[:_MOST_SUGGESTIONS]:
        lines.append(f"add {clue_text(puzzle, (grid, place), clue)}")
    if len(audit.suggestions) > _MOST_SUGGESTIONS:
        lines.append("`--json` lists them all.")
    if audit.verdict == "none":
        lines.append("`puzzlelang explain` says why.")
    if any(puzzle.marks.values()):
        lines.append("The marks in the puzzle are left out.")
    verdict = study_verdict(audit, findings.get(audit.verdict, ""))
    return Report(audit.status, verdict, partial(_fields, audit), audit.views(), "\n".join(lines))


def _fields(audit: workbench.Audit) -> Json:
    puzzle = audit.puzzle
    return {
        "spare": [spot_json(puzzle, spot) for spot in audit.spare],
        "spare_rules": list(audit.spare_rules),
        "suggestions": [spot_json(puzzle, (grid, place), clue) for grid, place, clue in audit.suggestions],
        **partial_field(audit),
    }

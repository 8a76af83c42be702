"""Says which rules, clues and marks clash if a puzzle has no answer. Else solves it in small steps, and rates it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from puzzlelang import workbench
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits
from puzzlelang.cli.findings import (
    clue_text,
    marks_text,
    partial_field,
    reason_json,
    reason_lines,
    rule_lines,
    spot_json,
    study_verdict,
)
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.interruptible import run_interruptible
from puzzlelang.cli.reports import LAST_BOARD, Json, Report, marks_field
from puzzlelang.diagnostics import printable
from puzzlelang.formats.wording import counted, listed
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench import calls

EXAMPLES = (
    "puzzlelang explain my.puzzle",
    "puzzlelang explain half-solved.puzzle --hint",
    "puzzlelang explain my.puzzle -o steps.pdf",
)


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser)
    parser.add_argument("--hint", action="store_true", help="give only the next step after the puzzle's marks")
    arguments.add_search(parser, jobs=True)
    arguments.add_picture(parser)


def run(options: Namespace) -> int:
    inputs = Inputs.of(options)
    return run_interruptible(inputs.sources, inputs.read, partial(_explain, hint=options.hint), options, LAST_BOARD)


def _explain(puzzle: Puzzle, limits: Limits, hint: bool) -> Report:
    explanation = calls.explain(puzzle, hint=hint, **limits)
    steps, conflict = explanation.steps, explanation.conflict
    if conflict is not None:
        sizes = zip(map(len, conflict), ("rule", "clue", "mark"), strict=True)
        finding = "a clash of " + listed([counted(*each) for each in sizes if each[0]] or ["declarations"], "and")
        if not (explanation.minimal or explanation.partial):
            finding += ", of which some may play no part"
        lines = reason_lines(puzzle, conflict, puzzle.marks)
        if blockers := [clue_text(puzzle, spot) for spot in explanation.blockers]:
            lines += ["also   These clues matter only by standing where they do.", "clues  " + ", ".join(blockers)]
    else:
        finding = counted(len(steps), "step") if explanation.answers else ""
        if hint and steps:
            finding = "a hint"
        lines = _path_lines(explanation, hint)
    boards = [explanation.step_view(index) for index in range(len(steps))] or explanation.views()
    verdict = study_verdict(explanation, finding)
    return Report(explanation.status, verdict, partial(_fields, explanation), boards, "\n".join(lines))


def _path_lines(explanation: workbench.Explanation, hint: bool) -> list[str]:
    puzzle, steps = explanation.puzzle, explanation.steps
    used = [rule.name for rule in puzzle.genre.rules if any(rule.name in step.reason.rules for step in steps)]
    lines = [f"rule   {line}" for line in rule_lines(puzzle, used)]
    for number, step in enumerate(steps, 1):
        tags = ", ".join(filter(None, [step.rule, f"size {step.size}" if step.size > 1 else ""]))
        lines.append(printable(f"{number}. {step.sentence} ({tags})" if tags else f"{number}. {step.sentence}"))
        lines += [printable(f"     {line}") for line in step.chain]
    if explanation.status == "multiple" and not (hint and lines):
        lines.append("Nothing more follows: the rest differs from answer to answer.")
    elif explanation.status == "unique" and not lines:
        lines.append("Nothing is left to decide.")
    if explanation.difficulty:
        lines.append(f"Difficulty: {explanation.difficulty.label} ({explanation.difficulty.score})")
    return lines


def _fields(explanation: workbench.Explanation) -> Json:
    puzzle, difficulty = explanation.puzzle, explanation.difficulty
    if explanation.verdict == "none":
        fields: Json = {"conflict": [] if explanation.conflict is None else reason_json(puzzle, explanation.conflict)}
        fields["minimal"] = explanation.minimal
        fields["blockers"] = [spot_json(puzzle, spot) for spot in explanation.blockers]
    else:
        steps = [_step_json(puzzle, step) for step in explanation.steps]
        fields = {"steps": steps}
        if difficulty:
            fields["difficulty"] = difficulty._asdict() | {"hardest": difficulty.hardest}
    return fields | marks_field(puzzle) | partial_field(explanation)


def _step_json(puzzle: Puzzle, step: workbench.Step) -> Json:
    decided = [
        spot_json(puzzle, (name, place)) | {"values": sorted(allowed, key=lambda value: (value is None, value))}
        for name, marks in step.decided.items()
        for place, allowed in marks.items()
    ]
    fields = {"reasons": reason_json(puzzle, step.reason), "dead_ends": step.dead_ends, "size": step.size}
    told = {"sentence": step.sentence, "chain": list(step.chain), "tier": step.tier, "rule": step.rule or None}
    notes = [
        {"set": name, "holds": holds} | {key: at for key, at in spot_json(puzzle, ("", place)).items() if key != "grid"}
        for name, place, holds in step.notes
    ]
    return {"text": marks_text(puzzle, step.decided), "decided": decided, **fields, **told, "notes": notes}

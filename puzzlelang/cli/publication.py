"""Makes a booklet or a playable page for a command: with a line of progress, and a report on each puzzle."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence

from puzzlelang.booklet import editor
from puzzlelang.booklet.book import publish
from puzzlelang.booklet.contents import BookEntry
from puzzlelang.booklet.manuscript import Manuscript
from puzzlelang.cli import console
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.progress import ProgressLine
from puzzlelang.cli.reports import Json, Outcome, Report, print_outcomes, verdict
from puzzlelang.diagnostics import PuzzlelangError, printable
from puzzlelang.formats.wording import counted
from puzzlelang.model.results import Solution


def run_publication(
    manuscript: Callable[[], Manuscript], inputs: Inputs, format: str, options: Namespace, rate: bool, force: bool
) -> int:
    """Returns the exit code of the worst verdict, whether or not the file is written."""
    line, path = ProgressLine(note="reading", shown="-" not in inputs.sources), options.output

    def show(progress: editor.Progress) -> None:
        line.note, line.done, line.total = progress

    settings = {name: getattr(options, name) for name in ("marks", "jobs", "timeout", "threads", "memory")}
    try:
        with line:
            booklet = publish(
                manuscript(), editor.Editor(inputs.read, rate, force, progress=show, **settings), format, path
            )
    except editor.NotUnique as refusal:
        code = _print_entries(refusal.entries, None, options.json)
        console.warn(str(refusal))
        return code
    except PuzzlelangError as error:
        return print_outcomes([Outcome(error.span.file if error.span else path, error, 0)], options.json)
    code = _print_entries(booklet.entries, path, options.json)
    for warning in booklet.warnings:
        console.warn(printable(f"{path}: warning: {warning}"))
    if not options.json:
        form = f"on {counted(booklet.pages, 'page')}" if booklet.pages else "to play"
        console.say(printable(f"{path}: {counted(len(booklet.entries), 'puzzle')} {form}"))
    return code


def _print_entries(entries: Sequence[BookEntry], path: str | None, as_json: bool) -> int:
    outcomes = (Outcome(each.source, _report(each, path), each.seconds, each.puzzle.warnings) for each in entries)
    return print_outcomes(outcomes, as_json)


def _report(entry: BookEntry, path: str | None) -> Report:
    words = verdict(Solution(entry.puzzle, entry.status, entry.answers[:2], entry.seconds))
    fields: Json = {"file": path, "number": entry.number} if path else {}
    if entry.difficulty:
        fields["difficulty"] = entry.difficulty._asdict()
        words += f"; {entry.difficulty.label}"
    return Report(entry.status, words, lambda: fields)

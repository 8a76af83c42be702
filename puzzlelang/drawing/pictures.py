"""Pictures of puzzles and results as SVG, PNG and PDF."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Literal

from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.drawing.features import features_of
from puzzlelang.drawing.painter import board_scene
from puzzlelang.drawing.palette import LIGHT, Palette
from puzzlelang.drawing.sheets import PAPERS, SheetEntry, proofs, sheet
from puzzlelang.drawing.svg import svg_text
from puzzlelang.drawing.views import Subject, View, views_of
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.files import write_whole

FORMATS = ("svg", "png", "pdf")
Show = Literal["puzzle", "answer", "both"]


def render(
    subjects: Subject | Iterable[Subject],
    path: str | PathLike[str] | None = None,
    *,
    format: str | None = None,
    show: Show = "answer",
    rules: bool = False,
    marks: bool = False,
    paper: str = "a4",
    palette: Palette = LIGHT,
) -> bytes:
    """Draws puzzles, results or views; returns the picture, and writes it to `path` if there is one.

    `format` is `svg`, `png` or `pdf`: by default the path's ending, or without a path `svg`. Of a result, `show` picks
    the bare puzzle, the answer or both. A PDF has a page of `paper` for each puzzle, with its rules, and the answers at
    the end; SVG and PNG are one sheet, with the rules only if `rules` asks for them. The setter's marks stay out of
    a puzzle's picture unless `marks` asks for them.
    """
    format = picture_format(path, format)
    _require("show", show, ("puzzle", "answer", "both"))
    _require("paper", paper, PAPERS)
    entries = [_entry(each, show, marks) for each in ([subjects] if isinstance(subjects, Subject) else subjects)]
    if not entries:
        raise PuzzlelangError("there is nothing to draw", hint="give at least one puzzle")
    title = _description(entries[0].puzzle) if len(entries) == 1 else f"{len(entries)} puzzles"
    palette = {**LIGHT, **palette}
    if format == "svg":
        data = svg_text(sheet(entries, rules=rules), palette, title).encode()
    else:
        from puzzlelang.drawing import pdf

        if format == "png":
            data = pdf.png_bytes(sheet(entries, rules=rules), palette)
        else:
            data = pdf.pdf_bytes(proofs(entries, paper), palette, title)
    if path is not None:
        write_whole(Path(path), data)
    return data


def svg_of(subject: Subject) -> str:
    """A puzzle or a result as a notebook shows it."""
    return render(subject, marks=True).decode()


def board_svg(view: View, palette: Palette = LIGHT) -> str:
    """Just the board, with no title, caption or parameters, laid out as `geometry_of(view)` says."""
    return svg_text(board_scene(features_of(view)), {**LIGHT, **palette}, _description(view.puzzle))


def is_playable(path: str | PathLike[str] | None, format: str | None = None) -> bool:
    """Whether the file is to be a playable page, which is no picture."""
    return format == "html" or (format is None and Path(path or "").suffix.lower() in (".html", ".htm"))


def picture_format(path: str | PathLike[str] | None, format: str | None = None) -> str:
    """The format for this file, or an error if there is none or its libraries are missing."""
    if format is None:
        format = "svg" if path is None else Path(path).suffix.lower().removeprefix(".")
        if format not in FORMATS:
            hint = "end it in `.svg`, `.png` or `.pdf`, or for a playable page from `render`, in `.html`"
            raise PuzzlelangError("this name does not say what kind of picture to draw", Span(str(path)), hint)
    _require("format", format, FORMATS)
    if format != "svg" and not all(map(find_spec, ("reportlab", "pypdfium2", "PIL"))):
        hint = 'in the project\'s folder, run: python -m pip install ".[pictures]"'
        raise PuzzlelangError(f"{format.upper()} needs the `pictures` extra, which SVG does not", hint=hint)
    return format


def _require(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise PuzzlelangError(f"`{name}` cannot be `{value}`", hint="choose from " + ", ".join(choices))


def _entry(subject: Subject, show: Show, marks: bool) -> SheetEntry:
    views = views_of(subject)
    puzzle = views[0].puzzle
    question = View(puzzle, marks=None if marks else {})
    if show == "puzzle" or isinstance(subject, Puzzle):
        return SheetEntry(puzzle, [question], [])
    if views[0].answer is None:
        return SheetEntry(puzzle, [question] if show == "both" and not isinstance(subject, View) else views, [])
    if show == "answer":
        return SheetEntry(puzzle, [], views)
    return SheetEntry(puzzle, [question], views)


def _description(puzzle: Puzzle) -> str:
    return puzzle.metadata.get("title") or f"{puzzle.genre.title}, {puzzle.board.rows}x{puzzle.board.columns}"

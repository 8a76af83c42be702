"""The work as files, pictures and links to take away."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import replace

from puzzlelang import drawing, evaluator, formats
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.drawing import View
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.studio.fields import Json
from puzzlelang.studio.work.conversion import puzzle_of
from puzzlelang.studio.work.names import stem_of
from puzzlelang.studio.work.rules import Rules, genre_of, spec_text
from puzzlelang.studio.work.sketch import Sketch


def rules_file(rules: Rules) -> Json:
    """With its switches written in, a shipped genre is a changed one, and gets a name of its own."""
    text = spec_text(rules)
    return download(f"{genre_of(Rules(text, specs=rules.specs)).name}.rules", text.encode())


def puzzle_file(rules: Rules, sketch: Sketch) -> Json:
    puzzle = puzzle_of(rules, sketch)
    return download(f"{name_of(puzzle)}.puzzle", formats.write_puzzle(puzzle).encode())


def picture_file(view: View, format: str, suffix: str) -> Json:
    return download(f"{name_of(view.puzzle)}{suffix}.{format}", drawing.render(view, format=format))


def puzzlink(puzzle: Puzzle) -> Json:
    notes = ["puzz.link cannot hold marks, so the link has none"] if any(puzzle.marks.values()) else []
    if puzzle.genre.puzzlink is None:
        raise PuzzlelangError(f"puzz.link does not have {puzzle.genre.title}", hint="a Penpa+ link can hold any genre")
    if puzzle.genre.puzzlink.inherited:
        notes.append("the site does not know these rules, so the link is marked as a variant")
    return {"link": formats.to_puzzlink(replace(puzzle, marks={})), "notes": notes}


def penpa(puzzle: Puzzle, answer: Answer | None) -> Json:
    return {"link": formats.to_penpa(puzzle, answer, evaluator.outlines), "notes": []}


def download(name: str, data: bytes) -> Json:
    return {"name": name, "data": b64encode(data).decode()}


def name_of(puzzle: Puzzle) -> str:
    return stem_of(puzzle.metadata.get("title", "")) or puzzle.genre.name

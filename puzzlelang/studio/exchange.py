"""Work that comes in from files, links and the shipped genres, and goes out as files, links and pictures."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import replace

from puzzlelang import api, drawing, evaluator, formats
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError, fold
from puzzlelang.drawing import View
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.studio.documents import Json, Rules, Sketch
from puzzlelang.studio.drafts import read_work
from puzzlelang.studio.rulebook import genre_of, shipped_rules, spec_text
from puzzlelang.studio.shelf import stem_of
from puzzlelang.studio.sketches import puzzle_of, sketch_of
from puzzlelang.support import resources
from puzzlelang.support.files import decode
from puzzlelang.web.theme import THEMED

BLANK_SIDE = 6


def example_of(name: str) -> Sketch:
    """A shipped genre's example puzzle, or failing that a blank board."""
    path = catalog.shipped(name)
    if path is None or not (example := resources.EXAMPLES / f"{path.stem}.puzzle").is_file():
        return Sketch(BLANK_SIDE, BLANK_SIDE)
    return replace(sketch_of(api.read_puzzle(example, path)), metadata={})


def shipped(name: str) -> Json:
    return {"rules": shipped_rules(name).as_json(), "sketch": example_of(name).as_json()}


def genres(query: str) -> Json:
    """The shipped genres that have all the words, those with them in a name first."""
    words = fold(query).strip()

    def rank(entry: catalog.Summary) -> tuple[bool, bool]:
        names = [fold(name) for name in (entry.title, *entry.aliases)]
        return words not in names, not any(words in name for name in names)

    found = sorted(catalog.search(query), key=rank)
    return {"genres": [{"name": e.name, "title": e.title, "rules": " ".join(e.sentences)} for e in found]}


def thumbnail(name: str) -> Json:
    path = catalog.find_spec(name, None)
    puzzle = api.read_puzzle(resources.EXAMPLES / f"{path.stem}.puzzle", path)
    return {"svg": drawing.board_svg(View(puzzle), THEMED)}


def take_in(rules: Rules, name: str, data: bytes) -> Json:
    """The rules or the puzzle in a file or a link, with notes on how it was read."""
    text = decode(data, name)
    if name.lower().endswith(".rules"):
        return {"rules": Rules(text, name[: -len(".rules")]).as_json(), "notes": []}
    work = read_work(text, name, rules)
    return work.as_json() | {"notes": work.notes}


def rules_file(rules: Rules) -> Json:
    """With its switches written in, a shipped genre is a changed one, and gets a name of its own."""
    text = spec_text(rules)
    return download(f"{genre_of(Rules(text, access=rules.access)).name}.rules", text.encode())


def puzzle_file(rules: Rules, sketch: Sketch) -> Json:
    puzzle = puzzle_of(rules, sketch)
    return download(f"{name_of(puzzle)}.puzzle", formats.write_puzzle(puzzle).encode())


def picture_file(view: View, format: str, ending: str) -> Json:
    return download(f"{name_of(view.puzzle)}{ending}.{format}", drawing.render(view, format=format))


def puzzlink(puzzle: Puzzle) -> Json:
    notes = ["puzz.link cannot hold marks, so the link has none"] * any(puzzle.marks.values())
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

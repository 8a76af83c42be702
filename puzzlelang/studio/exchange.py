"""Work that comes in from files, links and the shipped genres, and goes out as files, links and pictures."""

from __future__ import annotations

import re
from base64 import b64encode
from dataclasses import replace

from puzzlelang import api, checker, drawing, evaluator, formats
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model.genre import Genre
from puzzlelang.model.origin import Changes
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.studio.documents import Json, Rules, Sketch
from puzzlelang.studio.rulebook import genre_of, rules_of, shipped_rules, spec_text
from puzzlelang.studio.scenes import Scene, view_of
from puzzlelang.studio.sketches import puzzle_of, sketch_of
from puzzlelang.support import decoding, resources

BLANK_SIDE = 6


def example_of(name: str) -> Sketch:
    """A shipped genre's example puzzle, or failing that a blank board."""
    path = catalog.shipped(name)
    if path is None or not (example := resources.EXAMPLES / f"{path.stem}.puzzle").is_file():
        return Sketch(BLANK_SIDE, BLANK_SIDE)
    return replace(sketch_of(api.read_puzzle(example, path)), metadata={})


def shipped(name: str) -> Json:
    return {"rules": shipped_rules(name).as_json(), "sketch": example_of(name).as_json()}


def take_in(rules: Rules, name: str, data: bytes) -> Json:
    """The rules or the puzzle in a file or a link, with notes on how it was read."""
    text = decoding.decode(data, name)
    if name.lower().endswith(".rules"):
        return {"rules": Rules(text, name[: -len(".rules")]).as_json(), "notes": []}
    chosen, notes = rules, []

    def choose(named: str | None, span: Span, recorded: Changes) -> Genre:
        nonlocal chosen
        if named and any(recorded):
            chosen = rules_of(checker.load_genre(named, beside=None, span=span, recorded=recorded))
            return genre_of(chosen)
        genre = by_name(named)
        if missing := tuple(name for name in recorded.modifiers if name not in genre.origin.stacked):
            chosen = chosen._replace(modifiers=chosen.modifiers + missing)
        return genre_of(chosen)

    def by_name(named: str | None) -> Genre:
        nonlocal chosen
        path = catalog.shipped(named) if named else None
        try:
            current = genre_of(rules)
        except PuzzlelangError:
            if path is None:
                raise PuzzlelangError("the rules have an error", hint="mend it, then open the puzzle") from None
        else:
            if named is None or catalog.goes_by(current, named) or (path and path.stem == current.name):
                return current
            if path is None or path.stem in current.family:
                notes.append(f"it is a puzzle of `{named}`, and is read by the rules of {current.title}")
                return current
        chosen = shipped_rules(path.stem)._replace(access=rules.access)
        return genre_of(chosen)

    puzzle = formats.parse_puzzle(text, name, choose, evaluator.outlines)
    return {"rules": chosen.as_json(), "sketch": sketch_of(puzzle).as_json(), "notes": [*notes, *puzzle.warnings]}


def rules_file(rules: Rules) -> Json:
    return _file(f"{genre_of(rules).name}.rules", spec_text(rules).encode())


def puzzle_file(rules: Rules, sketch: Sketch) -> Json:
    puzzle = puzzle_of(rules, sketch)
    return _file(f"{_stem(puzzle)}.puzzle", formats.write_puzzle(puzzle).encode())


def picture_file(rules: Rules, sketch: Sketch, scene: Scene, format: str) -> Json:
    view = view_of(rules, sketch, scene)
    return _file(f"{_stem(view.puzzle)}.{format}", drawing.render(view, format=format))


def puzzlink(puzzle: Puzzle) -> Json:
    notes = ["puzz.link cannot hold marks, so the link has none"] * any(puzzle.marks.values())
    if puzzle.genre.puzzlink is None:
        raise PuzzlelangError(f"puzz.link does not have {puzzle.genre.title}", hint="a Penpa+ link can hold any genre")
    if puzzle.genre.puzzlink.inherited:
        notes.append("the site does not know these rules, so the link is marked as a variant")
    return {"link": formats.to_puzzlink(replace(puzzle, marks={})), "notes": notes}


def penpa(puzzle: Puzzle, answer: Answer | None) -> Json:
    return {"link": formats.to_penpa(puzzle, answer, evaluator.outlines), "notes": []}


def _file(name: str, data: bytes) -> Json:
    return {"name": name, "data": b64encode(data).decode()}


def _stem(puzzle: Puzzle) -> str:
    return "-".join(re.findall(r"[^\W_]+", puzzle.metadata.get("title", "").lower()))[:60] or puzzle.genre.name

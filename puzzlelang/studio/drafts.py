"""Work as the text of a puzzle file, and back.

A finished puzzle is an ordinary file. One that a file cannot hold whole, such as a board with a faulty token or under
rules with a typo, also has its sketch in a comment. That counts for as long as the text above it is unchanged.
"""

from __future__ import annotations

import json
import re
import shlex
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from puzzlelang import evaluator, formats
from puzzlelang.checker import catalog, snippets
from puzzlelang.diagnostics import PuzzlelangError, Span, printable
from puzzlelang.formats.provenance import take_changes
from puzzlelang.formats.text import writer
from puzzlelang.model.genre import Genre
from puzzlelang.model.origin import Changes
from puzzlelang.studio import headers, sketches
from puzzlelang.studio.documents import Json, Malformed, Rules, Sketch, read_sketch, typed
from puzzlelang.studio.rulebook import genre_of, switched_off
from puzzlelang.studio.shelf import version_of
from puzzlelang.support.files import read_text

_DRAFT = re.compile(r"^// studio-draft (?P<version>\w+) (?P<sketch>.*)\n?", re.MULTILINE)
_UNFINISHED = "unfinished: open it in `puzzlelang studio`\n"  # no other command may take it for the puzzle


class Work(NamedTuple):
    rules: Rules
    sketch: Sketch
    notes: tuple[str, ...] = ()

    def as_json(self) -> Json:
        return {"rules": self.rules.as_json(), "sketch": self.sketch.as_json()}


def write_work(work: Work, genre_name: str, usable: list[Rules], earlier: str = "") -> str:
    """The grids are written by the first of the `usable` rules without an error.

    An `earlier` text stays if it means the same, and else gives its comments.
    """
    rules, sketch = work.rules, work.sketch
    body, is_whole = _UNFINISHED + _title_line(sketch), False
    for candidate in usable:
        with suppress(PuzzlelangError):
            puzzle, faults, set_aside = sketches.read(genre_of(candidate), sketch)
            body = writer.write_body(puzzle)
            body = _UNFINISHED * bool(faults) + body
            if candidate == rules:
                rules = rules._replace(without=switched_off(rules))
                is_whole = not faults and not set_aside and _holds(body, puzzle.genre, puzzle)
            break
    flags = [("--with", name) for name in rules.modifiers] + [("--without", name) for name in rules.without]
    line = printable(" ".join([f"genre: {genre_name}", *(f"{flag} {shlex.quote(name)}" for flag, name in flags)]))
    if (
        is_whole
        and line in earlier.split("\n")
        and not _DRAFT.search(earlier)
        and _holds(earlier, puzzle.genre, puzzle)
    ):
        return earlier
    comments = "".join(re.findall(r"^// .*\n", _DRAFT.sub("", earlier), re.MULTILINE))
    text = f"{comments}{line}\n{body}"
    return text if is_whole else f"{text}\n// studio-draft {_version(text)} {json.dumps(sketch.as_json())}\n"


def read_work(text: str, name: str, current: Rules, borrow: bool = True) -> Work:
    """The work in a file's text or in a link, with the switches that it records and no others.

    If it may `borrow` the `current` rules, it does where it names a genre that they extend, or none that is known.
    """
    plain = chosen = current._replace(modifiers=(), without=())
    notes = []

    def rules_for(named: str | None, span: Span, recorded: Changes) -> Rules:
        carried = dict(recorded.carried)
        if borrow and named not in carried and (named is None or _stands_in(plain, named)):
            if named and not catalog.goes_by(genre_of(plain), named):
                notes.append(f"it is a puzzle of `{named}`, and is read by the rules of {genre_of(plain).title}")
            return with_changes(plain, recorded)
        if named is None:
            raise PuzzlelangError("the puzzle names no genre", span, "add a line `genre: NAME`")
        spec = carried.get(named) or read_text(catalog.find_spec(named, plain.access.folder, span))
        return with_changes(Rules(spec, access=plain.access), recorded)

    def choose(named: str | None, span: Span, recorded: Changes) -> Genre:
        nonlocal chosen
        return genre_of(chosen := rules_for(named, span, recorded))

    if sketch := _draft_in(text):
        named = next(iter(headers.puzzle_specs(text)), None)
        return Work(rules_for(named, Span(name), take_changes(text, name)[1]), sketch)
    text = _DRAFT.sub("", text).replace(_UNFINISHED, "\n")
    puzzle = formats.parse_puzzle(text, name, choose, evaluator.outlines)
    return Work(chosen, sketches.sketch_of(puzzle), (*notes, *puzzle.warnings))


def with_changes(rules: Rules, changes: Changes) -> Rules:
    """The rules with these switches, and with the added rules in their text."""
    added = (snippets.rule_text(f"added_{number}", rule) for number, rule in enumerate(changes.rules, 1))
    rules = rules._replace(text=rules.text + "".join(f"\n{rule}\n" for rule in added))
    stacked: tuple[str, ...] = ()
    if changes.modifiers:
        with suppress(PuzzlelangError):
            stacked = genre_of(rules).origin.stacked
    modifiers = tuple(name for name in changes.modifiers if name not in stacked)
    return rules._replace(modifiers=modifiers, without=changes.without)


def _stands_in(rules: Rules, named: str) -> bool:
    try:
        path = catalog.find_spec(named, rules.access.folder)
    except PuzzlelangError:
        return True
    with suppress(PuzzlelangError):
        genre = genre_of(rules)
        return bool(genre.origin.own) and (path.stem in genre.family or catalog.goes_by(genre, named))
    return False


def _holds(text: str, genre: Genre, puzzle: object) -> bool:
    try:
        return replace(formats.parse_puzzle(text, "draft", lambda *_: genre), genre=genre) == puzzle
    except PuzzlelangError:
        return False


def _title_line(sketch: Sketch) -> str:
    title = writer.one_line(sketch.metadata.get("title", ""))
    return f"title: {title}\n" if title else ""


def _draft_in(text: str) -> Sketch | None:
    draft = _DRAFT.search(text)
    if draft and draft["version"] == _version(_DRAFT.sub("", text)):
        with suppress(Malformed, ValueError, RecursionError):
            return read_sketch(typed(json.loads(draft["sketch"]), dict))
    return None


def _version(text: str) -> str:
    """It leaves out what may change without touching the board: the genre's name, comments and spacing."""
    return version_of(" ".join(re.sub(r"(?m)^// .*", "", headers.without_genre(text)).split()))

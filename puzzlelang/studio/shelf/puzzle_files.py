"""Work as the text of a puzzle file, and back.

A finished puzzle is an ordinary file. Some boards have no such text: one with a faulty token, or under rules with a
typo. Their file also has the whole sketch as JSON, in a `// studio-draft` comment. The comment is used only while the
text above it is unchanged, so an edit from outside wins.
"""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Sequence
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
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.studio.fields import Json, Malformed, typed
from puzzlelang.studio.work import conversion, headers
from puzzlelang.studio.work.names import version_of
from puzzlelang.studio.work.rules import Rules, genre_of, stacked_by_text, switched_off
from puzzlelang.studio.work.sketch import Sketch, read_sketch
from puzzlelang.support.files import read_text

_DRAFT = re.compile(r"^// studio-draft (?P<version>\w+) (?P<sketch>.*)\n?", re.MULTILINE)
_UNFINISHED = "unfinished: open it in `puzzlelang studio`\n"  # no other command may take it for the puzzle


class Work(NamedTuple):
    rules: Rules
    sketch: Sketch
    notes: tuple[str, ...] = ()

    def as_json(self) -> Json:
        return {"rules": self.rules.as_json(), "sketch": self.sketch.as_json()}


def write_work(work: Work, genre_name: str, candidates: Sequence[Rules], earlier: str = "") -> str:
    """The file's text. The grids are written by the first of the `candidates` that has no error.

    The file's `earlier` text is kept if it means the same. Otherwise only its comments are.
    """
    rules, sketch = work.rules, work.sketch
    body = _UNFINISHED + _title_line(sketch)
    whole = None  # the puzzle, if `body` holds all of the sketch
    for candidate in candidates:
        with suppress(PuzzlelangError):
            puzzle, faults, set_aside = conversion.read_leniently(genre_of(candidate), sketch)
            body = (_UNFINISHED if faults else "") + writer.write_body(puzzle)
            if candidate == rules:
                rules = rules._replace(without=switched_off(rules))
                if not faults and not set_aside and _reads_as(body, puzzle):
                    whole = puzzle
            break
    line = _genre_line(genre_name, rules)
    if whole and line in earlier.split("\n") and not _DRAFT.search(earlier) and _reads_as(earlier, whole):
        return earlier
    comments = "".join(re.findall(r"^// .*\n", _DRAFT.sub("", earlier), re.MULTILINE))
    text = f"{comments}{line}\n{body}"
    return text if whole else f"{text}\n// studio-draft {_board_version(text)} {json.dumps(sketch.as_json())}\n"


def read_work(text: str, name: str, current: Rules, borrow: bool = True) -> Work:
    """The work in a file's text or in a link, with the switches that it records and no others.

    With `borrow`, the `current` rules read a puzzle that names no known genre, or one that they are a variant of.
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
        spec = carried.get(named) or read_text(catalog.find_spec(named, plain.specs.folder, span))
        return with_changes(Rules(spec, specs=plain.specs), recorded)

    def choose(named: str | None, span: Span, recorded: Changes) -> Genre:
        nonlocal chosen
        return genre_of(chosen := rules_for(named, span, recorded))

    if sketch := _draft_in(text):
        named = headers.puzzle_genre(text) or None
        return Work(rules_for(named, Span(name), take_changes(text, name)[1]), sketch)
    text = _DRAFT.sub("", text).replace(_UNFINISHED, "\n")
    puzzle = formats.parse_puzzle(text, name, choose, evaluator.outlines)
    return Work(chosen, conversion.sketch_of(puzzle), (*notes, *puzzle.warnings))


def with_changes(rules: Rules, changes: Changes) -> Rules:
    """The rules with these switches, and with the added rules in their text."""
    added = (snippets.rule_text(f"added_{number}", rule) for number, rule in enumerate(changes.rules, 1))
    rules = rules._replace(text=rules.text + "".join(f"\n{rule}\n" for rule in added))
    modifiers = tuple(name for name in changes.modifiers if name not in stacked_by_text(rules))
    return rules._replace(modifiers=modifiers, without=changes.without)


def _stands_in(rules: Rules, named: str) -> bool:
    """Whether these rules should read a puzzle of the `named` genre: it is unknown, or they are a variant of it."""
    try:
        path = catalog.find_spec(named, rules.specs.folder)
    except PuzzlelangError:
        return True
    with suppress(PuzzlelangError):
        genre = genre_of(rules)
        return bool(genre.origin.own) and (path.stem in genre.family or catalog.goes_by(genre, named))
    return False


def _genre_line(genre_name: str, rules: Rules) -> str:
    flags = [("--with", name) for name in rules.modifiers] + [("--without", name) for name in rules.without]
    return printable(" ".join([f"genre: {genre_name}", *(f"{flag} {shlex.quote(name)}" for flag, name in flags)]))


def _reads_as(text: str, puzzle: Puzzle) -> bool:
    try:
        return replace(formats.parse_puzzle(text, "draft", lambda *_: puzzle.genre), genre=puzzle.genre) == puzzle
    except PuzzlelangError:
        return False


def _title_line(sketch: Sketch) -> str:
    title = writer.one_line(sketch.metadata.get("title", ""))
    return f"title: {title}\n" if title else ""


def _draft_in(text: str) -> Sketch | None:
    draft = _DRAFT.search(text)
    if draft and draft["version"] == _board_version(_DRAFT.sub("", text)):
        with suppress(Malformed, ValueError, RecursionError):
            return read_sketch(typed(json.loads(draft["sketch"]), dict))
    return None


def _board_version(text: str) -> str:
    """A digest of the board alone: without the genre's name, comments and spacing."""
    return version_of(" ".join(re.sub(r"(?m)^// .*", "", headers.without_genre(text)).split()))

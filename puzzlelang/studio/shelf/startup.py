"""The work that the command line names, copied to the shelf once at the start."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from puzzlelang import api, formats
from puzzlelang.board import places
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.origin import Changes
from puzzlelang.studio.shelf import imports, operations, puzzle_files
from puzzlelang.studio.shelf.folder import Shelf
from puzzlelang.studio.shelf.imports import NamedText
from puzzlelang.studio.shelf.operations import Home, ShelvedWork
from puzzlelang.studio.shelf.puzzle_files import Work
from puzzlelang.studio.work import headers
from puzzlelang.studio.work.names import PUZZLE, SPEC, is_spec, version_of
from puzzlelang.studio.work.rules import Rules
from puzzlelang.support.files import read_text

FIRST_GENRE = "cave"
"""What opens when nothing is named and the shelf is empty."""


class Startup(NamedTuple):
    """The shelf, and the work that the page opens `first`.

    `key` is a digest of what the command line names, and empty if that is nothing. If it is `repeated` from the last
    start, no fresh copy is made, and the designer's latest work opens.
    """

    shelf: Shelf
    command_line: CommandLine
    first: ShelvedWork
    key: str
    repeated: bool


class CommandLine(NamedTuple):
    """The files of the command line, the genre to open if none of them is a puzzle, and the changes to that."""

    files: list[NamedText]
    genre: str
    changes: Changes
    parameters: dict[str, str]

    def shelve(self, shelf: Shelf) -> ShelvedWork:
        """Puts the files on the shelf, unless they are there, and opens what was named."""
        if not all(is_spec(name) for name, _ in self.files):
            return imports.bring(shelf, self.files, Rules(""), borrow=False)
        names = imports.shelve_specs(shelf, {Path(name).stem: text for name, text in self.files})
        work, home = imports.open_spec(shelf, names.get(self.genre, self.genre))
        if not any(self.changes) and not self.parameters:
            return ShelvedWork(work, home)
        changes = self.changes._replace(modifiers=tuple(names.get(each, each) for each in self.changes.modifiers))
        rules = puzzle_files.with_changes(work.rules, changes)
        settings = {name: {places.PARAMETER: value} for name, value in self.parameters.items()}
        sketch = replace(work.sketch, tokens=work.sketch.tokens | settings)
        return ShelvedWork(Work(rules, sketch), Home(None if changes.rules else home.spec))


def startup_of(shelf: Shelf, genres: Sequence[str] = (), puzzles: Sequence[str] = (), **options: Any) -> Startup:
    """`options` are those of `read_puzzle`. A spec with an error opens too, to be mended there."""
    modifiers, without, rules = (tuple(options.get(key, ())) for key in ("modifiers", "without", "rules"))
    parameters = options.get("parameters", {})
    paths = [catalog.spec_path(genre) for genre in genres]
    stacked = [Path(each) if is_spec(each) else _modifier_path(each) for each in modifiers]
    specs: dict[str, str] = {}
    for path in (*stacked, *paths):
        _gather(path, specs)
    bases = {name for text in specs.values() for name in headers.spec_bases(text)}
    # The genre to open is the last one named that no other builds on.
    last = next((path for path in reversed(paths) if path.stem not in bases), catalog.spec_path(FIRST_GENRE))
    if (modifiers or without or rules or parameters) and not puzzles:  # so that a fault is reported as the option's
        api.load_genre(last, modifiers=modifiers, without=without, rules=rules, parameters=parameters)
    files = [_puzzle_file(source, last if len(paths) == 1 else None, specs, options) for source in puzzles]
    files += [(name + SPEC, text) for name, text in specs.items()]
    changes = Changes(tuple(path.stem for path in stacked), without, rules)
    is_named = bool(genres or puzzles or any(changes) or parameters)
    key = version_of(json.dumps([files, last.stem, changes, parameters])) if is_named else ""
    command_line = CommandLine(files, last.stem, changes, parameters)
    if files and key and shelf.note_command_line(key) and (latest := shelf.files()):
        with suppress(PuzzlelangError):
            return Startup(shelf, command_line, operations.open_file(shelf, latest[0]), key, repeated=True)
    return Startup(shelf, command_line, command_line.shelve(shelf), key, repeated=False)


def _puzzle_file(source: str, genre: Path | None, specs: dict[str, str], options: dict[str, Any]) -> NamedText:
    """The puzzle as the options leave it. If one of its specs has an error, its own text, to be read after mending."""
    path, is_file = Path(source), source.lower().endswith(PUZZLE)
    try:
        puzzle = api.read_puzzle(source, genre, **options)
    except PuzzlelangError as error:
        if not (is_file and error.span and is_spec(error.span.file)):
            raise
        text = read_text(path)
        if genre:
            text = f"genre: {genre.stem}\n{headers.without_genre(text)}"
        for name in headers.puzzle_specs(text):
            if (beside := path.with_name(name + SPEC)).is_file():
                _gather(beside, specs)
        return path.name, text
    return path.name if is_file else "link", formats.write_puzzle(puzzle)


def _gather(path: Path, specs: dict[str, str]) -> None:
    """Adds a spec that is not a shipped one, and those beside it that it builds on."""
    if path.stem in specs or path.resolve() in {entry.path.resolve() for entry in catalog.modifiers()}:
        return
    specs[path.stem] = read_text(path)
    for name in headers.spec_bases(specs[path.stem]):
        with suppress(ValueError):
            if (beside := path.with_name(name + SPEC)).is_file():
                _gather(beside, specs)


def _modifier_path(name: str) -> Path:
    return catalog.find_spec(name, Path(), modifier=True)

"""The work that the command line names, copied to the shelf once at the start."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from puzzlelang import api, formats
from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.origin import Changes
from puzzlelang.studio import drafts, headers, intake, keeper
from puzzlelang.studio.documents import Rules
from puzzlelang.studio.intake import File
from puzzlelang.studio.keeper import Kept
from puzzlelang.studio.shelf import SPEC, Shelf, version_of
from puzzlelang.support.files import read_text

FIRST_GENRE = "cave"


class Opening(NamedTuple):
    """`key` stands for what the command line named, and is empty if that was nothing.

    What is `repeated` from the last start is not shelved again, as the work that was done on it comes first.
    """

    shelf: Shelf
    named: Named
    first: Kept
    key: str
    repeated: bool


class Named(NamedTuple):
    """The files of the command line, the genre to open if none of them is a puzzle, and the changes to that."""

    files: list[File]
    genre: str
    changes: Changes

    def kept(self, shelf: Shelf) -> Kept:
        """Puts the files on the shelf, unless they are there, and opens what was named."""
        if any(not name.lower().endswith(SPEC) for name, _ in self.files):
            return intake.bring(shelf, self.files, Rules(""), borrow=False)
        names = intake.shelve_specs(shelf, {Path(name).stem: text for name, text in self.files})
        work, home = intake.open_spec(shelf, names.get(self.genre, self.genre))
        if not any(self.changes):
            return Kept(work, home)
        changes = self.changes._replace(modifiers=tuple(names.get(each, each) for each in self.changes.modifiers))
        rules = drafts.with_changes(work.rules, changes)
        return Kept(work._replace(rules=rules), keeper.Home(None if changes.rules else home.spec))


def opening_of(shelf: Shelf, genres: Sequence[str] = (), puzzles: Sequence[str] = (), **options: Any) -> Opening:
    """`options` are those of `read_puzzle`. A spec with an error opens too, to be mended there."""
    modifiers, without, rules = (tuple(options.get(key, ())) for key in ("modifiers", "without", "rules"))
    paths = [catalog.spec_path(genre) for genre in genres]
    stacked = [Path(each) if each.lower().endswith(SPEC) else _modifier_path(each) for each in modifiers]
    specs: dict[str, str] = {}
    for path in (*stacked, *paths):
        _gather(path, specs)
    bases = {name for text in specs.values() for name in headers.spec_bases(text)}
    last = next((path for path in reversed(paths) if path.stem not in bases), catalog.spec_path(FIRST_GENRE))
    if (modifiers or without or rules) and not puzzles:  # so that a fault is reported as the option's
        api.load_genre(last, modifiers=modifiers, without=without, rules=rules)
    files = [_puzzle_file(source, last if len(paths) == 1 else None, specs, options) for source in puzzles]
    files += [(name + SPEC, text) for name, text in specs.items()]
    changes = Changes(tuple(path.stem for path in stacked), without, rules)
    is_named = bool(genres or puzzles or any(changes))
    key = version_of(json.dumps([files, last.stem, changes])) if is_named else ""
    named, repeated = Named(files, last.stem, changes), bool(key and files) and shelf.note_opening(key)
    for file in shelf.files()[:1] if repeated else ():
        with suppress(PuzzlelangError):
            return Opening(shelf, named, keeper.open_file(shelf, file), key, True)
    return Opening(shelf, named, named.kept(shelf), key, False)


def _puzzle_file(source: str, genre: Path | None, specs: dict[str, str], options: dict[str, Any]) -> File:
    """The puzzle as the options leave it. If one of its specs has an error, its own text, to be read after mending."""
    path = Path(source)
    try:
        puzzle = api.read_puzzle(source, genre, **options)
    except PuzzlelangError as error:
        if not (error.span and error.span.file.lower().endswith(SPEC) and source.lower().endswith(".puzzle")):
            raise
        text = read_text(path)
        if genre:
            text = f"genre: {genre.stem}\n{headers.without_genre(text)}"
        for name in headers.puzzle_specs(text):
            if (beside := path.with_name(name + SPEC)).is_file():
                _gather(beside, specs)
        return path.name, text
    name = path.name if source.lower().endswith(".puzzle") else "link"
    return name, formats.write_puzzle(puzzle)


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

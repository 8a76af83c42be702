"""Saves, opens, renames, duplicates and deletes work on the shelf.

Each save names the versions of the files that the page last saw. If a file has changed since, it is left as it is,
and the page's work is saved under a new name.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.studio.fields import Json
from puzzlelang.studio.shelf import puzzle_files
from puzzlelang.studio.shelf.folder import FileVersion, Shelf, Transaction
from puzzlelang.studio.shelf.puzzle_files import Work
from puzzlelang.studio.shelf.renames import Renames
from puzzlelang.studio.work import headers
from puzzlelang.studio.work.conversion import BLANK_SKETCH, example_of
from puzzlelang.studio.work.names import PUZZLE, SPEC, spec_stem, stem_of, version_of
from puzzlelang.studio.work.rules import Rules, SpecFolder, is_sound, shipped_name, shipped_rules


class Home(NamedTuple):
    """The files of a piece of work. A shipped genre has none, nor has a board that was never touched."""

    spec: FileVersion | None = None
    puzzle: FileVersion | None = None

    def as_json(self) -> Json:
        return {name: seen and seen._asdict() for name, seen in self._asdict().items()}


class ShelvedWork(NamedTuple):
    work: Work
    home: Home

    def as_json(self) -> Json:
        return {"work": self.work.as_json(), "home": self.home.as_json(), "notes": self.work.notes}

    def with_notes(self, *notes: str) -> ShelvedWork:
        return self._replace(work=self.work._replace(notes=notes))


class Saved(NamedTuple):
    """Where the work is now. The `notes` name each file that had to be saved beside another."""

    home: Home
    notes: list[str]
    renames: Renames


def spec_folder_of(shelf: Shelf) -> SpecFolder:
    return SpecFolder(shelf.folder, shelf.stamp())


def listing(shelf: Shelf) -> Json:
    items = []
    for file, text in shelf.texts().items():
        item = {"file": file, "version": version_of(text)}
        if file.endswith(SPEC):
            item |= {"kind": "modifier" if headers.is_modifier(text) else "genre", "title": headers.spec_title(text)}
        else:
            item |= {"kind": "puzzle", "title": headers.puzzle_title(text), "genre": headers.puzzle_genre(text)}
        items.append(item)
    deleted = [{"bundle": name, "files": bundle.files()} for name, bundle in shelf.bundles().items()]
    return {"folder": str(shelf.folder), "items": items, "deleted": deleted}


def save(shelf: Shelf, work: Work, home: Home, candidates: Sequence[Rules], spec_only: bool = False) -> Saved:
    """Writes what has changed, all or nothing. The board is written by one of the `candidates`; see `write_work`."""
    shelf = Transaction(shelf.folder)
    notes: list[str] = []
    earlier = home.puzzle and shelf.read(home.puzzle.file)  # read first, as a new name for the spec rewrites it
    spec = _save_spec(shelf, work.rules.text, home.spec, notes) if _needs_spec(shelf, work.rules, home) else None
    puzzle = home.puzzle
    if not spec_only:
        genre_name = _stem(spec.file) if spec else shipped_name(work.rules.text)
        text = puzzle_files.write_work(work, genre_name, candidates, earlier or "")
        stem = stem_of(work.sketch.metadata.get("title", "")) or stem_of(genre_name)
        if home.puzzle and earlier is not None and _may_replace(earlier, home.puzzle, text):
            title = headers.puzzle_title(text)  # without one, a puzzle's file is named after its spec
            is_renamed = title != headers.puzzle_title(earlier) or (not title and _file(home.spec) != _file(spec))
            puzzle = _rewrite(shelf, home.puzzle.file, text, stem if is_renamed else None)
        else:
            puzzle = shelf.write(shelf.free_name(stem, PUZZLE), text)
            notes += _conflict_notes(home.puzzle, puzzle, earlier)
    if home.spec and not spec and version_of(shelf.read(home.spec.file) or "") == home.spec.version:
        shelf.discard([home.spec.file])  # the change to a shipped genre has been undone
    return Saved(Home(spec, puzzle), notes, shelf.renames)


def open_file(shelf: Shelf, file: str) -> ShelvedWork:
    """A puzzle with its rules, or a spec with its latest puzzle. If its rules have an error, those open alone."""
    text = _read(shelf, file)
    if file.endswith(SPEC):
        for puzzle in (each for each in _users(shelf, file) if each.endswith(PUZZLE)):
            with suppress(PuzzlelangError):
                if (shelved := open_file(shelf, puzzle)).home.spec == FileVersion(file, version_of(text)):
                    return shelved
        return _spec_alone(shelf, file)
    named = headers.puzzle_genre(text) + SPEC
    spec = named if named in shelf.files(SPEC) else None
    try:
        work = puzzle_files.read_work(text, file, Rules("", specs=spec_folder_of(shelf)), borrow=False)
    except PuzzlelangError:
        if spec is None or is_sound((shelved := _spec_alone(shelf, spec)).work.rules):
            raise
        return shelved.with_notes(f"`{file}` can be read once its rules are mended; open it from the shelf then")
    home = Home(puzzle=FileVersion(file, version_of(text)))
    if spec and shelf.read(spec) == work.rules.text:  # they differ if the puzzle carries a spec, or adds rules
        home = home._replace(spec=FileVersion(spec, version_of(work.rules.text)))
    return ShelvedWork(work, home)


def open_shipped(shelf: Shelf, name: str) -> ShelvedWork:
    return ShelvedWork(Work(shipped_rules(name)._replace(specs=spec_folder_of(shelf)), example_of(name)), Home())


def rename(shelf: Shelf, file: str, title: str) -> Renames:
    """Gives a file a new title, and the name that follows from it."""
    text = _read(shelf, file)
    seen = FileVersion(file, version_of(text))
    renamed: FileVersion | None
    if file.endswith(SPEC):
        shelf = Transaction(shelf.folder)
        renamed, renames = _save_spec(shelf, headers.retitled(text, title), seen, []), shelf.renames
    else:
        work, home = _open_puzzle(shelf, file)
        saved = save(shelf, _titled(work, title), home, [work.rules])
        renamed, renames = saved.home.puzzle, saved.renames
    assert renamed
    renames.titles[file] = title
    renames.versions[file] = seen.version, renamed.version
    return renames


def duplicate(shelf: Shelf, file: str) -> str:
    if file.endswith(SPEC):
        text = _read(shelf, file)
        title = f"{headers.spec_title(text)} copy"
        return shelf.write(shelf.free_name(spec_stem(title), SPEC), headers.retitled(text, title)).file
    work, home = _open_puzzle(shelf, file)
    title = f"{work.sketch.metadata.get('title') or _stem(file)} copy"
    copy = save(shelf, _titled(work, title), home._replace(puzzle=None), [work.rules]).home.puzzle
    assert copy
    return copy.file


def delete(shelf: Shelf, file: str) -> str:
    """Moves a puzzle, or a spec with its puzzles, to the bin. Returns their bundle."""
    _read(shelf, file)
    users = _users(shelf, file) if file.endswith(SPEC) else []
    if variants := [each for each in users if each.endswith(SPEC)]:
        raise PuzzlelangError(f"`{variants[0]}` builds on `{file}`", hint="delete or change that one first")
    return shelf.discard([*users, file])


def _needs_spec(shelf: Shelf, rules: Rules, home: Home) -> bool:
    """Rules with the very text of a shipped genre need no file, unless they have one that other files name."""
    if not shipped_name(rules.text):
        return True
    return home.spec is not None and bool(set(_users(shelf, home.spec.file)) - {_file(home.puzzle)})


def _may_replace(earlier: str, seen: FileVersion, text: str) -> bool:
    """Whether nobody's work is lost if `text` replaces a file's `earlier` text."""
    return version_of(earlier) == seen.version or earlier == text


def _save_spec(shelf: Transaction, text: str, seen: FileVersion | None, notes: list[str]) -> FileVersion:
    earlier, title = seen and shelf.read(seen.file), headers.spec_title(text)
    if seen and earlier is not None:
        if version_of(text) == seen.version:
            return seen  # not edited here, so a change from elsewhere may stand
        if _may_replace(earlier, seen, text):
            is_renamed = title and stem_of(title) != stem_of(headers.spec_title(earlier))
            return _rewrite(shelf, seen.file, text, spec_stem(title) if is_renamed else None)
    if twin := next((file for file, other in shelf.texts(SPEC).items() if other == text), None):
        return FileVersion(twin, version_of(text))
    written = shelf.write(shelf.free_name(spec_stem(title), SPEC), text)
    notes += _conflict_notes(seen, written, earlier)
    return written


def _rewrite(shelf: Transaction, file: str, text: str, stem: str | None) -> FileVersion:
    """Replaces a file's text. With a `stem` it also moves to that name, and the files that name it are mended."""
    if stem is None or _stem(file) == stem:
        return FileVersion(file, version_of(text)) if shelf.read(file) == text else shelf.write(file, text)
    moved = shelf.write(shelf.free_name(stem, PurePath(file).suffix), text)
    shelf.renames.files[file] = moved.file
    users = _users(shelf, file) if file.endswith(SPEC) else []
    for user in users:
        with_names = headers.with_bases if user.endswith(SPEC) else headers.with_specs
        before = _read(shelf, user)
        mended = shelf.write(user, with_names(before, {_stem(file): _stem(moved.file)}))
        shelf.renames.versions[user] = version_of(before), mended.version
    shelf.remove(file)
    return moved


def _conflict_notes(seen: FileVersion | None, saved: FileVersion, now: str | None) -> list[str]:
    if seen is None:
        return []
    fate = "renamed or deleted elsewhere" if now is None else "changed elsewhere, and stays as it is"
    return [f"`{seen.file}` was {fate}. What you see here is saved as `{saved.file}`"]


def _users(shelf: Shelf, spec: str) -> list[str]:
    """The other files that name a spec."""
    return [
        file
        for file, text in shelf.texts().items()
        if file != spec and _stem(spec) in (headers.spec_bases if file.endswith(SPEC) else headers.puzzle_specs)(text)
    ]


def _spec_alone(shelf: Shelf, file: str) -> ShelvedWork:
    text = _read(shelf, file)
    bases = headers.spec_bases(text)
    sketch = example_of(bases[0]) if bases else BLANK_SKETCH
    return ShelvedWork(
        Work(Rules(text, specs=spec_folder_of(shelf)), sketch), Home(FileVersion(file, version_of(text)))
    )


def _open_puzzle(shelf: Shelf, file: str) -> ShelvedWork:
    shelved = open_file(shelf, file)
    if shelved.home.puzzle is None:
        raise PuzzlelangError(f"the rules of `{file}` have an error", hint="mend it first")
    return shelved


def _titled(work: Work, title: str) -> Work:
    return work._replace(sketch=replace(work.sketch, metadata=work.sketch.metadata | {"title": title}))


def _read(shelf: Shelf, file: str) -> str:
    if (text := shelf.read(file)) is None:
        raise PuzzlelangError(f"{quoted(file)} is not on the shelf")
    return text


def _stem(file: str) -> str:
    return PurePath(file).stem


def _file(seen: FileVersion | None) -> str | None:
    return seen.file if seen else None

"""Keeps work on the shelf: saves, opens, renames, duplicates and deletes it.

A file is replaced only by somebody who has seen its last version. Anybody else's change is saved beside it.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from puzzlelang.diagnostics import PuzzlelangError, quoted
from puzzlelang.studio import drafts, headers
from puzzlelang.studio.documents import Access, Json, Rules, Sketch
from puzzlelang.studio.drafts import Work
from puzzlelang.studio.exchange import BLANK_SIDE, example_of
from puzzlelang.studio.rulebook import genre_of, shipped_name, shipped_rules
from puzzlelang.studio.shelf import PUZZLE, SPEC, Copy, Shelf, spec_stem, stem_of, version_of


class Home(NamedTuple):
    """The files of a piece of work. A shipped genre has none, nor has a board that was never touched."""

    spec: Copy | None = None
    puzzle: Copy | None = None

    def as_json(self) -> Json:
        return {name: copy and copy._asdict() for name, copy in self._asdict().items()}


class Kept(NamedTuple):
    work: Work
    home: Home

    def as_json(self) -> Json:
        return {"work": self.work.as_json(), "home": self.home.as_json(), "notes": self.work.notes}


def access_to(shelf: Shelf) -> Access:
    return Access(shelf.folder, shelf.stamp())


def listing(shelf: Shelf) -> Json:
    items = []
    for file, text in shelf.texts().items():
        item = {"file": file, "version": version_of(text)}
        if file.endswith(SPEC):
            item |= {"kind": "modifier" if headers.is_modifier(text) else "genre", "title": headers.spec_title(text)}
        else:
            genre = next(iter(headers.puzzle_specs(text)), "")
            item |= {"kind": "puzzle", "title": headers.puzzle_title(text), "genre": genre}
        items.append(item)
    deleted = [{"bundle": name, "files": bundle.files()} for name, bundle in shelf.bundles().items()]
    return {"folder": str(shelf.folder), "items": items, "deleted": deleted}


def save(shelf: Shelf, work: Work, home: Home, usable: list[Rules], spec_only: bool = False) -> Kept:
    """Writes what has changed. The notes tell of each change that had to be saved beside another."""
    notes: list[str] = []
    earlier = home.puzzle and shelf.read(home.puzzle.file)
    is_seen = home.puzzle is not None and earlier is not None and version_of(earlier) == home.puzzle.version
    shipped = shipped_name(work.rules.text)
    needs_spec = not shipped or (home.spec and set(_users(shelf, home.spec.file)) - {_file(home.puzzle)})
    spec = _save_spec(shelf, work.rules.text, home.spec, notes) if needs_spec else None
    genre_name, puzzle = _stem(spec.file) if spec else shipped, home.puzzle
    if not spec_only:
        text = drafts.write_work(work, genre_name, usable, earlier or "")
        stem = stem_of(work.sketch.metadata.get("title", "")) or stem_of(genre_name)
        if home.puzzle and (is_seen or text == earlier):
            was_named_after_genre = not headers.puzzle_title(text) and _file(home.spec) != _file(spec)
            follows = headers.puzzle_title(text) != headers.puzzle_title(earlier or "") or was_named_after_genre
            puzzle = _rewrite(shelf, home.puzzle.file, text, stem if follows else None)
        else:
            puzzle = shelf.write(shelf.free_name(stem, PUZZLE), text)
            notes += _clash(home.puzzle, puzzle, earlier)
    if home.spec and not spec and version_of(shelf.read(home.spec.file) or "") == home.spec.version:
        shelf.discard([home.spec.file])  # the change to a shipped genre has been undone
    return Kept(work._replace(notes=tuple(notes)), Home(spec, puzzle))


def open_file(shelf: Shelf, file: str) -> Kept:
    """A puzzle with its rules, or a spec with its latest puzzle. If its rules have an error, those open alone."""
    text = _read(shelf, file)
    if file.endswith(SPEC):
        for puzzle in (each for each in _users(shelf, file) if each.endswith(PUZZLE)):
            with suppress(PuzzlelangError):
                if (kept := open_file(shelf, puzzle)).home.spec == Copy(file, version_of(text)):
                    return kept
        return _spec_alone(shelf, file)
    spec = next((name + SPEC for name in headers.puzzle_specs(text)[:1] if name + SPEC in shelf.files(SPEC)), None)
    try:
        work = drafts.read_work(text, file, Rules("", access=access_to(shelf)), borrow=False)
    except PuzzlelangError:
        if spec is None or is_sound((kept := _spec_alone(shelf, spec)).work.rules):
            raise
        note = f"`{file}` can be read once its rules are mended; open it from the shelf then"
        return kept._replace(work=kept.work._replace(notes=(note,)))
    is_its_text = spec is not None and shelf.read(spec) == work.rules.text
    spec_copy = Copy(spec, version_of(work.rules.text)) if spec and is_its_text else None
    return Kept(work, Home(spec_copy, Copy(file, version_of(text))))


def open_shipped(shelf: Shelf, name: str) -> Kept:
    return Kept(Work(shipped_rules(name)._replace(access=access_to(shelf)), example_of(name)), Home())


def rename(shelf: Shelf, file: str, title: str) -> str:
    """Gives a new title, and returns the file name that follows from it."""
    if file.endswith(SPEC):
        text = _read(shelf, file)
        return _save_spec(shelf, headers.retitled(text, title), Copy(file, version_of(text)), []).file
    work, home = _puzzle(shelf, file)
    return _saved_puzzle(shelf, _titled(work, title), home)


def duplicate(shelf: Shelf, file: str) -> str:
    if file.endswith(SPEC):
        text = _read(shelf, file)
        title = f"{headers.spec_title(text)} copy"
        return shelf.write(shelf.free_name(spec_stem(title), SPEC), headers.retitled(text, title)).file
    work, home = _puzzle(shelf, file)
    title = f"{work.sketch.metadata.get('title') or _stem(file)} copy"
    return _saved_puzzle(shelf, _titled(work, title), home._replace(puzzle=None))


def delete(shelf: Shelf, file: str) -> str:
    """Moves a puzzle, or a spec with its puzzles, to the bin. Returns their bundle."""
    _read(shelf, file)
    users = _users(shelf, file) if file.endswith(SPEC) else []
    if variants := [each for each in users if each.endswith(SPEC)]:
        raise PuzzlelangError(f"`{variants[0]}` builds on `{file}`", hint="delete or change that one first")
    return shelf.discard([*users, file])


def _save_spec(shelf: Shelf, text: str, seen: Copy | None, notes: list[str]) -> Copy:
    earlier, title = seen and shelf.read(seen.file), headers.spec_title(text)
    if seen and earlier is not None and version_of(text) == seen.version:
        return seen
    if seen and earlier is not None and (version_of(earlier) == seen.version or earlier == text):
        follows = title and stem_of(title) != stem_of(headers.spec_title(earlier))
        return _rewrite(shelf, seen.file, text, spec_stem(title) if follows else None)
    if twin := next((file for file, other in shelf.texts(SPEC).items() if other == text), None):
        return Copy(twin, version_of(text))
    copy = shelf.write(shelf.free_name(spec_stem(title), SPEC), text)
    notes += _clash(seen, copy, earlier)
    return copy


def _rewrite(shelf: Shelf, file: str, text: str, stem: str | None) -> Copy:
    """With a `stem`, the file moves to that name, and all that name it are told."""
    if stem is None or _stem(file) == stem:
        return Copy(file, version_of(text)) if shelf.read(file) == text else shelf.write(file, text)
    copy = shelf.write(shelf.free_name(stem, PurePath(file).suffix), text)
    for user in _users(shelf, file) if file.endswith(SPEC) else ():
        renamed = headers.with_bases if user.endswith(SPEC) else headers.with_specs
        shelf.write(user, renamed(_read(shelf, user), {_stem(file): _stem(copy.file)}))
    shelf.remove(file)
    return copy


def _clash(seen: Copy | None, saved: Copy, now: str | None) -> list[str]:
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


def _spec_alone(shelf: Shelf, file: str) -> Kept:
    text = _read(shelf, file)
    bases = headers.spec_bases(text)
    sketch = example_of(bases[0]) if bases else Sketch(BLANK_SIDE, BLANK_SIDE)
    return Kept(Work(Rules(text, access=access_to(shelf)), sketch), Home(Copy(file, version_of(text))))


def _puzzle(shelf: Shelf, file: str) -> Kept:
    kept = open_file(shelf, file)
    if kept.home.puzzle is None:
        raise PuzzlelangError(f"the rules of `{file}` have an error", hint="mend it first")
    return kept


def _saved_puzzle(shelf: Shelf, work: Work, home: Home) -> str:
    copy = save(shelf, work, home, [work.rules]).home.puzzle
    assert copy
    return copy.file


def _titled(work: Work, title: str) -> Work:
    return work._replace(sketch=replace(work.sketch, metadata=work.sketch.metadata | {"title": title}))


def is_sound(rules: Rules) -> bool:
    with suppress(PuzzlelangError):
        return bool(genre_of(rules))
    return False


def _read(shelf: Shelf, file: str) -> str:
    if (text := shelf.read(file)) is None:
        raise PuzzlelangError(f"{quoted(file)} is not on the shelf")
    return text


def _stem(file: str) -> str:
    return PurePath(file).stem


def _file(copy: Copy | None) -> str | None:
    return copy.file if copy else None

"""Copies files, links and deleted work onto the shelf. Nothing that is there is replaced."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import PurePath

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.provenance import take_changes
from puzzlelang.studio.fields import Json
from puzzlelang.studio.shelf import operations, puzzle_files
from puzzlelang.studio.shelf.folder import Shelf, Transaction
from puzzlelang.studio.shelf.operations import Home, ShelvedWork
from puzzlelang.studio.work import headers
from puzzlelang.studio.work.names import PUZZLE, SPEC, is_spec, spec_stem, stem_of
from puzzlelang.studio.work.rules import Rules, genre_of, is_sound, shipped_name
from puzzlelang.support.files import decode

NamedText = tuple[str, str]
"""A file's name, and its text."""


def bring(shelf: Shelf, files: list[NamedText], current: Rules, borrow: bool = True) -> ShelvedWork:
    """Shelves them all, and opens the first puzzle, or else the spec that builds on the others.

    A puzzle that names no genre is read by that spec, or without one by the `current` rules. `borrow` is
    as for `read_work`.
    """
    specs = {PurePath(name).stem: text for name, text in files if is_spec(name)}
    names = shelve_specs(shelf, specs)
    genres = [name for name in names if not headers.is_modifier(specs[name])] or list(names)
    if genres:
        current = Rules(headers.with_bases(specs[genres[-1]], names))
    puzzles, errors = [], []
    for name, text in files:
        if is_spec(name):
            continue
        try:
            puzzles.append(_shelve_puzzle(shelf, name, headers.with_specs(text, names), current, borrow))
        except PuzzlelangError as error:
            errors.append(error)
    if puzzles:
        shelved = puzzles[0]
    elif genres:
        shelved = open_spec(shelf, names[genres[-1]])
    else:
        raise errors[0] if errors else PuzzlelangError("there is nothing to open")
    notes = [f"`{error.span.file if error.span else 'a puzzle'}` was left out: {error.message}" for error in errors]
    if len(puzzles) > 1 or len(genres) > 1:
        notes.append("the others are on the shelf")
    return shelved.with_notes(*shelved.work.notes, *notes)


def open_spec(shelf: Shelf, name: str) -> ShelvedWork:
    """The spec of that name, on the shelf or shipped."""
    if name + SPEC in shelf.files(SPEC):
        return operations.open_file(shelf, name + SPEC)
    return operations.open_shipped(shelf, name)


def shelve_specs(shelf: Shelf, specs: dict[str, str]) -> dict[str, str]:
    """Shelves each spec after those that it builds on, and returns their names on the shelf by their old ones."""
    names: dict[str, str] = {}
    for name in _bases_first(specs, specs):
        text = headers.with_bases(specs[name], names)
        names[name] = shipped_name(text) or PurePath(_shelve(shelf, spec_stem(name), SPEC, text)).stem
    return names


def restore(shelf: Shelf, bundle: str) -> str:
    """Takes a bundle out of the bin. Returns one of its files."""
    if (deleted := shelf.bundles().get(bundle)) is None:
        raise PuzzlelangError("that is no longer in the bin")
    shelf = Transaction(shelf.folder)
    texts = {file: deleted.read(file) or "" for file in deleted.files()}
    names = shelve_specs(shelf, {PurePath(file).stem: text for file, text in texts.items() if file.endswith(SPEC)})
    restored = [
        shelf.write(shelf.free_name(PurePath(file).stem, PUZZLE), headers.with_specs(text, names)).file
        for file, text in texts.items()
        if file.endswith(PUZZLE)
    ]
    restored += [name + SPEC for name in names.values()]
    shelf.drop_bundle(bundle)
    return restored[0] if restored else ""


def read_unshelved(rules: Rules, name: str, data: bytes) -> Json:
    """The rules or the puzzle in a file or a link, with notes on how it was read. The shelf gets no copy."""
    text = decode(data, name)
    if is_spec(name):
        return {"rules": Rules(text, name[: -len(SPEC)]).as_json(), "notes": []}
    work = puzzle_files.read_work(text, name, rules)
    return work.as_json() | {"notes": work.notes}


def _shelve_puzzle(shelf: Shelf, name: str, text: str, current: Rules, borrow: bool) -> ShelvedWork:
    carried = dict(take_changes(text, name)[1].carried)
    names = shelve_specs(shelf, {spec: f"{body}\n" for spec, body in carried.items()})
    text = headers.with_specs(headers.without_own_specs(text), names)
    named = headers.puzzle_genre(text)
    is_own = named + SPEC in shelf.files(SPEC)
    current = current._replace(specs=operations.spec_folder_of(shelf))
    try:
        work = puzzle_files.read_work(text, name, current, borrow=borrow and not is_own)
    except PuzzlelangError:
        if not is_own or is_sound(open_spec(shelf, named).work.rules):
            raise
        # Its spec has an error, so it is shelved unread, and opens once that is mended.
        return operations.open_file(shelf, _shelve(shelf, stem_of(PurePath(name).stem) or "puzzle", PUZZLE, text))
    spec = operations.save(shelf, work, Home(), [], spec_only=True).home.spec
    genre_name = PurePath(spec.file).stem if spec else genre_of(work.rules).name
    stem = work.sketch.metadata.get("title") or (PurePath(name).stem if name.lower().endswith(PUZZLE) else genre_name)
    text = puzzle_files.write_work(work, genre_name, [work.rules], text)
    file = _shelve(shelf, stem_of(stem) or "puzzle", PUZZLE, text)
    return operations.open_file(shelf, file).with_notes(*work.notes)


def _shelve(shelf: Shelf, stem: str, ending: str, text: str) -> str:
    """The file that has this text. It is written only if there is none yet."""
    twins = [file for file, other in shelf.texts(ending).items() if other.rstrip() == text.rstrip()]
    if stem + ending in twins:
        return stem + ending
    return twins[0] if twins else shelf.write(shelf.free_name(stem, ending), text).file


def _bases_first(names: Iterable[str], specs: dict[str, str], trail: tuple[str, ...] = ()) -> list[str]:
    """Each spec after those that it builds on. The `trail` of specs that led here breaks a cycle."""
    ordered: list[str] = []
    for name in (name for name in names if name in specs and name not in trail):
        ordered += [*_bases_first(headers.spec_bases(specs[name]), specs, (*trail, name)), name]
    return list(dict.fromkeys(ordered))

"""Copies files, links and what was deleted onto the shelf, beside all that is there."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import PurePath

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats.provenance import take_changes
from puzzlelang.studio import drafts, headers, keeper
from puzzlelang.studio.documents import Rules
from puzzlelang.studio.keeper import Home, Kept
from puzzlelang.studio.rulebook import genre_of, shipped_name
from puzzlelang.studio.shelf import PUZZLE, SPEC, Shelf, spec_stem, stem_of

File = tuple[str, str]
"""A name and a text."""


def bring(shelf: Shelf, files: list[File], current: Rules, borrow: bool = True) -> Kept:
    """Shelves them all, and opens the first puzzle, or else the spec that builds on the others.

    A puzzle that names no genre is read by that spec, or without one by the `current` rules.
    """
    specs = {PurePath(name).stem: text for name, text in files if name.lower().endswith(SPEC)}
    names = shelve_specs(shelf, specs)
    genres = [name for name in names if not headers.is_modifier(specs[name])] or list(names)
    if genres:
        current = Rules(headers.with_bases(specs[genres[-1]], names))
    puzzles, errors = [], []
    for name, text in (file for file in files if not file[0].lower().endswith(SPEC)):
        try:
            puzzles.append(_shelve_puzzle(shelf, name, headers.with_specs(text, names), current, borrow))
        except PuzzlelangError as error:
            errors.append(error)
    if puzzles:
        kept = puzzles[0]
    elif genres:
        kept = open_spec(shelf, names[genres[-1]])
    else:
        raise errors[0] if errors else PuzzlelangError("there is nothing to open")
    notes = [f"`{error.span.file if error.span else 'a puzzle'}` was left out: {error.message}" for error in errors]
    notes += ["the others are on the shelf"] * (len(puzzles) > 1 or len(genres) > 1)
    return kept._replace(work=kept.work._replace(notes=(*kept.work.notes, *notes)))


def open_spec(shelf: Shelf, name: str) -> Kept:
    """The spec of that name, on the shelf or shipped."""
    if name + SPEC in shelf.files(SPEC):
        return keeper.open_file(shelf, name + SPEC)
    return keeper.open_shipped(shelf, name)


def shelve_specs(shelf: Shelf, specs: dict[str, str]) -> dict[str, str]:
    """The name that each spec now goes by, those that others build on first. No text is shelved twice."""
    names: dict[str, str] = {}
    for name in _bases_first(specs, specs):
        text = headers.with_bases(specs[name], names)
        names[name] = shipped_name(text) or PurePath(_shelve(shelf, spec_stem(name), SPEC, text)).stem
    return names


def restore(shelf: Shelf, bundle: str) -> str:
    """Takes a bundle out of the bin. Returns one of its files."""
    if bundle not in shelf.bundles():
        raise PuzzlelangError("that is no longer in the bin")
    deleted, files = shelf.bundles()[bundle], []
    texts = {file: deleted.read(file) or "" for file in deleted.files()}
    names = shelve_specs(shelf, {PurePath(file).stem: text for file, text in texts.items() if file.endswith(SPEC)})
    for file in (file for file in texts if file.endswith(PUZZLE)):
        copy = shelf.write(shelf.free_name(PurePath(file).stem, PUZZLE), headers.with_specs(texts[file], names))
        files.append(copy.file)
    shelf.drop_bundle(bundle)
    return next(iter([*files, *(name + SPEC for name in names.values())]), "")


def _shelve_puzzle(shelf: Shelf, name: str, text: str, current: Rules, borrow: bool) -> Kept:
    carried = dict(take_changes(text, name)[1].carried)
    names = shelve_specs(shelf, {spec: f"{body}\n" for spec, body in carried.items()})
    text = headers.with_specs(headers.without_own_specs(text), names)
    named = next(iter(headers.puzzle_specs(text)), "")
    is_own = named + SPEC in shelf.files(SPEC)
    try:
        work = drafts.read_work(text, name, current._replace(access=keeper.access_to(shelf)), borrow and not is_own)
    except PuzzlelangError:
        if not is_own or keeper.is_sound(open_spec(shelf, named).work.rules):
            raise
        return keeper.open_file(shelf, _shelve(shelf, stem_of(PurePath(name).stem) or "puzzle", PUZZLE, text))
    spec = keeper.save(shelf, work, Home(), [], spec_only=True).home.spec
    genre_name = PurePath(spec.file).stem if spec else genre_of(work.rules).name
    stem = work.sketch.metadata.get("title") or (PurePath(name).stem if name.lower().endswith(PUZZLE) else genre_name)
    file = _shelve(shelf, stem_of(stem) or "puzzle", PUZZLE, drafts.write_work(work, genre_name, [work.rules], text))
    kept = keeper.open_file(shelf, file)
    return kept._replace(work=kept.work._replace(notes=work.notes))


def _shelve(shelf: Shelf, stem: str, ending: str, text: str) -> str:
    twins = [file for file, other in shelf.texts(ending).items() if other.rstrip() == text.rstrip()]
    if stem + ending in twins:
        return stem + ending
    return twins[0] if twins else shelf.write(shelf.free_name(stem, ending), text).file


def _bases_first(names: Iterable[str], specs: dict[str, str], trail: tuple[str, ...] = ()) -> list[str]:
    ordered: list[str] = []
    for name in (name for name in names if name in specs and name not in trail):
        ordered += [*_bases_first(headers.spec_bases(specs[name]), specs, (*trail, name)), name]
    return list(dict.fromkeys(ordered))

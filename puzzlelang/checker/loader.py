"""Loads a genre from the cache where none of its files has changed, and else has it checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from puzzlelang.checker.catalog import find_spec, hiding, shipped
from puzzlelang.checker.sources import Lookup, carried_spec, read_spec
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model.genre import Genre
from puzzlelang.model.origin import Changes, GenreOrigin, SpecText
from puzzlelang.support import cache, resources
from puzzlelang.support.files import tidy
from puzzlelang.support.limits import allow_nesting

_NO_CHANGES = Changes()
_MOST_RECENT = 64
_recent: dict[str, tuple[Genre, list[Lookup]]] = {}


def load_genre(
    source: str | Path,
    *,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    beside: Path | None = Path(),
    span: Span | None = None,
    recorded: Changes = _NO_CHANGES,
    if_new: Callable[[], None] | None = None,
) -> Genre:
    """The genre in a `.rules` file, or with that name. `span` is where a file gave the name.

    `recorded` are the changes that a puzzle names for itself. `if_new` is called before the slow work on a
    genre that is not in the cache.
    """
    is_path = isinstance(source, Path) or (source.lower().endswith(".rules") and span is None)
    warning = None
    spec = carried_spec(str(source), recorded.carried) if span else None
    if spec is None:
        path = Path(source) if is_path else find_spec(str(source), beside, span)
        spec, warning = read_spec(path), None if is_path else hiding(path)
    elif beside and (path := beside / spec.file).is_file() and read_spec(path).text.split() != spec.text.split():
        warning = f"the puzzle is read by its own copy of the rules, which differs from {path}"
    changes = Changes(tuple(modifiers), tuple(without), tuple(rules), Path())
    genre = _load(spec, _merged(spec, recorded, changes, span), if_new)
    return replace(genre, warnings=(warning, *genre.warnings)) if warning else genre


def with_recorded(genre: Genre, recorded: Changes, span: Span | None) -> Genre:
    """A loaded genre with the changes that a puzzle names for itself."""
    origin = genre.origin
    if (changes := _merged(origin.spec, recorded, origin.changes, span)) == origin.changes:
        return genre
    changed = _load(origin.spec, changes)
    return replace(changed, name=genre.name, warnings=tuple(dict.fromkeys(genre.warnings + changed.warnings)))


def parse_genre(
    text: str,
    name: str = "untitled.rules",
    *,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    folder: Path | None = None,
) -> Genre:
    """The genre that a text spells out. It may build on shipped specs, and on those in `folder`."""
    spec = SpecText(tidy(text, name), name, folder)
    return _load(spec, Changes(tuple(modifiers), tuple(without), tuple(rules), folder), keep=False)


def _merged(spec: SpecText, recorded: Changes, asked: Changes, span: Span | None) -> Changes:
    """A puzzle's own changes, and then those asked for. One that is named in both ways counts once."""
    if not (recorded.modifiers or recorded.without or recorded.rules):
        return asked
    stacked = {*_load(spec, _NO_CHANGES).origin.stacked, *map(_modifier_name, asked.modifiers)}
    modifiers, folder = [], asked.folder
    for name in recorded.modifiers:
        if _modifier_name(name) in stacked:
            continue
        stacked.add(_modifier_name(name))
        if not carried_spec(name, recorded.carried):
            name, folder = str(find_spec(name, recorded.folder, span, modifier=True)), folder or Path()
        modifiers.append(name)
    asked_rules = [rule.split() for rule in asked.rules]
    return Changes(
        (*modifiers, *asked.modifiers),
        (*(name for name in recorded.without if name not in asked.without), *asked.without),
        (*(rule for rule in recorded.rules if rule.split() not in asked_rules), *asked.rules),
        folder,
        asked.carried + tuple(each for each in recorded.carried if modifiers and each not in asked.carried),
    )


def _modifier_name(source: str) -> str:
    """The one name of a modifier that is given by its file or by any of its titles."""
    name = Path(source).name.removesuffix(".rules")
    return path.stem if (path := shipped(name, resources.MODIFIERS)) else name


def _load(spec: SpecText, changes: Changes, if_new: Callable[[], None] | None = None, keep: bool = True) -> Genre:
    """The checked genre. Unless it is one to `keep`, the cache is neither read nor written."""
    allow_nesting()
    key = cache.key("genre", spec, changes)
    cached: tuple[Genre, list[Lookup]] | None = (_recent.get(key) or cache.load(key)) if keep else None
    if cached and all(map(_unchanged, cached[1])):
        _remember(key, cached)
        return cached[0]
    if if_new:
        if_new()
    from puzzlelang.checker.analysis import analyse_spec
    from puzzlelang.checker.notes import notes_of

    analysis = analyse_spec(spec, changes)
    genre, assembly = analysis.genre, analysis.assembly
    if genre is None or assembly is None:
        raise analysis.faults.together()
    genre = replace(genre, fingerprint=cache.key("genre", spec, changes, assembly.lookups))
    by_name = (lookup for lookup in assembly.lookups if lookup.found.folder and not lookup.name.endswith(".rules"))
    warnings = tuple(filter(None, (hiding(Path(lookup.found.file)) for lookup in by_name)))
    warnings += tuple(f"{span}: {doubt}" for span, doubt in analysis.faults.doubts.items())
    origin = _origin(spec, changes, assembly.lookups)
    genre = replace(genre, notes=notes_of(assembly, spec), origin=origin, warnings=warnings)
    if keep:
        cache.store(key, (genre, assembly.lookups))
        _remember(key, (genre, assembly.lookups))
    return genre


def _remember(key: str, entry: tuple[Genre, list[Lookup]]) -> None:
    """Spares a batch of puzzles from unpickling their genre once each."""
    if len(_recent) >= _MOST_RECENT:
        _recent.clear()
    _recent[key] = entry


def _origin(spec: SpecText, changes: Changes, lookups: list[Lookup]) -> GenreOrigin:
    specs = (spec, *(lookup.found for lookup in lookups))
    shipped_folders = resources.GENRES.resolve(), resources.MODIFIERS.resolve()
    return GenreOrigin(
        spec,
        changes,
        modifiers=tuple(lookup.found.name for lookup in lookups if isinstance(lookup.named_in, Changes)),
        stacked=tuple(lookup.found.name for lookup in lookups if lookup.modifier),
        own=tuple(each for each in specs if Path(each.file).parent.resolve() not in shipped_folders),
    )


def _unchanged(lookup: Lookup) -> bool:
    try:
        return lookup.repeat() == lookup.found
    except PuzzlelangError:
        return False

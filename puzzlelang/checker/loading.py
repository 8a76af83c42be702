"""Loads a genre from the cache where none of its files has changed, and else has it checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from puzzlelang.checker.catalog import find_spec
from puzzlelang.checker.sources import Changes, Lookup, SpecText, read_spec
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model.genre import Genre
from puzzlelang.support import cache
from puzzlelang.support.decoding import tidy
from puzzlelang.support.limits import allow_nesting


def load_genre(
    source: str | Path,
    *,
    modifiers: Sequence[str] = (),
    without: Sequence[str] = (),
    rules: Sequence[str] = (),
    beside: Path | None = Path(),
    span: Span | None = None,
    if_new: Callable[[], None] | None = None,
) -> Genre:
    """The genre in a `.rules` file, or with that name. `span` is where a file gave the name.

    `if_new` is called before the slow work on a genre that is not in the cache.
    """
    is_path = isinstance(source, Path) or (source.lower().endswith(".rules") and span is None)
    path = Path(source) if is_path else find_spec(str(source), beside, span)
    return _load(read_spec(path), Changes(tuple(modifiers), tuple(without), tuple(rules), Path()), if_new)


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


def _load(spec: SpecText, changes: Changes, if_new: Callable[[], None] | None = None, keep: bool = True) -> Genre:
    allow_nesting()
    key = cache.key("genre", spec, changes)
    cached: tuple[Genre, list[Lookup]] | None = cache.load(key) if keep else None
    if cached and all(map(_unchanged, cached[1])):
        return cached[0]
    if if_new:
        if_new()
    from puzzlelang.checker.genres import check_genre
    from puzzlelang.checker.inheritance import assemble

    assembly = assemble(spec, changes)
    genre = check_genre(assembly, cache.key("genre", spec, changes, assembly.lookups))
    if keep:
        cache.store(key, (genre, assembly.lookups))
    return genre


def _unchanged(lookup: Lookup) -> bool:
    try:
        return lookup.repeat() == lookup.found
    except PuzzlelangError:
        return False

"""Finds specs by name: beside the file that names them, else among the shipped ones."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from puzzlelang.diagnostics import PuzzlelangError, Span, did_you_mean, fold
from puzzlelang.model.genre import Genre
from puzzlelang.support import resources


class Entry(NamedTuple):
    name: str
    title: str
    aliases: tuple[str, ...]
    path: Path


def genres() -> tuple[Entry, ...]:
    return _entries(resources.GENRES)


def modifiers() -> tuple[Entry, ...]:
    return _entries(resources.MODIFIERS)


def shipped(name: str, folder: Path = resources.GENRES) -> Path | None:
    """The shipped spec with that name, title or alias, in any letter case and with or without accents."""
    if re.fullmatch(r"[a-z0-9-]{1,60}", name) and (path := folder / f"{name}.rules").is_file():
        return path
    return next((entry.path for entry in _entries(folder) if goes_by(entry, name)), None)


def goes_by(genre: Entry | Genre, name: str) -> bool:
    """Whether this is its name, its title or an alias, however it is spaced and accented."""
    return _key(name) in map(_key, (genre.name, genre.title, *genre.aliases))


def spec_path(source: str) -> Path:
    """The file behind a GENRE argument."""
    return Path(source) if source.lower().endswith(".rules") else find_spec(source, None)


def find_spec(name: str, beside: Path | None, span: Span | None = None, *, modifier: bool = False) -> Path:
    """`NAME.rules` in the folder `beside`, if there is one, else the shipped genre or modifier."""
    name = name.removesuffix(".rules")
    what = "modifier" if modifier else "genre"
    if not re.fullmatch(r"\w[\w .'-]{0,100}", name):
        hint = "give a shipped one, or the name of a `.rules` file in the same folder"
        raise PuzzlelangError(
            f"`{name[:60]}` is not the name of a {what}", span, "name one at a time" if "," in name else hint
        )
    if beside is not None and (path := beside / f"{name}.rules").is_file():
        return path
    if found := shipped(name, resources.MODIFIERS if modifier else resources.GENRES):
        return found
    if shipped(name, resources.GENRES if modifier else resources.MODIFIERS):
        hint = (
            f"build on it with `extends {name}`"
            if modifier
            else f"stack it on a genre: `with {name}` or `--with {name}`"
        )
        raise PuzzlelangError(f"`{name}` is a {'genre' if modifier else 'modifier'}, not a {what}", span, hint)
    known = [entry.name for entry in (modifiers() if modifier else genres())]
    known += [path.stem for path in beside.glob("*.rules")] if beside else []
    hint = did_you_mean(name, known, "`puzzlelang genres` lists the shipped ones")
    raise PuzzlelangError(f"there is no {what} called `{name}`", span, hint)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name).strip().removesuffix(".rules"))


@cache
def _entries(folder: Path) -> tuple[Entry, ...]:
    """Read off each file's first line, which is far quicker than parsing."""
    entries = []
    for path in sorted(folder.glob("*.rules"), key=lambda path: path.stem):
        title, *aliases = re.findall(r'"([^"]*)"', path.read_text("utf-8").partition("\n")[0])
        entries.append(Entry(path.stem, title, tuple(aliases), path))
    return tuple(entries)

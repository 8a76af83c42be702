"""The index of the shipped specs, and the search for a spec: beside the file that names it, else among those."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from puzzlelang.diagnostics import PuzzlelangError, Span, did_you_mean, fold
from puzzlelang.model.genre import Genre, Puzzlink
from puzzlelang.support import cache as disk_cache
from puzzlelang.support import resources
from puzzlelang.support.files import read_text

_FOLDERS = {"genre": resources.GENRES, "modifier": resources.MODIFIERS}


class Summary(NamedTuple):
    """What a spec says of itself, known without checking it. `sentences` and `puzzlink` leave out what it inherits."""

    name: str
    title: str
    aliases: tuple[str, ...]
    path: Path
    kinds: tuple[str, ...]
    inventor: str | None
    sentences: tuple[str, ...]
    parent: str | None
    puzzlink: Puzzlink | None


def genres() -> tuple[Summary, ...]:
    return _summaries(resources.GENRES)


def modifiers() -> tuple[Summary, ...]:
    return _summaries(resources.MODIFIERS)


def search(words: str = "", kind: str | None = None) -> list[Summary]:
    """The shipped genres of a kind that have all the words in their names, kinds, inventor or rules."""
    by_name = {summary.name: summary for summary in genres()}

    def sentences(summary: Summary) -> tuple[str, ...]:
        return summary.sentences + (sentences(by_name[summary.parent]) if summary.parent else ())

    def matches(summary: Summary) -> bool:
        names = (summary.name, summary.title, *summary.aliases, *(summary.puzzlink.names if summary.puzzlink else ()))
        text = fold(" ".join((*names, *summary.kinds, summary.inventor or "", *sentences(summary))))
        return all(word in text for word in fold(words).split())

    return [summary for summary in genres() if kind in (None, *summary.kinds) and (not words or matches(summary))]


@cache
def on_puzzlink() -> dict[str, tuple[str, Puzzlink]]:
    """For each name on puzz.link, the shipped genre and its declaration. Of several, the shortest name wins."""
    longest_first = sorted(genres(), key=lambda summary: len(summary.name), reverse=True)
    return {name: (genre.name, link) for genre in longest_first if (link := genre.puzzlink) for name in link.names}


def summary_of(path: Path) -> Summary:
    """The summary of a spec that has a title."""
    from puzzlelang.checker.puzzlink import link_of
    from puzzlelang.syntax import nodes
    from puzzlelang.syntax.parser import parse_spec

    spec = parse_spec(read_text(path), str(path))
    header = spec.header
    assert header is not None
    statements = [each.unwrapped for each in spec.statements]
    return Summary(
        path.stem,
        header.title.text,
        header.aliases,
        path,
        header.kinds,
        header.inventor,
        sentences=(*(each.sentence for each in statements if isinstance(each, nodes.Rule | nodes.Clue)), *spec.notes),
        parent=header.parent.text if header.parent else None,
        puzzlink=next((link_of(each) for each in statements if isinstance(each, nodes.Puzzlink)), None),
    )


def shipped(name: str, folder: Path = resources.GENRES) -> Path | None:
    """The shipped spec with that name, title or alias, in any letter case and with or without accents."""
    if re.fullmatch(r"[a-z0-9-]{1,60}", name) and (path := folder / f"{name}.rules").is_file():
        return path
    return next((summary.path for summary in _summaries(folder) if goes_by(summary, name)), None)


def goes_by(genre: Summary | Genre, name: str) -> bool:
    """Whether this is its name, its title or an alias, however it is spaced and accented."""
    return _squeezed(name) in map(_squeezed, (genre.name, genre.title, *genre.aliases))


def spec_path(source: str) -> Path:
    """The file behind a GENRE argument."""
    return Path(source) if source.lower().endswith(".rules") else find_spec(source, None)


def find_spec(name: str, beside: Path | None, span: Span | None = None, *, modifier: bool = False) -> Path:
    """`NAME.rules` in the folder `beside`, if there is one, else the shipped genre or modifier."""
    name = name.removesuffix(".rules")
    what, other = ("modifier", "genre") if modifier else ("genre", "modifier")
    if not re.fullmatch(r"\w[\w .'-]{0,100}", name):
        hint = "give a shipped one, or the name of a `.rules` file in the same folder"
        raise PuzzlelangError(
            f"`{name[:60]}` is not the name of a {what}", span, "name one at a time" if "," in name else hint
        )
    # A file of exactly that name comes first, then a shipped spec, then a file whose name differs in case or accents.
    # Some disks ignore letter case, so the folder's own listing decides what is exact.
    if beside is not None and (path := beside / f"{name}.rules").is_file() and path.name in _listing(beside):
        return path
    if found := shipped(name, _FOLDERS[what]):
        return found
    if beside and len(alike := [file for file in _listing(beside) if fold(file) == fold(f"{name}.rules")]) == 1:
        return beside / alike[0]
    if shipped(name, _FOLDERS[other]):
        hint = (
            f"build on it with `extends {name}`"
            if modifier
            else f"stack it on a genre: `with {name}` or `--with {name}`"
        )
        raise PuzzlelangError(f"`{name}` is a {other}, not a {what}", span, hint)
    known = [summary.name for summary in _summaries(_FOLDERS[what])]
    known += [path.stem for path in beside.glob("*.rules")] if beside else []
    hint = did_you_mean(name, known, "`puzzlelang genres` lists the shipped ones")
    raise PuzzlelangError(f"there is no {what} called `{name}`", span, hint)


def hiding(path: Path) -> str | None:
    """What to say of a spec that has the name of a shipped one."""
    for what, folder in _FOLDERS.items():
        if path.parent != folder and (hidden := shipped(path.stem, folder)) and path.resolve() != hidden.resolve():
            return f"{path} hides the shipped {what} `{path.stem}`; rename it to use that one"
    return None


def _listing(folder: Path) -> list[str]:
    return [path.name for path in folder.glob("*.rules")]


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name).strip().removesuffix(".rules"))


@cache
def _summaries(folder: Path) -> tuple[Summary, ...]:
    """The index of a folder, which is kept in the user's cache until a file changes."""
    key = disk_cache.key("index", sorted(disk_cache.stamps(folder)))
    if (summaries := disk_cache.load(key)) is None:
        paths = sorted(folder.glob("*.rules"), key=lambda path: path.stem)
        disk_cache.store(key, summaries := tuple(map(summary_of, paths)))
    return tuple(summaries)

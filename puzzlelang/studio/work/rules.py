"""The rules in the editor: as a genre, and as a file."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from puzzlelang import api
from puzzlelang.checker import catalog, snippets
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.studio.fields import Json, get, texts
from puzzlelang.studio.work import headers
from puzzlelang.studio.work.names import spec_stem
from puzzlelang.syntax.parser import lexemes, parse_spec

_UNUSED = re.compile(r"no rule uses `(\w+)`")


class SpecFolder(NamedTuple):
    """The folder of the specs that rules may build on, and a stamp that changes whenever one of those does."""

    folder: Path | None = None
    stamp: tuple[tuple[str, int], ...] = ()


class Rules(NamedTuple):
    """A spec's text with its modifiers and the rules that are switched off. Without a `name`, its title gives one."""

    text: str
    name: str = ""
    modifiers: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    specs: SpecFolder = SpecFolder()

    def as_json(self) -> Json:
        return {"text": self.text, "name": self.name, "modifiers": [*self.modifiers], "without": [*self.without]}


def read_rules(source: Json, specs: SpecFolder) -> Rules:
    name = re.sub(r"[^\w .'-]", "-", get(source, "name", str, ""))[:100]
    return Rules(get(source, "text", str), name, texts(source, "modifiers"), texts(source, "without"), specs)


@lru_cache(maxsize=16)
def genre_of(rules: Rules) -> Genre:
    """The genre as the switches leave it. A switch whose rule has gone is ignored."""
    genre, shipped = _parse(rules, switched_off(rules)), shipped_name(rules.text)
    if shipped:  # a saved puzzle then need not carry the spec's text
        own = tuple(spec for spec in genre.origin.own if spec != genre.origin.spec)
        genre = replace(genre, origin=genre.origin._replace(own=own))
    elif genre.puzzlink and catalog.shipped(genre.title):
        genre = replace(genre, puzzlink=genre.puzzlink._replace(inherited=True))  # changed, so a variant to the site
    return replace(genre, name=shipped or _own_name(rules.name or genre.title, genre))


def is_sound(rules: Rules) -> bool:
    """Whether the rules have no error."""
    try:
        genre_of(rules)
    except PuzzlelangError:
        return False
    return True


def shipped_name(text: str) -> str:
    """The name of the shipped genre that has this very text, or nothing."""
    title = headers.spec_title(text)
    entries = (entry for entry in catalog.genres() if entry.title == title)
    return next((entry.name for entry in entries if entry.path.read_text("utf-8").strip() == text.strip()), "")


def switched_off(rules: Rules) -> tuple[str, ...]:
    """Those names in `without` that the genre has."""
    whole = whole_genre(rules)
    return tuple(rule.name for rule in (*whole.requirements, *whole.rules) if rule.name in rules.without)


def stacked_by_text(rules: Rules) -> tuple[str, ...]:
    """The modifiers that the text stacks by itself, after `with` or through its parent."""
    try:
        return whole_genre(rules._replace(modifiers=())).origin.stacked
    except PuzzlelangError:
        return ()


def shipped_rules(name: str) -> Rules:
    return Rules(catalog.find_spec(name, None).read_text("utf-8"))


def variant_of(rules: Rules) -> Rules:
    """A spec that extends these rules if they are shipped or on the shelf, and else a copy under a new title."""
    title, folder = f"{genre_of(rules).title} variant", rules.specs.folder
    is_shelved = bool(folder and rules.name and (folder / f"{rules.name}.rules").is_file())
    parent = rules.name if is_shelved else shipped_name(rules.text)
    if parent:
        hint = '// Add a rule:  rule NAME "Its sentence." STATEMENT'
        return rules._replace(name="", text=f'genre "{title}" extends {snippets.spec_name(parent)}\n\n{hint}\n')
    return rules._replace(name="", text=headers.retitled(rules.text, title))


def spec_text(rules: Rules) -> str:
    """The text of a file that means what the page shows, with the modifiers and the switches written in."""
    whole = whole_genre(rules)
    text = _with_modifiers(rules.text, _further_modifiers(rules)).rstrip() + "\n"
    if without := switched_off(rules):
        text += "\n" + "".join(f"drop {snippets.keyword_of(whole, name)} {name}\n" for name in without)
    while True:  # a definition that only a dropped rule used must go too
        try:
            api.parse_genre(text, file_name(rules), folder=rules.specs.folder)
        except PuzzlelangError as error:
            unused = _UNUSED.fullmatch(error.message)
            if not unused or (line := f"drop let {unused[1]}\n") in text:
                raise
            text += line
        else:
            return text


def whole_genre(rules: Rules) -> Genre:
    """The genre with every rule switched on."""
    return _parse(rules, ())


def file_name(rules: Rules) -> str:
    return f"{rules.name or 'untitled'}.rules"


@lru_cache(maxsize=32)
def _parse(rules: Rules, without: tuple[str, ...]) -> Genre:
    folder = rules.specs.folder
    paths = [catalog.find_spec(name, folder, modifier=True) for name in _further_modifiers(rules)]
    modifiers = [str(path) if path.parent == folder else path.stem for path in paths]
    return api.parse_genre(rules.text, file_name(rules), modifiers=modifiers, without=without, folder=folder)


def _further_modifiers(rules: Rules) -> tuple[str, ...]:
    return tuple(name for name in rules.modifiers if name not in stacked_by_text(rules))


def _own_name(title: str, genre: Genre) -> str:
    name = spec_stem(title)
    return f"my-{name}" if name in genre.family else name  # a spec cannot extend its own file


def _with_modifiers(text: str, modifiers: tuple[str, ...]) -> str:
    """The text with these modifiers added to its `genre` line."""
    header = parse_spec(text, "").header
    if not modifiers or header is None:
        return text
    header_words = ("genre", "also", "extends", "with")
    end = 0
    for kind, start, stop in lexemes(text):
        if kind == "keyword" and text[start:stop] not in header_words:
            break
        end = end if kind == "comment" else stop
    names = ", ".join(map(snippets.spec_name, modifiers))
    return f"{text[:end]}{', ' if header.modifiers else ' with '}{names}{text[end:]}"

"""The rules in the editor: as a genre, as a description for the page, and as a file."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from puzzlelang import api
from puzzlelang.checker import catalog, snippets
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.studio import headers
from puzzlelang.studio.documents import Json, Rules, error_json
from puzzlelang.studio.shelf import spec_stem
from puzzlelang.support.files import read_text
from puzzlelang.syntax.parser import lexemes, parse_spec

_UNUSED = re.compile(r"no rule uses `(\w+)`")


@lru_cache(maxsize=16)
def genre_of(rules: Rules) -> Genre:
    """The genre as the switches leave it. A switch whose rule has gone is ignored."""
    genre, shipped = _parse(rules, switched_off(rules)), shipped_name(rules.text)
    if shipped:  # so no puzzle needs to carry it
        own = tuple(spec for spec in genre.origin.own if spec != genre.origin.spec)
        genre = replace(genre, origin=genre.origin._replace(own=own))
    elif genre.puzzlink and catalog.shipped(genre.title):
        genre = replace(genre, puzzlink=genre.puzzlink._replace(inherited=True))  # no longer the site's rules
    return replace(genre, name=shipped or _own_name(rules.name or genre.title, genre))


def shipped_name(text: str) -> str:
    """The name of the shipped genre that has this very text, or nothing."""
    title = headers.spec_title(text)
    entries = (entry for entry in catalog.genres() if entry.title == title)
    return next((entry.name for entry in entries if entry.path.read_text("utf-8").strip() == text.strip()), "")


def switched_off(rules: Rules) -> tuple[str, ...]:
    whole = _parse(rules, ())
    return tuple(rule.name for rule in (*whole.requirements, *whole.rules) if rule.name in rules.without)


def review(rules: Rules) -> Json:
    """The text and the texts that it builds on, in coloured pieces, and either its errors or the genre's sentences."""
    reply: Json = {"pieces": _pieces(rules.text), "inherited": _inherited(rules)}
    try:
        whole, genre = _parse(rules, ()), genre_of(rules)
    except PuzzlelangError as error:
        errors = [error_json(each, _file(rules)) for each in (error, *error.others)]
        return reply | {"error": errors[0], "errors": errors}
    sentences = [{"name": rule.name, "sentence": rule.sentence} for rule in (*whole.requirements, *whole.rules)]
    return reply | {"name": genre.name, "title": genre.title, "sentences": sentences, "notes": whole.notes}


def shipped_rules(name: str) -> Rules:
    return Rules(catalog.find_spec(name, None).read_text("utf-8"))


def variant_of(rules: Rules) -> Rules:
    """A spec that extends these rules if they are shipped or on the shelf, and else a copy under a new title."""
    title, folder = f"{genre_of(rules).title} variant", rules.access.folder
    is_shelved = bool(folder and rules.name and (folder / f"{rules.name}.rules").is_file())
    if parent := rules.name if is_shelved else shipped_name(rules.text):
        hint = '// Add a rule:  rule NAME "Its sentence." STATEMENT'
        return rules._replace(name="", text=f'genre "{title}" extends {snippets.spec_name(parent)}\n\n{hint}\n')
    return rules._replace(name="", text=headers.retitled(rules.text, title))


def spec_text(rules: Rules) -> str:
    """The text of a file that means what the page shows, with the modifiers and the switches written in."""
    whole = _parse(rules, ())
    text = _with_modifiers(rules.text, rules.modifiers).rstrip() + "\n"
    if without := switched_off(rules):
        text += "\n" + "".join(f"drop {snippets.keyword_of(whole, name)} {name}\n" for name in without)
    while True:  # a definition that only a dropped rule used must go too
        try:
            api.parse_genre(text, _file(rules), folder=rules.access.folder)
        except PuzzlelangError as error:
            unused = _UNUSED.fullmatch(error.message)
            if not unused or (line := f"drop let {unused[1]}\n") in text:
                raise
            text += line
        else:
            return text


@lru_cache(maxsize=32)
def _parse(rules: Rules, without: tuple[str, ...]) -> Genre:
    folder = rules.access.folder
    paths = [catalog.find_spec(name, folder, modifier=True) for name in rules.modifiers]
    modifiers = [str(path) if path.parent == folder else path.stem for path in paths]
    return api.parse_genre(rules.text, _file(rules), modifiers=modifiers, without=without, folder=folder)


def _pieces(text: str) -> list[tuple[str, str]]:
    pieces, end = [], 0
    for kind, start, stop in lexemes(text):
        pieces += [("", text[end:start]), (kind, text[start:stop])]
        end = stop
    return pieces


def _inherited(rules: Rules) -> list[Json]:
    texts, names = {}, [*headers.spec_bases(rules.text), *rules.modifiers]
    for name in names:
        for modifier in (False, True):
            with suppress(PuzzlelangError):
                if (path := catalog.find_spec(name, rules.access.folder, modifier=modifier)).name not in texts:
                    texts[path.name] = read_text(path)
                    names += headers.spec_bases(texts[path.name])
    return [{"file": file, "pieces": _pieces(text)} for file, text in texts.items()]


def _file(rules: Rules) -> str:
    return f"{rules.name or 'untitled'}.rules"


def _own_name(title: str, genre: Genre) -> str:
    name = spec_stem(title)
    return f"my-{name}" if name in genre.family else name  # a spec cannot extend its own file


def _with_modifiers(text: str, modifiers: tuple[str, ...]) -> str:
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

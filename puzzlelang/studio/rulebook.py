"""The rules in the editor: as a genre, as a description for the page, and as a file."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from puzzlelang import api
from puzzlelang.checker import catalog, phrasing
from puzzlelang.checker.glossary import glossary
from puzzlelang.diagnostics import PuzzlelangError, fold
from puzzlelang.model.genre import Genre
from puzzlelang.studio.documents import Json, Rules, error_json
from puzzlelang.syntax.parser import lexemes, parse_spec

_UNUSED = re.compile(r"no rule uses `(\w+)`")


@lru_cache(maxsize=16)
def genre_of(rules: Rules) -> Genre:
    """The genre as the switches leave it. A switch whose rule has gone is ignored."""
    genre = whole = _parse(rules, ())
    if without := _switched_off(rules, whole):
        genre = _parse(rules, without)
    name = rules.name or _name_from_title(whole)
    shipped = catalog.shipped(name)
    if genre.puzzlink and shipped and shipped.read_text("utf-8").split() != rules.text.split():
        genre = replace(genre, puzzlink=genre.puzzlink._replace(inherited=True))  # no longer the site's rules
    if shipped and shipped.read_text("utf-8").split() == rules.text.split():  # so no puzzle needs to carry it
        own = tuple(spec for spec in genre.origin.own if spec != genre.origin.spec)
        genre = replace(genre, origin=genre.origin._replace(own=own))
    return replace(genre, name=name)


def rules_of(genre: Genre) -> Rules:
    """The rules that a puzzle brought along."""
    origin = genre.origin
    if others := [spec.name for spec in origin.own if spec != origin.spec]:
        hint = f"save the lines below its `own-spec: {others[0]}` as `{others[0]}.rules`, and start the studio on that"
        raise PuzzlelangError("the studio holds one spec, and this puzzle's rules are in several", hint=hint)
    added = (phrasing.rule_text(f"added_{number}", rule) for number, rule in enumerate(origin.changes.rules, 1))
    text = origin.spec.text + "".join(f"\n{rule}\n" for rule in added)
    return Rules(text, genre.name if origin.own else "", origin.modifiers, origin.changes.without)


def review(rules: Rules) -> Json:
    """The text in coloured pieces, and either its first error or the genre's sentences."""
    pieces, end = [], 0
    for kind, start, stop in lexemes(rules.text):
        pieces += [("", rules.text[end:start]), (kind, rules.text[start:stop])]
        end = stop
    try:
        whole, genre = _parse(rules, ()), genre_of(rules)
    except PuzzlelangError as error:
        return {"pieces": pieces, "error": error_json(error, _file(rules))}
    sentences = [{"name": rule.name, "sentence": rule.sentence} for rule in (*whole.requirements, *whole.rules)]
    return {"pieces": pieces, "name": genre.name, "title": genre.title, "sentences": sentences, "notes": whole.notes}


def vocabulary() -> list[Json]:
    return [word._asdict() for word in glossary()]


def shipped_rules(name: str) -> Rules:
    return Rules(catalog.find_spec(name, None).read_text("utf-8"))


def variant_of(rules: Rules) -> Rules:
    """A spec that extends these rules if they are a shipped genre's, and else a copy of them under a new title."""
    genre = genre_of(rules)
    title = f"{genre.title} variant"
    if _is_shipped(rules):
        hint = '// Add a rule:  rule NAME "Its sentence." STATEMENT'
        return rules._replace(name="", text=f'genre "{title}" extends {genre.name}\n\n{hint}\n')
    first = next(piece for piece in lexemes(rules.text) if piece.kind == "text")
    name = rules.name and f"{rules.name}-variant"
    return rules._replace(name=name, text=f'{rules.text[: first.start]}"{title}"{rules.text[first.end :]}')


def spec_text(rules: Rules) -> str:
    """The text of a file that means what the page shows, with the modifiers and the switches written in."""
    whole = _parse(rules, ())
    text = _with_modifiers(rules.text, rules.modifiers).rstrip() + "\n"
    if without := _switched_off(rules, whole):
        text += "\n" + "".join(f"drop {phrasing.keyword_of(whole, name)} {name}\n" for name in without)
    while True:  # a definition that only a dropped rule used must go too
        try:
            api.parse_genre(text, _file(rules), folder=rules.access.folder if rules.name or rules.modifiers else None)
        except PuzzlelangError as error:
            unused = _UNUSED.fullmatch(error.message)
            if not unused or (line := f"drop let {unused[1]}\n") in text:
                raise
            text += line
        else:
            return text


@lru_cache(maxsize=32)
def _parse(rules: Rules, without: tuple[str, ...]) -> Genre:
    own = dict(rules.access.modifiers)
    for name in rules.modifiers:
        if name not in own:
            catalog.find_spec(name, None, modifier=True)
    modifiers = [own.get(name, name.removesuffix(".rules")) for name in rules.modifiers]
    folder = rules.access.folder if rules.name or own.keys() & set(rules.modifiers) else None
    return api.parse_genre(rules.text, _file(rules), modifiers=modifiers, without=without, folder=folder)


def _file(rules: Rules) -> str:
    return f"{rules.name or 'untitled'}.rules"


def _switched_off(rules: Rules, whole: Genre) -> tuple[str, ...]:
    return tuple(rule.name for rule in (*whole.requirements, *whole.rules) if rule.name in rules.without)


def _name_from_title(genre: Genre) -> str:
    name = next((entry.name for entry in catalog.genres() if entry.title == genre.title), None)
    name = name or "-".join(re.findall(r"[^\W_]+", fold(genre.title)))[:60] or "untitled"
    return f"my-{name}" if name in genre.family else name  # a spec cannot extend its own file


def _is_shipped(rules: Rules) -> bool:
    path = catalog.shipped(genre_of(rules).name)
    return path is not None and path.read_text("utf-8") == rules.text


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
    names = ", ".join(map(phrasing.spec_name, modifiers))
    return f"{text[:end]}{', ' if header.modifiers else ' with '}{names}{text[end:]}"

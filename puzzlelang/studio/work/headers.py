"""The titles of files and the specs that they name, read and rewritten even where the rest has errors."""

from __future__ import annotations

import re
from collections.abc import Mapping

from puzzlelang.checker import snippets

_NAME = r'"[^"\n]+"|\w[\w-]*'
_GAP = r"(?:\s|//.*)*+"
_TITLE = re.compile(rf'{_GAP}(?P<keyword>genre|modifier){_GAP}["“„«](?P<title>[^"“”»\n]*)["“”»]')
_CLAUSE = re.compile(rf"{_GAP}(?P<keyword>also|extends|with|,){_GAP}(?P<name>{_NAME}|[“„«][^“”»\n]*[“”»])")
_GENRE_LINE = re.compile(r"^[ \t]*genre[ \t]*:[ \t]*(?P<name>.*?)(?P<flags>[ \t]--\w.*)?[ \t]*$", re.I | re.M)
_WITH_FLAG = re.compile(r"(?<=--with[ =])\S+")
_TITLE_LINE = re.compile(r"^[ \t]*title[ \t]*:(.*)", re.I | re.M)

Renaming = Mapping[str, str]
"""The new names of specs, by their old ones."""


def spec_title(text: str) -> str:
    return match["title"] if (match := _TITLE.match(text)) else ""


def is_modifier(text: str) -> bool:
    return bool((match := _TITLE.match(text)) and match["keyword"] == "modifier")


def retitled(text: str, title: str) -> str:
    title = " ".join(re.sub('["“”„«»]', "'", title).split())
    if match := _TITLE.match(text):
        return text[: match.start("title")] + title + text[match.end("title") :]
    return f'genre "{title}"\n{text}'


def spec_bases(text: str) -> list[str]:
    """The names after `extends` and `with`."""
    return [_bare(clause["name"]) for clause in _clauses(text)]


def with_bases(text: str, renaming: Renaming) -> str:
    """A spec's text, with the new names after `extends` and `with`."""
    for clause in reversed(_clauses(text)):
        old = _bare(clause["name"])
        if renaming.get(old, old) != old:
            text = text[: clause.start("name")] + snippets.spec_name(renaming[old]) + text[clause.end("name") :]
    return text


def puzzle_title(text: str) -> str:
    return match[1].strip() if (match := _TITLE_LINE.search(text)) else ""


def puzzle_specs(text: str) -> list[str]:
    """The genre that a puzzle names, and then its modifiers."""
    line = _GENRE_LINE.search(text)
    return [_bare(line["name"]), *map(_bare, _WITH_FLAG.findall(line["flags"] or ""))] if line else []


def puzzle_genre(text: str) -> str:
    """The genre that a puzzle names, or nothing."""
    return next(iter(puzzle_specs(text)), "")


def with_specs(text: str, renaming: Renaming) -> str:
    """A puzzle's text, with the new names on its `genre:` line."""

    def renamed(line: re.Match[str]) -> str:
        flags = _WITH_FLAG.sub(lambda name: renaming.get(_bare(name[0]), name[0]), line["flags"] or "")
        return f"genre: {renaming.get(_bare(line['name']), line['name'])}{flags}"

    return _GENRE_LINE.sub(renamed, text, count=1) if renaming.keys() & set(puzzle_specs(text)) else text


def without_genre(text: str) -> str:
    return _GENRE_LINE.sub("", text, count=1)


def without_own_specs(text: str) -> str:
    return re.sub(r"(?m)^own-spec:.*(?:\n\s*+\|.*)*+", "", text)


def _clauses(text: str) -> list[re.Match[str]]:
    """A match for each name after `extends` and `with`."""
    clauses, keyword, match = [], "", _TITLE.match(text)
    while match and (match := _CLAUSE.match(text, match.end())):
        keyword = keyword if match["keyword"] == "," else match["keyword"]
        if keyword != "also":
            clauses.append(match)
    return clauses


def _bare(name: str) -> str:
    return name.strip("\"'“”„«»").removesuffix(".rules")

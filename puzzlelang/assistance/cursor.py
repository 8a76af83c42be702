"""What an editor can say at a place in a spec. Lines and columns count from 1, in characters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from puzzlelang.assistance import reference
from puzzlelang.checker import catalog, snippets
from puzzlelang.checker.analysis import Analysis, analyse
from puzzlelang.checker.referents import Referent
from puzzlelang.diagnostics import Span
from puzzlelang.model.grids import CONTENTS

_ROLES = {
    "variable": "A variable",
    "given": "Given by the puzzle",
    "unknown": "Found by the solver",
    "symbol": "A symbol",
    "definition": "A definition",
    "rule": "A rule",
}
_PLACES = ("cells", "every cell", "vertices", "links", "edges", "points", "top", "bottom", "left", "right")
_LONG_KEYWORDS = "|".join(each.name.replace(" ", " +") for each in reference.keywords() if " " in each.name)
_WORD = re.compile(rf"(?:{_LONG_KEYWORDS})\b|\w+")
_LONGEST_WORD = 80
_PROSE = re.compile(r'"[^"]*"?|//.*')


class Meaning(NamedTuple):
    """A word, how it is written, and what it stands for. One from a spec is `declared` somewhere."""

    name: str
    usage: str
    meaning: str
    declared: Span | None = None


class Cursor(NamedTuple):
    """A place in a text, which has the name `file` and may build on the specs in `folder`."""

    text: str
    line: int
    column: int
    file: str = "untitled.rules"
    folder: Path | None = None

    @property
    def line_text(self) -> str:
        lines = self.text.split("\n")
        return lines[self.line - 1] if self.line <= len(lines) else ""

    @property
    def before(self) -> str:
        """The line up to the cursor."""
        return self.line_text[: self.column - 1]

    @property
    def begun(self) -> str:
        """The part of a word before the cursor, which a completion replaces. A spec's name may have hyphens."""
        is_in_header = re.match(r"\s*(genre|modifier)\b", self.before)
        word = re.search(r"[\w-]*$" if is_in_header else r"\w*$", self.before[-_LONGEST_WORD:])
        return word[0] if word else ""

    @property
    def is_in_prose(self) -> bool:
        """Whether it stands in a sentence or a comment."""
        before = self.before
        return any(
            piece.end() == len(before) and not re.fullmatch('".*"', piece[0]) for piece in _PROSE.finditer(before)
        )


def meaning_at(cursor: Cursor) -> Meaning | None:
    words = (word for word in _WORD.finditer(cursor.line_text) if word.start() < cursor.column <= word.end() + 1)
    if cursor.is_in_prose or (word := next(words, None)) is None:
        return None
    analysis, name = analyse(cursor.text, cursor.file, cursor.folder), " ".join(word[0].split())
    referent = analysis.referent_at(cursor.file, cursor.line, word.start() + 1)
    if referent and referent.name == name and referent.role in _ROLES:
        return _meaning_of(referent)
    # A name in a statement with an error has no referent, and may still be one of the spec's own.
    known = _vocabulary() if referent else [*_declared(analysis), *_vocabulary()]
    return next((each for each in known if each.name == name), None)


def completions(cursor: Cursor) -> list[Meaning]:
    """What may stand at the cursor and begins as the word before it does, the spec's own names first."""
    if cursor.is_in_prose:
        return []
    begun = cursor.begun
    fitting: dict[str, Meaning] = {}
    for each in _offers(cursor, cursor.before.removesuffix(begun).rstrip()):
        if each.name.strip('"').startswith(begun):
            fitting.setdefault(each.name, each)
    return list(fitting.values())


def _offers(cursor: Cursor, before: str) -> list[Meaning]:
    if re.search(r"\bextends$", before):
        return _specs(catalog.genres(), cursor)
    if re.match(r"\s*(genre|modifier)\b.*\bwith\b(.*,)?$", before):
        return _specs(catalog.modifiers(), cursor)
    if re.match(r"\s*(replace\s+)?(given|find)\b[^:]*:$", before):
        return [Meaning(words, words, "A kind of grid.") for words in CONTENTS]
    if re.match(r"\s*(replace\s+)?given\b.*\bon$", before):
        return [Meaning(words, words, "Where the clues stand.") for words in _PLACES]
    analysis = analyse(cursor.text, cursor.file, cursor.folder)
    if re.search(r"\b(drop|replace)\s+(rule|clue|require)$", before):
        rules = analysis.assembly.rules.items() if analysis.assembly else ()
        return [Meaning(name, name, rule.sentence) for name, rule in rules]
    if re.fullmatch(r"\s*(rule|clue|require|let|given|find)", before):  # a new name follows
        return []
    return [*_declared(analysis), *_vocabulary()]


def _specs(shipped: tuple[catalog.Summary, ...], cursor: Cursor) -> list[Meaning]:
    beside = [path.stem for path in cursor.folder.glob("*.rules")] if cursor.folder else []
    titles = {name: "A spec in this folder" for name in sorted(beside) if name != Path(cursor.file).stem}
    titles |= {entry.name: entry.title for entry in shipped}
    return [Meaning(snippets.spec_name(name), name, title) for name, title in titles.items()]


def _meaning_of(referent: Referent) -> Meaning:
    usage = referent.declared.text.strip() if referent.declared and referent.role != "variable" else referent.name
    role = _ROLES[referent.role]
    meaning = f"{role}: {referent.type}." if referent.type else f"{role}."
    return Meaning(referent.name, usage, meaning, referent.declared)


def _declared(analysis: Analysis) -> Iterator[Meaning]:
    """The genre's own names, inherited ones included."""
    if assembly := analysis.assembly:
        names = [(grid.name, "A grid.") for grid in assembly.grids.values()]
        names += [(name, f"A symbol of `{grid}`.") for grid, name in assembly.symbols().values()]
        names += [(let.name, "A definition.") for let in assembly.lets.values()]
        yield from (Meaning(name.text, name.span.text.strip(), meaning, name.span) for name, meaning in names)


@lru_cache(maxsize=1)
def _vocabulary() -> list[Meaning]:
    entries = (*reference.keywords(), *reference.words())
    return [Meaning(entry.name, entry.usage, entry.meaning) for entry in entries]

"""The texts that a genre is made of."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from puzzlelang.checker.catalog import find_spec
from puzzlelang.diagnostics import Span
from puzzlelang.support.decoding import read_text


class SpecText(NamedTuple):
    """A spec's text, its name in messages, and the folder in which its own names are looked up."""

    text: str
    file: str
    folder: Path | None


class Changes(NamedTuple):
    """What `--with`, `--without` and `--rule` ask for."""

    modifiers: tuple[str, ...]
    without: tuple[str, ...]
    rules: tuple[str, ...]
    folder: Path | None


class Lookup(NamedTuple):
    """A name that a spec or a flag gave, and what it led to."""

    name: str
    named_in: SpecText | Changes
    modifier: bool
    found: SpecText

    def repeat(self) -> SpecText:
        return look_up(self.name, self.named_in, self.modifier).found


def read_spec(path: Path) -> SpecText:
    return SpecText(read_text(path), str(path), path.parent)


def look_up(name: str, named_in: SpecText | Changes, modifier: bool, span: Span | None = None) -> Lookup:
    if isinstance(named_in, Changes) and named_in.folder is not None and name.lower().endswith(".rules"):
        return Lookup(name, named_in, modifier, read_spec(Path(name)))
    return Lookup(name, named_in, modifier, read_spec(find_spec(name, named_in.folder, span, modifier=modifier)))

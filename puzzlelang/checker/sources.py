"""The texts that a genre is made of."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from puzzlelang.checker.catalog import find_spec
from puzzlelang.diagnostics import Span
from puzzlelang.model.origin import Carried, Changes, SpecText
from puzzlelang.support import resources
from puzzlelang.support.files import read_text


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


def retired_from(file: str) -> Path | None:
    """The statements that give a shipped genre the names back that it had in an earlier release."""
    path = resources.RETIRED / Path(file).name
    return path if Path(file).parent == resources.GENRES and path.is_file() else None


def carried_spec(name: str, carried: Carried) -> SpecText | None:
    """The spec of that name that came inside a puzzle. It can build on no file but the shipped ones."""
    text = dict(carried).get(name.removesuffix(".rules"))
    return None if text is None else SpecText(text, name.removesuffix(".rules") + ".rules", None, carried)


def look_up(name: str, named_in: SpecText | Changes, modifier: bool, span: Span | None = None) -> Lookup:
    if spec := carried_spec(name, named_in.carried):
        return Lookup(name, named_in, modifier, spec)
    if isinstance(named_in, Changes) and named_in.folder is not None and name.lower().endswith(".rules"):
        return Lookup(name, named_in, modifier, read_spec(Path(name)))
    return Lookup(name, named_in, modifier, read_spec(find_spec(name, named_in.folder, span, modifier=modifier)))

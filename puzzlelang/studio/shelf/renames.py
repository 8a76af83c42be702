"""What a new title does to the shelf's files. The page is told, so that its steps to undo stay true of the shelf."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from puzzlelang.studio.work import headers
from puzzlelang.studio.work.names import SPEC
from puzzlelang.studio.work.rules import Rules


@dataclass(frozen=True)
class Renames:
    """By a file's old name: its new name, any title that it was given, and its version before and after.

    `versions` has only the changes that the page did not make itself: a title, or the new name of a spec.
    """

    files: dict[str, str] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    versions: dict[str, tuple[str, str]] = field(default_factory=dict)


def renamed_rules(rules: Rules, files: Mapping[str, str], title: str) -> Rules:
    """The rules under the `title`, if there is one, and with the new names of the specs that they build on."""
    stems = {PurePath(old).stem: PurePath(new).stem for old, new in files.items() if old.endswith(SPEC)}
    text = headers.retitled(rules.text, title) if title else rules.text
    modifiers = tuple(stems.get(name, name) for name in rules.modifiers)
    return rules._replace(text=headers.with_bases(text, stems), modifiers=modifiers)

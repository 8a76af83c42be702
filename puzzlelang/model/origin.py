"""The texts that a genre is made of, kept so that its puzzles can take their rules along."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

Carried = tuple[tuple[str, str], ...]
"""The name and the text of each spec that came inside a puzzle."""


class SpecText(NamedTuple):
    """A spec's text and its name in messages. The specs that it names are `carried`, in `folder`, or shipped."""

    text: str
    file: str
    folder: Path | None
    carried: Carried = ()

    @property
    def name(self) -> str:
        return Path(self.file).stem


class Changes(NamedTuple):
    """What `--with`, `--without` and `--rule` ask for, and where the modifiers are looked up."""

    modifiers: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    folder: Path | None = None
    carried: Carried = ()


class GenreOrigin(NamedTuple):
    """A genre's spec and the changes to it.

    `modifiers` names the files that the changes stacked, and `stacked` those of all modifiers, whatever asked for
    them. `own` holds each spec in use that is not a shipped one.
    """

    spec: SpecText = SpecText("", "", None)
    changes: Changes = Changes()
    modifiers: tuple[str, ...] = ()
    stacked: tuple[str, ...] = ()
    own: tuple[SpecText, ...] = ()

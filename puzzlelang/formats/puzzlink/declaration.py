"""Gives meaning to a spec's `puzzlink` line, and finds the shipped spec for a name of the site."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from puzzlelang.diagnostics import PuzzlelangError, Span, did_you_mean
from puzzlelang.formats.puzzlink import board_codecs, cell_codecs
from puzzlelang.formats.puzzlink.codec import Step
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Codec, Genre, Puzzlink, Symbol
from puzzlelang.support.resources import GENRES

STEPS: dict[str, type[Step]] = {
    step.usage.partition("(")[0]: step
    for module in (cell_codecs, board_codecs)
    for step in vars(module).values()
    if isinstance(step, type) and issubclass(step, Step) and step is not Step
}
FLAGS = {"refuse": 'refuse("f", "every cell is visited")', "honour": 'honour("f")', "ignore": 'ignore("b")'}
_STATEMENT = re.compile(r'^puzzlink\s((?:"[^"]*"|[^":])*):(.*(?:\n[ \t].*)*)', re.MULTILINE)
_CALL = re.compile(r'(\w+)\(((?:"[^"]*"|[^")])*)\)')


class Mapping(NamedTuple):
    """The steps of a link's body, and what to do about each flag: `refused` has the rule that a flag stands for."""

    steps: list[Step]
    refused: dict[str, str]
    honoured: str
    ignored: str

    @property
    def margin(self) -> int:
        return max((step.margin for step in self.steps), default=0)


def mapping_of(declared: Puzzlink, genre: Genre) -> Mapping:
    """The declaration, checked against the genre's grids."""
    steps: list[Step] = []
    flags: dict[str, dict[str, str]] = {name: {} for name in FLAGS}
    for codec in declared.codecs:
        if codec.name in FLAGS:
            texts = [arg for arg in codec.args if isinstance(arg, str)]
            wanted = 1 + (codec.name == "refuse")
            if not len(texts) == len(codec.args) == wanted or not re.fullmatch("[a-z]", texts[0]):
                hint = f"it is used like `{FLAGS[codec.name]}`"
                raise PuzzlelangError(f"these are not the arguments of `{codec.name}`", codec.span, hint)
            flags[codec.name][texts[0]] = texts[-1]
        elif codec.name in STEPS:
            steps.append(_step(codec, genre, steps))
        else:
            hint = did_you_mean(codec.name, [*STEPS, *FLAGS], f"use {listed(sorted([*STEPS, *FLAGS]))}")
            raise PuzzlelangError(f"there is no codec called `{codec.name}`", codec.span, hint)
    return Mapping(steps, flags["refuse"], "".join(flags["honour"]), "".join(flags["ignore"]))


def _step(codec: Codec, genre: Genre, earlier: list[Step]) -> Step:
    step = STEPS[codec.name](codec, genre)
    known = [given.name for other in earlier for given in other.grids]
    grids = step.grids
    if isinstance(step, board_codecs.RegionNumbers):
        if grids[1].name not in known:
            raise PuzzlelangError(
                "a link has its regions before their numbers", codec.span, f"put `borders({grids[1].name})` first"
            )
        grids = grids[:1]
    for given in grids:
        if given.name in known:
            raise PuzzlelangError(f"`{given.name}` is in the link twice", codec.span, "name it in one codec")
        known.append(given.name)
    return step


@cache
def shipped() -> dict[str, tuple[str, Puzzlink]]:
    """For each name on the site, the shipped genre and its declaration, found without checking any spec."""
    found: dict[str, tuple[str, Puzzlink]] = {}
    for path in sorted(GENRES.glob("*.rules"), key=lambda path: (len(path.stem), path.stem)):
        if match := _STATEMENT.search(path.read_text(encoding="utf-8")):
            names = tuple(re.findall('"([^"]*)"', match[1]))
            codecs = tuple(Codec(name, _arguments(text), Span(path.name)) for name, text in _CALL.findall(match[2]))
            for name in names:
                found.setdefault(name, (path.stem, Puzzlink(names, codecs)))
    return found


def _arguments(text: str) -> tuple[Symbol | str, ...]:
    return tuple(Symbol(name, "") if name else string for string, name in re.findall(r'"([^"]*)"|(\w+)', text))

"""Gives meaning to a spec's `puzzlink` line."""

from __future__ import annotations

import re
from typing import NamedTuple

from puzzlelang.diagnostics import PuzzlelangError, did_you_mean
from puzzlelang.formats.puzzlink import (
    board_codecs,
    legend_codecs,
    list_codecs,
    number_codecs,
    parameter_codecs,
    symbol_codecs,
)
from puzzlelang.formats.puzzlink.codec import BoundCodec
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Codec, Genre, Puzzlink

STEPS: dict[str, type[BoundCodec]] = {
    step.usage.partition("(")[0]: step
    for module in (number_codecs, legend_codecs, symbol_codecs, list_codecs, board_codecs, parameter_codecs)
    for step in vars(module).values()
    if isinstance(step, type) and issubclass(step, BoundCodec) and hasattr(step, "usage")
}
FLAGS = {
    "refuse": 'refuse("f", "every cell is visited")',
    "stack": 'stack("f", "full")',
    "honour": 'honour("f")',
    "demand": 'demand("d", "an old encoding")',
    "ignore": 'ignore("b")',
}


class Mapping(NamedTuple):
    """The steps of a link's body, and what to do about each flag.

    `refused` has the rule that a flag stands for, `demanded` the one that its absence does, and `stacked` the modifier.
    A link is written with the `honoured` flags.
    """

    steps: list[BoundCodec]
    refused: dict[str, str]
    demanded: dict[str, str]
    stacked: dict[str, str]
    honoured: str
    ignored: str

    @property
    def margin(self) -> int:
        return max((step.margin for step in self.steps), default=0)


def mapping_of(declared: Puzzlink, genre: Genre) -> Mapping:
    """The declaration, checked against the genre's grids."""
    steps: list[BoundCodec] = []
    flags: dict[str, dict[str, str]] = {name: {} for name in FLAGS}
    for codec in declared.codecs:
        if codec.name in FLAGS:
            texts = [arg for arg in codec.args if isinstance(arg, str)]
            wanted = 1 + (codec.name in ("refuse", "demand", "stack"))
            if not len(texts) == len(codec.args) == wanted or not re.fullmatch("[a-z]", texts[0]):
                hint = f"it is used like `{FLAGS[codec.name]}`"
                raise PuzzlelangError(f"these are not the arguments of `{codec.name}`", codec.span, hint)
            flags[codec.name][texts[0]] = texts[-1]
        elif codec.name in STEPS:
            steps.append(_step(codec, genre, steps))
        else:
            hint = did_you_mean(codec.name, [*STEPS, *FLAGS], f"use {listed(sorted([*STEPS, *FLAGS]))}")
            raise PuzzlelangError(f"there is no codec called `{codec.name}`", codec.span, hint)
    if steps:
        steps[-1].is_last = True
    honoured, ignored = "".join(flags["demand"] | flags["honour"]), "".join(flags["ignore"])
    return Mapping(steps, flags["refuse"], flags["demand"], flags["stack"], honoured, ignored)


def _step(codec: Codec, genre: Genre, earlier: list[BoundCodec]) -> BoundCodec:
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

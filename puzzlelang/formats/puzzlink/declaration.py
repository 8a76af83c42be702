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

CODECS: dict[str, type[BoundCodec]] = {
    each.usage.partition("(")[0]: each
    for module in (number_codecs, legend_codecs, symbol_codecs, list_codecs, board_codecs, parameter_codecs)
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, BoundCodec) and each is not BoundCodec
}
"""Every codec of those modules, by the name in its `usage`."""
FLAGS = {
    "refuse": 'refuse("f", "every cell is visited")',
    "stack": 'stack("f", "full")',
    "honour": 'honour("f")',
    "demand": 'demand("d", "an old encoding")',
    "ignore": 'ignore("b")',
}


class LinkMapping(NamedTuple):
    """The codecs that read a link's body step by step, and what to do about each flag.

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


def mapping_of(declared: Puzzlink, genre: Genre) -> LinkMapping:
    """The declaration, checked against the genre's grids."""
    steps: list[BoundCodec] = []
    flags: dict[str, dict[str, str]] = {name: {} for name in FLAGS}
    for codec in declared.codecs:
        if codec.name in FLAGS:
            texts = [arg for arg in codec.args if isinstance(arg, str)]
            wanted = 2 if codec.name in ("refuse", "demand", "stack") else 1
            if not len(texts) == len(codec.args) == wanted or not re.fullmatch("[a-z]", texts[0]):
                hint = f"it is used like `{FLAGS[codec.name]}`"
                raise PuzzlelangError(f"these are not the arguments of `{codec.name}`", codec.span, hint)
            flags[codec.name][texts[0]] = texts[-1]
        elif codec.name in CODECS:
            steps.append(_bound(codec, genre, steps))
        else:
            hint = did_you_mean(codec.name, [*CODECS, *FLAGS], f"use {listed(sorted([*CODECS, *FLAGS]))}")
            raise PuzzlelangError(f"there is no codec called `{codec.name}`", codec.span, hint)
    if steps:
        steps[-1].is_last = True
    honoured, ignored = "".join(flags["demand"] | flags["honour"]), "".join(flags["ignore"])
    return LinkMapping(steps, flags["refuse"], flags["demand"], flags["stack"], honoured, ignored)


def _bound(codec: Codec, genre: Genre, earlier: list[BoundCodec]) -> BoundCodec:
    """The codec with its arguments checked, also against the earlier codecs."""
    step = CODECS[codec.name](codec, genre)
    known = [given.name for other in earlier for given in other.grids]
    grids = step.grids
    if isinstance(step, board_codecs.RegionNumbersCodec):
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

"""Checks `draw` statements. One that is inherited is passed over where a variant has changed what it draws."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from puzzlelang.board import places
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.assembly import Assembly
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean
from puzzlelang.model.genre import Genre
from puzzlelang.model.looks import AREA_LOOKS, LOOKS, SYMBOL_LOOKS, looks_for
from puzzlelang.syntax import nodes


def with_looks(genre: Genre, assembly: Assembly, check: Callable[[nodes.Expression], Argument]) -> Genre:
    """The genre with its looks, and with the areas of each definition that is drawn."""
    grids, looks, outlines = genre.givens | genre.unknowns, {}, {}
    for name, draw in assembly.looks.items():
        look, is_inherited = draw.look.text, draw not in assembly.own
        if look not in LOOKS:
            hint = did_you_mean(look, LOOKS, "docs/pictures.md lists them")
            raise PuzzlelangError(f"there is no look called `{look}`", draw.look.span, hint)
        if (name, 0) in assembly.lets:
            areas = check(draw.name).bag(lambda item: item.area(places.CELLS))
            if areas.grids() & genre.unknowns.keys():
                if is_inherited:
                    continue
                hint = "to show it in the answer, write `find name = ...`"
                raise PuzzlelangError("only what the puzzle fixes can be drawn", draw.name.span, hint)
            outlines[name], fitting = areas, AREA_LOOKS
        elif name in grids:
            fitting = looks_for(grids[name])
        elif name in assembly.symbols():
            fitting = SYMBOL_LOOKS
        elif is_inherited:
            continue
        else:
            hint = did_you_mean(name, [*assembly.grids, *assembly.symbols()])
            raise PuzzlelangError(f"there is no grid or symbol called `{name}`", draw.name.span, hint)
        if look not in fitting and not is_inherited:
            hint = f"try `{'` or `'.join(list(fitting)[:2])}`" if fitting else "remove this line"
            raise PuzzlelangError(f"`{name}` cannot be drawn as `{look}`", draw.look.span, hint)
        looks[name] = look
    return replace(genre, looks=looks, outlines=outlines)

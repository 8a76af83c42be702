"""The parameters that `--set` gives. They become the genre's defaults, so that no file or link needs them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from puzzlelang.diagnostics import PuzzlelangError, Span, did_you_mean, quoted
from puzzlelang.formats.tokens import parse_parameter
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Clue, Genre


def with_parameters(genre: Genre, parameters: Mapping[str, object] | None) -> Genre:
    """The genre with these values, each a number, a list of numbers, or a text as in a file."""
    known = {name: given for name, given in genre.givens.items() if given.is_parameter}
    settings = {}
    for name, value in (parameters or {}).items():
        if name not in known:
            hint = did_you_mean(name, known, f"it has {listed(map(quoted, known), 'and')}" if known else "it has none")
            raise PuzzlelangError(f"{genre.title} has no parameter called {quoted(name)}", Span("--set"), hint)
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        try:
            settings[name] = parse_parameter(known[name], text.strip(), genre)
        except PuzzlelangError as error:
            raise error.at(Span("--set")) from None
    return with_settings(genre, settings)


def with_settings(genre: Genre, settings: dict[str, Clue]) -> Genre:
    if settings.items() <= genre.settings.items():
        return genre
    defaults = {name: replace(genre.givens[name], default=clue) for name, clue in settings.items()}
    return replace(genre, givens=genre.givens | defaults, settings=genre.settings | settings)

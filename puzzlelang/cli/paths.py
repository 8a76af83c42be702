"""The file names among a command's arguments."""

from __future__ import annotations

import argparse
import os
from contextlib import suppress
from pathlib import Path

from puzzlelang.diagnostics import PuzzlelangError, Span


def refuse_replacing_inputs(options: argparse.Namespace) -> None:
    """Raises an error if `-o` names, by whatever path, a file that the command reads."""
    named = vars(options)
    output = named.get("output") or named.get("picture")
    if not output or not os.path.isfile(output):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        return
    values = (named.get(key) for key in ("inputs", "genre", "genres", "start", "answer", "modifiers", "pattern"))
    arguments = (each for value in values for each in (value if isinstance(value, list) else [value]))
    sources = [source for each in arguments if isinstance(each, str) for source in expanded(each)]
    if output.lower().endswith(".rules"):  # a puzzle may name it
        sources.append(output)
    for source in sources:
        with suppress(OSError, ValueError):
            if Path(source).samefile(output):
                raise PuzzlelangError("the output would replace its own input", Span(output), "give `-o` another name")


def expanded(argument: str) -> list[str]:
    """The files that a pattern such as `*.puzzle` matches. The shells of Windows leave this to us."""
    if not set("*?[") & set(argument) or "://" in argument or os.path.exists(argument):  # noqa: PTH110
        return [argument]
    from glob import glob

    return sorted(glob(argument)) or [argument]  # noqa: PTH207 (the pattern may be absolute)

"""Builds a command's parser, whose errors and help go the same way as all other output."""

from __future__ import annotations

import argparse
import os
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from puzzlelang.cli import console
from puzzlelang.diagnostics import PuzzlelangError, Span


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PuzzlelangError(message, hint=f"see `{self.prog} --help`")

    def print_help(self, file: object = None) -> None:
        console.say(self.format_help().rstrip())


def parser_for(name: str) -> argparse.ArgumentParser:
    """The arguments and the help of one command."""
    command = import_module(f"puzzlelang.cli.commands.{name}")
    examples = "".join(f"\n  {line}" for line in command.EXAMPLES)
    parser = _Parser(
        prog=f"puzzlelang {name}",
        description=command.__doc__,
        epilog=f"examples:{examples}",
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=min(console.width(), 120) - 2),
        allow_abbrev=False,
    )
    command.configure(parser)
    parser.set_defaults(command=name, run=command.run)
    return parser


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

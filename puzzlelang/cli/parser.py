"""Builds a command's parser, whose errors and help go the same way as all other output."""

from __future__ import annotations

import argparse
from functools import partial
from importlib import import_module
from typing import NoReturn

from puzzlelang.cli import console
from puzzlelang.diagnostics import PuzzlelangError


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

"""Runs a language server on standard input and output: errors, completion, hover and definitions in `.rules` files.

An editor starts it. docs/editors.md has the set-up.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from puzzlelang.diagnostics import PuzzlelangError

EXAMPLES = ("puzzlelang lsp",)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="changes nothing; some editors always pass it")


def run(options: Namespace) -> int:
    if not find_spec("pygls"):
        hint = 'in the project\'s folder, run: python -m pip install ".[lsp]"'
        raise PuzzlelangError("the language server needs the `lsp` extra", hint=hint)
    from puzzlelang.lsp.server import server

    server.start_io()
    return 0

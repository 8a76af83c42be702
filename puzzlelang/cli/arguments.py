"""The arguments that several commands share."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError
from math import isfinite

from puzzlelang.support.limits import DEFAULT_MEMORY_BYTES, MAX_THREADS

_LEAST_MEMORY_BYTES = 64 * 2**20
_INPUTS_HELP = (
    "GENRE is a shipped genre or a .rules file, and may be left out if the puzzle names it; "
    "PUZZLE is a file, - for standard input, or a puzz.link or Penpa+ link"
)


def add_puzzles(parser: ArgumentParser, usage: str = "[GENRE] PUZZLE...", help: str = _INPUTS_HELP) -> None:
    """Adds `inputs`, which `Inputs.of` sorts into a genre and puzzles, and the options that change the genre."""
    parser.usage = f"%(prog)s {usage} [options]"
    parser.add_argument("inputs", nargs="*", metavar="[GENRE] PUZZLE", help=help)
    parser.add_argument(
        "--ignore-drawings", action="store_true", help="leave out what a Penpa+ link shows and the genre cannot hold"
    )
    add_changes(parser)


def add_changes(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("changing the rules (each any number of times)")
    for flag, name, value, text in (
        ("--with", "modifiers", "MODIFIER", "add a modifier, such as torus or liar"),
        ("--without", "without", "RULE", "drop the rule of that name"),
        ("--rule", "rules", "EXPRESSION", "add a rule, written as in a spec"),
    ):
        group.add_argument(flag, dest=name, metavar=value, action="append", default=[], help=text)
    group.add_argument(
        "--set",
        dest="parameters",
        type=setting,
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="give a parameter, such as stars=2",
    )


def add_search(parser: ArgumentParser, *, jobs: bool = False) -> None:
    """Adds the limits of a search, and `--json`."""
    group = parser.add_argument_group("searching")
    group.add_argument("--timeout", type=seconds, metavar="SECONDS", help="give up on a puzzle after this long")
    group.add_argument("--threads", type=threads, default=1, metavar="N", help="search one puzzle with N threads")
    if jobs:
        group.add_argument("--jobs", type=positive, metavar="N", help="work on N puzzles at once, printing in order")
    group.add_argument(
        "--memory",
        type=memory,
        default=DEFAULT_MEMORY_BYTES,
        metavar="SIZE",
        help=f"end a search that needs more, as in 500M or 8G (default: {DEFAULT_MEMORY_BYTES >> 30}G)",
    )
    parser.set_defaults(jobs=1)
    add_json(parser)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each result, and nothing else")


def add_picture(parser: ArgumentParser) -> None:
    """Adds `-o`, with which `run_batch` also draws the boards of its reports."""
    parser.add_argument("-o", "--output", dest="picture", metavar="FILE", help="also draw it, as .svg, .png or .pdf")


def add_publishing(parser: ArgumentParser) -> None:
    """Adds what `book` and `render` share."""
    parser.add_argument("--marks", action="store_true", help="keep the setter's marks in each puzzle")
    parser.add_argument(
        "--example",
        dest="examples",
        metavar="PUZZLE",
        action="append",
        default=[],
        help="the worked example of its genre (default: a small one is generated)",
    )
    parser.add_argument(
        "--hints",
        action="store_true",
        default=None,
        help="put hints in a playable page; they give the answer away to someone who reads the file",
    )


def setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ArgumentTypeError(f"`{text}` is not a name and a value; write it as stars=2")
    return name.strip(), value


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = 0
    if not (isfinite(value) and value > 0):
        raise ArgumentTypeError(f"`{text}` is not a number of seconds above 0")
    return value


def positive(text: str) -> int:
    if not re.fullmatch("0*[1-9][0-9]{0,17}", text):
        raise ArgumentTypeError(f"`{text}` is not a whole number above 0")
    return int(text)


def threads(text: str) -> int:
    if positive(text) > MAX_THREADS:
        raise ArgumentTypeError(f"a search can use at most {MAX_THREADS} threads")
    return int(text)


def size(text: str) -> tuple[int, int]:
    """Rows and columns, from `8x10`."""
    if not (match := re.fullmatch("([1-9][0-9]{0,8})[xX×]([1-9][0-9]{0,8})", text)):
        raise ArgumentTypeError(f"`{text}` is not a size; write ROWSxCOLUMNS, as in 8x10")
    return int(match[1]), int(match[2])


def memory(text: str) -> int:
    """Bytes, from `500M` or `1.5G`. A bare number is megabytes."""
    if not (match := re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]+)?) ?(?:([MG])I?B?)?", text.upper())):
        raise ArgumentTypeError(f"`{text}` is not an amount of memory; write it as 500M or 8G")
    amount = int(float(match[1]) * (2**30 if match[2] == "G" else 2**20))
    if amount < _LEAST_MEMORY_BYTES:
        raise ArgumentTypeError(f"a search needs at least {_LEAST_MEMORY_BYTES >> 20}M; write gigabytes as in 8G")
    return amount

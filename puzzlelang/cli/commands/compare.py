"""Finds a puzzle with an answer that only one of two genres accepts, or proves that this size has none.

It compares the answer grids that both have, and matches grids and symbols of other names by their kind.
`--with`, `--without` and `--rule` change the second genre.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from puzzlelang import api, workbench
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits
from puzzlelang.cli.findings import PARTIAL, partial_field
from puzzlelang.cli.inputs import announce, changes
from puzzlelang.cli.interruptible import run_interruptible
from puzzlelang.cli.reports import Json, Report
from puzzlelang.cli.witnesses import matching_json, matching_text, witness_json, witness_lines
from puzzlelang.diagnostics import printable
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench import calls
from puzzlelang.workbench.boards import bare_puzzle

EXAMPLES = ("puzzlelang compare cave cave-loop --size 5x5", "puzzlelang compare tapa tapa --without narrow --size 4x4")


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s GENRE GENRE --size ROWSxCOLUMNS [options]"
    parser.add_argument("genres", nargs=2, metavar="GENRE", help="a shipped genre or a .rules file")
    parser.add_argument("--size", type=arguments.size, required=True, metavar="ROWSxCOLUMNS", help="of the boards")
    arguments.add_changes(parser)
    arguments.add_search(parser)
    arguments.add_picture(parser)


def run(options: Namespace) -> int:
    rows, columns = options.size

    def read(_: str) -> Puzzle:
        return bare_puzzle(api.load_genre(options.genres[0]), rows, columns)

    def work(puzzle: Puzzle, limits: Limits) -> Report:
        first, second = puzzle.genre, announce(api.load_genre(options.genres[1], **changes(options)))
        return _report(calls.compare(first, second, rows, columns, **limits), first, second)

    return run_interruptible([f"{rows}x{columns}"], read, work, options)


def _report(comparison: workbench.Comparison, first: Genre, second: Genre) -> Report:
    names = {"first": first.title, "second": second.title}
    if first.title == second.title:
        names = {side: f"the {side} {title}" for side, title in names.items()}
    boards, lines = [], []
    if renamed := matching_text(comparison.matching):
        lines.append(printable(f"Here {renamed}."))
    for witness, view in zip(comparison.witnesses, comparison.views(), strict=True):
        boards.append(view._replace(caption=f"Only {names[witness.accepted_by]}"))
        lines += witness_lines(witness, names["first"], names["second"])
    fields = partial(_fields, comparison)
    return Report(comparison.status, _verdict(comparison, names), fields, boards, "\n".join(lines))


def _verdict(comparison: workbench.Comparison, names: dict[str, str]) -> str:
    if comparison.partial:
        return f"{PARTIAL}, with no difference found so far"
    if comparison.status == "equivalent":
        grids = " and ".join(f"`{name}`" for name in comparison.grids)
        return f"equivalent: whatever the clues, both accept the same {grids}"
    return f"different; {names[comparison.stronger]} is strictly stronger" if comparison.stronger else "different"


def _fields(comparison: workbench.Comparison) -> Json:
    """The fields of the first witness also stand at the top."""
    fields = {"grids": list(comparison.grids), "stronger": comparison.stronger, **partial_field(comparison)}
    if matching_text(comparison.matching):
        fields["matching"] = matching_json(comparison.matching)
    if witnesses := [witness_json(witness) for witness in comparison.witnesses]:
        fields |= witnesses[0] | {"witnesses": witnesses}
    return fields

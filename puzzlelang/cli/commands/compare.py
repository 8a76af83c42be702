"""Finds a puzzle with an answer that only one of two genres accepts, or proves that this size has none.

It compares the answer grids that both have, and matches grids and symbols of other names by their kind.
`--with`, `--without` and `--rule` change the second genre.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from puzzlelang import api, workbench
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits
from puzzlelang.cli.findings import PARTIAL, partial_field
from puzzlelang.cli.inputs import announce, changes
from puzzlelang.cli.interruptible import run_interruptible
from puzzlelang.cli.reports import Json, Report, violation_json, violation_text
from puzzlelang.diagnostics import printable
from puzzlelang.formats import answer_rows, write_puzzle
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
    grids = " and ".join(f"`{name}`" for name in comparison.grids)
    verdict = {
        "equivalent": f"equivalent: whatever the clues, both accept the same {grids}",
        "different": "different"
        + (f"; {names[comparison.stronger]} is strictly stronger" if comparison.stronger else ""),
        "timeout": f"{PARTIAL}, with no difference found so far",
    }[comparison.status]
    boards, witnesses = [], []
    lines = [printable(f"Here {renamed}.")] if (renamed := matching_text(comparison.matching)) else []
    for witness, view in zip(comparison.witnesses, comparison.views(), strict=True):
        accepting, rejecting = ("first", "second") if witness.accepted_by == "first" else ("second", "first")
        boards.append(view._replace(caption=f"Only {names[accepting]}"))
        lines.append(printable(f"Accepted by {names[accepting]}, and rejected by {names[rejecting]}:"))
        lines += [violation_text(witness.puzzle, violation) for violation in witness.violations]
        witnesses.append(witness_json(witness))
    fields = {"grids": list(comparison.grids), "stronger": comparison.stronger, **partial_field(comparison)}
    fields |= {"matching": matching_json(comparison.matching)} if renamed else {}
    fields |= witnesses[0] | {"witnesses": witnesses} if witnesses else {}
    return Report(comparison.status, verdict, lambda: fields, boards, "\n".join(lines))


def witness_json(witness: workbench.Witness) -> Json:
    puzzle = witness.puzzle
    return {
        "text": write_puzzle(puzzle, Path()),
        "answers": [answer_rows(puzzle, witness.answer)],
        "accepted_by": witness.accepted_by,
        "violations": [violation_json(puzzle, violation) for violation in witness.violations],
    }


def matching_text(matching: Iterable[workbench.Pair]) -> str:
    """What each grid and symbol of the first genre is in the second, where that is not the same."""
    parts = []
    for pair in matching:
        if pair.inverted or pair.first != pair.second:
            parts.append(f"`{pair.first}` is `{'not ' * pair.inverted}{pair.second}`")
        parts += [f"`{one}` is `{other}`" for one, other in pair.symbols if one != other]
    return ", ".join(parts)


def matching_json(matching: Iterable[workbench.Pair]) -> list[Json]:
    return [pair._asdict() | {"symbols": dict(pair.symbols)} for pair in matching]

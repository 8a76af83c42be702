"""How two genres differ and correspond, as `compare` and `similar` put it in text and in JSON."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from puzzlelang import workbench
from puzzlelang.cli.reports import Json, violation_json, violation_text
from puzzlelang.diagnostics import printable
from puzzlelang.formats import answer_rows, write_puzzle


def witness_lines(witness: workbench.Witness, first: str, second: str) -> list[str]:
    """Which of the genres of these names accepts it, and the rules of the other that it breaks."""
    accepting, rejecting = (first, second) if witness.accepted_by == "first" else (second, first)
    broken = [violation_text(witness.puzzle, violation) for violation in witness.violations]
    return [printable(f"Accepted by {accepting}, and rejected by {rejecting}:"), *broken]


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
            second = f"not {pair.second}" if pair.inverted else pair.second
            parts.append(f"`{pair.first}` is `{second}`")
        parts += [f"`{one}` is `{other}`" for one, other in pair.symbols if one != other]
    return ", ".join(parts)


def matching_json(matching: Iterable[workbench.Pair]) -> list[Json]:
    return [pair._asdict() | {"symbols": dict(pair.symbols)} for pair in matching]

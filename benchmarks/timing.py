"""What the benchmarks that run in one process share: a stopwatch, and the published puzzles."""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

import puzzlelang
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.solver.tasks import solve


def seconds(task: Iterable[object]) -> float:
    """The CPU time of a task that has not begun. Other load on the machine disturbs that little."""
    start = time.process_time()
    for _ in task:
        pass
    return time.process_time() - start


def solve_seconds(puzzle: Puzzle) -> float:
    def whole_solve() -> Iterator[object]:
        yield from solve(puzzle, 1)  # which grounds as it is called

    return median(seconds(whole_solve()) for _ in range(5))


def published(corpus: Path, genre: str, side: int, many: int) -> list[Puzzle]:
    """So many of a genre's puzzles, those nearest to a square of that side first."""
    records = list(map(json.loads, (corpus / f"{genre}.jsonl").read_text("utf-8").splitlines()))
    records.sort(key=lambda record: abs(record["rows"] - side) + abs(record["columns"] - side))
    return [puzzlelang.parse_puzzle(record["puzzle"]) for record in records[:many]]

"""Times the workbench in multiples of one `solve` of the same 10x10 puzzle.

    python benchmarks/workbench.py CORPUS [--puzzles N]

CORPUS is a folder of GENRE.jsonl files, each line with `rows`, `columns` and the `puzzle` text. The tasks run in this
process, once their programs are compiled, and are timed in CPU seconds, which other load disturbs little.
"""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median

import puzzlelang
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.solver.tasks import solve
from puzzlelang.workbench.audit import audit
from puzzlelang.workbench.boards import bare_puzzle, removable, without
from puzzlelang.workbench.deduce import deduce
from puzzlelang.workbench.explain.task import explain
from puzzlelang.workbench.generate.task import generate

GENRES = ("cave", "sentinels", "slitherlink")
TARGETS = {"deduce": 10, "audit": 15, "hint": 25, "path": 500, "generate": 500}
Task = Callable[[], Iterable[object]]


def tasks(puzzle: Puzzle, seed: int) -> dict[str, Task]:
    board = puzzle.board
    return {
        "deduce": partial(deduce, without(puzzle, removable(puzzle)[::2]), 1),
        "audit": partial(audit, puzzle, 1),
        "hint": partial(explain, puzzle, True, 1),
        "path": partial(explain, puzzle, False, 1),
        "generate": partial(generate, bare_puzzle(puzzle.genre, board.rows, board.columns), seed, "none"),
    }


def seconds(task: Task) -> float:
    start = time.process_time()
    for _ in task():
        pass
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--puzzles", type=int, default=5, help="how many of each genre, from the first")
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS), help="time just these")
    options = parser.parse_args()
    print("| Genre | Puzzles | `solve` | " + " | ".join(options.only) + " |")
    print("| --- " * (3 + len(options.only)) + "|")
    print("| Target | | 1 | " + " | ".join(str(TARGETS[name]) for name in options.only) + " |")
    for name in GENRES:
        records = map(json.loads, (options.corpus / f"{name}.jsonl").read_text("utf-8").splitlines())
        texts = [record["puzzle"] for record in records if (record["rows"], record["columns"]) == (10, 10)]
        puzzles = [puzzlelang.parse_puzzle(text) for text in texts[: options.puzzles]]
        small = next(each for each in generate(bare_puzzle(puzzles[0].genre, 5, 5), 0, "none") if "puzzle" in each)
        for task in tasks(small["puzzle"], 0).values():  # compiles every program
            seconds(task)
        solves = [median(seconds(partial(solve, puzzle, 1, False)) for _ in range(5)) for puzzle in puzzles]
        cells = [name, str(len(puzzles)), f"{1000 * median(solves):.0f} ms"]
        for tool in options.only:
            ratios = [seconds(tasks(puzzle, seed)[tool]) / solves[seed] for seed, puzzle in enumerate(puzzles)]
            cells.append(f"{median(ratios):.1f} ({max(ratios):.0f})")
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()

"""Times the workbench in multiples of one `solve` of a published puzzle of the same size.

    python benchmarks/workbench.py CORPUS [--puzzles N] [--genres NAME...] [--only TOOL...]

CORPUS is a folder of GENRE.jsonl files, each line with `rows`, `columns` and the `puzzle` text. The tasks run in this
process, and are timed in CPU seconds, which other load disturbs little. A first run also fills the cache of programs.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import median

from timing import published, seconds, solve_seconds

from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.audit import audit
from puzzlelang.workbench.boards import bare_puzzle, marks_of, removable, without
from puzzlelang.workbench.deduce import deduce
from puzzlelang.workbench.explain.task import explain
from puzzlelang.workbench.generate.order import order_of
from puzzlelang.workbench.generate.task import generate
from puzzlelang.workbench.probes.verdicts import two_answers
from puzzlelang.workers.worker import ease_garbage_collection

GENRES = ("cave", "sentinels", "fillomino", "shikaku", "galaxies", "nurikabe", "lits", "killer-sudoku")
GRADED = ("cave", "sentinels", "celltinels", "snakcelltinels", "sentinal-view", "canal-view", "nurikabe", "masyu")
TOOLS = ("deduce", "clash", "audit", "generate")
LABELS = ("easy", "medium", "hard")


def task(tool: str, puzzle: Puzzle, side: int, seed: int) -> Iterable[object]:
    if tool == "deduce":
        return deduce(loosened(puzzle), 1)
    if tool == "clash":
        return explain(mismarked(puzzle), False, 1)
    if tool == "audit":
        return audit(puzzle, 1)
    order = order_of(bare_puzzle(puzzle.genre, side, side), difficulty=tool if tool in LABELS else None)
    return generate(order, seed)


def loosened(puzzle: Puzzle) -> Puzzle:
    """Without every fourth clue, if that leaves an answer."""
    rest = without(puzzle, removable(puzzle)[::4])
    return rest if next(two_answers(rest), None) else puzzle


def mismarked(puzzle: Puzzle) -> Puzzle:
    """With one wrong mark, in the middle of the board."""
    name, marks = next(iter(marks_of(puzzle, next(two_answers(puzzle))).items()))
    place = sorted(marks)[len(marks) // 2 + 4]
    is_number = puzzle.genre.unknowns[name].form == "number"
    wrong = frozenset({1, 2} if is_number else {1, None}) - marks[place]
    return replace(puzzle, marks={name: {place: wrong}})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--puzzles", type=int, default=3, help="how many of each genre, and how many seeds")
    parser.add_argument("--graded", action="store_true", help="time `generate --difficulty` at 8x8")
    parser.add_argument("--side", type=int, help="of the board, in place of 10, or 8 if graded")
    parser.add_argument("--genres", nargs="+", metavar="NAME")
    parser.add_argument("--only", nargs="+", choices=TOOLS + LABELS, metavar="TOOL")
    options = parser.parse_args()
    ease_garbage_collection()  # as a worker does
    usual_side = 8 if options.graded else 10
    tools = options.only or (LABELS if options.graded else TOOLS)
    print("| Genre | `solve` | " + " | ".join(tools) + " |")
    print("| --- " * (2 + len(tools)) + "|")
    for name in options.genres or (GRADED if options.graded else GENRES):
        side = options.side or (9 if name.endswith("sudoku") else usual_side)
        puzzles = published(options.corpus, name, side, options.puzzles)
        solves = [solve_seconds(puzzle) for puzzle in puzzles]
        print(f"| {name} | {1000 * median(solves):.0f} ms |", end="", flush=True)
        for tool in tools:
            units = solves if tool in ("deduce", "clash", "audit") else [median(solves)] * len(solves)
            ratios = [seconds(task(tool, each, side, seed)) / units[seed] for seed, each in enumerate(puzzles)]
            print(f" {median(ratios):.0f} ({max(ratios):.0f}) |", end="", flush=True)
        print()


if __name__ == "__main__":
    main()

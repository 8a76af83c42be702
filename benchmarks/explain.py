"""Times a hint and a whole path, with its rating, in multiples of one `solve` of the same published puzzle.

    python benchmarks/explain.py CORPUS [--puzzles N] [--genres NAME...]

CORPUS is a folder of GENRE.jsonl files, each line with `rows`, `columns` and the `puzzle` text. The puzzles are 10x10,
or of the nearest size. All runs in this process, and is timed in CPU seconds once the programs are compiled.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from statistics import median

from timing import published, seconds, solve_seconds

from puzzlelang.workbench.explain.task import explain
from puzzlelang.workbench.probes.switchboard import Switchboard
from puzzlelang.workers.worker import ease_garbage_collection

GENRES = """cave sentinels celltinels snakcelltinels sentinal-view canal-view masyu slitherlink killer-sudoku fillomino
    shikaku galaxies nurikabe lits"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--puzzles", type=int, default=3, help="how many of each genre, from the first")
    parser.add_argument("--genres", nargs="+", default=GENRES.split())
    options = parser.parse_args()
    print("| Genre | Puzzles | `solve` | Hint | Path |\n" + "| --- " * 5 + "|")
    for name in options.genres:
        nearest = published(options.corpus, name, 10, options.puzzles)
        puzzles = [puzzle for puzzle in nearest if len(puzzle.board.cells) == len(nearest[0].board.cells)]
        Switchboard(puzzles[0], ())  # compiles the program for steps of cases
        ease_garbage_collection()  # as a worker does
        solves = [solve_seconds(puzzle) for puzzle in puzzles]
        cells = [name, str(len(puzzles)), f"{1000 * median(solves):.0f} ms"]
        hints = [median(seconds(explain(puzzle, True, 1)) for _ in range(3)) for puzzle in puzzles]
        paths = [seconds(explain(puzzle, False, 1)) for puzzle in puzzles]
        for times in (hints, paths):
            ratios = [time / unit for time, unit in zip(times, solves, strict=True)]
            cells.append(f"{median(ratios):.0f} ({max(ratios):.0f})")
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()

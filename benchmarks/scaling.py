"""Ratios, each measured side by side: start-up, two jobs against one, growth with the board, and a long batch."""

import argparse
import compileall
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

import puzzlelang
from puzzlelang import evaluator, formats
from puzzlelang.board.squares import SQUARES
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.solver.search import Search
from puzzlelang.support import resources

SOLVE = [sys.executable, "-m", "puzzlelang", "solve"]
PEAK_KILOBYTES = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
GROWING = "cave canal-view kurodoko nurikabe tapa hitori sentinal-view slitherlink masyu yajilin geradeweg"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ratio(work: Callable[[], object], baseline: Callable[[], object], rounds: int) -> float:
    work()
    return median(seconds(work) / seconds(baseline) for _ in range(rounds))


def running(*command: str | Path) -> Callable[[], object]:
    return lambda: subprocess.run(command, capture_output=True)


def tiled(puzzle: Puzzle, down: int, across: int) -> Puzzle:
    """A larger board with like clues. It need not have an answer."""
    board = puzzle.board
    offsets = [SQUARES.cell(y * board.rows, x * board.columns) for y in range(down) for x in range(across)]
    clues = {name: {p + o: clue for p, clue in grid.items() for o in offsets} for name, grid in puzzle.clues.items()}
    return replace(puzzle, board=replace(board, rows=board.rows * down, columns=board.columns * across), clues=clues)


def example(genre: str) -> Puzzle:
    return puzzlelang.read_puzzle(resources.EXAMPLES / f"{genre}.puzzle")


def reading_and_checking(puzzle: Puzzle) -> Callable[[], object]:
    text = formats.write_puzzle(puzzle)
    answer: Answer = {"shaded": dict.fromkeys(sorted(puzzle.board.cells)[::3], 1)}
    return lambda: evaluator.violations(puzzlelang.parse_puzzle(text), answer)


def peak_megabytes(*command: str | Path) -> float:
    """The memory of the largest process that the command runs. Linux only."""
    return int(subprocess.run([sys.executable, "-c", PEAK_KILOBYTES, *command], capture_output=True).stdout) / 1024


def ground_size(puzzle: Puzzle) -> int:
    control = Search(puzzle, lean=True, settings=["--solve-limit=0"]).control
    control.solve()
    return int(control.statistics["problem"]["lp"]["rules"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with cave.jsonl")
    records = [json.loads(line) for line in (parser.parse_args().corpus / "cave.jsonl").read_text("utf-8").splitlines()]
    compileall.compile_dir(resources.PACKAGE, quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{index}.puzzle") for index in range(len(records))]
        for file, record in zip(files, records, strict=True):
            file.write_text(record["puzzle"], "utf-8")
        ten = next(file for file, r in zip(files, records, strict=True) if r["rows"] == r["columns"] == 10)
        imports = running(sys.executable, "-c", "import clingo, lark, jinja2")
        print(f"a whole solve of a 10x10 over the imports: {ratio(running(*SOLVE, ten), imports, 21):.2f}")
        one, two = (running(*SOLVE, *files * 3, "--json", f"--jobs={jobs}") for jobs in (1, 2))
        print(f"one job over two: {ratio(one, two, 3):.2f}")
        if sys.platform == "linux":
            small = resources.EXAMPLES / "star-battle.puzzle"
            few, many = (peak_megabytes(*SOLVE, *[small] * count, "--json") for count in (500, 5000))
            print(f"peak memory of 500 and of 5,000 puzzles: {few:.0f} MB and {many:.0f} MB")
    usual, large = (reading_and_checking(tiled(example("cave"), *times)) for times in ((4, 4), (16, 10)))
    print(f"reading and checking at ten times the cells: {ratio(large, usual, 5):.1f}")
    for genre in GROWING.split():
        before, after = (ground_size(tiled(example(genre), *times)) for times in ((2, 2), (5, 8)))
        print(f"ground size of {genre} at ten times the cells: {after / before:.1f}")


if __name__ == "__main__":
    main()

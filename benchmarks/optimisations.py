"""Shows that each optimisation pays: the time without it over the time with it, on the genres whose program it changes.

The corpus folder is as for corpus.py. Further specs, which have no puzzles there, are timed on blank boards.
"""

import argparse
import json
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import puzzlelang
from puzzlelang import workers
from puzzlelang.checker import catalog
from puzzlelang.compiler import DEFAULTS, Options, compile_genre
from puzzlelang.compiler.pipeline import OPTIMISATIONS
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.solver.search import Search

BLANK_SIDES = (6, 9, 12)


def search(puzzle: Puzzle, options: Options) -> Iterator[float]:
    """Runs in a worker. A quick search is repeated, and its least time counts."""
    compile_genre(puzzle.genre, options)
    times: list[float] = []
    while len(times) < 3 and sum(times) < 0.2:
        start = time.thread_time()
        list(Search(puzzle, options, lean=True).answers(2))
        times.append(time.thread_time() - start)
    yield min(times)


def seconds(puzzle: Puzzle, options: Options, cap: float) -> float:
    try:
        (measured,) = workers.run(f"{Path(__file__).stem}:search", (puzzle, options), workers.Budget(cap))
    except (TimeoutError, puzzlelang.LimitError):
        return cap
    return float(measured)


def changes(genre: Genre, options: Options) -> bool:
    one, other = compile_genre(genre), compile_genre(genre, options)
    return (one.sections, one.lone) != (other.sections, other.lone)


def samples(corpus: Path, specs: list[Path], count: int) -> Iterator[list[Puzzle]]:
    """For each genre, puzzles spread over its sizes."""
    for genre in (puzzlelang.load_genre(entry.name) for entry in catalog.genres()):
        if (file := corpus / f"{genre.name}.jsonl").exists():
            lines = file.read_text("utf-8").splitlines()
            picked = dict.fromkeys(lines[(2 * index + 1) * len(lines) // (2 * count)] for index in range(count))
            yield [puzzlelang.parse_puzzle(json.loads(line)["puzzle"], genre) for line in picked]
    for genre in map(puzzlelang.load_genre, specs):
        yield [puzzlelang.blank_puzzle(genre, side, side) for side in BLANK_SIDES]


def summary(gains: dict[str, list[float]]) -> str:
    typical = {genre: geometric_mean(each) for genre, each in gains.items()}
    ranked = [f"{typical[genre]:.2f} {genre}" for genre in sorted(typical, key=typical.__getitem__)]
    best = max(map(max, gains.values()))
    return f"{len(gains)} | {geometric_mean(typical.values()):.2f} | {ranked[-1]} | {ranked[0]} | {best:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("specs", type=Path, nargs="*")
    parser.add_argument(
        "--only", action="append", choices=OPTIMISATIONS, metavar="NAME", help="default: all optimisations"
    )
    parser.add_argument("--puzzles", type=int, default=6, help="for each genre (default: 6)")
    parser.add_argument("--cap", type=float, default=3, help="seconds for each search (default: 3)")
    options = parser.parse_args()
    genres = list(samples(options.corpus, options.specs, options.puzzles))
    print("| Optimisation | Genres | Typical | Best genre | Worst genre | Best puzzle |\n" + "| --- " * 6 + "|")
    for name in options.only or OPTIMISATIONS:
        without = Options(off=frozenset({name}))
        gains = {
            puzzles[0].genre.name: [
                seconds(puzzle, without, options.cap) / seconds(puzzle, DEFAULTS, options.cap) for puzzle in puzzles
            ]
            for puzzles in genres
            if changes(puzzles[0].genre, without)
        }
        if gains:
            print(f"| `{name}` | {summary(gains)} |", flush=True)


if __name__ == "__main__":
    main()

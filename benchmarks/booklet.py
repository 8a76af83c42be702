"""Times a booklet of 200 puzzles against one of 20, and weighs playable pages with one 10x10 puzzle.

    python benchmarks/booklet.py

The puzzles are generated: 20 Caves of 6x6, which the long booklet has ten times. The short one is made before and
after the long one, and the mean is taken.
"""

from __future__ import annotations

import time

import puzzlelang
from puzzlelang.model.puzzle import Puzzle


def generated(genre: str, size: int, seed: int) -> Puzzle:
    made = puzzlelang.generate(puzzlelang.load_genre(genre), size, size, seed=seed, timeout=30)
    assert made.puzzle
    return made.puzzle


def seconds(puzzles: list[Puzzle], format: str) -> float:
    start = time.perf_counter()
    puzzlelang.book(puzzles, format=format)
    return time.perf_counter() - start


def main() -> None:
    for genre in ("cave", "slitherlink", "yajilin"):
        page = puzzlelang.render(generated(genre, 10, 1), format="html")
        print(f"{genre}, 10x10: {len(page) / 1000:.0f} kB", flush=True)
    puzzles = [generated("cave", 6, seed) for seed in range(20)]
    for format in ("pdf", "html"):
        before, long, after = (seconds(puzzles * times, format) for times in (1, 10, 1))
        print(f"{format}: 200 puzzles take {2 * long / (before + after):.1f} times as long as 20", flush=True)


if __name__ == "__main__":
    main()

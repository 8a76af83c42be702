"""Times other wordings of shipped genres against the shipped ones, side by side.

Each `wordings/GENRE--WORD.rules` is tried on a few of that genre's puzzles. The corpus folder is as for corpus.py.
"""

import argparse
import json
from math import ceil
from pathlib import Path
from statistics import geometric_mean

import puzzlelang
from puzzlelang.model.genre import Genre

PUZZLES, MOST_CELLS = 4, 300


def sample(file: Path) -> list[str]:
    records = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    small = [record["puzzle"] for record in records if record["rows"] * record["columns"] <= MOST_CELLS]
    return small[:: ceil(len(small) / PUZZLES)]


def timed(genre: Genre, texts: list[str], cap: float) -> list[tuple[str, float]]:
    """Each puzzle's verdict and seconds. The first goes twice, so that compiling is not timed."""
    solutions = [puzzlelang.solve(puzzlelang.parse_puzzle(text, genre), timeout=cap) for text in [texts[0], *texts]]
    return [(solution.status, solution.seconds) for solution in solutions[1:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("specs", type=Path, nargs="*", help="default: all in wordings/")
    parser.add_argument("--cap", type=float, default=10, help="seconds for each puzzle (default: 10)")
    options = parser.parse_args()
    ratios, timeouts = [], 0
    for path in options.specs or sorted(Path(__file__).with_name("wordings").glob("*.rules")):
        name = path.stem.partition("--")[0]
        texts = sample(options.corpus / f"{name}.jsonl")
        reworded = timed(puzzlelang.load_genre(path), texts, options.cap)
        shipped = timed(puzzlelang.load_genre(name), texts, options.cap)
        pairs = list(zip(reworded, shipped, strict=True))
        if any(ours != theirs and "timeout" not in (ours, theirs) for (ours, _), (theirs, _) in pairs):
            raise SystemExit(f"{path.name} gives another verdict than {name}")
        late = sum(ours == "timeout" and theirs != "timeout" for (ours, _), (theirs, _) in pairs)
        ratios.append(geometric_mean(slow / fast for (_, slow), (_, fast) in pairs))
        timeouts += late
        print(f"{path.stem:28} {ratios[-1]:6.1f} times, {late} further timeouts", flush=True)
    print(f"typical {geometric_mean(ratios):.2f}, worst {max(ratios):.1f}, {timeouts} further timeouts")


if __name__ == "__main__":
    main()

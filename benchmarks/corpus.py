"""Times `puzzlelang solve` on a corpus, prints the table by genre beside the peers' times, and draws a cactus plot.

The corpus folder holds GENRE.jsonl files, whose lines have `id` and `puzzle`. A file of times has a line for each
puzzle, with `id`, `status` and `seconds`, and with `agrees: false` where its answer was not the published one.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from puzzlelang.checker import catalog

Times = dict[str, float]


def lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def measure(files: list[Path], cap: float) -> Iterator[dict[str, Any]]:
    for file in files:
        records = lines(file)
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{record['id']}.puzzle") for record in records]
            for path, record in zip(paths, records, strict=True):
                path.write_text(record["puzzle"], "utf-8")
            command = [sys.executable, "-m", "puzzlelang", "solve", file.stem, *paths, "--json", f"--timeout={cap}"]
            replies = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
        for record, reply in zip(records, map(json.loads, replies), strict=True):
            yield {"id": record["id"], "status": reply["status"], "seconds": reply["seconds"]}


def comparable(results: list[dict[str, Any]], cap: float, statuses: tuple[str, ...], scale: float = 1) -> Times:
    """A timeout counts at the cap."""
    kept = (line for line in results if line["status"] in statuses and line.get("agrees", True))
    return {line["id"]: cap if line["status"] == "timeout" else min(cap, line["seconds"] * scale) for line in kept}


def table(ours: Times, peers: dict[str, Times], cap: float) -> Iterator[str]:
    genres: dict[str, list[str]] = {}
    for name in ours:
        genres.setdefault(name.rpartition("-")[0], []).append(name)
    columns = ["Genre", "Typical ms", "Total s", "Timeouts"]
    columns += [f"{what} to {peer}" for peer in peers for what in ("Typical", "Total")]
    yield "| " + " | ".join(columns) + " |"
    yield "|" + " --- |" * len(columns)
    for genre, names in [*genres.items(), ("all", list(ours))]:
        times = [ours[name] for name in names]
        row = [genre, f"{1000 * geometric_mean(times):.0f}", f"{sum(times):.1f}", str(times.count(cap))]
        for peer in peers.values():
            pairs = [(ours[name], peer[name]) for name in names if name in peer]
            typical = f"{geometric_mean(a / b for a, b in pairs):.2f}" if pairs else ""
            row += [typical, f"{sum(a for a, _ in pairs) / sum(b for _, b in pairs):.2f}" if pairs else ""]
        yield "| " + " | ".join(row) + " |"
    for name, peer in peers.items():
        shared = ours.keys() & peer.keys()
        counts = [sum(times[each] == cap for each in shared) for times in (ours, peer)]
        yield f"\nOn the {len(shared)} puzzles shared with {name}: {counts[0]} timeouts against {counts[1]}."


def cactus(solvers: dict[str, Times], cap: float, path: Path) -> None:
    """How many of the puzzles that all solvers tried each one finishes within a given time."""
    from matplotlib.figure import Figure

    shared = set.intersection(*map(set, solvers.values()))
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    for (name, times), style in zip(solvers.items(), ("-", "--", ":", "-."), strict=False):
        finished = sorted(times[each] for each in shared if times[each] < cap)
        axes.plot(range(1, len(finished) + 1), finished, style, label=name)
    axes.set(xlabel=f"puzzles finished, of {len(shared)}", ylabel="seconds each", yscale="log")
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("genres", nargs="*", help="default: all that are shipped")
    parser.add_argument("--peer", nargs=3, action="append", default=[], metavar=("NAME", "TIMES", "SCALE"))
    parser.add_argument("--cap", type=float, default=10, help="seconds for each puzzle (default: 10)")
    parser.add_argument("--ours", type=Path, metavar="TIMES", help="read our times from here, and solve nothing")
    parser.add_argument("--plot", type=Path, default=Path("cactus.png"))
    options = parser.parse_intermixed_args()
    names = options.genres or [entry.name for entry in catalog.genres()]
    files = [file for name in names if (file := options.corpus / f"{name}.jsonl").exists()]
    results = lines(options.ours) if options.ours else list(measure(files, options.cap))
    if failed := [line["id"] for line in results if line["status"] in ("error", "none")]:
        sys.exit(f"no answer for {', '.join(failed)}, so the times mean nothing")
    ours = comparable(results, options.cap, ("unique", "multiple", "timeout"))
    peers = {
        name: comparable(lines(Path(file)), options.cap, ("unique", "solved", "timeout"), float(scale))
        for name, file, scale in options.peer
    }
    print("\n".join(table(ours, peers, options.cap)))
    cactus({"puzzlelang": ours, **peers}, options.cap, options.plot)


if __name__ == "__main__":
    main()

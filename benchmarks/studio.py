"""Times an edit on a 10x10 Cave, from the key press to the verdict on screen, beside the library's own `solve`.

    python benchmarks/studio.py [--rounds N]

It needs the `test` extra and Chromium. The exit code is 1 if the studio adds more than its allowance.
"""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

from puzzlelang import api, formats
from puzzlelang.board.squares import SQUARES
from puzzlelang.workbench import calls

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "studio"))
from browsers import chromium
from studio_driver import Designer, Studio

ALLOWANCE_MS = 150

# The clock starts at the key event's own time stamp. It stops after the first frame that is painted with the verdict.
_STOPWATCH = """() => {
    const verdict = document.getElementById("verdict");
    window.lap = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
            if (verdict.dataset.state === "working") return;
            observer.disconnect();
            const stop = () => resolve([verdict.dataset.state, performance.now() - timeStamp]);
            requestAnimationFrame(() => setTimeout(stop));
        });
        observer.observe(verdict, { attributeFilter: ["data-state"] });
    }, { once: true, capture: true }));
}"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=20)
    rounds = parser.parse_args().rounds

    whole = calls.generate(api.load_genre("cave"), 10, 10, seed=1).puzzle
    assert whole
    clues = whole.clues["clues"]
    cell, digit = next((at, text) for at in sorted(clues) if len(text := clues[at].token) == 1)
    edits = {
        "erase a clue": ("Delete", replace(whole, clues={"clues": {at: clues[at] for at in clues if at != cell}})),
        "type it again": (digit, whole),
    }
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in edits}
    with Studio() as studio, chromium() as browser:
        designer = Designer(browser.new_context(viewport={"width": 1366, "height": 700}), studio.address)
        designer.settle()
        designer.paste(formats.write_puzzle(whole))
        designer.click(*SQUARES.position(cell))
        for _ in range(1 + rounds):
            for name, (key, puzzle) in edits.items():
                designer.page.evaluate(_STOPWATCH)
                designer.keys(key)
                status, on_screen = designer.page.evaluate("lap")
                designer.settle()
                solution = api.solve(puzzle)
                assert status == solution.status
                times[name].append((1000 * solution.seconds, on_screen))

    print(f"10x10 Cave with {len(clues)} clues; milliseconds over {rounds} rounds, as best / median")
    print(f"{'edit':16}{'library':>14}{'on screen':>14}{'added':>14}")
    worst = 0.0
    for name, pairs in times.items():
        library, screen = ((min(column), median(column)) for column in zip(*pairs[1:], strict=True))
        added = (screen[0] - library[0], screen[1] - library[1])
        print(f"{name:16}" + "".join(f"{f'{best:.0f} / {usual:.0f}':>14}" for best, usual in (library, screen, added)))
        worst = max(worst, added[1])
    print(f"The studio adds {worst:.0f} ms at the median; the allowance is {ALLOWANCE_MS} ms.")
    return int(worst > ALLOWANCE_MS)


if __name__ == "__main__":
    sys.exit(main())

"""Measures the ground size of each shipped genre's example. As a script, rewrites ground_budgets.json.

python tests/compiler/ground_budgets.py [GENRE...]
"""

import json
import sys
from pathlib import Path

import puzzlelang
from puzzlelang.checker import catalog
from puzzlelang.solver.search import Search
from puzzlelang.support import resources

FILE = Path(__file__).with_suffix(".json")
BUDGETS = json.loads(FILE.read_text("utf-8"))
HEADROOM = 1.5


def example(name):
    return puzzlelang.read_puzzle(resources.EXAMPLES / f"{name}.puzzle")


def ground_size(puzzle):
    """The ground rules that `solve` hands to the solver, facts included."""
    control = Search(puzzle, lean=True, settings=["--solve-limit=0"]).control
    control.solve()
    return int(control.statistics["problem"]["lp"]["rules"])


if __name__ == "__main__":
    names = sys.argv[1:] or [entry.name for entry in catalog.genres()]
    measured = {name: round(HEADROOM * ground_size(example(name))) for name in names}
    FILE.write_text(json.dumps(BUDGETS | measured, indent=2, sort_keys=True) + "\n", "utf-8")

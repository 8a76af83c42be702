"""The long differential run: holds the compiler to brute force on a range of seeds, and shrinks what fails.

python tests/properties/differential.py FIRST LAST [--cases KIND] [--with CHECK]
"""

import argparse
import signal
import sys
import time
import traceback
from collections import Counter
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

from comparing import ALL_OFF, FURTHER, Disagreement, against_brute_force, against_plain_program, settings
from genre_mixes import genre_case, larger_case
from hexagon_cases import hexagon_case
from random_cases import random_case
from shrinking import shrink

from puzzlelang.compiler.pipeline import OPTIMISATIONS
from puzzlelang.diagnostics import InternalError, PuzzlelangError

CASE_SECONDS = 10
FAMILIES = {
    "random": (random_case, against_brute_force),
    "genres": (genre_case, against_brute_force),
    "hexagons": (hexagon_case, against_brute_force),
    "larger": (larger_case, against_plain_program),
}


def fault(case, compare, offs=None):
    """What goes wrong with a case, if anything does."""
    try:
        compare(case.puzzle, offs or settings(case.puzzle.genre))
    except PuzzlelangError as error:
        return error if isinstance(error, InternalError) else None
    except Exception as error:
        return error
    return None


def describe(case, compare, error, shrinking):
    offs = [error.off] if isinstance(error, Disagreement) else None

    def fails_alike(smaller):
        _allow_seconds(CASE_SECONDS)
        return type(fault(smaller, compare, offs)) is type(error)

    if shrinking:
        case = shrink(case, fails_alike)
        error = fault(case, compare, offs)
    cause = error if isinstance(error, Disagreement) else "".join(traceback.format_exception(error, limit=-4))
    return f"{case}\n{cause}"


def _allow_seconds(seconds):
    """Ends this process after that much more CPU time, which is the one way to stop clingo's grounder."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)


def run(family, further, seed, shrinking):
    """The figures of one case, the optimisations that changed its program, and the report if it fails."""
    _allow_seconds(CASE_SECONDS)
    (draw, compare), start = FAMILIES[family], time.process_time()
    case, compare = draw(seed), FURTHER.get(further, compare)
    try:
        offs = [frozenset()] if further else settings(case.puzzle.genre)
        answers = compare(case.puzzle, offs)
    except Exception as error:
        if isinstance(error, PuzzlelangError) and not isinstance(error, InternalError):
            return {"refused": 1}, [], ""
        return {"faults": 1}, [], describe(case, compare, error, shrinking)
    figures = {"cases": 1, "programs": len(offs), "answers": answers, "with no answer": int(answers == 0)}
    figures = {"with too many answers": 1} if answers is None else figures
    fired = [name for off in offs if off != ALL_OFF for name in off]
    return figures | {"seconds": time.process_time() - start}, fired, ""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--cases", choices=FAMILIES, default="random")
    parser.add_argument("--with", dest="further", choices=FURTHER, help="another check, instead of the optimisations")
    parser.add_argument("--max-faults", type=int, default=5)
    parser.add_argument("--no-shrink", action="store_true")
    options = parser.parse_args()
    tally, changed, worker = Counter(), Counter(dict.fromkeys(OPTIMISATIONS, 0)), ProcessPoolExecutor(1)
    for seed in range(options.first, options.last + 1):
        try:
            figures, fired, report = worker.submit(
                run, options.cases, options.further, seed, not options.no_shrink
            ).result()
        except BrokenProcessPool:
            figures, fired, report = {"too slow": 1}, [], f"over {CASE_SECONDS} s of CPU, or the solver crashed"
            worker = ProcessPoolExecutor(1)
        except Exception as error:
            figures, fired, report = {"faults": 1}, [], "".join(traceback.format_exception(error))
        tally.update(figures)
        changed.update(fired)
        if report:
            print(f"--- seed {seed}\n{report}", flush=True)
        if tally["faults"] == options.max_faults:
            break
        if seed % 100 == 99:
            print(f"up to seed {seed}: {_listed(tally)}", flush=True)
    worker.shutdown()
    print(f"{_listed(tally)}\ncases that each optimisation changed: {_listed(changed)}")
    return bool(tally["faults"] or tally["too slow"])


def _listed(tally):
    return ", ".join(f"{name} {number:.0f}" for name, number in tally.items())


if __name__ == "__main__":
    sys.exit(main())

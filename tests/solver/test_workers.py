"""Searches run in workers that stop when told, fail alone, and serve any kind of caller."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import puzzlelang
from puzzlelang import workers
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import InternalError, LimitError
from puzzlelang.solver import tasks
from puzzlelang.solver.search import Search
from puzzlelang.support import resources
from puzzlelang.workers import pool

EXAMPLE = resources.EXAMPLES / "cave.puzzle"
# Every two cells are grounded: on a large board, far more than any test could wait for.
ENDLESS = """genre "Endless"
find shaded: cells
rule cheap "Something is shaded." some(shaded)
rule costly "Shaded cells are an even way apart." for each a, b in shaded: even(distance(a, b))
"""
SCRIPT = f"""
import puzzlelang
def verdict(_=None):
    return puzzlelang.solve(puzzlelang.read_puzzle({str(EXAMPLE)!r})).status
"""


def endless():
    return puzzlelang.blank_puzzle(puzzlelang.parse_genre(ENDLESS), 150, 150)


def example():
    return puzzlelang.read_puzzle(EXAMPLE)


@pytest.fixture
def worker():
    """The process that the next search will use."""
    workers.stop_workers()
    workers.warm_up()
    (only,) = pool._alive
    return only.process


def test_a_timeout_during_grounding_is_no_verdict_and_kills_the_worker(worker):
    solution = puzzlelang.solve(endless(), timeout=1)
    assert (solution.status, solution.answers) == ("timeout", ())
    assert worker.poll() is not None
    assert puzzlelang.solve(example()).status == "unique"


def test_a_count_that_times_out_says_so():
    blank = puzzlelang.blank_puzzle(puzzlelang.load_genre("cave"), 12, 12)
    assert puzzlelang.count(blank, timeout=0.5).status == "timeout"


def test_compiling_stops_when_told(worker):
    stop = threading.Event()
    stop.set()
    with pytest.raises(LimitError, match="the time ran out"):
        puzzlelang.compile(example().genre, cancel=stop)
    assert worker.poll() is not None


def test_more_threads_than_processors_is_no_fault(monkeypatch):
    assert puzzlelang.solve(example(), threads=64).status == "unique"
    monkeypatch.setattr(os, "cpu_count", lambda: 64)  # as in a container, where clingo may count fewer
    assert len(list(Search(example(), threads=64).answers(2))) == 1


def test_a_search_that_gives_up_is_no_verdict():
    puzzle = puzzlelang.read_puzzle(resources.EXAMPLES / "numberlink.puzzle")
    with pytest.raises(InternalError, match="ended before"):
        list(Search(puzzle, settings=["--solve-limit=0"]).answers(2))


def test_cancelling_kills_the_worker(worker):
    cancel = threading.Event()
    threading.Timer(0.3, cancel.set).start()
    assert puzzlelang.solve(endless(), cancel=cancel).status == "timeout"
    assert worker.poll() is not None


def test_a_worker_that_dies_fails_only_its_own_puzzle(worker):
    puzzle = endless()
    threading.Timer(0.5, worker.kill).start()
    with pytest.raises(LimitError, match="ended abruptly"):
        puzzlelang.solve(puzzle, timeout=60)
    assert puzzlelang.solve(example()).status == "unique"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_running_out_of_memory_names_the_costliest_rule():
    with pytest.raises(LimitError, match="the costliest rule is `costly`"):
        puzzlelang.solve(endless(), memory=120 * 2**20, timeout=120)
    assert puzzlelang.solve(example()).status == "unique"


def test_a_worker_ends_with_its_parent(worker):
    worker.stdin.close()
    assert worker.wait(60) == 0


def test_threads_each_get_their_own_result():
    genre = puzzlelang.load_genre("slitherlink")
    boards = [puzzlelang.blank_puzzle(genre, n, n) for n in (1, 2, 3, 2, 1)]
    with ThreadPoolExecutor(3) as threads:  # the cycles of a grid graph: OEIS A140517
        assert [result.count for result in threads.map(puzzlelang.count, boards)] == [1, 13, 213, 13, 1]


def test_several_solver_threads_agree_with_one():
    assert puzzlelang.solve(example(), threads=2).answers == puzzlelang.solve(example()).answers


@pytest.mark.parametrize(("limit", "expected"), [(12, ("limit", 12)), (13, ("exact", 13)), (14, ("exact", 13))])
def test_a_limit_counts_as_reached_only_if_there_are_more(limit, expected):
    result = puzzlelang.count(puzzlelang.blank_puzzle(puzzlelang.load_genre("slitherlink"), 2, 2), limit=limit)
    assert (result.status, result.count) == expected


def test_an_answer_that_the_evaluator_rejects_is_our_bug():
    with pytest.raises(InternalError, match="no verdict"):
        tasks.verified(example(), {"shaded": {SQUARES.cell(1, 1): 1}}, {})


@pytest.mark.parametrize(
    "caller",
    [
        pytest.param("print(verdict())", id="no main guard"),
        pytest.param("import asyncio\nasync def cell(): print(verdict())\nasyncio.run(cell())", id="event loop"),
        pytest.param(
            "import multiprocessing\nif __name__ == '__main__':\n    verdict()\n"
            "    with multiprocessing.get_context('spawn').Pool(1) as pool: print(*pool.map(verdict, [1]))",
            id="spawn",
        ),
        pytest.param(
            "import multiprocessing\nverdict()\n"
            "with multiprocessing.get_context('fork').Pool(1) as pool: print(*pool.map(verdict, [1]))",
            id="fork",
            marks=pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork"),
        ),
    ],
)
def test_the_library_works_for_any_caller(tmp_path, caller):
    script = tmp_path / "caller.py"
    script.write_text(SCRIPT + caller, "utf-8")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert done.stdout.split() == ["unique"], done.stderr

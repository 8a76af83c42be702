"""Endless work holds up nothing else, and ends when nobody waits for it."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

import pytest
from browsers import PATIENCE_SECONDS
from studio_samples import CAVE, ENDLESS

from puzzlelang.diagnostics import LimitError
from puzzlelang.studio.worker import in_worker

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="watches the studio's workers in /proc")
BOARD = {"rows": 6, "columns": 6}


def worker_seconds(studio):
    """The processor time of each of the studio's children."""
    seconds = {}
    for listing in Path(f"/proc/{studio.process.pid}/task").glob("*/children"):
        with suppress(OSError):
            for pid in listing.read_text().split():
                ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11]
                seconds[pid] = int(ticks) / os.sysconf("SC_CLK_TCK")
    return seconds


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def busy_worker(studio, before):
    """The worker that has since done far more than any needs to start."""
    return wait_for(lambda: next((p for p, now in worker_seconds(studio).items() if now > before.get(p, 0) + 1), None))


def test_hanging_up_kills_the_worker_and_others_are_served_meanwhile(studio):
    before = worker_seconds(studio)
    with closing(studio.send("solve", {"rules": {"text": ENDLESS}, "sketch": BOARD})):
        worker = busy_worker(studio, before)
        assert studio.ask("solve", rules={"text": CAVE}, sketch=BOARD)["status"] == "multiple"
        assert worker in worker_seconds(studio)
    wait_for(lambda: not Path(f"/proc/{worker}").exists())


def test_an_endless_job_of_the_studios_own_holds_up_no_other_and_is_killed():
    cancel, worker = Event(), in_worker(Event(), os.getpid)
    with ThreadPoolExecutor() as threads:
        endless = threads.submit(in_worker, cancel, signal.pause)
        try:
            wait_for(lambda: in_worker(Event(), os.getpid) != worker)
            assert not endless.done()
        finally:
            cancel.set()
        with pytest.raises(LimitError, match="stopped"):
            endless.result()
    assert not Path(f"/proc/{worker}").exists()


def test_ctrl_c_ends_the_studio_and_its_search(start_studio):
    with start_studio() as studio, closing(studio.send("solve", {"rules": {"text": ENDLESS}, "sketch": BOARD})):
        worker = busy_worker(studio, {})
        studio.process.send_signal(signal.SIGINT)
        assert studio.process.wait(PATIENCE_SECONDS) == 0
        assert not Path(f"/proc/{worker}").exists()


def test_a_search_past_the_timeout_gives_no_verdict(start_studio):
    with start_studio("--timeout", "0.1") as studio:
        reply = studio.ask("solve", rules={"text": ENDLESS}, sketch=BOARD)
    assert reply == {"error": {"message": "the search took over 0.1 s", "hint": "raise or leave out `--timeout`"}}

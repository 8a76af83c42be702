"""What only a real process shows: signals, pipes, a terminal, and files that change."""

import json
import os
import signal
import subprocess
import sys
from argparse import Namespace
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread

import pytest

from puzzlelang.cli import batch
from puzzlelang.cli.reports import Report

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")
PATIENCE = 60  # seconds, so that a fault fails a test and does not hang it
ENDLESS = "genre: lamps\nrows: 9\ncolumns: 9\n"  # 2**81 answers to count


@contextmanager
def started(*arguments: str, **streams):
    """The command in a process group of its own, which is killed afterwards."""
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **streams}
    if os.name == "posix":  # a background job's children would inherit its deafness to Ctrl-C
        settings["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [sys.executable, "-m", "puzzlelang", *arguments], start_new_session=True, **settings
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()


def next_line(stream) -> str:
    lines: SimpleQueue[str] = SimpleQueue()
    Thread(target=lambda: lines.put(stream.readline()), daemon=True).start()
    return lines.get(timeout=PATIENCE)


def assert_nothing_is_left(process: subprocess.Popen) -> None:
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


@posix
@pytest.mark.parametrize(
    ("jobs", "send", "number", "code", "farewell"),
    [
        ("1", "killpg", signal.SIGINT, 130, "interrupted\n"),
        ("2", "killpg", signal.SIGINT, 130, "interrupted\n"),
        ("2", "kill", signal.SIGTERM, 143, ""),
    ],
)
def test_a_signal_ends_every_search(folder, jobs, send, number, code, farewell):
    (folder / "endless.puzzle").write_text(ENDLESS)
    with started("count", "two.puzzle", *["endless.puzzle"] * 4, "--json", "--jobs", jobs) as process:
        assert json.loads(next_line(process.stdout))["count"] == 1
        getattr(os, send)(process.pid, number)
        assert process.communicate(timeout=PATIENCE) == ("", farewell)
        assert process.returncode == code
        assert_nothing_is_left(process)


@posix
def test_a_closed_pipe_ends_in_silence(folder):
    (folder / "endless.puzzle").write_text(ENDLESS)
    reader, writer = os.pipe()
    os.close(reader)
    with started("count", "two.puzzle", "endless.puzzle", "--jobs", "2", stdout=writer) as process:
        os.close(writer)
        assert process.communicate(timeout=PATIENCE)[1] == ""
        assert process.returncode == 141
        assert_nothing_is_left(process)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_message(folder):
    with Path("/dev/full").open("w") as full, started("genres", stdout=full) as process:
        assert (
            process.communicate(timeout=PATIENCE)[1] == "error: the output cannot be written: no space left on device\n"
        )
        assert process.returncode == 2


@posix
def test_a_terminal_gets_a_progress_bar(folder, monkeypatch):
    import pty
    import select

    monkeypatch.setenv("TERM", "xterm")
    (folder / "endless.puzzle").write_text(ENDLESS)
    screen, terminal = pty.openpty()
    with started("count", "two.puzzle", "endless.puzzle", stderr=terminal):
        shown = b""
        while b"1/2" not in shown and select.select([screen], [], [], PATIENCE)[0]:
            shown += os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)
    assert b"\r[############------------] 1/2" in shown


def test_watch_follows_the_puzzle_and_its_spec(folder):
    def save(name: str, text: str) -> None:
        (folder / "draft").write_text(text)
        (folder / "draft").replace(folder / name)

    spec = (folder / "lamps.rules").read_text()
    with started("solve", "one.puzzle", "--watch", "--json") as process:

        def status() -> str:
            return json.loads(next_line(process.stdout))["status"]

        assert status() == "multiple"
        save("one.puzzle", "genre: lamps\nclues:\n. 0 .\n\n")
        assert status() == "unique"
        save("lamps.rules", spec + "rule lit")
        assert status() == "error"
        save("lamps.rules", spec + 'rule lit "Something is shaded." some(shaded)')
        assert status() == "none"


def test_a_cancelled_search_gives_no_stale_outcome():
    cancel, options = Event(), Namespace(jobs=1, timeout=None, threads=1, memory=None)

    def work(puzzle, limits) -> Report:
        if puzzle.name == "b":
            limits["cancel"].set()
        return Report("done")

    outcomes = batch.outcomes_of("abc", lambda name: Namespace(name=name, warnings=()), work, options, cancel)
    assert [outcome.source for outcome in outcomes] == ["a"]


def test_jobs_read_only_a_bounded_way_ahead():
    read, options = [], Namespace(jobs=2, timeout=None, threads=1, memory=None)
    sources = list(map(str, range(2000)))
    outcomes = batch.outcomes_of(
        sources, lambda name: read.append(name) or Namespace(warnings=()), lambda *_: Report("done"), options
    )
    for done, outcome in enumerate(outcomes):
        assert outcome.source == str(done) and len(read) < done + 300
    assert len(read) == 2000

"""Starts, reuses and kills worker processes. Nothing else can stop clingo while it grounds."""

from __future__ import annotations

import atexit
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlelang.diagnostics import LimitError
from puzzlelang.support import resources
from puzzlelang.support.limits import DEFAULT_MEMORY_BYTES
from puzzlelang.workers import fork, wire

if TYPE_CHECKING:
    from subprocess import Popen

_POLL_SECONDS = 0.05
_START = "import sys; sys.path[:] = sys.argv[1:]; from puzzlelang.workers.worker import serve; serve()"


class Budget(NamedTuple):
    """What a task may use: seconds, bytes of memory, and the time until `cancel` is set."""

    timeout: float | None = None
    memory: int | None = DEFAULT_MEMORY_BYTES
    cancel: threading.Event | None = None


class OutOfMemory(LimitError):
    """The worker ran out of memory, or died, which is nearly always the same."""


def run(task: str, arguments: tuple[Any, ...], budget: Budget, pool: str = "") -> Iterator[Any]:
    """What the generator function `module:name` yields in a worker.

    Raises `TimeoutError` when the time is up or the task is cancelled, and any `PuzzlelangError` of the task. Unless
    the task runs to its end, its worker is killed. A named `pool` has workers of its own, which no search can take.
    """
    deadline = None if budget.timeout is None else time.monotonic() + budget.timeout
    worker, reusable = _take(pool), False
    try:
        worker.send((task, arguments, budget.memory))
        while True:
            kind, content = worker.receive(deadline, budget.cancel)
            if kind == "item":
                yield content
            elif kind == "done":
                reusable = content
                return
            elif kind == "error":
                raise content
            else:
                limit = f"the {budget.memory // 2**20} MB of memory allowed" if budget.memory else "memory"
                cause = f"ran out of {limit}" if kind == "memory" else f"ended abruptly, perhaps out of {limit}"
                raise OutOfMemory(f"the search {cause}", hint="raise `--memory`, or simplify the costliest rule")
    finally:
        _give_back(worker, reusable, pool)


def warm_up(own_process: bool = False, workers: int = 1) -> None:
    """Starts that many idle workers, which get ready while this process reads its input.

    If the process is our own and has only just begun, they may be copies of it.
    """
    for worker in [_take(as_copy=own_process and fork.is_safe()) for _ in range(workers)]:
        _give_back(worker, True)


def expect_compiling() -> None:
    """Has a worker that is waiting load the compiler, while this process is still checking a new genre."""
    with _lock:
        for worker in _idle.get("", [])[-1:]:
            if not worker.used:
                worker.send(None)


@atexit.register
def stop_workers() -> None:
    with _lock:
        workers = list(_alive)
        _idle.clear()
    for worker in workers:
        worker.kill()


class _Worker:
    def __init__(self, process: Popen[bytes] | fork.ForkedProcess) -> None:
        self.process = process
        self.used = False
        self.replies: SimpleQueue[bytes | None] = SimpleQueue()

    def send(self, message: object) -> None:
        assert self.process.stdin
        if not self.used:  # no sooner, as a process with threads cannot fork further workers
            threading.Thread(target=self._listen, daemon=True).start()
        self.used = True
        with suppress(OSError, ValueError):  # a dead worker shows in `receive`
            wire.send(self.process.stdin, message)

    def receive(self, deadline: float | None, cancel: threading.Event | None) -> tuple[str, Any]:
        while True:
            left = _POLL_SECONDS if deadline is None else deadline - time.monotonic()
            if left <= 0 or (cancel and cancel.is_set()):
                raise TimeoutError
            with suppress(Empty):
                data = self.replies.get(timeout=min(left, _POLL_SECONDS))
                reply: tuple[str, Any] = ("died", None) if data is None else pickle.loads(data)
                return reply

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        with _lock:
            _alive.discard(self)
        assert self.process.stdin and self.process.stdout
        with suppress(OSError):
            self.process.stdin.close()
        if not self.used:
            self.process.stdout.close()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            while (data := wire.receive(stream)) is not None:
                self.replies.put(data)
        self.replies.put(None)


_lock = threading.Lock()
_alive: set[_Worker] = set()
_idle: dict[str, list[_Worker]] = {}


def _take(pool: str = "", as_copy: bool = False) -> _Worker:
    with _lock:
        worker = _idle[pool].pop() if _idle.get(pool) else None
    if worker is None:
        return _start(as_copy)
    if worker.process.poll() is not None:
        worker.kill()
        return _take(pool, as_copy)
    return worker


def _start(as_copy: bool) -> _Worker:
    if as_copy:
        worker = _Worker(fork.ForkedProcess())
    else:
        from subprocess import DEVNULL, PIPE, Popen

        command = [sys.executable, "-S", "-P", "-c", _START, *map(os.fspath, sys.path), str(resources.PACKAGE.parent)]
        worker = _Worker(Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL))
    with _lock:
        _alive.add(worker)
    return worker


def _give_back(worker: _Worker, reusable: bool, pool: str = "") -> None:
    if not reusable:
        worker.kill()
        return
    with _lock:
        _idle.setdefault(pool, []).append(worker)


def _disown() -> None:
    """A forked child must leave its parent's workers alone."""
    global _lock
    _lock = threading.Lock()
    _alive.clear()
    _idle.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown)

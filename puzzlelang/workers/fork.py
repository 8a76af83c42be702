"""Starts a worker as a copy of this process, which saves it the imports that both need."""

from __future__ import annotations

import os
import signal
import sys
import threading
from importlib import import_module


def is_safe() -> bool:
    """On Linux alone, without other threads, and unless a pipe would land on a standard stream that is closed."""
    return sys.platform == "linux" and threading.active_count() == 1 and None not in (sys.stdin, sys.stdout, sys.stderr)


class ForkedProcess:
    """As much of `subprocess.Popen` as the pool uses."""

    def __init__(self) -> None:
        assert sys.platform == "linux"
        import_module("puzzlelang.evaluator")
        import_module("puzzlelang.support.cache")
        (requests, to_worker), (from_worker, replies) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                for source, target in ((requests, 0), (replies, 1), (os.open(os.devnull, os.O_WRONLY), 2)):
                    os.dup2(source, target)
                os.closerange(3, max(to_worker, replies) + 1)  # those to earlier workers too
                import_module("puzzlelang.workers.worker").serve()
            finally:
                os._exit(1)
        os.close(requests)
        os.close(replies)
        self.stdin, self.stdout = os.fdopen(to_worker, "wb"), os.fdopen(from_worker, "rb")
        self._status: int | None = None
        self._lock = threading.Lock()

    def poll(self) -> int | None:
        return self._reap(os.WNOHANG)

    def wait(self) -> int | None:
        return self._reap(0)

    def kill(self) -> None:
        with self._lock:
            if self._status is None:  # once it is reaped, its number may be another process's
                os.kill(self.pid, signal.SIGKILL)

    def _reap(self, flags: int) -> int | None:
        with self._lock:
            if self._status is None:
                pid, status = os.waitpid(self.pid, flags)
                self._status = status if pid else None
            return self._status

"""The loop of a worker process: takes a task, and sends back what it yields."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterator
from importlib import import_module
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO

from puzzlelang.diagnostics import InternalError, PuzzlelangError
from puzzlelang.support.limits import allow_nesting
from puzzlelang.workers import wire

# clingo never frees a symbol, so a worker retires once it has done this much.
_MOST_TASKS = 1000
_MOST_BYTES = 500 * 2**20


def ease_garbage_collection() -> None:
    """Tasks build many objects that live to the end. Python's default would go through them over and over."""
    gc.freeze()
    gc.set_threshold(50_000)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    allow_nesting()
    replies, sys.stdout = os.fdopen(1, "wb", closefd=False), sys.stderr
    requests: SimpleQueue[bytes] = SimpleQueue()
    # Before any thread reads: on Windows, loading a library such as clingo hangs while standard input is being read.
    tasks = import_module("puzzlelang.solver.tasks")
    threading.Thread(target=_listen, args=(_private_input(), requests), daemon=True).start()
    ease_garbage_collection()
    for done in count(1):
        if (request := requests.get()) == pickle.dumps(None):  # from `expect_compiling`
            import_module("puzzlelang.compiler.pipeline")
            continue
        for reply in _perform(request):
            wire.send(replies, reply)
        wire.send(replies, ("done", done < _MOST_TASKS and _peak_bytes() < _MOST_BYTES))
        tasks.between_tasks()


def _private_input() -> BinaryIO:
    """The parent's requests, moved off standard input, so that libraries which load later cannot hang on it either."""
    stream = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return stream


def _listen(stream: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """Ends the process when its parent goes, even in the middle of grounding."""
    while (request := wire.receive(stream)) is not None:
        requests.put(request)
    os._exit(0)


def _perform(request: bytes) -> Iterator[tuple[str, object]]:
    try:
        task, arguments, memory = pickle.loads(request)
        module, name = task.split(":")
        function = getattr(import_module(module), name)
        _limit_memory(memory)
        for item in function(*arguments):
            yield "item", item
    except MemoryError:
        _limit_memory(None)
        yield "memory", None
    except PuzzlelangError as error:
        yield "error", error
    except Exception as error:
        from traceback import extract_tb

        place = extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__} in {place.name}: {error}"
        yield "error", InternalError(f"a bug in puzzlelang ({cause})", hint="please report it, with these files")


def _limit_memory(limit: int | None) -> None:
    if sys.platform == "linux":  # elsewhere the system does not enforce it
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        allowed = [each for each in (limit, ceiling) if each not in (None, resource.RLIM_INFINITY)]
        resource.setrlimit(resource.RLIMIT_DATA, (min(filter(None, allowed), default=ceiling), ceiling))


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)

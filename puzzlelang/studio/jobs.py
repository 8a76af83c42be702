"""The long tools that are running. The page names each, so that it can ask for its progress, or stop it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

_running: dict[str, Job] = {}


class Job(Event):
    """Set once it is stopped, or its page has hung up. `note` tells of its progress."""

    def __init__(self, hung_up: Event) -> None:
        super().__init__()
        self.hung_up, self.note = hung_up, ""

    def is_set(self) -> bool:
        return super().is_set() or self.hung_up.is_set()


@contextmanager
def running(name: str, hung_up: Event) -> Iterator[Job]:
    _running[name] = job = Job(hung_up)
    try:
        yield job
    finally:
        _running.pop(name, None)


def note_of(name: str) -> str:
    return job.note if (job := _running.get(name)) else ""


def stop(name: str) -> bool:
    """Ends the job, which then replies with what it has. Says whether there was such a job."""
    if job := _running.get(name):
        job.set()
    return job is not None

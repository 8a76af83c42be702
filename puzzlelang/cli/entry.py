"""Picks the command, runs it, and ends cleanly whatever happens."""

from __future__ import annotations

import os
import signal
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from puzzlelang.cli import console
from puzzlelang.cli.commands import COMMANDS
from puzzlelang.cli.failures import as_error
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean, printable

# What a shell reports for a process that these signals end.
_INTERRUPTED, _PIPE_CLOSED, _TERMINATED = 130, 141, 143


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, by default the process's own, and returns its exit code.

    Every way out unwinds, which ends any search; idle workers are stopped when the process exits.
    """
    console.prepare()
    try:
        with _ending_on_termination(), _printing_warnings():
            return _dispatch(list(sys.argv[1:] if arguments is None else arguments), arguments is None)
    except SystemExit as stop:
        code, farewell = int(stop.code or 0), ""
    except KeyboardInterrupt:
        code, farewell = _INTERRUPTED, "interrupted"
    except console.OutputClosed:
        code, farewell = _PIPE_CLOSED, ""
    except Exception as exception:
        error = as_error(exception)
        code, farewell = error.exit_code, str(error)
    if farewell:
        with suppress(KeyboardInterrupt):
            console.warn(farewell)
    return code


def _dispatch(arguments: list[str], own_process: bool) -> int:
    if not arguments:
        console.warn(_overview())
        return PuzzlelangError.exit_code
    name, *rest = arguments
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("-h", "--help", "help"):
        console.say(_overview())
        return 0
    if name == "--version":
        from importlib.metadata import version

        console.say(f"puzzlelang {version('puzzlelang')}")
        return 0
    if name not in COMMANDS:
        usual = f"did you mean `puzzlelang solve {name}`?" if "." in name else "see `puzzlelang --help`"
        raise PuzzlelangError(f"there is no command `{name}`", hint=did_you_mean(name, COMMANDS, usual))
    return _run(name, rest, own_process)


def _run(name: str, arguments: list[str], own_process: bool) -> int:
    """The first worker starts before anything slow is imported, and the others once the arguments say how many."""
    searches = COMMANDS[name].searches and not {"-h", "--help"} & set(arguments)
    if searches:
        from puzzlelang.workers import warm_up

        warm_up(own_process)
    from puzzlelang.cli.parser import parser_for
    from puzzlelang.cli.paths import refuse_replacing_inputs

    options = parser_for(name).parse_intermixed_args(arguments)
    refuse_replacing_inputs(options)
    if searches and options.jobs > 1:
        warm_up(own_process, min(options.jobs, os.cpu_count() or 1))
    return int(options.run(options))


def _overview() -> str:
    return "\n".join(
        [
            "usage: puzzlelang COMMAND ...",
            "",
            "Write a logic puzzle's rules; get a solver and a verdict on uniqueness.",
            "",
            "commands:",
            *(f"  {name:10}{command.summary}" for name, command in COMMANDS.items()),
            "",
            "`puzzlelang COMMAND --help` gives a command's options and examples. To begin:",
            "  puzzlelang new my-cave --from cave",
            "  puzzlelang solve my-cave.puzzle",
        ]
    )


@contextmanager
def _printing_warnings() -> Iterator[None]:
    """Prints the library's warnings as our own, without the line of Python that raised them."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: console.warn(printable(f"warning: {message}"))
        yield


@contextmanager
def _ending_on_termination() -> Iterator[None]:
    """Turns a polite kill into an exit that unwinds, so that no search and no draft file is left behind."""
    try:
        before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))
    except ValueError:  # not the main thread
        before = None
    try:
        yield
    finally:
        if before is not None:
            signal.signal(signal.SIGTERM, before)

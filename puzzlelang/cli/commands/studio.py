"""Opens the editor in the browser: rules and puzzle side by side, with the verdict on every change.

It prints the page's address, and runs until Ctrl-C. It listens on this computer only.
"""

from __future__ import annotations

import json
import re
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from importlib.util import find_spec
from threading import Thread

from puzzlelang.cli import arguments, console
from puzzlelang.cli.inputs import Inputs, changes
from puzzlelang.diagnostics import PuzzlelangError

EXAMPLES = (
    "puzzlelang studio",
    "puzzlelang studio masyu",
    "puzzlelang studio my.rules my.puzzle --port 8000 --no-browser",
)


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser, "[GENRE] [PUZZLE]")
    parser.add_argument("--port", type=_port, metavar="N", help="listen on this port, or with 0 on any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    arguments.add_search(parser)


def run(options: Namespace) -> int:
    if not all(map(find_spec, ("starlette", "uvicorn"))):
        hint = 'in the project\'s folder, run: python -m pip install ".[studio]"'
        raise PuzzlelangError("the studio needs the `studio` extra", hint=hint)
    from puzzlelang.studio import server
    from puzzlelang.studio.calls import Limits
    from puzzlelang.studio.opening import opening_of

    inputs = Inputs.of(options, least=0, most=1)
    opening = opening_of(
        inputs.genre_source,
        next(iter(inputs.sources), None),
        ignore_drawings=options.ignore_drawings,
        **changes(options),
    )

    def announce(address: str) -> None:
        console.say(json.dumps({"status": "running", "address": address}) if options.json else address)
        console.warn("The studio is running at that address. Ctrl-C stops it.")
        if not options.no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()  # some browsers do not return

    with server.listen(options.port) as listener, suppress(KeyboardInterrupt):
        if options.port is None and listener.getsockname()[1] != server.USUAL_PORT:
            console.warn(
                f"Port {server.USUAL_PORT} is in use, so the work that the browser keeps for it will not show."
            )
        server.serve(listener, opening, Limits(options.timeout, options.threads, options.memory), announce)
    return 0


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > 65535:
        raise ArgumentTypeError(f"`{text}` is not a port; give a number from 0 to 65535")
    return int(text)

"""Opens the editor in the browser: rules and puzzle side by side, with the verdict on every change.

It keeps your genres and puzzles as files in FOLDER, by default in `puzzlelang-shelf` in your home folder, and copies
there what you name. It prints the page's address, and runs until Ctrl-C. It listens on this computer only.
"""

from __future__ import annotations

import json
import os
import re
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from importlib.util import find_spec
from os.path import isdir
from pathlib import Path
from threading import Thread

from puzzlelang.cli import arguments, console
from puzzlelang.cli.inputs import changes, is_genre, refuse_misspelt_genre
from puzzlelang.cli.paths import expanded
from puzzlelang.diagnostics import PuzzlelangError, printable

EXAMPLES = (
    "puzzlelang studio",
    "puzzlelang studio masyu",
    "puzzlelang studio my-puzzles/",
    "puzzlelang studio my.rules my.puzzle --port 8000 --no-browser",
)


def configure(parser: ArgumentParser) -> None:
    inputs = "shipped genres, .rules and puzzle files, links, and at most one FOLDER; end a new one with a slash"
    arguments.add_puzzles(parser, "[FOLDER] [GENRE...] [PUZZLE...]", inputs)
    parser.add_argument("--port", type=_port, metavar="N", help="listen on this port, or with 0 on any free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    arguments.add_search(parser)


def run(options: Namespace) -> int:
    if not all(map(find_spec, ("starlette", "uvicorn", "markdown_it"))):
        hint = 'in the project\'s folder, run: python -m pip install ".[studio]"'
        raise PuzzlelangError("the studio needs the `studio` extra", hint=hint)
    from puzzlelang.studio import server
    from puzzlelang.studio.request import SearchLimits
    from puzzlelang.studio.shelf.folder import Shelf
    from puzzlelang.studio.shelf.startup import startup_of

    folders = [each for each in options.inputs if _is_folder(each)]
    if len(folders) > 1:
        raise PuzzlelangError("the studio keeps its work in one folder", hint="name only one")
    folder = Path(folders[0] if folders else os.environ.get("PUZZLELANG_SHELF") or Path.home() / "puzzlelang-shelf")
    named = [source for each in options.inputs if each not in folders for source in expanded(each)]
    genres, puzzles = [each for each in named if is_genre(each)], [each for each in named if not is_genre(each)]
    for source in puzzles:
        refuse_misspelt_genre(source)
    shelf = Shelf(folder.resolve())
    startup = startup_of(shelf, genres, puzzles, ignore_drawings=options.ignore_drawings, **changes(options))

    def announce(address: str) -> None:
        console.say(json.dumps({"status": "running", "address": address}) if options.json else address)
        console.warn(printable(f"The studio is running at that address, with its shelf in {folder}. Ctrl-C stops it."))
        if not options.no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()  # some browsers do not return

    with server.listen(options.port) as listener, suppress(KeyboardInterrupt):
        server.serve(listener, startup, SearchLimits(options.timeout, options.threads, options.memory), announce)
    return 0


def _is_folder(argument: str) -> bool:
    """A folder that is not there yet, or that has a genre's name, is written with a slash at its end."""
    is_new = argument.endswith(("/", os.sep)) and "?" not in argument and "#" not in argument  # a link may end so too
    return is_new or (isdir(argument) and not is_genre(argument))  # noqa: PTH112 (never raises)


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > 65535:
        raise ArgumentTypeError(f"`{text}` is not a port; give a number from 0 to 65535")
    return int(text)

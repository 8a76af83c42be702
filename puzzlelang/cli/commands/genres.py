"""Lists the shipped genres and modifiers, or shows one genre's rules, file format and example."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from puzzlelang import api
from puzzlelang.checker import catalog
from puzzlelang.cli import arguments, console
from puzzlelang.cli.companions import puzzles_of
from puzzlelang.cli.inputs import changes
from puzzlelang.diagnostics import PuzzlelangError, printable
from puzzlelang.drawing.views import View
from puzzlelang.formats import describe_format
from puzzlelang.support.decoding import read_text

EXAMPLES = ("puzzlelang genres", "puzzlelang genres cave", "puzzlelang genres tapa --with torus")


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [GENRE] [options]"
    parser.add_argument("genre", nargs="?", metavar="GENRE", help="a shipped genre or modifier, or a .rules file")
    arguments.add_changes(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    if options.genre is None:
        if any(changes(options).values()):
            raise PuzzlelangError("there is no genre to change", hint="name one, as in `puzzlelang genres cave`")
        _list_all(options.json)
    elif modifier := next((entry for entry in catalog.modifiers() if entry.name == options.genre), None):
        text = read_text(modifier.path)
        line = {**_entry_json(modifier, "modifier"), "spec": text}
        console.say(json.dumps(line) if options.json else f"{text}\nStack it on a genre with `--with {modifier.name}`.")
    else:
        _describe(options)
    return 0


def _entry_json(entry: catalog.Entry, kind: str) -> dict[str, object]:
    return {"name": entry.name, "kind": kind, "title": entry.title, "aliases": entry.aliases}


def _list_all(as_json: bool) -> None:
    kinds = {"genre": catalog.genres(), "modifier": catalog.modifiers()}
    if as_json:
        console.say("\n".join(json.dumps(_entry_json(entry, kind)) for kind in kinds for entry in kinds[kind]))
        return
    width = 2 + max(len(entry.name) for entries in kinds.values() for entry in entries)
    lines = []
    for heading, entries in zip(("Genres:", "Modifiers, for `--with`:"), kinds.values(), strict=True):
        also = [f" (also {', '.join(entry.aliases)})" * bool(entry.aliases) for entry in entries]
        lines += [heading, *(f"  {e.name:{width}}{e.title}{more}" for e, more in zip(entries, also, strict=True)), ""]
    console.say("\n".join([*lines, "`puzzlelang genres NAME` shows the rules, the file format and an example."]))


def _describe(options: Namespace) -> None:
    genre = api.load_genre(options.genre, **changes(options))
    spec = catalog.spec_path(options.genre)
    example = next(iter(puzzles_of(spec, genre)), None)
    if options.json:
        line = {"name": genre.name, "kind": "genre", "title": genre.title, "aliases": genre.aliases}
        rules = [{"name": rule.name, "sentence": rule.sentence} for rule in genre.rules]
        texts = {"format": describe_format(genre), "spec": read_text(spec), "example": example and read_text(example)}
        console.say(json.dumps({**line, "rules": rules, **texts}))
        return
    width = max((len(rule.name) for rule in genre.rules), default=0) + 2
    lines = [genre.title + f" (also {', '.join(genre.aliases)})" * bool(genre.aliases), ""]
    lines += [f"  {rule.name:{width}}{rule.sentence}" for rule in genre.rules]
    lines += ["", *describe_format(genre).splitlines(), "", *_quoted("The spec", spec)]
    console.say("\n".join(map(printable, [*lines, *(_quoted("An example", example) if example else ())])))
    if example:
        console.say(console.picture([View(api.read_puzzle(example, genre))]))


def _quoted(heading: str, path: Path) -> list[str]:
    return [f"{heading}, {path}:", *(f"  {line}".rstrip() for line in read_text(path).rstrip().split("\n")), ""]

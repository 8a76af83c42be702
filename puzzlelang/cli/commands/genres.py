"""Lists the shipped genres and modifiers, or shows one genre's rules, file format and example."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from puzzlelang import api
from puzzlelang.checker import catalog
from puzzlelang.cli import arguments, console
from puzzlelang.cli.inputs import announce, changes
from puzzlelang.cli.spec_puzzles import puzzles_of
from puzzlelang.diagnostics import PuzzlelangError, did_you_mean, printable
from puzzlelang.drawing.views import View
from puzzlelang.formats import describe_format
from puzzlelang.support.files import read_text

EXAMPLES = (
    "puzzlelang genres",
    'puzzlelang genres --kind loop --search "turn circle"',
    "puzzlelang genres cave",
    "puzzlelang genres tapa --with torus",
)


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [GENRE] [options]"
    parser.add_argument("genre", nargs="?", metavar="GENRE", help="a shipped genre or modifier, or a .rules file")
    parser.add_argument("--kind", help="list only the genres of this kind, such as loop or shading")
    parser.add_argument(
        "--search", default="", metavar="WORDS", help="list only the genres with these words in their names or rules"
    )
    arguments.add_changes(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    if options.genre is None:
        if any(changes(options).values()):
            raise PuzzlelangError("there is no genre to change", hint="name one, as in `puzzlelang genres cave`")
        _list(options)
    elif options.search or options.kind:
        raise PuzzlelangError("`--kind` and `--search` narrow the list of genres", hint=f"leave out `{options.genre}`")
    elif modifier := next((entry for entry in catalog.modifiers() if entry.name == options.genre), None):
        text = read_text(modifier.path)
        line = {**_entry_json(modifier, "modifier"), "spec": text}
        console.say(json.dumps(line) if options.json else f"{text}\nStack it on a genre with `--with {modifier.name}`.")
    else:
        _describe(options)
    return 0


def _entry_json(entry: catalog.Summary, kind: str) -> dict[str, object]:
    names = {"name": entry.name, "kind": kind, "title": entry.title, "aliases": entry.aliases}
    return {**names, "kinds": entry.kinds, "inventor": entry.inventor}


def _list(options: Namespace) -> None:
    kinds = sorted({kind for entry in catalog.genres() for kind in entry.kinds})
    if options.kind and options.kind not in kinds:
        hint = did_you_mean(options.kind, kinds, f"the kinds are {', '.join(kinds)}")
        raise PuzzlelangError(f"there is no kind of genre called `{options.kind}`", hint=hint)
    genres = catalog.search(options.search, options.kind)
    modifiers = () if options.search or options.kind else catalog.modifiers()
    if options.json:
        for kind, entries in (("genre", genres), ("modifier", modifiers)):
            for entry in entries:
                console.say(json.dumps(_entry_json(entry, kind)))
        return
    if not genres:
        console.say("No shipped genre matches. Try fewer words.")
        return
    groups: dict[str, list[catalog.Summary]] = {}
    for entry in genres:
        main_kind = options.kind or entry.kinds[0]
        groups.setdefault(f"{main_kind.capitalize()} genres:", []).append(entry)
    groups = dict(sorted(groups.items()))
    if modifiers:
        groups["Modifiers, for `--with`:"] = list(modifiers)
    width = 2 + max(len(entry.name) for entry in (*genres, *modifiers))
    lines = []
    for heading, group in groups.items():
        lines += [heading, *(f"  {entry.name:{width}}{_titles(entry)}" for entry in group), ""]
    console.say("\n".join([*lines, "`puzzlelang genres NAME` shows the rules, the file format and an example."]))


def _titles(entry: catalog.Summary) -> str:
    return f"{entry.title} (also {', '.join(entry.aliases)})" if entry.aliases else entry.title


def _describe(options: Namespace) -> None:
    genre = announce(api.load_genre(options.genre, **changes(options)))
    spec = catalog.spec_path(options.genre)
    entry = catalog.summary_of(spec)
    example = next(iter(puzzles_of(spec, genre)), None)
    if options.json:
        line = _entry_json(entry, "genre")
        rules = [{"name": rule.name, "sentence": rule.sentence} for rule in genre.rules]
        texts = {"format": describe_format(genre), "spec": read_text(spec), "example": example and read_text(example)}
        console.say(json.dumps({**line, "rules": rules, "notes": genre.notes, **texts}))
        return
    width = max((len(rule.name) for rule in genre.rules), default=0) + 2
    credit = f", invented by {entry.inventor}" if entry.inventor else ""
    lines = [_titles(entry) + credit, ""]
    lines += [f"  {rule.name:{width}}{rule.sentence}" for rule in genre.rules]
    lines += [f"  {'':{width}}{note}" for note in genre.notes]
    lines += ["", *describe_format(genre).splitlines(), "", *_quoted("The spec", spec)]
    console.say("\n".join(map(printable, [*lines, *(_quoted("An example", example) if example else ())])))
    if example:
        console.say(console.picture([View(api.read_puzzle(example, genre))]))


def _quoted(heading: str, path: Path) -> list[str]:
    return [f"{heading}, {path}:", *(f"  {line}".rstrip() for line in read_text(path).rstrip().split("\n")), ""]

"""Starts NAME.rules and NAME.puzzle: a small genre to rewrite, or a variant of another genre."""

from __future__ import annotations

import json
import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import count
from os.path import lexists
from pathlib import Path

from puzzlelang import api
from puzzlelang.checker.catalog import hiding, spec_path
from puzzlelang.checker.snippets import keyword_of, rule_text, spec_name
from puzzlelang.cli import arguments, console
from puzzlelang.cli.inputs import changes
from puzzlelang.cli.spec_puzzles import puzzles_of
from puzzlelang.diagnostics import PuzzlelangError, Span, printable
from puzzlelang.formats import write_puzzle
from puzzlelang.model.genre import Genre
from puzzlelang.support import resources
from puzzlelang.support.files import write_whole

EXAMPLES = (
    "puzzlelang new lanterns",
    "puzzlelang new narrow-cave --from cave --rule 'no_2x2(cave)'",
)

_BLANK_SIDE = 5


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s NAME [--from GENRE] [options]"
    parser.add_argument("name", metavar="NAME", help="the name of the new files, which may begin with a folder")
    parser.add_argument("--from", dest="parent", metavar="GENRE", help="a shipped genre or a .rules file to extend")
    arguments.add_changes(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    folder, name = Path(options.name).parent, Path(options.name).name.removesuffix(".rules")
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        hint = "use up to 60 letters, digits and hyphens, as in `narrow-cave`"
        raise PuzzlelangError(f"`{options.name}` cannot name a genre", hint=hint)
    spec, puzzle = folder / f"{name}.rules", folder / f"{name}.puzzle"
    for path in (spec, puzzle):
        if lexists(path):
            raise PuzzlelangError("this file already exists", Span(str(path)), "choose another name, or delete it")
    if options.parent:
        spec_text, puzzle_text = _variant(spec, options)
    elif any(changes(options).values()):
        raise PuzzlelangError("there is no genre to change", hint="name one, as in `--from cave`")
    else:
        spec_text, puzzle_text = _starter(name)
    write_whole(spec, spec_text.encode())
    try:
        write_whole(puzzle, puzzle_text.encode())
    except BaseException:
        spec.unlink()
        raise
    if warning := hiding(spec):
        console.warn(printable(f"warning: {warning}"))
    if options.json:
        line = {"status": "done", "spec": str(spec), "puzzle": str(puzzle)}
        console.say(json.dumps(line | {"warnings": [warning]} if warning else line))
    else:
        console.say(printable(f"Wrote {spec} and {puzzle}. To see the verdict each time that you save one:"))
        console.say(printable(f"  puzzlelang solve {puzzle} --watch"))
    return 0


def _title(name: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in re.split("[-_]+", name)).strip() or name


def _starter(name: str) -> tuple[str, str]:
    """The template for shading, under that name. The first line of each of its files has its own name."""
    spec, puzzle = (
        (resources.TEMPLATES / f"shading{ending}").read_text("utf-8").partition("\n")[2]
        for ending in (".rules", ".puzzle")
    )
    return f'genre "{_title(name)}"\n{spec}', f"genre: {name}\nexpect: unique\n{puzzle}"


def _variant(spec: Path, options: Namespace) -> tuple[str, str]:
    parent_spec, parent = spec_path(options.parent), api.load_genre(options.parent)
    if parent_spec.stem == spec.stem:
        raise PuzzlelangError("a variant needs a name of its own", hint=f"try `my-{spec.stem}`")
    if options.parent.lower().endswith(".rules") and parent_spec.resolve().parent != spec.resolve().parent:
        hint = f"name the new one `{parent_spec.parent / spec.stem}`"
        raise PuzzlelangError("a spec can extend only a shipped genre or a spec in its own folder", hint=hint)
    api.load_genre(options.parent, **changes(options))  # a fault in an option is reported as that option's
    inherited = api.load_genre(options.parent, modifiers=options.modifiers)
    text = _variant_spec(spec.stem, parent_spec.stem, inherited, options)
    genre = api.parse_genre(text, str(spec), folder=spec.parent)
    if not (examples := puzzles_of(parent_spec, parent)):
        return text, f"genre: {spec.stem}\nrows: {_BLANK_SIDE}\ncolumns: {_BLANK_SIDE}\n"
    example = api.read_puzzle(examples[0], parent, parameters=dict(options.parameters))
    keeps_verdict = "expect" in example.metadata and not any(changes(options).values())
    metadata = {"expect": example.metadata["expect"]} if keeps_verdict else {}
    return text, write_puzzle(replace(example, genre=genre, metadata=metadata), spec.parent)


def _variant_spec(name: str, parent: str, inherited: Genre, options: Namespace) -> str:
    stack = " with " + ", ".join(spec_name(Path(each).stem) for each in options.modifiers) if options.modifiers else ""
    lines = [f'genre "{_title(name)}" extends {spec_name(parent)}{stack}', "", "// It inherits these:"]
    for rule in inherited.rules:
        lines.append(printable(f'//   {keyword_of(inherited, rule.name)} {rule.name} "{rule.sentence}"'))
    lines += [
        '// Add a rule with `rule NAME "Its sentence." STATEMENT`. Change one with `replace rule NAME ...`,',
        f"// or remove it with `drop rule NAME`. `puzzlelang genres {options.parent}` shows how they are written.",
        "",
        *(f"drop {keyword_of(inherited, rule)} {rule}" for rule in options.without),
    ]
    taken = {rule.name for rule in inherited.rules}
    free_names = (f"extra_{number}" for number in count(1) if f"extra_{number}" not in taken)
    lines += map(rule_text, free_names, options.rules)
    return "\n".join(lines).rstrip() + "\n"

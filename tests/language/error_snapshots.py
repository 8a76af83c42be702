"""Reads, runs and rewrites the cases in errors/. To accept changed messages, run this file and read the diff.

A case starts with `=== title`, followed by the text of `mine.rules`. Lines that start with `@` add to it:

    @file NAME    the lines below are another file in the same folder
    @puzzle       the lines below are a puzzle to read
    @with NAME, @without RULE, @rule STATEMENT    as on the command line

`--- exit N` ends the input, and the full message follows. Long inputs are spelt with Jinja, in `<< >>` and `<% %>`.
"""

import re
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from jinja2 import Environment

import puzzlelang
from puzzlelang.support import resources

FILES = sorted(Path(__file__).with_name("errors").glob("*.txt"))
TEMPLATES = Environment("<%", "%>", "<<", ">>", "<#", "#>", keep_trailing_newline=True)


class Case(NamedTuple):
    title: str
    text: str
    outcome: str


def cases_in(path):
    for chunk in re.split(r"(?m)^=== ", path.read_text("utf-8"))[1:]:
        title, _, rest = chunk.partition("\n")
        text, *outcome = re.split(r"(?m)^--- ", rest, maxsplit=1)
        yield Case(title, text.rstrip("\n") + "\n", "".join(outcome).rstrip("\n"))


def run(text):
    """Loads the genre and reads the puzzle in a folder of their own. Returns the error, if there is one."""
    rules, *extras = re.split(r"(?m)^@(?=file|puzzle|with|rule)", TEMPLATES.from_string(text).render())
    files, flags = {"mine.rules": rules}, {"with": [], "without": [], "rule": []}
    for extra in extras:
        head, _, body = extra.partition("\n")
        word, _, value = head.partition(" ")
        if word in flags:
            flags[word].append(value)
        else:
            files[value or "mine.puzzle"] = body
    with TemporaryDirectory() as folder, chdir(folder):
        for name, body in files.items():
            Path(name).write_text(body, "utf-8", newline="\n")
        changes = {"modifiers": flags["with"], "without": flags["without"], "rules": flags["rule"]}
        try:
            genre = puzzlelang.load_genre("mine.rules", **changes)
            if "mine.puzzle" in files:
                puzzlelang.parse_puzzle(files["mine.puzzle"], genre, name="mine.puzzle")
        except puzzlelang.PuzzlelangError as error:
            return error
    return None


def outcome_of(error):
    if error is None:
        return "accepted"
    return f"exit {error.exit_code}\n" + "\n\n".join(map(message_of, (error, *error.others)))


def message_of(error):
    notes = tuple((steady(span), label) for span, label in error.notes)
    return str(type(error)(error.message, steady(error.span), error.hint, notes))


def steady(span):
    """A shipped spec is shown without its folder and as line 0, so that neither a machine nor an edit moves it."""
    shipped = span and span.file.startswith((str(resources.SPECS), "library/"))
    return span._replace(file=Path(span.file).name, line=0) if shipped else span


def rewrite(path):
    chunks = [f"=== {case.title}\n{case.text}--- {outcome_of(run(case.text))}\n" for case in cases_in(path)]
    path.write_text("\n".join(chunks), "utf-8", newline="\n")


if __name__ == "__main__":
    for each in FILES:
        rewrite(each)

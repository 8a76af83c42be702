"""Writes genres.md and its pictures from the shipped specs and examples: `python docs/make_genres.py`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from puzzlelang import api
from puzzlelang.checker import catalog
from puzzlelang.drawing import render
from puzzlelang.model.genre import Genre
from puzzlelang.support import resources

DOCS = Path(__file__).parent
PICTURES = "images/genres"

INTRODUCTION = """# Genres

<!-- Written by make_genres.py from specs/ and examples/. Change those, and run it again. -->

A command takes a genre by its name, its title or an alias. `puzzlelang genres NAME` prints a genre's spec, its file
format and its example. The name before each rule is the one that `--without`, `replace` and `drop` take.
"""


def generated() -> dict[str, str]:
    """The text of each file, by its path from this folder."""
    files: dict[str, str] = {}
    entries = catalog.genres()
    lines = [INTRODUCTION, " · ".join(f"[{entry.title}](#{_anchor(entry.title)})" for entry in entries), ""]
    for entry in entries:
        genre = api.load_genre(entry.name)
        lines += _section(genre)
        if (example := resources.EXAMPLES / f"{entry.name}.puzzle").is_file():
            picture = f"{PICTURES}/{entry.name}.svg"
            files[picture] = _picture(example, genre)
            lines += [f"[![{genre.title}: a puzzle and its answer]({picture})](../examples/{example.name})", ""]
    lines += ["## Modifiers", "", "Stack one on any genre with `--with NAME`, or in a spec with `with NAME`.", ""]
    lines += ["| Name | Also | Meaning |", "| --- | --- | --- |", *map(_modifier_row, catalog.modifiers())]
    return {"genres.md": "\n".join(lines) + "\n", **files}


def _section(genre: Genre) -> Iterator[str]:
    facts = [f"[`{genre.name}`](../specs/genres/{genre.name}.rules)"]
    facts += [f"also called {', '.join(genre.aliases)}"] * bool(genre.aliases)
    facts += [f"extends `{parent}`" for parent in genre.family[:1]]
    yield from (f"## {genre.title}", "", "; ".join(facts) + ".", "")
    yield from (f"- `{rule.name}`: {rule.sentence}" for rule in (*genre.requirements, *genre.rules))
    yield ""


def _picture(example: Path, genre: Genre) -> str:
    solution = api.solve(api.read_puzzle(example, genre))
    if solution.status != "unique":
        raise SystemExit(f"{example}: the verdict is `{solution.status}`, but an example must be unique")
    return render(solution, show="both").decode()


def _modifier_row(entry: catalog.Entry) -> str:
    """A modifier is explained by its comments and its rules' sentences."""
    said = re.findall(r'(?m)^// (.+)|^(?:rule|clue) \w+ "(.+?)"', entry.path.read_text("utf-8"))
    meaning = " ".join(comment or sentence for comment, sentence in said)
    return f"| [`{entry.name}`](../specs/modifiers/{entry.name}.rules) | {', '.join(entry.aliases)} | {meaning} |"


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def main() -> None:
    files = generated()
    (DOCS / PICTURES).mkdir(parents=True, exist_ok=True)
    for old in (DOCS / PICTURES).glob("*.svg"):
        old.unlink()
    for name, text in files.items():
        (DOCS / name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()

"""Writes the manual's pages of genres, and the fingerprints that `similar` reads.

Each genre that is named gets its picture, and an example if it has none.
"""

from __future__ import annotations

import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

import puzzlelang
from puzzlelang.checker import catalog
from puzzlelang.formats import write_puzzle
from puzzlelang.support import resources
from puzzlelang.workbench.similar import fingerprints

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by tools/catalogue.py from specs/ and examples/. Change those, and run it again. -->"
INTRODUCTION = """\
A command takes a genre by its name, its title or an alias. `puzzlelang genres NAME` prints a genre's spec, its file
format and its example, and `puzzlelang genres --search WORDS` finds genres by their names and rules. On the page of
each kind, the name before a rule is the one that `--without`, `replace` and `drop` take.

Two cells are *adjacent*, or *neighbours*, if they share a side, and they *touch* if they share a side or a corner.
Cells are *connected* if steps between adjacent ones lead from each to every other, and a *group* is as many connected
cells as there are. A *region* is outlined in the puzzle, and a *part* is outlined by the solver. A *loop* is one closed
line that neither branches nor crosses itself, unless the rules say so. Inventors are those that
[pzprjs](https://github.com/robx/pzprjs) names."""
KINDS = {
    "shading": "Shade some cells.",
    "loop": "Draw a closed line.",
    "path": "Draw lines that have ends.",
    "division": "Cut the board into parts.",
    "number": "Write numbers or letters.",
    "object": "Place stars, ships, arrows or other things.",
    "moving": "Move the given pieces.",
}


def pages() -> dict[Path, str]:
    """The text of each page: the index, and one for each kind, with the genres that name it first."""
    index = ["# Genres", "", NOTICE, "", INTRODUCTION, ""]
    texts = {}
    for kind, task in KINDS.items():
        if entries := catalog.search(kind=kind):
            links = (f"[{entry.title}](genres/{entry.kinds[0]}.md#{_anchor(entry.title)})" for entry in entries)
            index += [f"## [{kind.capitalize()}](genres/{kind}.md)", "", task, "", " ·\n".join(links), ""]
            lines = [f"# {kind.capitalize()} genres", "", NOTICE, "", "[The index](../genres.md) defines the terms."]
            lines += [line for entry in entries if entry.kinds[0] == kind for line in _section(entry)]
            texts[DOCS / "genres" / f"{kind}.md"] = "\n".join(lines) + "\n"
    index += ["## Modifiers", "", "Stack one on any genre with `--with NAME`, or in a spec with `with NAME`.", ""]
    index += ["| Name | Also | Meaning |", "| --- | --- | --- |", *map(_modifier_row, catalog.modifiers())]
    return {DOCS / "genres.md": "\n".join(index) + "\n", **texts}


def _section(entry: catalog.Summary) -> Iterator[str]:
    genre = puzzlelang.load_genre(entry.name)
    facts = [f"[`{entry.name}`](../../specs/genres/{entry.name}.rules)"]
    if entry.aliases:
        facts.append(f"also called {', '.join(entry.aliases)}")
    if entry.inventor:
        facts.append(f"invented by {entry.inventor}")
    if entry.parent:
        facts.append(f"extends `{entry.parent}`")
    yield from ("", f"## {entry.title}", "", "; ".join(facts) + ".", "")
    yield from (f"- `{rule.name}`: {rule.sentence}" for rule in (*genre.requirements, *genre.rules))
    yield from (f"- {note}" for note in genre.notes)
    picture = f"![{entry.title}: a puzzle and its answer](../images/genres/{entry.name}.svg)"
    yield from ("", f"[{picture}](../../examples/{entry.name}.puzzle)")


def _modifier_row(entry: catalog.Summary) -> str:
    """A modifier is explained by its comments, or failing those by its sentences."""
    lines = entry.path.read_text("utf-8").splitlines()
    comments = [line.removeprefix("// ") for line in lines if line.startswith("//")]
    meaning = " ".join(comments or entry.sentences)
    return f"| [`{entry.name}`](../specs/modifiers/{entry.name}.rules) | {', '.join(entry.aliases)} | {meaning} |"


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def illustrate(name: str, side: int, seed: int) -> None:
    """Draws a genre's example, which is first generated on a square of this side if there is none."""
    genre, example = puzzlelang.load_genre(name), resources.EXAMPLES / f"{name}.puzzle"
    if not example.is_file():
        made = puzzlelang.generate(genre, side, side, seed=seed, timeout=60)
        if made.status != "unique" or made.puzzle is None:
            raise SystemExit(f"{name}: no example was found; try another size or seed, or write {example}")
        made.puzzle.metadata.update(title=f"Small {genre.title}", expect="unique")
        example.write_text(write_puzzle(made.puzzle), "utf-8", newline="\n")
    solution = puzzlelang.solve(puzzlelang.read_puzzle(example, genre))
    if solution.status != "unique":
        raise SystemExit(f"{example}: the verdict is `{solution.status}`, but an example must be unique")
    puzzlelang.render(solution, DOCS / "images" / "genres" / f"{name}.svg", show="both")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GENRE")
    parser.add_argument("--all", action="store_true", help="draw every genre again")
    parser.add_argument("--size", type=int, default=5, help="the rows and columns of a new example")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    names = [entry.name for entry in catalog.genres()] if options.all else options.names
    for name in names:
        illustrate(name, options.size, options.seed)
    fingerprints.refresh(options.names)
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()

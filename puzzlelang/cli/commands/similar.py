"""Names the shipped genres that are the same as a genre, or near it, or than which it is stronger or weaker.

Grids, symbols and rules may have any names, and shading may be inverted. It proves what it can on ever larger boards
for about ten seconds, or for the `--timeout`.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from puzzlelang import api, workbench
from puzzlelang.cli import arguments, console
from puzzlelang.cli.batch import Limits
from puzzlelang.cli.findings import PARTIAL, partial_field
from puzzlelang.cli.inputs import announce, changes
from puzzlelang.cli.interruptible import run_interruptible
from puzzlelang.cli.reports import Json, Report
from puzzlelang.cli.witnesses import matching_json, matching_text, witness_json, witness_lines
from puzzlelang.diagnostics import printable
from puzzlelang.formats.blank import empty_puzzle
from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench import calls

EXAMPLES = ("puzzlelang similar celltinels", "puzzlelang similar cave --rule 'no_2x2(cave)'")

_HEADINGS = {"same": "the same as", "stronger": "stronger than", "weaker": "weaker than", "near": "near"}
_MOST_EXPLAINED = 4


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s GENRE [options]"
    parser.add_argument("genre", metavar="GENRE", help="a .rules file or a shipped genre")
    arguments.add_changes(parser)
    arguments.add_search(parser)


def run(options: Namespace) -> int:
    def read(source: str) -> Puzzle:
        return empty_puzzle(announce(api.load_genre(source, **changes(options))), 3, 3)

    def work(puzzle: Puzzle, limits: Limits) -> Report:
        return _report(calls.similar(puzzle.genre, **limits), puzzle.genre, options.json)

    return run_interruptible([options.genre], read, work, options)


def _report(similarity: workbench.Similarity, genre: Genre, as_json: bool) -> Report:
    same = [match.title for match in similarity.matches if match.relation == "same"]
    verdict = f"the same as {listed(same, 'and')}" if same else "no shipped genre was proved the same"
    verdict = f"{verdict} so far; {PARTIAL}" if similarity.partial else verdict
    lines: list[str] = []
    if not as_json:
        for rank, match in enumerate(similarity.matches):
            lines += _match_text(match, genre, explained=rank < _MOST_EXPLAINED)
    fields = {"matches": list(map(_match_json, similarity.matches)), **partial_field(similarity)}
    return Report(similarity.status, verdict, lambda: fields, details="\n".join(lines).rstrip())


def _match_text(match: workbench.Match, genre: Genre, explained: bool) -> Iterator[str]:
    facts = ["proved on every {}x{} board".format(*match.size)] if match.size else []
    if match.relation == "near" and match.kept:
        facts.append(f"it seems to obey {listed([f'`{name}`' for name in match.kept], 'and')}")
    facts += filter(None, [matching_text(match.matching), match.note])
    yield printable(f"{_HEADINGS[match.relation].capitalize()} {match.title} ({match.genre}): {'; '.join(facts)}")
    if explained and match.witnesses:
        other = f"the shipped {match.title}" if match.title == genre.title else match.title
        yield console.picture([match.witnesses[0].view()])
        yield from witness_lines(match.witnesses[0], genre.title, other)
        yield ""


def _match_json(match: workbench.Match) -> Json:
    return {
        "genre": match.genre,
        "relation": match.relation,
        "title": match.title,
        "size": match.size and "{}x{}".format(*match.size),
        "matching": matching_json(match.matching),
        "kept": list(match.kept),
        "witnesses": list(map(witness_json, match.witnesses)),
        "note": match.note,
    }

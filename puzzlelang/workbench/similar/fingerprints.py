"""The kinds of grid and the samples of each shipped genre. They ship too, which spares loading and solving them all."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import TypedDict

from puzzlelang import workers
from puzzlelang.checker import catalog
from puzzlelang.checker.loader import load_genre
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.formats import parse_answer, parse_puzzle, write_answer, write_puzzle
from puzzlelang.model.genre import Genre
from puzzlelang.solver.tasks import solve
from puzzlelang.support import resources
from puzzlelang.workbench.compare.agreement import violations
from puzzlelang.workbench.compare.matching import is_needed, kind_of
from puzzlelang.workbench.compare.samples import Sample

FILE = resources.SPECS / "fingerprints.jsonl"
_SECONDS = 20  # for the samples of one genre


class Grids(TypedDict):
    """The kinds of a genre's given grids, of those that every puzzle needs, and of its answer grids."""

    board: str
    given: list[str]
    needed: list[str]
    found: list[str]


class Fingerprint(TypedDict):
    """A sample is the text of a puzzle and that of its answer."""

    genre: str
    grids: Grids
    samples: list[list[str]]


def grids_of(genre: Genre) -> Grids:
    board = genre.tiling.name
    if genre.wraps:
        board += " on a torus"
    if genre.is_big_hexagon:
        board += " in a big hexagon"
    return {
        "board": board,
        "given": sorted(map(kind_of, genre.givens.values())),
        "needed": sorted(map(kind_of, filter(is_needed, genre.givens.values()))),
        "found": sorted(map(kind_of, genre.shown)),
    }


def relatives(genre: Genre) -> Iterator[tuple[Genre, list[Sample]]]:
    """The shipped genres that can share puzzles and answers with this one, and their samples."""
    ours = grids_of(genre)
    for name, entry in stored().items():
        if _can_meet(ours, entry["grids"]):
            other = load_genre(name, beside=None)
            yield other, samples_of(entry, other)


def _can_meet(one: Grids, other: Grids) -> bool:
    shared = Counter(one["given"]) & Counter(other["given"])
    has_clues = bool(shared) or not (one["given"] or other["given"])
    has_needs = Counter(one["needed"]) <= shared and Counter(other["needed"]) <= shared
    return one["board"] == other["board"] and has_clues and has_needs and bool({*one["found"]} & {*other["found"]})


def samples_of(entry: Fingerprint, genre: Genre) -> list[Sample]:
    puzzles = [parse_puzzle(text, genre.name, lambda *_: genre) for text, _ in entry["samples"]]
    answers = (text for _, text in entry["samples"])
    return [Sample(each, parse_answer(text, genre.name, each)) for each, text in zip(puzzles, answers, strict=True)]


def fingerprint(genre: Genre) -> Fingerprint:
    """Its last sample is the shipped example, which has what the others lack, such as cages."""
    boards = []
    with suppress(TimeoutError):
        for more in workers.run("puzzlelang.workbench.compare.samples:samples", (genre,), workers.Budget(_SECONDS)):
            boards += more
    if (path := resources.EXAMPLES / f"{genre.name}.puzzle").is_file():
        example = parse_puzzle(path.read_text("utf-8"), path.name, lambda *_: genre)
        example.metadata.clear()
        boards += [Sample(example, answer) for answer in solve(example, 1)]
    texts = [[write_puzzle(puzzle), write_answer(puzzle, answer)] for puzzle, answer in boards]
    return {"genre": genre.name, "grids": grids_of(genre), "samples": texts}


def stored() -> dict[str, Fingerprint]:
    return {entry["genre"]: entry for entry in map(json.loads, FILE.read_text("utf-8").splitlines())}


def is_current(entry: Fingerprint, genre: Genre) -> bool:
    """Whether the grids are the genre's, and no rule of it rejects a sample."""
    try:
        return entry["grids"] == grids_of(genre) and not any(map(violations, samples_of(entry, genre)))
    except PuzzlelangError:
        return False


def refresh(anew: Collection[str] = ()) -> None:
    """Rewrites the file, with new entries for these genres and for all whose entry is missing or stale."""
    known, lines = stored(), []
    for name in (entry.name for entry in catalog.genres()):
        genre = load_genre(name, beside=None)
        keep = name in known and name not in anew and is_current(known[name], genre)
        lines.append(json.dumps(known[name] if keep else fingerprint(genre), separators=(",", ":")) + "\n")
    FILE.write_text("".join(lines), "utf-8", newline="\n")

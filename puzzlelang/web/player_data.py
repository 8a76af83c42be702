"""A puzzle as the player's scripts need it: its picture, its pens, what each mark looks like, and when it is solved."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from math import dist
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.drawing.features import features_of
from puzzlelang.drawing.geometry import Geometry, measure
from puzzlelang.drawing.painter import board_layers
from puzzlelang.drawing.scene import Placed
from puzzlelang.drawing.svg import svg_elements
from puzzlelang.drawing.views import View
from puzzlelang.evaluator.givens import Undecided
from puzzlelang.evaluator.puzzles import Exhausted, Metered
from puzzlelang.formats.mark_tokens import all_values
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Genre, Unknown
from puzzlelang.model.grids.lines import Parts
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.web.geometry import Json, geometry_json
from puzzlelang.web.pens import drawn_grids, mark_pen, mark_tokens, pens_of, places_of
from puzzlelang.web.theme import THEMED

_MOST_LOOKS = 100  # each takes a drawing of the board, and room in the page


def player_data(puzzle: Puzzle, answers: Sequence[Answer], settled: Marks) -> tuple[str, Json]:
    """The geometry and pens as JSON text, which puzzles of one genre and size share, and the puzzle's own data.

    The answers are given only as salted digests, one for each grid. The `settled` marks become part of the picture.
    """
    genre, board = puzzle.genre, puzzle.board
    grids = drawn_grids(genre)
    features = features_of(View(puzzle, marks=settled))
    layers = [svg_elements(layer.shapes, THEMED) for layer in board_layers(features)]
    locked = {grid.name: settled[grid.name].keys() | _beyond_area(puzzle, grid) for grid in grids}
    salt = sha256(repr((genre.title, genre.sentences, layers, features.notes)).encode()).hexdigest()[:16]
    begun = {grid.name: _marks_to_start_from(puzzle, grid, locked[grid.name]) for grid in grids}
    return _shared(genre, board, measure(features)), {
        "layers": layers,
        "notes": features.notes,
        "salt": salt,
        "locked": {name: sorted(spots) for name, spots in locked.items()},
        "covered": sorted(place for held in (features.labels, features.stamps) for place in held if held[place]),
        "ranges": {grid.name: _range(puzzle, grid) for grid in grids if grid.form == "number"},
        "start": mark_tokens(genre, begun),
        "optional": [grid.name for grid in grids if _follows_from(grid, grids, genre)],
        "answers": [
            {grid.name: digest(salt, _tokens(puzzle, grid, answer, locked[grid.name])) for grid in grids}
            for answer in answers
        ],
    }


def digest(salt: str, tokens: Mapping[Place, str]) -> str:
    """The 64-bit FNV-1a hash of a grid, as `player/answers.js` computes it.

    It only has to hide the answer from a look at the file. A browser offers SHA-256 only over HTTPS.
    """
    state = 0xCBF29CE484222325
    for byte in (salt + "".join(f" {place}={token}" for place, token in sorted(tokens.items()))).encode():
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return f"{state:x}"


def _tokens(puzzle: Puzzle, grid: Unknown, answer: Answer, locked: Iterable[Place]) -> dict[Place, str]:
    """What a solver has to write in a grid. Parts are told by their borders, since their labels mean nothing."""
    marks: dict[Place, frozenset[int | None]]
    if grid.form == "parts":
        marks = {link: frozenset({None}) for link in puzzle.board.borders(answer[grid.name])}
    else:
        marks = {place: frozenset({value}) for place, value in answer[grid.name].items()}
    return mark_tokens(puzzle.genre, {grid.name: {at: marks[at] for at in marks.keys() - locked}})[grid.name]


def _marks_to_start_from(puzzle: Puzzle, grid: Unknown, locked: Iterable[Place]) -> dict[Place, frozenset[int | None]]:
    """The setter's marks, where a pen could have made them."""
    marks = puzzle.marks.get(grid.name, {})
    return {place: marks[place] for place in sorted((marks.keys() & puzzle.board.places(grid.kind)) - set(locked))}


def _beyond_area(puzzle: Puzzle, grid: Unknown) -> frozenset[Place]:
    area = _given_value(puzzle, grid.area)
    return frozenset() if area is None else puzzle.board.places(grid.kind) - area


def _range(puzzle: Puzzle, grid: Unknown) -> tuple[int, int] | None:
    low, high = _given_value(puzzle, grid.low), _given_value(puzzle, grid.high)
    return None if low is None or high is None else (low, high)


def _given_value(puzzle: Puzzle, node: Node | None) -> Any:
    """The value of an expression, if the givens settle it."""
    with suppress(Undecided, Exhausted):
        return None if node is None else Metered(puzzle).value(node)
    return None


def _follows_from(grid: Unknown, drawn: Sequence[Unknown], genre: Genre) -> bool:
    """Whether the other grids on the board settle this one, so that a solver may leave it out."""
    used = grid.formula.grids() & genre.unknowns.keys() if grid.formula else set()
    return bool(used) and used <= {other.name for other in drawn}


@lru_cache(maxsize=32)
def _shared(genre: Genre, board: Board, geometry: Geometry) -> str:
    genre = replace(genre, unknowns=genre.unknowns | _scratch_grids(genre))
    grids = drawn_grids(genre)
    pens = [mark_pen(grid, board) for grid in grids]
    for grid, pen in zip(grids, pens, strict=True):
        pen["grids"][0] |= {"looks": _looks(genre, board, grid), "blank": grid.blank}
    described = geometry_json(geometry, places_of([*pens, *pens_of(genre, board)]))  # a hint may point at any clue
    return json.dumps({"geometry": described, "pens": pens}, separators=(",", ":"))


def _scratch_grids(genre: Genre) -> dict[str, Unknown]:
    """Where equal numbers are outlined in print, a solver wants to draw borders too. These are in no answer."""
    outlined = (
        grid for grid in drawn_grids(genre) if grid.form == "number" and genre.looks.get(grid.name) == "outlines"
    )
    borders = (
        Unknown(f"{grid.name} borders", Parts(), places.LINKS, grid.span, tiling=grid.tiling) for grid in outlined
    )
    return {grid.name: grid for grid in borders}


def _looks(genre: Genre, board: Board, grid: Unknown) -> list[Json]:
    """For the `places` of a grid that look alike, what each token adds there to each layer of the picture.

    The painter is asked, so that a mark looks as it does in print. The page writes any other token as text:
    numbers, all that stands outside the board, and the tokens of a grid that has very many.
    """
    values = all_values(grid) or frozenset()
    values = (values if len(values) <= _MOST_LOOKS else frozenset()) | {None}
    blank = Puzzle(replace(genre, outlines={}), board, {name: {} for name in genre.givens})
    features = features_of(View(blank))
    bare, geometry, looks = board_layers(features), measure(features), []
    by_sort: dict[object, list[Place]] = defaultdict(list)
    for place in sorted(board.places(grid.kind - places.OUTSIDE)):
        sort = board.sort(place)
        by_sort[sort, sort in places.LINES and board.tiling.axis(place)].append(place)
    for spots in by_sort.values():
        sample = min(spots, key=lambda place: dist(geometry.point(place), (geometry.width / 2, geometry.height / 2)))
        (x, y), tokens = geometry.point(sample), {}
        for value in sorted(values, key=str):
            marks: Marks = {grid.name: {sample: frozenset({value})}}
            marked = board_layers(features_of(View(blank, marks=marks)))
            added = ([s for s in new.shapes if s not in old.shapes] for new, old in zip(marked, bare, strict=True))
            token = mark_tokens(genre, marks)[grid.name][sample]
            tokens[token] = [svg_elements([Placed(-x, -y, shapes)], THEMED) for shapes in added]
        looks.append({"places": spots, "tokens": tokens})
    return looks

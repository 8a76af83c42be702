"""Small solved boards of a genre, chosen at random."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from time import process_time
from typing import NamedTuple

from puzzlelang.compiler import Options, compile_genre
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.workbench.boards import (
    bare_puzzle,
    is_optional,
    is_sound,
    shown_grids,
    with_requirements_as_rules,
)
from puzzlelang.workbench.probes.open_board import OpenBoard, open_grids, typical_grids

_SIDES = range(3, 10)
_USUAL_SIDE = 5  # larger boards are tried until two sizes have given samples
_SLOW_SECONDS, _MOST_SECONDS = 0.35, 2  # of processor time, for one size
_PER_SIZE = 4
_MOST_CONFLICTS = 300


class Sample(NamedTuple):
    """A puzzle and one of its answers. The puzzle may have others."""

    puzzle: Puzzle
    answer: Answer


def samples(genre: Genre) -> Iterator[list[Sample]]:
    """A few for each of some small sizes. Each size takes several times as long, so a slow one is the last."""
    bound = with_requirements_as_rules(genre)
    sizes = 0
    for side in _SIDES:
        try:
            bare = bare_puzzle(bound, side, side)
        except PuzzlelangError:  # the genre requires another size
            continue
        compile_genre(bound, Options(open=frozenset(chain(*open_grids(bare)))))  # before the clock starts
        start = process_time()
        found = [each for each in _of_size(bare, genre, start) if is_sound(each.puzzle)]
        yield found
        sizes += bool(found)
        is_slow = process_time() - start > _SLOW_SECONDS * (1 if sizes else 4)
        if is_slow or (side >= _USUAL_SIDE and sizes >= 2):
            return


def _of_size(bare: Puzzle, genre: Genre, start: float) -> Iterator[Sample]:
    board, random = OpenBoard(bare, *typical_grids(bare)), Random(bare.board.rows)
    clues = [literal for (name, _), literal in board.filled.items() if is_optional(genre.givens[name])]
    values = [list(each.values()) for each in board.shown.values() if each]
    tokens = [tokens for spot in board.free if (tokens := board.tokens(spot)[1:])]
    members = [literal for each in board.members.values() for literal in each.values()]
    for _ in range(_PER_SIZE):
        # Random wishes, of which the last are given up first: two clues, an answer, regions, then more clues.
        wishes = [board.at_least(min(2, len(clues)), clues), *_shuffled(random, list(map(random.choice, values)))]
        wishes += _shuffled(random, members)[: len(values)] + _shuffled(random, clues)[: len(clues) // 2]
        wishes += _shuffled(random, list(map(random.choice, tokens)))[: len(tokens) // 4]
        while not (found := board.filling(wishes, _MOST_CONFLICTS * (1 if wishes else 10))) and wishes:
            if process_time() > start + _MOST_SECONDS:
                return
            blamed = [wish for wish in wishes if wish in board.core] or wishes
            wishes = [wish for wish in wishes if wish not in blamed[len(blamed) // 2 :]]
        if not isinstance(found, tuple):
            return
        (puzzle, answer, _), givens = found
        board.forbid(givens + board.pinning(answer))
        yield Sample(replace(puzzle, genre=genre), shown_grids(genre, answer))


def _shuffled(random: Random, literals: list[int]) -> list[int]:
    return random.sample(literals, len(literals))

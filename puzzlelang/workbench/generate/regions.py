"""Divides a board into regions at random, and moves their borders."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from random import Random

from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.evaluator import geometry
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import with_regions
from puzzlelang.workbench.probes.open_board import Leeway

_UNEVENNESS = 4  # how much faster one region may grow than another


def random_regions(board: Board, size: int, random: Random) -> dict[Place, int]:
    """A label for each cell. The regions grow from scattered seeds, to this size on average."""
    cells = sorted(board.cells)
    seeds = [random.choice(cells)]
    while len(seeds) < round(len(cells) / size):
        free = [cell for cell in cells if cell not in seeds]
        tries = random.sample(free, min(3, len(free)))
        seeds.append(max(tries, key=lambda cell: min(board.remoteness(cell, seed) for seed in seeds)))
    labels = {seed: label for label, seed in enumerate(seeds)}
    growing = [(0.0, random.uniform(1, _UNEVENNESS), [seed]) for seed in seeds]
    while growing:
        clock, pace, region = growing.pop(growing.index(min(growing)))
        if rim := [other for cell in region for other in board.neighbours(cell) if other not in labels]:
            labels[cell := random.choice(rim)] = labels[region[0]]
            growing.append((clock + pace, pace, [*region, cell]))
    return {cell: labels.get(cell, cell) for cell in cells}  # holes may cut cells off


def leeway_of(puzzle: Puzzle, name: str, loose: Collection[Place]) -> Leeway:
    """Lets each of the loose cells join a region next to it."""
    leeway = {}
    for key, cells in puzzle.figures[name].items():
        seed = min(
            cells, key=lambda cell: (cell in loose, sum(puzzle.board.remoteness(cell, other) for other in cells))
        )
        beside = {other for cell in cells for other in puzzle.board.neighbours(cell) if other in loose}
        leeway[key] = seed, sorted({*cells, *beside})
    return leeway


def with_cell_moved(puzzle: Puzzle, name: str, cell: Place, alone: bool) -> Iterator[Puzzle]:
    """The puzzle with a cell in another region, or `alone`. Its own keeps its largest piece, of two cells or more."""
    board, labels = puzzle.board, {member: key for key, cells in puzzle.figures[name].items() for member in cells}
    region = set(puzzle.figures[name][labels[cell]])
    rest = region - {cell}
    joins = [(one, other) for one in rest for other in board.neighbours(one) if other in rest]
    kept = max(sorted(map(sorted, geometry.groups(rest, joins).values())), key=len, default=[])
    moved = region - set(kept)
    beside = {labels[other] for each in moved for other in board.neighbours(each)} - {labels[cell]}
    for label in [cell] * alone + sorted(beside) if len(kept) > 1 else ():
        yield with_regions(puzzle, name, labels | dict.fromkeys(moved, label))

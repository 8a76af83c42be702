"""Lays a board out at random: divides it into regions, moves their borders, and spreads tokens over it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from random import Random

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Place
from puzzlelang.evaluator import geometry
from puzzlelang.formats.draft import labels_of
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.workbench.boards import with_regions
from puzzlelang.workbench.probes.open_board import Leeway

_UNEVENNESS = 4  # how much faster one region may grow than another
_TOO_SMALL = 0.7  # a region below this share of the average size
_LARGEST_CENTRED = 12  # cells
_SMALLEST_CENTRED = (5, 3, 1)  # cells, round by round, so that small areas only fill the gaps


def spread(board: Board, among: Sequence[Place], many: int, random: Random, tries: int = 3) -> list[Place]:
    """So many of the places. Each is the one of a few `tries` that lies farthest from those before it."""
    free, chosen = list(among), list[Place]()
    while free and len(chosen) < many:
        candidates = random.sample(free, min(tries, len(free)))
        chosen.append(max(candidates, key=lambda p: min((board.remoteness(p, each) for each in chosen), default=0)))
        free.remove(chosen[-1])
    return chosen


def random_regions(board: Board, size: float, random: Random) -> dict[Place, int]:
    """A label for each cell. The regions grow from scattered seeds, to this size on average."""
    cells = sorted(board.cells)
    seeds = spread(board, cells, max(1, round(len(cells) / size)), random)
    labels = _grown(board, cells, seeds, random)
    return _evened_out(board, labels, _TOO_SMALL * size) if size > 4 and random.random() < 0.8 else labels


def _evened_out(board: Board, labels: dict[Place, int], least: float) -> dict[Place, int]:
    """Each region that is too small takes cells from larger ones. Many rules need room in every region."""
    for label in sorted(set(labels.values())):
        while (sizes := Counter(labels.values()))[label] < least:
            own = (cell for cell, each in labels.items() if each == label)
            rim = {other for cell in own for other in board.neighbours(cell) if sizes[labels[other]] >= least + 1}
            loose = [cell for cell in sorted(rim) if len(_pieces_without(board, labels, cell)) == 1]
            if not loose:
                break
            labels[max(loose, key=lambda cell: sizes[labels[cell]])] = label
    return labels


def _pieces_without(board: Board, labels: dict[Place, int], cell: Place) -> list[list[Place]]:
    """What a cell's region falls into without it."""
    rest = {other for other, label in labels.items() if label == labels[cell]} - {cell}
    joins = [(one, other) for one in rest for other in board.neighbours(one) if other in rest]
    return sorted(map(sorted, set(map(frozenset, geometry.groups(rest, joins).values()))))


def _grown(board: Board, cells: Sequence[Place], seeds: Sequence[Place], random: Random) -> dict[Place, int]:
    labels, free = {seed: seed for seed in seeds}, set(cells).difference(seeds)
    growing = [(0.0, random.uniform(1, _UNEVENNESS), [seed]) for seed in seeds]
    while growing:
        clock, pace, region = growing.pop(growing.index(min(growing)))
        if rim := [other for cell in region for other in board.neighbours(cell) if other in free]:
            labels[cell := random.choice(rim)] = labels[region[0]]
            free.remove(cell)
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
    board, labels = puzzle.board, labels_of(puzzle.figures[name])
    region = set(puzzle.figures[name][labels[cell]])
    kept = max(_pieces_without(board, labels, cell), key=len, default=[])
    if len(kept) < 2:
        return
    moved = region - set(kept)
    beside = {labels[other] for each in moved for other in board.neighbours(each)} - {labels[cell]}
    choices = [cell, *sorted(beside)] if alone else sorted(beside)
    for label in choices:
        yield with_regions(puzzle, name, labels | dict.fromkeys(moved, label))


def redrawn(puzzle: Puzzle, name: str, cell: Place, random: Random) -> Puzzle:
    """The puzzle with a cell's region and one or two next to it divided afresh, into as many or one more."""
    board, labels = puzzle.board, labels_of(puzzle.figures[name])
    keys = {labels[cell]}
    for _ in range(random.randint(0, 2)):
        beside = {
            labels[other] for key in keys for each in puzzle.figures[name][key] for other in board.neighbours(each)
        }
        keys.update(random.sample(sorted(beside - keys), min(1, len(beside - keys))))
    cells = sorted(each for key in keys for each in puzzle.figures[name][key])
    many = len(keys) + (len(keys) == 1 or random.random() < 0.5)
    return with_regions(puzzle, name, labels | _grown(board, cells, spread(board, cells, many, random), random))


def cells_at(board: Board, place: Place) -> set[Place]:
    """The cells that a point lies in or between."""
    return {place} if place in board.cells else set(board.around(place, places.CELLS))


def centres(board: Board, cells: Collection[Place], among: Sequence[Place], random: Random) -> list[Place]:
    """The middles of random areas that fill the cells, each of which a half turn about its middle leaves unchanged."""
    free, chosen = set(cells), []
    for least, centre in product(_SMALLEST_CENTRED, random.sample(among, len(among))):
        area = cells_at(board, centre)
        if not area <= free or any(board.tiling.mirrored(cell, centre) not in area for cell in area):
            continue
        for _ in range(random.randint(1, (_LARGEST_CENTRED - len(area)) // 2)):
            rim = sorted({other for cell in area for other in board.neighbours(cell)} & free - area)
            pairs = [pair for cell in rim if (pair := {cell, board.tiling.mirrored(cell, centre)}) <= free]
            if pairs:
                area |= random.choice(pairs)
        if len(area) >= least:
            free -= area
            chosen.append(centre)
    return chosen

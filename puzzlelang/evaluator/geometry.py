"""What the geometric operations mean, on plain sets of places."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from itertools import groupby
from operator import add

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Direction, Kind, Move, Place, Sort

Track = list[Place | None]
"""Places in order, with None for each gap."""


def mover(board: Board, moves: tuple[Move, ...]) -> Callable[[Set[Place]], Set[Place]]:
    """The function that gives where the moves lead from a set."""
    offsets: dict[tuple[Sort, Sort], list[int]] = {}
    for move in moves:
        offsets.setdefault((move.source, move.target), []).append(move.offset)
    plan = [(board.of_sort(a), steps, board.of_sort(b)) for (a, b), steps in offsets.items()]

    def on_a_plane(area: Set[Place]) -> Set[Place]:
        return {
            place + step
            for place in area
            for sources, steps, targets in plan
            if place in sources
            for step in steps
            if place + step in targets
        }

    def on_a_torus(area: Set[Place]) -> Set[Place]:
        reached = ({board.shift(p, step) for p in area & sources for step in steps} & to for sources, steps, to in plan)
        return frozenset().union(*reached)

    return on_a_torus if board.wraps else on_a_plane


def beam(board: Board, origins: Kind, direction: Direction, kind: Kind) -> Callable[[Place, Set[Place] | None], Track]:
    """The function that looks straight ahead until the board ends, or comes round again, or leaves a set if given."""
    moves = places.beam_moves(origins, direction, kind)
    plan = [(board.of_sort(move.source), move.offset, board.of_sort(move.target)) for move in moves]
    shift, stride = board.shift if board.wraps else add, 2 * direction.offset

    def ahead(origin: Place, within: Set[Place] | None) -> Track:
        track: Track = []
        for sources, offset, targets in plan:
            place = start = shift(origin, offset)
            while origin in sources and place in targets and place != origin and (within is None or place in within):
                track.append(place)
                if (place := shift(place, stride)) == start:
                    break
        return track

    return ahead


@lru_cache(maxsize=1024)
def lane(board: Board, side: Sort, place: Place) -> Track:
    row, column = places.position(place)
    heads = {Sort.TOP: (0, column), Sort.BOTTOM: (board.rows + 1, column), Sort.LEFT: (row, 0)}
    return [
        None if cell in board.holes else cell
        for cell in board.lane(places.cell(*heads.get(side, (row, board.columns + 1))))
    ]


def ring(board: Board, centre: Place, kind: Kind) -> Track:
    around, known = (board.shift(centre, 2 * way.offset) for way in places.CLOCKWISE), board.places(kind)
    return [place if place in known else None for place in around]


def runs(track: Track, kept: Set[Place], circular: bool) -> list[list[Place]]:
    stretches = [(inside, list(stretch)) for inside, stretch in groupby(track, lambda place: place in kept)]
    if circular and len(stretches) > 1 and stretches[0][0] and stretches[-1][0]:
        stretches[-1][1].extend(stretches.pop(0)[1])
    return [[place for place in stretch if place is not None] for inside, stretch in stretches if inside]


def groups(area: Set[Place], joins: Iterable[Iterable[Place]]) -> dict[Place, set[Place]]:
    """The group of each place of the area."""
    group = {place: {place} for place in area}
    for join in joins:
        whole = None
        for place in join:
            part = group.get(place)
            if whole is None:
                whole = part
            elif part is not None and part is not whole:
                if len(part) > len(whole):
                    part, whole = whole, part
                whole |= part
                for member in part:
                    group[member] = whole
    return group


def linked_groups(board: Board, kind: Kind, area: Set[Place], links: Set[Place]) -> dict[Place, set[Place]]:
    """The group of each place of the area, where these links or edges join."""
    steps, shift = _steps(kind), board.shift if board.wraps else add
    group: dict[Place, set[Place]] = {}
    for first in area:
        if first not in group:
            group[first], pending = {first}, [first]
            for place in pending:
                for half, whole in steps:
                    if shift(place, half) in links and (beyond := shift(place, whole)) in area and beyond not in group:
                        group[beyond] = group[first]
                        pending.append(beyond)
            group[first].update(pending)
    return group


@lru_cache
def _steps(kind: Kind) -> list[tuple[int, int]]:
    """From a point, the offset of each link or edge of this kind, and of its other end."""
    axes = [(shape.layer * places.LAYER, shape.axis.offset) for s in kind if (shape := places.SHAPES[s]).axis]
    return [(layer + sign * half, 2 * sign * half) for layer, half in axes for sign in (1, -1)]


def inside(board: Board, line: Set[Place], between_cells: bool) -> set[Place]:
    """Counts crossings along each row: through the cells' middles, or for a line between cells just below them."""
    enclosed = set()
    for row in range(1, board.rows + 1):
        odd = False
        for cell in (places.cell(row, column) for column in range(1, board.columns + 1)):
            if between_cells:
                odd ^= board.leaving(cell, places.SOUTH) in line
                free = all(board.leaving(cell, way) not in line for way in places.ORTHOGONAL)
            else:
                odd ^= cell + places.WEST.offset in line
                free = True
            if odd and free:
                enclosed.add(cell)
    return enclosed & board.cells


def congruent(one: Set[Place], other: Set[Place], turns: Iterable[int]) -> bool:
    def outline(area: Set[Place], turn: int) -> list[tuple[int, int]]:
        points = sorted(places.turned(*places.position(cell), turn) for cell in area)
        return [(y - points[0][0], x - points[0][1]) for y, x in points]

    target = outline(other, 0)
    return len(one) == len(other) and any(outline(one, turn) == target for turn in turns)


def mirrored(board: Board, area: Set[Place], centre: Place) -> set[Place]:
    y, x = places.coordinates(centre)
    return {places.cell(y - row, x - column) for row, column in map(places.position, area)} & board.cells

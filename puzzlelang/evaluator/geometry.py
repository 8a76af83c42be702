"""What the geometric operations mean, on plain sets of places."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set
from functools import cache, lru_cache
from itertools import groupby

from puzzlelang.board import places
from puzzlelang.board.board import Board
from puzzlelang.board.places import Direction, Kind, Move, Place, Sort
from puzzlelang.board.tiling import Tiling

Track = list[Place | None]
"""Places in order, with None for each gap."""


def beam(board: Board, origins: Kind, direction: Direction, kind: Kind) -> Callable[[Place, Set[Place] | None], Track]:
    """The function that looks straight ahead until the board ends, or comes round again, or leaves a set if given."""
    moves = board.tiling.beam_moves(origins, direction, kind)
    plan = [(board.of_sort(move.source), move.offset, board.of_sort(move.target)) for move in moves]
    shift, stride = board.quick_shift, board.tiling.stride(direction)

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
    row, column = board.position(place)
    heads = {Sort.TOP: (0, column), Sort.BOTTOM: (board.rows + 1, column), Sort.LEFT: (row, 0)}
    head = board.cell(*heads.get(side, (row, board.columns + 1)))
    return [None if cell in board.holes else cell for cell in board.lane(head)]


def ring(board: Board, centre: Place, kind: Kind) -> Track:
    known = board.places(kind)
    return [place if (place := board.shift(centre, step)) in known else None for step in _ring_steps(board.tiling)]


@cache
def _ring_steps(tiling: Tiling) -> list[int]:
    return [tiling.stride(way) for way in tiling.compass]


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
    steps, shift = _steps(board.tiling, kind), board.quick_shift
    group: dict[Place, set[Place]] = {}
    left = set(area)
    while left:
        members = [left.pop()]
        for place in members:
            for half, whole in steps:
                if (beyond := shift(place, whole)) in left and shift(place, half) in links:
                    left.remove(beyond)
                    members.append(beyond)
        whole_group = set(members)
        group.update(dict.fromkeys(members, whole_group))
    return group


@cache
def _steps(tiling: Tiling, kind: Kind) -> list[tuple[int, int]]:
    return [(join.through.offset, join.beyond.offset) for join in tiling.joins(kind)]


def inside(board: Board, line: Set[Place], between_cells: bool) -> set[Place]:
    """Counts crossings along each row: through the cells' middles, or for a line between cells just below them."""
    enclosed, ways = set(), board.tiling.directions(places.CELLS)
    downward = [way for way in ways if way.forward and way != places.EAST]
    for row in range(1, board.rows + 1):
        odd = False
        for cell in (board.cell(row, column) for column in range(1, board.columns + 1)):
            if between_cells:
                odd ^= sum(board.leaving(cell, way) in line for way in downward) % 2 == 1
                free = all(board.leaving(cell, way) not in line for way in ways)
            else:
                odd ^= board.edge(board.leaving(cell, places.WEST)) in line
                free = True
            if odd and free:
                enclosed.add(cell)
    return enclosed & board.cells


def congruent(board: Board, one: Set[Place], other: Set[Place], turns: Iterable[int]) -> bool:
    if len(one) != len(other):
        return False
    cells, target = frozenset(one), _form(board.tiling, frozenset(other), 0)
    return any(_form(board.tiling, cells, turn) == target for turn in turns)


@lru_cache(maxsize=4096)
def _form(tiling: Tiling, cells: frozenset[Place], turn: int) -> frozenset[Move]:
    return frozenset(tiling.form(cells, turn))


def mirrored(board: Board, area: Set[Place], centre: Place) -> set[Place]:
    return {board.tiling.mirrored(cell, centre) for cell in area} & board.cells

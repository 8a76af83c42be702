"""What it means to follow a line: along a route, round a loop, or by the shortest way."""

from __future__ import annotations

from collections.abc import Set

from puzzlelang.board.board import Board
from puzzlelang.board.places import Direction, Kind, Place

Step = tuple[Place, Direction, Place]


def route(board: Board, kind: Kind, line: Set[Place], start: Place, first: Set[Place]) -> list[Step]:
    """The steps from the start by a first link, up to a point that has not two links, or back to the start."""
    steps: list[Step] = []
    point, ways = start, [way for way in board.exits(start, kind) if way[1] in first]
    while len(ways) == 1:
        ((direction, link, beyond),) = ways
        steps.append((point, direction, beyond))
        point, ways = beyond, [way for way in board.exits(beyond, kind) if way[1] in line and way[1] != link]
        if point == start:
            break
    return steps


def on_loops(board: Board, line: Set[Place]) -> set[Place]:
    """The points that are left when dead ends are cut off, again and again."""
    beside: dict[Place, list[Place]] = {}
    for one, other in map(board.ends, line):
        beside.setdefault(one, []).append(other)
        beside.setdefault(other, []).append(one)
    ends = [point for point, others in beside.items() if len(others) == 1]
    for end in ends:
        for other in beside.pop(end):
            beside[other].remove(end)
            if len(beside[other]) == 1:
                ends.append(other)
    return set(beside)


def distances(board: Board, kind: Kind, area: Set[Place], joins: Set[Place], seeds: Set[Place]) -> dict[Place, int]:
    """The fewest steps within the area from a seed to each place that can be reached."""
    steps, reached = dict.fromkeys(seeds & area, 0), list(seeds & area)
    for point in reached:
        for _, link, beyond in board.exits(point, kind):
            if link in joins and beyond in area and beyond not in steps:
                steps[beyond] = steps[point] + 1
                reached.append(beyond)
    return steps

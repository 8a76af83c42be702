"""What it means to follow a line: along a route, round a loop, or by the shortest way."""

from __future__ import annotations

from collections.abc import Set

from puzzlelang.board.board import Board
from puzzlelang.board.places import Kind, Place


def route(board: Board, kind: Kind, line: Set[Place], start: Place, first: Set[Place]) -> list[Place]:
    """The points from the start by a first link, up to one that has not two links, or up to the start again."""
    points, ways = [start], [(link, beyond) for _, link, beyond in board.exits(start, kind) if link in first]
    while len(ways) == 1 and ways[0][1] != start:
        ((came_by, point),) = ways
        points.append(point)
        ways = [(link, beyond) for _, link, beyond in board.exits(point, kind) if link in line and link != came_by]
    return points


def leading(board: Board, line: Set[Place], goals: Set[Place], ways: int) -> set[Place]:
    """The points that so many links leave toward a goal or a loop."""
    beside: dict[Place, list[Place]] = {}
    for one, other in map(board.ends, line):
        beside.setdefault(one, []).append(other)
        beside.setdefault(other, []).append(one)
    open_ways = {point: set(others) for point, others in beside.items()}
    pending = [point for point, others in beside.items() if len(others) == 1]
    while pending:
        if (point := pending.pop()) in goals:
            continue
        for before in beside[point]:  # the way here closes once no other leads on
            if point in open_ways[before] and open_ways[point] <= {before}:
                open_ways[before].remove(point)
                pending += [before] if len(open_ways[before]) <= 1 else []
    return {point for point, onward in open_ways.items() if len(onward) >= ways}


def distances(board: Board, kind: Kind, area: Set[Place], joins: Set[Place], seeds: Set[Place]) -> dict[Place, int]:
    """The fewest steps within the area from a seed to each place that can be reached."""
    steps, reached = dict.fromkeys(seeds & area, 0), list(seeds & area)
    for point in reached:
        for _, link, beyond in board.exits(point, kind):
            if link in joins and beyond in area and beyond not in steps:
                steps[beyond] = steps[point] + 1
                reached.append(beyond)
    return steps

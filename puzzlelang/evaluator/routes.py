"""What it means to follow a line: along a route, round a loop, or by the shortest way."""

from __future__ import annotations

from collections import Counter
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
    pending = [(point, other) for point, others in beside.items() for other in others]
    open_ways = set(pending)
    while pending:
        point, other = way = pending.pop()
        onward = any((other, beyond) in open_ways for beyond in beside[other] if beyond != point)
        if way in open_ways and other not in goals and not onward:
            open_ways.remove(way)
            pending += [(before, point) for before in beside[point] if before != other]
    counts = Counter(point for point, _ in open_ways)
    return {point for point, count in counts.items() if count >= ways}


def distances(board: Board, kind: Kind, area: Set[Place], joins: Set[Place], seeds: Set[Place]) -> dict[Place, int]:
    """The fewest steps within the area from a seed to each place that can be reached."""
    steps, reached = dict.fromkeys(seeds & area, 0), list(seeds & area)
    for point in reached:
        for _, link, beyond in board.exits(point, kind):
            if link in joins and beyond in area and beyond not in steps:
                steps[beyond] = steps[point] + 1
                reached.append(beyond)
    return steps

"""Holds visits along a route, and the way through a crossing, to plain Python."""

from itertools import groupby

import pytest
from plain_grids import Grid, links_of, neighbours_along, subsets, walks
from plain_puzzles import solver_answers

import puzzlelang

REGIONS = {(0, 0): "a", (0, 1): "b", (0, 2): "a", (1, 0): "a", (1, 1): "b", (1, 2): "a"}


def visits(points, regions, end):
    """How often the points up to one of them, or all if it is not among them, enter its region."""
    passed = points[: points.index(end) + 1] if end in points else points
    return sum(label == regions[end] for label, _ in groupby(map(regions.get, passed)))


def route(line, start):
    points, beside = [start], neighbours_along(line)
    onward = beside.get(start, set())
    while len(onward) == 1 and start not in onward:
        points += onward
        onward = beside[points[-1]] - {points[-2]}
    return points


@pytest.mark.parametrize("requirement", ["", 'require one "There is one start."  count(start) = 1'])
@pytest.mark.parametrize("start", [(0, 0), (1, 1)])
def test_visits_along_any_line(start, requirement):
    grid = Grid(2, 3)
    genre = puzzlelang.parse_genre(f"""genre "Test" given regions: regions  given start: cells  {requirement}
        find line: links between cells
        let visits(c) = count(runs(regions(c) along up_to(c, route(line, start))))
        find once = c for each c in cells where visits(c) = 1
        find twice = c for each c in cells where visits(c) = 2""")
    expected = {
        (line, *(frozenset(c for c in grid.points if visits(route(line, start), REGIONS, c) == n) for n in (1, 2)))
        for line in subsets(grid.links())
    }
    assert solver_answers(genre, grid, {"regions": REGIONS, "start": {start: "#"}}) == expected


@pytest.mark.parametrize("number", [1, 2, 3])
def test_haisu(number):
    grid = Grid(3, 4)
    regions = {(r, c): "ab"[c >= 2] for r, c in grid.points}
    paths = (walk for walk in walks(grid, (0, 0)) if len(walk) == 12 and walk[-1] == (2, 3))
    expected = {(links_of(path, closed=False),) for path in paths if visits(path, regions, (2, 1)) == number}
    givens = {"regions": regions, "clues": {(2, 1): str(number)}, "entrance": {(0, 0): "S"}, "way_out": {(2, 3): "G"}}
    assert solver_answers(puzzlelang.load_genre("haisu"), grid, givens) == expected


def test_a_loop_that_crosses_itself_on_hexagons_runs_one_of_two_ways():
    def loops(kind):
        rule = 'rule a "A." crossing_loop(line) and (for some c in cells: degree(line, c) > 2)'
        genre = puzzlelang.parse_genre(f'genre "Test" with hexagons find line: {kind} between cells {rule}')
        return puzzlelang.count(puzzlelang.blank_puzzle(genre, 3, 3)).count

    assert loops("directed links") == 2 * loops("links") > 0

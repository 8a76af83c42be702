"""Holds each word that depends on the board's shape to plain Python, with holes and on a torus.

A phrase is a statement about a cell or a vertex `p`. A derived grid shows where it holds, so one program tries all.
"""

import random
import re
from collections import Counter
from functools import cache
from itertools import pairwise, product, takewhile
from pathlib import Path

import plain_genres as plain
import pytest
from plain_grids import RING, SIDES, Grid, links_of, loops, neighbours_along, pieces, runs, shape, subsets, walks
from plain_puzzles import answers_with, link, plain_answer, point, puzzle_text, solver_answers

import puzzlelang
from puzzlelang import evaluator
from puzzlelang.checker.glossary import glossary

EAST, SOUTH = SIDES[1:3]
KNIGHT = tuple((y, x) for y, x in product(range(-2, 3), repeat=2) if abs(y * x) == 2)
BOARDS = {
    "holes": Grid(4, 4, holes=frozenset({(1, 1), (3, 2)})),
    "torus": Grid(3, 4, wraps=True),
    "holes, torus": Grid(3, 4, wraps=True, holes=frozenset({(1, 1)})),
}
NEED_A_PLANE = ("border", "rim", "distance(a, p)", "rectangle", "inside", "mirror", "symmetric", "same_shape")
NEED_A_PLANE += ("beyond", "reflected", "square", "taken_from", "cut_into")


def row(grid, cell):
    return [(cell[0], column) for column in range(grid.columns) if (cell[0], column) not in grid.holes]


def group(grid, area, cell):
    return next((each for each in grid.groups(area) if cell in each), frozenset())


def run_lengths(members, circular):
    gap = members.index(False) if circular and False in members else 0
    return [len(run) for run in runs(members[gap:] + members[:gap])]


def row_runs(grid, area, cell):
    return run_lengths([(cell[0], column) in area for column in range(grid.columns)], grid.wraps)


def block(grid, cell):
    return {grid.moved(cell, step) for step in product((0, 1), repeat=2)}


def slid(cells):
    cells = sorted(cells)
    return [(r - cells[0][0], c - cells[0][1]) for r, c in cells]


def has_mirror_line(area):
    images = [[(-r, c), (r, -c), (c, r), (-c, -r)] for r, c in area]
    return any(slid(image[i] for image in images) == slid(area) for i in range(4))


def on_border(grid, cell):
    return len(grid.near(cell)) < 4


def ring(grid, cell):
    return [beside for step in RING if (beside := grid.moved(cell, step))]


def steps_from(start, beside):
    steps = {start: 0}
    for here in (reached := [start]):
        for there in beside(here) - steps.keys():
            steps[there] = steps[here] + 1
            reached.append(there)
    return steps


def within(grid, area):
    return frozenset(link for link in grid.links() if area.issuperset(link))


def is_forest(line):
    beside = neighbours_along(line)
    return len(line) == len(beside) - len(pieces(beside, beside.get))


def cut_back(line, points, kept):
    while tips := {p for p in points - kept if sum(p in link for link in line) < 2}:
        points, line = points - tips, {link for link in line if not tips & set(link)}
    return points


def nearest(grid, area, cell):
    gaps = {way: grid.seen(cell, way, set(grid.points) - area) for way in SIDES if area & set(grid.ray(cell, way))}
    return {way for way, gap in gaps.items() if gap == min(gaps.values())}


def is_square(area):
    return plain.is_rectangle(area) and len({r for r, _ in area}) == len({c for _, c in area})


def crossed_sides(grid, area, cell):
    """For each edge east of a cell, up to the border or a hole, whether it is a side of the area."""
    passed = [cell, *grid.ray(cell, EAST)]
    return [here in area or grid.moved(here, EAST) in area for here in passed]


# Statements about a whole area, which are also tried as rules, where the compiler has its own ways with them.
WHOLE_AREAS = {
    "connected(x)": plain.joined,
    "reaches(x, border)": lambda g, x: all(any(on_border(g, c) for c in each) for each in g.groups(x)),
    "none_adjacent(x)": plain.apart,
    "none_touch(x)": plain.untouching,
    "no_2x2(x)": lambda g, x: not g.has_2x2(x),
    "no_corner_touch(x)": plain.no_corner_touch,
    "rectangle(x)": lambda g, x: plain.is_rectangle(x),
    "for each g in groups(x): rectangle(g)": lambda g, x: all(map(plain.is_rectangle, g.groups(x))),
    "cell_loop(x)": plain.is_ring,
    "snake(x)": plain.is_snake,
    "no_loops(x)": lambda g, x: is_forest(within(g, x)),
    "square(x)": lambda g, x: is_square(x),
    "connected(x, touching_links)": lambda g, x: len(pieces(x, lambda cell: g.near(cell, RING))) <= 1,
}
AREAS = {phrase: lambda g, x, _, holds=holds: holds(g, x) for phrase, holds in WHOLE_AREAS.items()} | {
    "p is border": lambda g, x, p: on_border(g, p),
    "some(around(p, rim))": lambda g, x, p: len(g.near(p, RING)) < 8,
    "count(x & neighbours(p)) = 2": lambda g, x, p: len(g.near(p) & x) == 2,
    "count(x & touching(p)) = 3": lambda g, x, p: len(g.near(p, RING) & x) == 3,
    "count(x & leaps(p, 1, 2)) = 1": lambda g, x, p: len(g.near(p, KNIGHT) & x) == 1,
    "some(x & offset(p, 0, 2))": lambda g, x, p: g.moved(p, (0, 2)) in x,
    "count(sides(p)) = 4 and height * width = count(vertices)": lambda g, x, p: (
        g.rows * g.columns == len(g.corners.points)
    ),
    "count(around(p, links) within x) = 2": lambda g, x, p: p in x and len(g.near(p) & x) == 2,
    "for some a in x: distance(a, p) = 2": lambda g, x, p: any(abs(r - p[0]) + abs(c - p[1]) == 2 for r, c in x),
    "for some t in tiles(2, 2): p is t and t is x": lambda g, x, p: all(
        (r, c) in x for r, c in g.points if (r // 2, c // 2) == (p[0] // 2, p[1] // 2)
    ),
    "for some w in windows(2, 2): p is w and no(w & x)": lambda g, x, p: any(
        p in (cells := block(g, c)) and None not in cells and not cells & x for c in g.points
    ),
    'p is union(matches(x, "#.#"))': lambda g, x, p: any(
        p in (c, *(ends := [g.moved(c, way) for way in axis])) and c not in x and x.issuperset(ends)
        for c, axis in product(g.points, plain.AXES)
    ),
    "count(x & ray(p, east)) = 1": lambda g, x, p: len(x.intersection(g.ray(p, EAST))) == 1,
    "count(x & ray(p, southeast)) = 1": lambda g, x, p: len(x.intersection(g.ray(p, (1, 1)))) == 1,
    "count(rays(p) while x) = 2": lambda g, x, p: len(plain.sight(g, p, x)) == 2,
    "count(rays(p) until x) = 2": lambda g, x, p: len(plain.sight(g, p, set(g.points) - x)) == 2,
    "some(ahead(p, south) & x)": lambda g, x, p: g.moved(p, SOUTH) in x,
    "count(x & row(p)) = 2": lambda g, x, p: len(x.intersection(row(g, p))) == 2,
    "p is row(p) until x": lambda g, x, p: p in takewhile(lambda cell: cell not in x, row(g, p)),
    "p is row(p) while x": lambda g, x, p: p in takewhile(x.__contains__, row(g, p)),
    "count(x & before(p, row(p))) = 1": lambda g, x, p: sum(cell < p for cell in x.intersection(row(g, p))) == 1,
    "position(p, row(p)) = 3": lambda g, x, p: row(g, p).index(p) == 2,
    "p is first(x & row(p))": lambda g, x, p: p == min(x.intersection(row(g, p)), default=None),
    "p is last(row(p) - x)": lambda g, x, p: p == max(set(row(g, p)) - x, default=None),
    "count(runs(x along row(p))) = 1": lambda g, x, p: len(row_runs(g, x, p)) == 1,
    "for some r in runs(x along row(p)): count(r) = 2": lambda g, x, p: 2 in row_runs(g, x, p),
    "count(runs(x along ring(p))) = 2": lambda g, x, p: len(run_lengths([g.moved(p, s) in x for s in RING], True)) == 2,
    "count(group(x, p)) = 3": lambda g, x, p: len(group(g, x, p)) == 3,
    "p is tips(x)": lambda g, x, p: p in plain.tips(g, x),
    "mirrored(x, p) is x": lambda g, x, p: {(2 * p[0] - r, 2 * p[1] - c) for r, c in x} & set(g.points) <= x,
    "point_symmetric(x)": lambda g, x, p: slid(x) == slid((-r, -c) for r, c in x),
    "mirror_symmetric(x)": lambda g, x, p: has_mirror_line(x),
    "same_shape(x & row(p), x & column(p))": lambda g, x, p: (
        shape({c for c in x if c[0] == p[0]}) == shape({c for c in x if c[1] == p[1]})
    ),
}

ELL = shape({(0, 0), (0, 1), (1, 0)})
NEWER_AREAS = {
    "for some r in lanes: p is r and count(x & r) = 2": lambda g, x, p: any(
        p in line and len(x.intersection(line)) == 2 for line in g.lines
    ),
    "for each d in axes: some(step(p, d) & x)": lambda g, x, p: {g.moved(p, EAST), g.moved(p, SOUTH)} <= x,
    "height(group(x, p)) = 2": lambda g, x, p: len({r for r, _ in group(g, x, p)}) == 2,
    "width(group(x, p)) = 2": lambda g, x, p: len({c for _, c in group(g, x, p)}) == 2,
    "p is block(2, 2, 2, 4) - x": lambda g, x, p: p[0] in (1, 2) and p[1] > 0 and p not in x,
    "count(x & beyond(p, north)) = 2": lambda g, x, p: sum(r < p[0] for r, _ in x) == 2,
    "for some l in exit(p, east): some(reflected(x & row(p), l) & x)": lambda g, x, p: (
        bool(g.moved(p, EAST)) and any((r, 2 * p[1] + 1 - c) in x for r, c in x if r == p[0])
    ),
    "gap(p, east, x) = 1": lambda g, x, p: g.seen(p, EAST, set(g.points) - x) == 1,
    "east is nearest(p, x)": lambda g, x, p: EAST in nearest(g, x, p),
    "side(p, east) is sides(x)": lambda g, x, p: p in x or g.moved(p, EAST) in x,
    "count(sides(x) across ray(p, east)) = 2": lambda g, x, p: sum(crossed_sides(g, x, p)) == 2,
    "p is nth(x along row(p), 2)": lambda g, x, p: sorted(x.intersection(row(g, p)))[1:2] == [p],
    "some(x & nth(ring(p), 2))": lambda g, x, p: bool(x.intersection(ring(g, p)[1:2])),
    "for some c in x & ring(p): position(c, ring(p)) = 3": lambda g, x, p: bool(x.intersection(ring(g, p)[2:3])),
    "first(ray(p, east), 2) is x": lambda g, x, p: x.issuperset(g.ray(p, EAST)[:2]),
    "count(x & up_to(p, row(p))) = 2": lambda g, x, p: sum(cell <= p for cell in x.intersection(row(g, p))) == 2,
    "p is leg(row(p), x, 1)": lambda g, x, p: sum(cell <= p for cell in x.intersection(row(g, p))) == 1,
    "distance(block(1, 1, 1, 1), p, not x) = 3": lambda g, x, p: (
        (0, 0) not in x and steps_from((0, 0), lambda cell: g.near(cell) - x).get(p) == 3
    ),
    "p is pruned(not x, block(1, 1, 1, 1))": lambda g, x, p: (
        p in cut_back(within(g, land := frozenset(g.points) - x), land, {(0, 0)})
    ),
    'same_shape(group(x, p), "## #.")': lambda g, x, p: shape(group(g, x, p)) == ELL,
    "same_shape(group(x, p), tetromino(12))": lambda g, x, p: (
        shape(group(g, x, p)) == shape({(0, 0), (0, 1), (0, 2), (1, 0)})
    ),
    "same_shape(group(not x, p), pentomino(16))": lambda g, x, p: (
        shape(group(g, set(g.points) - x, p)) == shape({(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)})
    ),
    "taken_from(groups(x & row(p)), bank)": lambda g, x, p: sorted(row_runs(g, x, p)) in ([], [1], [2], [1, 2]),
}


def ways(grid, line, point):
    return [way for way in SIDES if tuple(sorted((point, grid.moved(point, way) or point))) in line]


def degrees(line):
    return sorted(map(len, neighbours_along(line).values()))


def one_piece(line):
    beside = neighbours_along(line)
    return len(pieces(beside, beside.get)) == 1


def is_loop(line):
    return one_piece(line) and set(degrees(line)) == {2}


def is_straight(grid, line, point):
    return any(set(axis) <= set(ways(grid, line, point)) for axis in plain.AXES)


@cache
def all_segments(grid, line):
    return {frozenset(each) for point in grid.points for each in plain.segments(grid, line, point)}


@cache
def has_u_turn(grid, line):
    return any(
        side in ways(grid, line, a)
        and side in ways(grid, line, b)
        and grid.moved(a, side) != b
        and grid.moved(b, side) != a
        for (a, b), side in product(line, SIDES)
    )


@cache
def strands(grid, line):
    def onward(link):
        for end in link:
            beyond = neighbours_along(line)[end]
            back = SIDES[plain.heading(grid, link[1] if end == link[0] else link[0], end)]
            yield from (
                tuple(sorted((end, other))) for other in beyond if len(beyond) < 4 or other == grid.moved(end, back)
            )

    return pieces(line, onward)


def route(grid, line, start, way):
    """The points from a start in a direction, as far as the line goes on in one way."""
    points, beside = [start], neighbours_along(line)
    onward = {grid.moved(start, way)} & beside.get(start, set())
    while len(onward) == 1 and start not in onward:
        points += onward
        onward = beside[points[-1]] - {points[-2]}
    return points


def stretches(line, is_mark):
    return pieces(line, lambda link: [other for other in line for end in link if end in other and not is_mark(end)])


LINES = {
    "no_loops(x)": lambda g, x, p: is_forest(x),
    "count(leaving(x, p)) = 2": lambda g, x, p: len(ways(g, x, p)) == 2,
    "count(route(x, p, east)) = 3": lambda g, x, p: len(route(g, x, p, EAST)) == 3,
    "some(nth(route(x, p, east), 3) & dead_ends(x))": lambda g, x, p: any(
        len(ways(g, x, third)) == 1 for third in route(g, x, p, EAST)[2:3]
    ),
    "count(stretches(x, turn(x))) = column_number(p)": lambda g, x, p: (
        len(stretches(x, lambda end: len({way[0] == 0 for way in ways(g, x, end)}) == 2)) == p[1] + 1
    ),
    "count(stretch(x, p, exit(p, east))) = 2": lambda g, x, p: any(
        len(each) == 2 and tuple(sorted((p, g.moved(p, EAST) or p))) in each for each in stretches(x, p.__eq__)
    ),
    "p is visited(x)": lambda g, x, p: bool(ways(g, x, p)),
    "degree(x, p) = 2": lambda g, x, p: len(ways(g, x, p)) == 2,
    "p is dead_ends(x)": lambda g, x, p: len(ways(g, x, p)) == 1,
    "leaves(x, p, west)": lambda g, x, p: (0, -1) in ways(g, x, p),
    "some(linked(x, p) & dead_ends(x))": lambda g, x, p: any(
        len(ways(g, x, g.moved(p, w))) == 1 for w in ways(g, x, p)
    ),
    "p is turn(x)": lambda g, x, p: len({way[0] == 0 for way in ways(g, x, p)}) == 2,
    "p is straight(x)": is_straight,
    "count(arm(x, p, east)) = column_number(p)": lambda g, x, p: len(plain.arm(g, x, p, EAST)) == p[1] + 1,
    "for some s in segments(x, p): count(s) >= 3": lambda g, x, p: any(len(s) >= 3 for s in plain.segments(g, x, p)),
    "count(segments(x)) = column_number(p)": lambda g, x, p: len(all_segments(g, x)) == p[1] + 1,
    "for some s in segments(x): count(s) = column_number(p)": lambda g, x, p: p[1] + 1 in map(len, all_segments(g, x)),
    "connected(x)": lambda g, x, p: not x or one_piece(x),
    "loop(x)": lambda g, x, p: is_loop(x),
    "path(x)": lambda g, x, p: one_piece(x) and degrees(x).count(1) == 2 and max(degrees(x)) <= 2,
    "no_u_turns(x)": lambda g, x, p: not has_u_turn(g, x),
    "count(strands(x)) = column_number(p)": lambda g, x, p: len(strands(g, x)) == p[1] + 1,
    "crossing_loop(x)": lambda g, x, p: len(strands(g, x)) == 1 and set(degrees(x)) <= {2, 4},
}


def fitting(phrases, grid):
    return [phrase for phrase in phrases if not (grid.wraps and any(word in phrase for word in NEED_A_PLANE))]


def agree(board, unknown, points, phrases, samples):
    """Tries each sample, with two of its places left open, by the solver and by the evaluator."""
    grid, tried = BOARDS[board], fitting(phrases, BOARDS[board])
    lattice = grid if points == "cells" else grid.corners
    shown = " ".join(f"find w{i} = p for each p in {points} where ({phrase})" for i, phrase in enumerate(tried))
    genre = puzzlelang.parse_genre(
        f'genre "Test" with {board} given bank: shapes = "#", "##" find x: {unknown} {shown}'
    )
    puzzle, rng = puzzlelang.parse_puzzle(puzzle_text(grid, {}), genre), random.Random(1)
    spots = sorted(puzzle.board.places(genre.unknowns["x"].kind))
    names = {spot: point(spot) if unknown == "cells" else link(puzzle, spot) for spot in spots}
    pinnings = [
        {("x", spot): 1 if names[spot] in sample else None for spot in rng.sample(spots, len(spots) - 2)}
        for sample in samples
    ]
    for answers in answers_with(puzzle, pinnings):
        assert len(answers) == 4
        for answer in answers:
            x, *found = plain_answer(puzzle, answer)
            assert evaluator.complete(puzzle, {"x": answer["x"]}) == {name: answer[name] for name in genre.unknowns}
            for phrase, holds in zip(tried, found, strict=True):
                assert holds == {p for p in lattice.points if phrases[phrase](lattice, x, p)}, (phrase, sorted(x))


@pytest.mark.parametrize("board", BOARDS)
def test_words_about_areas(board):
    rng, points = random.Random(1), BOARDS[board].points
    agree(board, "cells", "cells", AREAS | NEWER_AREAS, [rng.sample(points, size) for size in (2, 5, 7, 9)])


@pytest.mark.parametrize("points", ["cells", "vertices"])
@pytest.mark.parametrize("board", ["holes", "torus"])
def test_words_about_lines(board, points):
    rng, lattice = random.Random(1), BOARDS[board] if points == "cells" else BOARDS[board].corners
    round_the_hole = BOARDS[board].square((1, 1)) if points == "vertices" else [(0, 0), (0, 1), (0, 2), (1, 2)]
    samples = [
        links_of([(0, column) for column in range(4)], closed=BOARDS[board].wraps),
        links_of(round_the_hole, closed=False),
        links_of([(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]),
        rng.sample(lattice.links(), len(lattice.links()) * 2 // 3),
    ]
    agree(board, f"links between {points}", points, LINES, samples)


@pytest.mark.parametrize(
    "grid", [Grid(3, 3, holes=frozenset({(1, 1)})), Grid(3, 3, True, frozenset({(1, 1), (1, 2), (2, 1), (2, 2)}))]
)
def test_words_about_directed_lines(grid):
    """One piece moves from the first cell, so its moves are the walks from there."""
    genre = puzzlelang.parse_genre(f"""genre "Test" with holes{", torus" * grid.wraps}
        let piece = block(1, 1, 1, 1)  find x: moves of piece
        find landed = union(landing(c) for each c in piece)  find passed = union(trail(c) for each c in piece)
        find east_bound = c for each c in cells where heads(x, c, east)
        find entered = c for each c in cells where some(incoming(x, c))
        find second = union(onward(x, c) for each c in piece)
        rule steady "The line keeps its way." one_way(x)""")
    expected = [
        (
            frozenset(walk[-1:]),
            frozenset(walk),
            frozenset(a for a, b in pairwise(walk) if grid.moved(a, EAST) == b),
            frozenset(walk[1:]),
            frozenset(walk[1:2]),
        )
        for walk in walks(grid, (0, 0))
    ]
    assert Counter(answer[1:] for answer in solver_answers(genre, grid, {})) == Counter(expected)


def test_triangles_beside_a_hole():
    """Four cells between holes are one square, upright or tilted, and a single cell stays whole."""
    grid = Grid(2, 4, holes=frozenset({(0, 2), (1, 2), (1, 3)}))
    spec = 'genre "Test" with holes find x: triangles or blank rule only "The rule." cut_into_rectangles(cells, x)'
    tilted = frozenset({((0, 1), 0), ((1, 1), 1), ((1, 0), 2), ((0, 0), 3)})
    assert solver_answers(puzzlelang.parse_genre(spec), grid, {}) == {(frozenset(),), (tilted,)}


@pytest.mark.parametrize(("grid", "expected"), [(Grid(3, 3, holes=frozenset({(1, 1)})), 8), (Grid(3, 3, True), 3)])
def test_compartments_between_parallel_diagonals(grid, expected):
    """A hole in the middle lies on the longest diagonal, and leaves the two bands beside it in two pieces each."""
    count = "count(compartments(rising_edges))"
    genre = puzzlelang.parse_genre(f"""genre "Test" with holes{", torus" * grid.wraps}
        find n: number from 0 to 9 on block(1, 1, 1, 1) rule only "The rule." total(n, cells) = {count}""")
    assert solver_answers(genre, grid, {}) == {(frozenset({((0, 0), expected)}),)}


def test_each_word_since_the_release_is_tried_here():
    released = (Path(__file__).parents[1] / "released" / "words.txt").read_text("utf-8").split()
    words = {word.name for word in glossary()} - set(released)
    through_others = {"outgoing", "inner_borders"}  # by `heads`; a puzzle's own, whatever its board
    assert words - through_others - set(re.findall(r"\w+", Path(__file__).read_text("utf-8"))) == set()


@pytest.mark.parametrize("wraps", [False, True])
def test_words_as_rules(wraps):
    grid = Grid(3, 3, wraps, frozenset({(1, 1)}))
    for phrase in fitting(WHOLE_AREAS, grid):
        spec = f'genre "Test" with holes{", torus" * wraps} find x: cells rule only "The rule." {phrase}'
        expected = {(x,) for x in subsets(grid.points) if WHOLE_AREAS[phrase](grid, x)}
        assert solver_answers(puzzlelang.parse_genre(spec), grid, {}) == expected, phrase


@pytest.mark.parametrize("points", ["cells", "vertices"])
def test_the_inside_of_a_loop_round_a_hole(points):
    grid = Grid(4, 4, holes=frozenset({(1, 1)})) if points == "cells" else Grid(2, 3, holes=frozenset({(0, 1)}))
    spec = f'genre "Test" with holes find x: links between {points} find w = inside(x) rule only "A loop." loop(x)'
    middle = 0.5 * (points == "vertices")
    expected = {
        (
            links_of(loop),
            frozenset(
                p for p in grid.points if (middle or p not in loop) and plain.encloses(loop, (p[0], p[1] + middle))
            ),
        )
        for loop in loops(grid if points == "cells" else grid.corners)
    }
    assert solver_answers(puzzlelang.parse_genre(spec), grid, {}) == expected


def test_numbers_along_a_row_go_on_behind_a_hole():
    grid = Grid(1, 4, holes=frozenset({(0, 1)}))
    genre = puzzlelang.parse_genre("""genre "Test" with holes find n: number from 1 to 3 on cells
        find tops = union(peaks(n, r) for each r in rows)
        find rising = c for each c in cells where increasing(n, row(c))
        find alone = union(p for each p in patches(n) where count(p) = 1)""")
    expected = {
        (
            frozenset(zip(grid.points, n, strict=True)),
            frozenset(grid.points[i] for i in plain.peaks(n)),
            frozenset(grid.points if n == (1, 2, 3) else ()),
            frozenset(grid.points[:1] if n[1] == n[2] else grid.points),
        )
        for n in product((1, 2, 3), repeat=3)
    }
    assert solver_answers(genre, grid, {}) == expected


def test_check_refuses_a_part_that_bends_round_a_hole():
    genre = puzzlelang.load_genre("shikaku", modifiers=["holes"])
    puzzle = puzzlelang.parse_puzzle("clues:\n3 .\n. .\nholes:\n. .\n. #\n", genre)
    assert [each.name for each in evaluator.violations(puzzle, puzzlelang.parse_answer("a a\na .", puzzle))] == [
        "boxes"
    ]

"""Every relation of a tiling agrees with its picture."""

import pickle
from itertools import combinations
from math import dist, isclose, sqrt

import pytest

from puzzlelang.board.board import Board
from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.board.places import CELLS, EDGES, LINKS, VERTICES
from puzzlelang.board.squares import SQUARES

BIG_HEXAGON = Board(5, 5, HEXAGONS.corners(5), tiling=HEXAGONS)
BOARDS = [
    Board(3, 4),
    Board(4, 4, frozenset({SQUARES.cell(2, 2)})),
    Board(3, 4, tiling=HEXAGONS),
    Board(4, 3, frozenset({HEXAGONS.cell(2, 2)}), tiling=HEXAGONS),
    BIG_HEXAGON,
]


def rounded(points):
    return {(round(x, 6), round(y, 6)) for x, y in points}


@pytest.mark.parametrize("board", BOARDS)
def test_relations_follow_the_polygons(board):
    corners = {cell: rounded(board.polygon(cell)) for cell in board.cells}
    assert rounded(map(board.point, board.places(VERTICES))) == set().union(*corners.values())
    sharing = {(a, b) for a, b in combinations(sorted(board.cells), 2) if len(corners[a] & corners[b]) == 2}
    assert {board.ends(link) for link in board.places(LINKS)} == sharing
    for cell in board.cells:
        assert set(board.neighbours(cell)) == {a + b - cell for a, b in sharing if cell in (a, b)}
        assert rounded(map(board.point, board.around(cell, VERTICES))) == corners[cell]
    for edge in board.places(EDGES):
        ends = rounded(map(board.point, board.ends(edge)))
        assert set(board.around(edge, VERTICES)) == set(board.ends(edge))
        assert set(board.around(edge, CELLS)) == {cell for cell in board.cells if ends <= corners[cell]}
    for vertex in board.places(VERTICES):
        for way, edge, beyond in board.exits(vertex, EDGES):
            assert set(board.ends(edge)) == {vertex, beyond} and board.step(vertex, way) == beyond


@pytest.mark.parametrize("board", BOARDS)
def test_no_two_places_share_a_name(board):
    everything = board.places(CELLS | VERTICES | LINKS | EDGES | board.tiling.outside)
    assert len(set(map(board.name, everything))) == len(everything)


def test_hexagons_lie_as_the_manual_says():
    board = Board(3, 4, tiling=HEXAGONS)
    assert len(board.cells) == 12
    beside = sorted(map(board.name, board.neighbours(board.cell(2, 2))))
    assert beside == ["r1c2", "r1c3", "r2c1", "r2c3", "r3c2", "r3c3"]
    (x, y), (u, v) = board.point(board.cell(1, 1)), board.point(board.cell(2, 1))
    assert isclose(u - x, 0.5) and isclose(v - y, sqrt(3) / 2) and board.polygon(board.cell(1, 1))[0] == (0.5, 0)


@pytest.mark.parametrize("side", range(1, 6))
def test_a_big_hexagon_has_a_centred_hexagonal_number_of_cells(side):
    size = 2 * side - 1
    board = Board(size, size, HEXAGONS.corners(size), tiling=HEXAGONS)
    assert len(board.cells) == 3 * side * (side - 1) + 1
    assert board.symmetries == list(HEXAGONS.symmetries)


@pytest.mark.parametrize("board", [Board(3, 3), BIG_HEXAGON])
def test_a_turn_keeps_kinds_and_distances(board):
    for turn in range(2 * board.tiling.rotations):
        for kind in (CELLS, VERTICES, LINKS, EDGES):
            image = {place: board.tiling.image(board, place, turn) for place in board.places(kind)}
            assert set(image.values()) == image.keys()
            for a, b in combinations(sorted(image)[:6], 2):
                assert isclose(dist(*map(board.point, (a, b))), dist(*map(board.point, (image[a], image[b]))))


def test_rows_of_hexagons_have_one_symmetry():
    assert Board(4, 3, tiling=HEXAGONS).symmetries == ["none", "half-turn"]
    assert Board(3, 4, tiling=HEXAGONS).symmetries == ["none", "top-bottom"]


@pytest.mark.parametrize("board", BOARDS)
def test_a_sure_offset_leads_to_an_end(board):
    for link in board.places(LINKS | EDGES):
        assert {link + offset for offset in board.tiling.sure_offsets(board.sort(link))} <= set(board.ends(link))


def test_a_board_is_the_same_in_another_process():
    assert pickle.loads(pickle.dumps(BIG_HEXAGON)) == BIG_HEXAGON

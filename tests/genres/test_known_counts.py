"""Boards without clues have the number of answers that is published, or that a separate brute force found."""

import pytest

import puzzlelang

CYCLES_IN_GRID = {(2, 2): 1, (3, 3): 13, (4, 4): 213}  # by points on a side
LOOPS_WITHOUT_U_TURNS = {(1, 5): 0, (2, 2): 0, (3, 3): 1, (4, 4): 15, (4, 5): 48}
COUNTS = {
    "canal-view": {(2, 2): 13, (3, 3): 140},
    "cave": {(1, 1): 1, (1, 4): 10, (2, 2): 13, (3, 3): 213, (4, 4): 9349},
    "cave-loop": {(1, 4): 10, (2, 2): 13, (3, 3): 213},
    "celltinels": {(1, 5): 0, (2, 2): 0, (3, 3): 1, (4, 4): 13, (4, 5): 38},
    "geradeweg": CYCLES_IN_GRID,
    "hoehlenraetsel": {(1, 1): 1, (1, 4): 10, (2, 2): 12, (3, 3): 134, (4, 4): 2932},
    "masyu": CYCLES_IN_GRID,
    "mid-loop": CYCLES_IN_GRID,
    "nonogram": {(2, 3): 2**6},
    "sentinal-view": LOOPS_WITHOUT_U_TURNS,
    "sentinels": LOOPS_WITHOUT_U_TURNS,
    "simple-loop": {(3, 3): 0, (4, 4): 6, (6, 6): 1072},  # Hamiltonian cycles
    "skyscrapers": {(3, 3): 12, (4, 4): 576},  # Latin squares
    "slitherlink": {(2, 2): 13, (3, 3): 213},
    "sudoku": {(4, 4): 288},
}
CASES = [(name, *size, count) for name, counts in COUNTS.items() for size, count in counts.items()]


@pytest.mark.parametrize(("name", "rows", "columns", "expected"), CASES)
def test_blank_board(name, rows, columns, expected):
    counted = puzzlelang.count(puzzlelang.blank_puzzle(puzzlelang.load_genre(name), rows, columns))
    assert (counted.status, counted.count) == ("exact", expected)

"""Words on operands that the shipped genres never give them, held to plain Python or to counts worked out by hand.

The solver and the evaluator share the checker and the library, so comparing those two shows none of this.
"""

from itertools import combinations, product
from math import gcd

import pytest

import puzzlelang

SHADING = "find shaded: cells\n"
CLUES = "given clues: number on cells\n"
SLANTED = "find line: links between cells with diagonals\n"
CROSS = "clues:\n. 1 .\n2 0 3\n. 4 ."


def size(rows, columns):
    return f"rows: {rows}\ncolumns: {columns}\n"


def answers(spec, puzzle, *rules, modifiers=()):
    stated = "".join(f'rule r{index} "." {rule}\n' for index, rule in enumerate(rules))
    genre = puzzlelang.parse_genre(f'genre "Test"\n{spec}\n{stated}', modifiers=modifiers)
    counted = puzzlelang.count(puzzlelang.parse_puzzle(puzzle, genre))
    assert counted.status == "exact"
    return counted.count


def holds(statement, puzzle=CROSS, spec=""):
    return answers(CLUES + SHADING + spec, puzzle, statement, "no(shaded)") == 1


@pytest.mark.parametrize(
    ("statement", "plain"),
    [
        ("distinct({A, B})", lambda a, b: a != b),
        ("sum({A, B}) = 4", lambda a, b: a + b == 4),
        ("product({A, B, 2}) = 8", lambda a, b: a * b == 4),
        ("count({A, B}) = 1", lambda a, b: a == b),
        ("pair lists {A, B} in any order", lambda a, b: a == b == 2),
    ],
)
def test_equal_numbers_in_braces(statement, plain):
    spec = "given pair: list = 2, 2 find number: number from 1 to 3 on cells"
    statement = statement.replace("A", "number(first(r))").replace("B", "number(last(r))")
    expected = sum(plain(a, b) for a, b in product((1, 2, 3), repeat=2))
    assert answers(spec, size(1, 2), f"for each r in rows: {statement}") == expected


def test_a_clue_lists_equal_numbers_in_braces():
    spec = SHADING + 'given clues: list on cells clue both "." c in clues lists {count(shaded), 1} in any order'
    assert answers(spec, "clues:\n1,1 . .") == 3


def test_is_not_passes_over_places_of_another_kind():
    assert answers(SHADING, size(1, 3), "(border + links) are not shaded") == 1
    assert answers(SLANTED, size(2, 2), "line is not rising_links") == 2**5


def test_not_before_a_sum_takes_the_first_term_with_a_warning():
    spec = SHADING + "find lit: cells"
    assert answers(spec, size(1, 2), "cells are not shaded + lit") == 3**2
    (warning,) = puzzlelang.parse_genre(f'genre "Test" {spec} rule r "." cells are not shaded + lit').warnings
    assert "is read as `are (not a) + b`" in warning


def test_crossstitch_refuses_an_arrow_in_the_cell_of_a_circle():
    with pytest.raises(puzzlelang.PuzzlelangError, match="one clue at most"):
        puzzlelang.parse_puzzle("circles:\n1 .\n. .\nplain:\n> .\n. .", "crossstitch")


@pytest.mark.parametrize(
    "statement",
    [
        "count(peaks(clues, rays(c))) = 4",
        "increasing(clues, rays(c))",
        "for each x in rays(c): position(x, rays(c)) = 1 and up_to(x, rays(c)) = x and no(before(x, rays(c)))",
        "first(rays(c) & (x for each x in clues where clues(x) = max(values(clues, rays(c))))) = step(c, south)",
        "count(runs(rays(c) & step(rays(c), southeast))) = 2",
    ],
)
def test_each_ray_has_its_own_order(statement):
    assert holds(f"for each c in clues where clues(c) = 0: {statement}")


def test_peaks_in_both_directions():
    def peaks(ray):
        return sum(all(earlier < number for earlier in ray[:index]) for index, number in enumerate(ray))

    expected = sum(peaks(row[1::-1]) + peaks(row[3:]) == 3 for row in product((1, 2, 3), repeat=5))
    spec = CLUES + 'find number: number from 1 to 3 clue seen "." c in clues counts peaks(number, rays(c))'
    assert answers(spec, "clues:\n. . 3 . .") == expected


def test_each_route_has_its_own_order():
    spec = CLUES + "find number: number from 1 to 2 let rails = links within not block(2, 1, 1, 2)"
    rising = "increasing(number, route(rails, clues))"
    assert answers(spec, "clues:\n1 .\n. .\n1 .", rising) == 2**2  # only the middle row is free


def test_before_goes_on_past_the_border_in_a_ring():
    corner = "for each c in block(1, 1, 1, 1): before(step(c, south), ring(c)) = step(c, {east, southeast})"
    assert holds(corner)


def test_an_empty_set_has_no_position():
    rule = "for each r in rows: position(first(shaded & r), r) >= 3"
    assert answers(SHADING, size(1, 3), rule) == 1


@pytest.mark.parametrize(("modifiers", "replaced"), [((), "diagonals"), (("hexagons",), "{east, west}")])
def test_the_border_does_not_follow_other_directions(modifiers, replaced):
    spec = SHADING + f"replace let directions = {replaced}"
    rules = "shaded are not border", "for each c in shaded: some(neighbours(c))"
    assert answers(spec, size(3, 3), *rules, modifiers=modifiers) == 2


def test_the_border_with_eight_directions():
    spec = "replace let directions = {north, east, south, west} + diagonals"
    assert holds("count(border) = 8 and count(neighbours(cells - border)) = 8", spec=spec)


@pytest.mark.parametrize(
    ("direction", "down", "right"),
    [("northeast", -1, 1), ("southeast", 1, 1), ("southwest", 1, -1), ("northwest", -1, -1)],
)
def test_beyond_in_a_diagonal_direction(direction, down, right):
    further = sum(y * down + (x - 1) * right > 0 for y in range(3) for x in range(4))
    puzzle = "clues:\n. 1 . .\n. . . .\n. . . ."
    assert holds(f"for each c in clues: count(beyond(c, {direction})) = {further}", puzzle)


def test_reflected_refuses_an_edge():
    with pytest.raises(puzzlelang.PuzzlelangError, match="`reflected` cannot take"):
        holds("for each e in edges: no(reflected(shaded, e))")


@pytest.mark.parametrize(
    "statement",
    [
        "rectangle(line)",
        "square(line)",
        "rectangle(vertices)",
        "snake(line)",
        "cell_loop(line)",
        "some(tips(line))",
        "no_corner_touch(line)",
    ],
)
def test_a_word_for_areas_refuses_a_line(statement):
    with pytest.raises(puzzlelang.PuzzlelangError, match="cannot take"):
        answers("find line: links between cells", size(2, 2), statement)


@pytest.mark.parametrize("things", ["top", "line", "segments(line)"])
def test_only_cells_and_vertices_are_adjacent(things):
    spec = "given top: number on top find line: links between cells"
    with pytest.raises(puzzlelang.PuzzlelangError, match="never `adjacent`"):
        answers(spec, size(2, 2), f"for each adjacent a, b in {things}: false")


@pytest.mark.parametrize("kind", ["parts or blank", "paths"])
def test_a_blank_cell_has_no_borders(kind):
    assert answers(f"find cars: {kind}", size(1, 3), "no(cars)", "no(borders(cars))") == 1


def test_parts_without_borders_are_the_groups_of_a_shading():
    assert answers("find cars: parts or blank", size(2, 2), "no(borders(cars))") == 2**4


def test_a_torus_refuses_the_border_in_a_find_line():
    with pytest.raises(puzzlelang.PuzzlelangError, match="speaks of the border"):
        answers("find shaded: cells on border", size(3, 3), modifiers=["torus"])


def test_a_variant_may_take_the_name_of_a_word_that_its_parent_replaced(tmp_path):
    parent = 'genre "Parent" find shaded: cells replace let height = 2 rule some_cells "." count(shaded) = height'
    (tmp_path / "parent.rules").write_text(parent)
    child = 'genre "Child" extends parent let height = 3 rule few "." count(shaded) <= height'
    genre = puzzlelang.parse_genre(child, folder=tmp_path)
    assert puzzlelang.count(puzzlelang.blank_puzzle(genre, 1, 4)).count == 6


# Lines with diagonals

WAYS = [way for way in product((-1, 0, 1), repeat=2) if way != (0, 0)]
STARS = [set(ways) for many in range(9) for ways in combinations(WAYS, many)]
"""Each way in which a line may leave the middle cell of a 3x3 board."""


def straight_pairs(star):
    return sum((-y, -x) in star for y, x in star) // 2


def is_crossing(star):
    return len(star) >= 4 and 2 * straight_pairs(star) == len(star)


@pytest.mark.parametrize(
    ("statement", "plain"),
    [
        ("c is straight(line)", lambda star: straight_pairs(star) > 0),
        ("c is turn(line)", lambda star: any((x, -y) in star for y, x in star)),
        ("count(leaving(line, c)) = 3", lambda star: len(star) == 3),
        ("count(segments(line, c)) = 2", lambda star: len(star) - straight_pairs(star) == 2),
        ("count(segments(line)) = 3", lambda star: len(star) - straight_pairs(star) == 3),
        ("count(strands(line)) = 1", lambda star: bool(star) and not is_crossing(star)),
        ("count(strands(line)) = 3", lambda star: is_crossing(star) and len(star) == 6),
    ],
)
def test_words_of_lines_see_diagonals(statement, plain):
    rule = f"for each c in cells - border: line is around(c, every(line)) and {statement}"
    assert answers(SLANTED, size(3, 3), rule) == sum(map(plain, STARS))


def test_a_directed_line_goes_straight_on_where_diagonals_cross():
    spec = "find line: directed links between cells with diagonals"
    rule = "for each c in cells - border: line = exit(c, diagonals)"
    assert answers(spec, size(3, 3), rule) == 2 * 2


def test_a_loop_that_crosses_itself_diagonally():
    bow_tie = "exit(c, diagonals) + (links within (cells - column(c)))"
    assert answers(SLANTED, size(3, 3), f"for each c in cells - border: line = {bow_tie}", "crossing_loop(line)") == 1
    # Two triangles that touch in the middle, where neither goes straight on.
    wings = "exit(c, {north, northeast, east, southeast})"
    rules = f"for each c in cells - border: around(c, line) = {wings}", "crossing_loop(line)"
    assert answers(SLANTED, size(3, 3), *rules) == 0


def test_a_diagonal_u_turn():
    diamond = "(rising_links + falling_links) within neighbours(cells - border)"
    assert answers(SLANTED, size(3, 3), f"line is ({diamond})", "no_u_turns(line)") == 1 + 4 + 6


def test_straight_moves_with_diagonals_never_turn():
    spec = CLUES + "find line: straight moves of clues with diagonals"
    assert answers(spec, "clues:\n1 . .\n. . .\n. . .") == 1 + 3 * 2


@pytest.mark.parametrize("slope", ["rising_links", "falling_links"])
@pytest.mark.parametrize(("rows", "columns"), [(3, 3), (3, 4), (4, 6)])
def test_a_diagonal_segment_round_a_torus_counts_once(slope, rows, columns):
    rules = f"line = {slope}", f"count(segments(line)) = {gcd(rows, columns)}"
    assert answers(SLANTED, size(rows, columns), *rules, modifiers=["torus"]) == 1

"""A border with one region on both sides counts as puzz.link counts it. The answers here are found in plain Python."""

from itertools import combinations, groupby, pairwise, product

import pytest

import puzzlelang

CELLS = list(product(range(1, 4), range(1, 5)))
REGION = {(r, c): "aaab"[c - 1] for r, c in CELLS}
LINKS = [(a, b) for a, b in combinations(CELLS, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
INNER = [((1, 1), (1, 2)), ((2, 3), (3, 3))]
BORDERS = [link for link in LINKS if link in INNER or REGION[link[0]] != REGION[link[1]]]
OPEN = [link for link in LINKS if link not in BORDERS]


def connected(cells, links=LINKS):
    reached = set(list(cells)[:1])
    for _ in cells:
        reached |= {cell for link in links if reached & set(link) and set(link) <= cells for cell in link}
    return reached == cells


def subsets(things):
    return (set(each) for size in range(len(things) + 1) for each in combinations(things, size))


def heyawake(shaded):
    lanes = [[cell for cell in CELLS if cell[axis] == index] for axis in (0, 1) for index in range(1, 5)]
    runs = [list(run) for lane in lanes for is_shaded, run in groupby(lane, shaded.__contains__) if not is_shaded]
    return (
        not any(set(link) <= shaded for link in LINKS)
        and all(sum(link in BORDERS for link in pairwise(run)) < 2 for run in runs)
        and connected(set(CELLS) - shaded)
    )


def shimaguni(shaded):
    islands = [{cell for cell in shaded if REGION[cell] == name} for name in "ab"]
    apart = not any(set(link) <= shaded for link in BORDERS)
    return apart and len(islands[0]) != len(islands[1]) and all(each and connected(each, OPEN) for each in islands)


def country_road(faces):
    """A loop is the outline of some of the squares between the cells' centres."""
    sides = [link for r, c in faces for link in LINKS if set(link) <= set(product((r, r + 1), (c, c + 1)))]
    line = [link for link in LINKS if sides.count(link) == 1]
    ends = [cell for link in line for cell in link]
    crossings = [REGION[cell] for link in line if link in BORDERS for cell in link]
    is_loop = all(ends.count(cell) == 2 for cell in ends) and connected(set(ends), line)
    return is_loop and sorted(crossings) == list("aabb") and all(set(link) & set(ends) for link in BORDERS)


def puzzle(genre, regions="a a a b\n" * 3, inner="r1c1 r1c2\nr2c3 r3c3"):
    return puzzlelang.parse_puzzle(f"regions:\n{regions}regions-borders:\n{inner}", genre)


@pytest.mark.parametrize(
    ("genre", "accepts", "things"),
    [
        ("heyawake", heyawake, CELLS),
        ("shimaguni", shimaguni, CELLS),
        ("country-road", country_road, list(product((1, 2), (1, 2, 3)))),
    ],
)
def test_the_answers_are_counted_with_it(genre, accepts, things):
    wanted = sum(map(accepts, subsets(things)))
    assert puzzlelang.count(puzzle(genre)).count == wanted != puzzlelang.count(puzzle(genre, inner="")).count


def test_no_tetromino_lies_across_it():
    # Of the eight tetrominoes in two rows of three, four use the link between the first two cells.
    lits = puzzle("lits", "a a a\n" * 2, "r1c1 r1c2")
    assert puzzlelang.count(lits).count == 4
    assert puzzlelang.check(lits, puzzlelang.parse_answer("# # #\n# . .", lits)).status == "invalid"


def test_it_is_drawn_and_the_studio_keeps_it():
    from puzzlelang.studio.work import conversion

    split = puzzle("lits")
    assert puzzlelang.render(split) != puzzlelang.render(puzzle("lits", inner=""))
    assert conversion.read_leniently(split.genre, conversion.sketch_of(split)).puzzle == split

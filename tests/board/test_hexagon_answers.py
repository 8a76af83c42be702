"""On hexagons, the solver's whole sets of answers are those that plain Python finds."""

import shutil
import subprocess
from functools import cache
from itertools import combinations, product
from random import Random

import plain_hexagons as plain
import pytest

import puzzlelang
from puzzlelang.solver.search import Search


def board(rows, columns):
    return set(product(range(1, rows + 1), range(1, columns + 1)))


def grid(cells, tokens, blank="."):
    rows, columns = (range(1, max(cell[axis] for cell in cells) + 1) for axis in (0, 1))
    return "\n".join(" ".join(str(tokens.get((r, c), blank)) for c in columns) for r in rows)


def answers(genre, text, name):
    puzzle = puzzlelang.parse_puzzle(text, genre)
    return [puzzlelang.answer_rows(puzzle, answer)[name] for answer, _ in Search(puzzle).answers(5000)]


def is_cave(cells, shaded):
    return len(plain.groups(cells - shaded)) == 1 and all(g & plain.border(cells) for g in plain.groups(shaded))


def is_nurikabe_like(cells, shaded):
    return len(plain.groups(shaded)) <= 1 and not plain.has_triangle(shaded)


def listed(runs):
    return ",".join(map(str, runs)) or "0"


# For each genre: which sets can be answers, the clue that a cell would show, and how to read an answer.
SETS = {
    "hex-cave": (is_cave, lambda cells, s, c: c not in s and 1 + len(plain.sight(c, cells - s)), "shaded"),
    "hex-tapa": (is_nurikabe_like, lambda cells, s, c: c not in s and listed(plain.runs(c, s)), "shaded"),
    "hex-slitherlink": (
        lambda cells, inside: is_cave(cells, cells - inside),
        lambda cells, inside, c: str(sum((other in inside) != (c in inside) for other in plain.ring(c))),
        "line",
    ),
}


@cache
def candidates(name, size):
    cells = board(*size)
    return [chosen for chosen in plain.subsets(cells) if SETS[name][0](cells, chosen)]


@pytest.mark.parametrize("size", [(3, 3), (2, 4), (1, 3)])
@pytest.mark.parametrize("name", SETS)
def test_genres_of_sets(name, size):
    (_, clue, unknown), cells, random = SETS[name], board(*size), Random(f"{name}{size}")
    for number in (1, 2, 3):
        planted = random.choice(candidates(name, size))
        clues = {c: shown for c in random.sample(sorted(cells), number) if (shown := clue(cells, planted, c))}
        expected = [s for s in candidates(name, size) if all(clue(cells, s, c) == clues[c] for c in clues)]
        found = answers(puzzlelang.load_genre(name), f"clues:\n{grid(cells, clues)}", unknown)
        read = plain.read_fenced if unknown == "line" else plain.read_set
        assert sorted(map(sorted, map(read, found))) == sorted(map(sorted, expected))


def is_masyu(loop, clues):
    def beside(cell):
        return [plain.bend(loop[plain.step(cell, way)]) for way in loop[cell]]

    return clues.keys() <= loop.keys() and all(
        bool(plain.bend(loop[c])) == (colour == "b") != any(beside(c)) for c, colour in clues.items()
    )


def is_sentinels(loop, clues, cells):
    seen = {c: sum(other in loop for other in plain.sight(c, cells - clues.keys())) for c in clues}
    return seen == clues and not clues.keys() & loop.keys() and all(plain.bend(ways) < 2 for ways in loop.values())


def same_loops(found, expected):
    return len(found) == len(expected) and all(plain.read_loop(rows) in expected for rows in found)


@pytest.mark.parametrize("clues", [{(2, 2): "w"}, {(1, 3): "b"}, {(2, 2): "w", (3, 3): "w"}])
def test_masyu(clues):
    cells, genre = board(3, 4), puzzlelang.load_genre("masyu", modifiers=["hexagons"])
    expected = [loop for loop in plain.loops(cells) if is_masyu(loop, clues)]
    assert expected and same_loops(answers(genre, grid(cells, clues), "line"), expected)


@pytest.mark.parametrize("clues", [{}, {(2, 2): 6}, {(1, 1): 3}])
def test_hex_sentinels(clues):
    cells = board(3, 5)
    expected = [loop for loop in plain.loops(cells - clues.keys()) if is_sentinels(loop, clues, cells)]
    assert expected and same_loops(
        answers(puzzlelang.load_genre("hex-sentinels"), grid(cells, clues), "line"), expected
    )


def test_the_inside_of_a_loop_through_cells():
    spec = 'genre "G" with hexagons find line: links between cells rule r "R." loop(line) and count(inside(line)) = 1'
    cells = board(4, 3)
    expected = [loop for loop in plain.loops(cells) if len(plain.enclosed(loop, cells)) == 1]
    assert expected and same_loops(answers(puzzlelang.parse_genre(spec), "rows: 4\ncolumns: 3", "line"), expected)


def test_a_loop_that_crosses_itself():
    spec = 'genre "G" with big-hexagon find line: links between cells rule r "R." crossing_loop(line)'
    expected = plain.crossing_loops(cells := board(3, 3) - {(1, 1), (3, 1)})
    assert len(expected) > len(plain.loops(cells))
    assert same_loops(answers(puzzlelang.parse_genre(spec), "rows: 3\ncolumns: 3", "line"), expected)


def pairs_apart(shaded, least):
    return all(plain.distance(*pair) >= least for pair in combinations(shaded, 2))


def has_two_alike(shaded):
    found = plain.groups(shaded)
    return len(found) == 2 and plain.shape(found[0]) == plain.shape(found[1])


WORDS = {
    "for each a, b in shaded: distance(a, b) >= 3": lambda cells, s: pairs_apart(s, 3),
    "none_touch(shaded)": lambda cells, s: pairs_apart(s, 2),
    "for each r in lanes: count(shaded & r) <= 1": lambda cells, s: all(len(s & r) <= 1 for r in plain.lanes(cells)),
    "for each r in lanes: some(shaded & r)": lambda cells, s: all(s & r for r in plain.lanes(cells)),
    "shaded = cells - border": lambda cells, s: s == cells - plain.border(cells),
    'no(matches(shaded, "###"))': lambda cells, s: all(len(plain.ray(c, d, s)) < 2 for c in s for d in plain.WAYS),
    "point_symmetric(shaded)": lambda cells, s: plain.shape(s, [3], [False]) == plain.shape(s, [0], [False]),
    "mirror_symmetric(shaded)": lambda cells, s: plain.shape(s, mirrors=[True]) >= plain.shape(s, [0], [False]),
    "count(groups(shaded)) = 2 and (for each a, b in groups(shaded): same_shape(a, b))": (
        lambda cells, s: has_two_alike(s)
    ),
    "for each g in groups(shaded): count(g) = 3": lambda cells, s: all(len(g) == 3 for g in plain.groups(s)),
}


@pytest.mark.parametrize("rule", WORDS)
def test_words_on_a_board_with_a_hole(rule):
    whole = board(4, 3)
    cells = whole - {(4, 1), (3, 2)}
    genre = puzzlelang.parse_genre(f'genre "G" with hexagons, holes find shaded: cells rule r "R." {rule}')
    found = answers(genre, "holes:\n" + grid(whole, dict.fromkeys(whole - cells, "#")), "shaded")
    expected = [chosen for chosen in plain.subsets(cells) if WORDS[rule](cells, chosen)]
    assert sorted(map(sorted, map(plain.read_set, found))) == sorted(map(sorted, expected))


LOOPY = shutil.which("sgt-loopy") or shutil.which("sgt-loopy", path="/usr/games")


@pytest.mark.skipif(not LOOPY, reason="needs Simon Tatham's Loopy (Debian's sgt-puzzles)")
@pytest.mark.parametrize(("rows", "columns", "level"), [(5, 4, "e"), (7, 7, "h")])
def test_a_honeycomb_from_loopy_is_unique(rows, columns, level):
    """Loopy's hexagons have a flat top, so its columns are our rows. A letter stands for a run of blanks."""
    command = [LOOPY, "--generate", "2", f"{rows}x{columns}t2d{level}#1"]
    for game in subprocess.run(command, capture_output=True, text=True, check=True).stdout.split():
        tokens = "".join(c if c.isdigit() else "." * (ord(c) - ord("a") + 1) for c in game.partition(":")[2])
        text = "\n".join(" ".join(tokens[row::rows]) for row in range(rows))
        assert puzzlelang.solve(puzzlelang.parse_puzzle(text, "hex-slitherlink")).status == "unique"


def test_squares_are_not_compared_with_hexagons():
    with pytest.raises(puzzlelang.PuzzlelangError, match="played on hexagons"):
        puzzlelang.compare(puzzlelang.load_genre("cave"), puzzlelang.load_genre("hex-cave"), 3, 3)

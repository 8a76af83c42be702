"""Lazy rules give the known answers in each way that a search is used."""

from itertools import product

import pytest

import puzzlelang
from puzzlelang.compiler import Options
from puzzlelang.compiler.pipeline import OPTIMISATIONS
from puzzlelang.solver.search import Search

LAZY = Options(lazy="always")
EVEN_GROUPS = 'find shaded: cells\nrule even_groups "Even." for each g in groups(shaded): even(count(g))'


def search(spec, rows, columns, options=LAZY, **settings):
    puzzle = puzzlelang.blank_puzzle(puzzlelang.parse_genre(f'genre "Test"\n{spec}'), rows, columns)
    found = Search(puzzle, options, **settings)
    assert found.propagator
    return found


def even_runs(length):
    """The shadings of one row whose groups are all even."""
    rows = map("".join, product("#.", repeat=length))
    return [row for row in rows if all(len(run) % 2 == 0 for run in row.split("."))]


def literals(found, name):
    atoms = sorted(found.control.symbolic_atoms.by_signature(name, 1), key=lambda atom: atom.symbol)
    return [atom.literal for atom in atoms]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("rule", "size", "expected"),
    [
        ("count(p) >= 1", (2, 3), 74),  # divisions of a grid into connected parts: OEIS A078469
        ("count(p) = 2", (4, 4), 36),  # domino tilings: A004003
        ("count(p) = 4", (4, 4), 117),  # tetromino tilings: A172477
        ("rectangle(p)", (2, 3), 34),  # divisions into rectangles: A034999
    ],
)
def test_divisions(rule, size, expected, threads):
    options = LAZY._replace(off=frozenset(OPTIMISATIONS))
    found = search(
        f'find parts: parts\nrule it "It holds." for each p in parts: {rule}', *size, options, threads=threads
    )
    assert sum(1 for _ in found.models()) == expected


def test_one_search_after_another_under_assumptions():
    found = search(EVEN_GROUPS, 1, 7)
    for index, literal in enumerate(literals(found, "find_shaded")):
        for sign, token in ((1, "#"), (-1, ".")):
            expected = sum(row[index] == token for row in even_runs(7))
            assert sum(1 for _ in found.models(0, [sign * literal])) == expected


def test_a_rule_that_is_switched_off_leaves_no_clause_behind():
    found = search(EVEN_GROUPS, 1, 6, LAZY._replace(switches=True))
    (on,) = literals(found, "rule_on")
    counts = [sum(1 for _ in found.models(0, [literal])) for literal in (on, -on, on)]
    assert counts == [len(even_runs(6)), 2**6, len(even_runs(6))]


def test_more_can_be_grounded_between_searches():
    found = search(EVEN_GROUPS, 1, 7)
    assert sum(1 for _ in found.models()) == len(even_runs(7))
    found.ground(":- not 4 { find_shaded(P) } 4.", "more")
    assert sum(1 for _ in found.models()) == sum(row.count("#") == 4 for row in even_runs(7))


def test_cautious_consequences():
    found = search(EVEN_GROUPS + '\nrule four "Four." count(shaded) = 4', 1, 5, settings=["--enum-mode=cautious"])
    *_, (last, _) = found.answers()
    rows = [row for row in even_runs(5) if row.count("#") == 4]
    always = [column for column in range(1, 6) if all(row[column - 1] == "#" for row in rows)]
    assert [found.puzzle.board.position(cell)[1] for cell in sorted(last["shaded"])] == always == [2, 4]

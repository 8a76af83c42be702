"""Faults that the random tests have found, each with its number of answers worked out by hand."""

import pytest
from comparing import against_brute_force, settings, under_switches, with_open_givens

import puzzlelang

CASES = {
    "a ? that is compared with a count of givens": (
        'given clues: number on cells find shaded: cells clue sight "." c in clues counts rays(c)',
        "clues:\n. ?",
        2**2,
    ),
    "a ? that is compared with a count that a rule fixes": (
        'given clues: number on cells find shaded: cells rule all "." cells = shaded '
        'clue blank "." c in clues counts group(not shaded, c)',
        "clues:\n. ?",
        1,
    ),
    "a ? may be the liar": (
        'with liar given clues: number on cells find shaded: cells clue all "." c in clues counts shaded',
        "clues:\n. ?",
        2**2,
    ),
    "hidden values make no second answer where nothing shown can be chosen": (
        "find line: links between cells find hidden ghost: cells",
        "rows: 1\ncolumns: 1",
        1,
    ),
    "neighbourhoods nested twenty deep": (
        'given clues: number on cells find shaded: cells rule far "." for each c in clues: '
        f"no(shaded & {'touching(' * 20}c{')' * 20})",
        "clues:\n1 . . .",
        2**2,  # an even number of steps along one row ends in the first cell or the third
    ),
    "a neighbour that is off the board seeds no group": (
        'find shaded: cells rule r "." '
        "for each p in shaded: count(o for each o in neighbours(p) where o is group(cells - p, o)) = 1",
        "rows: 1\ncolumns: 4",
        2**2,  # the two ends have one neighbour
    ),
    "a dot between two holes is whole only in a part that goes round one": (
        "extends galaxies with holes",
        "holes:\n# .\n. #\ndots:\n. . o\n. o .\no . .",
        1,  # each cell has its own dot, and no part holds the middle one
    ),
    "groups that are tied by tiles": (
        'find shaded: cells rule r "." connected(shaded, tiles(1, 2))',
        "rows: 1\ncolumns: 4",
        1 + 3 + 3,  # nothing, or some cells of one tile
    ),
    "a nested neighbourhood inside `connected`": (
        'find shaded: cells rule r "." for each c in shaded: connected(around(neighbours(c), vertices))',
        "rows: 1\ncolumns: 3",
        2**3,  # the corners of the outer cells are joined along the middle one
    ),
    "distinct numbers around a place that may be blank": (
        "given clues: number on cells find number: number from 1 to 2 or blank on cells "
        'rule differ "." for each p in number: distinct(number(c) for each c in neighbours(p)) '
        'clue givens "." c in clues counts number(c)',
        "clues:\n1 . .",
        3 + 2 * 2,  # the last cell is free if the middle one is blank, and else no 1
    ),
    "a dot on a vertex does not bring its group to the border": (
        'given dots: dot "o" on vertices find shaded: cells rule one "." connected(shaded) '
        'rule dotted "." for each g in groups(not shaded): some(dots within g)',
        "dots:\no . . . .\n. . . . .\n. . o . .\n. . . . .\n. . . . .\nshaded:\n? # # #\n# ? ? #\n# ? ? #\n# # # #",
        2 * 2,  # the corner and the middle block are each shaded or not
    ),
    "a limit on the parts with a dot in a cell leaves the other parts free": (
        'given dots: dot "o" on points find parts: parts rule dotted "." for each p in parts: some(dots within p) '
        'rule few "." for each c in dots & cells: count(dots within parts(c)) <= 1',
        "dots:\n. o . o .",
        1,  # one part with both dots
    ),
    "a count of the dots in cells leaves out those between cells": (
        'given dots: dot "o" on points find parts: parts rule few "." for each p in parts: count(dots within p) <= 1 '
        'rule many "." count(parts) = count(dots & cells)',
        "dots:\no . . o .",
        0,  # a single part would hold both
    ),
    "the dots on a part's vertices are not all its dots": (
        'given dots: dot "o" on points find parts: parts rule one "." for each p in parts: '
        "count(x for each x in around(p, vertices) & dots where around(x, cells) are p) = 1",
        "dots:\no . .\n. o .\n. . .",
        1,  # one part around the middle vertex
    ),
    "two places outside all small groups have groups of one shape": (
        'given clues: number on cells find shaded: cells rule small "." for each g in groups(shaded): count(g) <= 3 '
        'rule alike "." for each a, b in clues: same_shape(group(shaded, a), group(shaded, b))',
        "clues:\n1 . 1",
        2 * 2,  # both ends are shaded or neither is, and the middle is free
    ),
    "a huge bound on the groups cuts none short": (
        'find shaded: cells let chains = groups(shaded, touching_links) rule small "." for each g in chains: '
        'count(g) <= 2000000000 rule large "." for each g in chains: count(g) >= 2',
        "rows: 1\ncolumns: 2",
        2,  # both cells or neither
    ),
    "a compass without numbers lists no runs": (
        "given roses: number for each direction on cells find shaded: cells "
        'clue row_runs "." c in roses lists runs(shaded along row(c))',
        "roses:\nx .\n. .",
        2**2,  # only the second row is free
    ),
    "a compass without numbers may lie about its list": (
        "with liar given roses: number for each direction on cells find shaded: cells "
        'clue groups_seen "." c in roses lists groups(shaded) in any order',
        "roses:\nx .",
        2**2 - 1,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_number_of_answers(name):
    spec, text, answers = CASES[name]
    genre = puzzlelang.parse_genre(f'genre "Test" {spec}')
    assert against_brute_force(puzzlelang.parse_puzzle(text, genre), settings(genre)) == answers


@pytest.mark.parametrize(
    ("spec", "text", "answers"),
    [
        (
            'given clues: arrow on cells find line: directed links between cells rule one "." connected(line) '
            'clue leave "." c in clues: outgoing(line, c) = exit(c, arrow(c))',
            "clues:\n. . > .",
            1 + 2,  # the line starts at the arrow, or at either cell before it
        ),
        (
            'given clues: number on cells find digit: number from 1 to 1 or blank rule one "." connected(digit) '
            'clue same "." c in clues: digit(c) = clues(c)',
            "clues:\n. . 1 .",
            3 * 2,  # where the stretch starts, and where it ends
        ),
    ],
)
def test_connectivity_spreads_from_a_place_whose_value_is_known(spec, text, answers):
    genre = puzzlelang.parse_genre(f'genre "Test" {spec}')
    assert frozenset({"known_root"}) in settings(genre)
    assert against_brute_force(puzzlelang.parse_puzzle(text, genre), settings(genre)) == answers


def test_no_flood_holds_itself_up_in_a_program_for_many_searches():
    """Clingo's merging of equivalent atoms admitted three more."""
    spec = """genre "Outlines" find parts: parts
    find whole = c for each c in cells where connected(not (sides(parts(c)) & sides(not parts(c))))"""
    puzzle = puzzlelang.parse_puzzle("parts:\n+es +w\n1+n ?\n+e 1+w\n", puzzlelang.parse_genre(spec))
    assert under_switches(puzzle) == 2  # the unmarked cell is in the one large part, or alone


def test_a_symbol_that_may_tag_a_number_can_be_chosen_alone():
    spec = 'genre "Tags" given tags: number with hot "h" on cells find shaded: cells find numbered = tags'
    assert with_open_givens(puzzlelang.parse_puzzle("tags:\n. h", puzzlelang.parse_genre(spec))) == 4

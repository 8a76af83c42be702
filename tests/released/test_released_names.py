"""A variant may use, replace or drop any name of the genre it extends. `names.txt` has those of the first release."""

from pathlib import Path

import pytest

import puzzlelang
from puzzlelang.checker.faults import Faults
from puzzlelang.checker.inheritance import assemble
from puzzlelang.checker.sources import read_spec
from puzzlelang.model.origin import Changes
from puzzlelang.support import resources

NAMES = dict(line.split(":") for line in Path(__file__).with_name("names.txt").read_text("utf-8").splitlines())


@pytest.mark.parametrize("genre", NAMES)
def test_a_genre_keeps_its_names(genre):
    assembly = assemble(read_spec(resources.GENRES / f"{genre}.rules"), Changes(), Faults(), with_retired=True)
    assert set(NAMES[genre].split()) <= {*assembly.home, *assembly.rules}


def answers(spec, puzzle):
    return puzzlelang.count(puzzlelang.parse_puzzle(puzzle, puzzlelang.parse_genre(spec))).count


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ('drop find label\nreplace rule pairs "Any two may be joined." true', 4),
        ('rule top "No one is below." for each c in block(2, 1, 1, 3): label(c) = 0', 1),
    ],
)
def test_a_variant_of_numberlink_has_its_labels(change, expected):
    """Four paths join two corners of a 2x3 board, and one keeps to the top row."""
    assert answers(f'genre "Old" extends numberlink\n{change}', "clues:\n1 . 1\n. . .") == expected


def test_a_variant_of_battleship_has_its_ends():
    """A ship of two has two places in a row of three, and one begins at the left."""
    spec = 'genre "Old" extends battleship\nrule first "A ship begins here." end(block(1, 1, 1, 1), east)'
    assert answers(spec, "fleet: 2\nclues:\n. . .") == 1

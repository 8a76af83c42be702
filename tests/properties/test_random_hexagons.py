"""On hexagons too, the compiled program's answers are those that the evaluator accepts."""

import random
import re

import pytest
from comparing import ALL_OFF, ALL_ON, against_brute_force
from hexagon_cases import hexagon_case, hexagon_spec

from puzzlelang.board.hexagons import HEXAGONS
from puzzlelang.checker.library import library


@pytest.mark.parametrize("seed", range(0, 108, 9))
def test_random_spec(seed):
    case = hexagon_case(seed)
    print(case)
    against_brute_force(case.puzzle, [ALL_ON, ALL_OFF])


def test_the_generator_uses_every_word_of_hexagons():
    specs = (hexagon_spec(random.Random(seed), seed // 20) for seed in range(600))
    used = {word for spec in specs for word in re.findall(r"\w+", spec)}
    own = {name for (name, _), let in library(HEXAGONS).items() if let.name.span.file.endswith("hexagons.rules")}
    assert own - used == set()

"""Arithmetic on unknown numbers of either sign is Python's. Clingo's own division rounds the other way."""

import operator
from itertools import product

import pytest

import puzzlelang
from puzzlelang.solver.search import Search

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv, "mod": operator.mod}
NUMBERS = range(-4, 5)


@pytest.mark.parametrize("sign", OPERATORS)
def test_operator(sign):
    finds = " ".join(f"find {name}: number from -4 to 4" for name in "xyz")
    genre = puzzlelang.parse_genre(f'genre "Test" {finds} rule r "." for each c in cells: x(c) {sign} y(c) = z(c)')
    answers = Search(puzzlelang.blank_puzzle(genre, 1, 1)).answers()
    found = {tuple(number for name in "xyz" for number in answer[name].values()) for answer, _ in answers}
    defined = ((x, y, z) for x, y, z in product(NUMBERS, repeat=3) if y or sign not in ("/", "mod"))
    assert found == {(x, y, z) for x, y, z in defined if OPERATORS[sign](x, y) == z}

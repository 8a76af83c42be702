"""Every recipe of the cookbook grounds within a budget, on a board of a usual size with clues in every grid."""

import re

from test_language_manual import entries, sample_of

import puzzlelang
from puzzlelang.solver.measuring import MeasuredSearch, Stopwatch

SIDE = 6
RULES_PER_CELL = 600


def grid(size, **tokens):
    """A square of blanks, with each token at the row and column that its keyword names."""
    spots = {tuple(map(int, re.findall(r"\d+", name))): token for name, token in tokens.items()}
    return "\n".join(" ".join(spots.get((y, x), ".") for x in range(1, size + 1)) for y in range(1, size + 1))


REGIONS = "\n".join(" ".join("abcdef"[y // 2 * 2 + x // 3] for x in range(SIDE)) for y in range(SIDE))
PUZZLE = f"""clues:\n{grid(SIDE, r1c2="2", r4c4="3", r6c1="1")}
sizes:\n{grid(SIDE, r2c2="1,2")}
arrows:\n{grid(SIDE, r3c1="2>", r6c5="1^")}
labels:\n{grid(SIDE, r1c6="L", r5c2="L", r3c3="P")}
pearls:\n{grid(SIDE, r1c1="w", r6c6="b")}
roses:\n{grid(SIDE, r3c4="2^1<")}
tufts:\n{grid(SIDE, r5c5="^<")}
dots:\n{grid(2 * SIDE - 1, r1c2="o")}
signs:\n{grid(2 * SIDE - 1, r3c2="<")}
corners:\n{grid(SIDE + 1, r3c3="2")}
top: 2 . 3 . . .
left: . 1,2 . . . .
regions:\n{REGIONS}
cages:\nr1c1 r1c2 r2c2 = 6
paths:\nr4c1 r4c2 r5c3
"""


def test_each_recipe_grounds_within_the_budget(tmp_path):
    recipes = [("rule", each) for each in entries("cookbook", "Statement")]
    recipes += [("clue", each) for each in entries("cookbook", "Clue")]
    spec = "".join(f'{keyword} recipe_{index} "A recipe." {text}\n' for index, (keyword, text) in enumerate(recipes))
    puzzle = puzzlelang.parse_puzzle(PUZZLE, puzzlelang.parse_genre(sample_of("cookbook") + spec))
    search = MeasuredSearch(puzzle, copy=tmp_path / "ground")
    list(search.grounding())
    by_rule = search.progress(Stopwatch(), "").statistics.sizes
    sizes = {text: by_rule.get(f"recipe_{index}", 0) for index, (_, text) in enumerate(recipes)}
    assert sum(map(bool, sizes.values())) > 0.8 * len(recipes)  # the others are checked lazily, or share their rules
    assert {text: size for text, size in sizes.items() if size > RULES_PER_CELL * SIDE**2} == {}

"""Every recipe of the cookbook grounds within a budget, on a board of a usual size with clues in every grid."""

import re

import pytest
from test_language_manual import entries, sample_of

import puzzlelang
from puzzlelang.solver.search import Search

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


def words(text):
    return set(re.findall(r"\w+", text))


def ground_size(keyword, recipe):
    """Of the recipe alone, with just the grids that it names."""
    lines = re.findall(r"(?m)^(?:given|find) .*", sample_of("cookbook"))
    named = [line for line in lines if words(recipe) & {line.split()[1][:-1], *re.findall(r'(\w+) "', line)}]
    spec = "\n".join(['genre "Recipe" find spare: cells', *named, f'{keyword} recipe "A recipe." {recipe}'])
    genre = puzzlelang.parse_genre(spec)
    sections = (each for each in re.split(r"(?m)^(?=\w+:)", PUZZLE) if each.partition(":")[0] in genre.givens)
    puzzle = puzzlelang.parse_puzzle(f"rows: {SIDE}\ncolumns: {SIDE}\n{''.join(sections)}", genre)
    control = Search(puzzle, lean=True, settings=["--solve-limit=0"]).control
    control.solve()
    return control.statistics["problem"]["lp"]["rules"]


@pytest.mark.parametrize(("heading", "keyword"), [("Statement", "rule"), ("Clue", "clue")])
def test_each_recipe_grounds_within_the_budget(heading, keyword):
    sizes = {recipe: ground_size(keyword, recipe) for recipe in entries("cookbook", heading)}
    assert sizes
    assert {recipe: size for recipe, size in sizes.items() if size > RULES_PER_CELL * SIDE**2} == {}

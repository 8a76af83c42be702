import pytest

import puzzlelang
from puzzlelang.support import resources

SPECS = sorted((resources.EXAMPLES / "variants").glob("*.rules"))


@pytest.mark.parametrize("spec", SPECS, ids=lambda path: path.stem)
def test_the_example_is_unique(spec):
    puzzle = puzzlelang.read_puzzle(spec.with_suffix(".puzzle"))
    assert (puzzle.genre.name, puzzle.metadata["expect"], puzzle.marks) == (spec.stem, "unique", {})
    assert puzzlelang.solve(puzzle).status == "unique"


@pytest.mark.parametrize("spec", SPECS, ids=lambda path: path.stem)
def test_lines_are_short(spec):
    assert max(map(len, spec.read_text("utf-8").splitlines())) <= 100

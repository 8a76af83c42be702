"""Each shipped genre is short, and solves its example to the answer kept in answers/."""

import re
from pathlib import Path
from statistics import median

import pytest

import puzzlelang
from puzzlelang import formats
from puzzlelang.checker import catalog
from puzzlelang.support import resources

NAMES = [entry.name for entry in catalog.genres()]
ANSWERS = Path(__file__).with_name("answers")


def rule_lines(name):
    """A spec's lines, without blanks, comments, and the statements about drawing and links."""
    text = (resources.GENRES / f"{name}.rules").read_text("utf-8")
    text = re.sub(r"(?m)^(draw|puzzlink) .*(\n +.*)*", "", text)
    return [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("//")]


@pytest.mark.parametrize("name", NAMES)
def test_example_has_just_the_kept_answer(name):
    puzzle = puzzlelang.read_puzzle(resources.EXAMPLES / f"{name}.puzzle")
    assert (puzzle.genre.name, puzzle.metadata["expect"]) == (name, "unique")
    assert puzzle.metadata["title"]
    assert not puzzle.marks
    solution = puzzlelang.solve(puzzle)
    assert solution.status == "unique"
    kept = puzzlelang.read_answer(ANSWERS / f"{name}.answer", puzzle)
    assert formats.answer_rows(puzzle, solution.answers[0]) == formats.answer_rows(puzzle, kept)


def test_median_spec_has_at_most_fourteen_lines():
    assert median(len(rule_lines(name)) for name in NAMES) <= 14


@pytest.mark.parametrize("name", NAMES)
def test_lines_have_at_most_a_hundred_characters(name):
    assert [line for line in rule_lines(name) if len(line) > 100] == []

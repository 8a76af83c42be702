"""Each shipped genre is short and documented, solves its example, and blames a wrong answer on each of its rules."""

import re
import runpy
from statistics import median

import pytest
from wrong_answers import wrong_answers

import puzzlelang
from puzzlelang import evaluator
from puzzlelang.checker import catalog
from puzzlelang.solver.search import Search
from puzzlelang.support import resources

ROOT = resources.PACKAGE.parent
NAMES = [entry.name for entry in catalog.genres()]


def rule_lines(name):
    """A spec's lines, without blanks, comments, and the statements about drawing and links."""
    text = (resources.GENRES / f"{name}.rules").read_text("utf-8")
    text = re.sub(r"(?m)^(draw|puzzlink) .*(\n +.*)*", "", text)
    return [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("//")]


@pytest.mark.parametrize("name", NAMES)
def test_genre(name):
    puzzle = puzzlelang.read_puzzle(resources.EXAMPLES / f"{name}.puzzle")
    genre = puzzle.genre
    assert (genre.name, puzzle.metadata["expect"], puzzle.marks) == (name, "unique", {})
    assert puzzle.metadata["title"]
    assert (ROOT / "docs" / "images" / "genres" / f"{name}.svg").is_file(), f"run `tools/catalogue.py {name}`"

    ((answer, guesses),) = Search(puzzle).answers(2)
    assert evaluator.accepts(puzzle, answer, guesses)

    wrong = wrong_answers(puzzle, answer, guesses)
    in_play = [r.name for r in genre.rules if not r.demands or any(puzzle.clues[d.grid] for d in r.demands)]
    assert [rule for rule in in_play if rule not in wrong] == [], "nothing breaks these rules in the example"

    if genre.puzzlink and not genre.puzzlink.inherited:
        link = puzzlelang.to_puzzlink(puzzle)
        again = puzzlelang.parse_puzzle(link, genre)
        assert (puzzlelang.to_puzzlink(again), again.figures, again.warnings) == (link, puzzle.figures, ())
        assert evaluator.accepts(again, answer, guesses)


def test_median_spec_has_at_most_twelve_lines():
    assert median(len(rule_lines(name)) for name in NAMES) <= 12


def test_lines_have_at_most_a_hundred_characters():
    assert [(name, line) for name in NAMES for line in rule_lines(name) if len(line) > 100] == []


def test_no_title_or_alias_names_two_genres():
    named = ((entry, title) for entry in catalog.genres() for title in (entry.title, *entry.aliases))
    assert [title for entry, title in named if catalog.shipped(title) != entry.path] == []


def test_the_manual_is_current():
    pages = runpy.run_path(str(ROOT / "tools" / "catalogue.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text("utf-8") != text]
    assert not stale, "run `python tools/catalogue.py`"

"""A kind of grid that is only a class in `CONTENTS` works everywhere, both given and found."""

import re
from dataclasses import replace

import pytest

import puzzlelang
from puzzlelang import formats
from puzzlelang.drawing.terminal import text_picture
from puzzlelang.drawing.views import View
from puzzlelang.model.genre import Symbol
from puzzlelang.model.grids import CONTENTS
from puzzlelang.model.grids.content import Content
from puzzlelang.model.grids.values import Numbers
from puzzlelang.studio.work.conversion import read_leniently, sketch_of
from puzzlelang.studio.work.sketch import Sketch
from puzzlelang.web.pens import setter_pens

ROMAN = ("I", "II", "III", "IV", "V")


class Suits(Content):
    """A kind that brings its own symbols."""

    def symbols(self, tiling, kind, found):
        return Symbol("heart", "h"), Symbol("spade", "s")


class RomanNumbers(Numbers):
    """A kind that spells numbers its own way."""

    numerals = "IV"

    def read_number(self, text):
        return ROMAN.index(text) + 1 if text in ROMAN else None

    def write_number(self, number):
        return ROMAN[number - 1]


ALTERNATE = """clue same "Clues stay." c in shown: held(c) = shown(c)
rule differ "Neighbours differ." for each c in cells: for each d in neighbours(c): held(c) != held(d)"""
# The grids and rules of a genre, and the two tokens that alternate in its answers.
KINDS = {
    "symbols": (f"given shown: suits on cells find held: suits {ALTERNATE}", "h", "s"),
    "numbers": (
        f"given shown: roman number from 3 to 4 on cells find held: roman number from 3 to 4 {ALTERNATE}",
        "III",
        "IV",
    ),
    "numbers beside a symbol": (
        """given shown: roman number from 4 to 4 on cells find held: roman number from 4 to 4 or gap "g"
        clue same "Clues stay." c in shown: c is not gap
        rule differ "Neighbours differ." none_adjacent(gap) and none_adjacent(not gap)""",
        "IV",
        "g",
    ),
}


@pytest.fixture(params=KINDS)
def trial(request, monkeypatch):
    monkeypatch.setitem(CONTENTS, "suits", Suits())
    monkeypatch.setitem(CONTENTS, "roman number", RomanNumbers())
    spec, one, other = KINDS[request.param]
    return puzzlelang.parse_genre(f'genre "Trial" {spec}'), one, other


def words_of(text):
    return " ".join(text.split())


def test_it_is_solved_and_checked(trial):
    genre, one, other = trial
    puzzle = puzzlelang.parse_puzzle(f"{one} . .", genre)
    solution = puzzlelang.solve(puzzle)
    assert solution.status == "unique"
    assert puzzlelang.answer_rows(puzzle, solution.answers[0]) == {"held": [f"{one} {other} {one}"]}
    wrong = puzzlelang.check(puzzle, puzzlelang.parse_answer(f"{other} {one} {other}", puzzle))
    assert [violation.name for violation in wrong.violations] == ["same"]


def test_its_clues_and_marks_survive_files_and_links(trial):
    genre, one, other = trial
    text = f"shown:\n{one} . .\nheld:\n? {other} ?"
    puzzle = puzzlelang.parse_puzzle(text, genre)
    for each in (puzzle, puzzlelang.read_puzzle(puzzlelang.to_penpa(puzzle), genre)):
        assert words_of(text) in words_of(puzzlelang.write_puzzle(each))
    assert puzzlelang.solve(puzzlelang.parse_puzzle(f"shown:\n{one} .\nheld:\n? {one}", genre)).status == "none"


@pytest.mark.parametrize("grid", ["shown", "held"])
def test_digits_are_refused_and_not_suggested(trial, grid):
    genre, one, _ = trial
    with pytest.raises(puzzlelang.PuzzlelangError, match="`4` cannot stand") as refusal:
        puzzlelang.parse_puzzle(f"{grid}:\n4 {one}", genre)
    assert not re.search("[0-9]", refusal.value.hint)


def test_pictures_show_its_tokens(trial):
    genre, one, other = trial
    puzzle = puzzlelang.parse_puzzle(f"{one} . .", genre)
    answer = puzzlelang.parse_answer(f"{one} {other} {one}", puzzle)
    assert re.findall(r"\w+", text_picture([View(puzzle)], ascii_only=True)) == [one]
    assert re.findall(r">(\w+)</text>", puzzlelang.render(View(puzzle)).decode())[-1:] == [one]
    assert re.findall(r"\w+", text_picture([View(puzzle, answer)], ascii_only=True)) == [one, other, one]


def test_it_is_deduced_and_generated(trial):
    genre, one, other = trial
    puzzle = puzzlelang.parse_puzzle(f"{one} . .", genre)
    deduced = formats.marks_rows(puzzle, puzzlelang.deduce(puzzle).shared, partial=False)
    assert deduced == {"held": [f"{one} {other} {one}"]}
    made = puzzlelang.generate(genre, 2, 2).puzzle
    tokens = puzzlelang.write_puzzle(made).partition("shown:\n")[2].split()[:4]
    assert [token for token in tokens if token != "."] in ([one], [other])
    assert puzzlelang.count(made).count == 1


def test_the_studio_has_pens_for_it(trial):
    genre, one, other = trial
    puzzle = puzzlelang.parse_puzzle(f"shown:\n{one} .\nheld:\n? {other}", genre)
    left, right = sorted(puzzle.board.cells)
    sketch = Sketch(1, 2, {"shown": {left: one}, "held": {right: other}})
    assert sketch_of(puzzle) == sketch
    assert replace(read_leniently(genre, sketch).puzzle, name=puzzle.name) == puzzle
    for pen, token in zip(setter_pens(genre, puzzle.board), (one, other), strict=True):
        (grid,) = pen["grids"]
        assert set(token) <= {*grid["numerals"], *dict(grid["symbols"])} and not grid["digits"]


@pytest.mark.parametrize("trial", ["numbers"], indirect=True)
def test_its_numerals_are_typed_on_the_playable_page(trial, browser):
    genre, one, other = trial
    puzzle = puzzlelang.parse_puzzle(f"{one} .", genre)
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(puzzlelang.render(puzzle, format="html").decode())
        board = page.locator("#board")
        size = board.bounding_box()
        board.click(position={"x": 0.7 * size["width"], "y": 0.5 * size["height"]})
        page.keyboard.type(other[0].lower())
        assert not page.locator("#status").inner_text().startswith("Solved")
        page.keyboard.press("Delete")
        page.keyboard.type(other.lower())
        assert page.locator("#status").inner_text().startswith("Solved")

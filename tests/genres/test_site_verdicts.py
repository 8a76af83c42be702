"""Cases in which a plain reading of the rules parts from puzz.link's checker. The verdicts are the checker's."""

import pytest

import puzzlelang


def test_a_hole_ends_the_line_that_a_la_paz_clue_counts():
    puzzle = puzzlelang.parse_puzzle("clues:\n0 . . .\nholes:\n. . # .", "la-paz", modifiers=["holes"])
    (answer,) = puzzlelang.solve(puzzle).answers
    assert puzzlelang.answer_rows(puzzle, answer)["shaded"] == [". . . #"]


@pytest.mark.parametrize(("code", "broken"), [("0.", ["bare_circles"]), ("4.", ["bare_arrows"]), ("+", [])])
def test_a_crossstitch_clue_without_a_number_is_not_zero(code, broken):
    puzzle = puzzlelang.parse_puzzle(f"https://puzz.link/p?crossstitch/2/1/{code}a")
    blank = puzzlelang.parse_answer("line:\n. . .\n. . .", puzzle)
    assert [each.name for each in puzzlelang.check(puzzle, blank).violations] == ["loops", *broken]


def test_an_onsen_loop_may_stay_in_one_region():
    puzzle = puzzlelang.parse_puzzle("regions:\na a\na a\nclues:\n4 .\n. .", "onsen-meguri")
    assert puzzlelang.solve(puzzle).status == "unique"


def test_a_border_inside_a_region_lengthens_the_way_in_mannequin_gate():
    text = "regions:\na a\na a\nregions-borders:\nr1c1 r1c2\nclues:\n2 .\n. ."
    puzzle = puzzlelang.parse_puzzle(text, "mannequin-gate")
    (answer,) = puzzlelang.solve(puzzle).answers
    assert puzzlelang.answer_rows(puzzle, answer)["shaded"] == ["# #", ". ."]

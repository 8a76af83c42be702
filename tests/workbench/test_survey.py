"""A survey's figures are held to brute force and to the other commands."""

import json
from collections import Counter

from workbench_oracle import answers

import puzzlelang
from puzzlelang.cli import main

PAIRS = """genre "Pairs" given clues: number on cells find shaded: cells
rule some "Shade some cells." some(shaded)
rule idle "No more than all." count(shaded) <= count(cells)
clue twice "A clue counts twice its shaded neighbours." c in clues: 2 * count(shaded & neighbours(c)) = clues(c)"""


def test_a_survey_notices_even_clues_and_an_idle_rule():
    genre = puzzlelang.parse_genre(PAIRS)
    survey = puzzlelang.survey(genre, 2, 4, puzzles=4)
    assert (survey.status, survey.blank_exact) == ("done", True)
    assert survey.blank_answers == len(answers(puzzlelang.blank_puzzle(genre, 2, 4))) == 2**8 - 1
    assert "Every number in `clues` is even." in survey.remarks
    assert "No step of any solve needs the rule `idle`." in survey.remarks
    assert 1 in survey.impossible["clues"] and all(number % 2 for number in survey.impossible["clues"])
    puzzles = [sample.puzzle for sample in survey.samples]
    assert survey.values["clues"] == Counter(str(c.entries[0]) for p in puzzles for c in p.clues["clues"].values())
    assert [each.difficulty for each in survey.samples] == [puzzlelang.explain(each).difficulty for each in puzzles]
    assert survey.rule_uses["twice"][1] == 4 and survey.motifs


def test_the_command_gives_text_json_and_a_picture(capsys, tmp_path):
    command = ["survey", "slitherlink", "--size", "2x2", "--count", "2"]
    assert main([*command, "-o", str(tmp_path / "survey.svg")]) == 0
    assert "A blank board has 13 answers." in capsys.readouterr().out  # the cycles of a 3x3 grid graph
    assert "<svg" in (tmp_path / "survey.svg").read_text("utf-8")
    assert main([*command, "--json"]) == 0
    line = json.loads(capsys.readouterr().out)
    assert line["blank_answers"] == {"count": 13, "exact": True} and sum(line["difficulty"]["labels"].values()) == 2

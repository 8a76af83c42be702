"""`analyse` finds every error and what each name means; a spec's own names win over the language's words."""

import json

import pytest

import puzzlelang
from puzzlelang.checker.analysis import analyse
from puzzlelang.cli import main

FAULTY = """genre "Faulty"
given clues: number on cells
given dots: numbr on links
find shaded: cells
let land = not not (shaded
rule one "One."  connected(shadde)
rule two "Two."  count(shaded) = shaded
rule three "Three."  some(land) and some(dots)
rule four "Four."  for each c in clues c is shaded
rle five "Five."  some(shaded)
rule one "Again."  true
rule six "Six."  connected(shaded, links, 3)
"""


def test_each_faulty_statement_has_one_error_and_its_consequences_none():
    assert [(error.span.line, error.code) for error in analyse(FAULTY).errors] == [
        (3, "bad-declaration"),
        (5, "syntax"),
        (6, "unknown-name"),
        (7, "wrong-type"),
        (9, "syntax"),
        (10, "unknown-statement"),
        (11, "duplicate-name"),
        (12, "wrong-arguments"),
    ]


def test_all_errors_are_printed_and_stand_in_one_json_line(tmp_path, capsys):
    (spec := tmp_path / "faulty.rules").write_text(FAULTY, "utf-8")
    (puzzle := tmp_path / "a.puzzle").write_text("1 .\n. .\n", "utf-8")
    assert main(["solve", str(spec), str(puzzle), "--json"]) == 2
    (line,) = capsys.readouterr().out.splitlines()
    reply = json.loads(line)
    assert [error["line"] for error in reply["errors"]] == [3, 5, 6, 7, 9, 10, 11, 12]
    assert reply["message"].count(": error: ") == 8


def test_names_lead_to_their_declarations_despite_errors():
    text = 'genre "A"\nfind shaded: cells\nlet land = not shaded\nrule a "A." for each c in land: no(ring(c))\nrule b'
    analysis = analyse(text, "a.rules")
    line = text.split("\n")[3]
    meant = {word: analysis.referent_at("a.rules", 4, line.rindex(word) + 1) for word in ("land", "no", "ring", "c)")}
    assert {word: symbol.role for word, symbol in meant.items()} == {
        "land": "definition",
        "no": "library",
        "ring": "primitive",
        "c)": "variable",
    }
    assert (meant["land"].declared.line, meant["land"].type) == (3, "a set of cells")
    assert (meant["c)"].declared.column, meant["c)"].type) == (line.index("c in") + 1, "a cell")
    assert analysis.genre is None


def answers(text, **options):
    return puzzlelang.count(puzzlelang.blank_puzzle(puzzlelang.parse_genre(text, **options), 3, 3)).count


@pytest.mark.parametrize(
    ("definitions", "statement", "expected"),
    [
        ("let border = cells", "shaded = border and count(shaded) = 9", 1),
        ("let count(area) = 7", "count(shaded) = 7", 2**9),
        ("let count(a, b) = count(a & b)", "count(shaded, border) = 8", 2),
        ("let neighbours(c) = c", "shaded = neighbours(border)", 1),  # `border` still means the eight outer cells
        ("let across = border", "across is shaded", 2),
        ("let note = border", "note is shaded", 2),
    ],
)
def test_a_definition_may_take_the_name_of_a_word(definitions, statement, expected):
    assert answers(f'genre "Own" find shaded: cells {definitions} rule a "A." {statement}') == expected


def test_what_a_spec_builds_on_keeps_the_word_and_what_builds_on_it_inherits(tmp_path):
    (tmp_path / "base.rules").write_text('genre "Base" find shaded: cells rule a "A." border is shaded', "utf-8")
    middle = 'genre "Middle" extends base let border = cells rule b "B." count(border) = 9'
    (tmp_path / "middle.rules").write_text(middle, "utf-8")
    assert answers(middle, folder=tmp_path) == 2
    assert answers('genre "Last" extends middle rule c "C." border is shaded', folder=tmp_path) == 1


def test_a_shipped_modifier_keeps_the_word():
    text = """genre "Own" given clues: number on cells find shaded: cells let everywhere = nothing
        rule a "A." no(everywhere)  clue b "B." c in clues counts shaded"""
    puzzle = puzzlelang.parse_puzzle("0 .", puzzlelang.parse_genre(text, modifiers=["liar"]))
    assert puzzlelang.count(puzzle).count == 3


def test_a_variant_may_change_a_sentence_alone():
    plain, reworded = (
        puzzlelang.parse_genre(f'genre "Mine" extends cave {more}') for more in ("", 'replace rule walls "Other."')
    )
    assert [rule.sentence for rule in reworded.rules if rule.name == "walls"] == ["Other."]
    counts = [puzzlelang.count(puzzlelang.blank_puzzle(genre, 3, 3)).count for genre in (plain, reworded)]
    assert counts[0] == counts[1]


def test_an_accent_may_be_a_character_of_its_own():
    spec = 'genre "A" given bille\u0301s: cells find line: moves of bille\u0301s rule a "A." some(bill\u00e9s)'
    assert list(puzzlelang.parse_genre(spec).givens) == ["bill\u00e9s"]

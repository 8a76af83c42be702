"""`similar`, and `compare` on grids of other names. Each rewording is a genre's published rules, said anew."""

import json
from dataclasses import replace

import pytest

import puzzlelang
from puzzlelang import load_genre, parse_genre
from puzzlelang.checker import catalog
from puzzlelang.cli import main
from puzzlelang.workbench.compare.matching import matchings
from puzzlelang.workbench.similar import fingerprints, schedule
from puzzlelang.workbench.similar.candidates import Candidate
from puzzlelang.workbench.similar.tasks import prove

WATERWAYS = """genre "Waterways"
given towers: number on cells
find land: cells on cells
let water = cells - land
rule flows "The water is one group at most." count(groups(water)) <= 1
rule thin "Each 2x2 block has land." no_2x2(water)
rule ashore "Towers stand on land." no(towers & water)
clue view "A tower counts the water up to the next land." c in towers counts rays(c) until land
"""
BEADS = """genre "Beads"
given beads: dark "x" or light "o" on cells
find string: links between cells
rule ring "One loop through all beads." loop(string) and beads are visited(string)
clue bent "Dark." c in dark: c is turn(string) and no(linked(string, c) - straight(string))
clue flat "Light." c in light: c is straight(string) and not (linked(string, c) are straight(string))
"""


@pytest.fixture(autouse=True)
def small_boards(monkeypatch):
    monkeypatch.setattr(schedule, "_LARGEST_SIZE", 5)
    monkeypatch.setattr(schedule, "_LARGEST_ONE_WAY", 3)


def relations(genre):
    similarity = puzzlelang.similar(genre, timeout=600)
    assert similarity.status == "done"
    return {match.genre: match for match in similarity.matches}


def test_a_genre_is_found_under_other_names_and_with_its_shading_inverted():
    first, *others = relations(parse_genre(WATERWAYS)).values()
    assert (first.genre, first.relation, first.size) == ("canal-view", "same", (5, 5))
    assert [(pair.first, pair.second, pair.inverted) for pair in first.matching] == [
        ("towers", "clues", False),
        ("land", "shaded", True),
    ]
    assert "same" not in {match.relation for match in others}


def test_symbols_are_matched_by_what_they_do(tmp_path, capsys):
    (tmp_path / "beads.rules").write_text(BEADS)
    assert main(["similar", str(tmp_path / "beads.rules"), "--json", "--timeout", "600"]) == 0
    first = json.loads(capsys.readouterr().out)["matches"][0]
    assert (first["genre"], first["relation"]) == ("masyu", "same")
    assert first["matching"][0]["symbols"] == {"x": "b", "o": "w"}


def test_a_difference_that_only_larger_boards_show_is_not_taken_for_sameness():
    match = relations(parse_genre(BEADS, rules=["count(visited(string)) < 24 or count(dark) != 1"]))["masyu"]
    assert match.relation == "stronger"
    assert [(each.accepted_by, each.puzzle.board.rows) for each in match.witnesses] == [("second", 5)]


def test_a_kind_of_clue_that_only_one_has_is_not_taken_for_sameness():
    more = BEADS.replace('light "o"', 'light "o" or plain "p"')
    match = relations(parse_genre(more))["masyu"]
    assert match.relation == "weaker" and "`plain`" in match.note


GARDEN = """genre "Garden"
given stones: pale "p" or dark "d" on cells
given kit: shapes = pentominoes
find statue: cells
let lawn = not statue
rule statues "The statues are the kit." kit lists groups(statue) in any order
rule one_lawn "The lawn is connected." count(groups(lawn)) <= 1
clue colours "Dark stones are in statues." c in stones: c is dark exactly when c is statue
"""


def test_a_genre_with_a_bank_is_the_same_if_its_rules_are():
    match = relations(parse_genre(GARDEN))["statue-park"]
    assert match.relation == "same" and "at every size" in match.note


def test_another_wording_with_a_bank_is_not_taken_for_sameness():
    match = relations(parse_genre(GARDEN, rules=["count(lawn) != 1000"]))["statue-park"]
    assert match.relation == "near" and "puzzles with shapes cannot be searched" in match.note


def test_one_more_rule_makes_a_genre_stronger():
    assert relations(load_genre("hoehlenraetsel"))["cave"].relation == "stronger"


def test_the_closest_genre_is_tried_before_one_about_which_samples_say_nothing():
    def candidate(distance, *sides):
        return Candidate(load_genre("cave"), (), distance, True, (), set(sides), 3, {"first": [], "second": []})

    assert schedule._turn(candidate(0.1, "first")) < schedule._turn(candidate(0.5, "first", "second"))


def test_a_near_genre_comes_with_a_board_on_which_they_part():
    name, neighbour = "sentinels", "geradeweg"
    match = relations(load_genre(name))[neighbour]
    assert match.relation == "near" and match.witnesses
    for witness in match.witnesses:
        rejecting = load_genre(neighbour if witness.accepted_by == "first" else name)
        assert puzzlelang.check(witness.puzzle, witness.answer).status == "valid"
        broken = puzzlelang.check(replace(witness.puzzle, genre=rejecting), witness.answer).violations
        assert [each.name for each in broken] == [each.name for each in witness.violations] != []


def test_a_genre_without_answers_is_the_same_as_nothing():
    with pytest.raises(puzzlelang.PuzzlelangError, match="no answer of Beads"):
        relations(parse_genre(BEADS, rules=["count(string) = 3"]))


def test_compare_matches_grids_and_symbols_of_other_names():
    assert puzzlelang.compare(parse_genre(WATERWAYS), load_genre("canal-view"), 4, 4).status == "equivalent"
    assert puzzlelang.compare(load_genre("masyu"), parse_genre(BEADS), 4, 4).status == "equivalent"


def test_compare_gives_a_witness_in_the_terms_of_the_genre_that_accepts_it():
    wide = parse_genre(WATERWAYS, without=["thin"])
    comparison = puzzlelang.compare(load_genre("canal-view"), wide, 3, 3)
    (witness,) = comparison.witnesses
    assert (comparison.stronger, [each.name for each in witness.violations]) == ("first", ["narrow"])
    assert puzzlelang.check(witness.puzzle, witness.answer).status == "valid"
    narrow = replace(witness.puzzle, genre=parse_genre(WATERWAYS))
    assert [each.name for each in puzzlelang.check(narrow, witness.answer).violations] == ["thin"]


def test_compare_never_inverts_a_grid_that_has_one_name_in_both():
    inverted = parse_genre(WATERWAYS.replace("land", "shaded"))
    assert puzzlelang.compare(load_genre("canal-view"), inverted, 3, 3).status == "different"


def test_the_fingerprints_are_current():
    known = fingerprints.stored()
    assert list(known) == [entry.name for entry in catalog.genres()], "run `python tools/catalogue.py`"
    some = {name: entry | {"samples": entry["samples"][::-5]} for name, entry in known.items()}
    stale = [name for name, entry in some.items() if not fingerprints.is_current(entry, load_genre(name))]
    assert not stale, "run `python tools/catalogue.py`"


def test_a_note_says_that_borders_inside_a_region_were_not_tried():
    spec = 'genre "Mine" extends lits replace rule tetromino "." for each p in pieces: count(p) = 4 and connected(p)'
    mine, lits = parse_genre(spec), load_genre("lits")
    candidate = Candidate(
        lits, matchings(mine, lits)[0], 0, True, (), {"first", "second"}, 3, {"first": [], "second": []}
    )
    *_, proved = prove(mine, candidate, 3, threads=1)
    match = proved.match()
    assert match.relation == "same" and "borders inside a region were not tried" in match.note

"""The studio's side of the library, without a server."""

import json
from base64 import b64decode
from collections import defaultdict
from dataclasses import replace

import pytest
from studio_samples import CAVE, CROSS

from puzzlelang import api
from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.drawing import View
from puzzlelang.studio import exchange, rulebook, scenes, sketches
from puzzlelang.studio.documents import Rules, Sketch, read_sketch
from puzzlelang.studio.marking import marked_answer
from puzzlelang.studio.opening import opening_of
from puzzlelang.studio.shelf import Shelf
from puzzlelang.support import resources

CORE = (resources.PACKAGE.parent / "tests" / "core-genres.txt").read_text("utf-8").split()
EXAMPLES = [resources.EXAMPLES / f"{name}.puzzle" for name in CORE] + sorted(resources.EXAMPLES.glob("*/*.puzzle"))


def over_the_wire(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_survives_the_shelf_and_the_page_and_has_pens_for_all_its_clues(path, tmp_path):
    puzzle, opening = api.read_puzzle(path), opening_of(Shelf(tmp_path), puzzles=[str(path)]).first.work
    assert "studio-draft" not in next(tmp_path.glob("*.puzzle")).read_text("utf-8")
    sketch = read_sketch(over_the_wire(opening.sketch.as_json()))
    assert replace(sketches.puzzle_of(opening.rules, sketch), genre=puzzle.genre) == puzzle
    board = over_the_wire(scenes.board(opening.rules, sketch))
    reachable = defaultdict(set)
    for grid in (grid for pen in board["pens"] for grid in pen["grids"]):
        reachable[grid["name"]] |= {*grid["places"], *map(int, grid.get("links", ()))}
    parameters = {parameter["name"] for parameter in board["parameters"]}
    assert reachable.keys() | parameters >= puzzle.genre.givens.keys()
    assert all(grid.keys() <= reachable[name] for name, grid in sketch.tokens.items() if name not in parameters)


@pytest.mark.parametrize("genre", ["cave", "hashi", "sudoku", "shikaku", "gokigen", "yajilin"])
def test_a_scene_draws_the_answer_that_it_was_made_from(genre, tmp_path):
    opening = opening_of(Shelf(tmp_path), [genre]).first.work
    puzzle = sketches.puzzle_of(opening.rules, opening.sketch)
    (picture,) = over_the_wire(scenes.pictures([View(puzzle, api.solve(puzzle).answers[0])]))
    assert scenes.picture(opening.rules, opening.sketch, scenes.read_scene(picture["scene"]))["svg"] == picture["svg"]


def test_what_the_rules_cannot_hold_is_reported():
    sketch = Sketch(
        2,
        2,
        {
            "clues": {SQUARES.cell(1, 1): "2", SQUARES.cell(1, 2): "w", SQUARES.cell(9, 9): "1"},
            "top": {SQUARES.cell(0, 1): "1"},
        },
    )
    puzzle, faults, set_aside = sketches.read(api.load_genre("cave"), sketch)
    assert list(puzzle.clues["clues"]) == [SQUARES.cell(1, 1)]
    assert ([fault.place for fault in faults], set_aside) == ([SQUARES.cell(1, 2)], ["top"])
    with pytest.raises(PuzzlelangError, match="r1c2: `w` cannot stand in `clues`"):
        sketches.puzzle_of(Rules(CAVE), sketch)


def test_an_error_is_placed_in_the_units_of_the_page():
    review = rulebook.review(Rules('genre "X"\nfind shaded: cells\nrule r "🙂" some(shadded)'))
    assert (review["error"]["line"], review["error"]["start"], review["error"]["length"]) == (3, 17, 7)
    assert ("keyword", "rule") in review["pieces"]


@pytest.mark.parametrize("header", ['genre "V" extends cave', 'genre "V" extends cave with liar // note'])
def test_a_saved_spec_holds_the_modifiers_and_the_switches(header):
    text = f'{header}\nlet wide = cave\nrule narrow "Narrow." no_2x2(wide)\n'
    rules = Rules(text, modifiers=("off-by-one", "holes"), without=("narrow", "walls", "long_gone"))
    shown, saved = rulebook.genre_of(rules), api.parse_genre(rulebook.spec_text(rules))
    assert [rule.name for rule in saved.rules] == [rule.name for rule in shown.rules]
    assert "walls" not in [rule.name for rule in saved.rules]
    assert "holes" in saved.givens and saved.meanings


def test_a_spec_is_never_saved_under_the_name_that_it_extends():
    assert exchange.rules_file(Rules('genre "Cave" extends cave'))["name"] == "my-cave.rules"


def test_an_edited_genre_is_a_variant_to_puzzlink():
    def link(text):
        return exchange.puzzlink(sketches.puzzle_of(Rules(text), Sketch(2, 2)))["link"]

    assert "/v:/" not in link(CAVE)
    assert "/v:/" in link(CAVE + 'rule narrow "Narrow." no_2x2(cave)')


def test_a_puzzle_keeps_a_variant_of_its_genre_and_replaces_other_rules():
    variant = rulebook.variant_of(Rules(CAVE))
    opened = exchange.take_in(variant, "a.puzzle", CROSS.encode("utf-16"))
    assert opened["rules"]["text"] == variant.text and "Cave variant" in opened["notes"][0]
    assert exchange.take_in(rulebook.shipped_rules("masyu"), "a.puzzle", CROSS.encode())["rules"]["text"] == CAVE


def test_the_command_lines_changes_reach_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "busy.rules").write_text('modifier "Busy"\nrule busy "Some wall." some(shaded)\n')
    changes = {"modifiers": ["busy", "liar"], "without": ["walls"], "rules": ["no_2x2(cave)"]}
    opening = opening_of(Shelf(tmp_path / "shelf"), ["cave"], **changes).first.work
    names = {rule.name for rule in rulebook.genre_of(opening.rules).rules}
    assert names == {"one_cave", "inside", "sight", "added_1", "busy", "liar"}


def test_givens_need_not_be_marked_again_in_an_answer():
    puzzle = api.read_puzzle(resources.EXAMPLES / "sudoku.puzzle")
    (answer,) = api.solve(puzzle).answers
    marks = {at: frozenset({value}) for at, value in answer["number"].items() if at not in puzzle.clues["clues"]}
    assert marked_answer(replace(puzzle, marks={"number": marks}), answer) == answer
    assert marked_answer(puzzle, answer)["number"].keys() == puzzle.clues["clues"].keys()


def test_a_title_cannot_choose_where_a_file_is_saved():
    saved = exchange.puzzle_file(Rules(CAVE), Sketch(2, 2, metadata={"title": "../A <b>\nclues:"}))
    assert saved["name"] == "a-b-clues.puzzle"
    assert api.parse_puzzle(b64decode(saved["data"]).decode()).metadata == {"title": "../A <b> clues:"}

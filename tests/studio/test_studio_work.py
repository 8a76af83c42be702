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
from puzzlelang.model.grids import CONTENTS
from puzzlelang.studio.shelf.folder import Shelf
from puzzlelang.studio.shelf.imports import read_unshelved
from puzzlelang.studio.shelf.startup import startup_of
from puzzlelang.studio.work import conversion, exports, pictures
from puzzlelang.studio.work.marks import marked_answer
from puzzlelang.studio.work.review import review
from puzzlelang.studio.work.rules import Rules, genre_of, shipped_rules, spec_text, variant_of
from puzzlelang.studio.work.sketch import Sketch, read_sketch
from puzzlelang.support import resources

CORE = (resources.PACKAGE.parent / "tests" / "core-genres.txt").read_text("utf-8").split()
EXAMPLES = [resources.EXAMPLES / f"{name}.puzzle" for name in CORE] + sorted(resources.EXAMPLES.glob("*/*.puzzle"))


def over_the_wire(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_survives_the_shelf_and_the_page_and_has_pens_for_all_its_clues(path, tmp_path):
    puzzle, work = api.read_puzzle(path), startup_of(Shelf(tmp_path), puzzles=[str(path)]).first.work
    assert "studio-draft" not in next(tmp_path.glob("*.puzzle")).read_text("utf-8")
    sketch = read_sketch(over_the_wire(work.sketch.as_json()))
    assert replace(conversion.puzzle_of(work.rules, sketch), genre=puzzle.genre) == puzzle
    board = over_the_wire(pictures.board(work.rules, sketch))
    reachable = defaultdict(set)
    for grid in (grid for pen in board["pens"] for grid in pen["grids"]):
        reachable[grid["name"]] |= {*grid["places"], *map(int, grid.get("links", ()))}
    parameters = {parameter["name"] for parameter in board["parameters"]}
    assert reachable.keys() | parameters >= puzzle.genre.givens.keys()
    assert all(grid.keys() <= reachable[name] for name, grid in sketch.tokens.items() if name not in parameters)


@pytest.mark.parametrize("genre", ["cave", "hashi", "sudoku", "shikaku", "gokigen", "yajilin"])
def test_an_overlay_draws_the_answer_that_it_was_made_from(genre, tmp_path):
    work = startup_of(Shelf(tmp_path), [genre]).first.work
    puzzle = conversion.puzzle_of(work.rules, work.sketch)
    (picture,) = over_the_wire(pictures.captioned([View(puzzle, api.solve(puzzle).answers[0])]))
    assert pictures.picture(work.rules, work.sketch, pictures.read_overlay(picture["scene"]))["svg"] == picture["svg"]


def test_what_the_rules_cannot_hold_is_reported():
    sketch = Sketch(
        2,
        2,
        {
            "clues": {SQUARES.cell(1, 1): "2", SQUARES.cell(1, 2): "w", SQUARES.cell(9, 9): "1"},
            "top": {SQUARES.cell(0, 1): "1"},
        },
    )
    puzzle, faults, set_aside = conversion.read_leniently(api.load_genre("cave"), sketch)
    assert list(puzzle.clues["clues"]) == [SQUARES.cell(1, 1)]
    assert ([fault.place for fault in faults], set_aside) == ([SQUARES.cell(1, 2)], ["top"])
    with pytest.raises(PuzzlelangError, match="r1c2: `w` cannot stand in `clues`"):
        conversion.puzzle_of(Rules(CAVE), sketch)


def test_an_error_is_placed_in_the_units_of_the_page():
    reply = review(Rules('genre "X"\nfind shaded: cells\nrule r "🙂" some(shadded)'))
    assert (reply["error"]["line"], reply["error"]["start"], reply["error"]["length"]) == (3, 17, 7)
    assert ("keyword", "rule") in reply["pieces"]


@pytest.mark.parametrize("header", ['genre "V" extends cave', 'genre "V" extends cave with liar // note'])
def test_a_saved_spec_holds_the_modifiers_and_the_switches(header):
    text = f'{header}\nlet wide = cave\nrule narrow "Narrow." no_2x2(wide)\n'
    rules = Rules(text, modifiers=("off-by-one", "holes"), without=("narrow", "walls", "long_gone"))
    shown, saved = genre_of(rules), api.parse_genre(spec_text(rules))
    assert [rule.name for rule in saved.rules] == [rule.name for rule in shown.rules]
    assert "walls" not in [rule.name for rule in saved.rules]
    assert "holes" in saved.givens and saved.meanings


def test_a_modifier_that_the_text_stacks_is_reported_and_may_also_be_ticked():
    rules = Rules('genre "V" extends cave with liar', modifiers=("liar", "holes"))
    assert review(rules)["stacked"] == ("liar",)
    assert spec_text(rules) == 'genre "V" extends cave with liar, holes\n'


def test_a_spec_is_never_saved_under_the_name_that_it_extends():
    assert exports.rules_file(Rules('genre "Cave" extends cave'))["name"] == "my-cave.rules"


def test_an_edited_genre_is_a_variant_to_puzzlink():
    def link(text):
        return exports.puzzlink(conversion.puzzle_of(Rules(text), Sketch(2, 2)))["link"]

    assert "/v:/" not in link(CAVE)
    assert "/v:/" in link(CAVE + 'rule narrow "Narrow." no_2x2(cave)')


def test_a_puzzle_keeps_a_variant_of_its_genre_and_replaces_other_rules():
    variant = variant_of(Rules(CAVE))
    opened = read_unshelved(variant, "a.puzzle", CROSS.encode("utf-16"))
    assert opened["rules"]["text"] == variant.text and "Cave variant" in opened["notes"][0]
    assert read_unshelved(shipped_rules("masyu"), "a.puzzle", CROSS.encode())["rules"]["text"] == CAVE


def test_the_command_lines_changes_reach_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "busy.rules").write_text('modifier "Busy"\nrule busy "Some wall." some(shaded)\n')
    changes = {"modifiers": ["busy", "liar"], "without": ["walls"], "rules": ["no_2x2(cave)"]}
    work = startup_of(Shelf(tmp_path / "shelf"), ["cave"], **changes).first.work
    names = {rule.name for rule in genre_of(work.rules).rules}
    assert names == {"one_cave", "inside", "sight", "added_1", "busy", "liar"}


def test_a_parameter_on_the_command_line_reaches_the_page(tmp_path):
    work = startup_of(Shelf(tmp_path), ["star-battle"], parameters={"stars": "3"}).first.work
    assert "stars: 3\n" in b64decode(exports.puzzle_file(work.rules, work.sketch)["data"]).decode()
    with pytest.raises(PuzzlelangError, match="no parameter called `star`"):
        startup_of(Shelf(tmp_path), ["star-battle"], parameters={"star": "3"})


@pytest.mark.parametrize(
    ("given", "found", "clue", "grids"),
    [
        ("number on cells", "number from 1 to 2", "c in clues counts it(c)", "1 .\nit:\n? 2"),
        ("letter on cells", "letter from 1 to 2", "c in clues counts it(c)", "A .\nit:\n? B"),
        ("arrow on cells", "arrow", "c in clues: arrow(it, c) = arrow(clues, c)", "> .\nit:\n? <"),
        ("links between cells", "links between cells", "c in clues: c is it", "e w .\nit:\n? +e ?"),
    ],
)
def test_givens_need_not_be_marked_again_in_an_answer(given, found, clue, grids):
    genre = api.parse_genre(f'genre "G"\ngiven clues: {given}\nfind it: {found}\nclue kept "It stays." {clue}')
    puzzle = api.parse_puzzle(f"clues:\n{grids}", genre)
    (answer,) = api.solve(puzzle).answers
    assert len(answer["it"]) == 2 and marked_answer(puzzle, answer) == answer
    assert marked_answer(replace(puzzle, marks={}), answer)["it"].keys() == puzzle.clues["clues"].keys()


def test_a_title_cannot_choose_where_a_file_is_saved():
    saved = exports.puzzle_file(Rules(CAVE), Sketch(2, 2, metadata={"title": "../A <b>\nclues:"}))
    assert saved["name"] == "a-b-clues.puzzle"
    assert api.parse_puzzle(b64decode(saved["data"]).decode()).metadata == {"title": "../A <b> clues:"}


def test_cells_that_parts_leave_over_need_no_mark():
    genre = api.parse_genre('genre "G"\nfind cars: parts or blank')
    puzzle = api.parse_puzzle("cars:\n? -e -w ?", genre)
    left = [SQUARES.cell(1, 1), SQUARES.cell(1, 2)]
    assert list(marked_answer(puzzle, {"cars": dict.fromkeys(left, 1)})["cars"]) == left


FOUND_AS = {
    "number": "number from 1 to 3 on top",
    "letter": "letter from 1 to 3",
    "list": "list of at most 2 from 0 to 3 on left",
    "number for each direction": "number from 0 to 1 for each direction",
}


@pytest.mark.parametrize("words", CONTENTS)
def test_every_kind_of_grid_has_a_pen_or_a_field(words):
    content, lines = CONTENTS[words], ['genre "G"', "given pieces: number on cells", "find shaded: cells"]
    words += " of pieces" if words.endswith("moves") else ""
    lines.append(f"given shown: {words}{'' if content.home else ' on cells'}")
    if not content.counterpart:
        lines.append(f"find found: {FOUND_AS.get(words, words)}")
    board = pictures.board(Rules("\n".join(lines)), Sketch(3, 3))
    writable = {parameter["name"] for parameter in board["parameters"]}
    for pen in board["pens"]:
        for grid in pen["grids"]:
            keys = ("symbols", "digits", "letters", "arrows", "cycle")
            if grid["places"] and (pen["style"] in ("regions", "cages", "paths") or any(map(grid.get, keys))):
                writable.add(grid["name"])
    assert writable >= {line.split()[1].rstrip(":") for line in lines[1:]}

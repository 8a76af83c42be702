"""What is seen on the board is what is solved, checked and saved. In Chromium."""

import re

from studio_samples import CROSS

from puzzlelang import api

# The loop must pass all four corners, so its one answer is the ring round the middle cell.
RING = "genre: masyu\nclues:\nb . .\n. . .\n. . b\n"
# The ring round the clue leaves nothing to shade.
YAJILIN = "genre: yajilin\nclues:\n. . .\n. 0> .\n. . .\n"


def test_check_and_hint_name_the_wrong_link(designer):
    designer.paste(RING)
    designer.choose("line")
    designer.drag((1, 1), (1, 2), (2, 2))
    for tool in ("Check my answer", "Hint"):
        designer.press(tool)
        designer.expect(designer["#result"]).to_contain_text("This mark is wrong: between r1c2 and r2c2.")
        designer.press("Close")
    designer.pick("Slitherlink")
    designer.expect(designer.page.get_by_role("radio", name="clues")).to_be_checked()


def test_the_right_loop_with_wrong_shading_is_wrong(designer):
    designer.paste(YAJILIN + "line:\nes ew sw\nns . ns\nen ew nw\nshaded:\n# ? ?\n? ? ?\n? ? ?\n")
    designer.press("Check my answer")
    designer.expect(designer["#result"]).to_contain_text("This mark is wrong: r1c1.")


def test_pieces_that_look_apart_are_regions_apart(designer):
    designer.paste("genre: heyawake\nregions:\n" + "a a a\n" * 3)
    designer.choose("regions")
    designer.drag((1, 1), (3, 1), (3, 3), (1, 3))
    designer.resize("Rows", 2)
    assert "regions:\n1 2 3\n1 2 3\n" in designer.puzzle_text()
    designer.click(1, 1)
    designer.keys("Shift+PageDown")  # a diagonal step, as a quick drag makes
    assert "regions:\n1 2 3\n4 5 3\n" in designer.puzzle_text()
    designer.choose("borders in regions")
    designer.drag((1.5, 2.5), (1.5, 3.5))
    assert "r1c3 r2c3" in designer.puzzle_text()


def test_escape_just_after_a_clue_on_a_large_board_stops_only_the_search(designer, studio):
    designer.paste("genre: cave\nrows: 60\ncolumns: 60\n", settle=False)
    designer.expect(designer["#overlay"]).to_have_attribute("viewBox", re.compile(r"0 0 \d{4}(\.\d+)? \d{4}"))
    designer["#board"].focus()
    designer.keys("7", "Escape")
    designer.expect(designer["#picture text"]).to_have_text("7")
    designer.sees("Stopped")
    assert "\n7 . ." in (studio.shelf / designer.saved()).read_text()


def test_escape_before_the_picture_has_come_stops_only_the_search(designer):
    designer.paste("genre: cave\nrows: 6\ncolumns: 6\n")
    designer.click(1, 1)
    held = []
    designer.page.route(re.compile("/api/(board|solve)"), lambda route: held.append(route))  # as on a large board
    with designer.page.expect_request("**/api/board"):
        designer.keys("7", "Escape")
    designer.sees("Stopped")
    next(route for route in held if route.request.url.endswith("board")).continue_()
    designer.expect(designer["#picture text"]).to_have_text("7")
    designer.sees("Stopped")


def test_typing_in_fields_and_pasting_go_where_the_focus_is(designer):
    designer.paste(CROSS)
    designer.page.get_by_label("Rows").select_text()
    designer.keys("1", "0", "Tab", "1")
    designer.settle()
    designer.keys("0", "Enter")
    designer.page.evaluate("navigator.clipboard.writeText('5')")
    designer["#hint"].focus()
    designer.keys("Control+v")
    designer.expect(designer["#toast"]).to_contain_text("no link and no puzzle")
    designer.click(1, 1)
    designer.keys("Control+v")
    designer.expect(designer["#toast"]).to_be_empty()
    designer.choose("Vocabulary")
    designer["#word-search"].press_sequentially("loop")
    designer.keys("Control+z")
    designer.expect(designer["#word-search"]).not_to_have_value("loop")
    text = designer.puzzle_text()
    assert "clues:\n5 3 . . . . . . . .\n" in text and api.parse_puzzle(text).board.rows == 10


def test_a_cage_takes_its_sum(designer):
    designer.pick("Killer Sudoku")
    designer.press("Shelf…")
    designer.press("New puzzle")
    designer.sees("Several answers")
    designer.resize("Rows", 4)
    designer.resize("Columns", 4)
    designer.choose("regions")
    designer.drag((1, 1), (1, 2), (1, 4))
    designer.keys("1", "0")
    text = designer.puzzle_text()
    assert "clues:\n10 . . .\n" in text and "regions:\n1 1 1 1\n2 3 4 5\n" in text
    designer.sees("Several answers")


def test_a_picture_is_of_the_puzzle_the_answer_or_as_shown(designer):
    designer.paste(CROSS)
    bare = designer.download("SVG")
    designer.choose("shaded")
    designer.click(1, 1)
    pictures = []
    for choice in ("puzzle", "answer", "shown"):
        designer["#picture-of"].evaluate("(field, choice) => (field.value = choice)", choice)
        pictures.append(designer.download("SVG"))
    assert [name for name, _ in pictures] == ["cave.svg", "cave-answer.svg", "cave-as-shown.svg"]
    assert pictures[0] == bare and len({picture for _, picture in pictures}) == 3


def test_a_line_that_is_cut_off_stays_off(designer):
    designer.paste(RING)
    designer.choose("line")
    designer.drag((1, 1), (3, 1))
    designer.resize("Rows", 1)
    designer.resize("Rows", 3)
    assert not api.parse_puzzle(designer.puzzle_text()).marks


def test_clues_keep_their_row_and_column_on_hexagons(designer):
    designer.paste(CROSS)
    designer.page.get_by_label("Hexagons", exact=True).check()
    designer.settle()
    designer.resize("Columns", 4)
    designer["#board"].focus()
    designer.keys("ArrowUp", "ArrowLeft", "2")
    assert designer.puzzle_text() == "genre: cave --with hexagons\n\nclues:\n2 3 . .\n. 5 . .\n. 3 . .\n"


def test_a_loop_is_drawn_and_checked_on_hexagons(designer):
    text = "genre: slitherlink --with hexagons\nclues:\n5 5\n2 .\n"  # the loop goes round the first row
    board = api.parse_puzzle(text).board
    designer.paste(text)
    designer.sees("Unique")
    designer.choose("line")
    first, *others = sorted(board.outline({board.cell(1, 1), board.cell(1, 2)}))
    for edge in others:
        designer.stroke(*designer.points(*board.ends(edge)))
    designer.press("Check my answer")
    designer.expect(designer["#result"]).to_contain_text("No mistake so far")
    designer.stroke(*designer.points(*board.ends(first)))
    designer.press("Check my answer")
    designer.expect(designer["#result"]).to_contain_text("Your answer is right")


def test_regions_and_arrows_are_entered_on_hexagons(designer):
    spec = 'genre "Hive" with hexagons\ngiven regions: regions\ngiven signs: arrow on cells\nfind shaded: cells\n'
    designer.open(rules=spec, puzzle="regions:\na a\na a\n")
    designer.expect(designer.page.get_by_label("Hexagons", exact=True)).to_be_checked()
    board = api.parse_puzzle("regions:\na a\na a\n", api.parse_genre(spec)).board
    upper_right, lower_left = designer.points(board.cell(1, 2), board.cell(2, 1))  # which touch, unlike on squares
    designer.stroke(upper_right, lower_left)
    designer.choose("signs")
    designer.stroke(lower_left, upper_right)
    text = designer.puzzle_text()
    assert "regions:\n1 2\n2 3\n" in text and "signs:\n. .\n(ne) .\n" in text

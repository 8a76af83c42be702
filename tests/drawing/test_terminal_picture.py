"""Each expected picture is typed from the puzzle beside it."""

import re
from itertools import product

import pytest

from puzzlelang.board import places
from puzzlelang.board.squares import SQUARES
from puzzlelang.drawing import characters, text_picture, views_of
from puzzlelang.model.looks import SYMBOL_LOOKS
from puzzlelang.model.results import Solution


def lines(view, **settings) -> list[str]:
    return text_picture([view], **settings).split("\n")


def test_shading_and_clues(view):
    cave = view("cave", "3 .\n. ?", ". #\n. .")
    assert lines(cave) == [
        "┏━━━┯━━━┓",
        "┃ 3 │███┃",
        "┠───┼───┨",
        "┃   │ ? ┃",
        "┗━━━┷━━━┛",
    ]
    assert lines(cave, ascii_only=True) == [
        "+---+---+",
        "| 3 |###|",
        "+---+---+",
        "|   | ? |",
        "+---+---+",
    ]


def test_a_loop_through_cells(view):
    assert lines(view("masyu", ". w .\nb . .", "es ew sw\nne ew nw")) == [
        "┌───────────┐",
        "│ ┏━━━○━━━┓ │",
        "│ ┃ ·   · ┃ │",
        "│ ●━━━━━━━┛ │",
        "└───────────┘",
    ]


def test_a_loop_along_edges(view):
    assert lines(view("slitherlink", "4 1", "es sw .\nne nw .")) == ["┏━━━┓   ·", "┃ 4 ┃ 1", "┗━━━┛   ·"]


def test_double_lines(view):
    assert lines(view("hashi", "2 . 3 . 1", "ee eeww eww ew w"))[1] == "│ 2═══════3━━━━━━━1 │"


def test_regions_have_bold_borders(view):
    assert lines(view("lits", "regions:\na b\na a")) == [
        "┏━━━┳━━━┓",
        "┃   ┃   ┃",
        "┃   ┗━━━┫",
        "┃       ┃",
        "┗━━━━━━━┛",
    ]


def test_a_collection_is_outlined(view):
    assert lines(view("sudoku", "rows: 4\ncolumns: 4"))[4] == "┣━━━━━━━╋━━━━━━━┫"


def test_outside_lists_and_parameters(view):
    assert lines(view("nonogram", "top: 1,2 3\nleft: 4,5")) == [
        "      1",
        "      2   3",
        "    ┏━━━┯━━━┓",
        "4 5 ┃   │   ┃",
        "    ┗━━━┷━━━┛",
    ]
    assert lines(view("star-battle", "stars: 2\nregions:\na"))[-1] == "stars: 2"


def test_clues_on_vertices_and_diagonals(view):
    assert lines(view("gokigen", "corners:\n0 . .\n. . 1", "/ \\")) == ["0━━━┯━━━┓", "┃ ╱ │ ╲ ┃", "┗━━━┷━━━1"]


def test_split_cells_arrows_and_holes(view):
    assert "7\\12" in lines(view("kakuro", "clues:\n# .\nacross:\n12 .\ndown:\n7 ."))[1]
    assert lines(view("yajilin", "2> 0^"))[1] == "│ 2→  0↑│"
    assert lines(view("cave", "holes:\n. # .", modifiers=["holes"]))[1] == "┃   ┃╳╳╳┃   ┃"


def test_a_line_on_a_torus_leaves_at_both_borders(view):
    drawn = lines(view("masyu", ". . .\n. . .\n. . .", "w . e\n. . .\n. . .", modifiers=["torus"]))
    assert drawn[1] == "━━╸       ╺━━"


def test_marks_tell_undecided_from_empty(view):
    assert lines(view("cave", "shaded:\n# . ?"))[1] == "┃███│ ∙ │   ┃"
    assert lines(view("masyu", "line:\n+e ? -w"))[1] == "│ ╺━━━╸ ×   │"
    assert lines(view("fillomino", "number:\n1|2 3"))[1] == "┃12?  3 ┃"


def test_a_wrong_number_does_not_hide_the_given_one(view):
    assert lines(view("fillomino", "2 2", "2 1"))[1] == "┃ 2 ┃2:1┃"


def test_highlights_show_without_colour(view):
    marked = view(
        "cave", "3 . .", ". # .", highlights=[SQUARES.cell(1, 1), SQUARES.cell(1, 2)], accents=[SQUARES.cell(1, 3)]
    )
    assert lines(marked)[1] == "┃[3]│[█]│< >┃"
    line = view("masyu", ". . .", "e w .")
    links = line.puzzle.board.places(places.LINKS)
    assert lines(line._replace(highlights=links))[1] == "│ ╺━!━╸ !   │"


def test_colour_adds_only_escapes(view):
    marked = view("cave", "3 .", ". #", highlights=[SQUARES.cell(1, 2)])
    coloured = text_picture([marked], colour=True)
    assert "\x1b[1;31m[█]\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == text_picture([marked])


def test_two_answers_stand_side_by_side_if_they_fit(view):
    one, other = view("cave", ". .", "# ."), view("cave", ". .", "# #")
    views = views_of(Solution(one.puzzle, "multiple", (one.answer, other.answer), 0))
    assert text_picture(views).split("\n")[::2] == ["Answer 1     Answer 2", "┃███│[ ]┃    ┃███│[█]┃"]
    assert text_picture(views, width=12).split("\n")[4:6] == ["", "Answer 2"]


def test_parts_differ_at_their_borders_not_in_their_labels(view):
    one, other = view("shikaku", ". . .", "a a b"), view("shikaku", ". . .", "b a c")
    first, _ = views_of(Solution(one.puzzle, "multiple", (one.answer, other.answer), 0))
    assert first.highlights == {one.puzzle.board.leaving(SQUARES.cell(1, 1), places.EAST)}


def test_a_wide_board_is_squeezed(view):
    assert lines(view("cave", "12 . . ."), width=10)[1] == "┃12│ │ │ ┃"


def test_a_caption_cannot_steer_the_terminal(view):
    assert lines(view("cave", ".", caption="a\x1b[2J\nb"))[0] == "a\ufffd[2J b"


@pytest.mark.parametrize("look", SYMBOL_LOOKS)
def test_every_look_shows_in_both_alphabets(view, look):
    spec = f'genre "T"\ngiven clues: thing "q" on cells\nfind shaded: cells\ndraw thing as "{look}"'
    for ascii_only in (False, True):
        drawn = text_picture([view(spec, "q")], ascii_only=ascii_only)
        assert drawn.split("\n")[1][1:4].strip()
        assert drawn.isascii() == ascii_only


def test_every_meeting_of_lines_has_a_character():
    for arms in product((None, characters.RULING, characters.LINE, characters.DOUBLE_LINE), repeat=4):
        if any(arms):
            assert "─" <= characters.junction(arms, ascii_only=False) <= "╿"
    assert characters.junction((characters.LINE, characters.RULING, None, None), ascii_only=False) == "┖"

"""Pictures of hexagons."""

import re

import puzzlelang
from puzzlelang.drawing import View, board_svg, text_picture


def test_a_text_board_shows_each_cell_where_it_lies():
    puzzle = puzzlelang.parse_puzzle("2 .\n. 1", "hex-cave")
    view = View(puzzle, {"shaded": {puzzle.board.cell(2, 1): 1}})
    assert text_picture([view], ascii_only=True).split("\n") == [
        r" / \ / \ ".rstrip(),
        r"| 2 |   |",
        r" \ / \ / \ ".rstrip(),
        r"  |###| 1 |",
        r"   \ / \ /",
    ]


def test_a_loop_along_edges_is_all_that_a_text_board_draws():
    puzzle = puzzlelang.parse_puzzle("6 .", "hex-slitherlink")
    view = View(puzzle, {"line": dict.fromkeys(puzzle.board.outline({puzzle.board.cell(1, 1)}), 1)})
    assert text_picture([view]).split("\n") == [" ╱ ╲", "┃ 6 ┃ ·", " ╲ ╱"]


def test_only_a_hole_that_cells_surround_is_crossed_out():
    def strokes(holes):
        puzzle = puzzlelang.parse_puzzle(f"holes:\n{holes}", "hex-cave", modifiers=["holes"])
        view = View(puzzle)
        return "X" in text_picture([view], ascii_only=True), len(set(re.findall(r'stroke="([^"]*)"', board_svg(view))))

    (inner, more), (outer, fewer) = strokes(". . .\n. # .\n. . ."), strokes("# . .\n. . .\n. . .")
    assert inner and not outer and more == fewer + 1

"""The playable page, from its file, in Chromium with the network off."""

from functools import cache
from textwrap import indent

import pytest
from player_driver import DESKTOP, PHONE, Solver

import puzzlelang
from puzzlelang.board.squares import SQUARES

LAMPS = """genre "Lamps"
given clues: number on cells
find shaded: cells
rule clear "Clues are not shaded." clues are not shaded
clue beside "A clue counts the shaded cells next to it." c in clues counts shaded & neighbours(c)
"""
OWN_SPEC = "own-spec: lamps\n" + indent(LAMPS, "| ")
CROSS = "genre: cave\nclues:\n. 3 .\n3 5 3\n. 3 .\n"  # the four corners are shaded
CORNERS = [SQUARES.cell(1, 1), SQUARES.cell(1, 3), SQUARES.cell(3, 1), SQUARES.cell(3, 3)]
SUDOKU = "genre: sudoku\nclues:\n1 2 3 4\n3 . . 2\n2 . . 3\n4 3 2 1\n"
PUZZLES = {
    "shading": CROSS,
    "loop": "genre: masyu\nclues:\nb . .\n. . .\n. . b\n",
    "number": SUDOKU,
    "parts": "genre: shikaku\nclues:\n3 . .\n. . 2\n4 . .\n",
    "hexagons": "genre: lamps --with hexagons\nclues:\n2 . 1\n. 2 .\n1 . 0\n" + OWN_SPEC,
}


@cache
def page_of(text):
    puzzle = puzzlelang.parse_puzzle(text)
    return puzzle, puzzlelang.render(puzzle, format="html")


@pytest.fixture
def play(browser, tmp_path):
    """Opens a page from a file. No script in it may fail, and it may ask for nothing."""
    solvers = []

    def opened(puzzle, html, touch=False):
        (tmp_path / "page.html").write_bytes(html)
        page = browser.new_context(offline=True, **(PHONE if touch else DESKTOP)).new_page()
        solvers.append(Solver(page, touch))
        page.goto((tmp_path / "page.html").as_uri())
        solvers[-1].look_at(puzzle)
        return solvers[-1]

    yield opened
    for solver in solvers:
        solver.page.context.close()
    assert not [problem for solver in solvers for problem in solver.problems]


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
@pytest.mark.parametrize("kind", PUZZLES)
def test_a_puzzle_is_solved_by_its_last_move_with_a_reload_midway(play, kind, touch):
    puzzle, html = page_of(PUZZLES[kind])
    solution = puzzlelang.solve(puzzle)
    assert solution.status == "unique"
    solve_with_a_reload(play(puzzle, html, touch), solution.answers[0])


def small_genre(found, rules, given="number on cells", modifier=""):
    return f'genre "Small"{modifier}\ngiven clues: {given}\nfind it: {found}\nrule all "All." {rules}'


# Each has a spec, its clues, and the one answer, which can be read off the rules.
KINDS = {
    "letters": (
        small_genre(
            "letter from 1 to 2",
            "(for each r in rows + columns: distinct(values(it, r))) and (for each c in clues: it(c) = clues(c))",
            "letter on cells",
        ),
        "A .\n. .",
        "A B\nB A",
    ),
    "arrows": (
        small_genre("arrow", "for each c in cells, k in clues: arrow(it, c) = arrow(clues, k)", "arrow on cells"),
        "v .\n. .",
        "v v\nv v",
    ),
    "several arrows": (
        small_genre("arrows", "for each c in cells: arrow(it, c) = nearest(c, cells)"),
        ". .\n. .",
        ">v v<\n^> ^<",
    ),
    "triangles": (
        small_genre("triangles", "cut_into_rectangles(cells, it)"),
        ". .\n. .",
        "(nw) (ne)\n(sw) (se)",
    ),
    "directed": (
        small_genre("directed links between cells", "loop(it) and (for each c in clues: heads(it, c, east))"),
        "1 .\n. .",
        "s>e w>s\ne>n n>w",
    ),
    "moves": (
        small_genre("straight moves of clues", "for each c in clues: count(trail(c)) = clues(c)"),
        ". . 3",
        "e> e>w >w",
    ),
    "diagonals": (
        small_genre("links between cells with diagonals", "count(it) = 1 and visited(it) = clues"),
        "1 .\n. 1",
        "(se) .\n. (nw)",
    ),
    "double links": (
        small_genre("double links between cells", "for each l in links: it(l) = 2"),
        ". . .",
        "ee eeww ww",
    ),
    "vertices": (
        small_genre("vertices", "it = vertices - clues", "number on vertices"),
        "1 . .\n. . 1",
        ". # #\n# # .",
    ),
    "numbers with arrows": (
        small_genre("number from 1 to 2 with arrow", "for each c in cells: it(c) = 2 and arrow(it, c) = east"),
        ". .",
        "2> 2>",
    ),
    "compasses": (
        small_genre(
            "number from 0 to 2 for each direction",
            "for each c in cells: arrow(it, c) = nearest(c, cells) and (for each d in arrow(it, c): it(c, d) = 1)",
        ),
        ". . .",
        "1> 1>1< 1<",
    ),
    "outside": (small_genre("number from 1 to 3 on top", "for each c in it: it(c) = 3"), ". .", "3 3"),
    "hexagonal loop": (
        small_genre("links between cells", "loop(it) and count(it) = 4", modifier=" with hexagons"),
        ". .\n. .",
        "e(se) w(se)\ne(nw) w(nw)",
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_answer_is_entered_by_touch(play, kind):
    spec, clues, answer = KINDS[kind]
    puzzle = puzzlelang.parse_puzzle(f"clues:\n{clues}", puzzlelang.parse_genre(spec))
    solver = play(puzzle, puzzlelang.render(puzzle, format="html", examples=[puzzle]), touch=True)
    for move in solver.moves("it", puzzlelang.parse_answer(f"it:\n{answer}", puzzle)["it"]):
        assert not solver.is_solved()
        move()
    assert solver.is_solved()


def solve_with_a_reload(solver, answer):
    assert solver.page.evaluate("document.documentElement.scrollWidth") <= solver.page.viewport_size["width"]
    ((name, values),) = answer.items()
    puzzle, moves = solver.puzzle, solver.moves(name, values)
    grid = puzzle.genre.unknowns[name]
    for index, move in enumerate(moves):
        if index == len(moves) // 2:
            solver.page.reload()
        assert not solver.is_solved()
        move()
    assert solver.is_solved()

    if grid.form == "number":
        solver.write(SQUARES.cell(2, 2), "1")
    else:  # one mark too many
        spare = puzzle.board.places(grid.kind)
        solver.stroke(min(spare - (puzzle.board.borders(values) if grid.form == "parts" else values.keys())))
    assert not solver.is_solved()
    solver.press("Undo")
    assert solver.is_solved()


def test_aids_do_not_count_and_a_reset_can_be_undone(play):
    solver = play(*page_of(CROSS), touch=True)
    solver.choose("dot")
    solver.stroke(SQUARES.cell(1, 2), SQUARES.cell(2, 2), SQUARES.cell(3, 2))
    solver.choose("shaded")
    for corner in CORNERS:
        solver.stroke(corner)
    assert solver.is_solved() and solver.page.locator(".marks circle").count() == 3
    solver.press("Reset")
    assert not solver.is_solved() and solver.page.locator(".marks *").count() == 0
    solver.press("Undo")
    assert solver.is_solved()
    solver.press("Redo")
    assert not solver.is_solved()


def test_the_keyboard_alone_solves_and_a_candidate_is_no_number(play):
    solver = play(*page_of(SUDOKU))
    solver.page.locator("#board").focus()
    for key in ["3", "4", "ArrowRight", "1", "ArrowDown", "4", "ArrowLeft", "]", "1"]:
        solver.page.keyboard.press(key)
    assert solver.page.locator(".written").all_text_contents() == ["4", "1", "1", "4"] and not solver.is_solved()
    solver.page.keyboard.type("[1")
    assert solver.is_solved()


def test_any_of_several_answers_is_solved(play):
    puzzle = puzzlelang.parse_puzzle(". 1 .\n1 . 1\n. 1 .\n", puzzlelang.parse_genre(LAMPS))
    solver = play(puzzle, puzzlelang.render(puzzle, format="html"))
    for shaded, right in [
        ([SQUARES.cell(2, 2)], True),
        (CORNERS[::3], True),
        (CORNERS[1:3], True),
        (CORNERS[:2], False),
    ]:
        for place in shaded:
            solver.stroke(place)
        assert solver.is_solved() == right
        solver.press("Reset")


def test_a_grid_that_follows_may_be_left_out_but_not_be_wrong(play):
    genre = puzzlelang.parse_genre(LAMPS + "find dark = cells - shaded - clues\n")
    puzzle = puzzlelang.parse_puzzle(". 2 . 1 .", genre)
    solver = play(puzzle, puzzlelang.render(puzzle, format="html"))
    solver.stroke(SQUARES.cell(1, 1))
    solver.stroke(SQUARES.cell(1, 3))
    assert solver.is_solved()
    solver.choose("dark")
    solver.stroke(SQUARES.cell(1, 5))
    assert solver.is_solved()
    solver.stroke(SQUARES.cell(1, 1))
    assert not solver.is_solved()


def test_hints_find_a_wrong_mark_and_lead_to_the_answer(play):
    puzzle = puzzlelang.parse_puzzle(CROSS)
    solver = play(puzzle, puzzlelang.render(puzzle, format="html", hints=True))
    solver.stroke(SQUARES.cell(2, 2))
    solver.press("Hint")
    assert "wrong" in solver.status()
    solver.press("Undo")
    for _ in range(9):  # each step decides at least one cell
        if not solver.is_solved():
            solver.press("Hint")
            solver.press("Fill in")
    assert solver.is_solved()


def test_a_book_in_a_frame_without_storage_turns_its_pages_and_keeps_markup_as_text(play, tmp_path):
    markup = "</script><img src=x id=planted>"
    genre = puzzlelang.parse_genre(LAMPS.replace("Lamps", markup).replace("Clues are not shaded.", markup))
    first, second = (
        puzzlelang.parse_puzzle(f"title: {markup}\nauthor: {markup}\nclues:\n{row}", genre) for row in (". 1", "1 .")
    )
    puzzlelang.book([first, second], tmp_path / "book.html", title=markup)
    solver = play(
        first,
        b'<div id="board"></div><iframe src="book.html" sandbox="allow-scripts" width="900" height="700"></iframe>',
    )
    solver.frame = solver.page.frame_locator("iframe")
    solver.look_at(first)
    solver.stroke(SQUARES.cell(1, 1))
    solver.press("Next puzzle")
    assert not solver.is_solved()
    solver.stroke(SQUARES.cell(1, 2))
    assert solver.is_solved() and solver.frame.locator("nav .solved").count() == 2
    for selector in ("h1", "#name", "#facts", ".genre h2", ".genre ol"):
        assert markup in solver.frame.locator(selector).inner_text()
    assert solver.frame.locator("#planted").count() == 0

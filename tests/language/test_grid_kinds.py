"""Each kind of grid has the answers that counting by hand gives, and survives files, marks, links and pictures."""

from dataclasses import replace

import pytest

import puzzlelang
from puzzlelang import formats
from puzzlelang.drawing.terminal import text_picture
from puzzlelang.drawing.views import View
from puzzlelang.formats.penpa.envelope import read_link
from puzzlelang.model.grids import CONTENTS
from puzzlelang.solver.search import Search

# A spec, a puzzle, and its number of answers.
CASES = {
    "arrows": ("find way: arrow on cells", "rows: 1\ncolumns: 2", 4**2),
    "arrows that stay on the board": (
        'find way: arrow on cells rule a "A." for each c in cells: some(step(c, arrow(c)))',
        "rows: 2\ncolumns: 3",
        2**4 * 3**2,
    ),
    "given arrows stay": (
        'given signs: arrow on cells find way: diagonal arrow or stop "o" or blank '
        'clue a "A." c in signs: arrow(way, c) = arrow(signs, c) rule b "B." cells are way + stop',
        "signs:\n> .",
        9,
    ),
    "several arrows": ('find way: arrows rule a "A." for each c in cells: east is arrow(c)', "rows: 1\ncolumns: 1", 8),
    "given arrows": (
        'given signs: arrows on cells find line: links between cells clue a "A." c in signs: '
        "arrow(c) = (d for each d in directions where leaves(line, c, d))",
        "signs:\nv> .\n. .",
        4,
    ),
    "letters": ('find letter: letter from 1 to 3 rule a "A." latin(letter)', "rows: 3\ncolumns: 3", 12),
    "triangles": ("find halves: triangles or blank", "rows: 1\ncolumns: 2", 25),
    "numbers outside": (
        'find sums: number from 0 to 2 on top + left find shaded: cells rule a "A." '
        "for each c in sums: sums(c) = count(shaded & facing(c)) and sums(c) = 1",
        "rows: 3\ncolumns: 3",
        6,
    ),
    "numbers on links": ("find gaps: number from 1 to 3 on links", "rows: 2\ncolumns: 2", 81),
    "a given set": ('given walls: cells find shaded: cells rule a "A." walls are shaded', "walls:\n# . #", 2),
    "a given line": (
        'given start: links between cells find line: links between cells rule a "A." start is line and loop(line)',
        "start:\ne w .\n. . .\n. . .",
        7,  # of the 13 loops on 3x3 points, those through a corner
    ),
    "a directed loop": ('find line: directed links between cells rule a "A." loop(line)', "rows: 3\ncolumns: 3", 26),
    "a given direction": (
        'given signs: directed links between vertices find line: directed links between vertices rule a "A." '
        "loop(line) and (for each l in signs: line(l) = signs(l))",
        "signs:\n. . .\n. . .\ne> >w .",
        7,
    ),
    "plain marks on a directed line": (
        'find line: directed links between cells rule a "A." loop(line)',
        "line:\nes sw ?\n? ? ?",
        2,
    ),
    "marks with a direction": (
        'find line: directed links between cells rule a "A." loop(line)',
        "line:\n+>e ? ?\n? ? -<n",
        1,
    ),
    "moves": ("given balls: cells find line: moves of balls", "balls:\n# .\n. .", 7),
    "straight moves": ("given balls: cells find line: straight moves of balls", "balls:\n# . . #", 6),
    "parts or blank": (
        'find cars: parts or blank rule a "A." for each p in cars: count(p) <= 2',
        "rows: 1\ncolumns: 3",
        8 + 2 * 2,
    ),
    "a blank in marks": ("find cars: parts or blank", "cars:\n. a ?", 3),
    "numbers with symbols": (
        'given clues: number with black "b" or white "w" on cells find shaded: cells '
        'clue a "A." c in clues counts shaded rule b "B." black is shaded and white is not shaded',
        "clues:\n2b w . . ?w",
        2,
    ),
    "found numbers with arrows": (
        'find darts: number from 1 to 2 with arrow rule a "A." for each c in cells: count(ray(c, arrow(c))) = darts(c)',
        "rows: 2\ncolumns: 3",
        2**4 * 3**2,
    ),
    "found numbers with symbols": (
        'find tags: number from 1 to 2 with hot "h" or cold "c" rule a "A." cells are hot and total(tags, cells) = 2',
        "rows: 1\ncolumns: 2",
        3,  # `1h 1h`, `2h h` and `h 2h`
    ),
    "numbers or a symbol": (
        'find n: number from 2 to 3 or block "#" or blank rule a "A." count(block) = 1 and total(n, cells) != 3',
        "rows: 1\ncolumns: 2",
        4,
    ),
    "letters or a symbol": (
        'find n: letter from 2 to 3 or B "#" rule a "A." some(B) and total(n, n) = 3',
        "rows: 1\ncolumns: 2",
        2,
    ),
    "found lists": (
        'find sums: list of at most 2 from 0 to 4 on left find shaded: cells rule a "A." '
        "for each c in sums: sums(c) lists runs(shaded along facing(c)) and nth(sums(c), 1) = 1",
        "rows: 1\ncolumns: 4",
        4 + 3 + 1,  # the rows with the runs 1, with 1,1 and with 1,2
    ),
    "found lists in any order": (
        'find sums: list of at most 2 from 1 to 2 on left find shaded: cells rule a "A." '
        "for each c in sums: sums(c) lists groups(shaded) in any order and sum(sums(c)) = 3",
        "rows: 1\ncolumns: 4",
        2 * 2,
    ),
    "found lists with arrows": (
        'find darts: list of at most 2 from 1 to 2 with arrow rule a "A." '
        "for each c in cells: count(darts(c)) = 2 and arrow(c) = east",
        "rows: 1\ncolumns: 1",
        4,
    ),
    "found compasses": (
        'find rose: number from 0 to 1 for each direction rule a "A." '
        "for each c in cells: (for each d in arrow(c): rose(c, d) = count(ray(c, d))) and count(rose(c)) = 2",
        "rows: 1\ncolumns: 2",
        6**2,
    ),
    "found cages": ('find pens: cages rule a "A." for each k in pens: count(k) <= 2', "rows: 1\ncolumns: 3", 12),
    "found paths": ("find tracks: paths", "rows: 2\ncolumns: 2", 1 + 4 * 2 + 4 * 2 + 2 * 4 + 4 * 2),
    "the order of found paths": (
        'given heat: number on cells find tracks: paths rule a "A." '
        "(for each t in tracks: increasing(heat, t)) and (for each c in cells: count(tracks(c)) = 2)",
        "heat:\n1 4\n3 2",
        2,
    ),
    "given moves": (
        'given balls: cells given shots: moves of balls find shaded: cells rule a "A." '
        "for each c in balls: landing(c) is shaded",
        "balls:\n# . .\nshots:\n>e w>e w>",
        4,
    ),
    "a given that may be blank": ("given clues: number or blank on cells find shaded: cells", "clues:\n1 .", 4),
}


@pytest.mark.parametrize("name", CASES)
def test_kind(name, tmp_path):
    spec, text, expected = CASES[name]
    genre = puzzlelang.parse_genre(f'genre "Kind" {spec}')
    puzzle = puzzlelang.parse_puzzle(text, genre)
    assert puzzlelang.count(puzzle).count == expected
    assert puzzlelang.parse_puzzle(puzzlelang.write_puzzle(puzzle), genre) == puzzle
    answers, pictures = puzzlelang.solve(puzzle).answers, set()
    for answer in answers:
        written = formats.write_answer(puzzle, answer)
        read = puzzlelang.parse_answer(written, puzzle)
        assert formats.write_answer(puzzle, read) == written
        assert puzzlelang.check(puzzle, read).status == "valid"
        marked = puzzlelang.parse_puzzle(puzzlelang.write_puzzle(replace(puzzle, marks={})) + written, genre)
        assert puzzlelang.count(marked).count == 1
        assert text_picture([View(puzzle, answer)], ascii_only=True).isascii()
        pictures.add(puzzlelang.render(View(puzzle, answer)))
    assert len(pictures) == len(answers)
    for each in (puzzle, marked):
        linked = puzzlelang.read_puzzle(puzzlelang.to_penpa(each), genre)
        assert puzzlelang.write_puzzle(linked) == puzzlelang.write_puzzle(each)


def test_an_answer_must_say_which_way_a_directed_line_runs():
    genre = puzzlelang.parse_genre('genre "Kind" find line: directed links between cells')
    puzzle = puzzlelang.blank_puzzle(genre, 1, 3)
    with pytest.raises(puzzlelang.PuzzlelangError, match="undecided"):
        puzzlelang.parse_answer("e ew w", puzzle)
    wrong = puzzlelang.check(puzzle, puzzlelang.parse_answer(">e ew> >w", puzzle))
    assert [violation.name for violation in wrong.violations] == ["line_runs"]


@pytest.mark.parametrize("words", CONTENTS)
def test_a_kind_that_is_given_is_found_too_or_names_its_counterpart(words):
    content, pieces = CONTENTS[words], " of balls" * words.endswith("moves")
    start = 'genre "Kind" given balls: cells find shaded: cells'
    puzzlelang.parse_genre(f"{start} given x: {words}{pieces}{' on cells' * (not content.home)}")
    ranged = {"number": "number from 1 to 2", "letter": "letter from 1 to 2", "list": "list of at most 2 from 1 to 2"}
    found = f"{start} find x: {' '.join(ranged.get(word, word) for word in words.split())}{pieces}"
    if words in ("shapes", "holes"):
        with pytest.raises(puzzlelang.PuzzlelangError, match=r"(?s)can only be given.*find `cells`"):
            puzzlelang.parse_genre(found)
    else:
        assert "x" in puzzlelang.parse_genre(found).unknowns


@pytest.mark.parametrize(("track", "order"), [("ring(c)", ""), ("row(c)", ""), ("ring(c)", "in any order")])
@pytest.mark.parametrize("board", ["rows: 2\ncolumns: 3", "holes:\n. . # .\n. . . ."])
def test_a_found_list_means_what_a_given_one_does(track, order, board):
    def answers(declaration, text):
        rule = f'rule a "A." for each c in x: x(c) lists runs(shaded along {track}) {order}'
        genre = puzzlelang.parse_genre(f'genre "Kind" with holes {declaration} find shaded: cells {rule}')
        puzzle = puzzlelang.parse_puzzle(text, genre)
        return puzzle, [answer for answer, _ in Search(puzzle).answers()]

    puzzle, found = answers("find x: list of at most 2 from 0 to 2 on block(1, 2, 1, 1)", board)
    for token in ("0", "1", "1,2", "2,1"):
        row = [".", token, *["."] * (puzzle.board.columns - 2)]
        _, expected = answers("given x: list on cells", f"{board}\nx:\n{' '.join(row)}\n{'. ' * len(row)}")
        index = [symbol.token for symbol in puzzle.genre.unknowns["x"].symbols].index(token)
        shown = [sorted(answer["shaded"]) for answer in found if list(answer["x"].values()) == [index]]
        assert sorted(shown) == sorted(sorted(answer["shaded"]) for answer in expected), token


def test_given_moves_must_be_moves():
    genre = puzzlelang.parse_genre('genre "Kind" given balls: cells given shots: moves of balls find shaded: cells')
    with pytest.raises(puzzlelang.PuzzlelangError, match="A piece moves along a line"):
        puzzlelang.solve(puzzlelang.parse_puzzle("balls:\n. #\nshots:\n>e w>", genre))


@pytest.mark.parametrize(
    ("tiling", "line", "numbers"),
    [
        ("squares", "s>e w>s\ne>n n>w", [5, 6, 7, 8]),
        ("hexagons", "(se)>e w>(sw)\n(ne)>(nw) .", [2, 4, 6]),
    ],
)
@pytest.mark.parametrize("keyword", ["given", "find"])
def test_penpa_shows_which_way_a_line_runs(keyword, tiling, line, numbers):
    """Penpa+ numbers its arrowheads clockwise from the west: from 5 on squares, and from 1 on hexagons."""
    spec = f'genre "Kind" board of {tiling} {keyword} line: directed links between cells find shaded: cells'
    puzzle = puzzlelang.parse_puzzle(f"line:\n{line}", puzzlelang.parse_genre(spec))
    link = puzzlelang.to_penpa(puzzle)
    document = read_link(link, keeps_holes=False)
    drawn = document.problem if keyword == "given" else document.solving
    assert sorted(drawn.symbols.values()) == [("inequality", number) for number in numbers]
    assert "\nline:" not in document.rules
    read = puzzlelang.read_puzzle(link, puzzle.genre)
    assert (read.clues, read.marks) == (puzzle.clues, puzzle.marks)

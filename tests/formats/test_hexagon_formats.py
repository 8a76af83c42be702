"""Boards of hexagons in files and in Penpa+ links."""

from random import Random

import pytest
from sample_puzzles import genre_called, penpa_link, random_answer, random_puzzle, read

from puzzlelang import PuzzlelangError, formats
from puzzlelang.board import places
from puzzlelang.formats.penpa.envelope import read_link

PLAIN = ["cave", "slitherlink", "masyu", "yajilin", "fillomino", "norinori"]
GENRES = ["honeycomb", "honeycomb+holes", "cave+big-hexagon", "cave+hexagons+holes", *(f"{n}+hexagons" for n in PLAIN)]


@pytest.mark.parametrize("name", GENRES)
def test_files_and_links_keep_puzzles_marks_and_answers(name):
    for seed in range(6):
        random = Random(seed)
        puzzle = random_puzzle(genre_called(name), random, 50, with_marks=seed > 1)
        assert read(formats.write_puzzle(puzzle), name) == puzzle
        answer = random_answer(puzzle, random)
        assert formats.parse_answer(formats.write_answer(puzzle, answer), "a.answer", puzzle) == answer
        again = read(formats.to_penpa(puzzle), name)
        assert (again, again.warnings) == (puzzle, ())


@pytest.mark.parametrize("name", PLAIN)
def test_penpa_draws_the_clues_rather_than_spelling_them(name):
    link = formats.to_penpa(random_puzzle(genre_called(f"{name}+hexagons"), Random(1)))
    assert len(read_link(link, False).rules.partition("For puzzlelang:\n")[2].splitlines()) == 1


def test_the_vertices_of_one_hexagon_stand_as_in_a_brick_wall():
    puzzle = read("6", "slitherlink+hexagons")
    answer = {"line": dict.fromkeys(puzzle.board.places(places.EDGES), 1)}
    assert formats.answer_rows(puzzle, answer) == {"line": ["s(ne) (se)(sw) s(nw) .", "n(se) (ne)(nw) n(sw) ."]}


def test_a_big_hexagon_may_be_typed_as_it_looks():
    assert read(" 1 2\n3 4 5\n 6 7", "cave+big-hexagon") == read(". 1 2\n3 4 5\n. 6 7", "cave+big-hexagon")
    with pytest.raises(PuzzlelangError, match="cannot be 2x3"):
        read("1 2 3\n4 5 6", "cave+big-hexagon")


def test_a_page_of_hexagons_brings_its_modifier():
    """Penpa+ makes this page for a side of 2: seven cells around point 24."""
    puzzle = read(penpa_link({"number": {"24": ["7", 1, "1"]}}, grid="hex", cells="[17,1,5,1,1,6,1]"), "cave")
    assert puzzle.clues == read(". .\n. 7 .\n. .", "cave+big-hexagon").clues
    assert "--with big-hexagon" in puzzle.warnings[0]


def test_puzzlink_has_no_hexagons():
    with pytest.raises(PuzzlelangError, match="no hexagons"):
        formats.to_puzzlink(read("1 .", "cave+hexagons"))
    for link in ("https://puzz.link/p?cave/2/2/2i", penpa_link({})):
        with pytest.raises(PuzzlelangError, match="squares, not hexagons"):
            read(link, "cave+hexagons")

"""Links, spelt out from the sites' formats, and the puzzles that they hold."""

from __future__ import annotations

import base64
import json
import zlib
from typing import Any

import pytest
from sample_puzzles import SHIPPED, genre_called, penpa_link, read

from puzzlelang import formats
from puzzlelang.checker import catalog, parse_genre
from puzzlelang.diagnostics import LimitError
from puzzlelang.evaluator import outlines

SITE = "https://puzz.link/p?"
SPELLINGS = [
    ("cave/3/2/2g.h-10", "cave", "2 . ?\n. . 16"),
    ("cave/5/1/+100=000@000*0000$00000", "cave", "256 4096 8192 12240 77776"),
    ("akari/3/2/.6c", "akari", "# 1 .\n2 . ."),
    ("creek/1/1/1c", "creek", "1 2\n. ."),
    ("mashu/3/1/b", "masyu", "w . b"),
    ("heyawake/2/2/o82g3", "heyawake", "regions:\na b\na c\nclues:\n2 .\n. 3"),
    ("yajilin/3/1/42a0./", "yajilin", "2> . ?"),
    ("castle/3/1/10.a231", "castle-wall", "clues:\n. . 1<\nwalls:\nw . b"),
    ("tapa/3/1/a9g9", "tapa", "1,3 . 1,1,1,1"),
    ("hitori/3/1/1z-10", "hitori", "1 35 36"),
    ("nonogram/3/1/1g121", "nonogram", "top: 1 0 1\nleft: 1,2"),
    ("kakuro/2/1/l123", "kakuro", "clues:\n# # #\n# . .\nacross:\n. . .\n3 . .\ndown:\n. 1 2\n. . ."),
    ("starbattle/2/1/2/g", "star-battle", "stars: 2\na b"),
    ("tents/2/1/1h1", "tents", "top: 1 .\nt ."),
    ("tentaisho/2/1/ge", "galaxies", ". o ."),
    ("simpleloop/3/2/8g", "simple-loop", ". # .\n. . #"),
    ("battleship/2/1/i1g/2/11g/21o", "battleship", "fleet: 2,1\nn ."),
    ("skyscrapers/1/1/1h2", "skyscrapers", "top: 1\nright: 2"),
    ("heyawake/3/2/o0g", "heyawake", "regions:\na a a\na a a\nregions-borders:\nr1c1 r1c2\nr1c2 r1c3"),
    ("tentaisho/2/1/3e", "galaxies", "b . o"),
    ("snake/3/1/bj", "snake", "w . o"),
    ("battleship/2/1/i.g/1/11g", "battleship", "fleet: 1\np ."),
    ("ripple/3/1/0i4", "ripple-effect+holes", "regions:\na a .\nholes:\n. . #"),
    ("fillomino/2/1/1gg", "fillomino+given-borders", "clues:\n1 .\ngiven_borders:\n. # ."),
]


@pytest.mark.parametrize(("link", "genre", "text"), SPELLINGS)
def test_puzzlink_spellings(link: str, genre: str, text: str) -> None:
    puzzle = read(text, genre)
    assert read(SITE + link, genre if "+" in genre else None) == puzzle
    assert formats.to_puzzlink(puzzle) == SITE + link


@pytest.mark.parametrize(
    "link",
    [
        "http://pzv.jp/p.html?bag/3/1/2g3",
        "puzz.link/p?cave_edit/3/1/2g3/",
        "<https://mirror.example/p?type=editor&cave/3/1/2g3&utm=1#x>",
        "https://puzz.link/p?cave/3/1/2g3%22",
        "https://puzz.link/p?cave/3/1/2g3).",
        "https://puzz.link/p?cave%2F3%2F1%2F2g3=",
        "// saved from a chat\nhttps://puzz.link/p?cave/3/\n1/2g3\n",
        "https://swaroopg92.github.io/penpa-edit/?m=edit&p=https://puzz.link/p?cave/3/1/2g3",
    ],
)
def test_puzzlink_addresses(link: str) -> None:
    assert read(link) == read("2 . 3")


def test_variants_read_their_base_and_are_marked() -> None:
    puzzle = read(SITE + "cave/3/1/2g3", "hoehlenraetsel")
    assert formats.to_puzzlink(puzzle) == SITE + "cave/v:/3/1/2g3"
    assert "marked as a variant" in read(SITE + "cave/v:/3/1/2g3").warnings[0]
    assert "read by the rules of Nurikabe" in read(SITE + "cave/3/1/2g3", "nurikabe").warnings[0]


def test_an_empty_cell_of_a_full_grid_hides_its_number() -> None:
    puzzle = read(SITE + "hitori/2/2/11../")
    assert puzzle == read("1 1\n? ?", "hitori")
    assert "is read as `?`" in puzzle.warnings[0]


def test_flags() -> None:
    assert read(SITE + "yajilin/b/2/1/42a") == read("2> .", "yajilin")
    full = parse_genre('genre "Full" extends masyu\npuzzlink "mashu": circles(clues, "w", "b"), honour("f")')
    assert formats.to_puzzlink(read(SITE + "mashu/f/3/1/b", full)) == SITE + "mashu/f/3/1/b"


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_declarations_are_sound_and_are_found(name: str) -> None:
    genre = genre_called(name)
    formats.check_puzzlink(genre)
    assert set(genre.puzzlink.names if genre.puzzlink else ()) <= catalog.on_puzzlink().keys()


# On a 2x2 page the cells are the points 14, 15, 20 and 21, and the middle vertex is 50.
@pytest.mark.parametrize(
    ("genre", "problem", "solving", "text"),
    [
        ("cave", {"number": {"15": ["3", 1, "1"]}}, {"surface": {"14": 1, "20": 2}}, ". 3\n. .\nshaded:\n# ?\n. ?"),
        ("masyu", {"symbol": {"14": [8, "circle_L", 2]}}, {"line": {"14,15": 3}}, "w .\n. .\nline:\n+e ?\n? ?"),
        ("yajilin", {"number": {"20": ["1_0", 1, "2"]}}, {}, ". .\n1^ ."),
        ("tapa", {"number": {"14": ["12", 1, "4"]}}, {}, "1,2 .\n. ."),
        ("lits", {"lineE": {"44,50": 2, "50,56": 2}}, {}, "a b\na b"),
        ("kurodoko", {"symbol": {"21": [1, "circle_L", 1]}}, {}, ". .\n. ?"),
        ("nurikabe", {"surface": {"21": 1}}, {}, "shaded:\n? ?\n? #"),
        ("tents", {"number": {"9": ["1", 1, "1"]}, "symbol": {"14": [1, "tents", 1]}}, {}, "top: . 1\nt .\n. ."),
    ],
)
def test_penpa_drawings(genre: str, problem: dict[str, Any], solving: dict[str, Any], text: str) -> None:
    puzzle = read(penpa_link(problem, solving), genre)
    assert (puzzle, puzzle.warnings) == (read(text, genre), ())


def test_penpa_reports_what_it_leaves_out_of_the_solvers_layer() -> None:
    puzzle = read(penpa_link({}, {"number": {"14": ["hm", 2, "1"]}}))
    assert puzzle.warnings == ("left out of the solver's marks: the text `hm` at r1c1",)


def test_penpa_takes_a_parameter_from_the_rules() -> None:
    assert read(penpa_link({}, rules="Place stars.%2Dstars: 2"), "star-battle") == read(
        "stars: 2\na a\na a", "star-battle"
    )


def test_penpa_draws_boxes_and_knows_them_again() -> None:
    puzzle = read("rows: 4\ncolumns: 4", "sudoku")
    link = formats.to_penpa(puzzle, outlines=outlines)
    assert len(json.loads(_unpacked(link, "p").split("\n")[3])["lineE"]) == 8
    assert formats.parse_puzzle(link, "link", lambda *_: puzzle.genre, outlines).warnings == ()


def test_penpa_carries_the_rules_and_the_answer() -> None:
    puzzle = read("title: <b>Tiny</b>\n3 .\n. .")
    link = formats.to_penpa(puzzle, formats.parse_answer(". .\n. #", "a", puzzle))
    head = _unpacked(link, "p").partition("\n")[0]
    assert "Title: &lt;b&gt;Tiny&lt;/b&gt;" in head
    assert puzzle.genre.rules[0].sentence.replace(",", "%2C") in head
    assert json.loads(_unpacked(link, "a")) == [["21"], [], [], [], [], []]


def test_unpacking_is_bounded() -> None:
    with pytest.raises(LimitError, match="unpacks to more than"):
        read(penpa_link({}, rules="x" * 20_000_000))


def _unpacked(link: str, key: str) -> str:
    return zlib.decompress(base64.b64decode(link.partition(f"&{key}=")[2].partition("&")[0]), -15).decode()

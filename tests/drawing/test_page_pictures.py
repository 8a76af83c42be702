import io
import os
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from puzzlelang.board.squares import SQUARES
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.drawing import DARK, LIGHT, View, board_svg, geometry_of, pictures, render, svg_of
from puzzlelang.model.looks import CLUE_LOOKS, PATH_LOOKS, SYMBOL_LOOKS
from puzzlelang.model.results import Judgement, Solution, Violation

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = '<script>alert(1)</script> "x" & (y) \\ ]]>'


@pytest.fixture
def pdfium():
    return pytest.importorskip("pypdfium2", reason="needs the `pictures` extra")


def texts(svg: str | bytes) -> list[str]:
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def pages(pdfium, data: bytes) -> list[str]:
    document = pdfium.PdfDocument(data)
    return [page.get_textpage().get_text_range() for page in document]


def solved(view: View) -> Solution:
    return Solution(view.puzzle, "unique", (view.answer,), 0)


def test_a_clue_is_written_in_its_cell(view):
    (text,) = ElementTree.fromstring(board_svg(view("cave", ". . .\n. . 7"))).iter(f"{SVG}text")
    assert text.text == "7"
    assert float(text.get("x")) == 16 + 2.5 * 40
    assert 16 + 40 < float(text.get("y")) < 16 + 80


def test_outside_lists_read_towards_the_board(view):
    found = ElementTree.fromstring(board_svg(view("nonogram", "top: 1,2\nleft: 3,4"))).iter(f"{SVG}text")
    spots = {text.text: (float(text.get("x")), float(text.get("y"))) for text in found}
    assert spots["1"][0] == spots["2"][0] > spots["4"][0] > spots["3"][0] > 0
    assert spots["3"][1] == spots["4"][1] > spots["2"][1] > spots["1"][1] > 0


def test_geometry_leaves_room_for_the_longest_list(view):
    geometry = geometry_of(view("nonogram", "top: 1,1,1 2\nleft: 1 2"))
    assert geometry.point(SQUARES.cell(1, 1)) == (40 + 20, 40 + 2 * 26 + 20)


def test_every_look_draws_something_of_its_own(view):
    def drawn(given: str, name: str, look: str, text: str) -> str:
        spec = f'genre "T"\ngiven clues: {given}\nfind shaded: cells\n' + f'draw {name} as "{look}"' * bool(look)
        return board_svg(view(spec, text))

    symbols = [drawn('thing "q" on cells', "thing", look, "q") for look in ("", *SYMBOL_LOOKS) if look != "border"]
    clues = [drawn("number on cells", "clues", look, "5") for look in ("", *CLUE_LOOKS)]
    paths = [drawn("paths", "clues", look, "rows: 1\ncolumns: 2\nclues:\nr1c1 r1c2") for look in PATH_LOOKS]
    border = [drawn('thing "q" on links', "thing", look, "clues:\n. q .") for look in ("", "border")]
    everything = [*symbols, *clues, *paths, *border]
    assert len(set(everything)) == len(everything)


def test_a_genre_without_looks_gets_them_from_its_types(view):
    spec = 'genre "T"\ngiven cages: cages\ngiven pets: sheep "S" on cells\nfind number: number from 1 to 9 on cells'
    svg = board_svg(view(spec, "pets:\n. . S\ncages:\nr1c1 r1c2 = 17\nnumber:\n? 8|9 ?"))
    assert texts(svg) == ["17", "8", "9", "S"]
    assert "stroke-dasharray" in svg


def test_results_show_what_matters(view):
    one, other = view("cave", ". .", "# ."), view("cave", ". .", ". .")
    several = svg_of(Solution(one.puzzle, "multiple", (one.answer, other.answer), 0))
    assert texts(several) == ["Answer 1", "Answer 2"]
    wrong = svg_of(Judgement(one.puzzle, "invalid", one.answer, (Violation("a", "A.", (SQUARES.cell(1, 1),)),), 0))
    for svg, frames in ((several, 2), (wrong, 1), (svg_of(solved(one)), 0)):
        assert svg.count(f'stroke="{LIGHT["highlight"]}"') == frames


def test_show_picks_the_puzzle_the_answer_or_both(view):
    solution = solved(view("fillomino", "2 .", "2 2"))
    counts = {show: len(texts(render(solution, show=show))) for show in ("puzzle", "answer", "both")}
    assert counts == {"puzzle": 1, "answer": 2, "both": 3}


def test_a_palette_sets_every_colour(view):
    drawn = view("tents", "top: 1 0\nleft: 1\nclues:\n. t", "# .", highlights=[SQUARES.cell(1, 1)])
    svg = board_svg(drawn, {name: f"var(--{name})" for name in LIGHT})
    assert "#" not in svg
    assert DARK.keys() == LIGHT.keys()


@settings(max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(title=st.text(st.characters(), max_size=30) | st.just(HOSTILE))
def test_any_title_stays_text_in_svg(view, title):
    puzzle = replace(view("cave", "1").puzzle, metadata={"title": title, "author": title})
    tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(render(puzzle)).iter()}
    assert tags <= {"svg", "title", "rect", "path", "text"}


def test_markup_is_shown_as_typed(view, pdfium):
    spec = (
        'genre "T"\ngiven clues: less "<&>" on cells\nfind shaded: cells\nrule a "<b>Bold</b> (or) not." some(shaded)'
    )
    puzzle = replace(view(spec, "<&>").puzzle, metadata={"title": HOSTILE + "\0"})
    for shown in (" ".join(texts(render(puzzle, rules=True))), *pages(pdfium, render(puzzle, format="pdf"))):
        assert all(text in " ".join(shown.split()) for text in (HOSTILE, "<b>Bold</b> (or) not.", "<&>"))


def test_a_booklet_has_rules_and_ends_with_the_answers(view, pdfium):
    first = view("fillomino", "title: Höhle\nauthor: Ann\nclues:\n2 .", "2 77")
    second = view("cave", "2 .", ". .")
    one, two, answers = pages(pdfium, render([solved(first), solved(second)], format="pdf", show="both"))
    assert "1. Höhle" in one and "Fillomino · Puzzle by Ann" in one and "77" not in one
    assert "2. Cave" in two and "Clues lie inside the cave." in two
    assert answers.startswith("Answers") and "77" in answers and "2. Cave" in answers


def test_many_answers_run_on_to_further_pages(view, pdfium):
    solution = solved(view("cave", "rows: 10\ncolumns: 10", ". . . . . . . . . .\n" * 10))
    found = pages(pdfium, render([solution] * 9, format="pdf", show="answer", paper="letter"))
    assert len(found) > 1
    assert [f"{number}. Cave" in "".join(found) for number in range(1, 11)] == [True] * 9 + [False]


def test_png_has_the_shading_where_the_answer_says(view, pdfium):
    from PIL import Image

    image = Image.open(io.BytesIO(render(view("cave", ". .", "# ."), format="png"))).convert("RGB")
    assert image.size == (3 * 112, 3 * 72)
    colours = ["#{:02x}{:02x}{:02x}".format(*image.getpixel((3 * x, 3 * 36))) for x in (36, 76)]
    assert colours == [LIGHT["shade"], LIGHT["paper"]]


def test_a_failed_write_leaves_the_old_file(view, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.svg"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PuzzlelangError, match=r"a\.svg: error: the file cannot be written: no space left on device$"):
        render(view("cave", "1"), path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("a.svg", "old")]


def test_messages(view, monkeypatch):
    def message(subjects, **settings) -> str:
        with pytest.raises(PuzzlelangError) as caught:
            render(subjects, **settings)
        return str(caught.value)

    cave = view("cave", "1")
    assert message([]) == "error: there is nothing to draw\n  give at least one puzzle"
    assert message(cave, format="gif") == "error: `format` cannot be `gif`\n  choose from svg, png, pdf"
    assert message(cave, show="all") == "error: `show` cannot be `all`\n  choose from puzzle, answer, both"
    assert message(cave, paper="a0") == "error: `paper` cannot be `a0`\n  choose from a4, letter"
    monkeypatch.setattr(pictures, "find_spec", lambda _: None)
    assert message(cave, format="png") == (
        "error: PNG needs the `pictures` extra, which SVG does not\n"
        '  in the project\'s folder, run: python -m pip install ".[pictures]"'
    )

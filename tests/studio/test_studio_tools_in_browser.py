"""Learning the language, the newer pens, and the long tools, in Chromium."""

import re

import pytest
from studio_samples import CROSS

from puzzlelang import api

KINDS = """genre "Kinds"
given clues: number with plus "+" or minus "m" on cells
given compass: number for each direction on cells
given signs: arrows on cells
given track: links between cells
find flow: directed links between cells
find half: triangles or blank on cells
"""
MOLES = """genre "Moles"
given hints: number on cells
find mole: cells
rule free "No mole is on a hint."  no(mole & hints)
clue near "A hint counts the moles around it."  c in hints counts touching(c) & mole
"""
FOUND_KINDS = """genre "Found kinds"
given clues: number on cells
find initial: letter from 1 to 3
find way: arrow or blank
find tuft: arrows
find move: moves of clues
find pin: vertices
find dart: number from 0 to 3 with arrow
find sums: list of at most 2 from 0 to 5 on left
find track: paths
"""


def test_the_page_teaches_the_language(designer):
    expect, source = designer.expect, designer["#source"]
    designer.press("New genre…")
    designer["#templates button", "Shade cells"].click()
    assert designer.saved() == "new-genre.puzzle"
    designer.press("Start a variant")
    designer.choose("Inherited")
    expect(designer["#inherited"]).to_contain_text("none_adjacent(shaded)")

    source.fill('genre "V" extends "new-genre"\nrule a "A." some(shadded)\nrule b "B." no(clus)\nrule c "C." ')
    expect(designer["#coloured .wrong"]).to_have_count(3)
    designer.page.keyboard.type("conne")
    expect(designer["#completions b"].first).to_have_text("connected")
    designer.keys("Enter")
    expect(source).to_have_value(re.compile('"C." connected$'))
    designer.settle()
    box = designer["#coloured .keyword", "extends"].bounding_box()
    designer.page.mouse.move(box["x"] + 9, box["y"] + 6)
    expect(designer["#meaning"]).to_contain_text("Inherits all statements")

    designer.choose("Vocabulary")
    designer["#word-search"].fill("while")
    expect(designer["#words"]).to_have_attribute("data-query", "while")
    designer["#words .more"].first.click()
    expect(designer["#manual-page h2", "Operators"]).to_be_in_viewport()


def test_directed_lines_and_composed_tokens_are_entered(designer):
    designer.open(rules=KINDS, puzzle="rows: 2\ncolumns: 2\n")
    for pen, draw in {
        "clues": lambda: designer.write(1, 1, "12+"),
        "compass": lambda: designer.write(1, 2, "2v0<"),
        "signs": lambda: [designer.drag((2, 1), (2, 2)), designer.keys("^")],
        "track": lambda: designer.drag((1, 1), (2, 1)),
        "flow": lambda: designer.drag((1, 1), (1, 2), (2, 2), (2, 1), (1, 1)),
        "half": lambda: designer.click(2, 2),
    }.items():
        designer.choose(pen)
        draw()
    expected = """clues:\n12+ .\n. .\ncompass:\n. 2v0<\n. .\nsigns:\n. .\n^> .\ntrack:\ns .\nn .
        flow:\ns>e w>s\ne>n n>w\nhalf:\n? ?\n? (ne)"""
    genre = api.parse_genre(KINDS)
    assert api.parse_puzzle(designer.puzzle_text(), genre) == api.parse_puzzle(expected, genre)


def test_the_other_kinds_of_answer_are_marked(designer):
    designer.open(rules=FOUND_KINDS, puzzle="clues:\n1 .\n. .\n")
    for pen, draw in {
        "initial": lambda: [designer.write(1, 1, "b"), designer.write(1, 2, "a|c")],
        "way": lambda: [designer.click(1, 1), designer.click(1, 1), designer.click(2, 2, button="right")],
        "tuft": lambda: [designer.drag((2, 1), (2, 2)), designer.drag((2, 1), (1, 1))],
        "move": lambda: designer.drag((1, 1), (2, 1)),
        "pin": lambda: designer.click(1.5, 1.5),
        "dart": lambda: [designer.write(1, 1, "2"), designer.drag((1, 1), (1, 2))],
        "sums": lambda: designer.write(2, 0, "1,2"),
        "track": lambda: designer.drag((2, 2), (1, 2)),
    }.items():
        designer.choose(pen)
        draw()
    expected = """clues:\n1 .\n. .\ninitial:\nB A|C\n? ?\nway:\n> ?\n? .\ntuft:\n? ?\n^> ?
        move:\n+>s ?\n+<n ?\npin:\n? ? ?\n? # ?\n? ? ?
        dart:\n2> ?\n? ?\nsums: ? 1,2\ntrack:\n? +<s\n? +>n"""
    genre = api.parse_genre(FOUND_KINDS)
    assert api.parse_puzzle(designer.puzzle_text(), genre) == api.parse_puzzle(expected, genre)


def test_similar_finds_a_shipped_genre_under_other_names(designer):
    designer.open(rules=MOLES, puzzle="hints:\n1 .\n")
    designer.press("Similar")
    designer.expect(designer["#result b"].first).to_have_text("The same as Minesweeper")
    designer.expect(designer["#result"]).to_contain_text(re.compile(r"On every \dx\d board"))


def test_pdfs_are_saved_of_a_puzzle_and_of_a_booklet(designer):
    pdfium = pytest.importorskip("pypdfium2")

    def pages(data):
        with pdfium.PdfDocument(data) as document:
            return [page.get_textpage().get_text_range() for page in document]

    designer.paste(f"title: Cross\n{CROSS}")
    name, data = designer.download("PDF")
    (page,) = pages(data)
    assert name == "cross.pdf" and "Cross" in page and "Clues lie inside the cave." in page

    designer.press("Shelf…")
    designer.page.get_by_label("Put cross.puzzle in a booklet").check()
    designer["#booklet-title"].fill("Dark Places")
    with designer.page.expect_download() as download:
        designer.press("To print")
    cover, *_, answers = pages(download.value.path().read_bytes())
    assert download.value.suggested_filename == "dark-places.pdf" and "Dark Places" in cover and "Answers" in answers


def test_a_genre_is_found_generated_studied_and_published(designer):
    expect, result = designer.expect, designer["#result"]
    designer["#choose"].click()
    designer["#genre-search"].fill("wall reaches cave")
    expect(designer["#genres [value=cave] svg"]).to_be_visible()
    designer.press("Cancel")
    designer.paste(f"title: Cross\n{CROSS}")
    designer.page.get_by_role("switch", name="Every wall").uncheck()
    designer.press("Compare…")
    designer.press("Compare")
    expect(result).to_contain_text("strictly weaker than Cave")
    expect(result.locator("figure svg")).to_be_visible()

    designer.press("↶ Undo")
    designer.press("Generate…")
    designer["#difficulty"].select_option("easy")
    designer["#seed"].fill("1")
    designer["#pattern"].fill("#.#\n.#.\n#.#")
    designer.press("Generate")
    expect(result).to_contain_text("it is easy")
    assert re.search(r"clues:\n\d \. \d\n\. \d \.\n\d \. \d\n", designer.puzzle_text())
    name, page = designer.download("Save a page to play")
    assert name == "cave.html" and page.lower().startswith(b"<!doctype html>")

    designer.press("Shelf…")
    designer.page.get_by_label("Put cross.puzzle in a booklet").check()
    with designer.page.expect_download() as download:
        designer.press("To play")
    assert b"Cross" in download.value.path().read_bytes()


def test_a_long_tool_shows_progress_and_what_it_has_when_stopped(designer):
    designer.resize("Rows", 7)
    designer.press("Survey")
    designer.expect(designer["#result .progress"]).to_contain_text(re.compile(r"uzzle ([2-9]|1\d) of 12"))
    designer["#result-close"].click()
    designer.expect(designer["#result"]).to_contain_text("This is what it had")
    designer.expect(designer["#result .chart"].first).to_contain_text("easy")

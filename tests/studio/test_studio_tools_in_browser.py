"""Learning the language, the newer pens, and the long tools, in Chromium."""

import re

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

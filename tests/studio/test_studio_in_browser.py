"""A designer's work, in Chromium."""

import re

from studio_samples import CAVE, CROSS, ENDLESS, EVERYTHING

from puzzlelang import api, formats
from puzzlelang.support import resources

HOEHLE = resources.EXAMPLES / "hoehlenraetsel.puzzle"


def shows(designer, view):
    designer.expect(designer["#board"]).to_have_attribute("data-view", view)
    return designer["#picture"].inner_html()


def test_cave_becomes_hoehlenraetsel_by_a_typed_rule_with_a_typo(designer):
    expect = designer.expect
    designer.paste(HOEHLE.read_text("utf-8").replace("genre: hoehlenraetsel", "genre: cave"))
    designer.sees("Several answers")
    designer.press("Start a variant")
    expect(designer["#genre-title"]).to_have_text("Cave variant")
    designer.page.keyboard.insert_text('rule narrow "No 2x2 block lies inside the cave." no_2x2(cavve')
    designer.keys(")")
    designer.sees("Error in the rules")
    expect(designer["#coloured .wrong"]).to_have_text("cavve")
    expect(designer["#rule-error"]).to_contain_text("Did you mean cave?")
    expect(designer["#coloured .keyword"].last).to_have_text("rule")

    designer.press("Line 4")
    designer.page.keyboard.type("cave")
    designer.sees("Unique")
    expect(designer["#rule-error"]).to_be_empty()

    switch = designer.page.get_by_role("switch", name="No 2x2 block")
    switch.uncheck()
    designer.sees("Several answers")
    switch.check()
    designer.sees("Unique")
    designer.page.get_by_label("Torus").check()
    expect(designer["#rule-error"]).to_contain_text("Torus does not fit")
    designer.press("↶ Undo")
    designer.sees("Unique")

    designer.choose("Vocabulary")
    designer["#word-search"].fill("no_2x2")
    designer["#words .usage"].first.click()
    expect(designer["#source"]).to_have_value(re.compile(r"no_2x2\(caveno_2x2\("))


def test_clues_are_placed_until_unique_then_broken(designer):
    expect = designer.expect
    designer.press("Clear")
    designer.resize("Rows", 3)
    designer.resize("Columns", 3)
    designer.write(2, 2, "5")
    designer.sees("Several answers")
    forced = shows(designer, "Forced")
    designer.choose("Answer 1")
    first = shows(designer, "Answer 1")
    designer.keys("ArrowRight")
    assert len({forced, first, shows(designer, "Answer 2")}) == 3

    designer.write(1, 2, "3")
    designer.write(3, 2, "3")
    designer.sees("Unique")
    shows(designer, "Answer")

    designer.write(1, 1, "1")
    designer.sees("No answer")
    assert "board-highlight" in shows(designer, "Clash")
    expect(designer["#findings"]).to_contain_text("A clue counts the cave cells it sees")
    expect(designer["#findings"]).to_contain_text(re.compile(r"r\dc\d"))
    expect(designer["[data-rule=sight] b"]).to_have_text("clashes")

    designer.keys("Control+z")
    designer.sees("Unique")
    expect(designer["[data-rule=sight] b"]).to_be_empty()
    designer.keys("Control+Shift+z")
    designer.sees("No answer")


def test_regions_are_drawn_with_mouse_and_keyboard(designer):
    designer.paste("genre: star-battle\nstars: 1\nregions:\n" + "a a a a\n" * 4)
    designer.drag((2, 1), (2, 4))
    assert "regions:\n1 1 1 1\n2 2 2 2\n3 3 3 3\n3 3 3 3\n" in designer.puzzle_text()
    designer.sees("No answer")

    designer.page.keyboard.down("Shift")
    designer.drag((2, 4), (1, 4), (1, 3))
    designer.page.keyboard.up("Shift")
    designer.keys("ArrowDown", "ArrowDown", "ArrowDown", "Space", "Shift+ArrowRight")
    assert "regions:\n1 1 2 2\n2 2 2 2\n3 3 3 3\n3 3 4 4\n" in designer.puzzle_text()
    designer.sees("Unique")


def test_every_kind_of_grid_can_be_entered(designer):
    designer.open(rules=EVERYTHING, puzzle="rows: 3\ncolumns: 3\nstars: 1\n")
    designer.page.get_by_label("stars").fill("2")
    designer.write(1, 1, "2")
    designer.expect(designer["#verdict-detail"]).to_contain_text("needs an arrow")
    designer.drag((1, 1), (2, 1))
    designer.write(0, 2, "1 2")
    designer.click(3, 4)
    designer.press("7")
    for pen, draw in {
        "pearls": lambda: [designer.click(1, 2), designer.click(1, 2), designer.keys("ArrowRight", "w")],
        "corners": lambda: designer.write(1.5, 1.5, "4"),
        "walls": lambda: designer.click(1, 1.5),
        "cages": lambda: [designer.drag((2, 1), (2, 2)), designer.keys("9")],
        "paths": lambda: designer.drag((3, 1), (2, 2), (2, 3)),
        "holes": lambda: designer.click(3, 3),
        "shaded": lambda: [designer.click(1, 1), designer.click(1, 2, button="right")],
        "line": lambda: [designer.drag((1, 1), (1, 2)), designer.keys("Shift+ArrowDown")],
        "number": lambda: designer.write(2, 2, "1|3"),
        "parts": lambda: designer.drag((0.5, 1.5), (1.5, 1.5)),
    }.items():
        designer.choose(pen)
        draw()
    expected = """stars: 2\ntop: . 1,2 .\nright: . . 7
        clues:\n2v . .\n. . .\n. . .
        pearls:\n. b w\n. . .\n. . .
        corners:\n. . . .\n. 4 . .\n. . . .\n. . . .
        walls:\n. x . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . .
        cages:\nr2c1 r2c2 = 9
        paths:\nr3c1 r2c2 r2c3
        holes:\n. . .\n. . .\n. . #
        shaded:\n# . ?\n? ? ?\n? ? .
        line:\n+e +sw ?\n? +n ?\n? ? .
        number:\n? ? ?\n? 1|3 ?\n? ? .
        parts:\n-e -w ?\n? ? ?\n? ? ."""
    genre = api.parse_genre(EVERYTHING)
    assert api.parse_puzzle(designer.puzzle_text(), genre) == api.parse_puzzle(expected, genre)

    designer.resize("Columns", 4)
    assert "top: . 1,2 . .\nright: . . 7\n" in designer.puzzle_text()


def test_a_pasted_link_survives_a_reload_and_is_exported(designer):
    expect, puzzle = designer.expect, api.read_puzzle(resources.EXAMPLES / "masyu.puzzle")
    link = formats.to_puzzlink(puzzle)
    designer.press("Paste a link…")
    designer["#pasted"].fill(link[:-4])
    designer.press("Open")
    expect(designer["#paste-error"]).to_contain_text("cut off")
    designer.keys("Escape")
    designer.paste(link)
    designer.page.reload()
    expect(designer["#genre-title"]).to_have_text("Masyu")
    designer.sees("Unique")

    assert designer.download("Save .rules") == ("masyu.rules", (resources.GENRES / "masyu.rules").read_bytes())
    assert api.parse_puzzle(designer.puzzle_text()).clues == puzzle.clues
    name, picture = designer.download("SVG")
    assert name == "masyu.svg" and picture.count(b"<circle") == len(puzzle.clues["clues"]) and b"var(" not in picture

    designer.press("Save and share…")
    designer.press("Copy puzz.link")
    expect(designer["#export-note"]).to_have_text("The link is copied.")
    assert designer.page.evaluate("navigator.clipboard.readText()") == link
    designer["#with-answer"].check()
    designer.press("Copy Penpa+")
    expect(designer["#link"]).to_have_value(re.compile("penpa.*&a="))
    assert api.parse_puzzle(designer["#link"].input_value()).clues == puzzle.clues


def test_an_endless_search_can_be_stopped_and_holds_up_no_other_tab(designer, open_tab, studio):
    other = open_tab(studio.address)
    designer["#source"].fill(ENDLESS)
    designer.expect(designer["#genre-title"]).to_have_text("Pigeons")
    other.paste(CROSS)
    other.sees("Unique")
    designer.sees("Working…")
    designer["#stop"].click()
    designer.sees("Stopped")
    designer.press("Try again")
    designer.sees("Working…")
    designer["#source"].fill(CAVE)
    designer.sees("Unique")


def test_a_late_verdict_never_shows(designer):
    designer.paste(CROSS)
    held = []
    designer.page.route("**/api/solve", lambda route: held.append((route, route.fetch())))
    designer.page.evaluate("""() => {
        const plain = fetch, title = document.getElementById("verdict-title");
        window.fetch = (url, options) => plain(url, { ...options, signal: null });  // as if it came before the abort
        window.titles = new Set();
        new MutationObserver(() => titles.add(title.textContent)).observe(title, { childList: true });
    }""")

    def release():
        while not held:
            designer.page.evaluate("new Promise(requestAnimationFrame)")
        route, response = held.pop()
        route.fulfill(response=response)
        return response.json()["status"]

    with designer.page.expect_request("**/api/solve"):
        designer.write(1, 1, "1")
    designer.keys("Delete")
    assert [release(), release()] == ["none", "unique"]
    designer.sees("Unique")
    assert designer.page.evaluate("[...titles]") == ["Working…", "Unique"]


def test_the_tools_by_keyboard_alone(designer):
    expect, result = designer.expect, designer["#result"]
    designer.paste("genre: cave\nclues:\n. 3 .\n3 5 3\n. 3 .\n")
    designer.keys("Alt+3", "Tab", "Enter")
    expect(result).to_contain_text("5 spare clues")
    designer.keys(*["Tab"] * 8, "Enter")
    expect(result).to_be_hidden()
    designer.sees("Unique")

    designer.keys("Alt+3", "Tab", "Tab", "Enter")
    expect(result).to_contain_text("Solid frames are decided")
    assert "board-highlight" in shows(designer, "Tool")
    designer.keys("Tab", "Enter")
    expect(result).to_contain_text("Step 1 of")
    designer.keys(*["Tab"] * 7, "End")
    expect(result).to_contain_text(re.compile(r"Step (\d+) of \1\D"))
    designer.keys("Tab", "Tab", "Enter")
    expect(designer["#verdict-detail"]).to_contain_text("With your marks")

    designer.keys("Alt+3", *["Tab"] * 4, "Enter")
    expect(result).to_contain_text("Your answer is right")
    designer.keys("Alt+2", "]", "Delete", "Alt+3", *["Tab"] * 4, "Enter")
    expect(result).to_contain_text("No mistake so far")
    designer.keys("Alt+2", ".", "Alt+3", *["Tab"] * 4, "Enter")
    expect(result).to_contain_text("This mark is wrong")
    expect(designer["[data-rule=sight] b"]).to_have_text("broken")

    designer.keys("Alt+3", "Enter", "Enter")
    designer.sees("Unique")
    generated = api.parse_puzzle(designer.puzzle_text())
    assert not generated.marks and api.solve(generated).status == "unique"


def test_markup_stays_text(designer):
    markup = "<img src=x id=planted>"
    spec = f'genre "{markup}"\ngiven clues: odd_one "<b>" on cells\nfind shaded: cells\nrule r "{markup}" false\n'
    designer.open(rules=spec, puzzle=f"title: {markup}\nclues:\n<b> .\n. .\n")
    for selector in ("#genre-title", "#sentences", "#findings", "#coloured"):
        designer.expect(designer[selector]).to_contain_text(markup)
    designer.expect(designer["#picture text"]).to_have_text("<b>")
    designer["#token"].fill(markup)
    designer.expect(designer["#verdict-detail"]).to_contain_text(markup)
    assert designer["#planted"].count() == 0

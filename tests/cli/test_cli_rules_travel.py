"""A puzzle that is saved or shared keeps its rules, and so its answers."""

import pytest

import puzzlelang
from puzzlelang.formats.penpa.envelope import read_link

# On a blank row of three cells, Lamps has 2 ** 3 answers.
BLANK = "genre: lamps\nclues:\n. . .\n"
PAIRS = 'modifier "Pairs"\nrule pairs "An even number is shaded." even(count(shaded))\n'
CHANGES = [
    ("clues:\n. . .", ["--rule", "count(shaded) = 1  // it's one"], 3),
    ("clues:\n. . .", ["--with", "pairs"], 4),
    ("clues:\n. . .", ["--with", "pairs.rules", "--without", "pairs"], 8),
    ("clues:\n. 2 .", ["--without", "clear"], 2),
    ("clues:\n. 2 .", ["--with", "Knapp daneben"], 2),
    ("clues:\n4 . .\n. . .\n. . .", ["--with", "torus"], 2**4),
]


@pytest.mark.parametrize("to", ["puzzle", "penpa"])
@pytest.mark.parametrize(("grid", "flags", "answers"), CHANGES)
def test_a_copy_elsewhere_has_the_same_answers(run, folder, monkeypatch, grid, flags, answers, to):
    (folder / "pairs.rules").write_text(PAIRS)
    (folder / "a.puzzle").write_text(f"genre: lamps\n{grid}")
    (folder / "away").mkdir()
    assert run("convert", "a.puzzle", *flags, "--to", to, "-o", "away/b.txt").code == 0
    for again in ([], flags, ["lamps.rules"], ["lamps.rules", *flags]):
        assert run("count", *again, "away/b.txt", "--json").lines[0]["count"] == answers
    monkeypatch.chdir(folder / "away")
    assert run("convert", "b.txt", "--to", "puzzle", "-o", "c.puzzle").code == 0
    assert run("count", "c.puzzle", "--json").lines[0]["count"] == answers


def test_a_spec_beside_the_file_is_not_copied_into_it(run):
    text = run("convert", "two.puzzle", "--to", "puzzle", "--with", "liar").out
    assert text == "genre: lamps --with liar\n\nclues:\n. 2 .\n"


def test_a_recorded_modifiers_rule_can_be_left_out(run, folder):
    (folder / "pairs.rules").write_text(PAIRS)
    (folder / "a.puzzle").write_text(BLANK.replace("lamps", "lamps --with pairs"))
    assert run("count", "lamps.rules", "a.puzzle", "--without", "pairs", "--json").lines[0]["count"] == 8


def test_a_saved_book_opens_and_is_not_replaced(run, folder):
    generate = ("generate", "lamps.rules", "--seed", "1", "--save", "book", "--size")
    assert [run(*generate, size).code for size in ("3x3", "3x3", "3x4")] == [0, 0, 2]
    (folder / "lamps.rules").write_text('genre "Changed since" extends cave')
    assert [line["status"] for line in run("solve", "book/*.puzzle", "--json").lines] == ["unique"]
    (folder / "book/cave-1.puzzle").write_text("mine")
    assert run("generate", "cave", *generate[2:], "3x3", "--force").code == 0
    assert "genre: cave" in (folder / "book/cave-1.puzzle").read_text()


@pytest.mark.parametrize(
    ("spec", "flags", "sentence"),
    [
        ("", {"modifiers": ["torus"]}, "its top joins its bottom"),
        ("", {"modifiers": ["off-by-one"]}, "one too high or one too low"),
        ("", {"without": ["clear"]}, "does not apply: Clues are not shaded."),
        ("board wraps", {}, "its top joins its bottom"),
        ("// A clue is doubled.\nreplace let meanings(n) = {n / 2}", {}, "A clue is doubled."),
        ("replace let meanings(n) =\n  {n / 2}", {}, "replace let meanings(n) = {n / 2}"),
        ('given note: number or mark "n" on cells note "Mind the gap."', {}, "Mind the gap."),
        ('given marks: note "n" on cells rule note "x" shaded are not note note "Told."', {}, "Told."),
    ],
)
def test_each_change_is_told_to_solvers(folder, spec, flags, sentence):
    genre = puzzlelang.parse_genre(f'genre "Mine" extends lamps\n{spec}', folder=folder, **flags)
    link = puzzlelang.to_penpa(puzzlelang.blank_puzzle(genre, 3, 3))
    assert sentence in read_link(link, False).rules.partition("For puzzlelang:")[0]


def test_a_spec_that_hides_a_shipped_one_is_announced(run, folder):
    assert "hides the shipped genre `cave`" in run("new", "cave").err
    assert "hides the shipped genre `cave`" in run("solve", "cave.puzzle", "--json").lines[0]["warnings"][0]
    assert "hides" in run("count", "cave", "--size", "1x1").err
    assert "hides" in run("compile", "cave").err
    assert run("solve", "cave.rules", "cave.puzzle").err == ""


def test_letter_case_finds_the_same_spec_on_every_disk(folder, monkeypatch):
    (folder / "cave.rules").write_text((folder / "lamps.rules").read_text())
    is_file = type(folder).is_file
    monkeypatch.setattr(type(folder), "is_file", lambda path: is_file(path.with_name(path.name.lower())))
    titles = [puzzlelang.parse_puzzle(f"genre: {n}\n. .", folder=folder).genre.title for n in ("Cave", "cave", "LAMPS")]
    assert titles == ["Cave", "Lamps", "Lamps"]


def test_set_gives_a_parameter(run, folder):
    (folder / "few.rules").write_text('genre "Few" extends lamps\ngiven k: number\nrule few "x" count(shaded) = k')
    (folder / "a.puzzle").write_text("genre: few\n. . . .")
    (folder / "b.puzzle").write_text("genre: few\nk: 1\n. . . .")
    for source in (["a.puzzle"], ["b.puzzle"], ["few.rules", "--size", "2x2"]):
        assert run("count", *source, "--set", "k=2", "--json").lines[0]["count"] == 6
    assert "k: 2" in run("convert", "a.puzzle", "--set", "k=2", "--to", "puzzle").out
    assert "has no parameter called `j`" in run("count", "a.puzzle", "--set", "j=2").err
    assert "cannot stand in `k`" in run("count", "a.puzzle", "--set", "k=two").err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--wit liar", "is no change"),
        ("--rule 'a", "not closed"),
        ("--with", "nothing follows"),
        ("--with lair", "`liar`"),
        ("--without clean", "`clear`"),
    ],
)
def test_a_slip_in_the_record_is_an_error_at_its_line(run, folder, flags, cause):
    (folder / "a.puzzle").write_text(BLANK.replace("lamps", f"lamps {flags}"))
    error = run("solve", "a.puzzle").err
    assert error.startswith("a.puzzle:1:") and cause in error


def test_a_link_brings_the_modifier_that_it_needs(run):
    line = run("count", "https://puzz.link/p?ripple/3/1/0i4", "--json").lines[0]
    assert (line["count"], "--with holes" in line["warnings"][0]) == (2, True)
    assert run("count", "https://puzz.link/p?fillomino/3/1/ig", "--json").lines[0]["count"] == 1

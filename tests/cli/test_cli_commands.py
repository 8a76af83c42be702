import io
import re
import shlex
import subprocess
import sys
from importlib import import_module

import pytest

import puzzlelang
from puzzlelang import api
from puzzlelang.cli import main
from puzzlelang.cli.commands import COMMANDS
from puzzlelang.cli.findings import marks_text
from puzzlelang.cli.parser import parser_for


def untimed(text: str) -> str:
    return re.sub(r" \([\d.]+ s\)", "", text)


def test_solve_shows_the_verdict_and_the_board(run):
    ran = run("solve", "two.puzzle")
    assert (ran.code, ran.err) == (0, "")
    assert untimed(ran.out) == "two.puzzle: unique\n┏━━━┯━━━┯━━━┓\n┃███│ 2 │███┃\n┗━━━┷━━━┷━━━┛\n"


def test_solve_marks_where_two_answers_differ(run):
    ran = run("solve", "one.puzzle")
    assert ran.code == 1
    assert "more than one answer" in ran.out and "┃[█]│ 1 │[ ]┃" in ran.out and "┃[ ]│ 1 │[█]┃" in ran.out


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_a_batch_keeps_its_order_and_outlives_a_bad_puzzle(run, jobs):
    names = ["two.puzzle", "ragged.puzzle", "one.puzzle", "three.puzzle"] * 3
    ran = run("solve", *names, "--json", "--jobs", jobs)
    assert ran.code == 2
    assert [line["puzzle"] for line in ran.lines] == names
    assert [line["status"] for line in ran.lines] == ["unique", "error", "multiple", "none"] * 3
    assert [len(line.get("answers", ())) for line in ran.lines[:4]] == [1, 0, 2, 0]
    assert ran.lines[0]["answers"] == [{"shaded": ["# . #"]}]
    assert ran.lines[1]["message"].startswith("ragged.puzzle:5:") and ran.lines[1]["message"] in ran.err
    assert all(line["seconds"] > 0 for line in ran.lines)


def test_a_bad_genre_fails_each_puzzle_with_one_message(run, folder):
    (folder / "bad.rules").write_text('genre "Bad" extends nowhere')
    ran = run("solve", "bad.rules", "one.puzzle", "two.puzzle", "--json")
    assert (ran.code, [line["status"] for line in ran.lines], ran.err.count("error:")) == (2, ["error"] * 2, 1)


def test_a_batch_finds_each_puzzles_genre_beside_it(run, folder):
    (folder / "other").mkdir()
    (folder / "other/lamps.rules").write_text('genre "Other lamps" extends cave')
    (folder / "other/three.puzzle").write_text((folder / "three.puzzle").read_text())
    ran = run("solve", *["three.puzzle", "other/three.puzzle"] * 3, "--json")
    assert [line["status"] for line in ran.lines] == ["none", "unique"] * 3


def test_the_genre_argument_wins_and_may_be_an_alias(run):
    assert run("solve", "Corral", "three.puzzle", "--json").lines[0]["answers"] == [{"shaded": [". . ."]}]


def test_standard_input_and_options_among_the_puzzles(run):
    ran = run("solve", "lamps.rules", "--json", "-", "--threads", "2", "one.puzzle", stdin=". 0 .")
    assert [line["status"] for line in ran.lines] == ["unique", "multiple"]


@pytest.mark.parametrize("genre", [[], ["lamps.rules"]])
def test_options_change_the_rules(run, genre):
    def count(*options: str) -> int:
        return run("count", *genre, "one.puzzle", "--json", *options).lines[0]["count"]

    assert count() == 2
    assert count("--without", "clear") == 4
    assert count("--without", "beside", "--rule", "some(shaded)") == 3
    assert count("--with", "off-by-one", "--rule", "some(shaded)") == 1


def test_a_verdict_says_that_it_rests_on_marks(run, folder):
    (folder / "marked.puzzle").write_text("genre: lamps\nclues:\n. 1 .\nshaded:\n# ? ?\n")
    assert "unique, given the marks in the puzzle" in run("solve", "marked.puzzle").out
    assert run("solve", "marked.puzzle", "--json").lines[0]["rests_on_marks"] is True
    assert "rests_on_marks" not in run("solve", "two.puzzle", "--json").lines[0]


def test_a_timeout_outranks_other_exit_codes(run):
    ran = run("solve", "ragged.puzzle", "two.puzzle", "--timeout", "1e-9", "--json")
    assert (ran.code, [line["status"] for line in ran.lines]) == (3, ["error", "timeout"])


def test_stats_name_the_rules(run):
    assert {"clear", "beside"} <= run("solve", "one.puzzle", "--stats", "--json").lines[0]["stats"]["sizes"].keys()
    assert re.search(r"(?m)^beside +[\d.]+ +\d+ +\d+%$", run("solve", "one.puzzle", "--stats").out)


def test_check_quotes_and_marks_what_is_broken(run, folder):
    assert run("check", "two.puzzle", "--answer", "both.answer").code == 0
    ran = run("check", "two.puzzle", "--answer", "-", "--json", "-o", "faults.svg", stdin="# # #")
    assert (ran.code, ran.lines[0]["status"]) == (1, "invalid")
    assert ran.lines[0]["violations"] == [{"rule": "Clues are not shaded.", "name": "clear", "cells": [[1, 2]]}]
    assert (folder / "faults.svg").read_text().startswith("<svg")
    text = run("check", "two.puzzle", "--answer", "-", stdin="# # #").out
    assert "breaks 1 rule" in text and "[█2█]" in text and "- Clues are not shaded. (clear)\n  at r1c2\n" in text


def test_check_names_places_that_are_not_cells(run, folder):
    (folder / "side.puzzle").write_text("genre: nonogram\ntop: 1 0 0\nleft: .\n")
    (violation,) = run("check", "side.puzzle", "--answer", "both.answer", "--json").lines[0]["violations"]
    assert {"kind": "top", "at": [0, 3], "text": "top of column 3"} in violation["places"]


def test_count_on_a_blank_board_and_up_to_a_limit(run):
    ran = run("count", "lamps.rules", "--size", "2x5")
    assert (ran.code, untimed(ran.out)) == (0, "2x5: 1,024 answers\n")
    ran = run("count", "lamps.rules", "--size", "2x5", "--limit", "7", "--json")
    assert (ran.code, ran.lines[0]["status"], ran.lines[0]["count"]) == (3, "limit", 7)


def test_compile_prints_what_stock_clingo_runs(run):
    general, program = run("compile", "lamps.rules").out, run("compile", "lamps.rules", "one.puzzle").out
    assert "Clues are not shaded." in general
    command = [sys.executable, "-m", "clingo", "0", "--project"]
    done = subprocess.run(command, input=program.encode(), capture_output=True, check=False)
    assert re.search(rb"Models +: 2\s", done.stdout)
    assert run("compile", "lamps.rules", "--json").lines[0]["text"].rstrip() == general.rstrip()


def test_convert_writes_the_standard_notation_and_links(run, folder):
    assert run("convert", "cave", "-", "--to", "puzzle", stdin="-\t2\n_\t_").out == "genre: cave\n\nclues:\n. 2\n. .\n"
    link = run("convert", "cave", "three.puzzle", "--to", "puzzlink").out
    assert link == "https://puzz.link/p?cave/3/1/g3g\n"
    assert run("convert", link.strip(), "--to", "puzzle", "-o", "back.puzzle").out == ""
    assert ". 3 ." in (folder / "back.puzzle").read_text()


def test_penpa_gets_an_answer_only_if_it_is_unique(run):
    plain, checked = (run("convert", "two.puzzle", "--to", "penpa", *flag).out for flag in ([], ["--answer"]))
    assert "&a=" not in plain and "&a=" in checked
    assert run("convert", "one.puzzle", "--to", "penpa", "--answer")[:2] == (1, "")


def test_render_solves_only_when_asked(run, folder):
    assert run("render", "one.puzzle", "-o", "a.svg", "--json").lines[0]["status"] == "done"
    assert run("render", "one.puzzle", "-o", "b.svg", "--answer", "--sentences").code == 1
    assert "Answer 2" not in (folder / "a.svg").read_text("utf-8")
    assert re.search("(?s)Clues are not shaded.*Answer 2", (folder / "b.svg").read_text("utf-8"))


def test_render_makes_a_booklet_of_the_puzzles_that_read(run):
    pdfium = pytest.importorskip("pypdfium2", reason="needs the `pictures` extra")
    assert run("render", "two.puzzle", "ragged.puzzle", "two.puzzle", "-o", "book.pdf").code == 2
    with pdfium.PdfDocument("book.pdf") as document:
        starts = [page.get_textpage().get_text_range()[:7] for page in document]
    assert starts == ["1. Lamp", "2. Lamp", "Answers"]


def test_genres_searches_by_kind_alias_and_words_of_the_rules(run):
    def found(*options):
        return {line["name"] for line in run("genres", "--json", *options).lines}

    assert found("--search", "BAGGU") == {"cave"}
    assert {"cave", "hoehlenraetsel"} <= found("--search", "wall cave")
    assert "masyu" in found("--kind", "loop") - found("--kind", "shading")
    assert "Try fewer words" in run("genres", "--kind", "loop", "--search", "baggu").out
    assert "`loop`" in run("genres", "--kind", "lop").err


def test_genres_lists_and_describes(run):
    listed = run("genres", "--json").lines
    names = {"name": "hoehlenraetsel", "kind": "genre", "title": "Höhlenrätsel", "aliases": []}
    assert {**names, "kinds": ["shading"], "inventor": None} in listed
    assert re.search(r"cave +Cave \(also Corral.*\n(.*\n)*  torus", run("genres").out)
    described = run("genres", "lamps.rules", "--without", "clear").out
    assert re.search("  beside +A clue counts", described) and not re.search("  clear +Clues", described)
    assert "clues: one token per cell" in described
    assert "board wraps" in run("genres", "torus").out


def test_new_starts_a_genre_whose_test_passes(run):
    assert run("new", "my-idea").code == 0
    assert [line["status"] for line in run("test", "my-idea.rules", "--json").lines] == ["passed", "passed"]


def test_new_writes_the_options_into_a_variant(run, folder):
    (folder / "lamps.puzzle").write_text("clues:\n. 1 .\n")
    options = ["--with", "off-by-one", "--without", "clear", "--rule", 'some(matches(shaded, "##"))']
    assert run("new", "bright", "--from", "lamps.rules", *options).code == 0
    assert run("solve", "bright.puzzle", "--json").lines[0]["answers"] == [{"shaded": ["# # #"]}]


def test_test_runs_the_puzzles_that_go_with_a_spec(run, folder):
    puzzles = {
        "lamps.puzzle": "expect: unique\nclues:\n. 2 .",
        "lamps-count.puzzle": "genre: Lamps\nexpect: 2\nclues:\n. 1 .",
        "lamps-few.puzzle": "expect: 1\nclues:\n. 1 .",
        "lamps-other.puzzle": "genre: cave\nexpect: none\nclues:\n. 3 .",
        "lamps-plain.puzzle": ". 1 .",
        "lamps.wrong.puzzle": "expect: none\nclues:\n. 1 .",
    }
    for name, text in puzzles.items():
        (folder / name).write_text(text)
    ran = run("test", "lamps.rules")
    assert ran.code == 1
    assert untimed(ran.out).splitlines() == [
        "lamps.rules: 2 rules checked; 5 puzzles to run",
        "lamps.puzzle: unique, as expected",
        "lamps-count.puzzle: 2, as expected",
        "lamps-few.puzzle: expected 1, but found more than 1",
        "lamps-plain.puzzle: read, but not run; add a line such as `expect: unique`",
        "lamps.wrong.puzzle: expected none, but found multiple",
        "3 passed, 2 failed, 1 skipped",
    ]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_gives_examples_that_parse(run, name):
    ran = run(name, "--help")
    assert ran.code == 0 and name in run("--help").out
    examples = import_module(f"puzzlelang.cli.commands.{name}").EXAMPLES
    assert examples
    for example in examples:
        assert example in ran.out
        assert parser_for(name).parse_intermixed_args(shlex.split(example)[2:]).command == name


def test_an_unforeseen_exception_is_our_bug_and_fails_one_puzzle(run, monkeypatch):
    def faulty(puzzle, solve=api.solve, **limits):
        if puzzle.name == "one.puzzle":
            raise KeyError(7)
        return solve(puzzle, **limits)

    monkeypatch.setattr(api, "solve", faulty)
    ran = run("solve", "one.puzzle", "two.puzzle", "--json")
    assert [line["status"] for line in ran.lines] == ["error", "unique"]
    assert ran.err == (
        "one.puzzle: error: this is a bug in puzzlelang, not a fault in your files: "
        "KeyError in test_cli_commands.py: 7\n"
        "  please report it with the command and its files; PUZZLELANG_DEBUG=1 shows more\n"
    )


class Terminal(io.TextIOWrapper):
    def isatty(self) -> bool:
        return True


@pytest.mark.parametrize(
    ("stream", "encoding", "no_color", "has_colour"),
    [(Terminal, "utf-8", "", True), (Terminal, "utf-8", "1", False), (io.TextIOWrapper, "cp1252", "", False)],
)
def test_colour_and_alphabet_follow_the_output(folder, monkeypatch, stream, encoding, no_color, has_colour):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(sys, "stdout", output := stream(io.BytesIO(), encoding))
    assert main(["solve", "two.puzzle"]) == 0
    shown = output.buffer.getvalue().decode()
    assert ("\x1b[" in shown) == has_colour
    assert ("|###|" if encoding == "cp1252" else "███") in shown


def test_the_marks_of_a_directed_line_are_named_by_their_way():
    genre = puzzlelang.parse_genre('genre "D"\nfind flow: directed links between cells')
    puzzle = puzzlelang.parse_puzzle("flow:\n+e ?\n+>e +>n", genre)
    assert set(marks_text(puzzle, puzzle.marks).split("; ")) == {
        "flow: between r1c1 and r1c2",
        "flow going north: between r1c2 and r2c2",
        "flow going east: between r2c1 and r2c2",
    }

"""What `compile` prints is a whole program, which stock clingo runs."""

import json
import os
import subprocess
import sys

import pytest

import puzzlelang
from puzzlelang.checker import catalog
from puzzlelang.compiler import compile_genre
from puzzlelang.compiler.pipeline import OPTIMISATIONS
from puzzlelang.support import resources


def stock_clingo(program, tmp_path, *more):
    """The models, from the command in the program's first comment."""
    (tmp_path / "program.lp").write_text(program, "utf-8")
    options = program.splitlines()[0].split("clingo ")[1].replace("THIS_FILE", "program.lp").split()
    options[options.index("--models") + 1 : options.index("--models") + 2] = more or ["2"]
    command = [sys.executable, "-m", "clingo", "--outf=2", *options]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert not done.stderr
    return [set(model["Value"]) for model in json.loads(done.stdout)["Call"][0].get("Witnesses", [])]


@pytest.mark.parametrize("name", ["cave", "masyu", "nurikabe", "tents", "nonogram"])
def test_stock_clingo_finds_the_same_single_answer(name, tmp_path):
    puzzle = puzzlelang.read_puzzle(resources.EXAMPLES / f"{name}.puzzle")
    ((grid, answer),) = puzzlelang.solve(puzzle).answers[0].items()
    models = stock_clingo(puzzlelang.compile(puzzle.genre, puzzle), tmp_path)
    assert models == [{f"find_{grid}({place})" for place in answer}]


def test_stock_clingo_counts_the_loops_of_a_blank_board(tmp_path):
    blank = puzzlelang.blank_puzzle(puzzlelang.load_genre("slitherlink"), 3, 3)
    assert len(stock_clingo(puzzlelang.compile(blank.genre, blank), tmp_path, "0")) == 213  # OEIS A140517


def test_a_genre_alone_runs_on_a_blank_board(tmp_path):
    program = puzzlelang.compile(puzzlelang.load_genre("masyu"))
    assert len(stock_clingo(program, tmp_path, "0")) == 213  # the cycles on 4x4 points: OEIS A140517


def test_a_rule_can_be_added_and_an_answer_read_in_rows_and_columns(tmp_path):
    blank = puzzlelang.blank_puzzle(puzzlelang.load_genre("masyu"), 2, 3)
    program = puzzlelang.compile(blank.genre, blank) + ":- at_line(1,2,1,3).\n"
    square = {"at_line(1,1,1,2)", "at_line(1,1,2,1)", "at_line(1,2,2,2)", "at_line(2,1,2,2)"}
    assert stock_clingo(program, tmp_path, "0", "-c", "by_row=1") == [square]


def test_a_lazy_rule_is_listed_in_full(tmp_path):
    spec = 'genre "Odd" find parts: parts rule odd "." for each p in parts: odd(count(p))'
    blank = puzzlelang.blank_puzzle(puzzlelang.parse_genre(spec), 1, 5)
    assert compile_genre(blank.genre).lazy
    assert len(stock_clingo(puzzlelang.compile(blank.genre, blank), tmp_path, "0")) == 5  # a Fibonacci number


def test_each_block_names_its_rule():
    genre = puzzlelang.load_genre("cave")
    program = puzzlelang.compile(genre)
    assert all(f"% {rule.name}, line {rule.span.line}: {rule.sentence}" in program for rule in genre.rules)


def test_a_sentence_cannot_leave_its_comment(tmp_path):
    spec = 'genre "%* :- a."\nfind größe: cells\nrule größe_1 "%* \x0b:- #true. \x00 \u2028 *% :- b." some(größe)'
    blank = puzzlelang.blank_puzzle(puzzlelang.parse_genre(spec), 1, 2)
    assert len(stock_clingo(puzzlelang.compile(blank.genre, blank), tmp_path, "0")) == 3
    assert puzzlelang.count(blank).count == 3


def test_the_engine_names_no_genre():
    words = {"snake", "tents", "creek", "coral", "lits", "box", "view", "news", "context", "aho", "detour", "compass"}
    names = {entry.name for entry in catalog.genres()} - words
    stages = ("syntax", "checker", "evaluator", "compiler", "solver")
    files = [*resources.ENCODINGS.rglob("*.j2"), *(f for s in stages for f in (resources.PACKAGE / s).rglob("*.py"))]
    assert [(file.name, name) for file in files for name in names if name in file.read_text("utf-8").lower()] == []


def test_every_optimisation_is_in_the_manual():
    manual = (resources.PACKAGE.parent / "docs" / "performance.md").read_text("utf-8")
    assert [name for name in OPTIMISATIONS if f"`{name}`" not in manual] == []


def test_a_program_is_the_same_in_every_run(tmp_path):
    command = [sys.executable, "-m", "puzzlelang", "compile", "shimaguni"]
    runs = (
        subprocess.run(
            command,
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": seed, "PUZZLELANG_CACHE": str(tmp_path / seed)},
        )
        for seed in "12"
    )
    one, other = (run.stdout for run in runs)
    assert one == other and b"#show" in one

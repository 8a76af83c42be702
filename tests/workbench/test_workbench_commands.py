"""The workbench's commands, and the pages that show them."""

import json
import re
import shlex
import signal
from pathlib import Path

import pytest

from puzzlelang.cli import main
from puzzlelang.workbench import calls

DOCS = Path(__file__).parents[2] / "docs"
FILES = {
    # Of a row of three, the cave is the clue and one cell beside it.
    "two.puzzle": "genre: cave\nclues:\n. 2 .\n",
    "spare.puzzle": "genre: cave\nclues:\n3 . 3\n",
    "clash.puzzle": "genre: cave\nclues:\n1 1 .\n",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def reply(run, line):
    code, out, _ = run(f"{line} --json")
    return code, json.loads(out)


def test_deduce_writes_a_question_mark_where_answers_differ(run):
    code, line = reply(run, "deduce two.puzzle")
    assert (code, line["status"], line["shared"]) == (1, "multiple", {"shaded": ["? . ?"]})
    assert line["open"]["cells"] == [[1, 1], [1, 3]]


def test_explain_lists_a_conflict_like_violations(run):
    code, line = reply(run, "explain clash.puzzle")
    assert (code, line["status"]) == (1, "none")
    assert [entry["name"] for entry in line["conflict"]] == ["inside", "sight"]
    assert line["conflict"][1]["cells"] in ([[1, 1]], [[1, 2]])


def test_audit_names_spare_clues_by_grid_and_cell(run):
    code, line = reply(run, "audit spare.puzzle")
    assert (code, [(each["grid"], each["cell"]) for each in line["spare"]]) == (
        0,
        [("clues", [1, 1]), ("clues", [1, 3])],
    )


def test_the_witness_of_compare_is_a_puzzle_and_an_answer_for_check(run):
    code, line = reply(run, "compare cave cave --rule 'no_2x2(cave)' --size 2x2")
    assert (code, line["status"], line["stronger"]) == (1, "different", "second")
    Path("witness.puzzle").write_text(line["text"], "utf-8")
    Path("witness.answer").write_text("shaded:\n" + "\n".join(line["answers"][0]["shaded"]), "utf-8")
    assert run("check witness.puzzle --answer witness.answer")[0] == 0
    assert run("check witness.puzzle --answer witness.answer --rule 'no_2x2(cave)'")[0] == 1


def test_generate_saves_puzzles_that_solve_finds_unique(run):
    assert run("generate cave --size 3x3 --seed 4 --count 2 --save book -o book.svg")[0] == 0
    assert run("solve book/cave-4.puzzle book/cave-5.puzzle")[0] == 0
    assert "<svg" in Path("book.svg").read_text("utf-8")


@pytest.mark.parametrize("command", ["deduce two.puzzle", "explain spare.puzzle", "explain clash.puzzle"])
def test_marked_boards_are_written_as_pictures(run, command):
    run(f"{command} -o marked.svg")
    assert "<svg" in Path("marked.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "deduce two.puzzle",
        "explain two.puzzle",
        "audit two.puzzle",
        "generate cave --size 9x9",
        "compare cave cave-loop --size 9x9",
    ],
)
def test_a_timeout_is_labelled_partial_and_is_no_result(run, command):
    code, line = reply(run, f"{command} --timeout 0.000001")
    assert (code, line["status"], line["partial"]) == (3, "timeout", True) and "text" not in line


def test_ctrl_c_prints_what_there_is(run, monkeypatch):
    audit = calls.audit

    def interrupted(puzzle, progress, **limits):
        return audit(puzzle, progress=lambda so_far: so_far.spare and signal.raise_signal(signal.SIGINT), **limits)

    monkeypatch.setattr(calls, "audit", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    code, out, _ = run("audit spare.puzzle two.puzzle")
    signal.signal(signal.SIGINT, before)
    assert code == 130 and "partial" in out and "spare clue  3 at r1c1" in out and "two.puzzle" not in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("generate cave", "needs a genre and a size"),
        ("generate cave --size 3x4 --symmetry quarter-turn", "square board"),
        ("generate cave --size 3x3 --symmetry halfturn", "did you mean `half-turn`"),
        ("generate lits --size 4x4 --symmetry half-turn", "no clues"),
        ("generate sudoku --size 4x6", "square"),
        ("generate --from two.puzzle --size 5x5", "cannot change size"),
        ("compare cave sudoku --size 4x4", "no answer grid in common"),
    ],
)
def test_bad_requests_name_their_cause(run, command, cause):
    code, _, err = run(command)
    assert code == 2 and cause in err


def test_the_guide_prints_what_it_says(run):
    """`$ cat FILE` makes that file, and `...` on a line of its own stands for any text."""
    blocks = re.findall(r"(?ms)^```console\n(.*?)^```", (DOCS / "guide.md").read_text("utf-8"))
    sessions = re.findall(r"(?m)^\$ (\w+) (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks))
    assert len(sessions) > 10
    for program, line, expected in sessions:
        if program == "cat":
            Path(line).write_text(expected, "utf-8")
            continue
        _, out, err = run(line)
        printed = re.sub(r"(?m) \([\d.]+ s\)| +$", "", err + out)
        pattern = ".*".join(map(re.escape, re.sub(r" \([\d.]+ s\)", "", expected).split("...\n")))
        assert re.fullmatch(pattern, printed, re.DOTALL), f"{line}\n{printed}"

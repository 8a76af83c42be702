"""No input is replaced, no mark passes for a clue, and nothing goes missing unsaid."""

import pytest

from puzzlelang import api
from puzzlelang.workers.pool import OutOfMemory


@pytest.mark.parametrize("source", ["two.puzzle", "./two.puzzle", "tw*.puzzle"])
def test_an_output_does_not_replace_its_input(run, folder, source):
    before = (folder / "two.puzzle").read_text()
    ran = run("convert", source, "--to", "penpa", "-o", str(folder / "two.puzzle"))
    assert (ran.code, "its own input" in ran.err, (folder / "two.puzzle").read_text()) == (2, True, before)


def test_an_audit_leaves_the_marks_out(run, folder):
    (folder / "a.puzzle").write_text((folder / "two.puzzle").read_text() + "shaded:\n# . #\n")
    line = run("audit", "a.puzzle", "--json").lines[0]
    assert (line["status"], line["spare"], line["spare_rules"]) == ("unique", [], [])


def test_a_dead_workers_error_names_its_puzzle(run, monkeypatch):
    def die(*_, **__):
        raise OutOfMemory("the search ended abruptly")

    monkeypatch.setattr(api, "solve", die)
    assert run("solve", "one.puzzle", "two.puzzle").err.splitlines() == [
        f"{name}.puzzle: error: the search ended abruptly" for name in ("one", "two")
    ]


def test_a_character_without_a_font_is_reported(run, folder):
    pytest.importorskip("reportlab")
    (folder / "a.puzzle").write_text("genre: lamps\ntitle: é \U00013000\n. .", "utf-8")
    assert run("render", "a.puzzle", "-o", "a.pdf").err.startswith("warning: no font here has \U00013000")
    assert run("render", "a.puzzle", "-o", "a.svg").err == ""

"""Runs the examples of the manual's pages, in order. `$ cat FILE` makes that file, and `...` stands for any text."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def untimed(text: str) -> str:
    return re.sub(r'\([\d.]+ s\)|"seconds": [\d.e-]+', "", text)


@pytest.mark.parametrize("page", ["commands.md", "pictures.md"])
def test_the_examples_print_what_the_page_says(run, folder, page):
    if page == "pictures.md":
        pytest.importorskip("reportlab", reason="needs the `pictures` extra")
    blocks = re.findall(r"(?ms)^```(console|python)\n(.*?)^```", (DOCS / page).read_text("utf-8"))
    assert blocks
    for language, block in blocks:
        if language == "python":
            exec(block, {})
            continue
        for line, expected in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
            program, *arguments = shlex.split(line)
            if program == "cat":
                (folder / arguments[0]).write_text(expected, "utf-8")
                continue
            ran = run(*arguments)
            pattern = ".*".join(map(re.escape, untimed(expected).split("...")))
            assert re.fullmatch(pattern, untimed(ran.out), re.DOTALL), f"{line}\n{ran.out}{ran.err}"

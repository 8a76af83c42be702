import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from puzzlelang.cli import main

SPEC = """genre "Lamps"
given clues: number on cells
find shaded: cells
rule clear "Clues are not shaded." clues are not shaded
clue beside "A clue counts the shaded cells next to it." c in clues counts shaded & neighbours(c)
"""

# In a row of three, the clue in the middle decides how many of the two ends are shaded.
FILES = {
    "lamps.rules": SPEC,
    "two.puzzle": "genre: lamps\nclues:\n. 2 .\n",
    "one.puzzle": "genre: lamps\nclues:\n. 1 .\n",
    "three.puzzle": "genre: lamps\nclues:\n. 3 .\n",
    "ragged.puzzle": "genre: lamps\nclues:\n. . .\n. . .\n. .\n",
    "both.answer": "shaded:\n# . #\n",
}


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self) -> list[dict]:
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def folder(tmp_path, monkeypatch) -> Path:
    """The current folder, with a small genre and its puzzles."""
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("PUZZLELANG_DEBUG", raising=False)
    return tmp_path


@pytest.fixture
def run(folder, capsys, monkeypatch):
    """Runs a command line in this process."""

    def command(*arguments: str, stdin: str = "") -> Ran:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return Ran(main(arguments), *capsys.readouterr())

    return command

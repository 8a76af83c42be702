"""Every error of the readers and writers, beside its input, in `messages.txt`.

A case is headed `=== ACTION GENRE [FILE]`. To accept changed messages, run this file as a script and read the diff.
"""

from __future__ import annotations

import json
import re
from pathlib import Path

import pytest
from sample_puzzles import genre_called, penpa_link, read

from puzzlelang import formats
from puzzlelang.checker import parse_genre
from puzzlelang.diagnostics import PuzzlelangError

SNAPSHOTS = Path(__file__).with_name("messages.txt")
CASES = re.findall(r"^=== (.*)\n((?s:.*?))^---\n((?s:.*?))\n*(?=^=== |\Z)", SNAPSHOTS.read_text("utf-8"), re.MULTILINE)


def message(heading: str, text: str) -> str:
    try:
        _act(text, *heading.split())
    except PuzzlelangError as error:
        return f"{error}\nexit code {error.exit_code}"
    return "no error"


def _act(text: str, action: str, genre: str, name: str = "a.puzzle") -> None:
    if action == "puzzle":
        read(text, genre, name)
    elif action in ("wide", "long"):
        read(text.strip() * 500 if action == "wide" else text * 100_000, genre)
    elif action == "answer":
        formats.parse_answer(text, "a.answer", formats.blank_puzzle(genre_called(genre), 2, 2))
    elif action == "blank":
        formats.blank_puzzle(genre_called(genre), *map(int, text.split("x")))
    elif action == "puzzlink":
        formats.to_puzzlink(read(text, genre))
    elif action == "penpa":
        formats.to_penpa(read(text, genre), {})
    elif action == "codecs":
        formats.check_puzzlink(parse_genre(f'genre "Mine" extends {genre}\n{text}', "mine.rules"))
    else:
        try:
            read(penpa_link(**json.loads(text)), genre)
        except PuzzlelangError as error:  # the link's own characters depend on the compressor
            raise type(error)(error.message, hint=error.hint) from None


@pytest.mark.parametrize(("heading", "text", "expected"), CASES, ids=[case[0] for case in CASES])
def test_message(heading: str, text: str, expected: str) -> None:
    assert message(heading, text) == expected != "no error"


if __name__ == "__main__":
    cases = (f"=== {heading}\n{text}---\n{message(heading, text)}\n" for heading, text, _ in CASES)
    SNAPSHOTS.write_text("\n".join(cases), "utf-8")

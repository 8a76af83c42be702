"""The examples in `docs/files.md`, `docs/links.md` and `docs/boards.md`."""

from __future__ import annotations

import re
from pathlib import Path

import pytest
from sample_puzzles import read

from puzzlelang import formats
from puzzlelang.checker import parse_genre
from puzzlelang.evaluator import accepts
from puzzlelang.formats.puzzlink.declaration import CODECS, FLAGS

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["files.md", "links.md", "boards.md"])
def test_examples(page: str) -> None:
    """A puzzle without `genre:` is of the spec before it. An answer or a link is of the puzzle before it."""
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)
    assert blocks
    spec = None
    for kind, text in blocks:
        if kind == "rules":
            spec = parse_genre(text)
            formats.check_puzzlink(spec)
        elif kind == "puzzle":
            puzzle = read(text, None if "genre:" in text else spec)
            assert puzzle.warnings == ()
        elif kind == "answer":
            assert accepts(puzzle, formats.parse_answer(text, page, puzzle))
        elif kind == "link":
            assert (read(text, puzzle.genre), formats.to_puzzlink(puzzle)) == (puzzle, text.strip())
        else:
            assert all(read(link).clues for link in re.findall("'(https:.*)'", text))


def test_every_codec_is_listed() -> None:
    listed = re.findall(r"^\| `(\w+\(.*\))` \|", (DOCS / "links.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted([*(codec.usage for codec in CODECS.values()), *FLAGS.values()])

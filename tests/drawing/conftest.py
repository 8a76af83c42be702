from collections.abc import Callable

import pytest

from puzzlelang import checker, formats
from puzzlelang.drawing import View


@pytest.fixture
def view() -> Callable[..., View]:
    """Makes a view from a shipped genre's name or a spec's text, a puzzle's text and perhaps an answer's."""

    def make(spec: str, text: str, answer: str | None = None, *, modifiers=(), **settings) -> View:
        load = checker.parse_genre if "\n" in spec else checker.load_genre
        genre = load(spec, modifiers=modifiers)
        puzzle = formats.parse_puzzle(text, "test.puzzle", lambda *_: genre)
        return View(puzzle, answer and formats.parse_answer(answer, "test.answer", puzzle), **settings)

    return make

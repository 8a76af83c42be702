"""Write a logic puzzle's rules in a dozen lines; get a solver and a verdict on uniqueness.

These names are the public API, listed in docs/library.md. They load on first use, which keeps start-up short.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from puzzlelang.model.display import Pictured as _Pictured

if TYPE_CHECKING:
    from puzzlelang.api import blank_puzzle as blank_puzzle
    from puzzlelang.api import check as check
    from puzzlelang.api import compile as compile
    from puzzlelang.api import count as count
    from puzzlelang.api import load_genre as load_genre
    from puzzlelang.api import parse_answer as parse_answer
    from puzzlelang.api import parse_genre as parse_genre
    from puzzlelang.api import parse_puzzle as parse_puzzle
    from puzzlelang.api import read_answer as read_answer
    from puzzlelang.api import read_puzzle as read_puzzle
    from puzzlelang.api import solve as solve
    from puzzlelang.api import to_penpa as to_penpa
    from puzzlelang.booklet.book import book as book
    from puzzlelang.booklet.book import render as render
    from puzzlelang.checker.analysis import analyse as analyse
    from puzzlelang.diagnostics import LimitError as LimitError
    from puzzlelang.diagnostics import PuzzlelangError as PuzzlelangError
    from puzzlelang.formats import answer_rows as answer_rows
    from puzzlelang.formats import to_puzzlink as to_puzzlink
    from puzzlelang.formats import write_puzzle as write_puzzle
    from puzzlelang.workbench.calls import audit as audit
    from puzzlelang.workbench.calls import compare as compare
    from puzzlelang.workbench.calls import deduce as deduce
    from puzzlelang.workbench.calls import explain as explain
    from puzzlelang.workbench.calls import generate as generate
    from puzzlelang.workbench.calls import generate_batch as generate_batch
    from puzzlelang.workbench.calls import review as review
    from puzzlelang.workbench.calls import similar as similar
    from puzzlelang.workbench.calls import survey as survey

_EXPORTS = {
    "api": "load_genre parse_genre read_puzzle parse_puzzle blank_puzzle read_answer parse_answer "
    "solve check count compile to_penpa",
    "workbench.calls": "deduce explain audit generate generate_batch survey compare similar review",
    "formats": "answer_rows write_puzzle to_puzzlink",
    "booklet.book": "book render",
    "checker.analysis": "analyse",
    "diagnostics": "PuzzlelangError LimitError",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_HOMES)
_Pictured.draw = lambda shown: import_module("puzzlelang.drawing").svg_of(shown)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'puzzlelang' has no attribute {name!r}")
    return getattr(import_module(f"puzzlelang.{_HOMES[name]}"), name)

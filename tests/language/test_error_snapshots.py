"""Every message about a spec is kept beside an input that causes it. error_snapshots.py explains the files."""

import ast
import inspect
import traceback
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from error_snapshots import FILES, cases_in, outcome_of, run

from puzzlelang import PuzzlelangError
from puzzlelang.support import resources

CASES = {f"{path.stem}: {case.title}": case for path in FILES for case in cases_in(path)}
PATTERNS = ("syntax/*.py", "checker/*.py")
MODULES = sorted(path for pattern in PATTERNS for path in resources.PACKAGE.glob(pattern))


@cache
def observed(name):
    """A case's outcome, and the lines of code that were running when its errors were made or raised."""
    lines = set()
    construct = PuzzlelangError.__init__

    def spy(error, *args, **options):
        lines.update((frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(inspect.currentframe()))
        construct(error, *args, **options)

    with patch.object(PuzzlelangError, "__init__", spy):
        error = cause = run(CASES[name].text)
    while cause:
        lines.update((frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(cause.__traceback__))
        cause = cause.__context__
    return outcome_of(error), lines


def error_sites(module):
    for node in ast.walk(ast.parse(module.read_text("utf-8"))):
        makes_error = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("PuzzlelangError", "LimitError")
        raises = isinstance(node, ast.Raise) and node.exc and ast.unparse(node.exc) not in ("Consequence", "Halt")
        if makes_error or raises:
            yield node


@pytest.mark.parametrize("name", CASES)
def test_message_matches_its_snapshot(name):
    assert observed(name)[0] == CASES[name].outcome, "if this is meant, run tests/language/error_snapshots.py"


def test_titles_are_unique():
    assert len(CASES) == sum(1 for path in FILES for _ in cases_in(path))


def test_only_cases_that_say_so_are_accepted():
    assert [name for name, case in CASES.items() if (case.outcome == "accepted") != case.title.startswith("Fine")] == []


def test_every_raise_has_a_snapshot():
    reached = {(Path(file), line) for name in CASES for file, line in observed(name)[1]}
    missed = {
        f"{module.name}:{site.lineno}"
        for module in MODULES
        for site in error_sites(module)
        if not any((module, line) in reached for line in range(site.lineno, site.end_lineno + 1))
    }
    assert not missed, f"add a case to tests/language/errors/ for each of {sorted(missed)}"

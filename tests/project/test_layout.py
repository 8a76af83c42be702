"""Imports run one way, and the public API is the one that the manual lists."""

import ast
import doctest
import re

import pytest

import puzzlelang
from puzzlelang.support import resources

ROOT = resources.PACKAGE.parent
BASE = {"diagnostics", "support"}
CORE = {"board", "model", "analysis"}
MAY_IMPORT = {
    "board": set(),
    "model": {"board"},
    "analysis": {"board", "model"},
    "syntax": set(),
    "checker": {"board", "model", "syntax"},
    "evaluator": CORE,
    "compiler": CORE,
    "formats": CORE | {"checker"},
    "workers": {"model"},
    "solver": CORE | {"compiler", "evaluator"},
    "drawing": CORE | {"evaluator", "formats"},
    "api": CORE | {"checker", "evaluator", "compiler", "formats", "workers"},
    "workbench": CORE | {"checker", "evaluator", "compiler", "formats", "solver", "workers", "drawing"},
    "web": CORE | {"evaluator", "formats", "drawing"},
    "booklet": CORE | {"formats", "workers", "drawing", "api", "workbench", "web"},
    "assistance": {"model", "checker"},
    "lsp": {"checker", "assistance"},
    "studio": CORE
    | {
        "assistance",
        "booklet",
        "web",
        "syntax",
        "checker",
        "evaluator",
        "formats",
        "workers",
        "drawing",
        "api",
        "workbench",
    },
    "cli": CORE | {"checker", "formats", "workers", "drawing", "api", "workbench", "booklet", "studio", "lsp"},
} | {name: set() for name in BASE}


def imported(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "puzzlelang":
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("puzzlelang."):
            yield node.module.split(".")[1]


def test_every_stage_has_its_place():
    stages = {path.stem for path in resources.PACKAGE.iterdir() if not path.name.startswith(("_", "py."))}
    assert stages == MAY_IMPORT.keys()


@pytest.mark.parametrize("stage", sorted(MAY_IMPORT))
def test_imports_run_one_way(stage):
    files = [*resources.PACKAGE.glob(f"{stage}.py"), *(resources.PACKAGE / stage).rglob("*.py")]
    allowed = MAY_IMPORT[stage] | BASE | {stage}
    assert [(file.name, name) for file in files for name in imported(file) if name not in allowed] == []


def test_the_manual_lists_exactly_the_public_api():
    table = (ROOT / "docs" / "library.md").read_text("utf-8").partition("| Keyword |")[0]
    listed = re.findall(r"^\| `(\w+)", table, re.MULTILINE)
    assert sorted(listed) == puzzlelang.__all__
    assert all(getattr(puzzlelang, name) for name in listed)


def test_the_library_examples_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs" / "library.md").read_text("utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "library.md", None, 0))
    assert results.attempted and not results.failed


def test_the_readme_shows_a_shipped_spec_and_its_solved_example(capsys, monkeypatch):
    from puzzlelang.cli import main

    monkeypatch.chdir(ROOT)
    spec, picture = re.findall(r"```\w*\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[:2]
    assert (ROOT / "specs" / "genres" / "cave.rules").read_text("utf-8").startswith(spec)
    assert main(["solve", "examples/cave.puzzle"]) == 0
    assert picture.split("\n", 1)[1] in capsys.readouterr().out


def test_every_link_between_pages_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    links = ((page, link) for page in pages for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8")))
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []

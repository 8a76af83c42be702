"""Runs the examples of the language's manual.

A `rules` block that starts with `// NAME.rules` is saved as that file. One without a title is added to the page's
`sample.rules`, as is each entry of a table's column headed Statement or Clue. In a `console` block,
`$ cat FILE` makes that file, and `...` on a line of its own stands for any text.
"""

import re
import runpy
import shlex
from pathlib import Path

import pytest

import puzzlelang
from puzzlelang.checker.glossary import SAMPLE, glossary
from puzzlelang.checker.primitives import PRIMITIVES
from puzzlelang.cli import main
from puzzlelang.support import limits, resources

DOCS = Path(__file__).parents[2] / "docs"
PAGES = {name: (DOCS / f"{name}.md").read_text("utf-8") for name in ("tutorial", "language", "cookbook")}
BLOCK = re.compile(r"(?ms)^```(\w+)\n(.*?)^```")


def sample_of(page):
    return next(block for _, block in BLOCK.findall(PAGES[page]) if block.startswith("// sample.rules"))


def entries(page, heading):
    """What the page's tables hold in the columns with that heading."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", PAGES[page]):
        headings, _, *rows = (line[2:-2].split(" | ") for line in table.splitlines())
        if heading in headings:
            yield from (row[headings.index(heading)].strip("`") for row in rows)


def assert_each_compiles(sample, keyword, examples):
    lines = [f'{keyword} example_{index} "An example." {example}\n' for index, example in enumerate(examples)]
    program = puzzlelang.compile(puzzlelang.parse_genre(sample + "".join(lines)))
    assert f"example_{len(lines) - 1}" in program


def steady(text):
    """The text without its seconds, and without which of two answers came first."""
    text = text.replace("[█]", "[ ]") if "Answer 2" in text else text
    return re.sub(r" \([\d.]+ s\)| +$", "", text, flags=re.MULTILINE)


def run_session(block, capsys):
    for line, expected in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
        program, *arguments = shlex.split(line)
        if program == "cat":
            Path(arguments[0]).write_text(expected, "utf-8")
            continue
        assert program == "puzzlelang"
        main(arguments)
        captured = capsys.readouterr()
        printed = captured.err + captured.out
        pattern = ".*".join(map(re.escape, steady(expected).split("...\n")))
        assert re.fullmatch(pattern, steady(printed), re.DOTALL), f"{line}\n{printed}"


@pytest.mark.parametrize("page", PAGES)
def test_blocks_load_and_print_what_the_page_says(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    blocks = BLOCK.findall(PAGES[page])
    assert {language for language, _ in blocks} <= {"rules", "console"}
    for language, block in blocks:
        if language == "console":
            run_session(block, capsys)
            continue
        if named := re.match(r"// (\S+\.rules)\n", block):
            Path(named[1]).write_text(block, "utf-8")
        if not re.search(r"(?m)^modifier ", block):  # a command stacks those
            text = block if re.search(r"(?m)^genre ", block) else sample_of(page) + block
            assert puzzlelang.compile(puzzlelang.parse_genre(text, folder=tmp_path))


def test_statements_of_the_reference_compile():
    assert_each_compiles(sample_of("language"), "rule", entries("language", "Statement"))


@pytest.mark.parametrize("declaration", list(entries("language", "Declaration")))
def test_declaration_compiles(declaration):
    assert puzzlelang.compile(puzzlelang.parse_genre(f'genre "Bare" find answer: cells {declaration}'))


def test_every_word_has_a_meaning_and_an_example_that_uses_it():
    words = glossary()
    assert {word.name for word in words} >= {*(name for name in PRIMITIVES if name[0] != "_"), "lies", "connected"}
    assert [word.name for word in words if not word.meaning.endswith(".")] == []
    assert [word.name for word in words if not re.search(rf"\b{word.name}\b", word.example)] == []


def test_examples_of_the_vocabulary_compile():
    examples = [word.example for word in glossary()]
    replacements = [example for example in examples if example.startswith("replace ")]
    assert_each_compiles(SAMPLE, "rule", [example for example in examples if example not in replacements])
    for replacement in replacements:
        assert_each_compiles(f"{SAMPLE}{replacement}\n", "rule", ["some(shaded)"])


def test_vocabulary_page_is_current():
    page = runpy.run_path(str(DOCS / "make_vocabulary.py"))["page"]()
    assert (DOCS / "vocabulary.md").read_text("utf-8") == page, "run docs/make_vocabulary.py"


def test_reference_lists_every_keyword():
    grammar = (resources.PACKAGE / "syntax" / "grammar.lark").read_text("utf-8")
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^> .*", PAGES["language"])))
    assert set(listed) == set(re.findall(r'"([a-z]+)"', grammar))


def test_reference_states_the_limits():
    stated = PAGES["language"].partition("\n## Limits\n")[2]
    sizes = (limits.MAX_SIDE, limits.MAX_OFFSET, limits.MAX_WORDS, limits.MAX_STATEMENTS, limits.MAX_EXPANSION)
    for limit in (*sizes, limits.MAX_NESTING, limits.MAX_DEPTH):
        assert f"| {limit:,} |" in stated
    assert f"| {limits.MAX_FILE_BYTES // 10**6} MB |" in stated
    assert f"{limits.MAX_NUMBER:,}" in stated

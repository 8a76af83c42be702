"""`puzzlelang lsp` as an editor meets it, and what it shares with the studio."""

import json
import re
import subprocess
import sys
from itertools import count

import pytest

from puzzlelang.assistance import reference
from puzzlelang.assistance.cursor import Cursor, completions, meaning_at
from puzzlelang.support import resources
from puzzlelang.syntax.parser import lexemes

ROOT = resources.PACKAGE.parent
BASE = 'genre "Base"\nfind shaded: cells\nlet land = not shaded\nrule one "One." connected(land)\n'
CHILD = 'genre "Child" extends base\r\nrule a "🙂" no_2x2(lannd)\r\nrule b "B." some(land\r\nrule c "C." some(land)\r\n'


class Editor:
    def __init__(self, process):
        self.process, self.ids = process, count(1)

    def tell(self, method, params, **keys):
        data = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **keys}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(data), data))
        self.process.stdin.flush()

    def hear(self):
        headers = b"".join(iter(lambda: self.process.stdout.readline().strip(), b""))
        return json.loads(self.process.stdout.read(int(re.search(rb"Length: (\d+)", headers)[1])))

    def ask(self, method, params):
        self.tell(method, params, id=next(self.ids))
        return self.hear()["result"]


def test_an_editor_gets_errors_meanings_completions_and_definitions(tmp_path):
    pytest.importorskip("pygls")
    (tmp_path / "base.rules").write_text(BASE)
    document = {"uri": (tmp_path / "child.rules").as_uri()}
    command = [sys.executable, "-m", "puzzlelang", "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        editor = Editor(process)

        def at(method, line, character):
            position = {"line": line, "character": character}
            return editor.ask(f"textDocument/{method}", {"textDocument": document, "position": position})

        assert editor.ask("initialize", {"capabilities": {}})["capabilities"]["hoverProvider"]
        opened = document | {"languageId": "puzzlelang", "version": 1, "text": CHILD}
        editor.tell("textDocument/didOpen", {"textDocument": opened})
        typo, bracket = editor.hear()["params"]["diagnostics"]
        assert typo["range"] == {"start": {"line": 1, "character": 19}, "end": {"line": 1, "character": 24}}
        assert "did you mean `land`?" in typo["message"] and "(" in bracket["message"]
        assert "a set of cells" in at("hover", 3, 18)["contents"]["value"]
        assert at("completion", 1, 22)["items"][0]["label"] == "land"
        found = at("definition", 3, 18)
        assert (found["uri"], found["range"]["start"]["line"]) == ((tmp_path / "base.rules").as_uri(), 2)

        change = {"textDocument": document | {"version": 2}, "contentChanges": [{"text": BASE}]}
        editor.tell("textDocument/didChange", change)
        assert editor.hear()["params"]["diagnostics"] == []
        editor.tell("textDocument/didSave", {"textDocument": document})
        assert editor.hear()["params"] == document | {"diagnostics": [], "version": 2}
        editor.ask("shutdown", None)
        editor.tell("exit", None)
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("query", "usage"),
    [
        ("given", "given clues"),
        ("find", "find shaded"),
        ("counts", "c in clues counts"),
        ("while", "rays(c) while"),
        ("for each", "for each r"),
        ("2×2", "no_2x2("),
        ("neighbor", "neighbours("),
        ("knight's move apart", "no(shaded & leaps("),
    ],
)
def test_the_search_finds_statements_phrases_and_other_spellings(query, usage):
    assert reference.search(query)[0].usage.startswith(usage)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ('genre "V" extends nurik', "nurikabe"),
        ('genre "V" extends cave with off-', '"off-by-one"'),
        ('genre "V" extends cave drop rule wa', "walls"),
        ("find line: dou", "double links between cells"),
        ('genre "V" extends cave\nrule r "R." some(ca', "cave"),
        ('genre "V" extends cave rule r "The ca', None),
    ],
)
def test_completion_fits_its_place(typed, first):
    lines = typed.split("\n")
    assert next((each.name for each in completions(Cursor(typed, len(lines), len(lines[-1]) + 1))), None) == first


def test_a_keyword_of_two_words_has_one_meaning():
    assert meaning_at(Cursor("for each c in cells", 1, 6)).name == "for each"


def test_the_reference_and_the_textmate_grammar_know_every_keyword_of_the_shipped_specs():
    grammar = json.loads((ROOT / "editors" / "vscode" / "puzzlelang.tmLanguage.json").read_text("utf-8"))
    patterns = [each["match"] for each in grammar["patterns"] if each.get("name", "").startswith("keyword")]
    texts = [path.read_text("utf-8") for path in resources.SPECS.rglob("*.rules")]
    keywords = {text[start:end] for text in texts for kind, start, end in lexemes(text) if kind == "keyword"}
    assert len(keywords) > 20
    assert [word for word in keywords if not any(re.match(each, f'{word} "') for each in patterns)] == []
    explained = [word.split() for each in reference.keywords() for word in (each.name, each.usage)]
    assert [word for word in keywords if not any(set(word.split()[:2]) <= set(words) for words in explained)] == []

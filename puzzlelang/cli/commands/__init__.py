"""The commands. Each is the module of its name here, which is imported only when that command runs.

A module has `EXAMPLES` for its help, `configure(parser)` to add its arguments, and `run(options)`, which returns the
exit code. Its docstring is the description in its help.
"""

from typing import NamedTuple


class Command(NamedTuple):
    """If a command `searches` or compiles, a worker is started early, while the rest is still being imported."""

    summary: str
    searches: bool = False


COMMANDS = {
    "solve": Command("solve puzzles, and say whether each answer is unique", searches=True),
    "check": Command("say whether an answer is right, and which rules it breaks where", searches=True),
    "count": Command("count the answers of a puzzle or of a blank board", searches=True),
    "deduce": Command("show what all answers share, and what is still open", searches=True),
    "explain": Command("say why there is no answer, or solve in small steps", searches=True),
    "audit": Command("name the spare clues and rules, or clues that would make it unique", searches=True),
    "generate": Command("make puzzles with one answer, as easy or as hard as you like", searches=True),
    "survey": Command("say what a genre's puzzles are like: clues, difficulty, patterns", searches=True),
    "compare": Command("find a board on which two genres disagree, or prove there is none", searches=True),
    "similar": Command("name the shipped genres that are the same as a genre, or near it", searches=True),
    "render": Command("draw puzzles and answers as SVG, PNG or PDF, or as a page to play"),
    "book": Command("make a booklet to print or to play", searches=True),
    "convert": Command("rewrite a puzzle as a file, a puzz.link link or a Penpa+ link"),
    "studio": Command("edit rules and a puzzle side by side in the browser"),
    "lsp": Command("serve errors, completion and hover to an editor"),
    "genres": Command("list the shipped genres, or show one's rules, format and example"),
    "new": Command("start a spec and a puzzle to edit"),
    "test": Command("check specs, and run their puzzles against what each expects", searches=True),
    "compile": Command("print the answer set program of a genre", searches=True),
}

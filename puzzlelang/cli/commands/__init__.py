"""The commands. Each is the module of its name here, which is imported only when that command runs.

A module has `EXAMPLES` for its help, `configure(parser)` to add its arguments, and `run(options)`, which returns the
exit code. Its docstring is the description in its help.
"""

COMMANDS = {
    "solve": "solve puzzles, and say whether each answer is unique",
    "check": "say whether an answer is right, and which rules it breaks where",
    "count": "count the answers of a puzzle or of a blank board",
    "render": "draw puzzles and answers as SVG, PNG or PDF",
    "convert": "rewrite a puzzle as a file, a puzz.link link or a Penpa+ link",
    "genres": "list the shipped genres, or show one's rules, format and example",
    "new": "start a spec and a puzzle to edit",
    "test": "check specs, and run their puzzles against what each expects",
    "compile": "print the answer set program of a genre",
}

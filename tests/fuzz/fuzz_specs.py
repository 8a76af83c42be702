"""Fuzzes the spec parser and checker: any text gives a genre or a `PuzzlelangError`, and none hangs.

    python tests/fuzz/fuzz_specs.py CORPUS_FOLDER -max_total_time=600 -timeout=20

The folder, which keeps the inputs found, starts with the shipped specs. Other flags go to libFuzzer.
"""

import random
import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["puzzlelang"]):
    from puzzlelang.checker import analysis, parse_genre  # noqa: F401 (else it loads late, uninstrumented)
    from puzzlelang.checker.library import library
    from puzzlelang.checker.primitives import PRIMITIVES
    from puzzlelang.diagnostics import InternalError, PuzzlelangError
    from puzzlelang.support import resources

TOKEN = re.compile(r'"[^"\n]*"|\w+|[<>!]=|\S')
SPECS = {path: path.read_text("utf-8") for path in sorted(resources.SPECS.rglob("*.rules"))}
TOKENIZED = [TOKEN.findall(re.sub("//.*", "", text)) for text in SPECS.values()]
NAMES = sorted({*PRIMITIVES, *(name for name, _ in library()), "lies"})
OPERATORS = re.split(", ", "+, -, *, /, mod, &, =, !=, <, >=, is, are, to, while, until, within, along, and, or, lists")
ODD_VALUES = ["0", "-1", "2147483647", "101", "{}", "(1/0)", '""', "{north}", "true", "(x for each x in {})"]


def check_spec(data):
    try:
        parse_genre(data.decode("utf-8", "replace"))
    except InternalError:
        raise
    except PuzzlelangError as error:
        assert "error" in str(error)


def phrase(tokens, rng):
    """The start and the end of a word with its brackets."""
    start = end = rng.choice([i for i, token in enumerate(tokens) if token[0].isalnum() or token == "("] or [0])
    end += tokens[start + 1 : start + 2] == ["("] and tokens[start] != "("
    depth = 0
    for end in range(end, len(tokens)):  # noqa: B020
        depth += (tokens[end] == "(") - (tokens[end] == ")")
        if depth <= 0:
            break
    return start, end + 1


def mutate(data, max_size, seed):
    """Mostly changes whole phrases, since random bytes seldom get past the parser."""
    rng = random.Random(seed)
    tokens = TOKEN.findall(re.sub("//.*", "", data.decode("utf-8", "replace")))
    if not tokens or rng.random() < 0.15:
        return atheris.Mutate(data, max_size)
    start, end = phrase(tokens, rng)
    donor = rng.choice([tokens, tokens, rng.choice(TOKENIZED)])
    old, new = tokens[start:end], donor[slice(*phrase(donor, rng))]
    tokens[start:end] = rng.choice(
        [
            [],
            new,
            [rng.choice(ODD_VALUES)],
            [rng.choice(NAMES), *old[1:]],
            [rng.choice(NAMES), "(", *old, ")"],
            [rng.choice(NAMES), "(", *old, ",", *new, ")"],
            ["(", *old, rng.choice(OPERATORS), *new, ")"],
            ["(", *old, "for each z in", *new, ")"],
            ["{", *old, ",", *new, "}"],
            donor[rng.randrange(len(donor)) :][: rng.randrange(40)],
        ]
    )
    return " ".join(tokens).encode()[:max_size]


def main():
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for path, text in SPECS.items():
        (corpus / path.name).write_text(text, "utf-8")
    atheris.Setup(sys.argv, check_spec, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

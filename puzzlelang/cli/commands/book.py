"""Makes a booklet, as a PDF to print or as a page to play, from puzzles or from a TOML file that lists them.

It has a cover, each genre's rules with an example, the puzzles in rising difficulty, and the answers. Every puzzle is
checked first, and nothing is written if one is not unique.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from puzzlelang.booklet.book import booklet_format, manuscript_of
from puzzlelang.cli import arguments
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.publication import run_publication
from puzzlelang.drawing.sheets import PAPERS

EXAMPLES = (
    "puzzlelang book cave-*.puzzle -o caves.pdf --title Caves --author Me",
    "puzzlelang book examples/book/book.toml -o book.pdf",
    "puzzlelang book examples/book/book.toml -o book.html --hints",
)


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser, "[GENRE] (PUZZLE... | BOOK.toml) -o FILE")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="a name that ends in .pdf or .html")
    parser.add_argument("--title", metavar="TEXT", help="for the cover (default: the genres' names)")
    parser.add_argument("--author", metavar="NAME", help="for the cover (default: the puzzles' author)")
    parser.add_argument("--lesson", type=arguments.positive, metavar="N", help="show each example's first N steps")
    parser.add_argument("--paper", choices=PAPERS, help="the page size of a PDF (default: a4)")
    parser.add_argument("--force", action="store_true", help="also take puzzles that are not proved unique")
    arguments.add_publishing(parser)
    arguments.add_search(parser, jobs=True)


def run(options: Namespace) -> int:
    inputs, format = Inputs.of(options), booklet_format(options.output)
    words = {name: getattr(options, name) for name in ("title", "author", "lesson", "hints", "paper")}
    manuscript = partial(manuscript_of, inputs.sources, options.examples, **words)
    return run_publication(manuscript, inputs, format, options, rate=True, force=options.force)

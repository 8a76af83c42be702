"""Draws puzzles, their answers or both, as SVG, PNG or PDF; or writes a page on which they can be played.

A PDF has a page for each puzzle with its title and rules, and the answers at the end. `book` makes a booklet.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

from puzzlelang import api
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits, outcomes_of, with_picture
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.reports import NO_BOARDS, Report, print_outcomes, verdict
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.drawing.palette import DARK, LIGHT
from puzzlelang.drawing.pictures import is_playable, picture_format
from puzzlelang.drawing.sheets import PAPERS
from puzzlelang.model.puzzle import Puzzle

EXAMPLES = (
    "puzzlelang render my.puzzle -o my.svg",
    "puzzlelang render my.puzzle --show both -o my.png",
    "puzzlelang render unsorted/*.puzzle -o proofs.pdf",
    "puzzlelang render my.puzzle -o my.html",
)


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser, "[GENRE] PUZZLE... -o FILE")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="ends in .svg, .png, .pdf or .html")
    parser.add_argument(
        "--show",
        choices=("puzzle", "answer", "both"),
        help="what to draw (default: the puzzle; for a PDF of several, both)",
    )
    parser.add_argument("--answer", dest="show", action="store_const", const="answer", help="short for --show answer")
    parser.add_argument("--sentences", action="store_true", help="write the rules above an SVG or a PNG too")
    parser.add_argument("--paper", choices=PAPERS, default="a4", help="the page size of a PDF (default: a4)")
    parser.add_argument("--dark", action="store_true", help="draw light lines on a dark ground")
    arguments.add_publishing(parser)
    arguments.add_search(parser, jobs=True)


def run(options: Namespace) -> int:
    inputs, path = Inputs.of(options), options.output
    if is_playable(path):
        return _write_page(inputs, options)
    has_pages = picture_format(path) == "pdf" and len(inputs.sources) > 1
    if options.hints or options.examples:
        raise PuzzlelangError("a picture has no hints and no example", hint="write an `.html` file, or use `book`")
    show = options.show or ("both" if has_pages else "puzzle")

    def prepare(puzzle: Puzzle, limits: Limits) -> Report:
        if show == "puzzle":
            return Report("done", f"drawn in {path}", lambda: {"file": path}, [puzzle])
        solution = api.solve(puzzle, **limits)
        return Report(solution.status, f"{verdict(solution)}; drawn in {path}", lambda: {"file": path}, [solution])

    palette = DARK if options.dark else LIGHT
    settings = {"rules": options.sentences, "marks": options.marks, "paper": options.paper, "palette": palette}
    with closing(outcomes_of(inputs.sources, inputs.read, prepare, options)) as outcomes:
        drawn = with_picture(outcomes, path, show=show, **settings)
        return print_outcomes((outcome.with_boards(NO_BOARDS) for outcome in drawn), options.json)


def _write_page(inputs: Inputs, options: Namespace) -> int:
    from puzzlelang.booklet.book import manuscript_of
    from puzzlelang.cli.publication import run_publication

    if options.show in ("answer", "both"):
        raise PuzzlelangError("a playable page does not show the answer", hint="draw it as `.svg`, or give `--hints`")
    manuscript = partial(manuscript_of, inputs.sources, options.examples, hints=options.hints)
    return run_publication(manuscript, inputs, "html", options, rate=False, force=True)

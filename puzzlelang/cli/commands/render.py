"""Draws puzzles, their answers or both, as SVG, PNG or PDF.

A PDF has a page for each puzzle with its title and rules, and the answers at the end.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from contextlib import closing

from puzzlelang import api
from puzzlelang.cli import arguments
from puzzlelang.cli.batch import Limits, outcomes_of, with_picture
from puzzlelang.cli.commands.solve import verdict
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.reports import Outcome, Report, print_outcomes
from puzzlelang.drawing.layout import PAPERS
from puzzlelang.drawing.palette import DARK, LIGHT
from puzzlelang.drawing.pictures import picture_format
from puzzlelang.model.puzzle import Puzzle

EXAMPLES = (
    "puzzlelang render my.puzzle -o my.svg",
    "puzzlelang render my.puzzle --show both -o my.png",
    "puzzlelang render book/*.puzzle -o book.pdf",
)


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzles(parser, "[GENRE] PUZZLE... -o FILE")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="a name that ends in .svg, .png or .pdf")
    parser.add_argument(
        "--show",
        choices=("puzzle", "answer", "both"),
        help="what to draw (default: the puzzle; for a PDF of several, both)",
    )
    parser.add_argument("--answer", dest="show", action="store_const", const="answer", help="short for --show answer")
    parser.add_argument("--sentences", action="store_true", help="write the rules above an SVG or a PNG too")
    parser.add_argument("--paper", choices=PAPERS, default="a4", help="the page size of a PDF (default: a4)")
    parser.add_argument("--dark", action="store_true", help="draw light lines on a dark ground")
    arguments.add_search(parser, jobs=True)


def run(options: Namespace) -> int:
    inputs, path = Inputs.of(options), options.output
    is_booklet = picture_format(path) == "pdf" and len(inputs.sources) > 1
    show = options.show or ("both" if is_booklet else "puzzle")

    def prepare(puzzle: Puzzle, limits: Limits) -> Report:
        if show == "puzzle":
            return Report("done", f"drawn in {path}", lambda: {"file": path}, [puzzle])
        solution = api.solve(puzzle, **limits)
        return Report(solution.status, f"{verdict(solution)}; drawn in {path}", lambda: {"file": path}, [solution])

    settings = {"rules": options.sentences, "paper": options.paper, "palette": DARK if options.dark else LIGHT}
    with closing(outcomes_of(inputs.sources, inputs.read, prepare, options)) as outcomes:
        return print_outcomes(map(_without_boards, with_picture(outcomes, path, show=show, **settings)), options.json)


def _without_boards(outcome: Outcome) -> Outcome:
    result = outcome.result
    return outcome._replace(result=result._replace(boards=())) if isinstance(result, Report) else outcome

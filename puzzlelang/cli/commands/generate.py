"""Makes a puzzle with exactly one answer and as few clues as it can. A seed always gives the same one.

The output is a puzzle file; on a terminal, it comes with pictures.
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from random import randrange

from puzzlelang import workbench
from puzzlelang.cli import arguments, console
from puzzlelang.cli.batch import Limits
from puzzlelang.cli.findings import PARTIAL, clue_text, partial_field, spot_json
from puzzlelang.cli.inputs import Inputs
from puzzlelang.cli.interruptible import run_interruptible
from puzzlelang.cli.reports import ALL_BOARDS, NO_BOARDS, Json, Report
from puzzlelang.diagnostics import PuzzlelangError, Span, printable
from puzzlelang.formats import answer_rows, write_puzzle
from puzzlelang.formats.wording import counted, first_few, listed
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.support.files import read_text, write_whole
from puzzlelang.workbench import calls
from puzzlelang.workbench.boards import bare_puzzle
from puzzlelang.workbench.generate.batch import Batch
from puzzlelang.workbench.generate.order import parse_pattern
from puzzlelang.workbench.results import LABELS
from puzzlelang.workbench.symmetry import SYMMETRIES

EXAMPLES = (
    "puzzlelang generate cave --size 8x8 --seed 1",
    "puzzlelang generate masyu --size 8x8 --symmetry half-turn --count 6 --jobs 2 --save book -o book.pdf",
    "puzzlelang generate nurikabe --size 8x8 --difficulty easy",
    "puzzlelang generate sudoku --pattern heart.txt",
    "puzzlelang generate --from draft.puzzle",
)

_MOST_PUZZLES = 100_000
_MOST_NAMED = 6  # of the spare clues


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s (GENRE --size ROWSxCOLUMNS | GENRE --pattern FILE | [GENRE] --from PUZZLE) [options]"
    parser.add_argument("genre", nargs="?", metavar="GENRE", help="a shipped genre or a .rules file")
    parser.add_argument("--size", type=arguments.size, metavar="ROWSxCOLUMNS", help="the size of the board")
    parser.add_argument("--from", dest="start", metavar="PUZZLE", help="keep its clues, regions and drawn answer")
    parser.add_argument("--seed", type=int, metavar="N", help="which puzzle to make (default: any)")
    parser.add_argument("--symmetry", default="none", metavar="NAME", help=f"of the clues: {', '.join(SYMMETRIES)}")
    labels = ", ".join(label.replace(" ", "-") for label in LABELS)
    parser.add_argument("--difficulty", metavar="LABEL", help=f"as `explain` rates it: {labels}")
    parser.add_argument("--hardest", type=arguments.positive, metavar="SIZE", help="allow no step of a larger size")
    parser.add_argument("--pattern", metavar="FILE", help="a grid of # and . with a # for each clue; it gives the size")
    parser.add_argument(
        "--no-conventions", action="store_true", help="let cages lack their sums, and arrows point off the board"
    )
    parser.add_argument("--count", type=arguments.positive, default=1, metavar="N", help="make N different ones")
    parser.add_argument("--save", metavar="FOLDER", help="also write each puzzle to FOLDER/GENRE-SEED.puzzle")
    parser.add_argument("--force", action="store_true", help="let --save replace a different file")
    arguments.add_changes(parser)
    arguments.add_search(parser, jobs=True)
    arguments.add_picture(parser)


def run(options: Namespace) -> int:
    if not options.start and not (options.genre and (options.size or options.pattern)):
        hint = "write `puzzlelang generate cave --size 8x8`, or give a puzzle to complete with `--from`"
        raise PuzzlelangError("a new puzzle needs a genre and a size", hint=hint)
    if options.count > _MOST_PUZZLES:
        raise PuzzlelangError(f"one run makes at most {_MOST_PUZZLES:,} puzzles", hint="lower `--count`")
    first = randrange(10**6) if options.seed is None else options.seed
    batch = Batch(range(first, first + options.count))
    seeds = {f"seed {seed}": seed for seed in batch.seeds}
    pictured = console.is_terminal(sys.stdout)

    start: Puzzle | PuzzlelangError  # an error is the outcome of each seed, so that it has its line of JSON
    try:
        pattern = parse_pattern(read_text(Path(options.pattern)), options.pattern) if options.pattern else None
        size = options.size or (pattern and (pattern.rows, pattern.columns))
        inputs = Inputs(options.genre, (), options)
        genre = inputs.genre()
        start = bare_puzzle(genre, *size) if genre and size and not options.start else inputs.read(options.start)
    except PuzzlelangError as error:
        start = error

    def read(source: str) -> Puzzle:
        if isinstance(start, PuzzlelangError):
            raise start
        return replace(start, name=source)

    def work(puzzle: Puzzle, limits: Limits) -> Report:
        rows, columns = options.size or (None, None)
        wishes = {name: getattr(options, name) for name in ("symmetry", "difficulty", "hardest")}
        wishes |= {"pattern": pattern, "conventions": not options.no_conventions}

        def generate(seed: int) -> workbench.Generated:
            return calls.generate(puzzle, rows, columns, seed=seed, **wishes, **limits)

        return _report(batch.make(seeds[puzzle.name], generate), options, pictured)

    return run_interruptible(list(seeds), read, work, options, ALL_BOARDS if pictured else NO_BOARDS)


def _report(made: workbench.Generated, options: Namespace, pictured: bool) -> Report:
    puzzle, answer = made.puzzle, made.answer
    fields: Json = {"seed": made.seed, **partial_field(made)}
    if puzzle is None or answer is None:
        proved = f"no such puzzle has exactly one answer: {made.note}"
        verdict = f"{PARTIAL}, with no such puzzle yet" if made.partial else proved
        return Report(made.status, verdict, lambda: fields)
    verdict, folder = _verdict(made), Path(options.save or "")
    lines = [f"Seed {made.seed}: {verdict}."]
    if made.spare:
        lines.append(f"Spare: {first_few([clue_text(puzzle, spot) for spot in made.spare], _MOST_NAMED)}.")
    if made.missing:
        lines.append(f"It has no {listed(f'`{name}`' for name in made.missing)}.")
    text = "".join(printable(f"// {line}") + "\n" for line in lines) + write_puzzle(puzzle, folder)
    if options.save:
        _save(folder / f"{puzzle.genre.name}-{made.seed}.puzzle", text, options.force)
    fields |= {"text": text, "answers": [answer_rows(puzzle, answer)], "missing": list(made.missing)}
    if not made.partial:
        fields["spare"] = [spot_json(puzzle, spot) for spot in made.spare]
    if made.difficulty:
        fields["difficulty"] = made.difficulty._asdict()
    details = text.rstrip("\n") if options.count == 1 else text
    return Report(made.status, verdict if pictured else "", lambda: fields, made.views(), details)


def _verdict(made: workbench.Generated) -> str:
    if made.partial:
        return f"unique, but it may have spare clues; {PARTIAL}"
    rating = f" and {made.difficulty.label} ({made.difficulty.score})" if made.difficulty else ""
    return f"unique{rating}, with {counted(len(made.spare), 'spare clue') if made.spare else 'no spare clue'}"


def _save(path: Path, text: str, force: bool) -> None:
    if not force and path.is_file() and read_text(path) != text:
        hint = "choose another folder or seed, or add `--force` to replace it"
        raise PuzzlelangError("a different file of this name exists", Span(str(path)), hint)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise PuzzlelangError(f"this folder cannot be made: {cause}", Span(str(path.parent))) from None
    write_whole(path, text.encode())

"""Fuzzes the readers of puzzles, answers and links with atheris. Only a `PuzzlelangError` may come out of them.

python tests/fuzz/fuzz_formats.py puzzle|answer|puzzlink|penpa FOLDER -max_total_time=600 -timeout=10
"""

from __future__ import annotations

import base64
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "formats"))
with atheris.instrument_imports(include=["puzzlelang.formats"]):
    import puzzlelang.formats.penpa.reader
    import puzzlelang.formats.puzzlink.link  # noqa: F401
    from puzzlelang import formats
from sample_puzzles import SHIPPED, genre_called, random_answer, random_puzzle

from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.support.files import decode

NAMES = [*SHIPPED, *["everything", "everything+holes", "wrapped", "everything+cipher"] * 4]
PUZZLES = [
    random_puzzle(genre_called(name), Random(index), with_marks=index % 2 == 0) for index, name in enumerate(NAMES)
]
FILES = ("a.puzzle", "a.csv", "a.tsv")
TARGET, FOLDER = sys.argv[1], Path(sys.argv[2])


def run(data: bytes) -> None:
    """The first byte picks the genre and the file's name. A Penpa+ page is fuzzed unpacked, and packed here."""
    if not data:
        return
    kind, index = divmod(data[0], len(PUZZLES))
    sample, name, body = PUZZLES[index], FILES[kind % len(FILES)], data[1:]
    with suppress(PuzzlelangError):
        if TARGET == "answer":
            formats.write_answer(sample, formats.parse_answer(decode(body, name), name, sample))
            return
        if TARGET == "penpa":
            body = b"https://example.org/#m=edit&p=" + (
                body if kind == 3 else base64.b64encode(zlib.compress(body, 1, -15))
            )
        puzzle = formats.parse_puzzle(decode(body, name), name, lambda *_: sample.genre)
        try:
            again = formats.parse_puzzle(formats.write_puzzle(puzzle), "a.puzzle", lambda *_: sample.genre)
        except PuzzlelangError as error:
            raise AssertionError(f"a written puzzle does not read: {error}") from None
        assert (again.board, again.clues, again.figures) == (puzzle.board, puzzle.clues, puzzle.figures)


def seeds(index: int) -> list[bytes]:
    puzzle = PUZZLES[index]
    if TARGET == "penpa":
        return [zlib.decompress(base64.b64decode(formats.to_penpa(puzzle).partition("&p=")[2]), -15)]
    if TARGET == "puzzlink":
        links = []
        for seed in range(20):
            with suppress(PuzzlelangError):
                links.append(formats.to_puzzlink(random_puzzle(puzzle.genre, Random(seed))).encode())
        return links[:2]
    answer = random_answer(puzzle, Random(index))
    text = formats.write_answer(puzzle, answer) if TARGET == "answer" else formats.write_puzzle(puzzle)
    cells = ["\t".join(line.split()).replace(".", "") for line in text.splitlines()]
    return [text.encode(), text.replace(" ", "").encode(), *("\n".join(cells).replace("\t", s).encode() for s in "\t;")]


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for index in range(len(PUZZLES)):
        for number, seed in enumerate(seeds(index)):
            (FOLDER / f"seed-{index}-{number}").write_bytes(bytes([index]) + seed)
    atheris.Setup([sys.argv[0], *sys.argv[2:]], run)
    atheris.Fuzz()

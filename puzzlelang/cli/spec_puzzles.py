"""Finds the puzzles that go with a spec."""

from __future__ import annotations

import re
from pathlib import Path

from puzzlelang.checker import catalog
from puzzlelang.diagnostics import PuzzlelangError
from puzzlelang.model.genre import Genre
from puzzlelang.support import resources
from puzzlelang.support.files import read_text


def puzzles_of(spec: Path, genre: Genre) -> list[Path]:
    """`NAME.puzzle`, and each `NAME-*.puzzle` and `NAME.*.puzzle` that is not of another genre.

    They lie beside the spec, or for a shipped genre among the examples.
    """
    folder = resources.EXAMPLES if spec.resolve().parent == resources.GENRES.resolve() else spec.parent
    own = folder / f"{spec.stem}.puzzle"
    named = (path for path in folder.glob("*.puzzle") if path.name.startswith((f"{spec.stem}-", f"{spec.stem}.")))
    others = sorted(path for path in named if path != own and _is_of(path, genre))
    return [own, *others] if own.is_file() else others


def _is_of(path: Path, genre: Genre) -> bool:
    try:
        named = re.search(r"(?im)^\W*genre\s*:[\s,;]*([^\n,;]+)", read_text(path))
    except PuzzlelangError:
        return True  # so that whoever reads it reports the fault
    if not named:
        return not path.with_suffix(".rules").exists()
    return catalog.goes_by(genre, named[1].partition(" --")[0])

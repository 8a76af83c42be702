"""The names of files, and the versions of texts."""

from __future__ import annotations

import re
from hashlib import sha256

from puzzlelang.checker import catalog
from puzzlelang.diagnostics import fold
from puzzlelang.support import resources

SPEC, PUZZLE = ".rules", ".puzzle"
DEVICE_NAMES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows can have these names


def is_spec(name: str) -> bool:
    """Whether a file from outside the shelf is a spec. Its ending may be in capitals."""
    return name.lower().endswith(SPEC)


def version_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def stem_of(title: str) -> str:
    """The file name, without its ending, that follows from a title. It is empty if the title has no word."""
    stem = "-".join(re.findall(r"[^\W_]+", fold(title)))[:50].rstrip("-")
    return f"{stem}-1" if DEVICE_NAMES.fullmatch(stem) else stem


def spec_stem(title: str) -> str:
    """The file name of a spec with this title. It is never that of a shipped spec, which it would hide."""
    stem = stem_of(title) or "untitled"
    return f"my-{stem}" if catalog.shipped(stem) or catalog.shipped(stem, resources.MODIFIERS) else stem

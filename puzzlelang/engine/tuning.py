"""Clingo's options, from the features of the program."""

from __future__ import annotations

import os
from collections.abc import Sequence

from puzzlelang.compiler import Program


def arguments(program: Program, threads: int, settings: Sequence[str] = ()) -> list[str]:
    """The settings win over the options chosen here."""
    chosen = ["--project", "--eq=1", *os.environ.get("PLX", "").split()]
    if threads > 1:
        chosen.append(f"--parallel-mode={min(threads, 64)}")
    return list({option.partition("=")[0]: option for option in (*chosen, *settings)}.values())

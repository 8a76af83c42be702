"""All that can be told of a spec, however faulty: its errors, and what each of its names means."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from puzzlelang.checker.assembly import Assembly
from puzzlelang.checker.faults import Consequence, Faults
from puzzlelang.checker.genres import check_genre
from puzzlelang.checker.inheritance import assemble
from puzzlelang.checker.referents import Referent
from puzzlelang.checker.sources import retired_from
from puzzlelang.diagnostics import PuzzlelangError, Span
from puzzlelang.model.genre import Genre
from puzzlelang.model.origin import Changes, SpecText
from puzzlelang.support.limits import allow_nesting


@dataclass
class Analysis:
    """`genre` is there if there are no errors. `referents` has an entry for each name that was resolved or declared."""

    faults: Faults = field(default_factory=Faults)
    referents: dict[Span, Referent] = field(default_factory=dict)
    assembly: Assembly | None = None
    genre: Genre | None = None

    @property
    def errors(self) -> tuple[PuzzlelangError, ...]:
        return self.faults.in_order()

    def referent_at(self, file: str, line: int, column: int) -> Referent | None:
        """What the name under a cursor means."""
        spans = (span for span in self.referents if (span.file, span.line) == (file, line))
        return next(
            (self.referents[span] for span in spans if span.column <= column <= span.column + span.length), None
        )


def analyse(text: str, name: str = "untitled.rules", folder: Path | None = None) -> Analysis:
    """Checks a text as far as it can be checked. It may build on shipped specs, and on those in `folder`."""
    return analyse_spec(SpecText(text, name, folder), Changes())


def analyse_spec(spec: SpecText, changes: Changes) -> Analysis:
    """A spec that needs a name which a shipped genre has given up still gets it, from `specs/retired/`."""
    allow_nesting()
    analysis = _analyse(spec, changes, with_retired=False)
    if analysis.genre is None and analysis.assembly and any(map(retired_from, analysis.assembly.files)):
        older = _analyse(spec, changes, with_retired=True)
        return analysis if older.genre is None else older
    return analysis


def _analyse(spec: SpecText, changes: Changes, with_retired: bool) -> Analysis:
    analysis = Analysis()
    with suppress(Consequence), analysis.faults.catching("bad-inheritance"):
        analysis.assembly = assemble(spec, changes, analysis.faults, with_retired)
        analysis.genre = check_genre(analysis.assembly, analysis.referents)
    return analysis

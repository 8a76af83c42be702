"""A search that measures what each stage and each of the spec's rules costs."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import clingo

from puzzlelang.compiler import facts, needed
from puzzlelang.compiler.program import Section
from puzzlelang.model.puzzle import Puzzle
from puzzlelang.model.results import NO_RULE, Snapshot, Statistics
from puzzlelang.solver.controls import ControlSetup
from puzzlelang.solver.search import Search


class Stopwatch:
    """The seconds of each stage, and of each rule within them."""

    def __init__(self) -> None:
        self.stages: defaultdict[str, float] = defaultdict(float)
        self.rules: defaultdict[str, float] = defaultdict(float)
        self._stage, self._rule, self._start = "compiling", "", time.perf_counter()

    def begin(self, stage: str, rule: str = "") -> None:
        before, self._start = self._start, time.perf_counter()
        self.stages[self._stage] += self._start - before
        if self._rule:
            self.rules[self._rule] += self._start - before
        self._stage, self._rule = stage, rule


class MeasuredSearch(Search):
    """Grounds one rule at each step of `grounding`. A predicate that rules share counts for the first of them.

    With a `copy`, clingo also writes the ground program to that file, where its rules are counted. That is far quicker
    than being called for each one.
    """

    def __init__(self, puzzle: Puzzle, threads: int = 1, copy: Path | None = None) -> None:
        super().__init__(puzzle, threads=threads, lean=True)
        self._tally = copy and _Tally(self.control, copy)

    def _load(self, arguments: tuple[str, ...], lean: bool, extra: str) -> None:
        """The rules are left to `grounding`."""
        self._start(ControlSetup(arguments))

    def grounding(self) -> Iterator[str]:
        """The name of each rule as its grounding begins."""
        text, present = facts(self.program, self.puzzle)
        for index, (name, rules) in enumerate(_parts(needed(self.program, present, "answers"))):
            yield name
            if self._tally:
                self._tally.mark(name)
            self.ground(rules if index else rules + text, f"part{index}")

    def snapshot(self, watch: Stopwatch, stage: str, rule: str = "") -> Snapshot:
        """What has been measured, as the next stage begins."""
        watch.begin(stage, rule)
        seconds, lazy = dict(watch.rules), self.propagator
        if lazy:
            for name, spent in lazy.seconds.items():
                seconds[name] = seconds.get(name, 0) + spent
        sizes = self._tally.sizes() if self._tally else {}
        statistics = Statistics(dict(watch.stages), sizes, seconds, dict(lazy.clauses) if lazy else {})
        return Snapshot(statistics, stage, rule, time.time())


def _parts(sections: Sequence[Section]) -> Iterator[tuple[str, str]]:
    """The text of each rule in turn. One that uses a predicate which a later one defines is joined to that."""
    groups = [(name, list(group)) for name, group in groupby(sections, lambda section: section.rule or NO_RULE)]
    statements = [[rule for section in group for rule in section.rules] for _, group in groups]
    last = {predicate: index for index, rules in enumerate(statements) for rule in rules for predicate in rule.defines}
    text, end = "", 0
    for index, (name, group) in enumerate(groups):
        text += "".join(section.text for section in group)
        end = max([end, *(last.get(each, 0) for rule in statements[index] for each in rule.reads | rule.defines)])
        if end <= index:
            yield name, text
            text = ""


class _Tally:
    """Counts the rules in a file of clingo's intermediate format, as far as clingo has written it out."""

    _RULE, _MARK = b"\n1 ", b"\n6 0"  # the mark is an empty list of assumptions

    def __init__(self, control: clingo.Control, file: Path) -> None:
        self._control, self._file, self._read = control, file, 0
        self._names = [NO_RULE]
        self._sizes: Counter[str] = Counter()
        control.register_backend(clingo.BackendType.Aspif, str(file))

    def mark(self, name: str) -> None:
        """What is written from here on counts for this rule."""
        self._names.append(name)
        with self._control.backend() as backend:
            backend.add_assume([])

    def sizes(self) -> dict[str, int]:
        with self._file.open("rb") as stream:
            stream.seek(self._read)
            while block := stream.read(2**22) + stream.readline():
                lines = b"\n" + block[: block.rfind(b"\n") + 1]
                self._read += len(lines) - 1
                for index, part in enumerate(lines.split(self._MARK)):
                    if index:  # after a mark
                        del self._names[0]
                    self._sizes[self._names[0]] += part.count(self._RULE)
        return dict(self._sizes)

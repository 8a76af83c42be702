"""What the workbench returns. Until its work is done, a result has the status `timeout`, and is `partial`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from puzzlelang.board.places import Place
from puzzlelang.drawing.views import View
from puzzlelang.model.genre import Clue
from puzzlelang.model.puzzle import Answer, Marks, Puzzle
from puzzlelang.model.results import Verdict, Violation

Spot = tuple[str, Place]
"""A grid's name, and a place in it."""

Updates = Iterator[dict[str, Any]]
"""What a task yields: again and again, the fields of its result that have changed."""

Side = Literal["first", "second"]
SIDES: tuple[Side, Side] = ("first", "second")
Relation = Literal["same", "stronger", "weaker", "near"]


class Reason(NamedTuple):
    """Rules by name, clues and marks, which clash or force something with all others switched off."""

    rules: tuple[str, ...] = ()
    clues: tuple[Spot, ...] = ()
    marks: tuple[Spot, ...] = ()

    @property
    def places(self) -> frozenset[Place]:
        return frozenset(place for _, place in self.clues + self.marks)


AT_ONCE, DIRECT, GLANCE, SHORT_CHAIN, LONGEST_CHAIN, CASES = 0, 1, 2, 4, 8, 10
"""Sizes of steps. Between `GLANCE` and `LONGEST_CHAIN`, a size is the length of a chain with its supposition."""

LABELS = {"easy": GLANCE, "medium": SHORT_CHAIN, "hard": LONGEST_CHAIN, "very hard": CASES}
"""The largest step that each label allows."""


class Note(NamedTuple):
    """A mark for one of the spec's named sets: whether it holds a place."""

    name: str
    place: Place
    holds: bool


class Step(NamedTuple):
    """What a reason decides, in a `sentence` and the `chain` that leads to it, with the `notes` made on the way.

    `size` is what the step costs, `dead_ends` how many suppositions fail in it, and `rule` the one that it turns on.
    """

    decided: Marks
    reason: Reason
    dead_ends: int
    size: int
    sentence: str = ""
    chain: tuple[str, ...] = ()
    rule: str = ""
    notes: tuple[Note, ...] = ()

    @property
    def tier(self) -> int:
        """0 for what is given at once, 1 for what one instance of a rule forces, 2 for a short chain, else 3."""
        return bisect_left((AT_ONCE, GLANCE, SHORT_CHAIN), self.size)

    @property
    def places(self) -> frozenset[Place]:
        return frozenset(place for marks in self.decided.values() for place in marks)


class Difficulty(NamedTuple):
    score: float
    label: str

    @property
    def hardest(self) -> int:
        """The size of the largest step."""
        return int(self.score)


class Suggestion(NamedTuple):
    """A clue that would leave exactly one answer."""

    grid: str
    place: Place
    clue: Clue


class Witness(NamedTuple):
    """A puzzle of the genre that accepts this answer. The other genre rejects it for these `violations`."""

    puzzle: Puzzle
    answer: Answer
    accepted_by: Side
    violations: tuple[Violation, ...]

    def view(self) -> View:
        return View(self.puzzle, self.answer, highlights={place for each in self.violations for place in each.places})


class Pair(NamedTuple):
    """A grid of each of two genres, and the tokens of their symbols that stand for each other.

    An `inverted` set holds the places that the other does not.
    """

    first: str
    second: str
    symbols: tuple[tuple[str, str], ...] = ()
    inverted: bool = False


Matching = tuple[Pair, ...]


class Match(NamedTuple):
    """A shipped genre, by name, and what the given one is to it. All but `near` is proved on boards of that `size`.

    The given genre is the first side. Its samples obey the `kept` rules of the shipped one.
    """

    genre: str
    title: str
    relation: Relation
    size: tuple[int, int] | None
    matching: Matching
    kept: tuple[str, ...]
    witnesses: tuple[Witness, ...]
    note: str


class SpecWarning(NamedTuple):
    kind: Literal["impossible", "implied", "blank"]
    rules: tuple[str, ...]
    message: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """`note` says how far the work has come, in words for a progress line."""

    status: str = "timeout"
    seconds: float = 0.0
    note: str = field(default="", repr=False)

    @property
    def partial(self) -> bool:
        return self.status == "timeout"

    def views(self) -> list[View]:
        """The marked boards, for `render`."""
        return []

    def _repr_svg_(self) -> str | None:
        from puzzlelang.drawing.pictures import render

        return render(views).decode() if (views := self.views()) else None


@dataclass(frozen=True, kw_only=True)
class Study(Result):
    """`verdict` and `answers` are those of `solve`. They stand even if the rest of the work ran out of time."""

    puzzle: Puzzle = field(repr=False)
    status: Verdict = "timeout"
    verdict: Verdict = field(default="timeout", repr=False)
    answers: tuple[Answer, ...] = field(default=(), repr=False)


@dataclass(frozen=True, kw_only=True)
class Deduction(Study):
    """`shared` has the values left at each place where some are ruled out; answers differ at the `open` places.

    Both hold only what is proved, so a partial result may have a place in neither.
    """

    shared: Marks = field(default_factory=dict, repr=False)
    open: frozenset[Place] = field(default=frozenset(), repr=False)

    def views(self) -> list[View]:
        if self.verdict == "unique":
            return [View(self.puzzle, self.answers[0])]
        return [View(self.puzzle, marks=self.shared or None, accents=self.open)]


@dataclass(frozen=True, kw_only=True)
class Explanation(Study):
    """With no answer, a `conflict`, which may be proved `minimal`. Else `steps`, and after the last a rating.

    `blockers` are the further clues that the conflict needs on the board, though it asks nothing of their values.
    """

    conflict: Reason | None = None
    minimal: bool = False
    blockers: tuple[Spot, ...] = ()
    steps: tuple[Step, ...] = field(default=(), repr=False)
    difficulty: Difficulty | None = None

    def marks_after(self, steps: int) -> Marks:
        """The setter's marks, with all that so many steps decide."""
        marks = {name: dict(grid) for name, grid in self.puzzle.marks.items()}
        for step in self.steps[:steps]:
            for name, decided in step.decided.items():
                marks.setdefault(name, {}).update(decided)
        return marks

    def step_view(self, index: int) -> View:
        """The board after `steps[index]`, with what it decides highlighted and its reasons accented."""
        step, marks = self.steps[index], self.marks_after(index + 1)
        reasons = (step.reason.places | {note.place for note in step.notes}) - step.places
        lines = [step.sentence, *(f"  {line}" for line in step.chain)]
        lines += [f"{rule.name}: {rule.sentence}" for rule in self.puzzle.genre.rules if rule.name == step.rule]
        legend = "decided now", "reasons"
        return View(self.puzzle, None, marks, step.places, reasons, f"Step {index + 1}", legend, lines)

    def views(self) -> list[View]:
        """The conflict, or the last step."""
        if self.conflict is not None:
            blockers = {place for _, place in self.blockers}
            legend = ("in the clash", "in the way") if blockers else None
            return [View(self.puzzle, highlights=self.conflict.places, accents=blockers, legend=legend)]
        return [self.step_view(len(self.steps) - 1) if self.steps else View(self.puzzle)]


@dataclass(frozen=True, kw_only=True)
class Audit(Study):
    """Of a unique puzzle, the clues and the rules that could each go alone. With several answers, `suggestions`."""

    spare: tuple[Spot, ...] = ()
    spare_rules: tuple[str, ...] = ()
    suggestions: tuple[Suggestion, ...] = field(default=(), repr=False)

    def views(self) -> list[View]:
        spare, suggested = {place for _, place in self.spare}, {each.place for each in self.suggestions}
        return [View(self.puzzle, highlights=spare, accents=suggested)]


@dataclass(frozen=True, kw_only=True)
class Generated(Result):
    """A `puzzle` is always proved unique. The `spare` clues are those that `audit` would name, unless it is partial.

    `missing` names the genre's own grids of clues of which it has none. It has a `difficulty` if one was asked for.
    """

    status: Literal["unique", "none", "timeout"] = "timeout"
    seed: int
    puzzle: Puzzle | None = field(default=None, repr=False)
    answer: Answer | None = field(default=None, repr=False)
    spare: tuple[Spot, ...] = field(default=(), repr=False)
    missing: tuple[str, ...] = field(default=(), repr=False)
    difficulty: Difficulty | None = field(default=None, repr=False)

    def views(self) -> list[View]:
        return [View(self.puzzle), View(self.puzzle, self.answer)] if self.puzzle else []


@dataclass(frozen=True, kw_only=True)
class Comparison(Result):
    """There is at most one witness each way. `stronger` is proved to accept only answers that the other accepts too.

    `grids` are the answer grids that were compared, by the first genre's names.
    """

    status: Literal["equivalent", "different", "timeout"] = "timeout"
    grids: tuple[str, ...] = ()
    matching: Matching = field(default=(), repr=False)
    witnesses: tuple[Witness, ...] = field(default=(), repr=False)
    stronger: Side | None = None

    def views(self) -> list[View]:
        return [witness.view() for witness in self.witnesses]


@dataclass(frozen=True, kw_only=True)
class Similarity(Result):
    """The `matches` are in order, closest first."""

    status: Literal["done", "timeout"] = "timeout"
    matches: tuple[Match, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """What small boards show about a spec."""

    status: Literal["done", "timeout"] = "timeout"
    warnings: tuple[SpecWarning, ...] = ()

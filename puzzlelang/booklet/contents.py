"""What a booklet holds, once its puzzles are checked and put in order."""

from __future__ import annotations

from dataclasses import dataclass, field

from puzzlelang.formats.wording import listed
from puzzlelang.model.genre import Genre
from puzzlelang.model.puzzle import Answer, Puzzle
from puzzlelang.model.results import Verdict
from puzzlelang.workbench.results import Difficulty, Explanation

_FAULTS = {"multiple": "several answers", "none": "no answer", "timeout": "not checked in time"}


@dataclass(frozen=True)
class BookEntry:
    """A checked puzzle. `more` says that it may have answers beyond `answers`. `path` is a way to solve it."""

    source: str
    puzzle: Puzzle = field(repr=False)
    status: Verdict
    answers: tuple[Answer, ...] = field(repr=False)
    seconds: float = field(repr=False)
    more: bool = field(default=False, repr=False)
    path: Explanation | None = field(default=None, repr=False)
    number: int = 0

    @property
    def difficulty(self) -> Difficulty | None:
        return self.path.difficulty if self.path else None

    @property
    def title(self) -> str:
        return self.puzzle.metadata.get("title", "")

    @property
    def setter(self) -> str:
        return self.puzzle.metadata.get("author", "")

    @property
    def label(self) -> str:
        """How hard it is, or else what is wrong with it."""
        return _FAULTS.get(self.status) or (self.difficulty.label if self.difficulty else "")

    def subtitle(self, with_setter: bool = True) -> str:
        """As in `Hard · set by NAME`."""
        credit = f"set by {self.setter}" if with_setter and self.setter else ""
        return " · ".join(filter(None, [self.label.capitalize(), credit]))

    def reason(self, step: int) -> str:
        """What a step of the path rests on: the sentence of one rule, or the numbers of several."""
        genre, used = self.puzzle.genre, self.path.steps[step].reason.rules if self.path else ()
        sentences = [rule.sentence for rule in genre.rules if rule.name in used and rule.sentence]
        if len(sentences) > 1:
            return f"Rules {listed((str(genre.sentences.index(each) + 1) for each in sentences), 'and')} together."
        return sentences[0] if sentences else "Nothing else is left."


@dataclass(frozen=True)
class BookSection:
    """The puzzles of one genre. `lesson` is how many steps of the example's path are shown."""

    genre: Genre
    title: str
    introduction: str
    inventor: str
    entries: list[BookEntry]
    example: BookEntry | None
    lesson: int

    @property
    def setter(self) -> str:
        """Who set all of the puzzles, if one person did."""
        setters = {entry.setter for entry in self.entries}
        return setters.pop() if len(setters) == 1 else ""


@dataclass(frozen=True)
class Contents:
    title: str
    author: str
    introduction: str
    sections: list[BookSection]
    warnings: list[str]

    @property
    def entries(self) -> list[BookEntry]:
        return [entry for section in self.sections for entry in section.entries]


def paragraphs(text: str) -> list[str]:
    """The parts of a text that blank lines keep apart."""
    lines = "\n".join(line.strip() for line in text.splitlines())
    return [" ".join(part.split()) for part in lines.split("\n\n") if part.strip()]

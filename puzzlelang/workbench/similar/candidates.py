"""What is known of a shipped genre so far, and the relation that this proves."""

from __future__ import annotations

from dataclasses import dataclass, field

from puzzlelang.model.genre import Genre
from puzzlelang.workbench.results import SIDES, Match, Matching, Relation, Side, Witness


@dataclass
class Candidate:
    """The first side is the genre that was asked about, and the second the shipped `genre`.

    A side is `open` while it may accept only what the other does, which a witness ends. That is `proved` on a square of
    some size, from the `smallest` on which both accept a sample: below it, a proof might be about no puzzle at all.
    Where the two have the same rules in normal form, the candidate `is_identical`, and the same on every board.
    A side's `extras` are kinds of clue that the other lacks. `kept` are the shipped rules that the first one's samples
    obey. `tried` is the size of the last square that was hunted on, and the `proviso` what a proof leaves out.
    """

    genre: Genre
    matching: Matching
    distance: float
    is_near: bool
    kept: tuple[str, ...]
    open: set[Side]
    smallest: int
    extras: dict[Side, list[str]]
    witnesses: dict[Side, Witness] = field(default_factory=dict)
    proved: dict[Side, int] = field(default_factory=dict)
    is_identical: bool = False
    proviso: str = ""
    tried: int = 0

    @property
    def may_be_same(self) -> bool:
        """Whether no board so far tells the two apart."""
        return len(self.open) == len(SIDES)

    @property
    def relation(self) -> Relation:
        within = self.open & self.proved.keys()
        if any(self.extras.values()):  # one is a special case of the other if they agree wherever both apply
            if len(within) < 2:
                return "near"
            return "weaker" if self.extras["first"] else "stronger"
        if len(within) == 2:
            return "same"
        if within and self.witnesses:
            return "stronger" if "first" in within else "weaker"
        return "near"

    def match(self) -> Match:
        relation = self.relation
        size = min(self.proved[each] for each in self.open & self.proved.keys()) if relation != "near" else None
        owners = {"first": "the given genre", "second": self.genre.title}
        notes = [f"only {owners[each]} has {', '.join(self.extras[each])}" for each in SIDES if self.extras[each]]
        if self.is_identical:
            notes.append("the rules say the same in the same way, so this holds at every size")
        if relation == "near" and not self.witnesses:
            notes.append("no board was found on which they part")
        return Match(
            self.genre.name,
            self.genre.title,
            relation,
            (size, size) if size else None,
            self.matching,
            self.kept,
            tuple(self.witnesses[each] for each in SIDES if each in self.witnesses),
            "; ".join(filter(None, [*notes, self.proviso])),
        )

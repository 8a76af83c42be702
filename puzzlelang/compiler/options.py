"""What can be asked of the compiler."""

from __future__ import annotations

from typing import NamedTuple


class Options(NamedTuple):
    """`off` names passes to leave out, and `open` the given grids whose facts the caller will make the solver choose.

    With `switches`, a rule holds only if `rule_on(I)` does, counting the genre's rules from 0, and asks nothing of a
    clue unless `clue_on(G, P)` does, counting the given grids from 0. Both are the solver's to choose.
    """

    off: frozenset[str] = frozenset()
    open: frozenset[str] = frozenset()
    switches: bool = False

    def uses(self, name: str) -> bool:
        return name not in self.off


PASSES = {
    "any_member": "A statement about every group is made of each member's group, with no search for a first member.",
    "spread_from_goal": "That each group meets a set is one spread from that set, not one from each group.",
    "lone_questions": "A `?` that only one count is compared with needs no value.",
    "uncrossed_colours": "Two connected colours never cross at a corner, and share the border in two stretches.",
    "sized_groups": "Where each number is the size of its group, the groups are chosen and their sizes follow.",
    "listed_pieces": "One small connected piece in each region is chosen from a list of placements.",
    "listed_tiles": "Small parts of one size are chosen from a list of placements.",
    "small_groups": "Where a rule bounds every group's size, no rule follows a group any further.",
    "anchored_groups": "Groups that each hold one given place grow from it, no further than its number allows.",
    "listed_rectangles": "Anchored parts that are rectangles are chosen from a list.",
    "placed_runs": "The runs of a list in order are placed one behind the other.",
    "listed_sums": "Distinct numbers with a given sum are one of the few sets that have it.",
    "region_counters": "A given count over a large region runs as a counter, cell by cell.",
    "tiny_groups": "Groups of one or two cells are told by each cell's neighbours.",
    "fixed_sets": "A found set that must equal a fixed one is replaced by it in all other rules.",
    "known_root": "Connectivity spreads from a place that the rules put in the set.",
    "narrow_choices": "What the givens alone rule out is never chosen.",
    "bounded_rays": "A ray is followed no further than the number that it is compared with.",
    "bounded_groups": "A group is followed no further than the number that its size is compared with.",
    "clauses": "A count over a few neighbours becomes plain clauses.",
    "pigeonholes": "As many distinct numbers as there are values use every value.",
}
"""Every optimisation, by the name that switches it off. None changes the answers."""

"""What can be asked of the compiler."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Options(NamedTuple):
    """`off` names the optimisations to leave out, and `open` the given grids that the solver is to choose.

    With `switches`, a rule holds only if `rule_on(I)` does, counting the genre's rules from 0, and asks nothing of a
    clue unless `clue_on(G, P)` does, counting the given grids from 0. Both are the solver's to choose. If
    the rules `stay_on`, only the clues are switched, and so the strategies that rest on other rules still apply.
    `lazy` says which rules the solver evaluates on candidate answers, in place of grounding them.
    """

    off: frozenset[str] = frozenset()
    open: frozenset[str] = frozenset()
    switches: bool = False
    stay_on: bool = False
    lazy: Literal["never", "costly", "always"] = "costly"

    def uses(self, name: str) -> bool:
        return name not in self.off

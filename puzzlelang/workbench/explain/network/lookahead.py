"""Follows many suppositions at once, and keeps its work for when the board has changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlelang.workbench.explain.network.terms import Atom, several
from puzzlelang.workbench.explain.network.worlds import Trail, Worlds


class Lookahead:
    """Each of the `atoms` is supposed in a world of its own. `layers[n]` has those worlds after n waves.

    What follows from a supposition still follows once the trail knows more. So a layer is never computed again: it
    takes the news from the one before it, and only the instances that see those news are revised.
    """

    def __init__(self, trail: Trail, atoms: Sequence[Atom]) -> None:
        self.trail, self.atoms = trail, atoms
        self.layers = [trail.supposing(atoms)]
        self._broken: list[int] = []  # for each layer, the worlds in which an instance is seen to break
        self._read = len(trail.log)

    def failures(self) -> Iterator[list[Atom]]:
        """The open atoms whose supposition fails in one wave, then in two, and so on while anything follows.

        If two instances disagree, it takes one more wave to notice. Nothing must be due on the trail.
        """
        self._catch_up()
        depth, every = 0, (1 << len(self.atoms)) - 1
        while True:
            layer = self.layers[depth]
            failed = (every & ~layer.live) | self._wave(depth)
            atoms = (self.atoms[world] for world in _members(failed))
            yield [atom for atom in atoms if self.trail.can[atom]]
            depth += 1
            following = self.layers[depth]
            if following is self.layers[-1] and following.live == layer.live and not following.due[False]:
                return

    def conflicts(self) -> dict[Atom, int]:
        """For each atom that has not failed, how many others lead to a value which it rules out."""
        last = self.layers[-1]
        opposed = [0] * len(self.atoms)
        for variable in self.trail.network.variables:
            masks = variable.possible(last.can, last.live)
            undecided = several(masks)
            if not undecided:
                continue
            for mask in masks:
                if taking := mask & ~undecided:
                    for world in _members(last.live & ~mask):
                        opposed[world] |= taking
        return {self.atoms[world]: opposed[world].bit_count() for world in _members(last.live)}

    def _catch_up(self) -> None:
        first, news = self.layers[0], self.trail.log[self._read :]
        self._read = len(self.trail.log)
        first.remove([(atom, first.live) for cause in news for atom in cause.atoms])
        first.settle()

    def _wave(self, depth: int) -> int:
        """Brings the next layer up to date with this one. Gives the worlds in which an instance breaks."""
        layer = self.layers[depth]
        broken, removals = layer.revise_due(free=False)
        if layer is self.layers[-1]:
            self.layers.append(Worlds(layer.network, list(layer.can), layer.live))
            self._broken.append(0)
        following = self.layers[depth + 1]
        following.live &= layer.live & ~broken
        pairs = enumerate(zip(layer.can, following.can, strict=True))
        removals += [(atom, gone) for atom, (now, then) in pairs if now != then and (gone := then & ~now)]
        following.remove(removals)
        following.settle()
        self._broken[depth] |= broken
        return self._broken[depth]


def _members(worlds: int) -> Iterator[int]:
    """The number of each world in a mask."""
    while worlds:
        lowest = worlds & -worlds
        yield lowest.bit_length() - 1
        worlds ^= lowest

"""Ground expressions, which say what values they can still take and pass a ban on a value down to their variables."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import Any

Atom = int
"""One candidate of one variable. A variable with two has an even atom and the next, so `atom ^ 1` is the other."""

Candidates = list[int]
"""For each atom, the worlds in which it is still open."""

Removals = list[tuple[Atom, int]]
NEVER, ALWAYS = 0, 1  # the atoms of the two constants


class Term:
    """`values` are those that it may take; a truth has False and True. Lists of masks run parallel to them."""

    values: tuple[Any, ...] = (False, True)
    parts: Sequence[Term] = ()

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        """For each value, those of the worlds in which it is not ruled out."""
        raise NotImplementedError

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        """Straight after `possible`: adds what must go, if each value is banned in those worlds."""

    def revise(self, can: Candidates, worlds: int, out: Removals) -> int:
        """Of a truth that must hold: gives the worlds in which it still can, and adds what it rules out in those."""
        if fine := self.possible(can, worlds)[True]:
            self.ban((fine, 0), can, out)
        return fine

    def occurrences(self) -> list[Variable]:
        """The variables that it reads, each as often as it does."""
        return [variable for part in self.parts for variable in part.occurrences()]

    def walk(self) -> Iterator[Term]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @cached_property
    def scope(self) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys(self.occurrences()))


class Constant(Term):
    def __init__(self, value: Hashable) -> None:
        self.values = (value,)

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        return [worlds]


class Variable(Term):
    """`topic` is what it stands for, which only its maker reads."""

    def __init__(self, first: Atom, values: Sequence[Any], topic: Any) -> None:
        self.values, self.topic = tuple(values), topic
        self.atoms = range(first, first + len(values))

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        return [mask & worlds for mask in can[self.atoms.start : self.atoms.stop]]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        out += compress(zip(self.atoms, banned, strict=True), banned)

    def occurrences(self) -> list[Variable]:
        return [self]

    @cached_property
    def literals(self) -> tuple[Literal, Literal]:
        return Literal(self, self.atoms[0]), Literal(self, self.atoms[1])


class Literal(Term):
    """A variable of two values takes the one of this atom."""

    def __init__(self, variable: Variable, atom: Atom) -> None:
        self.variable, self.atom = variable, atom

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        return [can[self.atom ^ 1] & worlds, can[self.atom] & worlds]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        if banned[0]:
            out.append((self.atom ^ 1, banned[0]))
        if banned[1]:
            out.append((self.atom, banned[1]))

    def occurrences(self) -> list[Variable]:
        return [self.variable]


class Conjunction(Term):
    """All the parts hold, or if `negated`, not all do."""

    def __init__(self, parts: Sequence[Term], negated: bool = False) -> None:
        self.parts, self.negated = parts, negated
        self._atoms = [part.atom for part in parts if isinstance(part, Literal)]
        self._others = [part for part in parts if not isinstance(part, Literal)]

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        true, once, twice = worlds, 0, 0
        for atom in self._atoms:
            true &= can[atom]
            false = can[atom ^ 1]
            twice |= once & false
            once |= false
        self._falses = []
        for part in self._others:
            false, holds = part.possible(can, worlds)
            true &= holds
            twice |= once & false
            once |= false
            self._falses.append(false)
        self._twice = twice
        return [true, once & worlds] if self.negated else [once & worlds, true]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        must_hold, must_fail = banned[self.negated], banned[not self.negated]
        must_fail &= ~self._twice  # only the last part that can fail has to
        if must_hold:
            out += [(atom ^ 1, mask) for atom in self._atoms if (mask := must_hold & can[atom ^ 1])]
        if must_fail:
            out += [(atom, mask) for atom in self._atoms if (mask := must_fail & can[atom ^ 1])]
        if must_hold or must_fail:
            for part, false in zip(self._others, self._falses, strict=True):
                part.ban((must_hold, must_fail & false), can, out)

    def revise(self, can: Candidates, worlds: int, out: Removals) -> int:
        """Most instances are plain clauses, and most revisions find two literals that may fail. That is made quick."""
        if self._others or not self.negated:
            return super().revise(can, worlds, out)
        once = twice = 0
        for atom in self._atoms:
            twice |= once & can[atom ^ 1]
            once |= can[atom ^ 1]
        if last := (once ^ twice) & worlds:
            out += [(atom, mask) for atom in self._atoms if (mask := last & can[atom ^ 1] & can[atom])]
        return once & worlds


class Image(Term):
    """A function of one term."""

    def __init__(self, source: Term, results: Sequence[Any]) -> None:
        self.parts, self.values = (source,), values_among(results)
        position = {value: index for index, value in enumerate(self.values)}
        self._targets = [position[result] for result in results]

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        masks = [0] * len(self.values)
        for target, mask in zip(self._targets, self.parts[0].possible(can, worlds), strict=True):
            masks[target] |= mask
        return masks

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        self.parts[0].ban([banned[target] for target in self._targets], can, out)


class Defines(Term):
    """A literal holds exactly if a truth does."""

    def __init__(self, literal: Literal, truth: Term) -> None:
        self.parts = (literal, truth)

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        (off, on), (false, true) = self.parts[0].possible(can, worlds), self.parts[1].possible(can, worlds)
        self._misfits = (off & ~false, on & ~true), (false & ~off, true & ~on)
        return [worlds, off & false | on & true]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        for part, (false, true) in zip(self.parts, self._misfits, strict=True):
            if false or true:
                part.ban((false & banned[0], true & banned[0]), can, out)


class Same(Term):
    """Two numbers both have a value, and it is the same."""

    def __init__(self, one: Term, other: Term) -> None:
        self.parts = (one, other)
        there = {value: index for index, value in enumerate(other.values) if value is not None}
        self._pairs = [(index, there[value]) for index, value in enumerate(one.values) if value in there]

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        self._masks = left, right = [part.possible(can, worlds) for part in self.parts]
        self._shared = [(i, j, both) for i, j in self._pairs if (both := left[i] & right[j])]
        self._open = several(left), several(right)
        equal = 0
        for _, _, both in self._shared:
            equal |= both
        return [worlds & (~equal | self._open[0] | self._open[1]), equal]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        equal, unequal = banned
        for side, part in enumerate(self.parts):
            against = unequal & ~self._open[1 - side]
            if equal or against:
                bans = [mask & equal for mask in self._masks[side]]
                for pair in self._shared:
                    bans[pair[side]] = bans[pair[side]] & ~pair[2] | pair[2] & against
                part.ban(bans, can, out)


class AllDifferent(Term):
    """No value repeats. It sees singles only, as a beginner does, and is never negated."""

    def __init__(self, parts: Sequence[Term]) -> None:
        self.parts = parts
        holders: dict[Any, list[tuple[int, int]]] = {}
        for item, part in enumerate(parts):
            for index, value in enumerate(part.values):
                holders.setdefault(value, []).append((item, index))
        self._uses_all = None not in holders and len(holders) == len(parts)
        self._holders = [each for value, each in holders.items() if value is not None]

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        self._masks = masks = [part.possible(can, worlds) for part in self.parts]
        self._fixed = fixed = [~several(each) for each in masks]
        self._tallies, fine = [], worlds
        for holders in self._holders:
            taken = once = twice = 0
            for item, index in holders:
                if mask := masks[item][index]:
                    sure = mask & fixed[item]
                    fine &= ~(taken & sure)
                    taken |= sure
                    twice |= once & mask
                    once |= mask
            fine &= once if self._uses_all else worlds
            self._tallies.append((taken & twice, once & ~twice & ~taken if self._uses_all else 0))
        return [worlds, fine]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        bans: dict[int, list[int]] = {}
        for holders, (taken, lone) in zip(self._holders, self._tallies, strict=True):
            if not (taken | lone) & banned[0]:
                continue
            for item, index in holders:
                mask = self._masks[item][index] & banned[0] & ~self._fixed[item]
                if mask & (taken | lone):
                    own = bans.setdefault(item, [0] * len(self._masks[item]))
                    own[index] |= mask & taken
                    if only_place := mask & lone:
                        for other in range(len(own)):
                            if other != index:
                                own[other] |= only_place
        for item, own in bans.items():
            self.parts[item].ban(own, can, out)

    def fault(self, can: Candidates) -> tuple[bool, Any]:
        """In a single world where it fails: whether a value has no place, or else stands twice, and that value."""
        left = [[v for v, mask in zip(part.values, part.possible(can, 1), strict=True) if mask] for part in self.parts]
        taken = [each[0] for each in left if len(each) == 1 and each[0] is not None]
        missing = [value for part in self.parts for value in part.values if not any(value in each for each in left)]
        repeated = [value for value in taken if taken.count(value) > 1]
        return (True, missing[0]) if missing and self._uses_all else (False, repeated[0] if repeated else "a number")


class OneOf(Term):
    """The literals that hold are those of one of the `ways`, each a list of their positions. It is never negated."""

    def __init__(self, literals: Sequence[Literal], ways: Sequence[Sequence[int]]) -> None:
        self.parts, self._atoms, self._ways = literals, [each.atom for each in literals], list(map(frozenset, ways))

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        sure = [(index, mask) for index, atom in enumerate(self._atoms) if (mask := worlds & ~can[atom ^ 1])]
        self._open, fine = [], 0
        for way in self._ways:
            fits = worlds
            for index in way:
                fits &= can[self._atoms[index]]
            if not fits:
                continue
            for index, mask in sure:
                if index not in way:
                    fits &= ~mask
            if fits:
                self._open.append((way, fits))
                fine |= fits
        return [worlds, fine]

    def ban(self, banned: Sequence[int], can: Candidates, out: Removals) -> None:
        for index, atom in enumerate(self._atoms):
            without = holding = 0
            if can[atom] & can[atom ^ 1] & banned[0]:
                for way, fits in self._open:
                    if index in way:
                        holding |= fits
                    else:
                        without |= fits
                out += [(atom, banned[0] & ~holding), (atom ^ 1, banned[0] & ~without)]


class Checked(Term):
    """A truth that is known only once all its variables are decided. `holds` takes their values."""

    def __init__(self, variables: Sequence[Variable], holds: Callable[[tuple[Any, ...]], bool]) -> None:
        self.parts, self._holds = variables, holds

    def possible(self, can: Candidates, worlds: int) -> list[int]:
        cases: list[tuple[tuple[Any, ...], int]] = [((), worlds)]
        for part in self.parts:
            masks = part.possible(can, worlds)
            fixed = ~several(masks)
            cases = [
                ((*values, value), both)
                for value, mask in zip(part.values, masks, strict=True)
                if mask & fixed
                for values, case in cases
                if (both := case & mask & fixed)
            ]
            if not cases:
                break
        masks = [worlds, worlds]
        for values, case in cases:
            masks[not self._holds(values)] &= ~case
        return masks


def several(masks: Sequence[int]) -> int:
    """The worlds that are in two or more of the masks."""
    once = twice = 0
    for mask in filter(None, masks):
        twice |= once & mask
        once |= mask
    return twice


def values_among(results: Sequence[Any]) -> tuple[Any, ...]:
    """The `values` of a term with these results."""
    return (False, True) if isinstance(results[0], bool) else tuple(dict.fromkeys(results))

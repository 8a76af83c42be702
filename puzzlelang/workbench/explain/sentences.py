"""Puts marks and clashes into words. It knows the library's words, and no genre."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from puzzlelang.board import places
from puzzlelang.board.places import Place
from puzzlelang.formats.wording import listed
from puzzlelang.workbench.explain.instances.sheet import Provenance, Sheet
from puzzlelang.workbench.explain.network.algebra import as_term
from puzzlelang.workbench.explain.network.graphs import Acyclic, Belonging, Connected, GroupSize
from puzzlelang.workbench.explain.network.terms import AllDifferent, Atom, Candidates, Variable
from puzzlelang.workbench.explain.network.worlds import RuleInstance
from puzzlelang.workbench.results import Spot

_MOST_NAMED = 8
_MOST_FACTS = 4  # that a clash cites
# What is said of a place that is not in the set, and of one that is.
_LIBRARY_SETS = {
    "visited": ("{} {is} off the {line}", "{} {is} on the {line}"),
    "turn": ("the {line} does not turn at {}", "the {line} turns at {}"),
    "straight": ("the {line} does not go straight through {}", "the {line} goes straight through {}"),
    "inside": ("{} {is} outside the {line}", "{} {is} inside the {line}"),
    "equal_links": ("the numbers differ across {}", "the numbers are equal across {}"),
}


class Wording:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.puzzle, self.board = sheet, sheet.puzzle, sheet.puzzle.board
        loops = any(node.called("loop") for rule in self.puzzle.genre.rules for node in rule.truth.walk())
        self.line = "loop" if loops else "line"

    def facts(self, gone: Iterable[Atom]) -> str:
        """`r1c1 and r1c2 are shaded, and r2c2 is not 4`, if just these candidates have gone."""
        ruled_out: dict[Variable, set[Atom]] = {}
        for atom in sorted(gone):
            ruled_out.setdefault(self.sheet.owners[atom], set()).add(atom)
        alike: dict[str, list[Place]] = {}
        for variable, atoms in ruled_out.items():
            alike.setdefault(self._pattern(variable, atoms), []).append(variable.topic.place)
        clauses = []
        for pattern, where in alike.items():
            worded = pattern.replace("{is}", "are" if len(where) > 1 else "is").replace("{line}", self.line)
            clauses.append(worded.replace("{}", self.places(where)))
        return ", and ".join(clauses) if len(clauses) < 3 else "; ".join(clauses)

    def places(self, where: Sequence[Place], most: int = _MOST_NAMED) -> str:
        names = [self.place(place) for place in sorted(where)]
        return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"], "and")

    def place(self, place: Place) -> str:
        sort = self.board.sort(place)
        if sort in places.ALL_LINKS:
            return "-".join(map(self.board.name, self.board.ends(place)))
        return ("" if sort in places.CELLS | places.LETTERS else "the ") + self.board.name(place)

    def clue(self, spot: Spot) -> str:
        """`the 6 at r6c5`, `the white at r1c1`."""
        name, place = spot
        given, clue = self.puzzle.genre.givens[name], self.puzzle.clues[name].get(place)
        symbols = {each.token: each.name.replace("_", " ") for each in given.symbols}
        shown = "clue" if clue is None else symbols.get(clue.symbol or "") or given.token(clue)
        cells = self.puzzle.figures.get(name, {}).get(place)
        return f"the {shown} at {self.place(cells[0] if cells else place)}"

    def because(self, instance: RuleInstance) -> str:
        """`by the 6 at r6c5`: the clause that says why a line of a chain holds."""
        if _is_line_degree(instance.source):
            return f"as the {self.line} cannot branch or end"
        return f"by {self._author(instance)}"

    def _author(self, instance: RuleInstance) -> str:
        """What a deduction is made by: a clue, or a rule at a place."""
        source = instance.source
        if source.clue:
            return self.clue(source.clue)
        if source.claim == "different":
            return self._unit(instance)
        if source.claim == "group":
            return f"the extent of {self._group(source.place)}"
        is_local = source.place and source.claim not in ("", "connected", "reaches")
        where = f" at {self._where(source)}" if is_local else ""
        if source.rule:
            return f"rule `{source.rule}`{where}"
        return f"the borders{where}" if where else "the marks"

    def clash(self, instance: RuleInstance, cases: Sequence[Candidates], needs: Collection[Atom]) -> str:
        """What would go wrong with an instance in each of some states, as one clause."""
        source, can = instance.source, cases[0]
        match source.claim:
            case "count" | "sum" | "degree" | "owner":
                if words := self._miscount(instance, cases):
                    return words
            case "connected" | "reaches":
                return self._cut_off(instance, cases)
            case "size":
                size = next(part for part in instance.truth.walk() if isinstance(part, GroupSize))
                faults = {"be too large" if size.is_overgrown(case) else "have too little room" for case in cases}
                return f"{self._group(source.place)} would {faults.pop() if len(faults) == 1 else 'be the wrong size'}"
            case "group":
                return f"{self._group(source.place)} would run into another, or past its size"
            case "rectangle":
                return f"no rectangle would fit {self._seed(source.place)}"
            case "inside":
                return f"inside and outside would not agree at {self._where(source)}"
            case "acyclic":
                graphs = (part for part in instance.truth.walk() if isinstance(part, Acyclic))
                looped = [point for each in graphs for point, mask in each.looped(can, 1).items() if mask]
                return "a loop would close" + (f" through {self.places(looped, 2)}" if looped else "")
            case "border":
                return f"a border would end at {self._where(source)}"
            case "different" if isinstance(instance.truth, AllDifferent):
                missing, value = instance.truth.fault(can)
                unit = self._unit(instance)
                return f"{unit} would have no place for {value}" if missing else f"{unit} would hold {value} twice"
        if instance.free:
            return f"there would be a contradiction: {self.facts(needs)}"
        variables = {self.sheet.owners[atom] for atom in needs}
        cited = f", as {self.facts(needs)}" if 0 < len(variables) <= _MOST_FACTS else ""
        if source.clue:
            return f"{self.clue(source.clue)} could not be met{cited}"
        where = f" at {self._where(source)}" if source.place else ""
        return f"rule `{source.rule}` would be broken" + (cited or where)

    def _miscount(self, instance: RuleInstance, cases: Sequence[Candidates]) -> str:
        source = instance.source
        bounds = [_sum_bounds(source.addends, can) for can in cases]
        least, most, target = min(low for low, _ in bounds), max(high for _, high in bounds), source.target or 0
        if source.claim == "owner":
            return f"{self._where(source)} would be in two groups" if least > 1 else self._unowned(source, cases[0])
        if _is_line_degree(source):
            fault = "branch" if least > 2 else "have a dead end" if most == 1 else "branch or end"
            return f"the {self.line} would {fault} at {self._where(source)}"
        verb = "come to" if source.claim == "sum" else "count"
        bound = f"at least {least}" if least > target else f"at most {most}" if most < target else ""
        if source.clue:
            return f"{self.clue(source.clue)} " + (f"would {verb} {bound}" if bound else "could not be met")
        return f"{self._author(instance)} would {verb} {bound}" if bound else ""

    def _unowned(self, source: Provenance, can: Candidates) -> str:
        """Why a place can be in no anchor's group."""
        groups = (each.truth for each in self.sheet.instances if isinstance(each.truth, Belonging))
        seeds = [self._seed(group.seed) for group in groups if group.is_linked_to(source.place, can)]
        if len(seeds) > 1:
            return f"{self._where(source)} would join {seeds[0]} to {seeds[1]}"
        if seeds:
            return f"{self._where(source)} would be joined to {seeds[0]}, whose group cannot take it"
        return f"{self._where(source)} would be out of reach of every clue that could take it"

    def _cut_off(self, instance: RuleInstance, cases: Sequence[Candidates]) -> str:
        source = instance.source
        connected = next((part for part in instance.truth.walk() if isinstance(part, Connected)), None)
        if connected is None or not (stranded := connected.stranded(cases[0])):
            return f"rule `{source.rule}` would be broken at {self._where(source)}"
        each_its_own = len(cases) > 1 and connected.stranded(cases[-1]) != stranded
        return f"{'each' if each_its_own else self.places(stranded, 2)} would be cut off, against rule `{source.rule}`"

    def _where(self, source: Provenance) -> str:
        place = source.place or 0
        cells = next((each[place] for each in self.puzzle.figures.values() if place in each), None)
        if cells:
            return f"the area from {self.place(cells[0])}"
        if place and self.board.sort(place) in places.OUTSIDE:
            return self.board.name(place).partition(" of ")[2]
        return self.place(place) if place else "some place"

    def _group(self, seed: Place) -> str:
        return f"the group of {self._seed(seed)}"

    def _seed(self, seed: Place) -> str:
        spot = next(((name, seed) for name, grid in self.puzzle.clues.items() if seed in grid), None)
        return self.clue(spot) if spot else self.place(seed)

    def _unit(self, instance: RuleInstance) -> str:
        """A row, a column, or an area by its first and last place."""
        where = sorted({variable.topic.place for variable in instance.truth.scope})
        if self.board.cells.issuperset(where):
            for axis, word in enumerate(("row", "column")):
                if len(lanes := {self.board.position(cell)[axis] for cell in where}) == 1:
                    return f"{word} {lanes.pop()}"
        return f"the area from {self.place(where[0])} to {self.place(where[-1])}"

    def _pattern(self, variable: Variable, gone: Collection[Atom]) -> str:
        """What is said of a variable, with {} for its place."""
        kind, name, _, detail = variable.topic
        left = [value for atom, value in zip(variable.atoms, variable.values, strict=True) if atom not in gone]
        unknown = self.puzzle.genre.unknowns.get(name) if kind == "grid" else None
        if kind == "group":
            return "{} {is} " + ("joined to " if left[0] else "not joined to ") + self._seed(detail)
        if kind == "value":
            return "{} {is} " + ("" if left[0] else "not ") + str(detail)
        if kind in ("named", "aid"):
            return _LIBRARY_SETS.get(name, ("{} {is} not in " + f"`{name}`", "{} {is} in " + f"`{name}`"))[left[0]]
        if unknown and unknown.form == "parts":
            return "there is no border across {}" if left[0] else "a border cuts {}"
        if unknown and unknown.form == "line":
            line = "the {line}" if name == "line" else f"`{name}`"
            uses = {(None,): "avoids {}", (2,): "uses {} twice", (None, 1): "uses {} at most once"}
            if len(variable.values) > 2:
                uses |= {(1,): "uses {} once", (None, 2): "uses {} twice or never"}
            if unknown.directed:
                uses = {(None,): "avoids {}", (1,): "runs forward along {}", (2,): "runs backward along {}"}
                uses |= {(None, 1): "does not run backward along {}", (None, 2): "does not run forward along {}"}
            return f"{line} {uses.get(tuple(left), 'uses {}')}"
        if unknown and unknown.form == "set":
            word = name.replace("_", " ")
            return "{} {is} " + (word if left[0] else f"not {word}")
        symbols = [each.name.replace("_", " ") for each in unknown.symbols] if unknown else []
        out = [value for value in variable.values if value not in left]
        verb, values = ("{is}", left) if len(left) <= max(len(out), 1) else ("{is} not", out)
        names = ["empty" if value is None else symbols[value] if symbols else str(value) for value in values]
        lead = "" if kind == "grid" and len(self.puzzle.genre.unknowns) == 1 else f"`{name}` at "
        return f"{lead}{{}} {verb} {_alternatives(names)}"


def _is_line_degree(source: Provenance) -> bool:
    """Whether the instance says that a line which enters a point leaves it again."""
    return source.claim == "degree" and source.target == 2 and not source.clue


def _alternatives(names: list[str]) -> str:
    """`1, 2 or 5`, and a long row of numbers as `4 to 9`."""
    if len(names) > 4 and all(map(str.isdigit, names)) and int(names[-1]) - int(names[0]) == len(names) - 1:
        return f"{names[0]} to {names[-1]}"
    return listed(names if len(names) <= _MOST_NAMED else [*names[: _MOST_NAMED - 1], "others"])


def _sum_bounds(addends: Iterable[Any], can: Candidates) -> tuple[int, int]:
    least = most = 0
    for term in map(as_term, addends):
        values = [value or 0 for value, mask in zip(term.values, term.possible(can, 1), strict=True) if mask] or [0]
        least, most = least + min(values), most + max(values)
    return least, most


def sentence(clause: str) -> str:
    """With a full stop, and a capital unless it begins with a cell's name."""
    return (clause if clause[1:2].isdigit() else clause[:1].upper() + clause[1:]) + "."

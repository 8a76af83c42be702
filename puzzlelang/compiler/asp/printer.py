"""How terms and literals are written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count

from puzzlelang.board import places
from puzzlelang.board.places import Kind
from puzzlelang.board.tiling import Tiling
from puzzlelang.compiler import logic, predicates
from puzzlelang.compiler.asp.statements import AspAtom, Phrase
from puzzlelang.compiler.logic import Formula
from puzzlelang.compiler.terms import Calc, Shift, Term, Var

_LETTERS = {"C": places.CELLS, "V": places.VERTICES, "L": places.ALL_LINKS, "E": places.ALL_EDGES}
_LETTERS |= {"R": places.FIGURES, "N": places.NUMBERS}

# Clingo rounds toward zero, and the language rounds down. `divisor` is 1 in place of 0, where a test drops the result.
_OPERATIONS = {
    "+": "({0}+{1})",
    "-": "({0}-{1})",
    "*": "({0}*{1})",
    "mod": "(({0}\\{1}+{1})\\{1})",
    "/": "(({0}-({0}\\{1}+{1})\\{1})/{1})",
    "divisor": "({0}+1/(|{0}|+1))",
    "abs": "|{0}|",
    "number": "{0}",
    "none": "#inf",
    "rows": "rows",
    "columns": "columns",
}


class Notation:
    """What the rules of one program share. It notes the `kinds` and the named `offsets` that they use."""

    def __init__(self, tiling: Tiling, wraps: bool, geometry: object) -> None:
        self.tiling, self.wraps, self.geometry = tiling, wraps, geometry
        self.kinds: dict[str, Kind] = {}
        self.offsets: dict[str, int] = {}

    def kind(self, kind: Kind) -> str:
        """The predicate for the places of a kind, which the board will define."""
        name = predicates.of_kind(kind)
        self.kinds[name] = kind
        return name

    def calc(self, op: str, *args: str) -> str:
        """An operation of arithmetic, or else one of the board's macros."""
        if op == "tuple":
            return f"({','.join(args)},)"
        return _OPERATIONS[op].format(*args) if op in _OPERATIONS else str(getattr(self.geometry, op)(*args))

    def shift(self, place: str, offset: int) -> str:
        """The place moved by an offset, as in `C+2*south+east_link`."""
        if self.wraps and offset:
            return f"({self.calc('wrapped', place, str(offset))})"
        for times, name, each in self.tiling.spell(offset):
            if name:
                self.offsets[name] = each
            place += f"{each:+}" if not name else {1: "+", -1: "-"}.get(times, f"{times:+}*") + name
        return place


class Printer:
    """Writes the parts of one rule. A variable that has no name yet gets one that is not `taken`."""

    def __init__(self, notation: Notation, names: Mapping[Var, str], taken: Iterable[str] = ()) -> None:
        self.notation, self.names = notation, dict(names)
        self.taken = {*taken, *names.values()}

    def term(self, term: Term) -> str:
        match term:
            case Var():
                return self.names.get(term) or self._christen(term)
            case Shift(base, offset):
                return self.notation.shift(self.term(base), offset)
            case Calc(op, args):
                return self.notation.calc(op, *map(self._operand, args))
        return f"({term})" if term < 0 else str(term)

    def literal(self, literal: Formula) -> Phrase:
        match literal:
            case logic.Atom(name, args):
                return (AspAtom(name, tuple(map(self.term, args))),)
            case logic.In(kind, term):
                return (AspAtom(self.notation.kind(kind), (self.term(term),)),)
            case logic.Not(logic.Not(inner)):
                return ("not not ", *self.literal(inner))
            case logic.Not(inner):
                return ("not ", *self.literal(inner))
            case logic.Test(op, left, right):
                return (f"{self.term(left)} {op} {self.term(right)}",)
            case logic.Between(term, low, high):
                return (f"{self.term(term)} = {self.term(low)}..{self.term(high)}",)
        assert isinstance(literal, logic.Aggregate)
        elements = _joined("; ", map(self._element, literal.elements))
        return (f"#{literal.function} {{ ", *elements, f" }} {literal.op} {self.term(literal.bound)}")

    def _element(self, element: logic.Element) -> Phrase:
        key = ",".join(map(self.term, element.key))
        return (f"{key} : ", *(_joined(", ", map(self.literal, logic.conjuncts(element.body))) or ["#true"]))

    def _operand(self, term: Term) -> str:
        return f"({self.term(term)})" if isinstance(term, Shift) else self.term(term)

    def _christen(self, var: Var) -> str:
        word = var.name.capitalize() if var.name.isascii() and var.name.isalpha() else ""
        stem = word or next((letter for letter, kind in _LETTERS.items() if var.kind <= kind), "P")
        options = (f"{stem}{number}" if number > 1 else stem for number in count(1))
        self.names[var] = name = next(name for name in options if name not in self.taken)
        self.taken.add(name)
        return name


def _joined(separator: str, phrases: Iterable[Phrase]) -> list[str | AspAtom]:
    return [piece for phrase in phrases for piece in (separator, *phrase)][1:]

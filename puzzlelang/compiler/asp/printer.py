"""How terms and literals are written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count

from puzzlelang.board import places
from puzzlelang.board.places import LAYER, STRIDE, Kind
from puzzlelang.compiler import logic, predicates
from puzzlelang.compiler.asp.statements import Atom, Phrase
from puzzlelang.compiler.logic import Formula
from puzzlelang.compiler.terms import Calc, Shift, Term, Var

_LETTERS = {"C": places.CELLS, "V": places.VERTICES, "L": places.ALL_LINKS, "E": places.ALL_EDGES}
_LETTERS |= {"R": places.FIGURES, "N": places.NUMBERS}
_LAYERS = {0: "half", 1: "link", -1: "end"}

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

    def __init__(self, wraps: bool, geometry: object) -> None:
        self.wraps, self.geometry = wraps, geometry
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
        layers, dy, dx = places.split(offset)
        if self.wraps and offset:
            return f"({self.calc('wrapped', place, layers, dy, dx)})"  # type: ignore[arg-type]
        (rows, y), (columns, x) = _halves(dy), _halves(dx)
        whole = {"south" if dy > 0 else "north": (rows, 2 * _sign(dy) * STRIDE)}
        whole["east" if dx > 0 else "west"] = columns, 2 * _sign(dx)
        for name, (steps, step) in whole.items():
            if steps:
                place += f"+{self._named(name, step)}" if steps == 1 else f"+{steps}*{self._named(name, step)}"
        if layers or y or x:
            way = ("north", "", "south")[y + 1] + ("west", "", "east")[x + 1] or "same"
            layer = _LAYERS.get(layers) or f"{'link' if layers > 0 else 'end'}{abs(layers)}"
            place += "+" + self._named(f"{way}_{layer}", layers * LAYER + y * STRIDE + x)
        return place

    def _named(self, name: str, offset: int) -> str:
        self.offsets[name] = offset
        return name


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
                return (Atom(name, tuple(map(self.term, args))),)
            case logic.In(kind, term):
                return (Atom(self.notation.kind(kind), (self.term(term),)),)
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


def _joined(separator: str, phrases: Iterable[Phrase]) -> list[str | Atom]:
    return [piece for phrase in phrases for piece in (separator, *phrase)][1:]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _halves(steps: int) -> tuple[int, int]:
    """Steps of the lattice as a number of whole cells, and the half that is left."""
    return abs(steps) // 2, _sign(steps) * (steps % 2)

"""Checks expressions: resolves their names, writes out definitions, and gives typed trees."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from puzzlelang.checker import branches, calls, grids, operators, primitives, values
from puzzlelang.checker.arguments import Argument
from puzzlelang.checker.calls import primitive_value, usage, wrong_count
from puzzlelang.checker.counterparts import NoMeaning, lacks_primitive, missing_word
from puzzlelang.checker.faults import Consequence
from puzzlelang.checker.inheritance import Assembly, is_word
from puzzlelang.checker.library import Signature
from puzzlelang.checker.referents import Referent, Role
from puzzlelang.checker.values import Branch, Collection, Function, Grid, Sequence, Value
from puzzlelang.diagnostics import LimitError, PuzzlelangError, Span, did_you_mean
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node
from puzzlelang.model.genre import Given, Unknown
from puzzlelang.model.nodes import Origin
from puzzlelang.support.limits import MAX_DEPTH, MAX_EXPANSION, MAX_NUMBER
from puzzlelang.syntax import nodes

_OPERATOR_WORDS = {"within": "contained", "across": "_across"}
_GUESSES = {  # what designers write for words that the language spells otherwise
    **dict.fromkeys(("size", "length", "len", "area", "number_of"), "`count(...)` gives a size"),
    **dict.fromkeys(("up", "down"), "the directions are `north`, `east`, `south` and `west`"),
    **dict.fromkeys(("all", "any"), "write `for each ...:`, or `some(...)`"),
    **dict.fromkeys(("grid", "board"), "the whole board is `cells`"),
    "unshaded": "write `not shaded`",
    "regions": "declare them: `given regions: regions`",
}


@dataclass(frozen=True)
class Scope:
    """The parameters and loop variables in sight. The library's own definitions do not see the genre's names."""

    variables: Mapping[str, Referent] = field(default_factory=dict)
    in_library: bool = False


class Checker:
    """`grid` gives a grid's checked declaration; `words` are further built-in words that depend on the genre."""

    def __init__(self, assembly: Assembly, grid: Callable[[str], Given | Unknown], words: dict[str, Function]) -> None:
        self.assembly, self.grid, self.words = assembly, grid, words
        self.used: set[nodes.Let] = set()
        self._symbol_grids = assembly.symbols()
        self.referents: dict[Span, Referent] = {}
        self._own_words, self._library_words = _by_name(assembly.lets), _by_name(assembly.vocabulary)
        self._results: dict[tuple[nodes.Let, tuple[Value, ...]], tuple[Value, bool]] = {}
        self._open: list[nodes.Name] = []  # the definitions and grids that are being checked, outermost first
        self._departures = 0  # calls of library words that were replaced, or that rest on one that was
        # What counts toward the limits:
        self._steps = 0  # expressions checked
        self._depth = 0  # expressions being checked, one within the other
        self._total = 0  # operations in the trees of all whole statements
        self._made = 0  # operations that words have made beyond their operands, as one word may make a large tree
        self._operands = 0  # operations in the operands of the expression being checked

    def check(self, expression: nodes.Expression, scope: Scope) -> Argument:
        self._steps += 1
        self._depth += 1
        siblings, self._operands = self._operands, 0
        try:
            self._within_limits(self._steps, self._depth, expression.span)
            value = self._value(expression, scope)
        finally:
            self._depth -= 1
        operands, self._operands = self._operands, siblings
        if isinstance(value, Node):
            if not (value.span or scope.in_library or isinstance(value, ex.Var)):
                value = value.noting(span=expression.span)
            self._operands += value.size
            self._made += 0 if isinstance(expression, nodes.Name) else max(0, value.size - operands)
            self._within_limits(value.size, value.depth, expression.span)
            self._total += 0 if self._depth else value.size
            self._within_limits(max(self._total, self._made), 0, expression.span)
        elif isinstance(value, Sequence):
            self._steps += len(value.strands) - 1
        return Argument(value, expression.span)

    def apply(self, name: str, args: list[Argument], span: Span) -> Argument:
        """Calls a word of the library, as replaced, or a built-in one."""
        if name not in self._library_words and isinstance(built_in := self._built_in(name), Function):
            return Argument(built_in.call(args, span), span)
        return Argument(self._call_definition(self._library_words[name][len(args)], args, span), span)

    def binding(self, scope: Scope, name: nodes.Name, value: Value) -> Scope:
        """The scope with one more variable."""
        referent = Referent(name.text, "variable", name.span, value)
        if not scope.in_library:
            self.referents.setdefault(name.span, referent)
        return Scope({**scope.variables, name.text: referent}, scope.in_library)

    def is_open(self, name: nodes.Name) -> bool:
        """Whether what the name declares is being checked."""
        return name in self._open

    @contextmanager
    def defining(self, name: nodes.Name) -> Iterator[None]:
        if name in self._open:
            circle = " → ".join(each.text for each in [*self._open[self._open.index(name) :], name])
            hint = "say what it is without leading back to it"
            raise PuzzlelangError(f"`{name.text}` is defined by itself: {circle}", name.span, hint).coded("circular")
        self._open.append(name)
        try:
            yield
        finally:
            self._open.pop()

    def _within_limits(self, size: int, depth: int, span: Span) -> None:
        if size > MAX_EXPANSION:
            raise LimitError(f"written out, the definitions come to more than {MAX_EXPANSION} operations", span)
        if depth > MAX_DEPTH:
            raise LimitError(f"written out, the operations are nested more than {MAX_DEPTH} deep", span)

    def _value(self, expression: nodes.Expression, scope: Scope) -> Value:
        match expression:
            case nodes.Number(value=value):
                return build.number(value)
            case nodes.Text(text=text):
                return text
            case nodes.Name():
                return self._name(expression, scope, bare=True)
            case nodes.Bracket(inner=inner):
                return self.check(inner, scope).value
            case nodes.Braces(items=items):
                return branches.in_braces([self.check(item, scope) for item in items])
            case nodes.Call(name=name, args=args):
                callee = Argument(self._name(name, scope, bare=False), name.span)
                return calls.call(callee, name, [self.check(arg, scope) for arg in args], expression.span)
            case nodes.Implied(word=word, args=args):
                return self.apply(word, [self.check(arg, scope) for arg in args], expression.span).value
            case nodes.Prefix(operator=operator, operand=operand):
                return operators.prefix(operator, self.check(operand, scope))
            case nodes.Chain():
                return self._chain(expression, scope)
            case nodes.ListMatch(shown=shown, measured=measured, any_order=any_order):
                return operators.list_match(self.check(shown, scope), self.check(measured, scope), any_order)
            case nodes.Conditional(condition=condition, then=then, otherwise=otherwise):
                truth = self.check(condition, scope).truth()
                chosen = self.check(then, scope)
                return operators.conditional(truth, chosen, self.check(otherwise, scope) if otherwise else None)
        assert isinstance(expression, nodes.Loop)
        return self._loop(expression, scope)

    def _chain(self, chain: nodes.Chain, scope: Scope) -> Value:
        operators.check_one_reading(chain)
        left, *rest = (self.check(operand, scope) for operand in chain.operands)
        if (word := chain.operators[0].text) in ("and", "or"):
            if not left.is_truth and not left.is_number:
                raise left.misfit("a statement", f"`{'&' if word == 'and' else '+'}` joins sets")
            return (build.conjunction if word == "and" else build.disjunction)(*(x.truth() for x in (left, *rest)))
        for operator, right in zip(chain.operators, rest, strict=True):
            if word := _OPERATOR_WORDS.get(operator.text, ""):
                left = self.apply(word, [left, right], chain.span)
                continue
            left = Argument(operators.infix(operator.text, left, right), chain.span)
            if isinstance(node := left.value, Node):
                self._within_limits(node.size, node.depth, chain.span)
                if isinstance(node, ex.Int) and abs(node.value) > MAX_NUMBER:
                    raise PuzzlelangError("this number is too large", chain.span, f"numbers go up to {MAX_NUMBER}")
        return self._metered(left.value, chain.span) if isinstance(left.value, Collection) else left.value

    def _metered(self, collection: Collection, span: Span) -> Collection:
        """A sum of collections is written out only when it is used, and counts toward the limit each time."""

        def written_out() -> list[Branch]:
            found = collection.branches()
            self._steps += sum(1 + len(each.clauses) for each in found)
            self._within_limits(self._steps, 0, span)
            return found

        return Collection(written_out)

    def _name(self, name: nodes.Name, scope: Scope, bare: bool) -> Value:
        referent = self._resolve(name, scope, bare)
        if not scope.in_library:
            self.referents.setdefault(name.span, referent)
        assert referent.value is not None
        return referent.value

    def _resolve(self, name: nodes.Name, scope: Scope, bare: bool) -> Referent:
        """The nearest meaning wins: a variable, then the genre's own, the library's, and the built-in one."""
        text, assembly = name.text, self.assembly
        if text in scope.variables:
            return scope.variables[text]
        own = not scope.in_library and assembly.sees_own(name)
        if own and text in assembly.faults.lost:
            raise Consequence
        if own and (declared := assembly.grids.get(text)):
            role: Role = "given" if isinstance(declared, nodes.Given) else "unknown"
            return Referent(text, role, declared.name.span, Grid(self.grid(text)))
        if own and text in self._symbol_grids:
            grid, declaration = self._symbol_grids[text]
            return Referent(text, "symbol", declaration.span, grids.named_symbol(self.grid(grid), text))
        lets, fixed = self._definitions(text, own), self._built_in(text)
        if bare and 0 in lets:
            return self._defined(lets[0], self._call_definition(lets[0], [], name.span))
        if fixed is not None and (not lets or (bare and not isinstance(fixed, Function))):
            return Referent(text, "primitive", None, fixed)
        if not lets:
            raise self._unknown(name, scope)

        def call(args: list[Argument], span: Span) -> Value:
            if let := lets.get(len(args)):
                self.referents.update({} if scope.in_library else {name.span: self._defined(let, None)})
                return self._call_definition(let, args, span)
            if isinstance(fixed, Function):
                self.referents.update({} if scope.in_library else {name.span: Referent(text, "primitive", None)})
                return fixed.call(args, span)
            forms = [usage(text, [each.text for each in let.parameters]) for let in lets.values()]
            raise wrong_count(text, len(args), span, forms)

        return self._defined(next(iter(lets.values())), Function(text, call))

    def _definitions(self, name: str, own: bool) -> dict[int, nodes.Let]:
        """By their number of parameters."""
        return self._library_words.get(name, {}) | (self._own_words.get(name, {}) if own else {})

    def _defined(self, let: nodes.Let, value: Value | None) -> Referent:
        return Referent(let.name.text, "library" if self._is_standard(let) else "definition", let.name.span, value)

    def _is_standard(self, let: nodes.Let) -> bool:
        return self.assembly.library.get((let.name.text, len(let.parameters))) is let

    def _built_in(self, name: str) -> Value | None:
        word, tiling = primitives.PRIMITIVES.get(name), self.assembly.tiling
        if name in self.words or word is None or lacks_primitive(tiling, name):
            return self.words.get(name)
        return primitive_value(name, word, tiling, self.assembly.has_holes)

    def _unknown(self, name: nodes.Name, scope: Scope) -> PuzzlelangError:
        text = name.text
        if is_word(text):
            return missing_word(text, self.assembly.tiling, name.span)
        declared = {key: grid.name for key, grid in self.assembly.grids.items()}
        declared |= {key: where for key, (_, where) in self._symbol_grids.items()}
        declared |= {let.name.text: let.name for let in self.assembly.lets.values()}
        known = [*scope.variables, *declared, *self._library_words, *self.words, *primitives.PRIMITIVES]
        otherwise = "declare it with `given`, `find` or `let`" if len(text) > 1 else f"is `for each {text} in` missing?"
        hint = _GUESSES.get(text) or did_you_mean(text, (word for word in known if word[0] != "_"), otherwise)
        if text in self.assembly.rules and "?" not in hint:
            hint = "that is a rule's name; to share a statement between rules, name it with `let`"
        notes = tuple((where.span, "declared here") for key, where in declared.items() if f"`{key}`?" in hint)
        return PuzzlelangError(f"nothing is called `{text}`", name.span, hint, notes).coded("unknown-name")

    def _call_definition(self, let: nodes.Let, args: list[Argument], span: Span) -> Value:
        key = (let, tuple(arg.value for arg in args))
        if key not in self._results:
            self._results[key] = self._expand(let, args, span)
        value, standard = self._results[key]
        self._departures += not standard and let in self._library_words.get(let.name.text, {}).values()
        return value

    def _expand(self, let: nodes.Let, args: list[Argument], span: Span) -> tuple[Value, bool]:
        """The definition's value, and whether it is the library's own through and through."""
        name = let.name.text
        in_library = self._is_standard(let)
        scope = Scope(in_library=in_library)
        for parameter, arg in zip(let.parameters, args, strict=True):
            scope = self.binding(scope, parameter, arg.value)
        departures = self._departures
        self.used.add(let)
        try:
            with self.defining(let.name):
                value = self.check(let.body, scope).value
        except PuzzlelangError as error:
            raise (_at_call(error, let, args, span) if in_library else _used_at(error, args, span)) from None
        standard = in_library and departures == self._departures
        if isinstance(value, Node) and not isinstance(value, ex.Var | ex.Spot | ex.Int | ex.Bool):
            origin = Origin(name, tuple(node for arg in args if (node := _as_node(arg))), standard)
            value = value.noting(origins=(*value.origins, origin))
        return value, standard

    def _loop(self, loop: nodes.Loop, scope: Scope) -> Value:
        opened = self._open.copy()

        def written_out() -> list[Branch]:
            """Whoever uses the collection may be in the midst of a word that also stands in it. That is no circle."""
            outer, self._open = self._open, opened
            try:
                return bind_all()
            finally:
                self._open = outer

        def bind_all() -> list[Branch]:
            found = []
            for outer, inner_scope in self._bind(loop.binders, Branch((), ""), scope):
                self._steps += 10  # about what a branch comes to
                conditions = (self.check(loop.condition, inner_scope).truth(),) if loop.condition else ()
                found.append(Branch(outer.clauses + conditions, self.check(loop.body, inner_scope).value, outer.order))
            return found

        written = written_out()
        items = [Argument(each.item, loop.body.span) for each in written]
        if loop.purpose != "gather":
            flip = build.negation if loop.purpose == "some" else lambda truth: truth
            truths = (build.branch(each.clauses, flip(item.truth())) for each, item in zip(written, items, strict=True))
            return flip(build.for_all(truths))
        if items and all(item.is_place for item in items):
            return build.join(
                *(branches.gathered_places(each, item.set()) for each, item in zip(written, items, strict=True))
            )
        for item in items:
            if item.is_truth:
                raise item.misfit("a place, a set or a number", "for a statement, write `for each ...:` before it")
        return Collection(written_out)

    def _bind(self, binders: tuple[nodes.Binder, ...], outer: Branch, scope: Scope) -> Iterator[tuple[Branch, Scope]]:
        if not binders:
            yield outer, scope
            return
        binder = binders[0]
        if len(binder.names) > 2 or (binder.adjacent and len(binder.names) != 2):
            raise PuzzlelangError("two names make a pair", binder.names[-1].span, "as in `for each adjacent a, b in`")
        for name in binder.names:
            taken = name.text in scope.variables or (not scope.in_library and name.text in self.assembly.grids)
            if taken or [each.text for each in binder.names].count(name.text) > 1:
                raise PuzzlelangError(f"`{name.text}` already means something here", name.span, "pick another name")
        domain = self.check(binder.domain, scope)
        is_pair = len(binder.names) == 2
        choices = self._pairs(domain, binder.adjacent) if is_pair else ([b] for b in domain.collection().branches())
        for chosen in choices:
            clauses, inner = outer.clauses, scope
            for name, each in zip(binder.names, chosen, strict=True):
                clauses += branches.named(each.clauses, name.text)
                inner = self.binding(inner, name, each.item)
            order = chosen[0].order if not outer.variables and len(chosen) == 1 else None
            yield from self._bind(binders[1:], Branch(clauses, "", order), inner)

    def _pairs(self, domain: Argument, adjacent: bool) -> Iterator[list[Branch]]:
        """Every two different members, in both orders."""
        collection = domain.collection()
        for i, one in enumerate(collection.branches()):
            for j, other in enumerate(collection.branches()):
                twins = zip(one.variables, map(branches.stands_for, other.binders), strict=False)
                same = build.conjunction(*(build.subset(build.single(var), twin) for var, twin in twins))
                tests = [build.negation(same)] if i == j else []
                if adjacent:
                    beside = self.apply("neighbours", [domain.having(one.item)], domain.span)
                    other = branches.meeting(other, domain.having(other.item).area(), beside.area())
                yield [one, replace(other, clauses=(*other.clauses, *tests))]


def _as_node(arg: Argument) -> Node | None:
    if isinstance(arg.value, Node):
        return arg.value
    try:
        return arg.set()
    except PuzzlelangError:
        return None


def _at_call(error: PuzzlelangError, let: nodes.Let, args: list[Argument], span: Span) -> PuzzlelangError:
    """An error inside the library, moved to the line that called it."""
    if not (error.span and error.span.file.startswith("library/")):
        return error
    if isinstance(error, LimitError):
        return LimitError(error.message, span)
    if isinstance(error, NoMeaning):
        inner = span.file.startswith("library/")
        return NoMeaning(error.message if inner else f"in `{let.name.text}`, {error.message}", span, error.hint)
    form = usage(let.name.text, [parameter.text for parameter in let.parameters])
    given = " and ".join(values.describe(arg.value) for arg in args)
    notes = error.notes or ((error.span, error.message),)
    return PuzzlelangError(f"`{let.name.text}` cannot take {given}", span, f"it is {form}", notes)


def _used_at(error: PuzzlelangError, args: list[Argument], span: Span) -> PuzzlelangError:
    """An error inside the genre's own definition may lie in what it was given, so the call is shown too."""
    if args and not error.notes and not isinstance(error, LimitError):
        given = " and ".join(values.describe(arg.value) for arg in args)
        note = span, f"given {given} here"
        return PuzzlelangError(error.message, error.span, error.hint, (note,)).coded(error.code)
    return error


def _by_name(lets: Mapping[Signature, nodes.Let]) -> dict[str, dict[int, nodes.Let]]:
    table: dict[str, dict[int, nodes.Let]] = {}
    for (name, arity), let in lets.items():
        table.setdefault(name, {})[arity] = let
    return table

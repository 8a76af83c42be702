"""Rewrites statements about groups into statements about keys, of which each group has one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from puzzlelang.analysis.normal_form import normal
from puzzlelang.analysis.statements import Grouping, as_each, as_group, lies_in, member, only_through
from puzzlelang.compiler.lower.nodes import Only
from puzzlelang.compiler.plan import Plan
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.model.expressions import Node


@dataclass(frozen=True)
class Owners:
    """Each group is the `cells` of one of the `keys`; or of several, if keys may `repeat`.

    `shortcut` gives a simpler node for one that speaks of a key's cells, or else that node. The sets that are known to
    lie in the area are `inside`.
    """

    grouping: Grouping
    keys: Node
    cells: Callable[[Node], Node]
    shortcut: Callable[[Node, Node], Node] = lambda node, key: node
    inside: tuple[Node, ...] = ()
    repeat: bool = False

    def rewritten(self, truth: Node) -> Node:
        return normal(self._visit(truth, counts=False))

    def _visit(self, node: Node, counts: bool) -> Node:
        """From the root down, as a binder tells what its variable stands for. `counts` says that repeats matter."""
        match node:
            case ex.Count(ex.Leaders() as leaders) if leaders == self.grouping.leaders and not self.repeat:
                return ex.Count(self.keys)
            case ex.Count(ex.Where(area, var, condition)) if area == self.grouping.leaders and not self.repeat:
                key = ex.variable(self.keys.kind)
                node = ex.Count(ex.Where(self.keys, key, self.keyed(condition, var, key)))
            case ex.Lists(order=Node()):  # its first variable must stay the one that runs along the track
                return node
            case ex.Branch() if not (counts and self.repeat):
                node = self._branch(node)
        counts = counts if isinstance(node, ex.Bag) else not isinstance(node, ex.All | ex.Union | ex.Max)
        return node.with_children(lambda child: self._visit(child, counts))

    def _branch(self, branch: ex.Branch) -> Node:
        grouping, tree = self.grouping, branch
        binders = [each for each in branch.binders if self._is_inside(each.area) and self._asks_about(branch, each.var)]
        members = [each for each in binders if each.area != grouping.leaders and not self._is_key(each.area)]
        for var in (binder.var for binder in binders):
            binder = next(each for each in tree.binders if each.var == var)
            index, key = tree.clauses.index(binder), ex.variable(self.keys.kind, var.name)
            rest: Node = build.branch(tree.clauses[index + 1 :], tree.item)
            if binder.area == grouping.leaders:
                clauses, rest = [ex.In(key, self.keys)], self.keyed(rest, var, key)
            elif self._is_key(binder.area):
                clauses, rest = [binder], self.keyed(rest, var, var)
            elif len(members) > 1:  # else each pair of places would be tried with each pair of keys
                clauses, rest = [binder], rest if self.repeat else self._by_attributes(rest, var)
            else:
                clauses = [ex.In(key, self.keys), ex.In(var, build.meet(binder.area, self.cells(key)))]
                rest = self.keyed(rest, var, key, stands_in=False)
            assert isinstance(rest, ex.Branch)
            tree = build.branch([*tree.clauses[:index], *clauses, *rest.clauses], rest.item)
        return tree

    def _asks_about(self, tree: Node, var: ex.Var) -> bool:
        return ex.In(var, self.grouping.leaders) in tree.children or self.grouping.of(var) in tree.walk()

    def _is_inside(self, area: Node) -> bool:
        return any(lies_in(area, whole) for whole in (self.grouping.area, *self.inside))

    def _is_key(self, area: Node) -> bool:
        return area.kind == self.keys.kind and lies_in(area, self.keys)

    def keyed(self, tree: Node, var: Node, key: Node, stands_in: bool = True) -> Node:
        """The tree with the key's cells for the variable's group. If it `stands_in`, the variable goes."""
        group, cells = self.grouping.of(var), self.cells(key)

        def in_this_group(node: Node) -> Node:
            """That the variable is in another's group, said the other way round."""
            match node:
                case ex.Some(ex.Meet([ex.Single(place), other])) if place == var and stands_in and var != key:
                    if (found := as_group(other)) and found[0] == self.grouping:
                        return member(found[1], group)
                    return self._same_key(other, key) or node
            return node

        turned = tree.rewrite(in_this_group).substitute(group, cells)
        return turned.rewrite(lambda node: self.shortcut(node, key) if key in node.free else node)

    def _same_key(self, cells: Node, key: Node) -> Node | None:
        for other in cells.free:
            if other.kind == key.kind and cells == self.cells(other):
                if self.repeat:
                    return member(key, cells)
                return ex.Compare("=", key, other) if key.form == "number" else member(key, build.single(other))
        return None

    def _by_attributes(self, node: Node, var: Node) -> Node:
        """The tree with each number or truth that only a place's group settles looked up at that place."""
        if node.free == {var} and node.form in ("number", "truth") and only_through(var, node, self.grouping):
            key = ex.variable(self.keys.kind)
            clauses, value = [ex.In(key, self.keys), member(var, self.cells(key))], self.keyed(node, var, key)
            if node.form == "number":
                return Only(build.bag([build.branch(clauses, value)]))
            return build.negation(build.for_all([build.branch(clauses, build.negation(value))]))
        return node.with_children(lambda child: self._by_attributes(child, var)) if var in node.free else node


def filters(plan: Plan, grouping: Grouping, domain: Node) -> dict[Node, tuple[ex.Var, Node]]:
    """The conjuncts over a domain that a group's cells and the puzzle settle, each with its variable and its claim."""
    found = {}
    for truth in plan.truths():
        if (each := as_each(truth)) and each.area == domain and (group := grouping.of(each.var)) in each.rest.walk():
            is_settled = plan.lowering.is_fixed(each.rest.substitute(group, build.empty(group.kind)))
            # A lone `?` has no value, so a claim about it would never hold.
            if is_settled and not any(number.grid in plan.lowering.lone for number in truth.find(ex.Read)):
                found[truth] = each.var, each.rest
    return found

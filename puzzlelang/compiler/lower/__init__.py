"""From the typed tree to logic: one function for each operation, in the module for its type."""

from puzzlelang.compiler.lower import groups, numbers, routes, sets, shapes, tracks, truths
from puzzlelang.compiler.lower.scope import Lowering, Scope

__all__ = ["Lowering", "Scope", "groups", "numbers", "routes", "sets", "shapes", "tracks", "truths"]

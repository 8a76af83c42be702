"""Lazy rules: rules that are never grounded. They are evaluated on each candidate answer, and its faults forbidden."""

from puzzlelang.solver.lazy.propagator import Propagator

__all__ = ["Propagator"]

"""Every stage from a checked genre to its program, and every optimisation by the name that switches it off."""

from __future__ import annotations

from contextvars import copy_context

from puzzlelang.compiler import logic, units
from puzzlelang.compiler.lower import Lowering
from puzzlelang.compiler.options import Options
from puzzlelang.compiler.plan import first_plan
from puzzlelang.compiler.program import Program
from puzzlelang.compiler.strategies.anchors import anchored_groups
from puzzlelang.compiler.strategies.boxes import sized_rectangles
from puzzlelang.compiler.strategies.counters import region_counters
from puzzlelang.compiler.strategies.covers import covered_groups
from puzzlelang.compiler.strategies.distinct import distinct_sets
from puzzlelang.compiler.strategies.equalities import fixed_sets
from puzzlelang.compiler.strategies.floods import any_member, shared_floods, small_groups
from puzzlelang.compiler.strategies.labels import labelled_groups
from puzzlelang.compiler.strategies.lazy import lazy_rules
from puzzlelang.compiler.strategies.neighbours import local_groups
from puzzlelang.compiler.strategies.pieces import listed_pieces
from puzzlelang.compiler.strategies.placements import listed_groups
from puzzlelang.compiler.strategies.planarity import uncrossed_colours
from puzzlelang.compiler.strategies.questions import lone_questions
from puzzlelang.compiler.strategies.rays import shared_rays
from puzzlelang.compiler.strategies.runs import placed_runs
from puzzlelang.compiler.strategies.sizes import sized_groups
from puzzlelang.compiler.strategies.sums import listed_sums
from puzzlelang.compiler.writer import write
from puzzlelang.model.genre import Genre

STRATEGIES = (
    lone_questions,
    uncrossed_colours,
    small_groups,
    sized_groups,
    listed_pieces,
    labelled_groups,
    local_groups,
    listed_groups,
    anchored_groups,
    sized_rectangles,
    covered_groups,
    placed_runs,
    region_counters,
    listed_sums,
    distinct_sets,
    any_member,
    shared_floods,
    shared_rays,
    fixed_sets,
)
"""Each takes a plan and gives another, in this order. None changes the answers."""

REFINEMENTS = (
    "listed_rectangles",
    "known_root",
    "narrow_choices",
    "bounded_rays",
    "bounded_groups",
    "clauses",
)
"""The optimisations that act within a strategy or during lowering."""

OPTIMISATIONS = (*(strategy.__name__ for strategy in STRATEGIES), *REFINEMENTS)


def compile_program(genre: Genre, options: Options) -> Program:
    return copy_context().run(_compile, genre, options)


def _compile(genre: Genre, options: Options) -> Program:
    logic.TILING.set(genre.tiling)
    plan = first_plan(Lowering(genre, options))
    for strategy in STRATEGIES:
        if options.uses(strategy.__name__):
            plan = strategy(plan)
    plan = lazy_rules(plan)
    plan.lowering.units += units.find(plan)
    plan.lowering.members.clear()  # they were lowered before the units were known
    return write(plan)

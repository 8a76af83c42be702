"""Holds the reasons of lazy rules to a truth table, with no solver between that could hide a clause that is too strong.

python tests/properties/lazy_reasons.py FIRST_SEED LAST_SEED
"""

import random
import sys
from itertools import islice, product

from brute_force import as_answer, domains, readings
from random_cases import random_case

from puzzlelang.analysis.normal_form import conjuncts
from puzzlelang.compiler import predicates
from puzzlelang.evaluator.evaluation import Evaluation
from puzzlelang.model import build
from puzzlelang.model import expressions as ex
from puzzlelang.solver.lazy.atoms import Assignment, Atoms
from puzzlelang.solver.lazy.faults import reasons_against
from puzzlelang.solver.lazy.reasons import Reasons
from puzzlelang.solver.lazy.statics import Statics

MAX_ROWS = 1024


class TruthTable:
    """Each way to fill a tiny puzzle's grids, as an evaluation and as the literals that are true in it."""

    def __init__(self, puzzle):
        self.puzzle, self.literals = puzzle, {}
        ways = list(readings(puzzle))
        choices = domains(puzzle, ways)
        self.evaluations = [
            Evaluation(puzzle, as_answer(puzzle, dict(zip(choices, values, strict=True))) | code, guesses)
            for values, (code, guesses) in islice(product(product(*choices.values()), ways), MAX_ROWS)
        ]
        self.rows = [set(map(self._literal, _true_atoms(each))) for each in self.evaluations]
        self.atoms = Atoms(self._lookup, puzzle.genre, [*puzzle.genre.unknowns, *puzzle.genre.givens], ())
        self.statics = Statics(puzzle, self.atoms)

    def _literal(self, atom):
        return self.literals.setdefault(atom, len(self.literals) + 1)

    def _lookup(self, name, arity):
        return [
            (atom[1:], literal) for atom, literal in self.literals.items() if (atom[0], len(atom) - 1) == (name, arity)
        ]

    def reasons(self, truth, row):
        """The reasons against a truth in one row."""
        return reasons_against(Reasons(self.statics, Assignment(self.atoms, row, lambda _: False)), truth)

    def check(self, truth, rng, samples):
        """Each row that breaks the truth, or its negation, has reasons, and no row that keeps it meets one of them."""
        values = [bool(each.value(truth)) for each in self.evaluations]
        for statement, holds in ((truth, True), (build.negation(truth), False)):
            keeping = [row for row, value in zip(self.rows, values, strict=True) if value == holds]
            breaking = [row for row, value in zip(self.rows, values, strict=True) if value != holds]
            assert not any(self.reasons(statement, row) for row in rng.sample(keeping, min(2, len(keeping))))
            for row in rng.sample(breaking, min(samples, len(breaking))):
                reasons = self.reasons(statement, row)
                assert reasons
                for reason in reasons:
                    true, false = {each for each in reason if each > 0}, {-each for each in reason if each < 0}
                    assert true <= row and false.isdisjoint(row), "a reason is not true"
                    lost = next((each for each in keeping if true <= each and false.isdisjoint(each)), None)
                    assert lost is None, f"{self._named(reason)} rules out {self._named(lost)}"
        return set(values)

    def _named(self, literals):
        return [("" if n in literals else "not", *atom) for atom, n in self.literals.items() if {n, -n} & literals]


def _true_atoms(evaluation):
    for name, unknown in evaluation.puzzle.genre.unknowns.items():
        for place in evaluation.value(ex.GridSet(name, unknown.kind)):
            yield predicates.found(name), place
            if unknown.form in ("number", "symbols") or unknown.double:
                yield predicates.found(name), place, evaluation.answer[name][place]
    for (name, place, index), number in evaluation.givens.guesses.items():
        yield predicates.meant(name), place, index, number


def check_case(case, samples=10):
    table = TruthTable(case.puzzle)
    for rule in case.puzzle.genre.rules:
        for truth in dict.fromkeys([rule.truth, *conjuncts(rule.truth)]):
            table.check(truth, random.Random(0), samples)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        case = random_case(seed)
        try:
            check_case(case)
        except Exception as error:
            error.add_note(f"seed {seed}\n{case}")
            raise

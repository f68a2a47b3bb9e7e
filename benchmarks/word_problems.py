"""Working out formulas exactly, beside SymPy. No peer that installs solves the stories themselves."""

from collections.abc import Iterator

import sympy

from benchmarks.timing import Comparison, compare
from restudy.methods.language.word_problems import evaluate, parse_formula, simulate_problems


def comparisons() -> Iterator[Comparison]:
    for count in (100, 3000):
        formulas = list(simulate_problems(count, rng=0)["formula"])

        def ours(formulas=formulas):
            return [evaluate(parse_formula(formula)) for formula in formulas]

        def theirs(formulas=formulas):
            return [sympy.sympify(formula, rational=True) for formula in formulas]

        assert ours() == theirs()
        yield compare("Parse and work out formulas", f"{count:,} formulas", "SymPy", ours=ours, theirs=theirs)

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.models import process_models as pm
from restudy.methods.models.process_models import tanks
from restudy.methods.models.process_models.expressions import tidy, to_text
from restudy.methods.models.process_models.language import parse_formula


def computed(formula):
    """Evaluate a formula in x, which is 0.7, through the parser, the compiler and the kernel."""
    library = f"""library L; template entity E {{ vars: x, y; }}
        template process P(e: E) {{ equations: e.y = {formula.replace("X", "e.x")}; }}"""
    space = pm.ModelSpace(
        pm.parse_library(library), pm.parse_model("model M : L; entity e : E {} process p(e) : P {}")
    )
    time = np.arange(20.0)
    series = pm.Series("s", time, {"e.x": np.full(20, 0.7)}, time[:, None]).split(0.3)
    return pm.System(pm.Task(space, {"y": "e.y"}, [series]), {"p": "P"}).simulate(series)[0, 0]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 - X - 2 / 4 / X", 1 - 0.7 - 2 / 4 / 0.7),
        ("-X^2 + 2^-1 + 2^3^2", -0.49 + 0.5 + 512),
        ("pow(-X, 3) + pow(X, 1.5) + pow(X, 1/2)", -(0.7**3) + 0.7**1.5 + 0.7**0.5),
        ("sqrt(-X) + pow(-X, 0.3)", 0),
        ("min(X, 1.0E-1) + 2 * max(X, .5) + abs(-X) * sign(-X)", 0.8),
        *[(f"{f}(X)", getattr(math, f)(0.7)) for f in ["exp", "log", "log10", "sin", "cos", "tan", "tanh"]],
    ],
)
def test_formulas_mean_what_they_do_in_arithmetic(formula, value):
    assert computed(formula) == pytest.approx(value)


trees = st.recursive(
    st.sampled_from([0.5, 2.0, 3.0]),
    lambda inner: (
        st.tuples(st.sampled_from("+-*"), inner, inner)
        | st.tuples(st.just("neg"), inner)
        | st.tuples(st.just("/"), inner, st.tuples(st.sampled_from("+*/"), st.just(2.0), st.just(3.0)))
    ),
    max_leaves=8,
)


def evaluate(tree):
    if not isinstance(tree, tuple):
        return tree
    x, y = evaluate(tree[1]), evaluate(tree[-1])
    return x / y if tree[0] == "/" else {"+": x + y, "-": x - y, "*": x * y, "neg": -x}[tree[0]]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(trees)
def test_a_printed_formula_keeps_its_value(tree):
    assert computed(to_text(tree)) == pytest.approx(evaluate(tree), abs=1e-9)
    with_x = ("*", tree, "X")
    assert computed(to_text(tidy(with_x))) == pytest.approx(0.7 * evaluate(tree), rel=5e-3, abs=5e-3)


def test_candidates_are_counted_and_listed_once_each(pond):
    for space, count in [(tanks.tank_space(), 9), (pond().space, 3 * 3 * 2)]:
        assert space.count == len({space.label(candidate) for candidate in space.candidates()}) == count
        assert space.draw(0) in list(space.candidates())


def test_a_model_may_narrow_or_settle_a_nested_process(pond):
    assert pond(("Limit, Limit", "Curved, Limit")).space.count == 2 * 3 * 2
    settled = pond(("Limit, Limit; }", "Limit, mine; } process mine(alga, p) : Monod {}")).space
    assert settled.count == 3 * 2
    assert [process.arguments[1] for process, _ in settled.active(settled.draw(0))[1:3]] == [("n",), ("p",)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-k * a.conc; }", "-k * * a.conc; }", r"pond.pbl, line 18, column 63: '\*' does not belong"),
        ("half = 1.5", "half = $", r"pond.pbm, line 4, column 46"),
        ("Loss {}", "Loss {", "ends too early"),
        ("a.rate *", "a.rat *", r"line 10, column 27: .*'alga.rat'. The nearest is 'alga.rate'"),
        ("exp(", "system(", "'system' is none of the functions"),
        ("exp(", "pow(", "pow takes 2"),
        ("<0.1, 3>", "<3, 0.1>", "range of 'rate' must be <low, high>"),
        ("loss(alga)", "loss(n)", r"do not fit Loss\(Alga\)"),
        ("loss(alga)", "loss(algae)", "no entity 'algae'"),
        ("entity p :", "entity n :", "'n' is declared twice"),
        ("role: endogenous", "role: inner", "no role 'inner'"),
        ("Limit, Limit", "Limit, Limit, Loss", "no place for a nested Loss"),
        ("entity Thing {", "entity Thing : Alga {", "circle"),
        ("Curved : Limit {}", "Curved : Limit { processes: Curved(a, f); }", "nest over 20 deep"),
        ("-f.half * a.conc", "-fs.half", "speaks of a set"),
        ("process loss", "compartment loss", "compartments are not supported"),
        ("a.rate *", "-" * 5000 + "a.rate *", "nests more than 100"),
        (
            "Loss {}",
            "Loss {}" + "".join(f"process l{n}(alga) : Loss {{}}" for n in range(40)),
            r"10\^13 cand",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_faults_are_named_with_their_place(pond, old, new, message):
    with pytest.raises(InputError, match=message):
        pond((old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("f.conc + f.half", "a.limit", "run in a circle"),
        ("<0.1, 3>", "<0.1, inf>", "no value for alga.rate"),
        ("td(a.conc) = -k * a.conc;", "a.conc = k;", "both alga.conc and its rate"),
    ],
)
def test_equations_that_cannot_be_simulated_are_refused(pond, old, new, message):
    task = pond((old, new))
    with pytest.raises(InputError, match=message):
        pm.System(task, next(task.space.candidates()))


def test_python_is_not_the_language():
    with pytest.raises(InputError, match="line 1, column 5"):
        parse_formula("abs('x').real", "formula")

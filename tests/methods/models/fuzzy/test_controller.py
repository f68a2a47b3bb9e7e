import operator
from dataclasses import replace
from functools import reduce
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import skfuzzy
from hypothesis import given, settings
from hypothesis import strategies as st
from skfuzzy import control

from restudy import InputError
from restudy.methods.models.fuzzy import (
    Controller,
    FuzzySet,
    Linear,
    Rule,
    Variable,
    read_controller,
    read_measurements,
    write_example,
)
from restudy.methods.models.fuzzy.plots import plot_response

TABLES = Path(__file__).parents[4] / "data/tables/cognitive-maps"
RAMPS = {"low": FuzzySet.triangle(0, 0, 1), "high": FuzzySet.triangle(0, 1, 1)}
X_AND_Y = [Variable("x", RAMPS), Variable("y", RAMPS)]


@pytest.fixture(scope="module")
def drug():
    return read_controller(TABLES / "drug-sets.csv", TABLES / "drug-rules.csv")


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_drug_controller_matches_scikit_fuzzy(drug):
    theirs = {}
    for variable in [*drug.inputs, drug.output]:
        kind = control.Consequent if variable is drug.output else control.Antecedent
        theirs[variable.name] = peer = kind(np.linspace(*variable.range, 501), variable.name)
        for name, term in variable.terms.items():
            peer[name] = (skfuzzy.trimf if term.shape == "triangle" else skfuzzy.trapmf)(
                peer.universe, term.corners
            )
    rules = [
        control.Rule(
            reduce(operator.and_, (theirs[v][t] for v, t in rule.when.items())), theirs["dose"][rule.then]
        )
        for rule in drug.rules
    ]
    simulation = control.ControlSystemSimulation(control.ControlSystem(rules))
    generator = np.random.default_rng(0)
    cases = {variable.name: generator.uniform(*variable.range, 100) for variable in drug.inputs}
    for row, dose in list(enumerate(drug.evaluate(cases)))[::4]:
        simulation.inputs({name: values[row] for name, values in cases.items()})
        simulation.compute()
        assert dose == pytest.approx(simulation.output["dose"], abs=1e-4)


def test_gaps_in_the_rules_are_reported_and_never_filled(drug):
    assert drug.uncovered().to_numpy().tolist() == [["low", "good", "high"], ["high", "good", "low"]]
    table = drug.explain(pd.DataFrame({"A": [150, 210, np.nan, 999], "B": 0.5, "C": [0.9, 0.5, 0.5, 0.5]}))
    assert table["dose"].isna().tolist() == [True, False, True, False]
    assert table["strongest rule"].fillna(0).tolist() == [0, 7, 0, 9]
    assert [note[:20] for note in table["note"]] == [
        "no rule applies",
        "",
        "a measurement is mis",
        "a measurement is out",
    ]
    assert plot_response(drug, "B", {"A": 150, "C": 0.9}).axes[1].get_legend() is not None


@pytest.mark.parametrize(
    ("logic", "joined_by", "strength"),
    [("min", "and", 0.2), ("min", "or", 0.5), ("product", "and", 0.1), ("product", "or", 0.6)],
)
def test_sugeno_by_hand(logic, joined_by, strength):
    output = Variable("z", {"flat": Linear(10), "sloped": Linear(1, (5, 2))})
    rules = [Rule({"x": "high", "y": "high"}, "sloped", joined_by), Rule({"x": "low"}, "flat")]
    value = Controller(X_AND_Y, output, rules, logic=logic).evaluate({"x": 0.2, "y": 0.5})
    assert value == pytest.approx((strength * 3 + 0.8 * 10) / (strength + 0.8))


def test_scaling_keeps_a_conclusions_shape_and_clipping_does_not():
    clipped = Controller(X_AND_Y[:1], Variable("z", RAMPS), [Rule({"x": "high"}, "high")])
    assert replace(clipped, implication="scale").evaluate({"x": 0.5}) == pytest.approx(2 / 3)
    assert clipped.evaluate({"x": 0.5}) == pytest.approx(11 / 18)


def test_the_example_reads_the_same_from_a_continental_spreadsheet(tmp_path):
    write_example(tmp_path)
    answers = []
    for _ in range(2):
        controller = read_controller(tmp_path / "sets.csv", tmp_path / "rules.csv")
        answers.append(controller.evaluate(read_measurements(tmp_path / "measurements.csv", controller)))
        for file in tmp_path.iterdir():
            file.write_text(file.read_text().replace(",", ";").replace(".", ",").upper())
    assert answers[0][[0, 2]] == pytest.approx([50 / 3, 250 / 3])
    np.testing.assert_array_equal(*answers)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rules", "warm,dry", "wram,dry", "rules.csv, row 3: 'wram' is not a term.*'warm'"),
        ("rules", "cool,any", "any,any", "row 2: the rule has no condition"),
        ("rules", "humidity", "wetness", "lacks these columns: 'humidity'"),
        ("sets", "15,22,30,", "15,32,30,", "sets.csv, row 3: the corners"),
        ("sets", "15,22,30,", "15,,22,30", "row 3: .* no gap"),
        ("sets", "fan,fast", "fan,Slow", "row 9: .* already has this term"),
        ("sets", "triangle,0,0,50", "constant,5,,", "mix fuzzy sets with constant"),
    ],
)
def test_slips_are_named(tmp_path, file, old, new, message):
    write_example(tmp_path)
    path = tmp_path / f"{file}.csv"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_controller(tmp_path / "sets.csv", tmp_path / "rules.csv")


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 9))
def test_any_overlap_of_conclusions_gives_the_centroid_of_their_drawn_maximum(seed, count):
    generator = np.random.default_rng(seed)
    terms = {
        str(n): FuzzySet("gaussian", (0.1, generator.random()))
        if n % 2
        else FuzzySet("trapezoid", tuple(np.sort(generator.random(4))))
        for n in range(count)
    }
    levels = dict(zip(terms, generator.random(count), strict=True))
    rules = [Rule({name: "high"}, name) for name in terms]
    controller = Controller([Variable(name, RAMPS) for name in terms], Variable("z", terms, (0, 1)), rules)
    x = np.linspace(0, 1, 20001)
    drawn = np.max([np.minimum(term(x), levels[name]) for name, term in terms.items()], axis=0)
    assert controller.evaluate(levels) == pytest.approx(drawn @ x / drawn.sum(), abs=2e-4)

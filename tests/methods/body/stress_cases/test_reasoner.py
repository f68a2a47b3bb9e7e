import cbrkit
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_wine, make_circles
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import scale

from restudy import InputError
from restudy.methods.body.stress_cases import BlendedReasoner, CaseReasoner, fuzzy_overlap


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.floats(-5, 5), st.floats(0.5, 3))
def test_overlap_equals_numerical_integration(distance, half_width):
    grid = np.linspace(-10, 10, 40_001)
    first, second = (np.maximum(1 - abs(grid - centre) / half_width, 0) for centre in (0, distance))
    expected = np.trapezoid(np.minimum(first, second), grid) / np.trapezoid(first, grid)
    assert fuzzy_overlap(distance, half_width) == pytest.approx(expected, abs=1e-5)


def test_linear_ranking_equals_cbrkits():
    query, *stored = np.random.default_rng(0).normal(size=(61, 3))
    found = (
        CaseReasoner(60, width=1, weights="equal", shape="linear").fit(stored, [0, 1] * 30).retrieve([query])
    )
    local = {i: cbrkit.sim.numbers.linear(max=2 * sd) for i, sd in enumerate(np.std(stored, axis=0))}
    overall = cbrkit.sim.attribute_value(attributes=local, aggregator=cbrkit.sim.aggregator("mean"))
    casebase = {number: dict(enumerate(case)) for number, case in enumerate(stored)}
    result = cbrkit.retrieval.apply(casebase, dict(enumerate(query)), cbrkit.retrieval.build(overall))
    assert found.cases[0].tolist() == result.ranking
    assert found.similarities[0] == pytest.approx([result.similarities[i].value for i in result.ranking])


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 10_000), st.sampled_from(["overlap", "linear"]))
def test_contributions_add_up_to_the_kernels_similarity(seed, shape):
    generator = np.random.default_rng(seed)
    table = np.where(generator.random((30, 4)) < 0.3, np.nan, generator.normal(size=(30, 4)))
    reasoner = CaseReasoner(20, shape=shape).fit(table[:20], [0, 1] * 10)
    found = reasoner.retrieve(table[20:])
    _, contributions = reasoner.explain(table[20:], found.cases)
    np.testing.assert_allclose(np.nansum(contributions, axis=2), found.similarities, atol=1e-12)
    assert (np.diff(found.similarities) <= 0).all()


def test_a_vote_worked_by_hand():
    # The standard deviation is 1, so the base is 4. Each "a" gives (3/4)^2 / 3 and the "b" (3/4)^2 / 1.
    reasoner = CaseReasoner(neighbours=1).fit([[0], [0], [2], [2]], ["a", "a", "a", "b"])
    assert reasoner.retrieve([[1]]).similarities == pytest.approx(0.5625)
    assert reasoner.predict_proba([[1], [2], [0]]) == pytest.approx(
        np.array([[0.5, 0.5], [0.25, 0.75], [1, 0]])
    )
    assert reasoner.class_scores([[99], [np.nan]]).tolist() == [[0, 0], [0, 0]]


def test_learnt_weights_are_squared_correlations_and_ignore_a_flat_feature():
    generator = np.random.default_rng(0)
    labels = generator.integers(2, size=80)
    table = pd.DataFrame(generator.normal(size=(80, 2)) + np.outer(labels, [1, 0.3]), columns=["a", "b"])
    table["c"] = labels ^ (generator.random(80) < 0.2)
    squares = table.corrwith(pd.Series(labels)) ** 2
    weights = CaseReasoner().fit(table.assign(c=table.c.map({0: "no", 1: "yes"}), flat=0.1), labels).weights_
    assert weights.tolist() == pytest.approx([*(squares / squares.sum()), 0])


def test_categories_match_or_do_not_and_a_sparse_case_is_held_back():
    table = pd.DataFrame({"colour": ["red", "blue", "red"], "a": [1, 2, np.nan], "b": [1, 2, np.nan]})
    reasoner = CaseReasoner(weights="equal").fit(table, ["x", "y", "y"])
    assert reasoner.retrieve(table.head(1)).similarities[0] == pytest.approx([1, 2 / 3, 1 / 6])
    assert not reasoner.class_scores(pd.DataFrame({"colour": ["green"]})).any()


def test_fusion_weighs_signals_and_passes_over_a_dead_one():
    table = pd.DataFrame({"p: mean": [0, 1], "q: mean": [0, 1], "r: mean": [0, 1]})
    queries = pd.DataFrame([[0, 1, 1], [np.nan, 1, 0]], columns=table.columns)
    weights = {"p": 6, "q": 3, "r": 1}
    votes = CaseReasoner(weights=weights, fusion="votes").fit(table, [0, 1])
    assert votes.predict_proba(queries)[:, 1] == pytest.approx([0.4, 0.75])
    scores = CaseReasoner(weights=weights, fusion="scores").fit(table, [0, 1])
    assert scores.predict_proba(queries)[:, 1] == pytest.approx(
        [0.6 * 0.2 + 0.4 * 0.8, 0.75 * 0.8 + 0.25 * 0.2]
    )


def test_the_blend_holds_a_plain_regression_and_still_follows_curves():
    features, labels = load_wine(return_X_y=True)
    plain = LogisticRegression(class_weight="balanced").fit(scale(features), labels)
    ours = BlendedReasoner(width=3).fit(features, labels).regression_scores(features)
    np.testing.assert_allclose(ours, plain.predict_proba(scale(features)), atol=1e-6)
    rings = make_circles(200, noise=0.05, factor=0.4, random_state=0)
    assert cross_val_score(BlendedReasoner(weights="equal"), *rings).mean() > 0.95


@pytest.mark.parametrize(
    ("options", "table", "labels", "message"),
    [
        ({}, [[1], [2]], ["a", "a"], "two or more classes"),
        ({}, [[1], [1]], ["a", "b"], "nothing to compare"),
        ({}, [[1], [2]], ["a"], "2 cases and 1 labels"),
        ({"width": 0}, [[1], [2]], ["a", "b"], "width"),
        ({"fusion": "mean"}, [[1], [2]], ["a", "b"], "fusion must be"),
        ({"weights": {"pulse": 1}}, [[1], [2]], ["a", "b"], "no feature"),
        ({"weights": {"0": 0}}, [[1], [2]], ["a", "b"], "no weight"),
    ],
)
def test_refusals(options, table, labels, message):
    with pytest.raises(InputError, match=message):
        CaseReasoner(**options).fit(table, labels)

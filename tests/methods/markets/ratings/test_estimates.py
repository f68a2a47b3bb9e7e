import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import ndcg_score

from restudy import InputError
from restudy.methods.markets.ratings import (
    Audit,
    estimate_error,
    inverse_weights,
    ndcg,
    popularity_propensities,
    rating_propensities,
    simulate_shop,
)
from restudy.methods.markets.ratings.audit import SHIFTED, UNWEIGHTED, WEIGHTED
from restudy.methods.markets.ratings.held_back import BY_CELLS, BY_WEIGHTS, PLAIN, TRUTH

SHOP = simulate_shop(120, 100)
LOG, RANDOM = SHOP.self_selected(1), SHOP.offered_at_random(10, 2)
quick = settings(max_examples=40, deadline=None, derandomize=True)


def test_true_propensities_make_the_estimate_unbiased_and_the_plain_mean_is_not():
    found = []
    for seed in range(500):
        log = SHOP.self_selected(seed)
        found.append(estimate_error((log["rating"] - 3.5) ** 2, 1 / log["propensity"], SHOP.ratings.size))
    misses = np.array(found) - np.mean((SHOP.ratings - 3.5) ** 2)
    plain, weighted, normalised = abs(misses.mean(axis=0)) / (misses.std(axis=0) / np.sqrt(500))
    assert max(weighted, normalised) < 3 < plain


def test_rating_propensities_recover_planted_chances():
    generator = np.random.default_rng(0)
    everything, chances = generator.choice(3, 200_000, p=[0.6, 0.3, 0.1]), np.array([0.02, 0.1, 0.5])
    logged = everything[generator.random(everything.size) < chances[everything]]
    found = rating_propensities(logged, everything[:20_000], everything.size)
    np.testing.assert_allclose(found, chances[logged], rtol=0.08)


@quick
@given(*[st.lists(st.integers(0, 30), min_size=1, max_size=60)] * 2)
def test_weights_from_any_sample_add_up_to_the_number_of_cells(ratings, sample):
    assert inverse_weights(rating_propensities(ratings, sample, 10**5)).sum() == pytest.approx(10**5)


def test_popularity_propensities_equal_a_logistic_regression_on_every_cell():
    seen = pd.crosstab(LOG["user"], LOG["item"]).to_numpy()
    users, items = np.indices(seen.shape).reshape(2, -1)
    X = np.log(np.column_stack([seen.sum(axis=1)[users], seen.sum(axis=0)[items]]))
    oracle = LogisticRegression(tol=1e-10).fit(X, seen.ravel()).predict_proba(X)[seen.ravel() == 1, 1]
    np.testing.assert_allclose(popularity_propensities(LOG), oracle, rtol=1e-4)


@quick
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 3)), max_size=9))
def test_ndcg_equals_scikit_learns_with_ties(rows):
    gains, scores = np.array([(0, 1), (2, 1), *rows]).T
    table = pd.DataFrame({"user": ["a"] * len(gains) + ["flat"] * 2, "rating": [*gains + 1, 3, 3]})
    found = ndcg(table, [*scores, 1, 2])
    assert found.to_dict() == {"a": pytest.approx(ndcg_score([gains], [scores], k=5))}


def test_an_audit_with_true_propensities_sees_through_the_log():
    shop = simulate_shop(250, 200)
    audit = Audit(shop.self_selected(1), shop.offered_at_random(16, 2))
    held_back, squared = audit.hold_back(), (audit.misses() ** 2).mean()
    error = held_back.estimates(UNWEIGHTED)
    assert error[PLAIN].high < error[TRUTH].value
    for name in (BY_CELLS, BY_WEIGHTS):
        # Both sides are estimates from a few thousand ratings.
        assert error[PLAIN].high < error[name].value
        assert error[name].low < error[TRUTH].high and error[TRUTH].low < error[name].high
    assert max(squared[WEIGHTED], squared[SHIFTED]) < squared[UNWEIGHTED]
    assert audit.choose(held_back) != UNWEIGHTED


def test_the_scored_random_ratings_reach_no_model():
    audit = Audit(LOG.drop(columns="propensity"), RANDOM)
    scored = RANDOM.merge(audit.test, how="left", indicator=True)["_merge"] == "both"
    other = Audit(audit.logged, RANDOM.assign(rating=RANDOM["rating"].mask(scored, 5)))
    assert scored.sum() == len(RANDOM) - 200
    for name, model in audit.models.items():
        np.testing.assert_array_equal(model.score_matrix(), other.models[name].score_matrix())


def test_a_floor_caps_the_weights():
    assert inverse_weights([0.001, 0.5], floor=0.1).tolist() == [10, 2]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: inverse_weights([0.5, 0]), "above 0"),
        (lambda: inverse_weights([1.5]), "at most 1"),
        (lambda: Audit(LOG[:5]), "100 ratings"),
        (lambda: Audit(LOG.assign(rating=1)), "All ratings are equal"),
        (lambda: Audit(LOG, RANDOM[:0]), "random sample has 0"),
        (lambda: Audit(LOG, RANDOM.assign(item=-1)), "share no item"),
        (lambda: Audit(LOG, weighting="rating"), "random sample"),
        (lambda: Audit(RANDOM, weighting="given"), "no column"),
        (lambda: Audit(LOG).final_model(SHIFTED), "learnt from random"),
    ],
)
def test_what_cannot_be_weighted_is_refused(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()

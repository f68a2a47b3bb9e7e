import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from restudy import InputError
from restudy.methods.markets.ratings import (
    MatrixFactorisation,
    PairwiseRanker,
    inverse_weights,
    simulate_shop,
    tune_factorisation,
)
from restudy.methods.markets.ratings.factorisation import _grouped, _solve_side
from restudy.methods.markets.ratings.pairwise import _descend

SHOP = simulate_shop(80, 100)
LOG = SHOP.self_selected(1)
STARS = LOG["rating"]


def test_rank_zero_equals_weighted_ridge_regression():
    weights = inverse_weights(LOG["propensity"])
    X = pd.get_dummies(LOG[["user", "item"]].astype(str), dtype=float)
    oracle = Ridge(alpha=3).fit(X, STARS, weights / weights.mean())
    model = MatrixFactorisation(0, offset_penalty=3, sweeps=100).fit(LOG, STARS, weights)
    np.testing.assert_allclose(model.decision_function(LOG), oracle.predict(X), atol=1e-6)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 4), st.floats(0.01, 1), st.floats(0.1, 100), st.integers(0, 99))
def test_equal_propensities_row_order_and_the_rating_scale_change_nothing(rank, chance, scale, seed):
    plain = MatrixFactorisation(rank, penalty=3).fit(LOG, STARS)
    mixed = LOG.sample(frac=1, random_state=seed)
    weights = inverse_weights(np.full(len(LOG), chance))
    other = MatrixFactorisation(rank, penalty=3).fit(mixed, scale * mixed["rating"] + 1, weights)
    np.testing.assert_allclose((other.score_matrix() - 1) / scale, plain.score_matrix(), atol=1e-7)


def test_the_solver_equals_its_plain_twin():
    generator = np.random.default_rng(0)
    own, other = np.arange(40) % 5, generator.integers(7, size=40)
    ratings, weights = generator.random((2, 40))
    fixed, ridge, solved = generator.normal(size=(7, 4)), np.array([1.0, 2, 2, 2]), np.empty((5, 4))
    _solve_side(*_grouped(own, other, ratings, weights), fixed, 0.3, ridge, solved)
    for row in range(5):
        partners, weight = fixed[other[own == row]], weights[own == row]
        X = np.column_stack([np.ones(8), partners[:, 1:]])
        target = ratings[own == row] - 0.3 - partners[:, 0]
        expected = np.linalg.solve(X.T * weight @ X + np.diag(ridge), X.T * weight @ target)
        np.testing.assert_allclose(solved[row], expected)


def test_tuning_finds_planted_factors_and_does_not_invent_them():
    generator = np.random.default_rng(0)
    truth = generator.normal(size=(60, 2)) @ generator.normal(size=(2, 50))
    seen = generator.random(truth.shape) < 0.5
    pairs, noise = np.argwhere(seen), generator.normal(0, 0.2, seen.sum())
    model = tune_factorisation(pairs, truth[seen] + noise).fit(pairs, truth[seen] + noise)
    assert np.mean((model.score_matrix() - truth)[~seen] ** 2) < 0.05 * truth.var()
    assert tune_factorisation(pairs, noise).fit(pairs, noise).score_matrix().var() < 0.03 * noise.var()


def test_new_users_and_items_are_average_and_predictions_stay_in_range():
    model = MatrixFactorisation(3, penalty=0.01, offset_penalty=0.01).fit(LOG, STARS)
    expected = model.intercept_ + np.array([0, model.item_vectors_[0, 0]])
    np.testing.assert_allclose(model.decision_function([[-1, -1], [-1, model.items_[0]]]), expected)
    everything = model.predict(np.argwhere(SHOP.ratings))
    assert (everything.min(), everything.max()) == (1, 5)


@pytest.mark.parametrize("count", [3, 1000])
def test_top_lists_equal_a_plain_sort_of_the_unrated_items(count):
    model = MatrixFactorisation(2, penalty=2).fit(LOG, STARS)
    lists = model.recommend([5, 9, -1], count=count, exclude=LOG)
    for user in (5, 9, -1):
        unrated = sorted(set(LOG["item"]) - set(LOG["item"][LOG["user"] == user]))
        scores = model.decision_function([[user, item] for item in unrated]).round(7)
        expected = [unrated[place] for place in np.argsort(-scores, kind="stable")[:count]]
        assert lists["item"][lists["user"] == user].tolist() == expected


@pytest.mark.parametrize(
    ("rank", "ratings", "weights"),
    [(-1, [1, 2], None), (1, [1, np.nan], None), (1, [1], None), (1, [1, 2], [1, 0])],
)
def test_bad_input_is_refused(rank, ratings, weights):
    with pytest.raises(InputError):
        MatrixFactorisation(rank).fit([["a", "x"], ["b", "x"]], ratings, weights)


def test_a_pairwise_step_follows_the_numerical_gradient():
    start = np.random.default_rng(0).normal(size=(3, 4))
    start[0, 0] = 0

    def loss(rows):
        margin = rows[1, 0] - rows[2, 0] + rows[0, 1:] @ (rows[1, 1:] - rows[2, 1:])
        return np.logaddexp(0, -margin) + 0.2 * (rows**2).sum() / 2

    slope = [(loss(start + step) - loss(start - step)) / 2e-6 for step in 1e-6 * np.eye(12).reshape(12, 3, 4)]
    moved = start.copy()
    _descend(np.array([0]), np.array([0]), np.array([1]), moved[:1], moved[1:], 0.1, 0.2)
    np.testing.assert_allclose(moved, start - 0.1 * np.reshape(slope, (3, 4)), atol=1e-8)


def test_negatives_by_exposure_take_the_advantage_of_being_shown_away():
    generator = np.random.default_rng(0)
    exposure = pd.Series(np.repeat([0.12, 0.03], 30))
    pairs = np.argwhere(generator.random((400, 60)) < exposure.to_numpy())
    stars = generator.choice([2, 5], len(pairs))
    scores = [PairwiseRanker(0, exposure=e).fit(pairs, stars).item_vectors_[:, 0] for e in (None, exposure)]
    uniform, by_exposure = (each[:30].mean() - each[30:].mean() for each in scores)
    assert uniform > 1
    assert abs(by_exposure) < 0.25

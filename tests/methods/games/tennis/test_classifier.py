import json

import numpy as np
import pytest
import xgboost
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.base import BaseEstimator

from restudy.errors import InputError
from restudy.methods.games import tennis
from restudy.methods.games.tennis import evaluation, plots, review
from restudy.methods.games.tennis.simulator import example_point
from restudy.methods.games.tennis.trees import Trees

POINTS, TRUTH = tennis.simulate_points(3000, rng=0)
KNOWN, NEW = POINTS[:2000], POINTS[2000:]


@pytest.fixture(scope="module")
def model():
    return tennis.PointClassifier(rounds=50).fit(KNOWN, KNOWN["outcome"])


@pytest.mark.parametrize("depth", [1, 3, 7])
def test_the_copied_trees_predict_as_xgboost_does(depth):
    table = tennis.make_features(POINTS[:400]).to_numpy()
    labels = np.unique(POINTS["outcome"][:300], return_inverse=True)[1]
    chosen = {"objective": "multi:softprob", "num_class": 3, "base_score": 0.5, "max_depth": depth}
    booster = xgboost.train(chosen, xgboost.DMatrix(table[:300], labels), 8)
    trees = Trees.from_booster(booster, depth)
    np.testing.assert_allclose(trees.probabilities(table), booster.inplace_predict(table), atol=1e-6)
    np.testing.assert_allclose(
        trees.first(3).probabilities(table), booster[:3].inplace_predict(table), atol=1e-6
    )


def test_the_model_comes_near_the_best_possible_loss(model):
    judge = evaluation.InOrOut().fit(KNOWN, KNOWN["outcome"])
    best, ours, simple = (
        metrics.log_loss(NEW["outcome"], chances)
        for chances in (TRUTH[2000:], model.predict_proba(NEW), judge.predict_proba(NEW))
    )
    assert best < ours < best + (simple - best) / 3


def test_shuffled_labels_give_chance_level_even_with_tuning():
    shuffled = POINTS[:400].assign(outcome=np.random.default_rng(0).permutation(POINTS["outcome"][:400]))
    folds = tennis.make_folds(shuffled, 2, rng=0)
    chances = tennis.held_out(tennis.PointClassifier((), tune=True), shuffled, folds)
    chance, ours = (
        tennis.log_losses(shuffled["outcome"], given).mean()
        for given in (evaluation.own_shares(shuffled["outcome"]), chances)
    )
    assert ours == pytest.approx(chance, abs=0.05)


def test_no_point_is_scored_by_a_model_that_saw_its_match_or_a_copy_of_it():
    class Spy(BaseEstimator):
        classes_ = ("W", "FE")

        def fit(self, X, y):
            self.seen_ = set(X["speed"]) | set(X.get("match", []))
            return self

        def predict_proba(self, X):
            assert not self.seen_ & (set(X["speed"]) | set(X.get("match", [])))
            return np.tile([0.75, 0.25], (len(X), 1))

    for points in (KNOWN.assign(match=[f"m{n % 7}" for n in range(2000)]), KNOWN.iloc[np.arange(600) // 2]):
        chances = tennis.held_out(Spy(), points, tennis.make_folds(points, rng=0))
        assert (chances == [0.25, 0, 0.75]).all()


def test_a_feature_that_is_flat_in_training_is_never_used():
    flat = KNOWN.assign(**{"net.clearance": 1 + KNOWN["net.clearance"] / 1000})
    fitted = tennis.PointClassifier(rounds=5).fit(flat, flat["outcome"])
    np.testing.assert_array_equal(fitted.predict_proba(flat), fitted.predict_proba(KNOWN))


def test_scores_equal_scikit_learns(model):
    chances, labels = model.predict_proba(NEW), NEW["outcome"]
    assert tennis.log_losses(labels, chances).mean() == pytest.approx(metrics.log_loss(labels, chances))
    assert evaluation.hits(labels, chances).mean() == model.score(NEW, labels)
    shares = [estimate.value for estimate in evaluation.confusion(labels, chances, rng=0).values()]
    assert shares == pytest.approx(
        metrics.confusion_matrix(labels, model.predict(NEW), normalize="true").ravel()
    )


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.integers(1, 300))
def test_chances_sum_to_one_and_do_not_depend_on_the_other_points(model, seed, count):
    points = tennis.simulate_points(count, rng=seed)[0]
    chances = model.predict_proba(points)
    np.testing.assert_allclose(chances.sum(axis=1), 1)
    np.testing.assert_allclose(chances[-1:], model.predict_proba(points[-1:]))


def test_a_saved_model_gives_the_same_chances(model, tmp_path):
    tennis.PointModel.of(model).save(tmp_path / "model.json")
    loaded = tennis.PointModel.load(tmp_path).classifier()
    np.testing.assert_array_equal(loaded.predict_proba(NEW), model.predict_proba(NEW))


@pytest.mark.parametrize(
    "damage", [{"leaves": [[0.0]]}, {"groups": []}, {"features": [[-1]]}, {"kind": "other"}], ids=str
)
def test_a_damaged_model_is_refused(model, tmp_path, damage):
    (tmp_path / "model.json").write_text(json.dumps(tennis.PointModel.of(model).model_dump() | damage))
    with pytest.raises(InputError):
        tennis.PointModel.load(tmp_path).classifier().predict(NEW)


def test_what_cannot_be_scored_is_refused(model):
    with pytest.raises(InputError, match=r"Row 2000: .* divides by zero"):
        model.predict(NEW.assign(**{"previous.time.to.net": 0}))
    with pytest.raises(InputError, match="0 FE, 0 UE"):
        tennis.make_folds(NEW.assign(outcome="W"), rng=0)
    with pytest.raises(InputError, match="needs an outcome"):
        tennis.PointClassifier().fit(NEW, ["let"] * len(NEW))


@pytest.mark.parametrize(
    ("change", "chances", "reason"),
    [
        ({}, [0.2, 0.7, 0.1], ""),
        ({"outcome": ""}, [0.5, 0.45, 0.05], "a doubtful call"),
        ({}, [0.9, 0.05, 0.05], "the model disputes the label"),
        ({"outcome": "W"}, [0.1, 0.1, 0.8], "a winner that landed out"),
        ({"outside.baseline": False}, [0.2, 0.7, 0.1], "an error that landed in"),
        ({"rally": 4}, [0.2, 0.7, 0.1], "the rally's length fits the other player"),
        ({"depth": 0}, [0.2, 0.7, 0.1], "a ratio divides by zero"),
    ],
)
def test_reasons_for_review(change, chances, reason):
    usual = {"outcome": "UE", "net.clearance": 0.5, "rally": 3, "server.is.impact.player": True}
    calls = tennis.call_points(example_point().assign(**usual | change), np.array([chances]), ratios=True)
    assert calls["review"].item() == reason
    assert review.count_reasons(calls)["Points"].sum() == bool(reason)


def test_the_planted_effect_of_running_shows_in_the_figure():
    forced = plots.forced_share(evaluation.forced_by_running(POINTS)).axes[0].lines[0].get_ydata()
    assert forced[0] < 0.2 and forced[-1] > 0.8
    for line in plots.calibration(POINTS["outcome"], TRUTH).axes[0].lines:
        np.testing.assert_allclose(line.get_xdata(), line.get_ydata(), atol=0.15)

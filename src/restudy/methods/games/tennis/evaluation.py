"""Scores on points that the model never saw, the rivals, and the study of what helps."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from threadpoolctl import threadpool_limits

from restudy.errors import InputError
from restudy.methods.games.tennis.classifier import OUTCOMES, PointClassifier
from restudy.methods.games.tennis.features import GROUPS, make_features
from restudy.methods.games.tennis.review import looks_good
from restudy.toolkit.intervals import mean_interval, paired_difference
from restudy.toolkit.splits import Split, split_by_group

MIN_PER_OUTCOME = 10
SHARES, IN_OR_OUT, XGBOOST, PAPER = "Outcome shares", "In or out", "XGBoost", "XGBoost, all features"
#: Each step of the ablation, as the pair of variants with and without it.
STEPS = {
    "Signed distances": ("court", "raw"),
    "Eight features of the game": ("game", "court"),
    "Pairs of categories": ("categories", "game"),
    "918 pairs of numbers": ("pairs", "categories"),
    "Tuning": ("tuned", "game"),
    "Pooling men and women": ("game", "apart"),
}


class InOrOut(ClassifierMixin, BaseEstimator):
    """A line judge: the shares of the outcomes among balls that landed in, and among those that did not."""

    classes_ = np.array(OUTCOMES)

    def fit(self, X: pd.DataFrame, y: ArrayLike) -> Self:
        counts = np.ones((2, len(OUTCOMES)))
        np.add.at(counts, (looks_good(X).to_numpy(int), _places(y)), 1)
        self.shares_ = counts / counts.sum(axis=1, keepdims=True)
        return self

    def predict_proba(self, X: pd.DataFrame) -> NDArray[np.float64]:
        return self.shares_[looks_good(X).to_numpy(int)]


def rivals(*, rng: int) -> dict[str, Any]:
    """Return two baselines, and two standard learners on the default features."""
    features = FunctionTransformer(make_features)
    boosting = HistGradientBoostingClassifier(
        max_depth=4, max_bins=64, early_stopping=False, random_state=rng
    )
    return {
        SHARES: DummyClassifier(),
        IN_OR_OUT: InOrOut(),
        "Logistic regression": make_pipeline(features, StandardScaler(), LogisticRegression(max_iter=1000)),
        "scikit-learn's boosting": make_pipeline(features, boosting),
    }


def make_folds(points: pd.DataFrame, folds: int = 5, *, rng: int) -> list[Split]:
    """Deal labelled points into folds: whole matches if several are named, and else single points."""
    counts = {outcome: int((points["outcome"] == outcome).sum()) for outcome in OUTCOMES}
    if min(counts.values()) < MIN_PER_OUTCOME:
        have = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
        raise InputError(
            f"Training needs at least {MIN_PER_OUTCOME} points of each outcome, and there are {have}. To "
            "call unlabelled points, give them as apply_to, with data=public or a saved model."
        )
    return split_by_group(units(points), folds=folds, rng=rng)


def units(points: pd.DataFrame) -> NDArray:
    """Label what is held out and resampled as one: a match, or else a point with any copies of it."""
    if "match" in points and points["match"].nunique() > 1:
        return points["match"].to_numpy()
    return (
        points.groupby(["speed", "depth", "net.clearance", "previous.speed"], sort=False).ngroup().to_numpy()
    )


def held_out(model: Any, points: pd.DataFrame, folds: list[Split]) -> NDArray[np.float64]:
    """Return each point's chances from a copy of the model that was fitted to the other folds."""
    chances = np.zeros((len(points), len(OUTCOMES)))
    with threadpool_limits(1):  # each step of boosting is too small to share out
        for train, test in folds:
            fitted = clone(model).fit(points.iloc[train], points["outcome"].iloc[train])
            chances[np.ix_(test, _places(fitted.classes_))] = fitted.predict_proba(points.iloc[test])
    return chances


def own_shares(outcomes: ArrayLike) -> NDArray[np.float64]:
    """Give every point the shares of the outcomes among these points: a baseline that needs no training."""
    places = _places(outcomes)
    return np.tile(np.bincount(places, minlength=len(OUTCOMES)) / len(places), (len(places), 1))


def log_losses(outcomes: ArrayLike, chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return each point's log loss: minus the logarithm of the chance given to its label."""
    return -np.log(np.maximum(chances[np.arange(len(chances)), _places(outcomes)], 1e-15))


def hits(outcomes: ArrayLike, chances: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Tell whether each point's likeliest outcome is its label."""
    return chances.argmax(axis=1) == _places(outcomes)


def confusion(outcomes: ArrayLike, chances: NDArray[np.float64], *, rng: int) -> dict[str, Any]:
    """Estimate the share of each label's points that got each call, under names such as ``FE as UE``."""
    labels, calls = np.asarray(outcomes), np.array(OUTCOMES)[chances.argmax(axis=1)]
    return {
        f"{label} as {call}": mean_interval(calls[labels == label] == call, rng=rng)
        for label in OUTCOMES
        for call in OUTCOMES
    }


def variants(points: pd.DataFrame, folds: list[Split], *, rng: int) -> dict[str, NDArray[np.float64]]:
    """Return held-out chances as the groups of features pile up, with tuning, and with the genders apart."""
    piles = {name: tuple(GROUPS)[:count] for count, name in enumerate(["raw", *GROUPS])}
    chances = {name: held_out(PointClassifier(pile, rng=rng), points, folds) for name, pile in piles.items()}
    chances["tuned"] = held_out(PointClassifier(tune=True, rng=rng), points, folds)
    gender = points["gender"].to_numpy()
    apart = [
        Split(*(rows[gender[rows] == one] for rows in fold)) for fold in folds for one in np.unique(gender)
    ]
    return chances | {"apart": held_out(PointClassifier(rng=rng), points, apart)}


def gains(outcomes: ArrayLike, chances: Mapping[str, NDArray[np.float64]], *, rng: int) -> dict[str, Any]:
    """Estimate how much each step lowers the log loss, from :func:`variants`."""
    losses = {name: log_losses(outcomes, variant) for name, variant in chances.items()}
    return {
        step: paired_difference(losses[without], losses[having], rng=rng)
        for step, (having, without) in STEPS.items()
    }


def learning_curve(points: pd.DataFrame, fold: Split, *, rng: int) -> pd.DataFrame:
    """Follow the accuracy of deeper trees, round by round, on their training points and on the others."""
    sides = {"Training points": points.iloc[fold.train], "Held-out points": points.iloc[fold.test]}
    model = PointClassifier(max_depth=6, rounds=200, rng=rng)
    model.fit(sides["Training points"], sides["Training points"]["outcome"])
    curve: dict[str, Any] = {"rounds": [2, 5, *range(10, model.rounds + 1, 10)]}
    for name, side in sides.items():
        table = make_features(side, model.groups).to_numpy()
        stages = (model.trees_.first(rounds).probabilities(table) for rounds in curve["rounds"])
        curve[name] = [hits(side["outcome"], chances).mean() for chances in stages]
    return pd.DataFrame(curve)


def forced_by_running(points: pd.DataFrame) -> pd.DataFrame:
    """Split the errors into tenths by running speed, and give the share of each that is labelled forced."""
    errors = points[points["outcome"].isin(["FE", "UE"])]
    table = pd.DataFrame(
        {"speed": make_features(errors)["running speed"], "forced": errors["outcome"] == "FE"}
    )
    return table.groupby(pd.qcut(table["speed"], 10, labels=False)).mean().astype(float)


def _places(outcomes: ArrayLike) -> NDArray[np.intp]:
    places = pd.Index(OUTCOMES).get_indexer(np.asarray(outcomes))
    if (places < 0).any():
        raise InputError("Only points labelled W, FE or UE can be scored.")
    return places

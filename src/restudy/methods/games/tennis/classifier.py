"""XGBoost on the paper's features, with its way of tuning, and the model file."""

import itertools
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pydantic import Field, model_validator
from sklearn.base import BaseEstimator, ClassifierMixin

from restudy.errors import InputError
from restudy.methods.games.tennis.features import GROUPS, make_features
from restudy.methods.games.tennis.trees import CLASSES, Trees
from restudy.toolkit.saved import SavedModel

#: Forced error, unforced error and winner, in the order of a row of probabilities.
OUTCOMES = ("FE", "UE", "W")
MIN_VARIANCE = 1e-4
TUNING_GRID = {"max_depth": (3, 5, 7), "min_child_weight": (1, 10)}
FAST_RATE, SLOW_RATE = 0.3, 0.05
BINS = 64  # a quarter of XGBoost's default, which halves the time on a thousand features


class PointClassifier(ClassifierMixin, BaseEstimator):
    """Tell winners, forced errors and unforced errors apart, from a table such as :func:`read_points` gives.

    Parameters
    ----------
    groups
        The groups of features; see :func:`make_features`. The paper uses all four. Features that barely vary
        among the training points are dropped.
    max_depth, min_child_weight, learning_rate, rounds
        XGBoost's settings.
    tune
        Whether to choose those four as the paper does, within the training points: try depths and weights by
        cross-validation at a high rate of learning, then fit the best at a low rate.
    rng
        Seeds the rows and columns that each tree sees.

    Attributes
    ----------
    settings_ : dict
        The four settings as used.
    """

    classes_ = np.array(OUTCOMES)

    def __init__(
        self,
        groups: Sequence[str] = ("court", "game"),
        *,
        max_depth: int = 4,
        min_child_weight: float = 3,
        learning_rate: float = 0.1,
        rounds: int = 130,
        tune: bool = False,
        rng: int | np.random.Generator = 0,
    ) -> None:
        self.groups = groups
        self.max_depth = max_depth
        self.min_child_weight = min_child_weight
        self.learning_rate = learning_rate
        self.rounds = rounds
        self.tune = tune
        self.rng = rng

    def fit(self, X: pd.DataFrame, y: ArrayLike) -> Self:
        """Learn from points and their outcomes: ``W``, ``FE`` or ``UE``."""
        import xgboost

        labels = pd.Index(OUTCOMES).get_indexer(np.asarray(y))
        if (labels < 0).any() or len(labels) != len(X):
            raise InputError("Each training point needs an outcome: W, FE or UE.")
        if not (1 <= self.max_depth <= 10 and self.rounds >= 1 and set(self.groups) <= set(GROUPS)):
            raise InputError(f"max_depth must be 1 to 10, rounds at least 1, and groups among {[*GROUPS]}.")
        table = self._table(X)
        varied = np.flatnonzero(table.var(axis=0) > MIN_VARIANCE)
        if not varied.size:
            raise InputError("All the training points have the same tracking, so there is nothing to learn.")
        table = table[:, varied]
        fixed: dict[str, Any] = {
            "objective": "multi:softprob",
            "num_class": CLASSES,
            "base_score": 0.5,  # the same for each class, so it drops out of the probabilities
            "subsample": 0.8,
            "colsample_bytree": 0.6,
            "max_bin": BINS,
            "nthread": 1,  # on a busy machine, threads that wait for each other cost far more than they save
            "seed": int(np.random.default_rng(self.rng).integers(2**31)),
        }
        self.settings_ = {name: getattr(self, name) for name in (*TUNING_GRID, "learning_rate", "rounds")}
        if self.tune:
            self.settings_ = _tune(xgboost.DMatrix(table, labels, nthread=1), fixed)
        settings = fixed | self.settings_
        rounds = settings.pop("rounds")
        booster = xgboost.train(
            settings, xgboost.QuantileDMatrix(table, labels, max_bin=BINS, nthread=1), rounds
        )
        trees = Trees.from_booster(booster, settings["max_depth"])
        self.trees_ = trees._replace(features=varied[trees.features].astype(np.int32))
        return self

    def predict_proba(self, X: pd.DataFrame) -> NDArray[np.float64]:
        """Return each point's chances of a forced error, an unforced error and a winner."""
        table = self._table(X)
        if self.trees_.features.max() >= table.shape[1]:
            raise InputError("The model asks for more features than its groups have. Fit it again.")
        return self.trees_.probabilities(table)

    def predict(self, X: pd.DataFrame) -> NDArray[np.str_]:
        """Return each point's likeliest outcome."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def _table(self, points: pd.DataFrame) -> NDArray[np.float32]:
        with np.errstate(all="ignore"):
            features = make_features(points, self.groups)
        table = features.to_numpy()
        if not np.isfinite(table).all():
            row, column = np.argwhere(~np.isfinite(table))[0]
            raise InputError(
                f"Row {points.index[row]}: {features.columns[column]!r} is missing or divides by zero."
            )
        return table


def _tune(matrix: Any, fixed: dict[str, Any]) -> dict[str, Any]:
    import xgboost

    rows = np.arange(matrix.num_row())
    folds = [(rows[rows % 3 != k], rows[rows % 3 == k]) for k in range(3)]
    trials = []
    for values in itertools.product(*TUNING_GRID.values()):
        trial = dict(zip(TUNING_GRID, values, strict=True))
        history = xgboost.cv(
            fixed | trial | {"learning_rate": FAST_RATE}, matrix, 200, folds=folds, early_stopping_rounds=5
        )
        losses = np.asarray(history["test-mlogloss-mean"])
        trials.append((losses.min(), trial | {"rounds": round(len(losses) * FAST_RATE / SLOW_RATE)}))
    return min(trials, key=lambda trial: trial[0])[1] | {"learning_rate": SLOW_RATE}


_Number = Annotated[float, Field(ge=-1e30, le=1e30)]


class PointModel(SavedModel):
    """A fitted :class:`PointClassifier` as a file."""

    kind: Literal["tennis-point-endings"]
    groups: list[Literal["court", "game", "categories", "pairs"]]
    features: list[list[Annotated[int, Field(ge=0, lt=10_000)]]] = Field(min_length=1)
    thresholds: list[list[_Number]]
    leaves: list[list[_Number]]

    @model_validator(mode="after")
    def _trees_are_complete(self) -> Self:
        inner = len(self.features[0])
        widths = [[*map(len, part)] for part in (self.features, self.thresholds, self.leaves)]
        expected = [[width] * len(self.features) for width in (inner, inner, inner + 1)]
        if widths != expected or not inner or (inner + 1).bit_count() != 1:
            raise ValueError("its trees are not whole")
        return self

    @classmethod
    def of(cls, classifier: PointClassifier) -> Self:
        """Take what a fitted classifier has learnt."""
        trees = {name: part.tolist() for name, part in classifier.trees_._asdict().items()}
        return cls.model_validate({"kind": "tennis-point-endings", "groups": classifier.groups, **trees})

    def classifier(self) -> PointClassifier:
        """Return a classifier that is ready to predict."""
        classifier = PointClassifier(tuple(self.groups))
        numbers = (np.array(part, dtype=np.float32) for part in (self.thresholds, self.leaves))
        classifier.trees_ = Trees(np.array(self.features, dtype=np.int32), *numbers)
        return classifier

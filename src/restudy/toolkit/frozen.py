"""Fitted scikit-learn classifiers as plain numbers, saved without pickle and whatever its version."""

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict, model_validator

from restudy.errors import InputError
from restudy.toolkit.saved import Array

__all__ = ["Frozen", "freeze"]

Floats = NDArray[np.float64]
Arrays = dict[str, NDArray[Any]]
Kind = Literal["scale", "fill", "layers", "forest", "boosting", "bayes", "neighbours", "svm"]
_CELLS_AT_ONCE = 2_000_000


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Kind
    arrays: dict[str, Array]


class Frozen(BaseModel):
    """A fitted classifier, for a field of a :class:`~restudy.toolkit.saved.SavedModel`."""

    model_config = ConfigDict(extra="forbid")

    classes: list[str] | list[int] | list[bool] | list[float]
    features: int
    steps: list[Step]

    @model_validator(mode="after")
    def _works(self) -> Self:
        try:
            for step in self.steps:
                if step.kind in ("forest", "boosting"):
                    _check_trees(step.arrays, self.features)
            whole = self.predict_proba(np.zeros((1, self.features))).shape == (1, len(self.classes))
        except (KeyError, IndexError, TypeError, ValueError, MemoryError):
            whole = False
        if not whole:
            raise ValueError("the classifier's numbers do not fit together")
        return self

    @property
    def classes_(self) -> NDArray[Any]:
        """The classes, in the order of the probabilities."""
        return np.array(self.classes)

    def predict_proba(self, features: ArrayLike) -> Floats:
        """Return each row's probability of each class."""
        values = np.asarray(features, dtype=float)
        if values.ndim != 2 or values.shape[1] != self.features:
            raise InputError(f"The model takes rows of {self.features} features, not shape {values.shape}.")
        for step in self.steps:
            values = _RUN[step.kind](step.arrays, values)
        return values

    def predict(self, features: ArrayLike) -> NDArray[Any]:
        """Return each row's likeliest class."""
        return self.classes_[self.predict_proba(features).argmax(axis=1)]


def freeze(classifier: Any) -> Frozen:
    """Copy the numbers out of a fitted classifier, or a pipeline that ends in one.

    It knows ``StandardScaler``, ``SimpleImputer(keep_empty_features=True)``, logistic regression, a ReLU
    ``MLPClassifier``, decision trees, both forests, both kinds of gradient boosting, ``GaussianNB``,
    Euclidean nearest neighbours and an RBF ``SVC``, which gives shares of its pairwise votes.

    >>> from sklearn.tree import DecisionTreeClassifier
    >>> freeze(DecisionTreeClassifier().fit([[0], [1]], ["low", "high"])).predict([[0.9]]).tolist()
    ['high']
    """
    parts = [part for _, part in getattr(classifier, "steps", [("", classifier)])]
    steps = [Step(kind=kind, arrays=arrays) for kind, arrays in map(_numbers_of, parts)]
    return Frozen(classes=classifier.classes_.tolist(), features=classifier.n_features_in_, steps=steps)


def _numbers_of(fitted: Any) -> tuple[Kind, dict[str, Any]]:
    match type(fitted).__name__:
        case "StandardScaler" if fitted.with_mean and fitted.with_std:
            return "scale", {"mean": fitted.mean_, "scale": fitted.scale_}
        case "SimpleImputer" if not fitted.add_indicator and np.isfinite(fitted.statistics_).all():
            return "fill", {"values": fitted.statistics_}
        case "LogisticRegression" | "LogisticRegressionCV":
            return "layers", {"weights0": fitted.coef_.T, "bias0": fitted.intercept_}
        case "MLPClassifier" if fitted.activation == "relu":
            weights = {f"weights{n}": layer for n, layer in enumerate(fitted.coefs_)}
            return "layers", weights | {f"bias{n}": layer for n, layer in enumerate(fitted.intercepts_)}
        case "DecisionTreeClassifier" | "RandomForestClassifier" | "ExtraTreesClassifier":
            trees = [estimator.tree_ for estimator in getattr(fitted, "estimators_", [fitted])]
            return "forest", _joined([_plain_tree(tree, tree.value[:, 0] / len(trees)) for tree in trees])
        case "GradientBoostingClassifier" if fitted.loss == "log_loss" and fitted.init is None:
            own_column = np.eye(fitted.estimators_.shape[1]) * fitted.learning_rate
            stages = [
                _plain_tree(estimator.tree_, estimator.tree_.value[:, 0] * own_column[column])
                for (_, column), estimator in np.ndenumerate(fitted.estimators_)
            ]
            start = fitted._raw_predict_init(np.zeros((1, fitted.n_features_in_)))[0]
            return "boosting", _joined(stages) | {"start": start}
        case "HistGradientBoostingClassifier" if fitted.is_categorical_ is None:
            own_column = np.eye(fitted.n_trees_per_iteration_)
            stages = [
                _binned_tree(tree.nodes, own_column[column])
                for stage in fitted._predictors
                for column, tree in enumerate(stage)
            ]
            return "boosting", _joined(stages) | {"start": fitted._baseline_prediction.ravel()}
        case "GaussianNB":
            return "bayes", {"means": fitted.theta_, "variances": fitted.var_, "priors": fitted.class_prior_}
        case "KNeighborsClassifier" if (
            fitted.effective_metric_ == "euclidean" and fitted.weights == "uniform"
        ):
            votes = np.eye(len(fitted.classes_), dtype=bool)[fitted._y]
            return "neighbours", {"points": fitted._fit_X, "votes": votes, "count": fitted.n_neighbors}
        case "SVC" if fitted.kernel == "rbf":
            duels = {"weights": fitted._dual_coef_, "bias": fitted._intercept_, "sizes": fitted.n_support_}
            return "svm", duels | {"points": fitted.support_vectors_, "gamma": fitted._gamma}
    raise TypeError(f"{fitted!r} cannot be frozen")


def _plain_tree(tree: Any, values: Floats) -> Arrays:
    # These trees round their input to single precision. Moving each threshold to where that rounding
    # flips gives the same branches on the input as it is.
    rounded = tree.threshold.astype(np.float32)
    below = np.where(rounded > tree.threshold, np.nextafter(rounded, np.float32(-np.inf)), rounded)
    threshold = (below.astype(float) + np.nextafter(below, np.float32(np.inf))) / 2
    children = np.column_stack([tree.children_left, tree.children_right])
    return _tree(children, tree.feature, threshold, tree.missing_go_to_left, values)


def _binned_tree(nodes: Any, own_column: Floats) -> Arrays:
    children = np.where(nodes["is_leaf"][:, None], -1, np.c_[nodes["left"], nodes["right"]].astype(int))
    values = nodes["value"][:, None] * own_column
    return _tree(children, nodes["feature_idx"], nodes["num_threshold"], nodes["missing_go_to_left"], values)


def _tree(children: Any, feature: Any, threshold: Any, blank_left: Any, values: Floats) -> Arrays:
    is_leaf = children[:, 0] < 0
    return {
        "steps": np.where(is_leaf[:, None], 0, children - np.arange(len(children))[:, None]).astype(np.int32),
        "feature": np.where(is_leaf, 0, feature).astype(np.int32),
        "threshold": np.where(is_leaf, 0.0, threshold),
        "blank_left": blank_left.astype(bool),
        "values": values * is_leaf[:, None],
    }


def _joined(trees: list[Arrays]) -> Arrays:
    roots = np.cumsum([0] + [len(tree["feature"]) for tree in trees[:-1]]).astype(np.int32)
    return {name: np.concatenate([tree[name] for tree in trees]) for name in trees[0]} | {"roots": roots}


def _check_trees(trees: Arrays, features: int) -> None:
    """The compiled walk checks no bounds, so a damaged file must not get that far."""
    nodes = len(trees["values"])
    layout = {
        "steps": (np.int32, (nodes, 2)),
        "feature": (np.int32, (nodes,)),
        "threshold": (float, (nodes,)),
    }
    layout |= {"blank_left": (bool, (nodes,)), "roots": (np.int32, (trees["roots"].size,))}
    layout |= {"values": (float, (nodes, trees["values"].shape[1]))}
    steps = trees["steps"]
    if not (
        all((trees[name].dtype, trees[name].shape) == form for name, form in layout.items())
        and ((steps > 0).all(axis=1) | (steps == 0).all(axis=1)).all()
        and (steps + np.arange(nodes)[:, None]).max() < nodes
        and 0 <= trees["roots"].min() <= trees["roots"].max() < nodes
        and 0 <= trees["feature"].min() <= trees["feature"].max() < features
    ):
        raise ValueError("damaged trees")


def _forest(trees: Arrays, values: Floats) -> Floats:
    from restudy.toolkit.tree_walk import sum_leaves

    if trees["feature"].max() >= values.shape[1]:
        raise ValueError("too few features")
    parts = (trees[name] for name in ("roots", "steps", "feature", "threshold", "blank_left", "values"))
    return sum_leaves(np.ascontiguousarray(values), *parts)


def _softmax(scores: Floats) -> Floats:
    if scores.shape[1] == 1:
        scores = np.column_stack([np.zeros(len(scores)), scores])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def _layers(arrays: Arrays, values: Floats) -> Floats:
    for n in range(len(arrays) // 2):
        values = (np.maximum(values, 0) if n else values) @ arrays[f"weights{n}"] + arrays[f"bias{n}"]
    return _softmax(values)


def _bayes(arrays: Arrays, values: Floats) -> Floats:
    misfits = [
        ((values - mean) ** 2 / variance + np.log(variance)).sum(axis=1)
        for mean, variance in zip(arrays["means"], arrays["variances"], strict=True)
    ]
    scores = np.log(arrays["priors"]) - np.column_stack(misfits) / 2
    return _softmax(scores) if len(misfits) > 1 else np.ones_like(scores)


def _by_distances(points: Floats, values: Floats, use: Any) -> Floats:
    from scipy.spatial.distance import cdist

    blocks = np.array_split(values, 1 + len(values) * len(points) // _CELLS_AT_ONCE)
    return np.concatenate([use(cdist(block, points, "sqeuclidean")) for block in blocks])


def _neighbours(arrays: Arrays, values: Floats) -> Floats:
    count = int(arrays["count"])

    def votes(distances: Floats) -> Floats:
        return arrays["votes"][np.argpartition(distances, count - 1)[:, :count]].mean(axis=1)

    return _by_distances(arrays["points"], values, votes)


def _svm(arrays: Arrays, values: Floats) -> Floats:
    owner = np.repeat(np.arange(len(arrays["sizes"])), arrays["sizes"])
    first, second = np.triu_indices(len(arrays["sizes"]), 1)
    # In libsvm's layout, a point's weight against class k is in row k, less one past its own class.
    weights = arrays["weights"][second - 1].T * (owner[:, None] == first)
    weights += arrays["weights"][first].T * (owner[:, None] == second)
    margins = _by_distances(arrays["points"], values, lambda far: np.exp(-arrays["gamma"] * far) @ weights)
    winners = np.where(margins + arrays["bias"] > 0, first, second)
    return np.column_stack([(winners == k).mean(axis=1) for k in range(len(arrays["sizes"]))])


_RUN: dict[Kind, Any] = {
    "scale": lambda arrays, values: (values - arrays["mean"]) / arrays["scale"],
    "fill": lambda arrays, values: np.where(np.isnan(values), arrays["values"], values),
    "layers": _layers,
    "forest": _forest,
    "boosting": lambda arrays, values: _softmax(arrays["start"] + _forest(arrays, values)),
    "bayes": _bayes,
    "neighbours": _neighbours,
    "svm": _svm,
}

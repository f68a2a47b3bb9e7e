"""The case-based reasoner: retrieve the most similar past cases, and reuse their answers."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.stats.contingency import association, crosstab
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from restudy.errors import InputError, nearest
from restudy.methods.body.stress_cases.similarity import LEAST_SHARED_WEIGHT, fuzzy_overlap, mean_similarity

Fusion = Literal["features", "scores", "votes"]
_PAIRS_AT_ONCE = 1_000_000


def signal_of(feature: str) -> str:
    """Return the signal that a feature such as ``heart rate: mean`` describes."""
    return feature.partition(":")[0].strip()


class Retrieved(NamedTuple):
    """Row numbers in the library and their similarities, best first. Both are (queries, neighbours)."""

    cases: NDArray[np.intp]
    similarities: NDArray[np.float64]


class CaseReasoner(ClassifierMixin, BaseEstimator):
    """Classify by the most similar stored cases.

    Features are the columns of a table: numbers, or categories that either match or do not. Any cell may
    be missing. Columns named ``signal: feature`` belong to one signal.

    Parameters
    ----------
    neighbours
        How many cases vote, with any that tie for last place. A vote counts for the case's similarity
        over its class's share of the library, so that a rare class is not outvoted by its rarity.
    width
        Half the base of each value's triangle, in standard deviations of the feature.
    weights
        ``learnt`` weighs a feature by the share of its variance that the classes explain. Otherwise
        ``equal``, or a weight for each feature or signal that is to count.
    fusion
        ``features`` retrieves once, on all features. ``scores`` and ``votes`` retrieve once for each
        signal, and then take the weighted mean of the signals' scores or their weighted majority.
    shape
        Similarity falls with distance as the triangles' ``overlap``, or is ``linear``.

    Attributes
    ----------
    weights_ : pandas.Series
        Each feature's weight. They sum to one.
    half_widths_ : pandas.Series
        Each feature's half-width, in its own unit.
    """

    def __init__(
        self,
        neighbours: int = 9,
        width: float = 2.0,
        weights: str | Mapping[str, float] = "learnt",
        fusion: Fusion = "features",
        shape: Literal["overlap", "linear"] = "overlap",
    ) -> None:
        self.neighbours = neighbours
        self.width = width
        self.weights = weights
        self.fusion = fusion
        self.shape = shape

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Store the cases, and learn each feature's width and weight from them."""
        self._check_settings()
        table = _as_table(X)
        self.classes_, self._labels = np.unique(np.asarray(y), return_inverse=True)
        if self._labels.shape != (len(table),):
            raise InputError(f"There are {len(table)} cases and {self._labels.size} labels.")
        if len(self.classes_) < 2:
            raise InputError(
                f"A library needs cases of two or more classes, and has {self.classes_.tolist()}."
            )
        self.feature_names_in_ = table.columns.to_numpy()
        self.n_features_in_ = table.shape[1]
        self._categories = {
            name: pd.Index(table[name].dropna().unique()) for name in table.select_dtypes(exclude="number")
        }
        values = np.ma.masked_invalid(self._encode(table))
        varies = (values.max(axis=0) > values.min(axis=0)).filled(False)
        if not varies.any():
            raise InputError("No feature differs between the cases, so there is nothing to compare.")
        is_number = ~table.columns.isin(self._categories)
        # Categories are whole-number codes, so with a base of one they either match or do not.
        self._bases = np.where(varies & is_number, 2 * self.width * values.std(axis=0).filled(1), 1.0)
        self._stored = np.ascontiguousarray((values.filled(np.nan) / self._bases).T)
        weights = self._raw_weights(values) * varies
        if not weights.any() and not isinstance(self.weights, str):
            raise InputError("weights gives no weight to any feature that differs between the cases.")
        weights = weights if weights.any() else varies.astype(float)
        self.weights_ = pd.Series(weights / weights.sum(), table.columns)
        self.half_widths_ = pd.Series(self._bases / 2, table.columns)
        return self

    def retrieve(self, X: Any) -> Retrieved:
        """Find the stored cases that are most like each query, on all features together."""
        cases, similarities = [], []
        for block in self._similarities(self._queries(X), self.weights_.to_numpy()):
            rows, columns = np.nonzero(block >= self._threshold(block))
            ranked = columns[np.lexsort((-block[rows, columns], rows))]
            firsts = np.searchsorted(rows, np.arange(len(block)))
            cases.append(ranked[firsts[:, None] + np.arange(min(self.neighbours, block.shape[1]))])
            similarities.append(np.take_along_axis(block, cases[-1], axis=1))
        return Retrieved(np.vstack(cases), np.vstack(similarities))

    def explain(self, X: Any, cases: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return each feature's similarity, and its contribution, for the cases that were retrieved.

        Both are (queries, neighbours, features), and NaN where either case lacks the feature.
        A pair's contributions add up to its similarity.
        """
        queries, weights = self._queries(X), self.weights_.to_numpy()
        local = fuzzy_overlap(self._stored.T[np.asarray(cases)] - queries[:, None], 0.5)
        local = local if self.shape == "overlap" else np.sqrt(local)
        least = LEAST_SHARED_WEIGHT * (np.isfinite(queries) @ weights)
        shared = np.maximum(np.isfinite(local) @ weights, least[:, None])
        return local, local * weights / np.where(shared > 0, shared, np.nan)[..., None]

    def signal_scores(self, X: Any) -> dict[str, NDArray[np.float64]]:
        """Return each signal's own class scores. They are all zero where it is missing or finds no match."""
        queries = self._queries(X)
        signals = np.array([signal_of(name) for name in self.feature_names_in_])
        return {
            signal: self._vote(queries, self.weights_.to_numpy() * (signals == signal))
            for signal in dict.fromkeys(signals.tolist())
        }

    def class_scores(self, X: Any) -> NDArray[np.float64]:
        """Return each class's share of the vote. A row is all zero where no stored case is at all alike."""
        if self.fusion == "features":
            return self._vote(self._queries(X), self.weights_.to_numpy())
        scores = self.signal_scores(X)
        trust = self.weights_.groupby(signal_of).mean()
        if self.fusion == "votes":
            scores = {s: _shares((v == v.max(axis=1, keepdims=True)) * v) for s, v in scores.items()}
        return _shares(np.sum([trust[signal] * score for signal, score in scores.items()], axis=0))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Return :meth:`class_scores`, with equal shares where there is no evidence."""
        scores = self.class_scores(X)
        return np.where(scores.any(axis=1, keepdims=True), scores, 1 / len(self.classes_))

    def predict(self, X: Any) -> NDArray[Any]:
        """Return the class with the highest score."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _check_settings(self) -> None:
        choices = {"fusion": ("features", "scores", "votes"), "shape": ("overlap", "linear")}
        if isinstance(self.weights, str):
            choices["weights"] = ("learnt", "equal")
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                raise InputError(f"{name} must be one of {allowed}, and was {getattr(self, name)!r}.")
        for name in ("neighbours", "width"):
            if not 0 < getattr(self, name) < np.inf:
                raise InputError(f"{name} must be above zero, and was {getattr(self, name)}.")

    def _raw_weights(self, values: np.ma.MaskedArray) -> NDArray[np.float64]:
        names = self.feature_names_in_
        if not isinstance(self.weights, str):
            return _given_weights(self.weights, names.tolist())
        if self.weights == "equal":
            return np.ones(len(names))
        weights = _explained_variance(values, self._labels)
        for place in np.flatnonzero(np.isin(names, list(self._categories))):
            known = ~np.ma.getmaskarray(values)[:, place]
            counts = crosstab(values.data[known, place], self._labels[known]).count
            weights[place] = association(counts) ** 2 if min(counts.shape) > 1 else 0
        return weights

    def _encode(self, table: pd.DataFrame) -> NDArray[np.float64]:
        codes = {
            name: np.where(table[name].isna(), np.nan, known.get_indexer(table[name]))
            for name, known in self._categories.items()
        }
        try:
            values = (table.assign(**codes) if codes else table).to_numpy(dtype=float, na_value=np.nan)
        except ValueError as error:
            raise InputError(
                f"A feature that holds numbers in the library holds text here: {error}."
            ) from None
        return np.where(np.isfinite(values), values, np.nan)

    def _queries(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        plain = isinstance(X, np.ndarray) and X.dtype == float and not self._categories
        if plain and X.size and X.shape[1:] == (self.n_features_in_,) and not np.isinf(X).any():
            return np.ascontiguousarray(X / self._bases)  # making a table would cost more than the search
        table = _as_table(X)
        if not np.array_equal(table.columns, self.feature_names_in_):
            if not isinstance(X, pd.DataFrame) or not table.columns.isin(self.feature_names_in_).any():
                raise InputError(f"The cases need the library's features: {self.feature_names_in_.tolist()}.")
            table = table.reindex(columns=self.feature_names_in_)
        return np.ascontiguousarray(self._encode(table) / self._bases)

    def _similarities(
        self, queries: NDArray[np.float64], weights: NDArray[np.float64]
    ) -> Iterator[NDArray[np.float64]]:
        step = max(1, _PAIRS_AT_ONCE // len(self._labels))
        for done in range(0, len(queries), step):
            yield mean_similarity(queries[done : done + step], self._stored, weights, self.shape == "overlap")

    def _threshold(self, block: NDArray[np.float64]) -> NDArray[np.float64]:
        last = max(0, block.shape[1] - self.neighbours)
        return np.partition(block, last, axis=1)[:, [last]]

    def _vote(self, queries: NDArray[np.float64], weights: NDArray[np.float64]) -> NDArray[np.float64]:
        ballots = (self._labels[:, None] == np.arange(len(self.classes_))) / np.bincount(self._labels)
        blocks = self._similarities(queries, weights)
        return _shares(np.vstack([(block * (block >= self._threshold(block))) @ ballots for block in blocks]))


def _as_table(X: Any) -> pd.DataFrame:
    table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X).infer_objects()
    if table.empty:
        raise InputError("There are no cases, or they have no features.")
    return table if table.columns.inferred_type == "string" else table.rename(columns=str)


def _shares(votes: NDArray[np.float64]) -> NDArray[np.float64]:
    totals = votes.sum(axis=1, keepdims=True)
    return votes / np.where(totals > 0, totals, 1)


def _explained_variance(values: np.ma.MaskedArray, labels: NDArray[np.intp]) -> NDArray[np.float64]:
    """The correlation ratio, which for two classes is the squared correlation with the class."""
    centred = (values - values.mean(axis=0)).filled(0)
    members = (labels == np.arange(labels.max() + 1)[:, None]).astype(float)
    between = ((members @ centred) ** 2 / np.maximum(members @ ~np.ma.getmaskarray(values), 1)).sum(axis=0)
    total = (centred**2).sum(axis=0)
    return between / np.where(total > 0, total, 1)


def _given_weights(given: Mapping[str, float], features: list[str]) -> NDArray[np.float64]:
    known = [*features, *map(signal_of, features)]
    for name, weight in given.items():
        if name not in known:
            raise InputError(f"weights names {name!r}, which is no feature. Is it {nearest(name, known)!r}?")
        if not 0 <= weight < np.inf:
            raise InputError(f"The weight of {name!r} must be zero or more, and was {weight}.")
    return np.array([given.get(name, given.get(signal_of(name), 0)) for name in features], dtype=float)

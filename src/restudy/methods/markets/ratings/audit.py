"""The shop's job: fit recommenders with and without weights, and find out how well they really do."""

from copy import copy
from typing import Literal

import numpy as np
import pandas as pd
from sklearn.base import clone

from restudy.errors import InputError
from restudy.methods.markets.ratings.base import Floats, Integers
from restudy.methods.markets.ratings.factorisation import MatrixFactorisation
from restudy.methods.markets.ratings.held_back import BY_WEIGHTS, PLAIN, HeldBack
from restudy.methods.markets.ratings.propensities import (
    effective_size,
    inverse_weights,
    popularity_propensities,
    rating_propensities,
)
from restudy.methods.markets.ratings.reader import PAIR
from restudy.methods.markets.ratings.tuning import folds, tune_factorisation
from restudy.toolkit.intervals import Estimate, mean_interval

Weighting = Literal["rating", "popularity", "given"]
MEAN, UNWEIGHTED, SHIFTED, WEIGHTED = "Mean rating", "Unweighted", "Unweighted, shifted", "Weighted"
MIN_RATINGS, MIN_RANDOM, ENOUGH_SAMPLE = 100, 10, 200


class Audit:
    """Recommenders that are tuned and fitted on self-selected ratings, and what can be known of their errors.

    Parameters
    ----------
    logged, random
        Self-selected ratings and, if there are any, ratings of items that were offered at random.
    weighting
        Where propensities come from. Without it: the column ``propensity``, or else the ratings' values
        if there is a random sample, or else popularity.
    sample_share
        The share of the random ratings that sets the weights and the shift, and is never scored. It is
        raised as far as a half to reach 200 ratings.
    floor
        The least propensity. Without it, those from popularity are kept above a tenth of the mean.

    Attributes
    ----------
    weights
        Each logged rating's inverse propensity.
    models
        The unweighted model, the same with its mean miss on the sample taken off, and the weighted one.
    sample, test
        The two parts of the random ratings, empty if there are none.
    """

    def __init__(
        self,
        logged: pd.DataFrame,
        random: pd.DataFrame | None = None,
        *,
        weighting: Weighting | None = None,
        sample_share: float = 0.05,
        floor: float | None = None,
        rng: int | np.random.Generator = 0,
    ) -> None:
        _check(logged, random)
        self.logged = logged.reset_index(drop=True)
        self.seed = seed = int(np.random.default_rng(rng).integers(2**32))
        self.weighting = weighting or (
            "given" if "propensity" in logged else "popularity" if random is None else "rating"
        )
        random = logged[:0] if random is None else random.sample(frac=1, random_state=seed, ignore_index=True)
        cut = max(int(sample_share * len(random)), min(ENOUGH_SAMPLE, len(random) // 2))
        self.sample, self.test = random[:cut], random[cut:]
        self.cells = int(pd.concat([logged[PAIR], random[PAIR]]).nunique().prod())
        usual_floor = len(logged) / self.cells / 10 if self.weighting == "popularity" else 0
        self.floor = usual_floor if floor is None else floor
        self.weights = self._weigh(self.sample)
        self.models = self._fit(np.arange(len(logged)))

    def _weigh(self, sample: pd.DataFrame) -> Floats:
        if self.weighting == "rating":
            chances = rating_propensities(self.logged["rating"], sample["rating"], self.cells)
        elif self.weighting == "popularity":
            chances = popularity_propensities(self.logged)
        elif "propensity" in self.logged:
            chances = self.logged["propensity"].to_numpy()
        else:
            raise InputError("The ratings have no column 'propensity', so no propensities are given.")
        return inverse_weights(chances, self.floor)

    def _fit(self, rows: Integers) -> dict[str, MatrixFactorisation]:
        pairs, ratings = self.logged.iloc[rows], self.logged["rating"].iloc[rows]
        plain, weighted = (
            tune_factorisation(pairs, ratings, weights, rng=self.seed).fit(pairs, ratings, weights)
            for weights in (None, self.weights[rows])
        )
        shifted = {SHIFTED: _shift(plain, self.sample)} if len(self.sample) else {}
        return {UNWEIGHTED: plain, **shifted, WEIGHTED: weighted}

    def choose(self, held_back: HeldBack) -> str:
        """Name the model with the least weighted error on held-back ratings.

        Weights from popularity alone are too unsteady for that, so with those the unweighted model is kept,
        shifted if there is a sample.
        """
        if self.weighting == "popularity":
            return SHIFTED if SHIFTED in self.models else UNWEIGHTED
        errors = held_back.logged
        return min(self.models, key=lambda name: round(np.average(errors[name], weights=errors["weight"]), 6))

    def final_model(self, name: str) -> MatrixFactorisation:
        """Return a model whose weights or shift come from all random ratings. Do not score it on those."""
        random = pd.concat([self.sample, self.test])
        if name not in self.models:
            raise InputError("A shift is learnt from random ratings. Give some, or choose another method.")
        if name == WEIGHTED:
            return clone(self.models[name]).fit(self.logged, self.logged["rating"], self._weigh(random))
        return _shift(self.models[UNWEIGHTED], random) if name == SHIFTED else self.models[name]

    def misses(self) -> pd.DataFrame:
        """Return prediction minus rating on the scored random ratings, a column for each method."""
        guesses = {name: model.predict(self.test) for name, model in self.models.items()}
        table = pd.DataFrame({MEAN: self.logged["rating"].mean()} | guesses, self.test.index)
        return table.sub(self.test["rating"], axis=0)

    def per_user(self, values: pd.Series) -> Estimate:
        """Return the mean of a score on the scored random ratings, with an interval over users."""
        return mean_interval(values, groups=self.test["user"][values.index], rng=self.seed)

    def hold_back(self) -> HeldBack:
        """Tune and fit anew on three quarters of the logged ratings, and score on the rest, in turn."""
        parts, on_random = [], []
        for train, test in folds(len(self.logged), self.seed):
            models, rows = self._fit(train), self.logged.iloc[test]
            errors = {name: (model.predict(rows) - rows["rating"]) ** 2 for name, model in models.items()}
            errors[MEAN] = (self.logged["rating"].iloc[train].mean() - rows["rating"]) ** 2
            parts.append(pd.DataFrame(errors).assign(user=rows["user"], weight=self.weights[test]))
            misses = {name: model.predict(self.test) - self.test["rating"] for name, model in models.items()}
            on_random.append(pd.DataFrame(misses) ** 2)
        truth = pd.concat(on_random).groupby(level=0).mean().assign(user=self.test["user"])
        return HeldBack(pd.concat(parts), truth, self.cells / len(self.logged), self.seed)


def summarise(audit: Audit, held_back: HeldBack, name: str) -> str:
    """Say in a few sentences how good a model is, and how far the ordinary estimate of that misleads."""
    error = held_back.estimates(name)
    text = (
        f'The recommender is "{name}". Held-back ratings put its squared error at '
        f"{error[PLAIN].value:#.3g}. Weighted for all items, they say **{error[BY_WEIGHTS]:#.3g}**."
    )
    if len(audit.test):
        measured = (audit.misses() ** 2).mean()
        return (
            f"{text} On {len(audit.test):,} ratings of random items it is **{measured[name]:#.3g}**, against "
            f"{measured[MEAN]:#.3g} for always guessing the mean."
        )
    if effective_size(audit.weights) < len(audit.logged) / 10:
        text += " A few ratings carry most of the weight, and a higher `floor` would steady the estimate."
    if audit.weighting == "popularity":
        text += " The weights undo popularity only. A bias towards liked items takes random ratings to see."
    return text


def _shift(model: MatrixFactorisation, sample: pd.DataFrame) -> MatrixFactorisation:
    shifted = copy(model)
    shifted.intercept_ += (sample["rating"] - model.predict(sample)).mean()
    return shifted


def _check(logged: pd.DataFrame, random: pd.DataFrame | None) -> None:
    if len(logged) < MIN_RATINGS:
        raise InputError(f"This job takes {MIN_RATINGS} ratings or more, and there are {len(logged)}.")
    if logged["rating"].nunique() < 2:
        raise InputError("All ratings are equal, so there is nothing to predict.")
    if random is None:
        return
    if len(random) < MIN_RANDOM:
        raise InputError(f"The random sample has {len(random)} ratings. Give {MIN_RANDOM} or more, or none.")
    if not random["item"].isin(logged["item"]).any():
        raise InputError("The random and the self-selected ratings share no item. Name items alike in both.")

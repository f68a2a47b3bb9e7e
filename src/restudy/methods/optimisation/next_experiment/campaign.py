"""The tests so far, and the choice of the next. A proposal depends on the table and the seed alone."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from restudy.errors import InputError
from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.next_experiment.settings import Settings
from restudy.methods.optimisation.surrogates import Kriging, anneal, latin_hypercube
from restudy.methods.optimisation.surrogates.loop import Score, leaders, promise

MAX_DESIGNS = 2000
LOG_RATIO = 10
_POOL = 1000
_TOO_CLOSE = 0.02  # in units of a setting's range
_LAST_RESORT = 1e13


@dataclass(frozen=True, eq=False)
class Campaign:
    """Tests and their results.

    Attributes
    ----------
    designs
        Shape (test, setting). Repeated rows are replicates.
    results
        NaN for a test that is pending, and infinity for one that failed.
    """

    settings: Settings
    designs: Floats
    results: Floats
    maximise: bool = True
    response: str = "result"

    def plus(self, designs: Floats, results: Any = np.nan) -> Self:
        """Add tests, which are pending unless their results are given."""
        results = np.append(self.results, np.broadcast_to(results, len(designs)))
        return replace(self, designs=np.vstack([self.designs, designs]), results=results)

    @property
    def plan_size(self) -> int:
        """How many different designs need results before a model is fitted."""
        return max(5, len(self.settings.items) + 2)

    @cached_property
    def is_logarithmic(self) -> bool:
        """Whether logarithms are modelled: for positive results to minimise, that span a factor of ten."""
        done = self.results[np.isfinite(self.results)]
        return not self.maximise and len(done) > 0 and bool(0 < LOG_RATIO * done.min() < done.max())

    @cached_property
    def losses(self) -> tuple[Floats, Floats]:
        """Each finished design once, and its mean loss. A failure counts as the worst result seen."""
        finished = ~np.isnan(self.results)
        results = self.results[finished]
        losses = np.log(results) if self.is_logarithmic else -results if self.maximise else results
        worked = np.isfinite(losses)
        losses = np.where(worked, losses, losses[worked].max() if worked.any() else 0)
        designs, which = np.unique(self.designs[finished], axis=0, return_inverse=True)
        if len(designs) > MAX_DESIGNS:
            raise InputError(f"{len(designs):,} different designs are over the limit of {MAX_DESIGNS:,}.")
        return designs, np.bincount(which, losses) / np.bincount(which)

    @cached_property
    def model(self) -> Kriging | None:
        """The fitted model, or None while the results are too few or all the same."""
        designs, losses = self.losses
        if len(designs) < self.plan_size or np.ptp(losses) <= 1e-12 * abs(losses).max():
            return None
        return Kriging().fit(self.settings.features(designs), losses)

    def as_result(self, losses: Any) -> Any:
        """Turn losses back into the response's own units."""
        return np.exp(losses) if self.is_logarithmic else -losses if self.maximise else losses

    def predict(self, designs: Floats) -> pd.DataFrame:
        """Give each design's expected result, and the range that holds its true value 95% of the time."""
        if self.model is None:
            return pd.DataFrame(index=range(len(designs)))
        mean, deviation = self.model.forecast(self.settings.features(designs))
        low, high = np.sort(self.as_result(mean + np.outer([-1.96, 1.96], deviation)), axis=0)
        return pd.DataFrame({"expected": self.as_result(mean), "expected_low": low, "expected_high": high})

    def propose(self, count: int = 1, *, candidates: Floats | None = None, seed: int = 0) -> Floats:
        """Choose up to ``count`` designs that are neither tested nor pending, from ``candidates`` if given.

        With no tests yet, they form a Latin hypercube. Until a model can be fitted they fill the widest
        gaps. After that each has the highest expected improvement, if the pending ones go as predicted.
        """
        settings, tried = self.settings, self.designs
        pending = self.designs[np.isnan(self.results)]
        plan = [] if len(tried) else list(settings.features(latin_hypercube(settings.box, count, rng=seed)))
        for _ in range(count):
            generator = np.random.default_rng([seed, len(tried)])
            score = self._score(tried, pending, plan.pop() if plan else None)
            pool = self._search(score, generator) if candidates is None else candidates
            is_new = (cdist(settings.features(pool), settings.features(tried)) > 1e-9).all(axis=1)
            pool = pool[is_new & settings.allows(pool)]
            if not len(pool):
                break
            chosen = pool[score(pool).round(9).argmin()]
            tried, pending = np.vstack([tried, chosen]), np.vstack([pending, chosen])
        return tried[len(self.designs) :]

    def _search(self, score: Score, generator: np.random.Generator) -> Floats:
        """Return the design that annealing finds, and random ones in case that one is not allowed."""
        settings = self.settings
        pool = settings.snap(settings.box.sample(_POOL, generator))
        starts = np.vstack([leaders(*self.losses), leaders(pool, score(pool))])
        found = anneal(lambda designs: score(settings.snap(designs)), settings.box, starts, generator)
        return np.vstack([settings.snap(found[None]), pool])

    def _score(self, tried: Floats, pending: Floats, aim: Floats | None) -> Score:
        features = self.settings.features
        if aim is not None:
            return lambda designs: ((features(designs) - aim) ** 2).sum(axis=1)
        if self.model is None:
            return lambda designs: -cdist(features(designs), features(tried)).min(axis=1)
        model = self.model.believing(features(np.unique(pending, axis=0))) if len(pending) else self.model
        promising, waiting = promise(model, features(tried)), features(pending)

        def score(designs: Floats) -> Floats:
            points = features(designs)
            return promising(points) + _LAST_RESORT * (cdist(points, waiting) < _TOO_CLOSE).any(axis=1)

        return score

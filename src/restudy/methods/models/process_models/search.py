"""Fit the candidates of a task, and rank them on rows that no fit saw."""

from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from restudy.errors import InputError
from restudy.methods.models.process_models.fitting import Fit, fit_system
from restudy.methods.models.process_models.kernel import Floats
from restudy.methods.models.process_models.space import Candidate
from restudy.methods.models.process_models.system import System
from restudy.methods.models.process_models.task import Series, Task

# Errors this close to the least one count as a tie, which the candidate with fewer unknowns wins.
_TIE = 0.001


class ModelSearch(BaseEstimator):
    """Find the structure and the constants of a model.

    Parameters
    ----------
    max_fits
        If there are no more candidates than this, all are fitted. Otherwise the search climbs from a random
        one, changing one process at a time, and may miss the best.
    population, generations
        The size and length of each differential evolution.

    Attributes
    ----------
    fits_
        The fitted candidates, in order of their validation error.
    best_
        The first of them.
    """

    def __init__(
        self,
        max_fits: int = 200,
        population: int = 32,
        generations: int = 30,
        rng: int | np.random.Generator = 0,
    ) -> None:
        self.max_fits = max_fits
        self.population = population
        self.generations = generations
        self.rng = rng

    def fit(self, task: Task) -> Self:
        """Fit on the task's training rows, and rank on its validation rows."""
        if self.max_fits < 1 or self.population < 4:
            raise InputError("max_fits must be at least 1, and population at least 4.")
        generator = np.random.default_rng(self.rng)
        if task.space.count <= self.max_fits:
            fits = [self._fit(task, candidate, None, generator) for candidate in task.space.candidates()]
            # Forms share constants, so the best fit is a second start for those that fell into a poor valley.
            leader = min(fits, key=_training_error)
            again = [self._fit(task, fit.system.candidate, leader, generator, 0) for fit in fits]
            fits = [min(pair, key=_training_error) for pair in zip(fits, again, strict=True)]
        else:
            fits = self._climb(task, generator)
        good_enough = (1 + _TIE) * min(fit.errors["validation"] for fit in fits)
        self.fits_ = sorted(
            fits, key=lambda fit: (max(fit.errors["validation"], good_enough), len(fit.values))
        )
        self.best_ = self.fits_[0]
        if not np.isfinite(good_enough):
            raise InputError(
                "Every candidate diverges. Check that the ranges of the constants suit the unit of the time "
                "column, and that no formula divides by zero at the initial values."
            )
        return self

    def predict(self, series: Series) -> Floats:
        """Simulate the best model under a series' inputs, as (row, output)."""
        return self.best_.system.simulate(series, self.best_.values)

    def ranking(self) -> pd.DataFrame:
        """Tabulate the fitted candidates, best first, with their RRMSE on each part."""
        rows = [{"model": fit.label, "unknowns": len(fit.values)} | fit.errors for fit in self.fits_]
        return pd.DataFrame(rows)

    def _fit(
        self,
        task: Task,
        candidate: Candidate,
        near: Fit | None,
        generator: np.random.Generator,
        generations: int | None = None,
    ) -> Fit:
        return fit_system(
            System(task, candidate),
            population=self.population,
            generations=self.generations if generations is None else generations,
            guess=near.values if near else None,
            rng=generator,
        )

    def _climb(self, task: Task, generator: np.random.Generator) -> list[Fit]:
        """Always try an untried neighbour of the best fit that still has one."""
        space = task.space
        fits: list[Fit] = []
        tried: set[tuple[str, ...]] = set()
        frontier: list[tuple[Fit | None, list[Candidate]]] = [(None, [space.draw(generator)])]
        while frontier and len(fits) < self.max_fits:
            near, waiting = frontier[0]
            if not waiting:
                frontier.pop(0)
            elif (key := tuple((candidate := waiting.pop()).values())) not in tried:
                tried.add(key)
                fits.append(fit := self._fit(task, candidate, near, generator))
                neighbours = [
                    space.draw(generator, candidate | {process.name: name})
                    for process, form in space.active(candidate)
                    for name in process.forms
                    if name != form.name
                ]
                frontier.append((fit, [neighbours[at] for at in generator.permutation(len(neighbours))]))
                frontier.sort(key=lambda entry: _training_error(entry[0]) if entry[0] else np.inf)
        return fits


def _training_error(fit: Fit) -> float:
    return fit.errors["train"]

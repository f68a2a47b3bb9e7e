"""The paper's hybrid search over many integers, and the loop that holds a search to its budget."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.methods.optimisation.evolution import Box, Population, Problem, best_first
from restudy.methods.optimisation.evolution.algorithms import first_population, offspring
from restudy.methods.optimisation.evolution.problems import Designs
from restudy.methods.optimisation.evolution.ranking import constrained_ranks

SIZE = 20
LEAST_GAIN = 1e-6
_CELLS_AT_ONCE = 200_000

#: The designs that a search holds, and the evaluations that it spent since its last step.
Step = tuple[Population, int]


class Integers:
    """Bounded integers, kept in 16 bits where they fit and bred a few rows at a time."""

    def __init__(self, low: ArrayLike, high: ArrayLike) -> None:
        self.box = Box(low, high, integer=True)
        self.dtype = np.int16 if max(-self.box.low.min(), self.box.high.max()) < 2**15 else np.int64
        self._rows = max(1, _CELLS_AT_ONCE // len(self.box.low))

    def sample(self, count: int, generator: np.random.Generator) -> Designs:
        """Draw designs uniformly."""
        counts = (min(self._rows, count - start) for start in range(0, count, self._rows))
        return np.concatenate([self.box.sample(rows, generator).astype(self.dtype) for rows in counts])

    def breed(self, mothers: Designs, fathers: Designs, generator: np.random.Generator) -> Designs:
        """Give one child for each pair of rows, as a :class:`Box` does."""
        children = np.empty_like(mothers)
        for start in range(0, len(mothers), self._rows):
            rows = slice(start, start + self._rows)
            children[rows] = self.box.breed(mothers[rows], fathers[rows], generator)
        return children


def hybrid(
    problem: Problem, size: int = SIZE, *, neighbours: int = 50, patience: int | None = None, rng: Any
) -> Iterator[Step]:
    """Run NSGA-II over :class:`Integers`, with a local step for each undominated design of a generation.

    Parameters
    ----------
    neighbours
        The variables that a local step redraws, one at a time. With 0 this is plain NSGA-II. A function
        that has a method ``neighbours(design, places, values)`` is asked to score them cheaply.
    patience
        Stop after so many generations in which neither objective's best improves. The paper's is 5.
    """
    generator = np.random.default_rng(rng)
    population = first_population(problem, size, generator)
    ideal, stalled = np.full(population.objectives.shape[1], np.finfo(float).max), 0
    yield population, size
    while patience is None or stalled < patience:
        population = population[best_first(population)[:size]]
        population += problem.evaluate(offspring(problem, population, size, generator))
        yield population, size
        ranks = constrained_ranks(population)
        for row in np.flatnonzero(ranks == ranks.min())[: size if neighbours else 0]:
            population += _anchors(problem, population.designs[row], neighbours, generator)
            yield population, min(neighbours, population.designs.shape[1])
        best = population.objectives.min(axis=0)
        stalled = 0 if (best < ideal - LEAST_GAIN * abs(ideal)).any() else stalled + 1
        ideal = np.minimum(ideal, best)


def _anchors(problem: Problem, design: Designs, count: int, generator: np.random.Generator) -> Population:
    """Return the best neighbour on each objective, among those nearest to feasible."""
    if not isinstance(problem.space, Integers):
        raise InputError("The local step needs a space of Integers.")
    places = generator.choice(len(design), min(count, len(design)), replace=False)
    low, high = problem.space.box.low[places], problem.space.box.high[places]
    values = generator.integers(low.astype(int), high.astype(int), endpoint=True).astype(design.dtype)

    def changed(rows: Any) -> Designs:
        designs = np.tile(design, (len(rows), 1))
        designs[np.arange(len(rows)), places[rows]] = values[rows]
        return designs

    def score(rows: Designs) -> Any:
        if shortcut := getattr(problem.function, "neighbours", None):
            return shortcut(design, places, values)
        return problem.function(changed(rows))

    tried = Problem(score, problem.space).evaluate(np.arange(len(places)))
    totals = tried.violations.sum(axis=1)
    kept = tried[np.unique([np.lexsort((scores, totals))[0] for scores in tried.objectives.T])]
    return Population(changed(kept.designs), kept.objectives, kept.violations)


def best_of_random(problem: Problem, size: int = SIZE, *, rng: Any) -> Iterator[Step]:
    """Draw designs at random, and keep the best ``size`` of them."""
    generator = np.random.default_rng(rng)
    population = first_population(problem, size, generator)
    while True:
        yield population, size
        population = population[best_first(population)[:size]] + first_population(problem, size, generator)


def spend(steps: Iterator[Step], evaluations: int, *, seconds: float = 0) -> Population:
    """Follow a search to a number of evaluations, or a time limit if one is given. Return what it holds."""
    started, spent = time.perf_counter(), 0
    for population, count in steps:  # noqa: B007
        spent += count
        if spent >= evaluations or 0 < seconds <= time.perf_counter() - started:
            break
    return population

"""NSGA-II-M2M: small subpopulations side by side, one for each direction between two objectives."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from restudy.errors import InputError
from restudy.methods.optimisation.evolution import Generation, Population, Problem, crowding, pareto_ranks
from restudy.methods.optimisation.evolution.algorithms import first_population
from restudy.methods.optimisation.evolution.problems import Floats, Rows

Mating = Literal["random", "tournament", "elitist"]
GROUP = 10
LOCAL_MATES = 0.9


def m2m(problem: Problem, size: int, *, mating: Mating = "elitist", rng: Any) -> Iterator[Generation]:
    """Run NSGA-II-M2M, with multiple constraint ranking, on two objectives.

    The population comes in groups of ten, each with its fittest first.
    """
    if size < GROUP or size % GROUP:
        raise InputError(f"A population size must be a multiple of {GROUP}, not {size}.")
    generator = np.random.default_rng(rng)
    population = tried = first_population(problem, size, generator)
    if population.objectives.shape[1] != 2:
        raise InputError(f"M2M takes two objectives here, not {population.objectives.shape[1]}.")
    starts = np.arange(0, size, GROUP)[:, None]
    while True:
        population = population[survivors(population, size // GROUP, generator)]
        yield Generation(population, tried)
        mothers, fathers = ((starts + choose_mates(len(starts), mating, generator)).ravel() for _ in range(2))
        abroad = generator.random(size) >= LOCAL_MATES
        fathers[abroad] = fathers[generator.integers(size, size=abroad.sum())]
        designs = population.designs
        tried = problem.evaluate(problem.space.breed(designs[mothers], designs[fathers], generator))
        population += tried


def choose_mates(groups: int, mating: Mating, generator: np.random.Generator) -> Rows:
    """Pick ten parents in each group, as places from 0, the fittest, to 9."""
    drawn = generator.integers(GROUP, size=(2, groups, GROUP))
    if mating == "random":
        return drawn[0]
    winners = drawn.min(axis=0)
    if mating == "tournament":
        return winners
    if mating != "elitist":
        raise InputError(f"mating must be random, tournament or elitist, not {mating!r}.")
    wins = (winners[:, :, None] == np.arange(GROUP)).sum(axis=1)
    heirs = np.argsort(-wins, axis=1, kind="stable").argsort(axis=1)
    return np.take_along_axis(heirs, winners, axis=1)


def survivors(population: Population, groups: int, generator: np.random.Generator) -> Rows:
    """Keep the ten fittest of each direction. A group that is short ends with designs drawn from all."""
    scaled = population.objectives - population.objectives.min(axis=0)
    scaled /= np.maximum(scaled.max(axis=0), 1e-300)
    weights = np.linspace(0, 1, groups)
    directions = np.arctan2(weights, 1 - weights)
    group = np.searchsorted((directions[1:] + directions[:-1]) / 2, np.arctan2(scaled[:, 1], scaled[:, 0]))
    order = np.argsort(
        group * 2**40 + constraint_ranking(scaled, population.violations, group), kind="stable"
    )
    place = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    rows = generator.integers(len(order), size=(groups, GROUP))
    kept = order[place < GROUP]
    rows[group[kept], place[place < GROUP]] = kept
    return rows.ravel()


def constraint_ranking(scaled: Floats, violations: Floats, group: Rows) -> Rows:
    """Add each design's ranks within its group: on objectives, on constraints broken, and on each of them.

    The first is left out in a group with no feasible design. ``scaled`` holds objectives from 0 to 1.
    """
    # Moving the groups apart along a diagonal lets one sort rank them all, as none then dominates another.
    fronts = pareto_ranks(scaled + group[:, None] * [2, -2])
    room = crowding(scaled, group * len(group) + fronts)
    broken = (violations > 0).sum(axis=1)
    has_feasible = np.bincount(group, broken == 0) > 0
    total = _ranks_within(4 * fronts - np.minimum(room, 3), group) * has_feasible[group]
    for measure in (broken, *violations.T[violations.any(axis=0)]):
        total += _ranks_within(measure, group)
    return total


def _ranks_within(values: Any, group: Rows) -> Rows:
    """Count the members of each design's group that have a lower value."""
    keys = group * len(group) + np.unique(values, return_inverse=True)[1]
    _, level, counts = np.unique(keys, return_inverse=True, return_counts=True)
    sizes = np.bincount(group)
    return (counts.cumsum() - counts)[level] - (sizes.cumsum() - sizes)[group]

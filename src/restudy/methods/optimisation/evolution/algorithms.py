"""Searches as endless streams of generations, and the loop that spends a budget on one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.methods.optimisation.evolution.problems import Designs, Floats, Population, Problem, Rows
from restudy.methods.optimisation.evolution.ranking import best_first, dominates, hypervolume, thin_out
from restudy.methods.optimisation.evolution.spaces import Box


class Generation(NamedTuple):
    """One step of a search: the designs that survive it, and those that it evaluated."""

    population: Population
    tried: Population


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a search found.

    Attributes
    ----------
    population
        The survivors of the last generation.
    front
        The best trade-offs among all feasible designs tried. It is empty if none was feasible.
    evaluations, hypervolumes
        After each generation, the designs tried so far and, given a reference, the front's hypervolume.
    """

    population: Population
    front: Population
    evaluations: Rows
    hypervolumes: Floats


def search(
    generations: Iterable[Generation], evaluations: int, *, reference: ArrayLike | None = None
) -> Outcome:
    """Follow a search until it has tried at least ``evaluations`` designs, or ends by itself."""
    front, spent, counts, volumes = None, 0, [], []
    for generation in generations:
        front = (generation.tried if front is None else front + generation.tried).front()
        spent += len(generation.tried)
        counts.append(spent)
        if reference is not None:
            volumes.append(hypervolume(front.objectives, reference))
        if spent >= evaluations:
            break
    if front is None:
        raise ValueError("the search gave no generation")
    return Outcome(generation.population, front, np.array(counts), np.array(volumes))


def random_search(problem: Problem, size: int = 100, *, rng: Any) -> Iterator[Generation]:
    """Draw ``size`` fresh designs in every generation: the baseline that any search must beat."""
    generator = np.random.default_rng(rng)
    while True:
        tried = first_population(problem, size, generator)
        yield Generation(tried, tried)


def nsga2(
    problem: Problem, size: int = 100, *, rng: Any, start: Designs | None = None
) -> Iterator[Generation]:
    """Run NSGA-II: binary tournaments, breeding, and survival by rank and crowding.

    With one objective it is an elitist genetic algorithm. The population comes best first.
    ``start`` holds up to ``size`` known designs for the first generation.
    """
    generator = np.random.default_rng(rng)
    population = tried = first_population(problem, size, generator, start)
    while True:
        population = population[best_first(population)[:size]]
        yield Generation(population, tried)
        tried = problem.evaluate(offspring(problem, population, size, generator))
        population += tried


def offspring(problem: Problem, ranked: Population, count: int, generator: np.random.Generator) -> Designs:
    """Breed children from the winners of binary tournaments in a population that comes best first."""
    mothers, fathers = generator.integers(len(ranked), size=(2, 2, count)).min(axis=0)
    return problem.space.breed(ranked.designs[mothers], ranked.designs[fathers], generator)


def demo(
    problem: Problem,
    size: int = 100,
    *,
    rng: Any,
    weight: float = 0.5,
    crossover: float = 0.3,
    start: Designs | None = None,
) -> Iterator[Generation]:
    """Run DEMO, differential evolution (rand/1/bin) for several objectives, in a :class:`Box`.

    A trial replaces its parent if it dominates it, is dropped if dominated, and otherwise joins the
    population, which :func:`thin_out` then cuts back. All trials of a generation are made at once.
    With one objective it is plain differential evolution.
    """
    box = problem.space
    if not isinstance(box, Box) or size < 4:
        raise InputError("DEMO needs a Box of numbers and a population of at least 4.")
    generator = np.random.default_rng(rng)
    population = tried = first_population(problem, size, generator, start)
    while True:
        yield Generation(population, tried)
        # Three different shifts of one shuffled ring give each parent three different others.
        ring, shifts = generator.permutation(size), 1 + generator.choice(size - 1, (3, 1), replace=False)
        base, first, second = population.designs[ring[(ring.argsort() + shifts) % size]]
        crossed = generator.random(base.shape) < crossover
        crossed[np.arange(size), generator.integers(base.shape[1], size=size)] = True
        trials = np.where(crossed, base + weight * (first - second), population.designs)
        tried = problem.evaluate(box.repair(trials))
        population = population[~dominates(tried, population)] + tried[~dominates(population, tried)]
        if len(population) > size:
            population = population[thin_out(population, size)]


def first_population(
    problem: Problem, size: int, generator: np.random.Generator, start: Designs | None = None
) -> Population:
    """Draw and score a first generation, with any known designs at its head."""
    if size < 1:
        raise InputError(f"A population needs at least one design, not {size}.")
    designs = problem.space.sample(size, generator)
    if start is not None:
        designs[: len(start)] = start[:size]
    return problem.evaluate(designs)

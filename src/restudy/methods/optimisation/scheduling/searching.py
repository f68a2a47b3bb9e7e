"""Ways to find schedules: a rule, annealing, the paper's memetic IBEA, and trying them all."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, permutations

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.optimisation.evolution import Generation, Population, Problem, search
from restudy.methods.optimisation.evolution.algorithms import first_population, offspring
from restudy.methods.optimisation.scheduling.factories import Factory
from restudy.methods.optimisation.scheduling.kernel import Ints, improve
from restudy.toolkit.progress import progress

POPULATION = 40
KAPPA = 0.05
MAX_ENUMERATED = 8


def by_due_date(factory: Factory) -> Ints:
    """Take the orders by due date, and give each to the line that would finish it first."""
    plant = factory.plant
    clocks, lasts = np.zeros_like(plant.crews), np.full_like(plant.crews, -1)
    given = {int(code >> 8): int(code & 255) for code in plant.fixed}
    codes = []
    for order in [*given, *(order for order in np.argsort(plant.due, kind="stable") if order not in given)]:
        ends = clocks + plant.changeovers[lasts, plant.products[order]] + plant.minutes[order]
        line = given.get(order, int(np.where(plant.minutes[order] < 0, np.inf, ends).argmin()))
        clocks[line], lasts[line] = ends[line], plant.products[order]
        codes.append(order << 8 | line)
    return np.array(codes, np.int64)


def anneal(factory: Factory, weights: Sequence[float], *, evaluations: int, heat: float, rng: int) -> Ints:
    """Minimise one weighted sum of the four objectives and weighted tardiness, starting from the rule."""
    designs = by_due_date(factory)[None].copy()
    improve(factory.plant, designs, np.array([weights], float), evaluations, float(heat), rng)
    return designs[0]


def ibea_survivors(objectives: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """Drop the least fit, one at a time, until ``count`` are left. Return their rows, the fittest first."""
    scaled = (objectives - objectives.min(axis=0)) / np.maximum(np.ptp(objectives, axis=0), 1)
    # How far the schedule of a row must move to be no worse than that of a column.
    gaps = np.max([column[:, None] - column for column in scaled.T], axis=0)
    # Whole numbers, so that the order of a sum cannot break a tie differently on another processor.
    pressure = np.round(1e6 * np.exp(-gaps / (KAPPA * (np.abs(gaps).max() or 1)))).astype(np.int64)
    burden, alive = pressure.sum(axis=0), np.ones(len(gaps), bool)
    for _ in range(len(gaps) - count):
        worst = np.where(alive, burden, -1).argmax()
        alive[worst], burden = False, burden - pressure[worst]
    return np.flatnonzero(alive)[np.argsort(burden[alive], kind="stable")]


def find_schedules(
    factory: Factory, *, evaluations: int = 400_000, head_start: bool = True, rng: int
) -> Population:
    """Search by memetic IBEA for the schedules that no other beats on all four objectives.

    With ``head_start``, half of the evaluations first go to one schedule with few late orders.
    """
    starts = [by_due_date(factory)]
    if head_start:
        evaluations //= 2
        hints = 0.5 / np.maximum(factory.score(starts[0][None])[0], 1)
        starts.append(anneal(factory, [1, *hints[1:], 0], evaluations=evaluations, heat=0, rng=rng))
    steps = int(np.clip(evaluations // (POPULATION * 25), 1, max(20, len(factory.orders))))
    generations = max(2, evaluations // (POPULATION * (steps + 1)))
    stream = _memetic_ibea(factory, np.array(starts), steps, np.random.default_rng(rng))
    counted = zip(progress(range(generations), label="Scheduling", unit="generation"), stream, strict=False)
    return search((generation for _, generation in counted), generations * POPULATION).front


def exact_front(factory: Factory) -> Population:
    """Try every schedule of a few orders once: each order of them, cut in every way into lines."""
    size, lines = factory.plant.minutes.shape
    if size > MAX_ENUMERATED or lines > 5 or factory.fixed:
        raise InputError(f"Trying all schedules takes up to {MAX_ENUMERATED} free orders on up to 5 lines.")
    orders, problem = np.array(list(permutations(range(size)))), Problem(factory.score, factory)
    designs = []
    for cut in combinations_with_replacement(range(lines), size):
        designs.append(orders[(factory.plant.minutes[orders, cut] >= 0).all(axis=1)] << 8 | cut)
    return problem.evaluate(np.concatenate(designs)).front()


def _memetic_ibea(
    factory: Factory, starts: Ints, steps: int, generator: np.random.Generator
) -> Iterator[Generation]:
    problem = Problem(factory.score, factory)
    population = tried = first_population(
        problem, POPULATION, generator, starts.repeat(POPULATION * 3 // 4 // len(starts), axis=0)
    )
    units = np.maximum(factory.score(starts)[0], 1)
    while True:
        distinct = population[np.sort(np.unique(population.objectives, axis=0, return_index=True)[1])]
        population = distinct[ibea_survivors(distinct.objectives, POPULATION)]
        yield Generation(population, tried)
        children = offspring(problem, population, POPULATION, generator)
        # Each child climbs in a direction of its own, and most directions favour one or two objectives.
        weights = np.hstack([generator.random((POPULATION, 4)) ** 4 / units, np.zeros((POPULATION, 1))])
        improve(factory.plant, children, weights, steps, 0.0, int(generator.integers(2**31)))
        tried = problem.evaluate(children)
        population += tried

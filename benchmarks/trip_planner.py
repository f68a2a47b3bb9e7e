"""Tours within a budget beside PyVRP. Each side runs until it is within 2% of the best tour that we know."""

from collections.abc import Iterator

import numpy as np
import pyvrp
from pyvrp.stop import MaxIterations, MultipleCriteria

from benchmarks.timing import Comparison, compare
from restudy.methods.markets.trips import best_tour

SEEDS = range(3)


def comparisons() -> Iterator[Comparison]:
    yield _tour(30, budget=22_000)
    yield _tour(150, budget=48_000)


def _peer_problem(costs: np.ndarray, prizes: np.ndarray, budget: int) -> pyvrp.ProblemData:
    model = pyvrp.Model()
    spots = [model.add_location(0, 0) for _ in costs]
    model.add_depot(spots[0])
    model.add_vehicle_type(1, max_distance=budget)
    for spot, prize in zip(spots[1:], prizes[1:], strict=True):
        model.add_client(spot, prize=int(prize), required=False)
    for (origin, target), cost in np.ndenumerate(costs):
        model.add_edge(spots[origin], spots[target], int(cost))
    return model.data()


def _tour(places: int, budget: int) -> Comparison:
    generator = np.random.default_rng(0)
    points, prizes = 10_000 * generator.random((places, 2)), generator.integers(1, 100, places)
    costs, prizes[0] = np.linalg.norm(points[:, None] - points, axis=2).round(), 0
    # PyVRP minimises distance plus missed prizes. Of the weights that we tried, it does best with this one.
    prizes *= round(4 * budget / prizes.sum())
    target = 0.98 * prizes[best_tour(costs, prizes, budget, rng=9).stops].sum()
    problem = _peer_problem(costs, prizes, budget)

    def ours() -> None:
        for seed in SEEDS:
            # The wasted shorter runs are timed too, since neither side knows how long it will need.
            tours = (best_tour(costs, prizes, budget, rounds=30 * 2**step, rng=seed) for step in range(10))
            assert any(prizes[tour.stops].sum() >= target for tour in tours)

    def theirs() -> None:
        good_enough = prizes.sum() - target + budget
        for seed in SEEDS:
            stop = MultipleCriteria([lambda cost: cost <= good_enough, MaxIterations(50_000)])
            assert pyvrp.solve(problem, stop, seed, collect_stats=False).cost() <= good_enough

    job, size, quick = "Best tour within a budget", f"{places} places, three seeds", places < 100
    return compare(job, size, "PyVRP", ours=ours, theirs=theirs, repeats=9 if quick else 1, warm_up=quick)

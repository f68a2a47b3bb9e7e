"""The evolutionary core beside pymoo: to the same hypervolume, and generation for generation."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.problems import get_problem

from benchmarks.timing import Comparison, compare
from restudy.methods.optimisation import evolution, population_size

TARGET = 0.9
SEEDS = range(3)
MOST_GENERATIONS = 400
TASK = population_size.benchmark("MW3")
WANTED = TARGET * evolution.hypervolume(TASK.best, TASK.reference)


def pymoo_generations(size: int, seed: int) -> Iterator[evolution.Generation]:
    algorithm = NSGA2(pop_size=size).setup(get_problem("mw3"), termination=("n_gen", 10**6), seed=seed)
    while True:
        algorithm.next()
        designs, objectives, constraints = algorithm.off.get("X", "F", "G")
        tried = evolution.Population(designs, objectives, np.maximum(constraints, 0))
        yield evolution.Generation(tried, tried)


def reach_target(start, size: int) -> None:
    for seed in SEEDS:
        front = None
        for _, (_, tried) in zip(range(MOST_GENERATIONS), start(size, seed), strict=False):
            front = (tried if front is None else front + tried).front()
            if evolution.hypervolume(front.objectives, TASK.reference) >= WANTED:
                break
        else:
            raise AssertionError("the target was not reached")


def comparisons() -> Iterator[Comparison]:
    for name in ("MW1", "MW3"):
        designs = np.random.default_rng(0).random((200, 15))
        scores = population_size.benchmark(name).problem.function(designs)
        for own, peer in zip(scores, get_problem(name.lower()).evaluate(designs), strict=True):
            assert np.allclose(own.ravel(), peer.ravel())
    for name, algorithm, size in [
        ("NSGA-II", evolution.nsga2, 100),
        ("NSGA-II", evolution.nsga2, 1000),
        ("NSGA-II-M2M", population_size.m2m, 1000),
    ]:
        yield compare(
            f"{name} to 90% of MW3's hypervolume",
            f"population {size:,}, 3 seeds",
            "pymoo's NSGA-II",
            ours=partial(
                reach_target, lambda size, seed, run=algorithm: run(TASK.problem, size, rng=seed), size
            ),
            theirs=partial(reach_target, pymoo_generations, size),
            repeats=1,
            warm_up=size == 100,
        )

"""The paper's comparisons, on our own factories and on a public benchmark."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.optimisation.scheduling.factories import OBJECTIVES, Factory
from restudy.methods.optimisation.scheduling.kernel import simulate
from restudy.methods.optimisation.scheduling.planning import choose
from restudy.methods.optimisation.scheduling.readers import read_tardiness
from restudy.methods.optimisation.scheduling.searching import anneal, by_due_date, exact_front, find_schedules
from restudy.methods.optimisation.scheduling.simulator import simulate_factory
from restudy.toolkit.progress import progress

RULE, SINGLE, MEMETIC, OURS = "By due date", "Late orders alone", "Memetic IBEA", "IBEA with a head start"


def small_cases(count: int, *, rng: int) -> pd.DataFrame:
    """Count the points of the exact front that the search finds, in cases of seven orders."""
    rows = []
    for number in range(count):
        factory = simulate_factory(7, rng=[rng, number])
        fronts = exact_front(factory), find_schedules(factory, evaluations=35_000, head_start=False, rng=rng)
        exact, found = (set(map(tuple, front.objectives)) for front in fronts)
        rows.append((len(exact), len(exact & found)))
    return pd.DataFrame(rows, columns=["exact", "found"])


def rivals(factory: Factory, *, evaluations: int, seeds: list[int]) -> pd.DataFrame:
    """Give the objectives of each method's schedule with the fewest late orders, for each seed."""
    rows = []
    for seed in progress(seeds, label="Comparing", unit="seed"):
        designs = {
            # So hot that every move is taken, and only the best schedule on the way is kept.
            "Random moves": anneal(factory, [1, 0, 0, 0, 0], evaluations=evaluations, heat=1e30, rng=seed),
            RULE: by_due_date(factory),
            SINGLE: anneal(factory, [1, 0, 0, 0, 0], evaluations=evaluations, heat=0, rng=seed),
        }
        for name in (MEMETIC, OURS):
            front = find_schedules(factory, evaluations=evaluations, head_start=name == OURS, rng=seed)
            designs[name] = choose(front).designs[0]
        rows += [(name, seed, *factory.score(design[None])[0]) for name, design in designs.items()]
    return pd.DataFrame(rows, columns=["method", "seed", *OBJECTIVES])


def tardiness_benchmark(folder: Path, *, evaluations: int, rng: int) -> pd.DataFrame:
    """Give each case's weighted tardiness: the best known, by the rule, and after annealing."""
    rows = []
    for factory, best in progress(read_tardiness(folder), label="Scheduling", unit="case"):
        annealed = anneal(factory, [0, 0, 0, 0, 1], evaluations=evaluations, heat=1000, rng=rng)
        rows.append((best, *simulate(factory.plant, np.array([by_due_date(factory), annealed]))[0][:, 4]))
    return pd.DataFrame(rows, columns=["Best known", RULE, "Our local search"])

"""The paper's two searches over training settings: a grid of 12, and a genetic one over 12,000."""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from restudy.methods.control.driving.frames import Settings
from restudy.methods.optimisation import evolution
from restudy.toolkit.progress import progress

#: The paper's Table 3. Its epochs, 10 to 50 beside the circuit's 100, are taken as shares.
CHOICES: dict[str, Any] = {
    "batch": range(20, 201, 20),
    "epochs": (0.1, 0.2, 0.3, 0.4, 0.5),
    "crops": (1, 3, 5, 7),
    "noise": (0.0, 0.05, 0.1, 0.15, 0.2),
    "flip": (False, True),
    "activation": ("linear", "elu", "relu"),
    "penalty": (0.0, 0.001),
}


class Genes:
    """An index into each list of choices, bred by two-point crossover (0.9) and uniform mutation (0.1)."""

    def sample(self, count: int, generator: np.random.Generator) -> Any:
        return generator.integers([len(options) for options in CHOICES.values()], size=(count, len(CHOICES)))

    def breed(self, mothers: Any, fathers: Any, generator: np.random.Generator) -> Any:
        count, genes = len(mothers), np.arange(len(CHOICES))
        first, last = np.sort(generator.integers(len(genes) + 1, size=(2, count, 1)), axis=0)
        crossed = (first <= genes) & (genes < last) & (generator.random((count, 1)) < 0.9)
        children = np.where(crossed, fathers, mothers)
        return np.where(generator.random(children.shape) < 0.1, self.sample(count, generator), children)


def _genetic(problem: evolution.Problem, size: int, *, rng: Any) -> Iterator[evolution.Generation]:
    """Keep the cheapest. NSGA-II would drop equal scores, and many settings finish the lap alike."""
    generator = np.random.default_rng(rng)
    population = tried = problem.evaluate(problem.space.sample(size, generator))
    while True:
        population = population[np.argsort(population.objectives[:, 0], kind="stable")[:size]]
        yield evolution.Generation(population, tried)
        mothers, fathers = population.designs[generator.integers(size, size=(2, 2, size)).min(axis=0)]
        tried = problem.evaluate(problem.space.breed(mothers, fathers, generator))
        population += tried


def with_crops(base: Settings, crops: int, *, same_updates: bool, **changes: Any) -> Settings:
    """Change the crops, and with ``same_updates`` the epochs too, so that training sees as many pictures."""
    epochs = max(1, round(base.epochs * base.crops / crops)) if same_updates else base.epochs
    return base._replace(crops=crops, epochs=epochs, **changes)


def search_settings(
    cost: Callable[[Settings], float],
    base: Settings,
    method: str,
    *,
    trials: int = 25,
    same_updates: bool = True,
    rng: Any,
) -> pd.DataFrame:
    """Try settings, and return a row for each trial with its ``cost``, which is to be small.

    ``method`` is ``grid`` (the paper's Table 1), ``genetic`` or ``random``. The last two spend up to
    ``trials``, in about as many generations as each has members. The genetic search keeps its best.
    """
    tried: dict[Settings, float] = {}
    rows = []

    def trial(settings: Settings) -> float:
        if settings not in tried:
            tried[settings] = cost(settings)
        rows.append(settings._asdict() | {"cost": tried[settings]})
        return tried[settings]

    def decode(design: Any) -> Settings:
        chosen = {
            name: options[int(gene)] for (name, options), gene in zip(CHOICES.items(), design, strict=True)
        }
        chosen["epochs"] = max(1, round(chosen["epochs"] * base.epochs))
        return base._replace(**chosen)

    if method == "grid":
        for crops, noise, flip in progress(list(product((1, 3, 5), (0.0, 0.1), (False, True))), label="Grid"):
            trial(with_crops(base, crops, same_updates=same_updates, noise=noise, flip=flip))
    else:
        problem = evolution.Problem(lambda designs: [trial(decode(design)) for design in designs], Genes())
        algorithm: Any = {"genetic": _genetic, "random": evolution.random_search}[method]
        size = math.isqrt(trials)
        evolution.search(
            progress(algorithm(problem, size, rng=rng), total=trials // size, label="Searching"),
            size * (trials // size),
        )
    return pd.DataFrame(rows)


def best_of(trials: pd.DataFrame) -> Settings:
    """Return the first of the settings with the least cost."""
    return Settings(**trials.drop(columns="cost").to_dict("records")[int(trials["cost"].argmin())])

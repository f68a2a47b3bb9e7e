"""Every scheme at every population size, and what each costs in generations, evaluations and waiting."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.optimisation.evolution import Population, hypervolume, nsga2, random_search, search
from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.population_size.problems import Task
from restudy.methods.optimisation.population_size.subproblems import GROUP, m2m
from restudy.toolkit.intervals import Estimate, bootstrap, mean_interval
from restudy.toolkit.progress import progress

SCHEMES: dict[str, Any] = {
    "Random mates": partial(m2m, mating="random"),
    "Tournament": partial(m2m, mating="tournament"),
    "Elitist": partial(m2m, mating="elitist"),
    "Plain NSGA-II": nsga2,
    "Random search": random_search,
}
MEASURES = ("final", "early", "equal_cost", "generations")


@dataclass(frozen=True, eq=False)
class Race:
    """The outcome of :func:`race`.

    Attributes
    ----------
    quality
        For each scheme and size, the hypervolume as a share of the best known, of shape (run, generation).
    front
        The best trade-offs of all runs together.
    """

    quality: dict[tuple[str, int], Floats]
    front: Population

    def runs(self, target: float) -> pd.DataFrame:
        """List each run's quality at the end, a quarter of the way, and at the smallest size's total cost.

        ``generations`` counts those needed to reach ``target``, and is 0 for a run that never does.
        """
        smallest = min(size for _, size in self.quality)
        rows = []
        for (scheme, size), curves in self.quality.items():
            for run, curve in enumerate(curves):
                early, equal = (curve[max(1, int(len(curve) * part)) - 1] for part in (0.25, smallest / size))
                needed = int(np.argmax(curve >= target)) + 1 if curve[-1] >= target else 0
                rows.append((scheme, size, run, curve[-1], early, equal, needed))
        return pd.DataFrame(rows, columns=["scheme", "size", "run", *MEASURES])


def race(task: Task, sizes: Sequence[int], *, generations: int, runs: int, rng: Any) -> Race:
    """Run the paper's three ways to choose mates, plain NSGA-II and random search, at every size."""
    if not sizes or any(size % GROUP for size in sizes):
        raise InputError(f"sizes must hold multiples of {GROUP}, such as [100, 320, 1000], not {sizes}.")
    seeds = np.random.default_rng(rng).integers(2**63, size=runs)
    plan = list(product(SCHEMES, sorted(set(sizes))))
    volumes, front = {}, None
    for scheme, size in progress(plan, label="Settings", unit="setting"):
        searches = (SCHEMES[scheme](task.problem, size, rng=seed) for seed in seeds)
        curves = []
        for steps in searches:
            found = search(steps, size * generations, reference=task.reference)
            front = found.front if front is None else (front + found.front).front()
            curves.append(found.hypervolumes)
        volumes[scheme, size] = np.array(curves)
    assert front is not None
    best = hypervolume(np.concatenate([task.best, front.objectives]), task.reference)
    return Race({setting: curves / best for setting, curves in volumes.items()}, front)


def costs(runs: pd.DataFrame, workers: int) -> pd.DataFrame:
    """Rank the settings by how surely, and then how soon, they reach the target.

    ``scored`` counts the runs that found a feasible design within the reference point. A round is the time
    in which each worker does one evaluation. Costs are medians over all runs, and are empty where half of
    them or more fell short.
    """
    needed = runs.assign(generations=runs["generations"].replace(0, np.inf))
    table = needed.groupby(["scheme", "size"], sort=False, as_index=False).agg(
        runs=("run", "size"),
        scored=("final", lambda final: int((final > 0).sum())),
        reached=("generations", lambda counts: int(np.isfinite(counts).sum())),
        quality=("final", "mean"),
        generations=("generations", "median"),
    )
    table["generations"] = table["generations"].replace(np.inf, np.nan)
    table["evaluations"] = table["generations"] * table["size"]
    table["rounds"] = table["generations"] * np.ceil(table["size"] / workers)
    return table.sort_values(
        ["reached", "rounds", "evaluations", "quality"], ascending=[False, True, True, False]
    )


def as_results(runs: pd.DataFrame) -> dict[str, float]:
    """Name each setting's mean measures, so that a sweep's summary holds them."""
    means = runs.groupby(["scheme", "size"])[list(MEASURES)].mean().stack()
    return {f"{scheme} | {size} | {measure}": value for (scheme, size, measure), value in means.items()}


def from_summary(summary: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Turn the summary of a sweep of single runs back into a table of runs for each benchmark."""
    wide = summary.set_index(["benchmark", "seed"]).filter(regex=rf" \| ({'|'.join(MEASURES)})$")
    wide.columns = wide.columns.str.split(" | ", regex=False).map(tuple).set_names(["scheme", "size", None])
    runs = wide.stack(["scheme", "size"], future_stack=True).reset_index().astype({"size": int})
    return {str(name): part for name, part in runs.rename(columns={"seed": "run"}).groupby("benchmark")}


def margins(runs: pd.DataFrame, generations: int, *, rng: int) -> dict[str, Estimate]:
    """Measure each of the paper's statements as a margin in its favour. A miss counts as the whole run."""
    capped = runs.assign(generations=runs["generations"].replace(0, generations))
    wide = capped.pivot(index="run", columns=["scheme", "size"], values=list(MEASURES))
    small, large = runs["size"].min(), runs["size"].max()

    def gain(measure: str, scheme: str) -> pd.Series:
        return wide[measure, scheme, large] - wide[measure, scheme, small]

    needed = wide["generations"].xs(large, axis=1, level="size")
    by_run = {
        "larger": gain("final", "Random mates"),
        "larger at equal cost": gain("equal_cost", "Random mates"),
        "earlier": (gain("early", "Tournament") + gain("early", "Elitist")) / 2
        - gain("early", "Random mates"),
        "Tournament": needed["Random mates"] - needed["Tournament"],
        "Elitist": needed["Random mates"] - needed["Elitist"],
        "small": wide["final", "Tournament", small] - wide["final", "Elitist", small],
    }
    ends = wide["final", "Random mates"][[large, small]].to_numpy()
    steadier = bootstrap(lambda rows: np.diff(ends[rows].std(axis=0))[0], np.arange(len(ends)), rng=rng)
    return {name: mean_interval(values, rng=rng) for name, values in by_run.items()} | {"steadier": steadier}


def advise(table: pd.DataFrame, target: float, workers: int) -> str:
    """Say which setting of :func:`costs` is soonest and which is cheapest."""
    first = table.iloc[0]
    if np.isnan(first["rounds"]):
        best = table.loc[table["quality"].idxmax()]
        return (
            f"No setting reached {target:.0%} of the best known quality in most of its runs. The nearest was "
            f"{best['scheme']} with {best['size']:,} designs, at {best['quality']:.0%}. Search for longer."
        )
    cheap = table.loc[table.loc[table["reached"] == first["reached"], "evaluations"].idxmin()]
    return (
        f"With {workers:,} evaluations running at once, the soonest way to {target:.0%} of the best known "
        f"quality is **{first['scheme']} with a population of {first['size']:,}**: "
        f"{first['rounds']:,.0f} rounds and {first['evaluations']:,.0f} evaluations, "
        f"in {first['reached']} of {first['runs']} runs. "
        f"The cheapest is {cheap['scheme']} with {cheap['size']:,}: {cheap['rounds']:,.0f} rounds and "
        f"{cheap['evaluations']:,.0f} evaluations."
    )

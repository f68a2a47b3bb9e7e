"""One proposal beside Optuna's Gaussian process. As a module, it replays real campaigns with Optuna."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import optuna
from scipy.spatial.distance import cdist

from benchmarks.timing import Comparison, compare
from restudy.methods.optimisation.next_experiment import Campaign, replay, simulate

optuna.logging.set_verbosity(optuna.logging.ERROR)


def optuna_proposal(campaign: Campaign, sampler: optuna.samplers.BaseSampler) -> np.ndarray:
    space = {
        item.name: optuna.distributions.FloatDistribution(item.low, item.high)
        for item in campaign.settings.items
    }
    study = optuna.create_study(sampler=sampler)
    study.add_trials(
        optuna.trial.create_trial(
            params=dict(zip(space, design, strict=True)), distributions=space, value=loss
        )
        for design, loss in zip(*campaign.losses, strict=True)
    )
    return np.array([list(study.ask(space).params.values())])


def by_optuna(so_far: Campaign, untested: np.ndarray, seed: int) -> np.ndarray:
    """After our starting plan, take the untested design nearest to what Optuna's default sampler asks for."""
    if not len(so_far.results):
        return replay.by_model(so_far, untested, seed)
    wish = optuna_proposal(
        so_far, optuna.samplers.TPESampler(n_startup_trials=1, seed=seed + len(so_far.results))
    )
    return untested[[cdist(so_far.settings.features(untested), so_far.settings.features(wish)).argmin()]]


def ours(designs: np.ndarray) -> np.ndarray:
    return Campaign(simulate.HARTMANN, designs, simulate.hartmann(designs), maximise=False).propose()


def theirs(designs: np.ndarray) -> np.ndarray:
    campaign = Campaign(simulate.HARTMANN, designs, simulate.hartmann(designs), maximise=False)
    return optuna_proposal(campaign, optuna.samplers.GPSampler(seed=0))


def comparisons() -> Iterator[Comparison]:
    for count in (20, 100):
        tables = [simulate.HARTMANN.box.sample(count, np.random.default_rng(seed)) for seed in range(8)]
        own, peer = (np.mean([simulate.hartmann(side(table)) for table in tables]) for side in (ours, theirs))
        # Two models never propose the same point, so ask for proposals that are about as good.
        assert own < peer + 0.3, (own, peer)
        yield compare(
            "Propose the next experiment",
            f"{count} results, 6 settings",
            "Optuna's GPSampler",
            ours=partial(ours, tables[0]),
            theirs=partial(theirs, tables[0]),
        )


if __name__ == "__main__":
    from restudy.catalog.datasets import find_dataset
    from restudy.study.downloads import fetch_dataset

    folder = fetch_dataset("materials-experiments", find_dataset("materials-experiments"))
    runs = replay.compare(
        replay.read_materials(folder), {"Kriging": replay.by_model, "Optuna": by_optuna}, runs=60, rng=0
    )
    print(runs.pivot(index=["campaign", "run"], columns="method", values="tests").to_csv(), end="")

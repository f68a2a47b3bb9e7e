"""Replays of finished campaigns: a method picks rows, and sees a result only once it has picked."""

import runpy
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.next_experiment import reports
from restudy.methods.optimisation.next_experiment.campaign import Campaign
from restudy.methods.optimisation.next_experiment.reader import read_campaign, read_settings
from restudy.toolkit.progress import progress
from restudy.toolkit.tables import write_table

TOP_SHARE = 0.05
TESTS = 25
#: Given the tests so far, the untested designs and a seed, gives the next designs.
Picker = Callable[[Campaign, Floats, int], Floats]


def by_model(so_far: Campaign, untested: Floats, seed: int) -> Floats:
    """Pick as the tool does, untouched."""
    return so_far.propose(1 if len(so_far.results) else so_far.plan_size, candidates=untested, seed=seed)


def near_the_best(so_far: Campaign, untested: Floats, seed: int) -> Floats:
    """After the same starting plan, pick the design that differs least from the best so far."""
    if not len(so_far.results):
        return by_model(so_far, untested, seed)
    (designs, losses), features = so_far.losses, so_far.settings.features
    return untested[[cdist(features(untested), features(designs[[losses.argmin()]])).round(9).argmin()]]


def at_random(so_far: Campaign, untested: Floats, seed: int) -> Floats:
    """Pick blindly."""
    return np.random.default_rng([seed, len(so_far.results)]).permutation(untested)[:TESTS]


PICKERS: dict[str, Picker] = {"Kriging": by_model, "Near the best": near_the_best, "Random picks": at_random}


def replay(full: Campaign, pick: Picker, seed: int) -> Iterator[float]:
    """Yield each pick's standing: the share of designs whose mean result is better.

    The picker sees one replicate, drawn at random.
    """
    designs, which = np.unique(full.designs, axis=0, return_inverse=True)
    means = np.bincount(which, full.results) / np.bincount(which) * (-1 if full.maximise else 1)
    standing = np.searchsorted(np.sort(means), means) / len(means)
    shuffled = np.random.default_rng(seed).permutation(len(which))
    shown = full.results[shuffled[np.unique(which[shuffled], return_index=True)[1]]]
    so_far, untested = replace(full, designs=designs[:0], results=shown[:0]), np.ones(len(designs), bool)
    while untested.any():
        for design in pick(so_far, designs[untested], seed):
            row = (designs == design).all(axis=1).argmax()
            so_far, untested[row] = so_far.plus(design[None], shown[row]), False
            yield standing[row]


def compare(
    campaigns: Mapping[str, Campaign], pickers: Mapping[str, Picker] = PICKERS, *, runs: int, rng: int
) -> pd.DataFrame:
    """Give each run's tests until one of the best 5% of designs, and its best standing after each of 25."""
    rows = []
    seeds = np.random.default_rng(rng).integers(2**31, size=runs).tolist()
    for run, seed in enumerate(progress(seeds, label="Replays", unit="run")):
        for name, full in campaigns.items():
            for method, pick in pickers.items():
                standings = []
                for standing in replay(full, pick, seed):
                    standings.append(standing)
                    if len(standings) >= TESTS and min(standings) < TOP_SHARE:
                        break
                best = np.minimum.accumulate(standings)
                rows.append((name, method, run, int((best >= TOP_SHARE).sum()) + 1, *best[:TESTS]))
    return pd.DataFrame(rows, columns=["campaign", "method", "run", "tests", *range(1, TESTS + 1)])


def expected_by_chance(full: Campaign) -> float:
    """Return the exact mean number of random picks until one of the best 5% of designs."""
    count = len(np.unique(full.designs, axis=0))
    return (count + 1) / ((np.arange(count) / count < TOP_SHARE).sum() + 1)


def read_materials(folder: Path) -> dict[str, Campaign]:
    """Read the three laboratory campaigns of Liang and others."""
    files = {
        "Crossed barrel": ("Crossed barrel", True),
        "Silver particles": ("AgNP", False),
        "Perovskite": ("Perovskite", False),
    }
    return {
        name: read_campaign(folder / "datasets" / f"{stem}_dataset.csv", maximise=maximise)[0]
        for name, (stem, maximise) in files.items()
    }


def round_trip(campaign: Campaign, seed: int) -> tuple[bool, bool]:
    """Save a campaign as a run does. Tell if its script, and a restart from its table, propose the same."""
    proposals = campaign.propose(2, seed=seed)
    with TemporaryDirectory() as name, redirect_stdout(StringIO()):
        folder = Path(name)
        write_table(campaign.settings.describe(), folder / "settings.csv")
        write_table(reports.to_fill_in(campaign, pd.DataFrame(), proposals[:1]), folder / "experiments.csv")
        (folder / "repeat.py").write_text(reports.script(campaign, 2, seed), encoding="utf-8")
        scripted = runpy.run_path(str(folder / "repeat.py"))["proposals"]
        settings = read_settings(folder / "settings.csv")
        resumed, _ = read_campaign(folder / "experiments.csv", settings, maximise=campaign.maximise)
    return np.array_equal(scripted, proposals), np.array_equal(resumed.propose(seed=seed), proposals[1:])

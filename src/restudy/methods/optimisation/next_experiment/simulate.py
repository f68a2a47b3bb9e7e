"""Campaigns with a known truth: two classic test functions, and a made-up hardening furnace."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.next_experiment.campaign import Campaign
from restudy.methods.optimisation.next_experiment.reports import to_fill_in
from restudy.methods.optimisation.next_experiment.settings import Setting, Settings
from restudy.toolkit.tables import write_table

BRANIN = Settings((Setting("first setting", -5, 10), Setting("second setting", 0, 15)))
HARTMANN = Settings(tuple(Setting(f"x{number}", 0, 1) for number in range(1, 7)))
FURNACE = Settings(
    (
        Setting("temperature", 750, 950, 5),
        Setting("minutes", 10, 90, 1),
        Setting("carbon", 0.6, 1.2),
        Setting("quench", choices=("air", "oil", "water")),
    )
)
_STEEPNESS = [
    [10, 3, 17, 3.5, 1.7, 8],
    [0.05, 10, 17, 0.1, 8, 14],
    [3, 3.5, 1.7, 10, 17, 8],
    [17, 8, 0.05, 10, 0.1, 14],
]
_CENTRES = [
    [1312, 1696, 5569, 124, 8283, 5886],
    [2329, 4135, 8307, 3736, 1004, 9991],
    [2348, 1451, 3522, 2883, 3047, 6650],
    [4047, 8828, 8732, 5743, 1091, 381],
]


def branin(designs: Floats) -> Floats:
    """Branin's function, which is lowest, 0.398, at three points."""
    x, y = designs.T
    return (
        (y - 5.1 * (x / 2 / np.pi) ** 2 + 5 * x / np.pi - 6) ** 2 + 10 * (1 - 1 / 8 / np.pi) * np.cos(x) + 10
    )


def hartmann(designs: Floats) -> Floats:
    """Hartmann's function of six variables, which is lowest at -3.322."""
    return -np.exp(-((designs[:, None] - np.array(_CENTRES) / 1e4) ** 2 * _STEEPNESS).sum(axis=2)) @ [
        1,
        1.2,
        3,
        3.2,
    ]


def hardness(designs: Floats) -> Floats:
    """A made-up furnace, whose steel is hardest, 62, at 860 degrees, 45 minutes and 0.9 carbon in oil."""
    gaps = (designs[:, :3] - [860, 45, 0.9]) / [90, 50, 0.4]
    return 30 + np.array([20, 32, 27])[designs[:, 3].astype(int)] * np.exp(-(gaps**2).sum(axis=1))


def branin_campaign(tests: int, seed: int) -> Campaign:
    """Let the tool run a number of tests on Branin's function."""
    campaign = Campaign(BRANIN, np.empty((0, 2)), np.empty(0), maximise=False)
    while len(campaign.results) < tests:
        designs = campaign.propose(1 if len(campaign.results) else campaign.plan_size, seed=seed)
        campaign = campaign.plus(designs, branin(designs))
    return campaign


def simulated_campaigns(*, rng: Any) -> dict[str, Campaign]:
    """Tabulate each test function at 400 random designs, with 5% of noise."""
    generator, campaigns = np.random.default_rng(rng), {}
    for name, settings, function in [("Branin", BRANIN, branin), ("Hartmann-6", HARTMANN, hartmann)]:
        designs = settings.snap(settings.box.sample(400, generator))
        results = function(designs) * generator.lognormal(0, 0.05, 400)
        campaigns[name] = Campaign(settings, designs, results, maximise=False)
    return campaigns


def write_example(folder: Path) -> None:
    """Write ``settings.csv`` and ``experiments.csv``: twelve tests of a made-up hardening furnace."""
    campaign = Campaign(FURNACE, np.empty((0, 4)), np.empty(0), response="hardness")
    designs = campaign.propose(12)
    results = (hardness(designs) + np.random.default_rng(0).normal(0, 0.5, 12)).round(1)
    write_table(FURNACE.describe(), folder / "settings.csv")
    write_table(
        to_fill_in(campaign.plus(designs, results), pd.DataFrame(), designs[:0]), folder / "experiments.csv"
    )

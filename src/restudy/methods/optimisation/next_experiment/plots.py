"""The fitted response, and how soon each way of picking finds a good design."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.optimisation.evolution.problems import Floats
from restudy.methods.optimisation.next_experiment.campaign import Campaign
from restudy.methods.optimisation.next_experiment.replay import TESTS, TOP_SHARE
from restudy.methods.optimisation.surrogates import log_expected_improvement
from restudy.toolkit.plots import BLACK, BLUE, GREY, RED, SEQUENTIAL, new_figure

_GRID = 60


def response(campaign: Campaign, proposals: Floats) -> Figure:
    """Draw a fitted campaign's expected result and improvement over the two settings that matter most.

    The other settings are held at the first proposal, or in a mixture share what is left as it does.
    """
    settings, model = campaign.settings, campaign.model
    assert model is not None
    owners = np.repeat(range(len(settings.items)), [len(item.choices) or 1 for item in settings.items])
    free = [at for at in owners[model.lengths_.argsort()] if settings.box.low[at] < settings.box.high[at]]
    shown = sorted(
        list(dict.fromkeys(free or [0]))[: 1 if settings.total and len(settings.items) == 2 else 2]
    )
    ticks = [
        np.linspace(settings.box.low[at], settings.box.high[at], len(settings.items[at].choices) or _GRID)
        for at in shown
    ]
    mesh = np.meshgrid(*ticks)
    designs = np.tile(proposals[0], (mesh[0].size, 1))
    designs[:, shown] = np.column_stack([grid.ravel() for grid in mesh])
    if settings.total:
        rest = np.setdiff1d(range(len(settings.items)), shown)
        shares = proposals[0, rest] + 1e-9
        designs[:, rest] = np.outer(settings.total - designs[:, shown].sum(axis=1), shares / shares.sum())
        designs[designs.min(axis=1) < -0.01 * settings.total] = np.nan
    mean, deviation = model.forecast(settings.features(designs))
    gain = log_expected_improvement(mean, deviation, model.predict(model.points_).min())
    panels = {
        f"Expected {campaign.response}": campaign.as_result(mean),
        "Expected improvement (relative)": np.exp(gain - np.nanmax(gain)),
    }
    figure, axes = new_figure(1, 2, sharey=len(shown) == 2)
    for axis, (title, values) in zip(axes, panels.items(), strict=True):
        if len(shown) == 2:
            figure.colorbar(axis.pcolormesh(*mesh, values.reshape(mesh[0].shape), cmap=SEQUENTIAL))
            axis.scatter(*campaign.designs[:, shown].T, s=16, color="white", edgecolors=BLACK, clip_on=False)
            axis.scatter(
                *proposals[:, shown].T,
                s=150,
                marker="*",
                color=RED,
                edgecolors="white",
                clip_on=False,
                zorder=4,
            )
        else:
            axis.plot(ticks[0], values)
            axis.axvline(proposals[0, shown[0]], color=RED)
        axis.set_title(title)
        for ruler, at in zip((axis.xaxis, axis.yaxis), shown, strict=False):
            ruler.set_label_text(settings.names[at])
            if choices := settings.items[at].choices:
                ruler.set_ticks(range(len(choices)), choices)
    if len(shown) == 1:
        axes[0].plot(campaign.designs[:, shown[0]], campaign.results, "o", color=BLACK)
    return figure


def success_table(runs: pd.DataFrame) -> pd.DataFrame:
    """Give the share of runs that have met a top design after each number of tests."""
    reached = (runs.set_index(["campaign", "method"])[list(range(1, TESTS + 1))] < TOP_SHARE).groupby(
        level=[0, 1], sort=False
    )
    return reached.mean().rename(columns=str).reset_index()


def success(table: pd.DataFrame) -> Figure:
    """Draw :func:`success_table`, a panel for each campaign."""
    figure, axes = new_figure(1, table["campaign"].nunique(), height=2.8, sharey=True, squeeze=False)
    for axis, (name, part) in zip(axes[0], table.groupby("campaign", sort=False), strict=True):
        for (_, row), colour in zip(part.iterrows(), (RED, BLUE, GREY), strict=True):
            axis.plot(
                range(1, TESTS + 1),
                [100 * row[str(n + 1)] for n in range(TESTS)],
                color=colour,
                label=row["method"],
            )
        axis.set(title=name, xlabel="Tests")
    axes[0, 0].set_ylabel("Runs that met a top design (%)")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure

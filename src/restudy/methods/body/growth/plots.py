"""Pictures of a forecast as it sharpens, of errors by age, and of the paper's table beside ours."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.body.growth.cohort import UNITS, Cohort
from restudy.methods.body.growth.evaluation import RIDGE
from restudy.methods.body.growth.forecaster import GrowthForecaster, at_levels
from restudy.methods.body.growth.rivals import AVERAGE_GROWTH, LINEAR, PERCENTILE
from restudy.toolkit.plots import BLACK, BLUE, GREY, ORANGE, RED, new_figure

_STYLES = {PERCENTILE: (GREY, "--"), AVERAGE_GROWTH: (GREY, ":"), LINEAR: (BLUE, "-"), RIDGE: (RED, "-")}


def sharpening(cohort: Cohort, measure: str, coverage: float) -> Figure:
    """Draw one grown child's curve, and what a model of the others would have forecast from each age."""
    cohort = cohort.take(cohort.grown(measure))
    number = int(np.argmax((~np.isnan(cohort.values[measure])).sum(axis=1)))
    child, others = cohort.take([number]), cohort.take(np.arange(len(cohort)) != number)
    model = GrowthForecaster([measure]).fit(others).model_
    one, group, ages = model.measures[measure], model.groups(child), cohort.ages
    scores = model.from_each_age(child, measure).T + at_levels(one.errors.T, coverage)[..., group]
    middle, low, high = one.own.adult(scores, group)[..., 0]
    figure, axis = new_figure(height=3.6)
    alike = others.values[measure][model.groups(others) == group][:60]
    axis.plot(ages, alike.T, color=GREY, linewidth=0.5, alpha=0.3)
    axis.fill_between(ages, low, high, color=RED, alpha=0.2, linewidth=0, label=f"{coverage:.0%} interval")
    axis.plot(ages, middle, "o-", color=RED, markersize=4, label=f"forecast for {ages[-1]}, made at this age")
    axis.plot(ages, child.values[measure][0], "o-", color=BLACK, markersize=4, label="measured")
    axis.axhline(child.values[measure][0, -1], color=BLACK, linewidth=0.7, linestyle=":")
    axis.set(xlabel="Age (years)", ylabel=_title(measure), xticks=ages)
    axis.legend(loc="lower right")
    return figure


def errors_by_age(table: pd.DataFrame) -> Figure:
    """Draw the mean error against the age at which the forecast is made, for up to three measures."""
    measures = table["measure"].unique()[:3]
    figure, axes = new_figure(1, len(measures), height=3.0, squeeze=False)
    for axis, measure in zip(axes[0], measures, strict=True):
        rows = table[table["measure"] == measure]
        for name in (name for name in _STYLES if name in rows):
            axis.plot(rows["age"], rows[name], _STYLES[name][1], color=_STYLES[name][0], label=name)
        axis.set(title=_title(measure), xlabel="Last known age", ylim=(0, None), xticks=rows["age"][::2])
    axes[0, 0].set_ylabel("Mean error")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=4, fontsize=8)
    return figure


def beside_the_paper(table: pd.DataFrame) -> Figure:
    """Draw each method's error in height, with and without sex, and the paper's where it gives one."""
    figure, axis = new_figure(height=3.9)
    methods = list(table["method"].unique())
    for shift, colour, (version, rows) in zip(
        (-0.15, 0.15), (BLUE, ORANGE), table.groupby("version", sort=False), strict=True
    ):
        places = rows["method"].map(methods.index) + shift
        axis.hlines(places, rows["low"], rows["high"], color=colour, linewidth=3, alpha=0.4)
        axis.plot(rows["error"], places, "o", color=colour, label=f"Berkeley, {version}")
    axis.plot(
        table["paper"].astype(float),
        table["method"].map(methods.index),
        "x",
        color=BLACK,
        label="the paper, on SLOfit",
    )
    axis.set_yticks(range(len(methods)), methods)
    axis.set(xlabel="Mean error in height at 18 (mm)", xlim=(0, None))
    axis.invert_yaxis()
    axis.grid(axis="x")
    figure.legend(loc="outside upper center", ncols=3)
    return figure


def _title(measure: str) -> str:
    return measure[0].upper() + measure[1:] + (f" ({UNITS[measure]})" if measure in UNITS else "")

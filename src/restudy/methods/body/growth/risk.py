"""Summaries of groups, with the paper's Table 2: rises in the risk of early death, from other studies."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from restudy.errors import InputError
from restudy.methods.body.growth.cohort import BMI, LONG_RUN, SIT_UPS, Cohort
from restudy.methods.body.growth.forecaster import LEVELS, GrowthModel
from restudy.methods.body.growth.norms import Floats

BMI_EDGES = (15, 18.5, 20, 22.5, 25, 27.5, 30, 35, 40, 60)
#: Per cent, by band of BMI, and from the best to the worst fifth of runs and quarter of sit-ups. As printed.
RISES = {BMI: (82, 44, 2, 0, 7, 27, 66, 166, 335), LONG_RUN: (0, 28, 59, 78, 85), SIT_UPS: (0, 61, 32, 172)}
EVERYONE = "All children"


def bmi_risk(bmi: ArrayLike) -> Floats:
    """Look up the rise in risk, in per cent. A value on an edge belongs to the band above it.

    >>> bmi_risk([18.4, 18.5, 23, 60]).tolist()
    [82.0, 44.0, 0.0, 335.0]
    """
    bmi = np.asarray(bmi, dtype=float)
    if not np.all((bmi >= BMI_EDGES[0]) & (bmi <= BMI_EDGES[-1])):
        raise InputError(f"The paper's risks cover only a BMI from {BMI_EDGES[0]} to {BMI_EDGES[-1]}.")
    return np.array(RISES[BMI], dtype=float)[np.digitize(bmi, BMI_EDGES[1:-1])]


def rank_risk(measure: str, share_below: ArrayLike) -> Floats:
    """Look up the rise in risk for a run time or a number of sit-ups that this share of adults lie below."""
    rises = np.array(RISES[measure], dtype=float)
    band = np.minimum((np.asarray(share_below) * rises.size + 1e-9).astype(int), rises.size - 1)
    return (rises[::-1] if measure == SIT_UPS else rises)[band]


def summarise_groups(model: GrowthModel, cohort: Cohort) -> pd.DataFrame:
    """Give each region's adult mean and quartiles of each measure, and its mean rise in risk in per cent.

    Forecasts huddle round the mean, so all of this is over each child's whole forecast distribution. A BMI
    beyond the table takes the nearest band, and ``beyond_table`` gives the share that did. Children who have
    reached the adult age are left out, unless there are no others.
    """
    rows = []
    for measure in (name for name in model.measures if name in cohort.values):
        one, (last, scores) = model.measures[measure], model.latest(cohort, measure)
        usable = ~np.isnan(scores[0])
        growing = usable & (last < cohort.ages.size - 1)
        chosen = growing if growing.any() else usable
        scores, regions = scores[:, chosen], cohort.children["region"][chosen].reset_index(drop=True)
        values = one.own.adult(scores, model.groups(cohort)[chosen])
        extras = {}
        if measure == BMI:
            inside = values.clip(BMI_EDGES[0], BMI_EDGES[-1])
            extras = {"risk_rise": bmi_risk(inside), "beyond_table": inside != values}
        elif measure in RISES:
            extras = {"risk_rise": rank_risk(measure, np.interp(scores, one.adults, LEVELS))}
        places = {EVERYONE: np.arange(len(regions))} | regions.groupby(regions).indices
        for region, members in places.items():
            if region and members.size:
                pooled = values[:, members]
                quartiles = zip(
                    ("lower_quartile", "median", "upper_quartile"),
                    np.quantile(pooled, [0.25, 0.5, 0.75]),
                    strict=True,
                )
                row = {"region": region, "measure": measure, "children": members.size, "mean": pooled.mean()}
                rows.append(
                    row | dict(quartiles) | {name: cells[:, members].mean() for name, cells in extras.items()}
                )
    if not rows:
        raise InputError("No child was measured at an age that the model can forecast from.")
    return pd.DataFrame(rows)

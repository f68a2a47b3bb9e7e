"""Results as the sentences and small tables that a reader sees."""

from collections.abc import Mapping

import pandas as pd

from restudy.methods.body.growth.cohort import HEIGHT, UNITS, Cohort
from restudy.methods.body.growth.evaluation import RIDGE, Trial
from restudy.methods.body.growth.risk import EVERYONE
from restudy.methods.body.growth.rivals import AVERAGE_GROWTH, LINEAR, LOGISTIC, PERCENTILE

IN_TABLE_ONE = {
    "percentile": PERCENTILE,
    "average-growth": AVERAGE_GROWTH,
    "linear": LINEAR,
    "tree": "Decision tree",
    "logistic": LOGISTIC,
    "svm": "SVM",
}
MOST_REGIONS = 8


def what_was_read(cohort: Cohort) -> str:
    """Say how many children there are, and what was measured."""
    measures = ", ".join(name + f" ({UNITS.get(name)})" * (name in UNITS) for name in cohort.values)
    warning = " No sex is given, which makes forecasts much worse." * bool(
        (cohort.children["sex"] == "").all()
    )
    return f"There are {len(cohort):,} children, with these measures: {measures}.{warning}"


def table_one(with_sex: Trial, without_sex: Trial, printed: Mapping[str, float]) -> pd.DataFrame:
    """Set each method's error in height, in mm, beside the paper's."""
    paper = {IN_TABLE_ONE[cell]: value for cell, value in printed.items()}
    rows = [
        (version, method, *(10 * value for value in score), paper.get(method))
        for version, trial in (("with sex", with_sex), ("without sex", without_sex))
        for method, score in trial.scores().items()
    ]
    return pd.DataFrame(rows, columns=["version", "method", "error", "low", "high", "paper"])


def regions(groups: pd.DataFrame) -> pd.DataFrame:
    """Lay out the means and risks of the first regions, one in each column."""
    groups = groups[groups["region"].isin(groups["region"].unique()[:MOST_REGIONS])]
    means = groups.assign(
        value=groups["mean"],
        what=[f"Mean {name}" + f" ({UNITS.get(name)})" * (name in UNITS) for name in groups["measure"]],
    )
    risks = groups.assign(
        value=groups.get("risk_rise"), what="Rise in risk from " + groups["measure"] + " (%)"
    )
    both = pd.concat([means, risks[risks["value"].notna()]] if "risk_rise" in groups else [means])
    return both.pivot_table("value", "what", "region", sort=False).rename_axis(index="").reset_index()


def who_is_summarised(forecasts: pd.DataFrame, adult_age: int) -> str:
    """Say which children the groups hold."""
    count = forecasts.loc[(forecasts["last_age"] < adult_age).fillna(False), "child"].nunique()
    if not count:
        return f"Every child has reached {adult_age}, so these are their measurements."
    return f"The {count:,} children who lack a measurement at {adult_age}, as forecast for that age."


def in_words(forecasts: pd.DataFrame, groups: pd.DataFrame, adult_age: int, trial: Trial | None) -> str:
    """Give the answer on a user's own children."""
    everyone = groups[groups["region"] == EVERYONE].sort_values(
        "measure", key=lambda m: m != HEIGHT, kind="stable"
    )
    first = everyone.iloc[0]
    level = f"**{first['mean']:.1f} {UNITS.get(first['measure'], '')}".strip() + "**"
    mean = f"a mean {first['measure']} of {level}"
    if (forecasts.loc[forecasts["measure"] == first["measure"], "last_age"] < adult_age).any():
        text = f"The forecast for {first['children']:,} children is {mean} at {adult_age}."
    else:
        text = f"All {first['children']:,} children have reached {adult_age}, with {mean}."
    if trial is not None:
        ours, theirs = (
            f"{trial.mean(trial.errors[name]).value:.3g} {trial.unit}".strip()
            for name in (RIDGE, trial.better_baseline())
        )
        text += f" On children it never saw, the model errs in {trial.measure} by **{ours}**,"
        text += f" and the better rule of thumb by {theirs}."
    if lacking := int(forecasts["forecast"].isna().sum()):
        text += f" {lacking:,} forecasts are blank, for want of a measurement at an age that the model knows."
    return text

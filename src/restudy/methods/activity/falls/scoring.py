"""Try the detectors on people whom their tuning never saw."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from restudy.methods.activity.falls.impacts import Impacts
from restudy.methods.activity.falls.tuning import METHODS, tune
from restudy.toolkit.intervals import Estimate, bootstrap, rate_interval, share_interval
from restudy.toolkit.progress import progress
from restudy.toolkit.splits import split_by_group

CATCHES = (0.5, 0.7, 0.8, 0.9, 0.95, 1.0)
FOLDS = 5


def cross_validate(impacts: Impacts, catches: Sequence[float] = CATCHES, *, rng: int) -> pd.DataFrame:
    """Return a row of outcomes for each recording, ``method`` and ``aim``, from five folds of people."""
    falls = impacts.recordings.groupby("person")["falls"].sum()
    fallers, others = falls.index[falls > 0], falls.index[falls == 0]
    splits, outcomes = split_by_group(fallers, folds=FOLDS, rng=rng), []
    for fold, (_, test) in enumerate(progress(splits, label="Testing", unit="fold")):
        people = fallers[test].union(others[fold :: len(splits)])
        seen, unseen = impacts.of(falls.index.difference(people)), impacts.of(people)
        for method, name in METHODS.items():
            for aim, detector in zip(catches, tune(seen, method, catches, rng=rng), strict=True):
                outcomes.append(unseen.judge(detector).assign(method=name, aim=aim))
    return pd.concat(outcomes).reset_index()


def _ratio(outcomes: pd.DataFrame, count: str, total: str, rng: int) -> Estimate:
    above, below = outcomes.groupby("person")[[count, total]].sum().to_numpy(float).T
    return bootstrap(
        lambda rows: above[rows].sum() / (below[rows].sum() or np.nan), range(len(above)), rng=rng
    )


def _too_plain(outcomes: pd.DataFrame, mistakes: pd.Series) -> bool:
    """Resampling a handful of people, or people with no mistake at all, would show no uncertainty."""
    return outcomes["person"].nunique() < 5 or not mistakes.any()


def share_caught(outcomes: pd.DataFrame, *, rng: int) -> Estimate:
    """Estimate the share of falls caught, with an interval over people, or over falls if they are few."""
    if _too_plain(outcomes, outcomes["falls"] - outcomes["caught"]):
        return share_interval(outcomes["caught"].sum(), outcomes["falls"].sum())
    return _ratio(outcomes, "caught", "falls", rng)


def false_alarm_rate(outcomes: pd.DataFrame, *, rng: int) -> Estimate:
    """Estimate the false alarms an hour, with an interval over people, or from the count if they are few."""
    if _too_plain(outcomes, outcomes["false_alarms"]):
        return rate_interval(outcomes["false_alarms"].sum(), outcomes["hours"].sum())
    return _ratio(outcomes, "false_alarms", "hours", rng)


def false_alarms_saved(better: pd.DataFrame, worse: pd.DataFrame, *, rng: int) -> Estimate:
    """Estimate how many fewer false alarms an hour one detector raises on the same recordings."""
    saved = worse["false_alarms"].to_numpy() - better["false_alarms"].to_numpy()
    return _ratio(better.assign(saved=saved), "saved", "hours", rng)


def trade_off(outcomes: pd.DataFrame) -> pd.DataFrame:
    """Return the share of falls caught and the false alarms an hour, for each method and aim."""
    sums = outcomes.groupby(["method", "aim"], sort=False)[["caught", "falls", "false_alarms", "hours"]].sum()
    rates = {"caught": sums.eval("caught / falls"), "false_alarms_an_hour": sums.eval("false_alarms / hours")}
    return pd.DataFrame(rates).reset_index()


def alarms_by_activity(outcomes: pd.DataFrame) -> pd.DataFrame:
    """Return, for each activity and method, the share of recordings without a fall that raised an alarm."""
    daily = outcomes.query("activity != 'fall'").assign(raised=lambda rows: rows["false_alarms"] > 0)
    shares = daily.pivot_table("raised", "activity", "method", sort=False)
    shares["clips"] = daily.groupby("activity")["recording"].nunique()
    return shares.sort_index().rename_axis(columns=None).reset_index()


def describe(impacts: Impacts, wait: float, recordings: int) -> str:
    """Say what there is to learn from, and what had to be left out."""
    table = impacts.recordings
    text = (
        f"There are {table['falls'].sum():,} falls, and {60 * table['hours'].sum():,.0f} minutes without one."
    )
    if impacts.wait != wait:
        text += (
            f" The recordings end too soon for a wait of {wait:g} s, so the rule waits {impacts.wait:g} s."
        )
    if undecided := table["undecided"].sum():
        text += f" Falls left undecided, because the data stops during the wait: {undecided:,}."
    if unlabelled := recordings - len(table):
        text += f" Recordings with no label, which are neither learnt from nor scored: {unlabelled:,}."
    return text


def summarise(events: pd.DataFrame, recordings: int) -> str:
    """Say what a timeline holds."""
    alarms = events.query("kind == 'alarm'")["cause"].value_counts()
    causes = ", ".join(f"{cause}: {count}" for cause, count in alarms.sort_index().items())
    return (
        f"In {recordings:,} recording{'s' * (recordings != 1)} the watch raised **{alarms.sum():,} "
        f"alarm{'s' * int(alarms.sum() != 1)}**{f' ({causes})' if causes else ''}."
    )

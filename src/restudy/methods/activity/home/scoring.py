"""Score the recognisers and the alerts on days that they were not trained on."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import make_pipeline

from restudy.methods.activity.home.alerts import GRACE, Expectation, learn_expectations, watch
from restudy.methods.activity.home.bayes import NaiveBayes
from restudy.methods.activity.home.c45 import C45
from restudy.methods.activity.home.episodes import EpisodeClassifier, SensorCounts
from restudy.methods.activity.home.linear import Weights
from restudy.methods.activity.home.log import DAY, MARGIN, MINUTE, Episode, Event, Home
from restudy.methods.activity.home.rules import RuleVote
from restudy.methods.activity.home.timeline import (
    LAG,
    OTHER,
    diary_minutes,
    learn_timeline,
    minutes_between,
    predict_timeline,
)
from restudy.toolkit.intervals import Estimate, Seed, mean_interval
from restudy.toolkit.splits import Split, split_by_group

BASELINE, RULES, BAYES, TREE, LOGISTIC = (
    "commonest activity",
    "rule vote",
    "Naive Bayes",
    "C4.5 tree",
    "logistic",
)
# A longer diary is dealt into this many folds, in place of one for each day.
MOST_FOLDS = 30
TRIAL_COLUMNS = ["day", "activity", "warned", "escalated", "caught", "delay"]


def recognisers(min_count: int = 3, min_confidence: float = 0.8) -> dict[str, BaseEstimator]:
    """Return the baseline, the thesis's three methods and ours, by name. Each takes episodes."""
    return {
        BASELINE: DummyClassifier(),
        RULES: RuleVote(min_count, min_confidence),
        BAYES: make_pipeline(SensorCounts(), NaiveBayes()),
        TREE: make_pipeline(SensorCounts(), C45()),
        LOGISTIC: EpisodeClassifier(),
    }


def can_score(home: Home) -> bool:
    """Tell whether days can be held out: three or more must each have two activities with events."""
    seen = pd.DataFrame([(e.day, e.activity) for e in home.labelled if e.events], columns=["day", "activity"])
    return bool((seen.groupby("day")["activity"].nunique() > 1).sum() >= 3)


def guess_episodes(
    episodes: Sequence[Episode], methods: Mapping[str, BaseEstimator], splits: Sequence[Split] | None = None
) -> pd.DataFrame:
    """Fit each method and name the held-out episodes. Without ``splits``, each day is held out in turn.

    Returns
    -------
    pandas.DataFrame
        A row for each episode scored: its ``day``, its ``activity`` and each method's guess.
    """
    days = np.array([episode.day for episode in episodes])
    activities = np.array([episode.activity for episode in episodes])
    parts = []
    for train, test in splits or split_by_group(days, folds=MOST_FOLDS):
        known, unseen = ([episodes[row] for row in rows] for rows in (train, test))
        guesses = {name: one.fit(known, activities[train]).predict(unseen) for name, one in methods.items()}
        parts.append(pd.DataFrame({"day": days[test], "activity": activities[test], **guesses}, index=test))
    return pd.concat(parts).sort_index()


def hits(guesses: pd.DataFrame) -> pd.DataFrame:
    """Mark each method's guesses as right or wrong."""
    return guesses.drop(columns=["day", "activity"]).eq(guesses["activity"], axis=0)


def accuracies(guesses: pd.DataFrame, *, rng: Seed) -> dict[str, Estimate]:
    """Return each method's share of right guesses, with an interval from resampling whole days."""
    return {
        name: mean_interval(right, groups=guesses["day"], rng=rng) for name, right in hits(guesses).items()
    }


def class_rates(guesses: pd.DataFrame, method: str) -> pd.DataFrame:
    """Return the thesis's two measures for each activity: its true-positive and false-positive rates."""
    rows = []
    for activity in sorted(set(guesses["activity"])):
        truly, said = guesses["activity"] == activity, guesses[method] == activity
        rows.append((activity, truly.sum(), said[truly].mean(), said[~truly].mean()))
    return pd.DataFrame(rows, columns=["activity", "count", "true positive", "false positive"])


class RawLogTrial(NamedTuple):
    """How the system did without being told where activities start or end.

    Attributes
    ----------
    minutes
        Each minute of the diary's days: its ``day``, its ``activity``, and the guesses ``time of day``
        (the commonest activity at that hour) and ``logistic``.
    alerts
        A row for each day and expectation on which the diary has the activity. ``warned`` and
        ``escalated`` tell whether the day as it was raised a false alert. The day is then run again
        without the activity's events: ``caught`` tells whether a warning was raised and stood, and
        ``delay`` is the minutes from when the activity was skipped to that warning.
    """

    minutes: pd.DataFrame
    alerts: pd.DataFrame

    def minute_scores(self) -> dict[str, float]:
        """Return the share of labelled minutes named correctly, beside that of the time of day alone.

        Sleep fills most minutes, so the share is also averaged over activities. Unlabelled minutes are not
        scored: a gap in a diary does not show that nothing happened.
        """
        labelled = self.minutes[self.minutes["activity"] != OTHER]
        right = hits(labelled)
        return {
            "minutes right": right[LOGISTIC].mean(),
            "by time of day alone": right["time of day"].mean(),
            "averaged over activities": right[LOGISTIC].groupby(labelled["activity"]).mean().mean(),
        }

    def alert_scores(self) -> dict[str, float]:
        """Sum up the alerts. There is nothing to return if nothing was expected."""
        return _sum_up(self.alerts)

    def by_activity(self) -> pd.DataFrame:
        """Sum up the alerts of each expected activity."""
        rows = {activity: _sum_up(trials) for activity, trials in self.alerts.groupby("activity")}
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("activity")


def try_raw_log(
    home: Home, expectations: Sequence[Expectation] = (), *, folds: int = 4, grace: float = GRACE, rng: Seed
) -> RawLogTrial:
    """Hold out whole days in turn, name their minutes, and test the alerts on them.

    Without ``expectations``, they are learnt from the training days of each fold.
    """
    minutes, activities = diary_minutes(home.labelled)
    days, hours = minutes * MINUTE // DAY, pd.Series(minutes // 60 % 24)
    parts, trials = [], []
    for train, test in split_by_group(days, folds=folds, rng=rng):
        unseen = np.unique(days[test]).tolist()
        weights = learn_timeline(home.events, home.labelled, skip_days=unseen)
        labelled = train[activities[train] != OTHER]
        usual = pd.crosstab(hours[labelled], activities[labelled]).idxmax(axis=1)
        guesses = {
            "time of day": hours[test].map(usual).fillna(OTHER).to_numpy(),
            LOGISTIC: predict_timeline(weights, home.events, minutes[test]).activities,
        }
        parts.append(
            pd.DataFrame({"day": days[test], "activity": activities[test], **guesses}, minutes[test])
        )
        due = expectations or learn_expectations([e for e in home.labelled if e.day not in unseen])
        trials += [row for day in unseen for row in _try_day(home, weights, day, due, grace)]
    return RawLogTrial(pd.concat(parts).sort_index(), pd.DataFrame(trials, columns=TRIAL_COLUMNS))


def without(events: Sequence[Event], episodes: Sequence[Episode]) -> list[Event]:
    """Return a log as if these episodes had not happened: without the events that began during them."""
    gone = {event for episode in episodes for event in episode.events if event.on >= episode.start - MARGIN}
    return [event for event in events if event not in gone]


def _try_day(
    home: Home, weights: Weights, day: int, expectations: Sequence[Expectation], grace: float
) -> Iterator[tuple[int, str, bool, bool, bool, float]]:
    midnight = day * DAY
    events = [event for event in home.events if midnight - DAY < event.off and event.on < midnight + 2 * DAY]
    minutes = minutes_between(midnight, midnight + DAY + LAG)
    intact = predict_timeline(weights, events, minutes)
    for expectation in expectations:
        opens = midnight + expectation.opens
        done = [
            e for e in home.labelled if e.activity == expectation.activity and e.end > opens and e.day <= day
        ]
        if done:
            false_alerts = {alert.state for alert in watch(intact, events, [expectation], grace=grace)}
            rest = without(events, done)
            alerts = watch(predict_timeline(weights, rest, minutes), rest, [expectation], grace=grace)
            times = {alert.state: alert.time for alert in alerts}
            caught = "warned" in times and "cleared" not in times
            delay = (times["warned"] - max(done[0].start, opens)) / MINUTE if caught else np.nan
            yield (
                day,
                expectation.activity,
                "warned" in false_alerts,
                "escalated" in false_alerts,
                caught,
                delay,
            )


def _sum_up(trials: pd.DataFrame) -> dict[str, float]:
    if trials.empty:
        return {}
    days = trials["day"].nunique()
    return {
        "skips tried": len(trials),
        "skips caught": trials["caught"].mean(),
        "median delay (min)": trials["delay"].dropna().median(),
        "false warnings a day": trials["warned"].sum() / days,
        "false escalations a day": trials["escalated"].sum() / days,
    }

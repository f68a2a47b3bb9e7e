"""Set each detector to catch a chosen share of falls, with as few false alarms as it can."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier

from restudy.errors import InputError
from restudy.methods.activity.falls import detectors
from restudy.methods.activity.falls.detectors import FallDetector, ImpactAlone, ImpactForest, ThreePhase
from restudy.methods.activity.falls.impacts import Impacts, find_impacts
from restudy.methods.activity.falls.watch import timeline
from restudy.toolkit.frozen import freeze
from restudy.toolkit.signals import Motion
from restudy.toolkit.splits import split_by_group

METHODS = {"impact": "Impact alone", "rule": "Three-phase rule", "forest": "Random forest"}
STILLNESS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1.0)
_MOST_ORDINARY_IMPACTS = 10_000
_ANY_SCORE = 1e-9


class FallAlarm(BaseEstimator):
    """Tune a detector on recordings with marked falls, then watch others with it.

    Parameters
    ----------
    method
        ``impact``, ``rule`` or ``forest``.
    catch
        The share of falls to aim at.
    wait
        Seconds of stillness that the rule demands, as far as the recordings allow.
    """

    def __init__(
        self, method: str = "forest", *, catch: float = 0.9, wait: float = 20.0, random_state: int = 0
    ) -> None:
        self.method, self.catch, self.wait, self.random_state = method, catch, wait, random_state

    def fit(self, motions: Sequence[Motion], y: None = None) -> Self:
        """Learn ``detector_``. The falls are the recordings' own spans."""
        impacts = find_impacts(motions, wait=self.wait)
        [self.detector_] = tune(impacts, self.method, [self.catch], rng=self.random_state)
        return self

    def predict(self, motions: Sequence[Motion]) -> pd.DataFrame:
        """Return the :func:`timeline` of a watch in normal mode."""
        return timeline(motions, self.detector_)


def tune(impacts: Impacts, method: str, catches: Sequence[float], *, rng: int) -> list[FallDetector]:
    """Return a detector for each share of falls to catch. One that cannot reach it catches all it can."""
    if method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    if not impacts.table["main"].any():
        raise InputError(
            "No marked fall has an impact of 1.5 g with 3 s recorded after it. Check the falls' times."
        )
    if method == "rule":
        return _tune_rule(impacts, catches)
    if method == "impact":
        heights = ImpactAlone().scores(impacts.around)
        return [ImpactAlone(threshold=threshold) for threshold in _thresholds(impacts, heights, catches)]
    forest, unseen = _grow_forest(impacts, rng)
    thresholds = _thresholds(impacts, unseen, catches)
    return [ImpactForest(threshold=threshold, forest=freeze(forest)) for threshold in thresholds]


def _thresholds(impacts: Impacts, scores: NDArray[np.float64], catches: Sequence[float]) -> list[float]:
    falls = impacts.table.assign(score=scores).query("fall >= 0 and score > 0")
    best = np.sort(falls.groupby(["recording", "fall"])["score"].max())[::-1]
    total = impacts.recordings["falls"].sum()
    wanted = [min(len(best), max(1, math.ceil(catch * total - 1e-9))) for catch in catches]
    return [float(best[count - 1]) if count else _ANY_SCORE for count in wanted]


def _tune_rule(impacts: Impacts, catches: Sequence[float]) -> list[FallDetector]:
    tried: list[list[tuple[tuple[int, int], FallDetector]]] = [[] for _ in catches]
    total = impacts.recordings["falls"].sum()
    for still in STILLNESS:
        scores = ThreePhase(still=still, wait=impacts.wait).scores(impacts.around)
        for options, catch, least in zip(tried, catches, _thresholds(impacts, scores, catches), strict=True):
            outcomes = impacts.outcomes(scores, least)
            shortfall = max(0, math.ceil(catch * total - 1e-9) - outcomes["caught"].sum())
            rule = ThreePhase(threshold=least, still=still, wait=impacts.wait)
            options.append(((shortfall, outcomes["false_alarms"].sum()), rule))
    return [min(options, key=lambda option: option[0])[1] for options in tried]


def _grow_forest(impacts: Impacts, rng: int) -> tuple[RandomForestClassifier, NDArray[np.float64]]:
    """Also score each impact by a forest that has not seen it, since one knows its own falls by heart."""
    table, features = impacts.table, detectors.impact_features(impacts.around)
    main, ordinary = table["main"].to_numpy(), np.flatnonzero(table["fall"] < 0)
    if not ordinary.size:
        raise InputError("The forest also needs impacts that are no falls. Add some, or use method=rule.")
    usable = main.copy()
    usable[np.random.default_rng(rng).permutation(ordinary)[:_MOST_ORDINARY_IMPACTS]] = True

    def grow(rows: NDArray[np.intp]) -> RandomForestClassifier:
        rows = rows[usable[rows]]
        forest = RandomForestClassifier(60, min_samples_leaf=2, class_weight="balanced", random_state=rng)
        return forest.fit(features[rows], main[rows])

    # With few fallers, single falls are held out in place of people.
    events = table["recording"] + " " + table["fall"].astype(str)
    groups = table["person"] if table["person"][main].nunique() >= 3 else events
    fallers = groups[main].unique()
    if len(fallers) < 3:
        raise InputError("The forest needs at least three falls to learn from. Add some, or use method=rule.")
    unseen = np.zeros(len(table))
    for _, test in split_by_group(fallers, folds=3, rng=rng):
        held = groups.isin(fallers[test]).to_numpy()
        forest = grow(np.flatnonzero(~held))
        unseen[held] = forest.predict_proba(features[held])[:, -1].round(9)
    return grow(np.arange(len(table))), unseen

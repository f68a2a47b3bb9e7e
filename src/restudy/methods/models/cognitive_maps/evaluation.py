"""Scores on what a method has not seen: held-out patients, held-out experts and planted truths."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from restudy.methods.models.cognitive_maps.cases import Cases
from restudy.methods.models.cognitive_maps.diagnosis import CompetitiveMap, activations
from restudy.methods.models.cognitive_maps.dynamics import USUAL, Dynamics
from restudy.methods.models.cognitive_maps.learning import tune
from restudy.methods.models.cognitive_maps.maps import CognitiveMap, Floats
from restudy.methods.models.cognitive_maps.merging import Method, Panel, combine, merge
from restudy.methods.models.cognitive_maps.simulate import random_map, simulate_panel
from restudy.toolkit.intervals import Estimate, Seed, mean_interval

FOREST_ROWS = 5000  # for each tree, so that large tables stay quick
NUMERIC_METHODS: tuple[Method, ...] = ("vote", "mean", "median")


def cross_validate(cases: Cases, *, folds: int = 10, rng: Seed) -> pd.DataFrame:
    """Diagnose each case by methods fitted without it.

    Returns each ``case``, its true ``diagnosis``, and a column of guesses for each method.
    Each diagnosis is dealt evenly over the folds, and cases that share a name stay in one fold.
    """
    generator = np.random.default_rng(rng)
    findings, truth = cases.findings, cases.diagnoses.to_numpy()
    people, _ = pd.factorize(findings.index)
    first_rows = np.unique(people, return_index=True)[1]
    dealt = np.lexsort((generator.random(first_rows.size), pd.factorize(truth)[0][first_rows]))
    fold_of = (np.argsort(dealt) % folds)[people]
    rivals: dict[str, Any] = {
        "Logistic regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
        "Random forest": RandomForestClassifier(
            50, max_samples=min(FOREST_ROWS / len(truth), 1.0), random_state=generator.integers(2**31)
        ),
        "Commonest diagnosis": DummyClassifier(),
    }
    guesses = pd.DataFrame(
        index=findings.index, columns=["Map, findings held", "Map, findings free", *rivals]
    )
    for test in (fold_of == fold for fold in np.unique(fold_of)):
        model = CompetitiveMap().fit(findings[~test], truth[~test])
        scaled = activations(model.findings_, findings)
        maps = [model.set_params(hold_findings=held).predict(findings[test]) for held in (True, False)]
        others = [rival.fit(scaled[~test], truth[~test]).predict(scaled[test]) for rival in rivals.values()]
        guesses.iloc[test] = np.column_stack([*maps, *others])
    guesses.insert(0, "diagnosis", truth)
    return guesses.reset_index(names="case")


def accuracies(guesses: pd.DataFrame, *, rng: Seed) -> dict[str, Estimate]:
    """Score each method in a table from :func:`cross_validate`, with an interval."""
    return {
        method: mean_interval(guesses[method] == guesses["diagnosis"], groups=guesses["case"], rng=rng)
        for method in guesses.columns[2:]
    }


def held_out_errors(panel: Panel) -> pd.DataFrame:
    """Predict each expert's ratings from the other experts', on arrows that at least three others rated.

    Returns a row for each such rating: its ``expert``, and the absolute error of each way to merge.
    """
    table = panel.table()
    votes = table.to_numpy()
    rated = ~np.isnan(votes)
    edges, experts = np.nonzero(rated & (rated.sum(axis=1, keepdims=True) > 3))
    others = votes[edges]
    others[np.arange(edges.size), experts] = np.nan
    errors = {
        str(method): np.abs(combine(others, method) - votes[edges, experts]) for method in NUMERIC_METHODS
    }
    return pd.DataFrame({"expert": table.columns[experts], **errors})


def merging_trials(trials: int, *, rng: Seed) -> pd.DataFrame:
    """Merge simulated panels. Returns, for each, every method's mean error on the true weights.

    ``unmasked`` says whether the careless and the contrary expert came last in credibility.
    """
    generator, rows = np.random.default_rng(rng), []
    for _ in range(trials):
        truth = random_map(rng=generator)
        panel = simulate_panel(truth, rng=generator)
        table = panel.table()
        true = truth.weights[tuple(truth.places(table.index.get_level_values(end)) for end in (0, 1))]
        errors = {
            method: np.abs(combine(table.to_numpy(), method) - true).mean() for method in NUMERIC_METHODS
        }
        last = merge(panel).experts.nsmallest(2, "credibility", keep="all")["expert"]
        rows.append(errors | {"unmasked": set(last) == {"careless", "contrary"}})
    return pd.DataFrame(rows)


def memory_trials(maps: Iterable[CognitiveMap], *, starts: int = 100, rng: Seed) -> pd.DataFrame:
    """Run each map from the same random starts with and without memory.

    Returns, for each map and ``memory``, the mean largest ``jump`` of any concept in a step, and the
    mean ``steps`` until it is steady to 0.001.
    """
    generator, rows = np.random.default_rng(rng), []
    for number, fcm in enumerate(maps):
        states = generator.random((starts, len(fcm.concepts)))
        for memory in (0, 1):
            dynamics = Dynamics(memory=memory, tolerance=1e-3)
            jumps = np.abs(np.diff(dynamics.trace(fcm, states, 20), axis=0)).max(axis=(0, 2))
            rows.append((number, memory, jumps.mean(), dynamics.settle(fcm, states).steps.mean()))
    return pd.DataFrame(rows, columns=["map", "memory", "jump", "steps"]).pivot(index="map", columns="memory")


def tuning_trials(maps: Iterable[CognitiveMap], *, repeats: int = 1, rng: Seed) -> pd.DataFrame:
    """Set each map ``repeats`` targets that are known to be within reach, and tune it both ways.

    Every weight is nudged by up to 0.2, keeping its sign. The two concepts that this moves most must
    come to rest within 0.01 of where they then do. A target that is already met is passed over.
    Returns the means of ``reached`` and ``change`` for each map and ``method``.
    """
    ways: tuple[Any, ...] = ("hebbian", "nearest")
    generator, rows = np.random.default_rng(rng), []
    for (number, fcm), _ in product(enumerate(maps), range(repeats)):
        sizes = np.clip(np.abs(fcm.weights) + generator.uniform(-0.2, 0.2, fcm.weights.shape), 0.01, 1)
        before, after = _rest(fcm), _rest(replace(fcm, weights=np.sign(fcm.weights) * sizes))
        moved = np.argsort(np.abs(after - before))[-2:]
        if np.abs(after - before).max() > 0.01:
            targets = {fcm.concepts[place]: (after[place] - 0.01, after[place] + 0.01) for place in moved}
            rows += [(number, way, *tune(fcm, targets, way)[1:]) for way in ways]
    trials = pd.DataFrame(rows, columns=["map", "method", "reached", "change"])
    return trials.pivot_table(index="map", columns="method")


def _rest(fcm: CognitiveMap) -> Floats:
    return USUAL.settle(fcm, np.full(len(fcm.concepts), 0.5)).states[0]

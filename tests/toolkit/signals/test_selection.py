"""Feature searches and grouped scores, against mlxtend, scikit-learn and sums done by hand."""

import numpy as np
import pandas as pd
import pytest
from mlxtend.feature_selection import SequentialFeatureSelector
from sklearn.datasets import make_classification
from sklearn.metrics import precision_recall_fscore_support
from sklearn.naive_bayes import GaussianNB

from restudy.toolkit.signals import selection
from restudy.toolkit.signals.scoring import (
    class_scores,
    deal_folds,
    held_out_units,
    pooled_f1,
    scores_by_group,
)
from restudy.toolkit.splits import split_by_group


def test_gain_ratio_of_the_weather_table():
    outlook = [0] * 5 + [1] * 4 + [2] * 5
    play = [0, 0, 0, 1, 1] + [1] * 4 + [1, 1, 1, 0, 0]
    ratios = selection.gain_ratios(np.c_[outlook, np.ones(14)], play)
    assert ratios == pytest.approx([(0.9403 - 0.6935) / 1.5774, 0], abs=1e-4)


@pytest.mark.parametrize("forward", [True, False])
def test_searches_take_the_path_of_mlxtend(forward):
    table, labels = make_classification(120, 6, n_informative=3, n_classes=3, random_state=1)
    splits = split_by_group(np.arange(120) % 2)
    score = selection.held_out_score(GaussianNB(), table, labels, splits)
    path = (selection.forward_selection if forward else selection.backward_elimination)(score, range(6))
    oracle = SequentialFeatureSelector(GaussianNB(), (1, 6), forward=forward, scoring="f1_macro", cv=splits)
    subsets = oracle.fit(table, labels).subsets_
    assert len(path) == 6
    for columns, found in path:
        assert sorted(columns) == list(subsets[len(columns)]["feature_idx"])
        assert found == pytest.approx(subsets[len(columns)]["avg_score"])


def test_a_feature_is_kept_only_if_the_score_rises():
    worth = [3, 0, -1, 2]
    path = selection.keep_if_better(lambda columns: sum(worth[c] for c in columns), [0, 1, 2, 3])
    assert path[-1] == ([0, 3], 5)


def test_scores_are_means_over_the_classes_that_a_person_has():
    rng = np.random.default_rng(0)
    people = np.repeat([0, 1], 40)
    truth, guesses = rng.integers(2 + people * 2), rng.integers(1, 5, 80)
    for person, row in scores_by_group(truth, guesses, people).iterrows():
        own = truth[people == person], guesses[people == person]
        expected = precision_recall_fscore_support(
            *own, labels=np.unique(own[0]), average="macro", zero_division=0
        )
        assert row[["precision", "recall", "f1"]].tolist() == pytest.approx(expected[:3])


def test_pooled_f1_matches_the_plain_score_and_pairs_methods():
    rng = np.random.default_rng(0)
    truth, guesses, trips = rng.integers(3, size=90), rng.integers(4, size=90), np.arange(90) // 10
    estimate = pooled_f1(truth, guesses, trips, rng=0)
    assert estimate.low < estimate.value == pytest.approx(class_scores(truth, guesses)["f1"])
    assert pooled_f1(truth, guesses, trips, less=guesses, rng=0) == (0, 0, 0)


def test_one_person_is_held_out_by_trip_with_every_mode_in_each_fold():
    trips = np.arange(6).repeat(4)
    about = pd.DataFrame({"person": "ann", "recording": trips, "label": trips // 2})
    assert held_out_units(about) == "recording"
    assert held_out_units(about[trips % 2 == 0]) is None
    for train, test in deal_folds(about, "recording", folds=2, rng=0):
        assert set(about["label"][test]) == {0, 1, 2}
        assert not set(trips[train]) & set(trips[test])

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from restudy import InputError
from restudy.toolkit.intervals import bootstrap, mean_interval, paired_difference
from restudy.toolkit.splits import split_by_group, split_by_time

labels = st.lists(st.integers(0, 9), min_size=2).filter(lambda values: len(set(values)) > 1).map(np.array)


def test_a_paired_interval_is_scipys():
    first = np.random.default_rng(0).normal(0, 10, 300)
    second = first - np.random.default_rng(1).normal(0.5, 1, 300)
    theirs = stats.bootstrap([first - second], np.mean, method="percentile", rng=0).confidence_interval
    assert paired_difference(first, second, rng=0)[1:] == pytest.approx(theirs, abs=0.015)


def test_copies_within_a_group_do_not_narrow_the_interval():
    people = np.random.default_rng(0).normal(size=30)
    rows, groups = np.repeat(people, 20), np.repeat(np.arange(30), 20)
    expected = mean_interval(people, rng=0)
    assert mean_interval(rows, groups=groups, rng=0) == pytest.approx(expected)
    assert bootstrap(lambda chosen: rows[chosen].mean(), groups, rng=0) == pytest.approx(expected, abs=0.04)


def test_one_group_allows_no_interval():
    assert f"{mean_interval([1, 3], groups=[0, 0], rng=0):.1f}" == "2.0"


@given(labels, st.none() | st.integers(2, 12))
def test_each_row_is_scored_once_and_never_beside_its_own_group(groups, folds):
    splits = split_by_group(groups, folds=folds)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(groups)))
    for train, test in splits:
        assert len(train) + len(test) == len(groups) and not set(groups[train]) & set(groups[test])


@given(labels, st.floats(0.01, 0.99))
def test_all_training_comes_before_all_testing(times, share):
    train, test = split_by_time(times, train_share=share)
    assert times[train].max() < times[test].min() and len(train) + len(test) == len(times)


def test_one_group_cannot_be_split():
    with pytest.raises(InputError, match="two groups"):
        split_by_group(["ann", "ann"])

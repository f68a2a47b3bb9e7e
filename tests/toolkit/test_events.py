import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import linear_sum_assignment

from restudy.toolkit.events import match_events, score_events
from restudy.toolkit.intervals import rate_interval, share_interval

SPANS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 6)), max_size=8).map(
    lambda rows: np.reshape(rows, (-1, 2)).cumsum(axis=1)
)


@settings(derandomize=True, deadline=None)
@given(SPANS, SPANS, st.integers(0, 3))
def test_matching_is_as_large_as_the_best_assignment(true, found, tolerance):
    near = (true[:, :1] - tolerance <= found[:, 1]) & (found[:, 0] <= true[:, 1:] + tolerance)
    pairs = match_events(true, found, tolerance=tolerance)
    assert len(pairs) == near[linear_sum_assignment(near, maximize=True)].sum()
    assert near[tuple(pairs.T)].all()
    assert len(set(pairs[:, 0])) == len(set(pairs[:, 1])) == len(pairs)


def test_a_second_alarm_for_one_event_is_false():
    score = score_events([10, 50], [9.5, 10.5, 80], tolerance=1)
    assert score == (1, 1, 2)
    assert (score.sensitivity.value, score.f1, score.false_alarm_rate(4).value) == (0.5, 0.4, 0.5)


@pytest.mark.parametrize("hits", [0, 3, 20])
def test_intervals_of_counts_are_scipys(hits):
    wilson = stats.binomtest(hits, 20).proportion_ci(method="wilson")
    assert share_interval(hits, 20)[1:] == pytest.approx(tuple(wilson), abs=1e-12)
    assert stats.poisson.cdf(hits, 4 * rate_interval(hits, 4).high) == pytest.approx(0.025)

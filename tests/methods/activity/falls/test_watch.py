"""The watch against a script, and against a plain state machine that takes one sample at a time."""

from itertools import groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.activity import falls
from restudy.toolkit.streams import detect

FALL, FAINT = [(62, "alarm", "fall")], [(340, "warning", "faint"), (350, "alarm", "faint")]
DOZE = [(240, "warning", "faint"), (245.5, "cleared", "faint")]
REST = [(423, "alarm", "button"), (435.5, "cancelled", "button"), (580.5, "gap", "")]
ACTS = ["still", "still", "potter", "fall", "fall", "gap", "button", "cancel"]
scripts = st.lists(st.tuples(st.sampled_from(ACTS), st.sampled_from([0.8, 1, 3.3, 6, 15])), max_size=14)


@pytest.mark.parametrize(
    ("mode", "expected"), [("active", FALL + DOZE + FAINT + REST), ("normal", FALL + REST), ("saving", REST)]
)
def test_a_scripted_day_gives_exactly_the_expected_events(mode, expected):
    events = falls.timeline([falls.simulate_wrist(falls.SCRIPTED_DAY, rng=1)], mode=mode)
    assert list(events[["time", "kind", "cause"]].itertuples(index=False, name=None)) == expected


def plain_watch(rows):
    """Active mode, with an impact of 2.5 g, a wait of 2 s and a warning after 3 s."""
    halves = [(n, np.array(list(own))) for n, own in groupby(rows, lambda row: int(2 * row[0] + 1e-5))][:-1]
    events, last, call, fell = [], None, None, -99
    for number, own in (half for half in halves if len(half[1]) > 1):
        now = (number + 1) / 2
        if last is None or number > last[0] + 1 or own[0, 0] - last[1] > 0.50001:
            events += [(now, "gap", "")] * (last is not None)
            peaks, moves, still, held, warned, lying = [], [], 0, 0, False, False
        last = number, own[-1, 0]
        peaks.append(max(np.linalg.norm(row[1:4]) for row in own))
        moves.append(own[:, 1:4].var(axis=0).sum() ** 0.5)
        struck = len(peaks) > 6 and peaks[-7] >= 2.5 and max(moves[-11:-7] or moves[:1]) >= 0.03
        if struck and max(moves[-4:]) < 0.1 and now - fell > 5:
            events.append((now, "alarm", call := "fall"))
            fell, lying, warned = now, True, False
        if moves[-1] >= 0.03:
            events += [(now, "cleared", "faint")] * warned
            still, warned, lying = 0, False, lying and now - fell < 5
        elif (still := still + 0.5) == 3 and not lying:
            events.append((now, "warning", "faint"))
            warned = True
        elif still == 13 and warned:
            events.append((now, "alarm", call := "faint"))
            warned = False
        if (held := held + 0.5 if own[:, 4].all() else 0) == 3:
            events.append((now, "alarm", call := "button"))
        if own[:, 5].any() and call:
            events.append((now, "cancelled", call))
            call = None
    return events


def watch(chunks):
    return list(detect(falls.Watch(falls.ThreePhase(wait=2), mode="active", faint_after=3), chunks))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(scripts, st.lists(st.floats(0, 1), min_size=1, max_size=30))
def test_any_chunks_give_the_plain_events_and_later_samples_change_nothing(script, cuts):
    rows = falls.as_rows(falls.simulate_wrist([("walk", 1), *script], rate=20, rng=0))
    cuts = sorted(int(cut * len(rows)) for cut in cuts)
    events = watch(np.split(rows, cuts))
    assert events == watch([rows])
    assert [event[:3] for event in events] == plain_watch(rows)
    early = watch([rows[: cuts[-1]]])
    assert early == events[: len(early)]


def test_one_sample_at_a_time_and_a_clip_that_ends_during_the_wait():
    rows = falls.as_rows(falls.simulate_wrist([("walk", 2), ("fall", 1), ("still", 4)], rng=1))
    assert [event.cause for event in watch(rows[:, None])] == ["fall"]
    assert watch([rows[:250]]) == []


@pytest.mark.parametrize("chunk", [[[1, 0, 0, 1], [0, 0, 0, 1]], [[0, 0, np.nan, 1]], [[0, 0, 1]]])
def test_bad_chunks_are_refused(chunk):
    with pytest.raises(InputError):
        watch([chunk])

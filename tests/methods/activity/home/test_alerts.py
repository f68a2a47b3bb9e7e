from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.activity.home import (
    Episode,
    Event,
    Expectation,
    Mishap,
    Timeline,
    learn_expectations,
    simulate_home,
    simulate_new_days,
    watch,
)
from restudy.methods.activity.home.alerts import parse_expectation
from restudy.methods.activity.home.log import DAY, HOUR, clock, to_datetimes

LUNCH = Expectation("lunch", 14 * HOUR)


def alerts(lunch_at=(), *, expectation=LUNCH, awake=range(48), confidence=1.0, hours=(0, 25)):
    """Watch a day in which lunch is recognised at these hours and a door moves in each waking one."""
    minutes = np.arange(hours[0] * 60, hours[1] * 60)
    seen = np.where(np.isin(minutes, np.multiply(lunch_at, 60)), "lunch", "other")
    events = [Event("door", hour * HOUR, hour * HOUR) for hour in awake]
    raised = watch(Timeline(minutes, seen, np.full(minutes.size, confidence)), events, [expectation])
    return [(clock(alert.time), alert.state) for alert in raised]


@pytest.mark.parametrize(
    ("lunch_at", "expected"),
    [
        ([12], []),
        ([14], []),
        ([14.5], [("14:10", "warned"), ("14:40", "cleared")]),
        ([17], [("14:10", "warned"), ("15:10", "escalated"), ("17:10", "cleared")]),
        ([], [("14:10", "warned"), ("15:10", "escalated")]),
        ([24.5], [("14:10", "warned"), ("15:10", "escalated")]),
    ],
    ids=["in time", "on the deadline", "late", "very late", "skipped", "only the next day"],
)
def test_the_states_of_a_warning(lunch_at, expected):
    assert alerts(lunch_at) == expected


def test_a_doubtful_sighting_or_one_before_the_window_does_not_count():
    assert (
        alerts([12], confidence=0.6) == alerts([9], expectation=LUNCH._replace(opens=11 * HOUR)) == alerts()
    )


def test_nothing_is_judged_outside_the_log():
    assert alerts(hours=(15, 25)) == alerts(hours=(0, 14)) == []


def test_silence_is_an_alert_of_its_own_and_warnings_wait_for_it():
    assert alerts(awake=[0, *range(18, 30)]) == [
        ("14:00", "silent"),
        ("18:00", "resumed"),
        ("18:10", "warned"),
        ("19:10", "escalated"),
    ]


def test_only_daily_habits_get_a_deadline():
    diary = [Episode("pills", day * DAY + 9 * HOUR + 60 * day, 0, ()) for day in range(8)]
    diary += [Episode("pills", day * DAY + 20 * HOUR, 0, ()) for day in range(8)]
    diary += [Episode("laundry", day * DAY + 11 * HOUR, 0, ()) for day in range(4)]
    assert list(map(str, learn_expectations(diary))) == ["pills by 09:15"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lunch", "Write"),
        ("lunch by 25:00", "Write"),
        ("lanch by 9:00", "mean 'Lunch'"),
        ("lunch from 15:00 by 9:00", "open before"),
    ],
)
def test_a_mistyped_expectation_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_expectation(text, ["Lunch", "Sleep"])


def test_an_expectation_reads_back_as_it_prints():
    text = "Stand by me from 18:00 by 21:30"
    assert str(parse_expectation(text, ["Stand by me"])) == text


def test_planted_mishaps_are_found_in_a_raw_log(home_model):
    mishaps = [
        Mishap(0, "late", "Medication"),
        Mishap(1, "skipped", "Medication"),
        Mishap(2, "dead", "pill box"),
    ]
    found = (
        home_model.expecting(["Medication by 10:00"]).apply(simulate_home(4, mishaps=mishaps, rng=3)).alerts
    )
    states = found.groupby(found["time"].dt.day)["state"].agg(list).to_dict()
    assert states == {4: ["warned", "cleared"], 5: ["warned", "escalated"], 6: ["warned", "escalated"]}


@settings(derandomize=True, deadline=None, max_examples=15)
@given(minute=st.integers(8 * 60, 64 * 60))
def test_no_alert_depends_on_the_future(home_model, minute):
    home = replace(simulate_new_days(rng=1), episodes=[])
    now = home.events[0].on // DAY * DAY + 60 * minute
    # Another future: what is on stays on for hours, and nothing else ever happens.
    past = [e._replace(off=e.off if e.off <= now else now + 9 * HOUR) for e in home.events if e.on <= now]
    until = to_datetimes([now])[0]
    whole = home_model.apply(home).alerts
    live = home_model.apply(replace(home, events=past), until=str(until)).alerts
    assert live.to_numpy().tolist() == whole[whole["time"] <= until].to_numpy().tolist()

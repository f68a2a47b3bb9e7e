from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from restudy.methods.activity.home import (
    Expectation,
    RawLogTrial,
    accuracies,
    can_score,
    class_rates,
    guess_episodes,
    recognisers,
    simulate_home,
    thesis,
    triples,
    try_raw_log,
)
from restudy.methods.activity.home.log import HOUR


@pytest.fixture(scope="module")
def week():
    return simulate_home(7, rng=2)


@pytest.fixture(scope="module")
def guesses(week):
    return guess_episodes(week.episodes, recognisers())


@pytest.mark.parametrize("method", recognisers())
def test_holding_out_days_agrees_with_scikit_learn(week, guesses, method):
    expected = cross_val_predict(
        recognisers()[method],
        week.episodes,
        guesses["activity"],
        groups=guesses["day"],
        cv=LeaveOneGroupOut(),
    )
    assert guesses[method].tolist() == expected.tolist()


def test_every_method_beats_the_baseline(guesses):
    baseline, *others = accuracies(guesses, rng=0).values()
    assert baseline.value == pytest.approx(4 / 14)
    assert all(score.low > baseline.high for score in others)


def test_class_rates(guesses):
    rates = class_rates(guesses, "rule vote")
    np.testing.assert_allclose(
        rates["true positive"], recall_score(guesses["activity"], guesses["rule vote"], average=None)
    )
    assert class_rates(guesses, "commonest activity")["false positive"].tolist() == [
        activity == "Toileting" for activity in rates["activity"]
    ]


def test_a_label_used_on_one_day_alone_is_never_guessed_on_that_day(week):
    day = week.episodes[40].day
    marked = [
        replace(e, activity="Feast") if (e.day, e.activity) == (day, "Dinner") else e for e in week.episodes
    ]
    minutes = try_raw_log(replace(week, episodes=marked), rng=0).minutes.query("day == @day")
    assert "Feast" in set(minutes["activity"]) - set(minutes["logistic"])


def test_every_skipped_dose_is_caught_when_the_pill_box_has_a_sensor(week):
    trial = try_raw_log(week, [Expectation("Medication", 10 * HOUR)], rng=0)
    summary = trial.alert_scores()
    assert trial.by_activity().loc["Medication"].to_dict() == summary
    assert (summary["skips tried"], summary["skips caught"], summary["false warnings a day"]) == (7, 1, 0)
    due = [(10 * HOUR + 600 - e.start % 86400) / 60 for e in week.episodes if e.activity == "Medication"]
    np.testing.assert_allclose(trial.alerts.sort_values("day")["delay"], due)


def test_too_early_a_deadline_warns_needlessly_every_day(week):
    summary = try_raw_log(week, [Expectation("Medication", 6 * HOUR)], rng=0).alert_scores()
    assert summary["false warnings a day"] == summary["false escalations a day"] == 1


def test_unlabelled_minutes_are_not_scored():
    rows = [("sleep", "sleep", "sleep")] * 3 + [("tea", "tea", "sleep"), ("(other)", "tea", "tea")]
    minutes = pd.DataFrame(rows, columns=["activity", "time of day", "logistic"]).assign(day=0)
    assert list(RawLogTrial(minutes, pd.DataFrame()).minute_scores().values()) == [0.75, 1, 0.5]


def test_two_days_are_too_few_to_score(week):
    assert can_score(week)
    assert not can_score(simulate_home(2, rng=0))


def test_the_thesis_scores_undated_episodes_too(week):
    assert len(thesis.on_training_data(replace(week, undated=week.episodes[:5]))) == len(week.episodes) + 5


def test_a_split_in_time_order_scores_the_last_days(week):
    days = thesis.in_time_order(week, 5 / 7)["day"] - week.episodes[0].day
    assert set(days) == {5, 6}


def test_five_days_teach_the_tree_more_than_half_a_day(week):
    assert thesis.gain_from_more_data(week, 0.07, 0.7, rng=0).low > 0.2


def test_a_sample_of_triples_is_traced_to_its_episode(week):
    longest = max(week.episodes, key=lambda episode: len({event.sensor for event in episode.inside}))
    sample = [triple for triple in triples(longest.inside) if triple.later != triple.earlier]
    assert thesis.find_sample(week.episodes, sample) == (longest, len(sample))

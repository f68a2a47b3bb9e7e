import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from restudy import InputError
from restudy.methods.activity.home import (
    Episode,
    EpisodeClassifier,
    Event,
    HomeModel,
    Mishap,
    predict_timeline,
    read_home,
    simulate_home,
    simulate_new_days,
    write_example,
)
from restudy.methods.activity.home.log import DAY
from restudy.methods.activity.home.timeline import LAG, OTHER, diary_minutes, minutes_between


def test_new_episodes_are_named_without_a_look_at_their_labels(home_model):
    new = simulate_new_days(rng=1)
    found = home_model.apply(new).episodes
    assert np.mean(found["activity"] == [episode.activity for episode in new.episodes]) > 0.9
    assert found.query("activity == 'Medication'")["sensors"].str.startswith("pill box").all()
    blanked = replace(new, episodes=[replace(episode, activity="") for episode in new.episodes])
    pd.testing.assert_frame_equal(home_model.apply(blanked).episodes, found)


@pytest.mark.parametrize("mishaps", [[], [Mishap(1, "stuck", "basin")]], ids=["sound", "stuck sensor"])
def test_the_timeline_recovers_the_planted_day(home_model, mishaps):
    new = simulate_home(3, mishaps=mishaps, rng=5)
    minutes, truth = diary_minutes(new.episodes)
    assert np.mean(predict_timeline(home_model.by_minute, new.events, minutes).activities == truth) > 0.85


def test_the_summaries_count_what_is_there(home_model, fortnight):
    assert fortnight.summary() | {"events": 0} == {
        "sensors": 15,
        "events": 0,
        "diary days": 14,
        "episodes": 196,
        "activities": 9,
    }
    found = home_model.expecting(["Medication by 08:00"]).apply(simulate_new_days(rng=1))
    assert "Warnings raised: 3, of which 3 cleared" in found.in_words()


def test_common_keeps_the_frequent_activities(fortnight):
    assert {episode.activity for episode in fortnight.common(28).episodes} == {
        "Toileting",
        "Snack",
        "Watching TV",
    }


def test_a_minute_is_final_after_the_lag(home_model, fortnight):
    for event in fortnight.events[5:300:20]:
        minutes = minutes_between(event.on - 3 * LAG, event.on - LAG)
        earlier = [other for other in fortnight.events if other.on < event.on]
        full, cut = (
            predict_timeline(home_model.by_minute, log, minutes) for log in (fortnight.events, earlier)
        )
        np.testing.assert_array_equal(full.confidence, cut.confidence)


def test_the_shorter_entry_wins_and_days_without_a_diary_are_left_out():
    diary = [
        Episode("pills", 60, 120, ()),
        Episode("TV", 0, 240, ()),
        Episode("TV", 2 * DAY, 2 * DAY + 5, ()),
    ]
    minutes, activities = diary_minutes(diary)
    assert activities[:5].tolist() == ["TV", "pills", "TV", "TV", OTHER]
    assert set(minutes // 1440) == {0, 2}


def test_two_activities_and_an_empty_episode(fortnight):
    two = [episode for episode in fortnight.episodes if episode.activity in ("Lunch", "Sleeping")]
    activities = [episode.activity for episode in two]
    classifier = EpisodeClassifier().fit(two[:14], activities[:14])
    assert classifier.score(two[14:], activities[14:]) == 1
    assert classifier.predict([replace(two[0], events=())]).tolist() == ["Lunch"]


def test_the_example_files_do_the_whole_job_through_a_saved_model(tmp_path, home_model):
    write_example(tmp_path)
    assert HomeModel.learn(read_home(tmp_path)) == HomeModel.load(tmp_path)
    from_files = HomeModel.load(tmp_path).apply(read_home(tmp_path / "new-days.csv"))
    direct = home_model.apply(simulate_new_days(rng=1))
    pd.testing.assert_frame_equal(from_files.timeline, direct.timeline)
    pd.testing.assert_frame_equal(from_files.alerts, direct.alerts)


@pytest.mark.parametrize("part", ["sensors", "activities", "bias", "rows"])
def test_a_damaged_model_is_refused(tmp_path, home_model, part):
    saved = home_model.model_dump()
    saved["by_minute"][part].pop()
    (tmp_path / "model.json").write_text(json.dumps(saved))
    with pytest.raises(InputError, match="not a model"):
        HomeModel.load(tmp_path)


def test_a_new_sensor_is_noted_and_another_home_refused(home_model):
    new = replace(simulate_new_days(rng=1), episodes=[])
    shouted = [event._replace(sensor=event.sensor.upper()) for event in new.events]
    found = home_model.apply(replace(new, events=[*shouted, Event("cat flap", *new.events[-1][1:])]))
    assert "cat flap" in found.notes[0]
    pd.testing.assert_frame_equal(found.alerts, home_model.apply(new).alerts)
    with pytest.raises(InputError, match="only the home"):
        home_model.apply(
            replace(new, events=[event._replace(sensor=f"x{event.sensor}") for event in new.events])
        )


def test_until_reveals_a_home_that_has_gone_quiet(home_model):
    new = simulate_new_days(rng=1)
    assert home_model.apply(new, until="2024-03-22 12:00").alerts["state"].iloc[-1] == "silent"
    for until in ("soon", "2001-01-01", "2090-01-01"):
        with pytest.raises(InputError, match="until"):
            home_model.apply(new, until=until)


@pytest.mark.parametrize(("kept", "message"), [(0, "no labelled activities"), (1, "two or more")])
def test_too_few_labels_are_refused(fortnight, kept, message):
    with pytest.raises(InputError, match=message):
        HomeModel.learn(replace(fortnight, episodes=fortnight.episodes[:kept]))

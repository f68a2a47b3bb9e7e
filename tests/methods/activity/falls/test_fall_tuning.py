"""Tuning finds planted falls, and what is scored is what a watch would do."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from restudy.errors import InputError
from restudy.methods.activity import falls
from restudy.toolkit.streams import chunks_of, detect

WEARERS = falls.simulate_wearers(5, mishaps=12, rng=0)


@pytest.mark.parametrize("method", ["impact", "rule", "forest"])
def test_scores_are_those_of_the_watch_and_survive_saving_turning_and_chunks(method, tmp_path):
    falls.FallModel(detector=falls.FallAlarm(method).fit(WEARERS[:3]).detector_).save(tmp_path / "model.json")
    detector = falls.FallModel.load(tmp_path).detector
    judged, events = falls.judge(WEARERS[3:], detector), falls.timeline(WEARERS[3:], detector)
    assert judged["caught"].sum() >= 5
    assert judged["caught"].sum() + judged["false_alarms"].sum() == len(events)
    turned = [replace(m, samples=Rotation.from_rotvec([1, 2, 3]).apply(m.samples)) for m in WEARERS[3:]]
    assert falls.timeline(turned, detector).equals(events)
    chunked = detect(falls.Watch(detector), chunks_of(falls.as_rows(WEARERS[3]), 37))
    assert [event.time for event in chunked] == events.query("recording == 'P4'")["time"].tolist()


def test_the_threshold_is_the_height_of_the_last_fall_needed():
    heights = [
        np.linalg.norm(motion.samples[(motion.times >= start) & (motion.times < end)], axis=1).max()
        for motion in WEARERS
        for start, end, label in motion.spans
        if label == "fall"
    ]
    [detector] = falls.tune(falls.find_impacts(WEARERS), "impact", [0.9], rng=0)
    assert detector.threshold == pytest.approx(sorted(heights)[2])


def test_stillness_helps_where_it_is_planted():
    table = falls.trade_off(falls.cross_validate(falls.find_impacts(WEARERS), [0.7], rng=0))
    rates = table.set_index("method")["false_alarms_an_hour"]
    assert rates["Three-phase rule"] < rates["Impact alone"]


def test_a_held_out_person_does_not_tune_their_own_detector():
    gentle = replace(WEARERS[0], samples=WEARERS[0].samples.clip(-1.1, 1.1))
    tested = falls.cross_validate(falls.find_impacts([gentle, *WEARERS[1:]]), [1.0], rng=0)
    assert tested.query("person == 'P1' and method == 'Impact alone'")["caught"].tolist() == [0]


def test_short_clips_shorten_the_wait_and_unlabelled_ones_are_left_out():
    clips = [
        falls.simulate_wrist([("walk", 3), ("fall", 1), ("still", rest)], name=f"P{rest}", rng=1)
        for rest in (1, 5, 6)
    ]
    impacts = falls.find_impacts([*clips, replace(WEARERS[3], spans=())])
    assert impacts.wait == 2
    assert impacts.recordings[["falls", "undecided"]].to_numpy().tolist() == [[0, 1], [1, 0], [1, 0]]
    with pytest.raises(InputError, match="method=rule"):
        falls.tune(impacts, "forest", [0.9], rng=0)


def test_no_false_alarm_does_not_prove_a_rate_of_zero():
    outcomes = falls.judge(WEARERS, falls.ImpactAlone(threshold=99))
    high = falls.false_alarm_rate(outcomes, rng=0).high
    assert high == pytest.approx(-np.log(0.025) / outcomes["hours"].sum())

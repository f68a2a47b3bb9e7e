import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.body import stress_context
from restudy.methods.body.stress_context import (
    PAPER,
    SHORT,
    Course,
    Store,
    StressModel,
    StressMonitor,
    chunks_by_time,
    correct,
    evaluation,
    read_wearers,
    replay,
    simulate_days,
    timeline,
)
from restudy.toolkit.signals import Channel, Span
from restudy.toolkit.streams import detect

NEW, *KNOWN = simulate_days(4, hours=1.5, rng=0)
(MODEL,) = StressModel.learn(Course.of(KNOWN, SHORT))
WHOLE = timeline(replay(MODEL, NEW, seconds=1e6))
quick = settings(max_examples=8, deadline=None, derandomize=True)


def changed(change, names=NEW.channels):
    return replace(
        NEW, channels={name: change(c) if name in names else c for name, c in NEW.channels.items()}
    )


@pytest.mark.parametrize(
    ("level", "minutes", "expected"),
    [(2, 0, 2), (2.01, 0, 1), (4, 20, 1), (4, 22.5, 2), (4.01, 30, np.nan), (5, 32.5, 2), (np.nan, 0, 2)],
)
def test_the_rules_by_hand(level, minutes, expected):
    levels = np.append(level, np.full(int(minutes / 2.5), 2.0))
    assert correct(np.full(levels.size, 2.0), levels, PAPER)[-1] == pytest.approx(expected, nan_ok=True)


def test_the_rules_equal_pandas_rolling():
    generator = np.random.default_rng(0)
    lab, levels = (
        generator.integers(3, size=500) * 1.0,
        generator.choice([2, 3, 5], 500, p=[0.92, 0.05, 0.03]) * 1.0,
    )
    series = pd.Series(levels, pd.to_datetime(150 * np.arange(500), unit="s"))
    hard = series.rolling("30min", closed="both").max() > 4
    mild = (series == 3).rolling("20min", closed="both").max()
    np.testing.assert_array_equal(correct(lab, levels, PAPER), (lab - mild).clip(0).mask(hard))


@quick
@given(st.floats(40, 3000))
def test_chunks_give_the_whole_answer(seconds):
    pd.testing.assert_frame_equal(timeline(replay(MODEL, NEW, seconds=seconds)), WHOLE, check_exact=True)


@quick
@given(st.integers(100, 5000))
def test_later_samples_never_change_an_earlier_verdict(cut):
    other = timeline(
        replay(
            MODEL, changed(lambda c: replace(c, values=np.where(c.times < cut, c.values, 3 * c.values[::-1])))
        )
    )
    pd.testing.assert_frame_equal(other[other["time"] <= cut], WHOLE[WHOLE["time"] <= cut], check_exact=True)


def test_the_batch_that_is_scored_equals_the_stream():
    windows = Course.of([NEW, *KNOWN], SHORT).lessons[0].windows
    scores = MODEL.chances(windows.ends, windows.features(True), *MODEL.detectors.run(windows))
    np.testing.assert_array_equal(scores, WHOLE["score"])


def test_repeated_and_slightly_late_samples_change_nothing():
    chunks = list(chunks_by_time(NEW, 2))[:400]
    shaken = [chunk for a, b in zip(chunks[::2], chunks[1::2], strict=True) for chunk in (b, a, a, chunks[0])]
    table = timeline(list(detect(StressMonitor(MODEL, start=0), shaken)))
    pd.testing.assert_frame_equal(table, WHOLE.head(25))


def test_the_unit_of_acceleration_does_not_matter():
    pd.testing.assert_frame_equal(
        timeline(replay(MODEL, changed(lambda c: replace(c, values=9.81 * c.values), "xyz"))), WHOLE
    )


def test_a_gap_is_unknown_and_a_missing_sensor_is_survived():
    cut = changed(lambda c: Channel(c.times[(kept := np.abs(c.times - 1000) > 200)], c.values[kept], c.rate))
    table = timeline(replay(MODEL, cut)).set_index("time").loc[870:1200]
    assert set(zip(table["verdict"], table["reason"], strict=True)) == {("unknown", "no signal")}
    table = timeline(replay(MODEL, replace(NEW, channels={"heart rate": NEW.channels["heart rate"]})))
    assert table["activity"].isna().all()
    assert {"stress", "no stress"} <= set(table["verdict"])


def test_a_restart_from_the_database_goes_on_as_before(tmp_path):
    MODEL.save(tmp_path / "model.json")
    chunks = list(chunks_by_time(NEW, 600))
    with closing(Store(tmp_path / "a.sqlite")) as store:
        for chunk in (chunks[0], *chunks[:3]):
            store.add_samples("wrist", chunk)
        stored = store.chunks("wrist", list(NEW.channels), start=0, end=1800)
        verdicts = list(detect(StressMonitor(StressModel.load(tmp_path), start=0), [*stored, *chunks[3:]]))
        store.add_verdicts("wrist", verdicts + verdicts)
    pd.testing.assert_frame_equal(timeline(verdicts), WHOLE)
    with closing(sqlite3.connect(tmp_path / "a.sqlite")) as database:
        assert pd.read_sql("SELECT verdict FROM verdicts", database)["verdict"].equals(WHOLE["verdict"])


def test_context_beats_the_lab_detector_on_simulated_days():
    trial = stress_context.cross_validate(
        Course.of(simulate_days(4, hours=8, rng=1), PAPER), learners=["tree"], folds=2, rng=0
    )
    lab, context = (
        evaluation.tally(trial, name, 150) for name in (evaluation.LAB, evaluation.CONTEXT["tree"])
    )
    assert evaluation.score(context, "F", less=(lab, "F"), rng=0).value > 0
    assert context["exercise"].sum() > context["exercise_alarms"].sum() == 0


def test_a_tally_by_hand():
    states, said = [0, 0, 0, 1, 1, 1, np.nan], [1, 1, 0, 1, np.nan, 0, 1]
    trial = pd.DataFrame(
        {"recording": 0, "person": "a", "state": states, "stressed": np.equal(states, 1), "m": said}
    )
    counts = evaluation.tally(trial, "m", 1200)
    found = [
        evaluation.score(counts, name, rng=0).value
        for name in ("F", "recall", "coverage", "false alarms an hour")
    ]
    assert found == pytest.approx([2 / 6, 1 / 3, 5 / 6, 1])


def test_the_reader_settles_names_units_and_outside_levels(tmp_path):
    (tmp_path / "a.csv").write_text(
        "time_ms,TEMP (°F),EDA,acc_x,acc_y,acc_z\n0,86,1,0,0,9.8\n1000,95,1,0,1,9.8\n"
    )
    (tmp_path / "b.csv").write_text("start,end,activity\n0,1,Jogging\n1,2,typing\n")
    (one,) = read_wearers(tmp_path / "a.csv", activities=tmp_path / "b.csv")
    assert list(one.channels) == ["temperature", "x", "y", "z", "activity level"]
    assert one.channels["temperature"].values == pytest.approx([30, 35])
    assert one.channels["activity level"].values.tolist() == [5, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("time,TEMP\n0,86\n1,95\n", "not in °C"),
        ("time,HR\n0,60\n1000,61\n", "time_ms"),
        ("time,HR\n0,60\n1,60\n", "no body signal"),
        ("time,HR,x\n0,60,1\n1,61,0\n", "all three axes"),
        ("time,HR,x,y,z\n0,60,1,1,1\n1,61,-1,-1,-1\n", "no gravity"),
    ],
)
def test_doubtful_logs_are_refused(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_wearers(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("label", "message"), [("rest", "Learning needs"), ("lunch", "has the label 'lunch'")]
)
def test_labels_that_cannot_teach_are_refused(label, message):
    with pytest.raises(InputError, match=message):
        StressModel.learn(Course.of([replace(one, spans=(Span(0, 5000, label),)) for one in KNOWN], SHORT))

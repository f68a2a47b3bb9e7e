"""Motion logs in any layout give the same samples, and windows never reach across a gap."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from restudy.errors import InputError
from restudy.toolkit.signals import (
    Motion,
    acceleration_features,
    describe_windows,
    frequency_power,
    read_motions,
    window_statistics,
)

G = 9.80665
TIMES = np.arange(200) / 50
SAMPLES = np.random.default_rng(0).normal([0, 0.6, 0.8], 0.05, (200, 3))


def write(path, header="time,x,y,z", times=TIMES, samples=SAMPLES, **more):
    path.parent.mkdir(parents=True, exist_ok=True)
    table = pd.DataFrame(dict(zip(header.split(","), [times, *samples.T], strict=True)) | more)
    table.to_csv(path, index=False)
    return path


def dates(zone):
    return (pd.Timestamp("2024-03-31 00:59:58Z") + pd.to_timedelta(TIMES, "s")).tz_convert(zone)


@pytest.mark.parametrize(
    ("header", "times", "one", "options"),
    [
        ("time,x,y,z", TIMES, G, {}),
        ("time,x,y,z", TIMES * 1000, 1000, {"time_unit": "ms", "unit": "mg"}),
        ("time_ms,ax,ay,az", TIMES * 1000, 1, {}),
        ("timestamp,acc_x,acc_y,acc_z", 1_700_000_000_000 + np.arange(200) * 20, G, {}),
        ("time,gFx,gFy,gFz", TIMES, 1, {}),
        ("Time (s),Acceleration x (m/s^2),Acceleration y (m/s^2),Acceleration z (m/s^2)", TIMES, G, {}),
        ("elapsed (s),x-axis (g),y-axis (g),z-axis (g)", TIMES, 1, {}),
        ("accel_time_list,accel_x_list,accel_y_list,accel_z_list", TIMES, G, {}),
        ("time,x,y,z", dates("Europe/Ljubljana"), 1, {}),  # the clocks go forward halfway
        ("row,x,y,z", np.arange(200), 1, {"rate": 50}),
    ],
)
def test_layouts_and_units_give_the_same_recording(tmp_path, header, times, one, options):
    [motion] = read_motions(write(tmp_path / "log.csv", header, times, SAMPLES * one), **options)
    np.testing.assert_allclose(motion.times, TIMES, atol=1e-9)
    np.testing.assert_allclose(motion.samples, SAMPLES, atol=1e-12)
    assert motion.rate == pytest.approx(50)


@pytest.mark.parametrize(
    ("header", "times", "samples", "options", "message"),
    [
        ("time,x (g),y (g),z (g)", TIMES, SAMPLES * G, {}, "said to be in g"),
        ("time,x,y,z", TIMES, SAMPLES, {"unit": "m/s2"}, "said to be in m/s2"),
        ("time,x (g),y (g),z (g)", TIMES, SAMPLES, {"unit": "mg"}, "says g in its header"),
        ("time,x,y,z", TIMES, (SAMPLES - SAMPLES.mean(axis=0)) * 13, {}, "does not show gravity"),
        ("time,x,y,z", TIMES * 1000, SAMPLES, {}, "State the unit of its times"),
        ("time_ms,x,y,z", TIMES, SAMPLES, {}, "State the unit of its times"),
        ("row,x,y,z", TIMES, SAMPLES, {}, "give the rate"),
        ("time,x,y,pulse", TIMES, SAMPLES, {}, "x, y and z"),
        ("time,x,y,z", TIMES, SAMPLES * 0 + 0.58, {}, "never change"),
        ("time,x,y,z", TIMES[:1], SAMPLES[:1], {}, "two or more"),
    ],
)
def test_what_cannot_be_right_is_refused(tmp_path, header, times, samples, options, message):
    with pytest.raises(InputError, match=message):
        read_motions(write(tmp_path / "log.csv", header, times, samples), **options)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.randoms(), st.lists(st.integers(0, 199), max_size=30))
def test_order_and_repeated_rows_change_nothing(random, repeated):
    rows = [*range(200), *repeated]
    random.shuffle(rows)
    motion = Motion.from_samples(TIMES[rows], SAMPLES[rows])
    np.testing.assert_allclose(motion.times, TIMES)
    np.testing.assert_allclose(motion.samples, SAMPLES)


@pytest.mark.parametrize("burst", [5, 50])
def test_bursts_are_spread_evenly(burst):
    motion = Motion.from_samples(TIMES[::burst].repeat(burst), SAMPLES)
    np.testing.assert_allclose(motion.times[:-burst], TIMES[:-burst], atol=1e-9)
    np.testing.assert_array_equal(motion.samples, SAMPLES)


def test_windows_avoid_gaps_and_mixed_labels():
    labels = np.where(TIMES < 1.3, "sit", "walk")
    motion = Motion.from_samples(100 + TIMES + 1e6 * (TIMES >= 2.5), SAMPLES, labels=labels)
    about, features = describe_windows([motion], acceleration_features, seconds=1, rate=50)
    assert about["start"].tolist() == [100, 101, 1_000_102.5]
    assert about["label"].tolist() == ["sit", "", "walk"]
    assert features["y mean"][2] == pytest.approx(SAMPLES[125:175, 1].mean())
    with pytest.raises(InputError, match="too short"):
        describe_windows([motion], acceleration_features, seconds=3, rate=50)


def test_trials_that_restart_the_clock_stay_apart(tmp_path):
    labels = ["sit"] * 100 + ["run"] * 100
    motions = read_motions(write(tmp_path / "log.csv", times=np.tile(TIMES[:100], 2), activity=labels))
    assert [[span.label for span in motion.spans] for motion in motions] == [["sit"], ["run"]]


def test_folders_and_tables_give_people_and_labels(tmp_path):
    for name in ("walk/anna.csv", "sit/Anna.csv", "sit/bo.csv", "sit/Gyroscope.csv"):
        write(tmp_path / "a" / name)
    motions = read_motions(tmp_path / "a")
    assert [(m.person, m.spans[0].label) for m in motions] == [
        ("Anna", "sit"),
        ("bo", "sit"),
        ("Anna", "walk"),
    ]
    for name in ("anna/day1.csv", "bo/day1.csv", "bo/day2.csv"):
        write(tmp_path / "b" / name)
    (tmp_path / "b/falls.csv").write_text("file,start,end\nlogs\\Anna\\DAY1.csv,1,2\nday2,,\n")
    motions = read_motions(tmp_path / "b")
    assert [m.person for m in motions] == ["anna", "bo", "bo"]
    assert [m.spans for m in motions] == [((1, 2, "fall"),), (), ((0, 4, "none"),)]
    for row, message in [("day1,1,2", "several logs"), ("day3,1,2", "no log"), ("day2,9,10", "outside")]:
        (tmp_path / "b/falls.csv").write_text(f"file,start,end\n{row}\n")
        with pytest.raises(InputError, match=f"row 2: .*{message}"):
            read_motions(tmp_path / "b")


def test_public_layouts(tmp_path):
    rows = [(round(t * 1000), *sample) for t, sample in zip(TIMES, SAMPLES, strict=True)]
    (tmp_path / "sensorfile_u1_Bus_1480000000000.csv").write_text(
        "".join(
            f"{t},android.sensor.accelerometer,{x * G},{y * G},{z * G}\n-3,sound,-Infinity\n"
            for t, x, y, z in rows
        )
    )
    (tmp_path / "UMAFall_Subject_07_Fall_forwardFall_1.csv").write_text(
        "% Trial: 1\n%AA:BB; 2; WRIST; SensorTag\n"
        "% TimeStamp; Sample No; X-Axis; Y-Axis; Z-Axis; Sensor Type; Sensor ID;\n"
        + "".join(f"{t};1;{x};{y};{z};0;2\n{t};1;9;9;9;1;2\n{t};1;9;9;9;0;3\n" for t, x, y, z in rows)
    )
    motions = read_motions(tmp_path)
    assert [(m.person, m.spans[0].label) for m in motions] == [("Subject_07", "fall"), ("u1", "bus")]
    for motion in motions:
        np.testing.assert_allclose(motion.samples, SAMPLES)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.integers(8, 80))
def test_statistics_match_scipy_and_power_adds_up(seed, length):
    windows = np.random.default_rng(seed).gamma(2, size=(4, length))
    found = window_statistics(windows)
    np.testing.assert_allclose(found["skew"], stats.skew(windows, axis=1))
    np.testing.assert_allclose(found["kurtosis"], stats.kurtosis(windows, axis=1))
    np.testing.assert_allclose(found["p95"], np.percentile(windows, 95, axis=1))
    np.testing.assert_allclose(frequency_power(windows).sum(axis=1), windows.var(axis=1))


def test_features_of_a_tone_and_of_a_flat_window():
    tone = np.sin(2 * np.pi * 2 * TIMES[:100] + 0.3)
    features = acceleration_features([[tone, -tone, tone * 0 + 1], np.full((3, 100), 0.577)], 50)
    assert all(np.isfinite(values).all() for values in features.values())
    expected = {"x frequency": 2, "x peaks": 4, "x crossings": 8, "x regularity": 1, "xy correlation": -1}
    for name, value in (expected | {"x stride": 0.5**0.5}).items():
        np.testing.assert_allclose(features[name], [value, 0], atol=1e-9)

import numpy as np
import pandas as pd
import pytest
import wfdb

from restudy import InputError
from restudy.methods.body.heartbeats import read_hearts, simulate_ecg
from restudy.toolkit.signals import Span

PLANTED = (0.5 + np.cumsum(np.random.default_rng(0).uniform(0.5, 1.1, 24))).round(2)
ECG = simulate_ecg(PLANTED, seconds=PLANTED[-1] + 0.5, rate=360, rng=0).round(3)
TIMES = np.arange(ECG.size) / 360
UNIX = 1_700_000_000
DATED = pd.to_datetime(UNIX + 3600 + TIMES, unit="s").strftime("%Y-%m-%dT%H:%M:%S.%f+01:00")


def read(tmp_path, columns, rows=slice(None), header=True, **options):
    pd.DataFrame(columns).iloc[rows].to_csv(tmp_path / "a.csv", index=False, header=header)
    (record,) = read_hearts(tmp_path / "a.csv", **options)
    return record


@pytest.mark.parametrize(
    ("columns", "options", "start"),
    [
        ({"time": TIMES.round(3), "ecg": ECG}, {}, 0),
        ({"time_ms": (1000 * TIMES).round(), "ECG (uV)": 1000 * ECG}, {}, 0),
        ({"time": (1000 * TIMES).round(), "value": ECG}, {"rate": 360}, 0),
        ({"timestamp": (1000 * (UNIX + TIMES)).round(), "ecg": ECG}, {}, UNIX),
        ({"time": DATED, "ecg": ECG}, {}, UNIX),
        ({"time": np.floor(TIMES * 10 + 1e-9) / 10, "ecg": ECG}, {}, 0),
        ({"time": TIMES, "ecg": ECG}, {"rows": np.random.default_rng(0).permutation(ECG.size)}, 0),
        ({"time": TIMES, "ecg": ECG}, {"rows": np.r_[0:900, 800 : ECG.size]}, 0),
        ({"'sample #'": np.arange(ECG.size), "'MLII'": 0 * ECG, "'V5'": ECG}, {"rate": 360}, 0),
        ({"ecg": ECG}, {"rate": 360, "header": False}, 0),
        ({"beat_time_s": PLANTED[::-1]}, {}, 0),
        ({"beat": np.arange(24), "time": PLANTED}, {}, 0),
        ({"beat_time": 1000 * PLANTED}, {"unit": "ms"}, 0),
        ({"sample": 200 * PLANTED}, {"rate": 200}, 0),
        ({"RR (ms)": 1000 * np.diff(PLANTED, prepend=0)}, {}, 0),
        ({"rr": 1000 * np.diff(PLANTED, prepend=0)}, {"unit": "ms", "header": False}, 0),
    ],
)
def test_every_layout_gives_the_planted_beats(tmp_path, columns, options, start):
    assert read(tmp_path, columns, **options).beats.times - start == pytest.approx(PLANTED, abs=0.006)


def test_a_gap_holds_no_beat_and_moves_none(tmp_path):
    record = read(tmp_path, {"time": TIMES, "ecg": ECG}, rows=(TIMES < 7.5) | (TIMES > 13))
    assert record.beats.times == pytest.approx(PLANTED[(PLANTED < 7.5) | (PLANTED > 13)], abs=0.006)


def test_stamps_place_the_gaps_between_intervals(tmp_path):
    record = read(tmp_path, {"time": [100, 101, 102, 200, 201], "rr_ms": [900] * 5})
    assert record.beats.times == pytest.approx([100, 100.9, 101.8, 199.8, 200.7])


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"ecg": ECG}, {}, "give the rate"),
        ({"ecg": ECG}, {"header": False}, "no header"),
        ({"time": 1000 * TIMES, "ecg": ECG}, {}, "unit of the time column"),
        ({"time": TIMES, "ecg": ECG}, {"rate": 250}, "but rate is 250"),
        ({"time": TIMES, "ecg": ECG}, {"lead": "V2"}, "has no lead"),
        ({"time": [0], "ecg": [1]}, {}, "two or more"),
        ({"rr": [800, 810, 790, 805]}, {}, "State their unit"),
        ({"rr_s": [0.8, 0.8, 0.8]}, {"unit": "ms"}, "says s in its header"),
        ({"rr_s": [0.8, -0.8, 0.8]}, {}, "row 3"),
        ({"sample": [100, 300, 500]}, {}, "counts in samples"),
        ({"name": ["a", "b"]}, {}, "needs a column"),
    ],
)
def test_what_would_be_a_guess_is_refused(tmp_path, columns, options, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, columns, **options)


def test_wfdb_with_and_without_its_signal(tmp_path):
    (tmp_path / "data_7_1.hea").write_text(f"data_7_1 1 360 {ECG.size}\ndata_7_1.dat 16 200 16 0 0 0 0 II\n")
    (200 * ECG).astype("<i2").tofile(tmp_path / "data_7_1.dat")
    samples = np.r_[0, (360 * PLANTED).round().astype(int)]
    marks = wfdb.Annotation(
        "data_7_1", "atr", samples, ["+", "V"] + ["N"] * 23, aux_note=["(AFIB"] + [""] * 24
    )
    wfdb.write_annotations(tmp_path / "data_7_1.atr", marks)
    (record,) = read_hearts(tmp_path)
    assert (record.person, record.lead, record.rhythms) == (
        "data_7",
        "II",
        (Span(0, ECG.size / 360, "(AFIB"),),
    )
    assert record.beats.times == pytest.approx(record.marked, abs=0.006)
    (tmp_path / "data_7_1.dat").unlink()
    (tmp_path / "labels.csv").write_text("recording,start,end,label\nDATA_7_1,2,9,normal\n")
    (record,) = read_hearts(tmp_path)
    assert record.beats.clear.tolist() == [False] + [True] * 23
    assert record.rhythms == (Span(2, 9, "normal"),)

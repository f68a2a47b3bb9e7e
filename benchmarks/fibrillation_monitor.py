"""From an ECG file to episodes, beside NeuroKit2 and SleepECG going only as far as the beats."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import neurokit2
import numpy as np
import pandas as pd
import sleepecg
import wfdb

from benchmarks.timing import Comparison, compare
from restudy.methods.body.fibrillation import find_rhythms, simulate_rhythm
from restudy.methods.body.heartbeats import find_beats, read_hearts
from restudy.toolkit.events import score_events

RATE = 250


def comparisons() -> Iterator[Comparison]:
    rhythm = simulate_rhythm(1800, [(600, 900)], rng=0)
    half_hour = (200 * rhythm.ecg(RATE, rng=0)).astype("<i2")
    for repeats, size in ((1, "30 minutes at 250 Hz"), (48, "24 hours at 250 Hz")):
        planted = np.add.outer(1800 * np.arange(repeats), rhythm.times).ravel()
        with TemporaryDirectory() as name:
            yield from _from_files(Path(name), half_hour, repeats, planted, size)
    ecg = np.tile(half_hour / 200, 8)
    theirs = sleepecg.detect_heartbeats(ecg, RATE) / RATE
    assert score_events(theirs, find_beats(ecg, RATE).times, tolerance=0.15).f1 > 0.99
    yield compare(
        "Find the beats of an ECG",
        "4 hours at 250 Hz",
        "SleepECG",
        ours=lambda: find_beats(ecg, RATE),
        theirs=lambda: sleepecg.detect_heartbeats(ecg, RATE),
    )


def _from_files(
    folder: Path, piece: np.ndarray, repeats: int, planted: np.ndarray, size: str
) -> Iterator[Comparison]:
    record, table = folder / "wfdb" / "ecg", folder / "ecg.csv"
    record.parent.mkdir()
    record.with_suffix(".hea").write_text(
        f"ecg 1 {RATE} {piece.size * repeats}\necg.dat 16 200 16 0 0 0 0 II\n"
    )
    np.tile(piece, repeats).tofile(record.with_suffix(".dat"))
    table.write_text("ecg\n" + pd.Series(piece / 200).to_csv(index=False, header=False) * repeats)
    yield _race("WFDB", record.parent, lambda: wfdb.rdrecord(str(record)).p_signal[:, 0], planted, size)
    yield _race("CSV", table, lambda: pd.read_csv(table)["ecg"].to_numpy(), planted, size)


def _race(
    kind: str, path: Path, load: Callable[[], np.ndarray], planted: np.ndarray, size: str
) -> Comparison:
    beats = {}

    def ours() -> None:
        (record,) = read_hearts(path, rate=RATE)
        find_rhythms(record)
        beats["ours"] = record.beats.times

    def theirs() -> None:
        cleaned = neurokit2.ecg_clean(load(), RATE)
        beats["theirs"] = neurokit2.ecg_findpeaks(cleaned, RATE)["ECG_R_Peaks"] / RATE

    is_small = planted[-1] < 3600
    job = f"From a {kind} file of ECG to episodes"
    row = compare(
        job, size, "NeuroKit2", ours=ours, theirs=theirs, repeats=3 if is_small else 1, warm_up=is_small
    )
    our_f1, their_f1 = (score_events(planted, beats[side], tolerance=0.15).f1 for side in ("ours", "theirs"))
    assert our_f1 >= their_f1 > 0.98
    return row

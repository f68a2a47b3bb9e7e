"""The Numenta Anomaly Benchmark's rules, on some of its real series."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from restudy.methods.software.incidents.detectors import MEMORY_SIZE, score_points
from restudy.methods.software.incidents.monitor import fire, in_seconds
from restudy.toolkit.intervals import Estimate, bootstrap

FALSE_ALARM_COST = 0.11
THRESHOLDS = np.geomspace(1, 16, 33)
PUBLISHED = {"windowedGaussian": "Windowed Gaussian", "relativeEntropy": "Relative entropy", "numenta": "HTM"}


class Series(NamedTuple):
    """A stream, and the first and last row of each window in which something went wrong."""

    name: str
    points: pd.DataFrame
    windows: list[tuple[int, int]]


def nab_score(alarms: ArrayLike, windows: Sequence[tuple[int, int]], length: int) -> float:
    """Score alarms by the standard profile.

    A window's first alarm earns up to 1, the more the earlier, and a missed window costs 1. Any alarm
    outside costs 0.11, or less just after a window. The first 15%, at most 750 points, is for learning.
    """
    learning = min(int(0.15 * length), 750)
    alarms = np.sort(np.asarray(alarms, dtype=int))
    alarms = alarms[alarms >= learning]
    costs, total = np.full(len(alarms), -FALSE_ALARM_COST), 0.0
    for first, last in sorted(windows):
        inside, width = (first <= alarms) & (alarms <= last), last - first + 1
        after = (alarms[alarms > last] - last) / max(width - 1, 1)
        costs[alarms > last] = FALSE_ALARM_COST * np.where(after > 3, -1, -np.tanh(2.5 * after))
        costs[inside] = 0
        total += np.tanh(2.5 * (last + 1 - alarms[inside][0]) / width) / np.tanh(2.5) if inside.any() else -1
    return float(total + costs.sum())


def read_series(folder: Path) -> list[Series]:
    """Read the benchmark's series that lie in a folder, with their windows."""
    labels, series = json.loads((folder / "labels" / "combined_windows.json").read_bytes()), []
    for file in sorted((folder / "data").rglob("*.csv")):
        name = f"{file.parent.name}/{file.name}"
        points = pd.read_csv(file, parse_dates=["timestamp"]).rename(columns={"timestamp": "time"})
        rows = [np.flatnonzero(points["time"].between(*map(pd.Timestamp, ends))) for ends in labels[name]]
        series.append(Series(name, points, [(int(each[0]), int(each[-1])) for each in rows]))
    return series


def detector_scores(series: Series) -> NDArray[np.float64]:
    """Run the three detectors over a series."""
    values = series.points["value"].to_numpy(float, copy=True)
    return score_points(np.zeros(MEMORY_SIZE), in_seconds(series.points["time"]), values)[:, :3]


def by_threshold(series: Sequence[Series], scores: Sequence[NDArray[np.float64]]) -> NDArray[np.float64]:
    """Score each series, in a row, at each of the thresholds."""
    pairs = zip(series, scores, strict=True)
    return np.array([[nab_score(fire(own, t), s.windows, len(own)) for t in THRESHOLDS] for s, own in pairs])


def held_out(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """Give each series its score at the threshold that is best on all the others."""
    return table[np.arange(len(table)), (table.sum(axis=0) - table).round(9).argmax(axis=1)]


def normalised(raw: Any, series: Sequence[Series], *, rng: int) -> Estimate:
    """Put scores on the scale from 0, for never alarming, to 100, with an interval over series."""
    raw, windows = np.asarray(raw), np.array([len(each.windows) for each in series])
    return bootstrap(
        lambda rows: 50 + 50 * raw[rows].sum() / max(windows[rows].sum(), 1), range(len(raw)), rng=rng
    )


def published_scores(folder: Path, series: Sequence[Series]) -> dict[str, pd.Series]:
    """Read the scores that the benchmark publishes for these series."""
    tables = {
        name: pd.read_csv(folder / "results" / key / f"{key}_standard_scores.csv")
        for key, name in PUBLISHED.items()
    }
    return {
        name: table.set_index("File")["Score"][[s.name for s in series]] for name, table in tables.items()
    }


def scorer_gap(folder: Path, series: Sequence[Series]) -> float:
    """Score the one series whose published alarms we have, and return the distance to its published score."""
    file = next((folder / "results" / "windowedGaussian").glob("*/*.csv"))
    own = next(each for each in series if file.name.endswith(each.name.partition("/")[2]))
    alarms = np.flatnonzero(pd.read_csv(file)["anomaly_score"] >= 1)
    published = published_scores(folder, [own])["Windowed Gaussian"].iloc[0]
    return float(abs(nab_score(alarms, own.windows, len(own.points)) - published))

"""From a trace to the stays in it, and from stays to visits of numbered places."""

import math
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import KDTree

from restudy.errors import InputError

EARTH_RADIUS = 6_371_000.0
WORST_ACCURACY, LONGEST_GAP = 100.0, 7200.0
MOST_STAYS, MOST_PLACES = 20_000, 2_000
XYZ = ["x", "y", "z"]


def to_metres(latitude: ArrayLike, longitude: ArrayLike) -> NDArray[np.float64]:
    """Put degrees into three dimensions, where short distances are plain ones, also across the date line."""
    north, east = np.radians(latitude), np.radians(longitude)
    return EARTH_RADIUS * np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]


def to_degrees(points: ArrayLike) -> NDArray[np.float64]:
    """Undo :func:`to_metres`, as rows of latitude and longitude."""
    x, y, z = np.asarray(points, dtype=float).T
    return np.degrees(np.c_[np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)])


def find_stays(trace: pd.DataFrame, *, minutes: float = 15.0, metres: float = 100.0) -> pd.DataFrame:
    """Return each stay's ``start``, ``end``, local ``clock`` at its end, and ``x``, ``y``, ``z`` or ``name``.

    A stay is a run of fixes that spans ``minutes`` and keeps within ``metres`` of its first, with no gap of
    over two hours. It ends with the first fix elsewhere. Fixes less accurate than 100 m are dropped. In a
    log of named places a stay lasts until the next name, and shorter ones are dropped as flapping.
    """
    if "place" in trace:
        return _associations(trace, minutes)
    trace = trace[~(trace["accuracy"] > WORST_ACCURACY)] if "accuracy" in trace else trace
    times, points = trace["time"].to_numpy(), to_metres(trace["latitude"], trace["longitude"])
    broken = np.diff(times, prepend=-np.inf) > LONGEST_GAP
    edges, anchor = [], [0.0] * 3
    for number, (point, fresh) in enumerate(zip(points.tolist(), broken.tolist(), strict=True)):
        if fresh or math.dist(point, anchor) >= metres:
            edges.append(number)
            anchor = point
    firsts, beyonds = np.array(list(pairwise([*edges, len(times)])), dtype=int).reshape(-1, 2).T
    long = times[beyonds - 1] - times[firsts] >= 60 * minutes
    centres = np.add.reduceat(points, firsts) / (beyonds - firsts)[:, None]
    lasts = beyonds - np.append(broken, True)[beyonds]
    ends = {"start": times[firsts], "end": times[lasts], "clock": trace["clock"].to_numpy()[lasts]}
    return pd.DataFrame(ends | dict(zip(XYZ, centres.T.round(3), strict=True)))[long].reset_index(drop=True)


def number_places(stays: pd.DataFrame, known: int, *, radius: float = 50.0) -> NDArray[np.intp]:
    """Give each stay a place, numbered in order of first visit.

    The first ``known`` stays are clustered: any two within ``radius`` metres share a place. Each later one
    joins the nearest earlier stay within that radius or else founds a place, so it changes none before it.
    """
    if len(stays) > MOST_STAYS:
        raise InputError(f"A history may hold {MOST_STAYS:,} stays, not {len(stays):,}. Raise min_stay.")
    if "name" in stays:
        places = pd.factorize(stays["name"].str.casefold())[0]
    else:
        points, places = stays[XYZ].to_numpy(), np.full(len(stays), -1)
        places[:known] = _clusters(points[:known], radius)
        for row in range(known, len(stays)):
            distances = np.linalg.norm(points[:row] - points[row], axis=1).round(3)
            near = row and distances.min() <= radius
            places[row] = places[distances.argmin()] if near else places.max() + 1
    if places.max(initial=0) >= MOST_PLACES:
        raise InputError(f"A history may hold {MOST_PLACES:,} places. Raise radius or min_stay.")
    return places


def to_visits(stays: pd.DataFrame, places: ArrayLike) -> pd.DataFrame:
    """Merge stays that follow each other at one ``place``. The index is that of each visit's first stay."""
    moved = np.diff(np.asarray(places), prepend=-1) != 0
    lasts = stays[np.append(moved[1:], True)[: len(stays)]]
    visits = stays.assign(place=places)[moved]
    return visits.assign(end=lasts["end"].to_numpy(), clock=lasts["clock"].to_numpy())


def _clusters(points: NDArray[np.float64], radius: float) -> NDArray[np.intp]:
    """DBSCAN with one sample, by flooding: thousands of nights at home need no table of all their pairs."""
    places, count = np.full(len(points), -1), 0
    for first in range(len(points)):
        reached = np.array([first] if places[first] < 0 else [], dtype=int)
        count += len(reached)
        while reached.size:
            places[reached] = count - 1
            left = np.flatnonzero(places < 0)
            reached = left[KDTree(points[reached]).query(points[left])[0] <= radius]
    return places


def _associations(log: pd.DataFrame, minutes: float) -> pd.DataFrame:
    firsts = log[log["place"] != log["place"].shift()]
    nexts = pd.concat([firsts[1:], log[-1:]])
    ends = {"start": firsts["time"], "end": nexts["time"], "clock": nexts["clock"], "name": firsts["place"]}
    stays = pd.DataFrame({name: column.to_numpy() for name, column in ends.items()})
    # The last may still be going on.
    long = (stays["end"] - stays["start"] >= 60 * minutes) | (stays.index == len(stays) - 1)
    return stays[long & (stays["name"].str.casefold() != "off")].reset_index(drop=True)

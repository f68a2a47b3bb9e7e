"""Counts against a tally, and the simplest counter to compare with."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.vision.traffic.counting import Line
from restudy.methods.vision.traffic.following import Traffic
from restudy.toolkit.events import EventScore, match_events
from restudy.toolkit.tables import Column, read_table, refuse_rows

_TOLERANCE_SECONDS = 1
_TRIPWIRE_REST = 0.25


def read_labels(path: str | Path, found: pd.DataFrame, *, seconds: float) -> pd.DataFrame:
    """Read a tally of the line whose crossings were ``found``: ``time`` (s) and maybe ``direction``."""
    time = Column("time", "number", ("time_s", "seconds"), minimum=0)
    labels = read_table(path, [time, Column("direction", required=False)])
    refuse_rows(labels, labels["time"] > seconds + 1, f"the video is only {seconds:.0f} seconds long")
    if "direction" in labels:
        labels["direction"], allowed = labels["direction"].str.lower(), found["direction"].cat.categories
        refuse_rows(
            labels, ~labels["direction"].isin(allowed), f"this line is crossed {' or '.join(allowed)}"
        )
    return labels


def pair_crossings(true: pd.DataFrame, found: pd.DataFrame) -> np.ndarray:
    """Return the positions of true and found crossings that are a second apart at most, and go one way."""
    times = [table["time"].to_numpy(float) for table in (true, found)]
    if "direction" in true and "direction" in found:
        # Moving one direction far off in time keeps the two from pairing.
        is_back = [table["direction"].isin(["up", "left"]).to_numpy() for table in (true, found)]
        times = [time + 1e8 * back for time, back in zip(times, is_back, strict=True)]
    return match_events(times[0], times[1], tolerance=_TOLERANCE_SECONDS)


def score_crossings(true: pd.DataFrame, found: pd.DataFrame) -> EventScore:
    """Count the crossings caught, missed and made up. Directions, if both have them, must agree."""
    caught = len(pair_crossings(true, found))
    return EventScore(caught, len(true) - caught, len(found) - caught)


def tripwire(traffic: Traffic, line: Sequence[float]) -> pd.DataFrame:
    """Count as a light beam would: once for each spell in which some vehicle's box lies on the line."""
    segment, touched = Line(line), [np.empty(0)]
    for track in traffic.tracks:
        reach = (track.boxes[:, 2:] - track.centres) @ abs(segment.normal)
        touched.append(
            track.times[(abs(segment.distance(track.centres)) < reach) & segment.spans(track.centres)]
        )
    times = np.unique(np.concatenate(touched))
    spells = np.split(times, np.flatnonzero(np.diff(times) > _TRIPWIRE_REST) + 1)
    return pd.DataFrame({"time": [spell.mean() for spell in spells if len(spell)]})

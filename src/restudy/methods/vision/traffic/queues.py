"""The queue behind a stop line, second by second."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from restudy.methods.vision.motion import Homography
from restudy.methods.vision.traffic.counting import Line, check_line, first_crossing, footprints
from restudy.methods.vision.traffic.following import Traffic

# Both are in vehicle lengths, so that they need no calibration. For a car, slow is walking pace.
_SLOW = 0.25
_WIDEST_GAP = 4
_HALF_WINDOW = 0.3


def measure_queue(
    traffic: Traffic, stop_line: Sequence[float], ground: Homography | None = None
) -> pd.DataFrame:
    """Find the run of slow vehicles behind a stop line, on the side that most of its traffic comes from.

    Returns
    -------
    pandas.DataFrame
        ``time``, ``vehicles``, and how far back the last one's centre is: ``length_m``, or without ``ground``
        ``length_px``.
    """
    check_line(stop_line, traffic.video.size if traffic.video else None, "stop_line")
    drawn = Line(stop_line)
    line = Line(ground.to_ground(drawn.ends)) if ground else drawn
    reached = [crossing[1] for track in traffic.tracks if (crossing := first_crossing(track, drawn))]
    waiting: dict[float, list[tuple]] = defaultdict(list)
    for track in traffic.tracks:
        seconds = np.arange(np.ceil(track.times[0]), track.times[-1])
        before, now, after = (
            np.column_stack([np.interp(seconds + lag, track.times, edge) for edge in track.boxes.T])
            for lag in (-_HALF_WINDOW, 0, _HALF_WINDOW)
        )
        sizes = (now[:, 2:] - now[:, :2]).max(axis=1)
        pace = np.linalg.norm(footprints(after, None) - footprints(before, None), axis=1) / (2 * _HALF_WINDOW)
        places, sideways = footprints(now, ground), drawn.distance(footprints(now, None))
        for row in np.flatnonzero((pace < _SLOW * sizes) & line.spans(places)):
            waiting[seconds[row]].append((sideways[row], sizes[row], abs(line.distance(places[row]))))
    # Where nothing has crossed yet, the vehicles that wait show the side.
    sides = [-side for side in reached] or [np.sign(back) for rows in waiting.values() for back, *_ in rows]
    behind = 1 if sum(sides) >= 0 else -1
    rows = []
    for second in range(math.ceil(traffic.seconds)):
        vehicles, tail, length = 0, 0.0, 0.0
        for back, own, far in sorted((behind * side, *rest) for side, *rest in waiting.get(second, [])):
            if 0 < back <= tail + _WIDEST_GAP * own:
                vehicles, tail, length = vehicles + 1, back, far
        rows.append((second, vehicles, length))
    return pd.DataFrame(rows, columns=["time", "vehicles", "length_m" if ground else "length_px"])

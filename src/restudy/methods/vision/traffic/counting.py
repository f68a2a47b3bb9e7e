"""Crossings of a line: when, which way and how fast."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.vision.motion import Homography, Track
from restudy.methods.vision.traffic.following import Traffic

_BAND = 0.15  # of a vehicle's length: how far past the line its centre must get
_SPEED_SECONDS = 0.4
_DIRECTIONS = (("left", "right"), ("up", "down"))


class Line:
    """A segment, whose normal points to its positive side."""

    def __init__(self, ends: Sequence[float] | NDArray) -> None:
        self.ends = np.reshape(ends, (2, 2)).astype(float)
        self._along = self.ends[1] - self.ends[0]
        self.normal = np.array([-self._along[1], self._along[0]]) / np.linalg.norm(self._along)

    def distance(self, points: NDArray) -> NDArray[np.float64]:
        return (points - self.ends[0]) @ self.normal

    def spans(self, points: NDArray) -> NDArray[np.bool_]:
        """Tell the points that lie abreast of the segment."""
        return abs((points - self.ends[0]) @ self._along / (self._along @ self._along) - 0.5) <= 0.5


def check_line(ends: Sequence[float], size: tuple[float, float] | None = None, name: str = "line") -> None:
    """Refuse a line that is no line, or that is not in a picture of this size."""
    if len(ends) != 4 or np.hypot(ends[2] - ends[0], ends[3] - ends[1]) <= 2:
        raise InputError(f"{name} must be [x1,y1,x2,y2], two points some pixels apart, not {list(ends)}.")
    if size and (min(ends) < 0 or max(ends[::2]) > size[0] or max(ends[1::2]) > size[1]):
        raise InputError(
            f"{name} {list(ends)} leaves the picture, which is {size[0]} pixels wide and "
            f"{size[1]} high. Run without it, and read its ends off the frame in the report."
        )


def default_line(traffic: Traffic) -> list[float]:
    """Return a line across the flow: through the picture's middle, unless most vehicles pass elsewhere."""
    width, height = traffic.size
    if not traffic.tracks:
        return [0, round(height / 2), width, round(height / 2)]
    ends = np.array([track.centres[[0, -1]] for track in traffic.tracks])
    axis = int(abs(ends[:, 1] - ends[:, 0]).sum(axis=0).argmax())
    first, last = ends[:, :, axis].T
    middle, busy = round(traffic.size[axis] / 2), round(np.median(first + last) / 2)
    passing = [((first < place) != (last < place)).sum() for place in (middle, busy)]
    place = busy if passing[1] > 1.5 * passing[0] else middle
    return [0, place, width, place] if axis else [place, 0, place, height]


def find_crossings(traffic: Traffic, line: Sequence[float], ground: Homography | None = None) -> pd.DataFrame:
    """Count each track once, when its centre has cleared a band round the line.

    Returns
    -------
    pandas.DataFrame
        ``time`` in seconds, ``direction``, the ``track``'s number, and ``speed_kmh``, or without ``ground``
        ``speed_px_s``. The directions are left and right, or up and down, as most of these vehicles move.
    """
    check_line(line, traffic.video.size if traffic.video else None)
    segment, rows = Line(line), []
    travel = 1e-6 * abs(segment.normal)
    for number, track in enumerate(traffic.tracks):
        if crossing := first_crossing(track, segment):
            time, side = crossing
            speed = _speed(track, time, traffic.size, ground) * (3.6 if ground else 1)
            rows.append((time, side, number, speed))
            travel += abs(track.centres[-1] - track.centres[0])
    columns = {"time": float, "direction": int, "track": int, "speed_kmh" if ground else "speed_px_s": float}
    table = pd.DataFrame(rows, columns=list(columns)).astype(columns)
    axis = int((travel * (segment.normal != 0)).argmax())
    is_forward = table["direction"] * segment.normal[axis] > 0
    table["direction"] = pd.Categorical.from_codes(is_forward.astype(int), _DIRECTIONS[axis])
    return table.sort_values("time", kind="stable", ignore_index=True)


def count_by_interval(crossings: pd.DataFrame, *, seconds: float, interval: float) -> pd.DataFrame:
    """Count each direction in each ``interval`` of a video of so many ``seconds``, empty intervals too."""
    edges = np.append(np.arange(0, max(seconds - 1e-3, 1e-3), interval), seconds)
    counts = pd.DataFrame({"start": edges[:-1], "end": edges[1:]})
    for direction in crossings["direction"].cat.categories:
        counts[direction] = np.histogram(crossings["time"][crossings["direction"] == direction], edges)[0]
    return counts.assign(total=counts.iloc[:, 2:].sum(axis=1))


def summarise(traffic: Traffic, crossings: pd.DataFrame, queue: pd.DataFrame | None) -> str:
    """Say in a few sentences what was counted."""
    ways = " and ".join(f"{n:,} {way}" for way, n in crossings["direction"].value_counts(sort=False).items())
    text = (
        f"Vehicles that crossed the line in {traffic.seconds:,.0f} seconds: **{len(crossings):,}**, {ways}."
    )
    if crossings.empty and traffic.tracks:
        text += " Something moved, but not across this line: compare it with the tracks in the frame."
    elif crossings.empty:
        text += " Nothing was seen to travel. If vehicles are small or faint, lower `smallest` or `contrast`."
    elif "speed_kmh" in crossings:
        text += f" Their median speed was {crossings['speed_kmh'].median():.0f} km/h."
    if queue is not None:
        text += f" The longest queue held {queue['vehicles'].max()}."
    return f"{text} {traffic.video.damage() if traffic.video else ''}".strip()


def first_crossing(track: Track, line: Line) -> tuple[float, int] | None:
    """Return when a track first crossed the line for good, and the side that it reached."""
    times, centres, boxes = track.times, track.centres, track.boxes
    distance = line.distance(centres)
    clear = np.flatnonzero(abs(distance) > _BAND * (boxes[:, 2:] - boxes[:, :2]) @ abs(line.normal))
    sides = np.sign(distance[clear])
    for change in np.flatnonzero(np.diff(sides)) + 1:
        before = np.flatnonzero(distance[: clear[change]] * sides[change] <= 0)[-1]
        share = distance[before] / (distance[before] - distance[before + 1])
        if line.spans(centres[before] + share * (centres[before + 1] - centres[before])):
            return times[before] + share * (times[before + 1] - times[before]), int(sides[change])
    return None


def footprints(boxes: NDArray, ground: Homography | None) -> NDArray[np.float64]:
    """Return where boxes stand: the middle of the lower edge in metres, or else the centre in pixels."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    return ground.to_ground(np.column_stack([centres[:, 0], boxes[:, 3]])) if ground else centres


def _speed(track: Track, time: float, size: tuple[float, float], ground: Homography | None) -> float:
    """Return the median speed between all pairs of sightings near a time, which a stray box cannot sway."""
    whole = track.is_whole(size)
    usable = np.flatnonzero(whole) if whole.sum() >= 3 else np.arange(len(track))
    lags = abs(track.times[usable] - time)
    near = usable[lags <= max(_SPEED_SECONDS, np.sort(lags)[2])]
    times, places = track.times[near], footprints(track.boxes[near], ground)
    first, second = np.triu_indices(len(near), 1)
    velocities = (places[second] - places[first]) / (times[second] - times[first])[:, None]
    return float(np.linalg.norm(np.median(velocities, axis=0)))

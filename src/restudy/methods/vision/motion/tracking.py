"""Join the boxes of successive frames into tracks."""

import math
from array import array
from collections import defaultdict

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import linear_sum_assignment

_REACH = 1.0  # how far a box may lie from where it was expected, in its own sizes
_VELOCITY_SECONDS = 0.15
_LEAST_SIGHTINGS = 3
_BOUNCE_COST = 0.25


class Track:
    """One object's boxes through time."""

    def __init__(self, time: float, box: list[float], source: int) -> None:
        self._rows = array("d", [time, *box, source])
        self._time, self._box, self._velocity = time, box, (0.0, 0.0)
        self._start = _centre(box)
        #: Whether it has moved by its own size, which a flicker or a stain on the background never does.
        self.has_travelled = False

    def __len__(self) -> int:
        return len(self._rows) // 6

    @property
    def times(self) -> NDArray[np.float64]:
        """The seconds at which it was seen."""
        return np.array(self._rows[::6])

    @property
    def boxes(self) -> NDArray[np.float64]:
        """Its box at each of those times."""
        return np.array(self._rows).reshape(-1, 6)[:, 1:5]

    @property
    def centres(self) -> NDArray[np.float64]:
        """The middle of each box."""
        return self.boxes.reshape(-1, 2, 2).mean(axis=1)

    @property
    def sources(self) -> NDArray[np.intp]:
        """Which of the frame's boxes it was each time, or -1 where it shared one with another track."""
        return np.array(self._rows[5::6], np.intp)

    def is_alive(self, time: float) -> bool:
        """Tell whether a time lies between its first sighting and its last."""
        return self._rows[0] <= time <= self._time

    def is_whole(self, size: tuple[float, float]) -> NDArray[np.bool_]:
        """Tell when it had a box to itself, clear of the edges of a picture of this width and height."""
        inside = (self.boxes[:, :2] > 0.5) & (self.boxes[:, 2:] < np.subtract(size, 0.5))
        return inside.all(axis=1) & (self.sources >= 0)

    def _expected(self, time: float) -> list[float]:
        across, down = (speed * (time - self._time) for speed in self._velocity)
        left, top, right, bottom = self._box
        return [left + across, top + down, right + across, bottom + down]

    def _add(self, time: float, box: list[float], source: int) -> None:
        step, (x, y), (old_x, old_y) = time - self._time, _centre(box), _centre(self._box)
        weight = max(1 / len(self), 1 - math.exp(-step / _VELOCITY_SECONDS))
        across, down = self._velocity
        self._velocity = (
            across + weight * ((x - old_x) / step - across),
            down + weight * ((y - old_y) / step - down),
        )
        self._time, self._box = time, box
        self._rows.extend([time, *box, source])
        if not self.has_travelled and len(self) >= _LEAST_SIGHTINGS:
            self.has_travelled = math.dist((x, y), self._start) > math.sqrt(_area(box))


class Tracker:
    """Match each frame's boxes to where the tracks are expected, by the Hungarian method.

    Objects that run together into one box keep their own tracks inside it. A track that has not been seen
    for ``patience`` seconds has ended. A box is looked for within its own size of where it should be, or
    within ``least_reach`` pixels if that is more.
    """

    def __init__(self, *, patience: float = 0.6, least_reach: float = 1) -> None:
        self.patience, self.least_reach = patience, least_reach
        self._live: list[Track] = []
        self._ended: list[Track] = []
        self._time = -math.inf

    def update(self, time: float, boxes: ArrayLike) -> None:
        """Take the boxes of the next frame, which must be later than the last."""
        found = np.asarray(boxes, float).reshape(-1, 4)
        self._ended += [t for t in self._live if time - t._time > self.patience and t.has_travelled]
        self._live = [track for track in self._live if time - track._time <= self.patience]
        expected, listed = [track._expected(time) for track in self._live], found.tolist()
        claims = self._claims(expected, found) if expected and listed else {}
        self._time = time
        for source, box in enumerate(listed):
            members = claims.get(source, [])
            if not members:
                self._live.append(Track(time, box, source))
            elif len(members) == 1:
                self._live[members[0]]._add(time, box, source)
            else:
                for member, share in zip(members, _share(box, [expected[m] for m in members]), strict=True):
                    self._live[member]._add(time, share, -1)

    def travellers(self) -> list[list[float]]:
        """Return the latest box of each live track that has travelled, though it may stand still now."""
        return [track._box for track in self._live if track.has_travelled]

    def tracks(self) -> list[Track]:
        """Return every track so far that has travelled, in order of appearance."""
        travelled = self._ended + [track for track in self._live if track.has_travelled]
        return sorted(travelled, key=lambda track: track._rows[0])

    def _claims(self, expected: list[list[float]], found: NDArray) -> dict[int, list[int]]:
        """Return the tracks that each box holds."""
        # What has just bounced is nearer to where it last was than to where it was heading.
        last = [
            track._box if self._time - track._time < _VELOCITY_SECONDS else box
            for track, box in zip(self._live, expected, strict=True)
        ]
        old, new = np.array([expected, last])[:, :, None], found[None]
        sizes = np.maximum(old[..., 2:] - old[..., :2], new[..., 2:] - new[..., :2]).clip(self.least_reach)
        # How far the four edges have moved counts both a shift and a change of size.
        moves = abs(old - new)
        ahead, behind = ((moves[..., :2] + moves[..., 2:]) / sizes).sum(axis=3) / 2
        cost = np.minimum(ahead, behind + _BOUNCE_COST)
        # Leaving a track unmatched must be cheaper than making two poor matches.
        rows, columns = linear_sum_assignment(np.minimum(cost, _REACH))
        pairs = {r: c for r, c in zip(rows.tolist(), columns.tolist(), strict=True) if cost[r, c] < _REACH}
        claims = defaultdict(list, {column: [row] for row, column in pairs.items()})
        for row, box in enumerate(expected):
            if row in pairs or not self._live[row].has_travelled:
                continue
            shares = [_inside(box, other) for other in found.tolist()]
            members = claims[int(np.argmax(shares))]
            if max(shares) > 0.6 and all(self._are_distinct(row, other, expected) for other in members):
                members.append(row)
        return claims

    def _are_distinct(self, one: int, other: int, expected: list[list[float]]) -> bool:
        """Tell two objects from one object and a piece of it, which lies within it and keeps its pace."""
        small, large = sorted((expected[one], expected[other]), key=_area)
        passing = math.dist(self._live[one]._velocity, self._live[other]._velocity) > 2 * _area(large) ** 0.5
        return (passing or _inside(small, large) < 0.7) and _area(small) > 0.15 * _area(large)


def _share(box: list[float], expected: list[list[float]]) -> list[list[float]]:
    """Place several objects in one box: each of its edges belongs to the object that is nearest to it."""
    shares = [list(own) for own in expected]
    for low, high in ((0, 2), (1, 3)):
        lowest, highest = min(own[low] for own in expected), max(own[high] for own in expected)
        for own in shares:
            length = min(own[high] - own[low], box[high] - box[low])
            if own[low] == lowest and own[high] == highest:
                own[low], own[high] = box[low], box[high]
                continue
            start = box[low] if own[low] == lowest else box[high] if own[high] == highest else own[low]
            own[low] = min(max(start, box[low]), box[high] - length)
            own[high] = own[low] + length
    return shares


def _inside(box: list[float], other: list[float]) -> float:
    width = min(box[2], other[2]) - max(box[0], other[0])
    height = min(box[3], other[3]) - max(box[1], other[1])
    return width * height / _area(box) if width > 0 and height > 0 else 0.0


def _area(box: list[float]) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _centre(box: list[float]) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2

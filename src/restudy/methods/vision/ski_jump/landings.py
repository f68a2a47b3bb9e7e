"""The moment at which a flight ends, by three rules."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from restudy.errors import InputError
from restudy.methods.vision.motion import Homography
from restudy.methods.vision.ski_jump.flights import Flight, follow_flights
from restudy.toolkit.video import Video

_WINDOW = 0.3  # of the time in view, on each side: a share, so that slow motion changes nothing
_LEAST_EACH_SIDE = 3
_MAX_CANDIDATES = 300
_LEAST_TURN = np.radians(2)
_LEAST_EVIDENCE = 10  # much less invents landings in free flight, and much more refuses faint ones
_ROUNDING_NOISE = 1 / 12  # the variance of whole pixels; a few sightings can fit better by luck alone


@dataclass(frozen=True)
class Landing:
    """When and at which pixel a flight met the ground. The time may lie between two frames."""

    flight: Flight
    time: float
    place: NDArray[np.float64]

    @property
    def frame(self) -> int:
        """The nearest frame, counted from 0."""
        return round(np.interp(self.time, self.flight.times, self.flight.frames))

    def distance(self, ground: Homography) -> float:
        """Return the metres along the slope, not yet rounded."""
        return float(ground.to_ground(self.place)[0])


def find_landings(video: Video, *, contrast: float = 20) -> list[Landing]:
    """Find each jump's landing. Of things that land together, as a shadow does, the largest counts."""
    flights = follow_flights(video, contrast=contrast)
    if not flights:
        raise InputError(
            f"No jumper was seen to cross the picture in {video.name}. Film from the side, or if the "
            f"jumper is faint, lower contrast. {video.damage()}".strip()
        )
    landings: list[Landing] = []
    for flight in sorted(flights, key=lambda f: -np.median(np.prod(f.boxes[:, 2:] - f.boxes[:, :2], axis=1))):
        landing = fit_break(flight)
        if landing and not any(o.flight.times[0] <= landing.time <= o.flight.times[-1] for o in landings):
            landings.append(landing)
    if not landings:
        raise InputError(
            f"Something crosses the picture in {video.name}, but no landing is in view. At least four frames "
            f"of the flight and four after it must show the whole jumper. {video.damage()}".strip()
        )
    return sorted(landings, key=lambda landing: landing.time)


def fit_break(flight: Flight) -> Landing | None:
    """Find where two parabolas that meet fit the feet much better than one, with a kick that ends a fall.

    The second parabola is nearly straight for a slide, and an arc for a bounce. A flight with no such
    break gives None.
    """
    if len(flight.times) < 2 * _LEAST_EACH_SIDE + 2:
        return None
    times, feet = _without_strays(flight)
    along, height = along_and_above(feet)
    reach = max(_WINDOW * np.ptp(times), (_LEAST_EACH_SIDE + 1.5) * np.median(np.diff(times)))

    def gain(moment: float) -> float:
        near = abs(times - moment) <= reach
        lags = (times[near] - moment) / reach
        if min((lags < 0).sum(), (lags > 0).sum()) < _LEAST_EACH_SIDE:
            return 0
        terms, misfit = _fit(_broken(lags), height[near])
        return _fit(np.vander(lags, 3), height[near])[1] - misfit if terms[1] < 0 < terms[3] else 0

    rough = max(times[:: len(times) // _MAX_CANDIDATES + 1].tolist(), key=gain)
    if gain(rough) <= 0:
        return None
    # With the window now fixed, every moment is judged on the same sightings.
    near = abs(times - rough) <= reach
    inner = times[near][[_LEAST_EACH_SIDE - 1, -_LEAST_EACH_SIDE]]
    moments = np.linspace(max(inner[0], rough - reach / 2), min(inner[1], rough + reach / 2), 101)
    moment = min(moments.tolist(), key=lambda m: _fit(_broken((times[near] - m) / reach), height[near])[1])
    lags = (times[near] - moment) / reach
    terms, misfit = _fit(_broken(lags), height[near])
    noise = max(misfit / (len(lags) - len(terms)), _ROUNDING_NOISE)
    # Drag and perspective bend a free flight too, so the break must beat a cubic and not just a parabola.
    evidence = (_fit(np.vander(lags, 4), height[near])[1] - misfit) / noise
    pace = np.hypot(_fit(_broken(lags), along[near])[0][1], terms[1])
    stops_the_fall = terms[3] > -terms[1] / 2
    if evidence < _LEAST_EVIDENCE or np.arctan2(terms[3], pace) < _LEAST_TURN or not stops_the_fall:
        return None
    return Landing(flight, moment, _fit(_broken(lags), feet[near])[0][0])


def sharpest_bend(flight: Flight) -> Landing:
    """Take the frame at which the fall slows most, which is how we read the paper's use of derivatives."""
    if len(flight.times) < 3:
        return lowest_point(flight)
    fall = np.gradient(flight.feet[:, 1], flight.times)
    return _at(flight, np.gradient(fall, flight.times).round(6).argmin())


def lowest_point(flight: Flight) -> Landing:
    """Take the frame in which the feet are lowest in the picture, which suits only level ground."""
    return _at(flight, flight.feet[:, 1].argmax())


def _at(flight: Flight, row: np.intp) -> Landing:
    return Landing(flight, flight.times[row], flight.feet[row])


def _without_strays(flight: Flight) -> tuple[NDArray, NDArray]:
    """Drop sightings that leap off the path, as when the jumper passes an umpire who moves."""
    height = along_and_above(flight.feet)[1]
    leaps = abs(height - ndimage.median_filter(height, 5, mode="mirror"))
    steady = leaps <= 3 * np.quantile(abs(np.diff(height)), 0.75)
    return flight.times[steady], flight.feet[steady]


def along_and_above(feet: NDArray) -> tuple[NDArray, NDArray]:
    """Measure a path along and above the straight line from its first point to its last."""
    across, down = (feet[-1] - feet[0]) / (np.linalg.norm(feet[-1] - feet[0]) or 1)
    return feet @ [across, down], feet @ [down, -across] * np.sign(across)


def _broken(lags: NDArray) -> NDArray:
    after = np.maximum(lags, 0)
    return np.column_stack([np.ones_like(lags), lags, lags**2, after, after**2])


def _fit(design: NDArray, values: NDArray) -> tuple[NDArray, float]:
    terms = np.linalg.lstsq(design, values)[0]
    return terms, float(((design @ terms - values) ** 2).sum())

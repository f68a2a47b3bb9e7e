"""The paper's features, from the tracking of a point's last two shots.

The *player* hits the last shot, and the *opponent* the one before. Lengths are metres.
"""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

HALF_WIDTH, HALF_LENGTH = 4.115, 11.885
#: What stands in for a divisor of zero.
TINY = 0.001

SPEEDS = ("speed", "previous.speed")
CLEARANCES = ("net.clearance", "previous.net.clearance")
DISTANCES = (
    "distance.from.sideline",
    "depth",
    "player.distance.travelled",
    "player.impact.depth",
    "player.impact.distance.from.center",
    "player.depth",
    "player.distance.from.center",
    "previous.distance.from.sideline",
    "previous.depth",
    "opponent.depth",
    "opponent.distance.from.center",
)
NUMBERS = ("rally", "serve", *SPEEDS, *CLEARANCES, *DISTANCES, "previous.time.to.net")
FLAGS = ("outside.sideline", "outside.baseline", "same.side", "server.is.impact.player")
LEVELS: dict[str, Sequence] = {
    "hitpoint": "FBVU",
    "previous.hitpoint": "FBVU",
    "gender": ("mens", "womens"),
} | dict.fromkeys(FLAGS, (True, False))

Columns = dict[str, NDArray]


class Positions(NamedTuple):
    """Places on the court, as complex numbers: across it, plus ``1j`` times along it from the net.

    The player's half and the side on which they hit the ball are positive.
    """

    opponent: NDArray[np.complex128]
    start: NDArray[np.complex128]
    bounce: NDArray[np.complex128]
    contact: NDArray[np.complex128]
    landing: NDArray[np.complex128]


def positions(points: pd.DataFrame) -> Positions:
    """Put the players and the ball back on the court.

    The data says how far things are from the centre line, but not on which side. The length of the player's
    run tells whether it crossed that line, and ``same.side`` then places the opponent. We assume that the
    incoming ball bounced on the side where it was hit, and that the last shot went across the court.
    """
    p = _numbers(points)
    contact = p["player.impact.distance.from.center"] + 1j * p["player.impact.depth"]
    start = p["player.distance.from.center"] + 1j * p["player.depth"]
    misfits = [abs(abs(contact - place) - p["player.distance.travelled"]) for place in (start, -start.conj())]
    side = np.where(misfits[1] < misfits[0] - 1e-6, -1, 1)
    opposite = side * np.where(points["same.side"], 1, -1)
    inside = _signed(points)
    return Positions(
        opponent=opposite * p["opponent.distance.from.center"] - 1j * p["opponent.depth"],
        start=side * start.real + 1j * start.imag,
        bounce=HALF_WIDTH - p["previous.distance.from.sideline"] + 1j * (HALF_LENGTH - p["previous.depth"]),
        contact=contact,
        landing=inside["inside sideline"] - HALF_WIDTH + 1j * (inside["inside baseline"] - HALF_LENGTH),
    )


def _numbers(points: pd.DataFrame) -> Columns:
    return {name: points[name].to_numpy(float) for name in NUMBERS}


def _indicators(points: pd.DataFrame) -> dict[str, Columns]:
    return {
        name: {f"{name} {level}": points[name].to_numpy() == level for level in levels}
        for name, levels in LEVELS.items()
    }


def _raw(points: pd.DataFrame) -> Columns:
    categories = {
        k: v for name, one in _indicators(points).items() if name not in FLAGS for k, v in one.items()
    }
    return _numbers(points) | {name: points[name].to_numpy() for name in FLAGS} | categories


def _signed(points: pd.DataFrame) -> Columns:
    return {
        f"inside {line}": np.where(points[f"outside.{line}"], -1, 1) * points[distance].to_numpy(float)
        for line, distance in [("sideline", "distance.from.sideline"), ("baseline", "depth")]
    }


def _court(points: pd.DataFrame) -> Columns:
    at = positions(points)
    return _signed(points) | {
        "landing from centre": -at.landing.real,
        "landing from net": -at.landing.imag,
        "bounce from centre": at.bounce.real,
        "bounce from net": at.bounce.imag,
        "contact inside sideline": HALF_WIDTH - at.contact.real,
        "contact inside baseline": HALF_LENGTH - at.contact.imag,
    }


def _game(points: pd.DataFrame) -> Columns:
    p, at = _numbers(points), positions(points)
    time = p["previous.time.to.net"] + at.contact.imag / p["previous.speed"]
    incoming, outgoing = at.contact - at.opponent, at.contact - at.landing
    return {
        "sideways run": abs(at.contact.real - at.start.real),
        "bounce to contact": abs(at.contact - at.bounce),
        "player to bounce": abs(at.bounce - at.start),
        "incoming speed": p["opponent.depth"] / p["previous.time.to.net"],
        "time available": time,
        "running speed": p["player.distance.travelled"] / time,
        "shot angle": np.degrees(np.arctan2(outgoing.real, outgoing.imag)),
        "incoming angle": np.degrees(np.arctan2(incoming.real, incoming.imag)),
    }


def _categories(points: pd.DataFrame) -> Columns:
    joined = {
        f"{first} and {second}": one[first] & other[second]
        for one, other in itertools.combinations(_indicators(points).values(), 2)
        for first, second in itertools.product(one, other)
    }
    return {"odd rally": points["rally"].to_numpy() % 2 == 1} | joined


def _pairs(points: pd.DataFrame) -> Columns:
    columns: Columns = {}
    numbers = {name: column.astype(np.float32) for name, column in _numbers(points).items()}
    divisors = {name: np.where(abs(column) < TINY, TINY, column) for name, column in numbers.items()}
    for (first, a), (second, b) in itertools.combinations(numbers.items(), 2):
        total, gap = a + b, a - b
        both = {"sum": total, "difference": gap, "product": a * b, "ratio": a / divisors[second]}
        both |= {"mean": total / 2, "deviation": abs(gap) / 2**0.5}
        columns |= {f"{kind} of {first} and {second}": column for kind, column in both.items()}
    return columns


GROUPS: dict[str, Callable[[pd.DataFrame], Columns]] = {
    "court": _court,
    "game": _game,
    "categories": _categories,
    "pairs": _pairs,
}


def make_features(points: pd.DataFrame, groups: Sequence[str] = ("court", "game")) -> pd.DataFrame:
    """Return the tracked columns as numbers, followed by these groups of the paper's features.

    ``court``
        Distances inside the lines, negative for a ball that is out, and their complements (steps 1 and 2).
    ``game``
        Eight measures of how hard the shot was to play, such as the time available (step 3).
    ``categories``
        The parity of the rally, and an indicator for each pair of values of two categories (steps 5 and 6).
    ``pairs``
        Sum, difference, product, ratio, mean and standard deviation of each pair of numeric columns: 918 in
        all (step 4). A divisor nearer to zero than 0.001 is taken as 0.001.
    """
    columns = _raw(points)
    for group in groups:
        columns |= GROUPS[group](points)
    values = np.array(list(columns.values()), dtype=np.float32)
    return pd.DataFrame(values.T, index=points.index, columns=list(columns), copy=False)

"""Invented point endings, labelled by a known rule so that the best possible score is known too."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from restudy.methods.games.tennis.classifier import OUTCOMES
from restudy.methods.games.tennis.features import HALF_LENGTH, HALF_WIDTH
from restudy.toolkit.tables import write_table

GRAVITY_WITH_SPIN = 16
NET_HEIGHT, CONTACT_HEIGHT = 0.95, 1.0


def simulate_points(
    count: int, *, rng: int | np.random.Generator
) -> tuple[pd.DataFrame, NDArray[np.float64]]:
    """Play the last two shots of some points, and label them as a fallible scorer would.

    A ball that clears the net and lands in is a winner nine times in ten, and any other ball one time in a
    hundred. An error is likelier to be called forced the faster the player ran and the ball came.

    Returns
    -------
    points
        As :func:`read_points` gives them.
    chances
        The true chances of a forced error, an unforced error and a winner.
    """
    generator = np.random.default_rng(rng)

    def draw(mean: float, spread: float, low: float, high: float) -> NDArray[np.float64]:
        return generator.normal(mean, spread, count).clip(low, high)

    opponent = draw(0, 2.6, -6, 6) - 1j * draw(12.5, 1.8, 3, 17)
    start = draw(0, 1.4, -4, 4) + 1j * draw(12.3, 1.2, 8, 16)
    bounce = generator.uniform(-3.9, 3.9, count) + 1j * draw(7.7, 1.8, 3, 11.7)
    heading = (bounce - opponent) / abs(bounce - opponent)
    contact = bounce + heading * draw(4.3, 1, 1, 7)
    incoming = draw(29, 5, 12, 45)
    time_to_net = -opponent.imag / heading.imag / (0.87 * incoming)
    running = abs(contact - start) / (abs(contact - opponent) / (0.75 * incoming))

    landing = draw(0, 3, -7, 7) - 1j * draw(9.3, 2.6, 3, 16)
    speed = draw(31, 5, 12, 50)
    flight = abs(landing - contact) / (0.8 * speed)
    to_net = contact.imag / (contact - landing).imag
    height = CONTACT_HEIGHT * (1 - to_net) + GRAVITY_WITH_SPIN / 2 * flight**2 * to_net * (1 - to_net)
    clearance = (height - NET_HEIGHT - generator.exponential(0.9, count)).clip(-NET_HEIGHT)
    wide, long = abs(landing.real) > HALF_WIDTH, -landing.imag > HALF_LENGTH

    winner = np.where(wide | long | (clearance < 0), 0.01, 0.9)
    forced = expit(1.6 * (running - 3) + 0.12 * (incoming - 29))
    chances = np.column_stack([(1 - winner) * forced, (1 - winner) * (1 - forced), winner])
    labels = (generator.random((count, 1)) > chances.cumsum(axis=1)[:, :2]).sum(axis=1)
    rally = 2 + generator.geometric(0.25, count)
    columns = {
        "id": [f"P{number + 1}" for number in range(count)],
        "rally": rally,
        "serve": generator.integers(1, 3, count),
        "hitpoint": np.where(contact.real > start.real, "F", "B"),
        "speed": speed,
        "net.clearance": clearance,
        "distance.from.sideline": abs(HALF_WIDTH - abs(landing.real)),
        "depth": abs(HALF_LENGTH + landing.imag),
        "outside.sideline": wide,
        "outside.baseline": long,
        "player.distance.travelled": abs(contact - start),
        "player.impact.depth": contact.imag,
        "player.impact.distance.from.center": abs(contact.real),
        "player.depth": start.imag,
        "player.distance.from.center": abs(start.real),
        "previous.speed": incoming,
        "previous.net.clearance": draw(0.8, 0.4, 0.05, 3),
        "previous.distance.from.sideline": HALF_WIDTH - abs(bounce.real),
        "previous.depth": HALF_LENGTH - bounce.imag,
        "opponent.depth": -opponent.imag,
        "opponent.distance.from.center": abs(opponent.real),
        "same.side": start.real * opponent.real > 0,
        "previous.hitpoint": np.where(opponent.imag > -7, "V", np.where(opponent.real < 0, "F", "B")),
        "previous.time.to.net": time_to_net,
        "server.is.impact.player": rally % 2 == 1,
        "gender": generator.choice(["mens", "womens"], count),
        "outcome": np.array(OUTCOMES)[labels],
    }
    return pd.DataFrame(columns), chances


def example_point() -> pd.DataFrame:
    """Return one invented point, in which a player is driven wide and hits the ball just long."""
    tracking = {
        "opponent.depth": 12.4,
        "opponent.distance.from.center": 2.0,
        "previous.speed": 34.0,
        "previous.time.to.net": 0.44,
        "previous.depth": 3.4,
        "previous.distance.from.sideline": 0.6,
        "player.depth": 12.8,
        "player.distance.from.center": 0.4,
        "same.side": True,
        "player.impact.depth": 13.2,
        "player.impact.distance.from.center": 4.8,
        "player.distance.travelled": np.hypot(5.2, 0.4),
        "depth": 0.5,
        "distance.from.sideline": 0.3,
        "outside.baseline": True,
        "outside.sideline": False,
    }
    return simulate_points(1, rng=0)[0].assign(**tracking)


def write_example(folder: Path) -> None:
    """Write simulated points with labels to learn from, and more without labels to call."""
    points = simulate_points(640, rng=0)[0].round(4)
    write_table(points[:600], folder / "points.csv")
    write_table(points[600:].drop(columns="outcome"), folder / "new-points.csv")

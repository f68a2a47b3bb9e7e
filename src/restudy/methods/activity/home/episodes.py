"""Name an episode whose start and end are known."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin

from restudy.methods.activity.home.linear import Weights, time_of_day
from restudy.methods.activity.home.log import MARGIN, MINUTE, Episode

PER_SENSOR, HARMONICS = 3, 2
SHARED = 2 * HARMONICS + 2


def sensors_of(episodes: Sequence[Episode]) -> list[str]:
    """List the sensors that appear in any of the episodes."""
    return sorted({event.sensor for episode in episodes for event in episode.events})


class SensorCounts(TransformerMixin, BaseEstimator):
    """The thesis's features: how many times each sensor fired in each episode."""

    def fit(self, episodes: Sequence[Episode], activities: object = None) -> Self:
        """Note the sensors. Any other is passed over later."""
        self.sensors_ = sensors_of(episodes)
        return self

    def transform(self, episodes: Sequence[Episode]) -> NDArray[np.float64]:
        """Return the counts, episodes by sensors."""
        tallies = (Counter(event.sensor for event in episode.events) for episode in episodes)
        return np.array(
            [[tally.get(sensor, 0) for sensor in self.sensors_] for tally in tallies], dtype=float
        )


class EpisodeClassifier(ClassifierMixin, BaseEstimator):
    """Logistic regression on the sensors, the time of day and the length of an episode.

    Each sensor gives three numbers: whether it switched, the logarithm of how often, and the share of
    the episode for which it was on.

    Parameters
    ----------
    penalty
        The strength of the ridge penalty.
    """

    def __init__(self, penalty: float = 0.5) -> None:
        self.penalty = penalty

    def fit(self, episodes: Sequence[Episode], activities: Sequence[str]) -> Self:
        """Learn the weights."""
        sensors = sensors_of(episodes)
        self.weights_ = Weights.learn(sensors, episode_features(episodes, sensors), activities, self.penalty)
        self.classes_ = np.array(self.weights_.activities)
        return self

    def predict_proba(self, episodes: Sequence[Episode]) -> NDArray[np.float64]:
        """Return each episode's probability of each activity."""
        return self.weights_.chances(episode_features(episodes, self.weights_.sensors))

    def predict(self, episodes: Sequence[Episode]) -> NDArray[np.str_]:
        """Return each episode's likeliest activity."""
        return self.classes_[self.predict_proba(episodes).argmax(axis=1)]


def episode_features(episodes: Sequence[Episode], sensors: Sequence[str]) -> NDArray[np.float64]:
    """Return a row for each episode: a block for each sensor, then the time of day and the length."""
    places = {sensor: place for place, sensor in enumerate(sensors)}
    switched, share = np.zeros((2, len(episodes), len(sensors)))
    for row, episode in enumerate(episodes):
        start, end = episode.start, episode.end
        for sensor, on, off in episode.events:
            if (place := places.get(sensor)) is not None:
                # A door that stood open throughout was not used.
                switched[row, place] += on >= start - MARGIN or off <= end + MARGIN
                share[row, place] += max(0, min(off, end) - max(on, start)) / max(end - start, 1)
    blocks = np.stack([switched > 0, np.log1p(switched) / 2, np.minimum(share, 1)], axis=2)
    length = np.log([max(episode.end - episode.start, 10) / (10 * MINUTE) for episode in episodes])
    times = time_of_day([episode.start for episode in episodes], HARMONICS)
    return np.column_stack([blocks.reshape(len(episodes), -1), times, length, length**2 / 4])


def strongest_sensors(weights: Weights, episode: Episode, most: int = 3) -> list[str]:
    """List the sensors that speak most for the episode's own activity."""
    pushes = (
        episode_features([episode], weights.sensors)[0]
        * weights.rows[weights.activities.index(episode.activity)]
    )
    by_sensor = pushes[:-SHARED].reshape(-1, PER_SENSOR).sum(axis=1)
    return [weights.sensors[place] for place in np.argsort(-by_sensor)[:most] if by_sensor[place] > 0]

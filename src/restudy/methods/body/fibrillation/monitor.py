"""From beats to a timeline of fibrillation, other rhythm and unreadable stretches."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field

from restudy.errors import InputError
from restudy.methods.body.fibrillation.irregularity import FEATURES, WINDOW_SECONDS, describe_rhythm
from restudy.methods.body.heartbeats import Beats, HeartRecord
from restudy.methods.body.heartbeats.detector import LONGEST
from restudy.toolkit.names import fold
from restudy.toolkit.saved import SavedModel
from restudy.toolkit.signals import Span

FIBRILLATION, OTHER, UNREADABLE = "fibrillation", "other rhythm", "unreadable"
#: The paper's definition: anything shorter is no episode.
SHORTEST_EPISODE = 30.0
STEP_SECONDS = 5.0
# In log odds: an episode lasts while fibrillation is the likelier, and must be 95% sure at some point.
SURE = 3.0
# A doubt that passes within this many seconds does not end an episode.
BRIDGE_SECONDS = 15.0
_NAMES = re.compile(r"\(?(af|a.?fib|(atrial.)?fibrillation|1(\.0)?|true|yes)")


class RhythmModel(SavedModel):
    """A logistic regression that gives the odds of fibrillation from :func:`describe_rhythm`."""

    kind: Literal["rhythm"] = "rhythm"
    weights: list[float] = Field(min_length=len(FEATURES), max_length=len(FEATURES))
    bias: float

    @classmethod
    def learn(cls, features: ArrayLike, fibrillating: ArrayLike) -> Self:
        """Fit to readable windows, with both rhythms weighted alike."""
        from sklearn.linear_model import LogisticRegression

        if np.unique(np.asarray(fibrillating)).size < 2:
            raise InputError(
                "Learning needs labelled stretches of fibrillation and of other rhythm, each from two or "
                "more people. Label more, or leave learn out to use the built-in weights."
            )
        regression = LogisticRegression(class_weight="balanced", solver="newton-cholesky", tol=1e-8)
        regression.fit(features, fibrillating)
        return cls(weights=regression.coef_[0].round(3).tolist(), bias=regression.intercept_[0].round(3))

    def log_odds(self, features: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return the log odds of each row, which are NaN where it is unreadable."""
        return (features * self.weights).sum(axis=1) + self.bias


#: Learnt from 20 records of the MIT-BIH Atrial Fibrillation Database. The chapter's public run repeats this.
BUILT_IN = RhythmModel(weights=[-0.235, -0.04, -0.808, 0.011, -2.749, -4.511, -4.218], bias=-11.926)


class EpisodeJoiner:
    """Join the log odds of consecutive five-second steps into labelled spans, which tile the time."""

    def __init__(self, start: float = 0.0) -> None:
        self._start, self._steps = start, 0
        self._open: tuple[int, str] | None = None
        self._doubtful: list[float] = []  # the steps since a possible episode began
        self._suspect = 0  # how many of them it covers so far

    def feed(self, log_odds: Iterable[float]) -> list[Span]:
        """Take more steps, and return the spans that have ended."""
        ended: list[Span] = []
        for value in log_odds:
            self._doubtful.append(value)
            if value > 0:
                self._suspect = len(self._doubtful)
            elif not self._suspect or (len(self._doubtful) - self._suspect) * STEP_SECONDS > BRIDGE_SECONDS:
                self._settle(ended)
        return ended

    def finish(self) -> list[Span]:
        """Return the last spans."""
        ended: list[Span] = []
        self._settle(ended)
        self._label("", ended)
        return ended

    def _settle(self, ended: list[Span]) -> None:
        is_episode = self._suspect * STEP_SECONDS >= SHORTEST_EPISODE and any(
            v > SURE for v in self._doubtful
        )
        for step, value in enumerate(self._doubtful):
            inside = is_episode and step < self._suspect
            self._label(FIBRILLATION if inside else UNREADABLE if value != value else OTHER, ended)
            self._steps += 1
        self._doubtful, self._suspect = [], 0

    def _label(self, label: str, ended: list[Span]) -> None:
        if self._open and self._open[1] == label:
            return
        if self._open:
            first, old = self._open
            ended.append(
                Span(self._start + first * STEP_SECONDS, self._start + self._steps * STEP_SECONDS, old)
            )
        self._open = (self._steps, label)


class FibrillationMonitor:
    """Label a stream of beats. A span is reported once it has ended, and is never revised.

    Parameters
    ----------
    start
        When the recording began, in the seconds of its beats.
    """

    def __init__(self, model: RhythmModel = BUILT_IN, *, start: float = 0.0) -> None:
        self.model, self.start = model, start
        self._held, self._steps = Beats.at([]), 0
        self._joiner = EpisodeJoiner(start)

    def feed(self, beats: Beats) -> list[Span]:
        """Take the next beats, and return the spans that have ended."""
        self._held = Beats.join([self._held, beats])
        if (np.diff(self._held.times) <= 0).any():
            raise InputError("Beats must be fed in order of time. Beats.at sorts them.")
        latest = self._held.times.max(initial=self.start)
        return self._judge_until(latest - WINDOW_SECONDS / 2 - STEP_SECONDS)

    def finish(self, end: float | None = None) -> list[Span]:
        """Return the last spans, up to the recording's ``end`` or else its last beat."""
        end = self._held.times.max(initial=self.start) if end is None else end
        # A last part of a step joins the step before it, so that it cannot complete an episode.
        spans = self._judge_until(max(end - STEP_SECONDS, self.start) + 1e-3) + self._joiner.finish()
        return [*spans[:-1], spans[-1]._replace(end=float(end))]

    def _judge_until(self, end: float) -> list[Span]:
        centres = step_centres(self.start, end, self._steps)
        if not centres.size:
            return []
        log_odds = self.model.log_odds(describe_steps(self._held, centres))
        self._steps += centres.size
        self._held = self._held.between(centres[-1] - WINDOW_SECONDS / 2 - LONGEST, np.inf)
        return self._joiner.feed(log_odds.tolist())


def step_centres(start: float, end: float, first: int = 0) -> NDArray[np.float64]:
    """Return the middle of every five-second step that begins before ``end``."""
    return start + (np.arange(first, np.ceil((end - start) / STEP_SECONDS - 1e-6)) + 0.5) * STEP_SECONDS


def describe_steps(beats: Beats, centres: NDArray[np.float64]) -> NDArray[np.float64]:
    """Describe the rhythm around each step. A step with no beat of its own is unreadable."""
    features = describe_rhythm(beats, centres)
    first, beyond = np.searchsorted(beats.times, np.add.outer([-STEP_SECONDS / 2, STEP_SECONDS / 2], centres))
    features[first == beyond] = np.nan
    return features


def find_rhythms(record: HeartRecord, model: RhythmModel = BUILT_IN) -> list[Span]:
    """Return a whole record's timeline."""
    monitor = FibrillationMonitor(model, start=record.start)
    return monitor.feed(record.beats) + monitor.finish(record.end)


def is_fibrillation(label: str) -> bool:
    """Whether a file's label means atrial fibrillation. Flutter does not."""
    return bool(_NAMES.fullmatch(fold(label)))


def episodes_of(spans: Sequence[Span]) -> NDArray[np.float64]:
    """Return the start and end of each unbroken run of fibrillation that lasts at least 30 seconds.

    >>> episodes_of([Span(0, 29, "AF"), Span(29, 40, "normal"), Span(40, 70, "(AFIB")]).tolist()
    [[40.0, 70.0]]
    """
    runs: list[list[float]] = []
    for start, end, label in spans:
        if is_fibrillation(label):
            if runs and start <= runs[-1][1]:
                runs[-1][1] = end
            else:
                runs.append([start, end])
    return np.array([run for run in runs if run[1] - run[0] >= SHORTEST_EPISODE], dtype=float).reshape(-1, 2)

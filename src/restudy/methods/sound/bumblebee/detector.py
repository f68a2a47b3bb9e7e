"""Which segments hold a buzz: by the paper's seven votes, by a comb of harmonics, or by loudness alone."""

from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pydantic import Field
from sklearn.base import BaseEstimator, ClassifierMixin

from restudy.errors import InputError
from restudy.methods.sound.bumblebee.scanner import TESTS
from restudy.toolkit.saved import SavedModel

#: Detections closer than this many seconds are one buzz. A labelled buzz is found if one is this close.
NEAR_SECONDS = 2
# Noise alone reaches about half of this, in decibels.
UNTUNED_COMB = 6.0
SILENT = 1e-5


def best_threshold(values: ArrayLike, is_buzz: ArrayLike) -> float:
    """Find the cut above which most buzzes and fewest others lie, midway between two values.

    >>> best_threshold([1, 2, 4, 5], [False, False, True, True])
    3.0
    """
    values, is_buzz = np.asarray(values, dtype=float), np.asarray(is_buzz, dtype=bool)
    distinct = np.unique(values)
    cuts = np.append((distinct[:-1] + distinct[1:]) / 2, distinct[-1])
    missed, rejected = (np.searchsorted(np.sort(values[rows]), cuts, "right") for rows in (is_buzz, ~is_buzz))
    return float(cuts[np.argmax(rejected * is_buzz.sum() - missed * (~is_buzz).sum())])


def examples(segments: pd.DataFrame, labels: pd.DataFrame) -> tuple[pd.DataFrame, NDArray[np.bool_]]:
    """Choose segments to tune on, and say which hold a buzz.

    Each labelled buzz gives the loudest segment that it touches. The background is what is labelled as noise;
    if nothing is, it is every unlabelled segment between the first buzz and the last.
    """

    def touching(rows: pd.DataFrame) -> list[range]:
        firsts = np.searchsorted(segments["end"], rows["start"], "right")
        lasts = np.maximum(np.searchsorted(segments["start"], rows["end"]), firsts + 1)
        return [range(first, min(last, len(segments))) for first, last in zip(firsts, lasts, strict=True)]

    is_noise = labels["kind"] == "noise"
    buzzes, loudness = labels[~is_noise], segments["amplitude"].to_numpy()
    positives = sorted({max(rows, key=loudness.__getitem__) for rows in touching(buzzes) if rows})
    if not positives:
        raise InputError("The labels hold no buzz to tune on.")
    # A label at one instant says nothing of where its buzz begins and ends.
    reach = np.where(buzzes["start"] == buzzes["end"], NEAR_SECONDS, 0)
    near = set().union(*touching(buzzes.assign(start=buzzes["start"] - reach, end=buzzes["end"] + reach)))
    background = set().union(*touching(labels[is_noise])) or set(range(positives[0], positives[-1]))
    if not (negatives := sorted(background - near)):
        raise InputError(
            "Tuning needs background too: five seconds without a buzz between two labelled ones. "
            "Label more buzzes, or label some stretches as noise."
        )
    return segments.iloc[positives + negatives], np.arange(len(positives + negatives)) < len(positives)


class BuzzDetector(ClassifierMixin, BaseEstimator):
    """Thresholds on the rows that :func:`scan` gives.

    Parameters
    ----------
    method
        ``votes`` is the paper's. ``comb`` asks for one thing, a lasting comb of harmonics. ``loudness`` is
        the paper's first test alone.
    votes
        How many of the seven tests must pass.

    Attributes
    ----------
    thresholds_
        For each of the seven tests and for the comb, the value that a buzz exceeds.
    """

    def __init__(self, method: str = "comb", *, votes: int = 5) -> None:
        self.method = method
        self.votes = votes

    def fit(self, segments: pd.DataFrame, is_buzz: ArrayLike) -> Self:
        """Set each threshold on its own, from labelled segments such as :func:`examples` gives."""
        self.thresholds_ = {name: best_threshold(segments[name], is_buzz) for name in (*TESTS, "comb")}
        return self

    @classmethod
    def untuned(cls) -> Self:
        """Make a comb detector that needs no labels."""
        detector = cls()
        detector.thresholds_ = {"comb": UNTUNED_COMB}
        return detector

    def passed(self, segments: pd.DataFrame) -> pd.DataFrame:
        """Tell which of the paper's seven tests each segment passes."""
        return segments[list(TESTS)].gt([self.thresholds_[name] for name in TESTS])

    def predict(self, segments: pd.DataFrame) -> NDArray[np.bool_]:
        """Tell which segments hold a buzz."""
        if self.method == "votes":
            passes = self.passed(segments).sum(axis=1) >= self.votes
        else:
            name = {"comb": "comb", "loudness": "amplitude"}[self.method]
            passes = segments[name] > self.thresholds_[name]
        return (passes & (segments["amplitude"] > SILENT)).to_numpy()

    def find(self, segments: pd.DataFrame) -> pd.DataFrame:
        """List each buzz's ``time``, ``direction``, ``wingbeat``, ``comb`` and, once tuned, ``votes``."""
        found = count_once(segments[self.predict(segments)])
        table = found[["time", "direction", "wingbeat", "comb"]].round({"wingbeat": 1, "comb": 1})
        if "amplitude" in self.thresholds_:
            table["votes"] = self.passed(found).sum(axis=1)
        return table.reset_index(drop=True)


def count_once(found: pd.DataFrame) -> pd.DataFrame:
    """Keep the clearest of the segments that point to one moment."""
    found = found.sort_values("time", kind="stable")
    return found.loc[found["comb"].groupby((found["time"].diff() >= NEAR_SECONDS).cumsum()).idxmax()]


class BuzzModel(SavedModel):
    """What was tuned for one colony and one recorder."""

    kind: Literal["bumblebee-buzz"] = "bumblebee-buzz"
    wingbeat: float
    method: Literal["comb", "votes", "loudness"]
    votes: Annotated[int, Field(ge=1, le=len(TESTS))]
    thresholds: Annotated[list[float], Field(min_length=len(TESTS) + 1, max_length=len(TESTS) + 1)]

    @classmethod
    def of(cls, detector: BuzzDetector, wingbeat: float) -> Self:
        """Keep a tuned detector, with the wingbeat at which its segments were measured."""
        return cls(wingbeat=wingbeat, thresholds=list(detector.thresholds_.values()), **detector.get_params())

    def detector(self) -> BuzzDetector:
        """Make the detector again."""
        detector = BuzzDetector(self.method, votes=self.votes)
        detector.thresholds_ = dict(zip((*TESTS, "comb"), self.thresholds, strict=True))
        return detector

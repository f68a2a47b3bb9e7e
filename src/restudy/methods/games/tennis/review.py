"""Calls for each point, and the points that a person should look at again."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.games.tennis.classifier import OUTCOMES
from restudy.methods.games.tennis.features import NUMBERS, TINY

DOUBTFUL_BELOW, DISPUTED_BELOW = 0.6, 0.1


def landed_out(points: pd.DataFrame) -> pd.Series:
    """Tell which last shots the tracking puts beyond a line."""
    return points["outside.sideline"] | points["outside.baseline"]


def looks_good(points: pd.DataFrame) -> pd.Series:
    """Tell which last shots the tracking has clearing the net and landing in."""
    return ~landed_out(points) & (points["net.clearance"] >= 0)


def call_points(points: pd.DataFrame, chances: NDArray[np.float64], *, ratios: bool = False) -> pd.DataFrame:
    """Return each point's likeliest outcome, its three chances, and in ``review`` any reasons to look again.

    A call is doubtful if its chance is under 60%, and a label is disputed if its chance is under 10%.
    ``ratios`` says that the model divides columns by each other, so that a zero is worth a mention.
    """
    label = pd.Index(OUTCOMES).get_indexer(points["outcome"])
    winner = points["outcome"] == "W"
    reasons = {
        "a winner that landed out": winner & landed_out(points),
        "a winner below the net": winner & (points["net.clearance"] < 0),
        "an error that landed in": (label >= 0) & ~winner & looks_good(points),
        "the rally's length fits the other player": points["server.is.impact.player"]
        != (points["rally"] % 2 == 1),
        "a rally of under three shots": points["rally"] < 3,
        "a ratio divides by zero": ratios & (points[list(NUMBERS)].abs() < TINY).any(axis=1),
        "the model disputes the label": (label >= 0)
        & (chances[np.arange(len(label)), label] < DISPUTED_BELOW),
        "a doubtful call": chances.max(axis=1) < DOUBTFUL_BELOW,
    }
    applies = np.column_stack(list(reasons.values())).tolist()
    calls = points[[name for name in ("file", "row", "match", "id", "outcome") if name in points]]
    return calls.assign(
        call=np.array(OUTCOMES)[chances.argmax(axis=1)],
        **dict(zip(OUTCOMES, chances.T, strict=True)),
        review=["; ".join(reason for reason, on in zip(reasons, row, strict=True) if on) for row in applies],
    )


def count_reasons(calls: pd.DataFrame) -> pd.DataFrame:
    """Count the points with each reason for review. A point may have several."""
    reasons = calls["review"][calls["review"] != ""].str.split("; ").explode()
    return reasons.groupby(reasons).size().rename_axis("Reason").reset_index(name="Points")


def summarise(calls: pd.DataFrame) -> str:
    """Say what was called, and how much is left for a person."""
    counts = calls["call"].value_counts()
    return (
        f"Points called: {len(calls):,}. Winners: {counts.get('W', 0):,}; forced errors: "
        f"{counts.get('FE', 0):,}; unforced errors: {counts.get('UE', 0):,}. "
        f"Worth a second look: **{(calls['review'] != '').sum():,}**."
    )

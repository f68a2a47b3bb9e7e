"""From raw acceleration to activities, as one model that can be saved."""

from collections.abc import Sequence
from typing import Literal

import pandas as pd
from pydantic import Field

from restudy.methods.activity.hierarchy.classifier import FittedHierarchy
from restudy.toolkit.saved import SavedModel
from restudy.toolkit.signals import Motion, Windows, acceleration_features, describe_windows

FASTEST_RATE = 50.0


def wrist_windows(motions: Sequence[Motion], *, seconds: float = 2.0, rate: float = FASTEST_RATE) -> Windows:
    """Describe half-overlapping windows. Features are rounded, so that units and processors agree on them."""
    about, features = describe_windows(
        motions, acceleration_features, seconds=seconds, rate=rate, overlap=0.5
    )
    return Windows(about, features.round(6))


class ActivityModel(SavedModel):
    """Fitted classifiers, with the length and rate of the windows that they know."""

    kind: Literal["activity-hierarchy"] = "activity-hierarchy"
    seconds: float = Field(gt=0, le=600)
    rate: float = Field(gt=0, le=FASTEST_RATE)
    fitted: FittedHierarchy

    def label(self, motions: Sequence[Motion]) -> pd.DataFrame:
        """Return each window's ``group``, ``activity`` and probabilities, beside any given ``label``."""
        about, features = wrist_windows(motions, seconds=self.seconds, rate=self.rate)
        group, activity, groups, activities = self.fitted.judge(features)
        chances = [groups.add_prefix("p_group_").round(4), activities.add_prefix("p_").round(4)]
        return pd.concat([about.assign(group=group, activity=activity), *chances], axis=1)


def summarise(labelled: pd.DataFrame) -> str:
    """Say what the labelled windows mostly show."""
    shares = labelled["activity"].value_counts(normalize=True).sort_index().nlargest(3)
    commonest = ", ".join(f"{name} ({share:.0%})" for name, share in shares.items())
    return f"Of {len(labelled):,} windows, most are **{commonest}**."

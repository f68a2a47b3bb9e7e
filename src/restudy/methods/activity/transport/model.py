"""From raw acceleration to a mode for each window and trip, as one model that can be saved."""

from collections.abc import Sequence
from typing import Literal

import pandas as pd
from pydantic import Field

from restudy.errors import InputError
from restudy.methods.activity.transport.features import FASTEST_RATE, columns_of, trip_windows
from restudy.toolkit.frozen import Frozen
from restudy.toolkit.saved import SavedModel
from restudy.toolkit.signals import Motion
from restudy.toolkit.signals.scoring import likeliest


class ModeModel(SavedModel):
    """A fitted forest, with the windows and features that it knows."""

    kind: Literal["transport-mode"] = "transport-mode"
    seconds: float = Field(gt=0, le=600)
    rate: float = Field(gt=0, le=FASTEST_RATE)
    columns: list[str]
    forest: Frozen

    def label(self, motions: Sequence[Motion]) -> pd.DataFrame:
        """Return each window's ``mode`` and probabilities, beside any given ``label``."""
        only_lengths = columns_of("Lengths", self.columns) == self.columns
        about, features = trip_windows(
            motions, seconds=self.seconds, rate=self.rate, only_lengths=only_lengths
        )
        if unknown := set(self.columns) - set(features):
            raise InputError(f"The model asks for a feature that does not exist: {min(unknown)!r}.")
        chances = self.forest.predict_proba(features[self.columns])
        return with_modes(about, pd.DataFrame(chances, columns=self.forest.classes))


def with_modes(about: pd.DataFrame, chances: pd.DataFrame) -> pd.DataFrame:
    """Add the likeliest ``mode`` to a table, and a column ``p_...`` for each mode's probability."""
    told = about.reset_index(drop=True).assign(mode=likeliest(chances))
    return pd.concat([told, chances.reset_index(drop=True).add_prefix("p_").round(4)], axis=1)


def by_trip(windows: pd.DataFrame) -> pd.DataFrame:
    """Give each trip the mode with the highest mean probability. A change of ``label`` begins a new trip."""
    known = windows["label"].mask(windows["label"] == "").groupby(windows["recording"]).ffill().fillna("")
    changes = (known != known.shift()) | (windows["recording"] != windows["recording"].shift())
    trips = windows.assign(label=known).groupby(changes.cumsum())
    about = trips.agg(
        {"recording": "first", "person": "first", "start": "min", "end": "max", "label": "first"}
    )
    chances = trips[windows.columns[windows.columns.str.startswith("p_")]].mean()
    return with_modes(about, chances.rename(columns=lambda name: name.removeprefix("p_")))


def summarise(trips: pd.DataFrame) -> str:
    """Say which modes the trips were given."""
    counts = ", ".join(
        f"{count:,} by {mode}" for mode, count in trips["mode"].value_counts().sort_index().items()
    )
    return f"The logs hold {len(trips):,} trip{'s' * (len(trips) != 1)}: **{counts}**."

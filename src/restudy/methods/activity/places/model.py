"""Each person's routine as a model that can be saved: where next, and which moves are out of the ordinary."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from restudy.errors import InputError
from restudy.methods.activity.places.predictors import Habits, Markov, Network, Predictor
from restudy.methods.activity.places.stays import XYZ, find_stays, number_places, to_degrees, to_visits
from restudy.toolkit.saved import SavedModel
from restudy.toolkit.signals import person_key

Method = Literal["habits", "network", "markov", "frequent"]
FEWEST_VISITS = 10
#: The share of a history that learns, while the rest sets the threshold for warnings.
CALIBRATION_FROM = 0.6


def make_predictor(method: Method, order: int = 2, *, rng: int = 0) -> Predictor:
    """Make a predictor by name. The network is told the time of day, and the counts keep updating."""
    if method == "network":
        return Network(order, time_of_day=True, random_state=rng)
    return Habits() if method == "habits" else Markov(order * (method == "markov"), updating=True)


def split_visits(stays: pd.DataFrame, known: int, radius: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the visits that begin among the first ``known`` stays, which make the places, and the rest."""
    visits = to_visits(stays, number_places(stays, known, radius=radius))
    return visits[visits.index < known], visits[visits.index >= known]


def shortcoming(history: pd.DataFrame) -> str:
    """Say why nothing can be learnt from these visits, or nothing if it can."""
    if not len(history):
        return "no stay was found. Check the times, or lower min_stay"
    if len(history) == 1:
        return "every stay is at one place"
    return f"there are {len(history)} visits, and {FEWEST_VISITS} are needed" * (len(history) < FEWEST_VISITS)


def plausibility(
    chances: NDArray[np.float64], history: pd.DataFrame, later: pd.DataFrame, went: NDArray
) -> NDArray[np.float64]:
    """Return the probability of going to ``went`` in place of each later visit, allowing for new places.

    The chance of somewhere new is the share of the last 50 visits that were, and is parted among as many new
    places as there are known ones.
    """
    places = np.concatenate([history["place"], later["place"]]).astype(int)
    known = np.maximum.accumulate(places) + 1
    recent = pd.Series(np.diff(known, prepend=0)).rolling(50, min_periods=1)
    novelty = ((recent.sum() + 1) / (recent.count() + 2)).to_numpy()[len(history) - 1 : -1]
    known = known[len(history) - 1 : -1]
    usual = chances[np.arange(len(went)), np.minimum(went, known - 1)]
    return np.where(went < known, (1 - novelty) * usual, novelty / known).round(9)


def ordinary_plausibility(predictor: Predictor, history: pd.DataFrame) -> NDArray[np.float64]:
    """Judge the later moves of a history by the earlier ones, to learn how plausible ordinary moves are."""
    cut = round(CALIBRATION_FROM * len(history))
    early, late = history[:cut], history[cut:]
    return plausibility(predictor.fit(early).predict_proba(late), early, late, late["place"].to_numpy())


def warning_threshold(ordinary: NDArray[np.float64], share: float) -> float:
    """Return the probability below which at most this share of the ordinary moves lie."""
    return float(np.quantile(ordinary, share, method="lower"))


def centres(history: pd.DataFrame, later: pd.DataFrame) -> pd.DataFrame:
    """Return each place's name, or its centre: that of its visits in the history, or else its first visit."""
    if "name" in history:
        return pd.concat([history, later]).groupby("place")[["name"]].first()
    return history.groupby("place")[XYZ].mean().combine_first(later.groupby("place")[XYZ].first())


class Findings(NamedTuple):
    """The likeliest ``next_places``, the new ``moves`` with their warnings, and all ``places``."""

    next_places: pd.DataFrame
    moves: pd.DataFrame
    places: pd.DataFrame


class Routine(BaseModel):
    """One person's stays, and the probability below which a move gets a warning."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    stays: dict[str, list[float] | list[str]]
    threshold: float

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        table = pd.DataFrame(self.stays)
        kinds = {name: dtype.kind for name, dtype in table.dtypes.items()}
        times = dict.fromkeys(["start", "end", "clock"], "f")
        if len(table) < FEWEST_VISITS or kinds not in (
            times | {"name": "O"},
            times | dict.fromkeys(XYZ, "f"),
        ):
            raise ValueError("the stays are not whole")
        return self


class PlaceModel(SavedModel):
    """Everyone's routine. It holds where they have been, so keep it as private as the traces."""

    kind: Literal["next-place"] = "next-place"
    method: Method = "habits"
    order: int = Field(default=2, ge=1, le=5)
    min_stay: float = Field(default=15.0, ge=0)
    radius: float = Field(default=50.0, gt=0)
    timezone: str = ""
    seed: int = Field(default=0, ge=0, lt=2**32)
    routines: dict[str, Routine] = Field(default_factory=dict)

    def learn(
        self, stays: Mapping[str, pd.DataFrame], *, false_alarms: float = 0.05
    ) -> tuple[Self, dict[str, str]]:
        """Return a model of these people, and the reason for each one who had to be left out."""
        routines, reasons = {}, {}
        for person, own in stays.items():
            history, _ = split_visits(own, len(own), self.radius)
            if reason := shortcoming(history):
                reasons[person] = reason
                continue
            threshold = warning_threshold(ordinary_plausibility(self._predictor(), history), false_alarms)
            routines[person] = Routine(stays=own.to_dict("list"), threshold=threshold)
        if not routines:
            raise InputError(
                "The history is too thin. "
                + " ".join(f"For {p}, {why}." for p, why in [*reasons.items()][:3])
            )
        return self.model_copy(update={"routines": routines}), reasons

    def apply(self, traces: Mapping[str, pd.DataFrame] | None = None) -> Findings:
        """Judge the moves that these traces add after the history, and forecast the next."""
        names = {person_key(person): person for person in self.routines}
        found = {}
        for person, trace in (traces or dict.fromkeys(self.routines)).items():
            alone = len(names) == 1 == len(traces or ())
            name = next(iter(self.routines)) if alone else names.get(person_key(person))
            if name is None:
                raise InputError(
                    f"The model knows nothing of {person!r}. It knows: {', '.join([*self.routines][:8])}."
                )
            found[name] = self._findings(name, trace)
        tables = (
            pd.concat(parts, keys=list(found), names=["person"])
            for parts in zip(*found.values(), strict=True)
        )
        return Findings(*(table.reset_index("person").reset_index(drop=True) for table in tables))

    def _predictor(self) -> Predictor:
        return make_predictor(self.method, self.order, rng=self.seed)

    def _findings(self, person: str, trace: pd.DataFrame | None) -> Findings:
        stays = known = pd.DataFrame(self.routines[person].stays)
        if trace is not None:
            if ("place" in trace) != ("name" in known):
                raise InputError(
                    "The history and the new trace must both have coordinates, or both named places."
                )
            trace = trace[trace["time"] >= known["end"].iloc[-1]]
            if trace.empty:
                raise InputError(f"The new trace of {person} ends before the history does. Give a later one.")
            stays = pd.concat([known, find_stays(trace, minutes=self.min_stay)], ignore_index=True)
        history, later = split_visits(stays, len(known), self.radius)
        chances, went = self._predictor().fit(history).predict_proba(later), later["place"].to_numpy()
        route = np.append(history["place"], went)
        places = centres(history, later)
        if "name" not in places:
            places = pd.DataFrame(to_degrees(places[XYZ]).round(6), columns=["latitude", "longitude"])
        places = places.assign(visits=np.bincount(route)).rename_axis("place").reset_index()
        ranked = np.argsort(-chances[-1], kind="stable")[: min(5, np.count_nonzero(chances[-1]))]
        coming = places.iloc[ranked].assign(probability=chances[-1, ranked].round(4), now_at=route[-1])
        probability = plausibility(chances, history, later, went)
        moves = {
            "arrived": pd.to_datetime(later.eval("start + clock - end").to_numpy().round(), unit="s"),
            "from": route[len(history) - 1 : -1],
            "to": went,
            "predicted": chances[:-1].argmax(axis=1),
            "probability": probability,
            "warning": probability < self.routines[person].threshold,
        }
        return Findings(coming, pd.DataFrame(moves), places)


def summarise(findings: Findings) -> str:
    """Say where a person goes next, or how many people have a forecast, and what was out of the ordinary."""
    people, moves = findings.places["person"].nunique(), findings.moves
    text = f"The next place is forecast for {people} people."
    if people == 1:
        top = findings.next_places.iloc[0]
        name = top.get("name", f"number {top.place}")
        text = f"The likeliest next place is **{name}**, at {top.probability:.0%}."
    if len(moves):
        text += (
            f" Of {len(moves):,} new moves, **{moves['warning'].sum():,}** were unusual enough for a warning."
        )
    return text

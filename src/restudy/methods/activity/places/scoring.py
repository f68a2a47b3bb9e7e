"""Learn from the first part of each history, and score on the moves that follow."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from restudy.methods.activity.places import model
from restudy.methods.activity.places.predictors import DAY, Habits, Markov, Network, Predictor
from restudy.methods.activity.places.stays import XYZ
from restudy.toolkit.intervals import Estimate, mean_interval
from restudy.toolkit.progress import progress

#: Each person's history, and the visits after it.
Cases = Mapping[str, tuple[pd.DataFrame, pd.DataFrame]]
BASELINE = "Most visited"
NAMES = {
    "frequent": "Most visited, updating",
    "markov": "Markov, updating",
    "network": "Network with time",
    "habits": "Habits",
}
SHARES = (0.02, 0.05, 0.1, 0.2, 0.3)


def split_histories(
    stays: Mapping[str, pd.DataFrame], *, train_share: float = 0.7, radius: float = 50.0
) -> Cases:
    """Split each person's stays by time. Whoever has too few visits on either side is left out."""
    cases = {
        person: model.split_visits(own, round(train_share * len(own)), radius)
        for person, own in stays.items()
    }
    return {person: case for person, case in cases.items() if not model.shortcoming(case[0]) and len(case[1])}


def try_later(predictors: Mapping[str, Predictor], cases: Cases, *, recent: float = 1.0) -> pd.DataFrame:
    """Score later moves for each ``method``, after learning from the most ``recent`` share of the history.

    A row says whether the place was the first guess (``top1``) or among three (``top3``), how many ``metres``
    off the first guess was, whether the place was ``new``, and the chance that a ``blind`` guess had.
    """
    tables = []
    for person, (history, later) in progress(cases.items(), label="Testing", unit="person"):
        went, centres = later["place"].to_numpy(), model.centres(history, later)
        known = np.maximum.accumulate(np.append(history["place"].max(), went))[:-1] + 1
        shared = {"person": person, "day": later["start"].to_numpy() // DAY, "new": went >= known}
        shared["blind"] = (went < known) / (known - 1)
        for name, predictor in predictors.items():
            chances = predictor.fit(history[-max(3, round(recent * len(history))) :]).predict_proba(later)[
                :-1
            ]
            ranked = np.argsort(-chances, kind="stable")[:, :3]
            hits = (ranked == went[:, None]) & (np.take_along_axis(chances, ranked, axis=1) > 0)
            scores = {"method": name, "top1": hits[:, 0], "top3": hits.any(axis=1)}
            if "x" in later:
                misses = centres[XYZ].to_numpy()[ranked[:, 0]] - later[XYZ].to_numpy()
                scores["metres"] = np.linalg.norm(misses, axis=1).round(1)
            tables.append(pd.DataFrame(shared | scores))
    return pd.concat(tables, ignore_index=True)


def estimate(rows: pd.DataFrame, values: pd.Series | np.ndarray, *, rng: int) -> Estimate:
    """Estimate a mean over moves, resampling people, or days where there are under five people."""
    units = rows["person"] if rows["person"].nunique() >= 5 else rows.groupby(["person", "day"]).ngroup()
    return mean_interval(values, groups=units, rng=rng)


def accuracies(tested: pd.DataFrame, column: str = "top1", *, rng: int) -> dict[str, Estimate]:
    """Estimate each method's share of right guesses."""
    return {
        name: estimate(rows, rows[column], rng=rng) for name, rows in tested.groupby("method", sort=False)
    }


def lead(tested: pd.DataFrame, better: str, worse: str, *, rng: int) -> Estimate:
    """Estimate how much more often one method's first guess is right than another's, on the same moves."""
    first, second = (tested[tested["method"] == name] for name in (better, worse))
    return estimate(first, first["top1"].to_numpy(float) - second["top1"].to_numpy(), rng=rng)


def distances(tested: pd.DataFrame, *, rng: int) -> pd.DataFrame:
    """Return each method's median error in metres, as a mean over people with its interval."""
    medians = (
        tested.groupby(["method", "person"], sort=False)["metres"].median().groupby("method", sort=False)
    )
    rows = [(name, *mean_interval(own, rng=rng)) for name, own in medians]
    return pd.DataFrame(rows, columns=["Method", "Metres off", "From", "To"])


def curves(cases: Cases, *, rng: int) -> pd.DataFrame:
    """Redo the thesis's experiments: accuracy by ``order``, and by the share of the ``history`` used."""
    trials: list[tuple[str, float, float, dict[str, Predictor]]] = [
        ("order", order, 1.0, {"Markov": Markov(order), "Network": Network(order, random_state=rng)})
        for order in (1, 2, 3)
    ]
    plain = {
        BASELINE: Markov(0),
        "Markov": Markov(1),
        "Network": Network(1, random_state=rng),
        "Habits": Habits(),
    }
    trials += [("history", 100 * share, share, plain) for share in (0.1, 0.25, 0.5, 1.0)]
    rows = [
        (experiment, setting, name, *score)
        for experiment, setting, recent, predictors in trials
        for name, score in accuracies(try_later(predictors, cases, recent=recent), rng=rng).items()
    ]
    return pd.DataFrame(rows, columns=["experiment", "setting", "method", "accuracy", "low", "high"])


def try_warnings(
    predictor: Predictor, cases: Cases, shares: Sequence[float] = SHARES, *, rng: int
) -> pd.DataFrame:
    """Set thresholds on the histories, and try them on later moves and on detours put in their place.

    Returns a row for each ``aim`` and move: whether the real move was a ``false_alarm``, and whether a detour
    to ``another`` known place or to a ``new`` one was caught. ``days`` is the time that each move stands for.
    """
    generator, tables = np.random.default_rng(rng), []
    for person, (history, later) in cases.items():
        ordinary = model.ordinary_plausibility(predictor, history)
        chances, went = predictor.fit(history).predict_proba(later), later["place"].to_numpy()
        came = np.append(history["place"].iloc[-1], went[:-1])
        known = np.arange(history["place"].max() + 1)
        draws = (
            generator.random((len(went), len(known))) * (known != went[:, None]) * (known != came[:, None])
        )
        nowhere = np.full(len(went), chances.shape[1])
        goals = {
            "false_alarm": went,
            "another": np.where(draws.any(axis=1), draws.argmax(axis=1), nowhere),
            "new": nowhere,
        }
        found = {name: model.plausibility(chances, history, later, goal) for name, goal in goals.items()}
        days = (later["end"].iloc[-1] - history["end"].iloc[-1]) / DAY / len(later)
        for share in shares:
            threshold = model.warning_threshold(ordinary, share)
            shared = {"aim": share, "person": person, "day": later["start"].to_numpy() // DAY, "days": days}
            tables.append(pd.DataFrame(shared | {name: values < threshold for name, values in found.items()}))
    return pd.concat(tables, ignore_index=True)


def warning_rates(warned: pd.DataFrame, *, rng: int) -> pd.DataFrame:
    """Estimate, for each aim, the false alarms a day and the share of each kind of detour caught."""
    rows = []
    for aim, own in warned.groupby("aim"):
        row = {"aim": aim}
        for name in ("false_alarm", "another", "new"):
            scale = 1 / own["days"].mean() if name == "false_alarm" else 1
            found = estimate(own, own[name] * scale, rng=rng)
            row |= {name: found.value, f"{name}_low": found.low, f"{name}_high": found.high}
        rows.append(row)
    return pd.DataFrame(rows)

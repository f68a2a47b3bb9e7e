"""Every stage's alarms on people whom no part of the model saw."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.body.stress_context.labels import CALM, EXERCISES
from restudy.methods.body.stress_context.model import Course, Detectors, Learner, StressModel
from restudy.methods.body.stress_context.rules import correct
from restudy.methods.body.stress_context.windows import Durations, Floats
from restudy.toolkit.intervals import Estimate, bootstrap
from restudy.toolkit.progress import progress
from restudy.toolkit.signals import person_key

ALWAYS, LAB, FIXED, RULES = (
    "Always stress",
    "Lab detector",
    "Lab detector, fixed scaling",
    "Lab detector and rules",
)
CONTEXT = {"tree": "Context tree (the paper's)", "forest": "Context forest"}
# Each score is a ratio of two counts.
_RATIOS = {
    "F": ("twice_caught", "stress_and_alarms"),
    "recall": ("caught", "stress"),
    "coverage": ("answered", "windows"),
    "alarms in exercise": ("exercise_alarms", "exercise"),
    "alarms at rest": ("rest_alarms", "rest"),
    "false alarms an hour": ("false_onsets", "calm_hours"),
}


def cross_validate(
    course: Course,
    *,
    learners: Sequence[Learner],
    per_person: bool = True,
    clock: bool = False,
    folds: int = 4,
    rng: int,
) -> pd.DataFrame:
    """Tabulate each stage's answer for each window: 1 for stress, 0 for none and NaN for unknown."""
    tables = {}
    for rest, held_out in progress(course.splits(folds, rng), label="Testing on unseen people", unit="fold"):
        models = StressModel.learn(rest, learners=learners, per_person=per_person, clock=clock, rng=rng)
        fixed = Detectors.learn(rest, False, rng) if per_person else None
        for number in held_out.tolist():
            recording, windows, states = lesson = course.lessons[number]
            levels, lab = models[0].detectors.run(windows)
            answers = {ALWAYS: np.ones_like(lab)} | ({FIXED: fixed.run(windows)[1]} if fixed else {})
            answers |= {LAB: lab, RULES: correct(lab, levels, course.durations)}
            for model in models:
                answers[CONTEXT[model.learner]] = (
                    model.chances(windows.ends, windows.features(per_person), levels, lab) - 0.5
                )
            about = {
                "recording": number,
                "person": person_key(recording.person),
                "time": windows.ends,
                "state": states,
            }
            about |= {"stressed": lesson.stressed, "activity": levels, "lab": lab}
            tables[number] = pd.DataFrame(about | {name: _alarms(values) for name, values in answers.items()})
    return pd.concat([tables[number] for number in sorted(tables)], ignore_index=True)


def methods(trial: pd.DataFrame) -> list[str]:
    """List the stages that a trial holds."""
    return [name for name in (ALWAYS, FIXED, LAB, RULES, *CONTEXT.values()) if name in trial]


def tally(trial: pd.DataFrame, method: str, step: int) -> pd.DataFrame:
    """Count each person's labelled windows. Unknown is no alarm, and a run of false alarms counts once."""
    alarm, stress, labelled = trial[method] == 1, trial["stressed"], trial["state"].notna()
    false = alarm & labelled & ~stress
    counts = {
        "windows": 1,
        "answered": trial[method].notna(),
        "stress": stress,
        "caught": alarm & stress,
        "twice_caught": 2 * (alarm & stress),
        "stress_and_alarms": 1 * stress + alarm,
        "exercise": trial["state"] == EXERCISES,
        "exercise_alarms": alarm & (trial["state"] == EXERCISES),
        "rest": trial["state"] == CALM,
        "rest_alarms": alarm & (trial["state"] == CALM),
        "false_onsets": false & ~false.groupby(trial["recording"]).shift(fill_value=False),
        "calm_hours": ~stress * step / 3600,
    }
    return pd.DataFrame(counts)[labelled].groupby(trial["person"]).sum().astype(float)


def score(
    counts: pd.DataFrame, name: str, *, less: tuple[pd.DataFrame, str] | None = None, rng: int
) -> Estimate:
    """Pool one score over people, with an interval; or its lead over another score of the same people."""
    pairs = [counts[list(_RATIOS[name])].to_numpy()]
    pairs += [less[0][list(_RATIOS[less[1]])].to_numpy()] if less else []

    def statistic(rows: NDArray[np.intp]) -> float:
        first, *others = (
            above / below if below else np.nan for above, below in (pair[rows].sum(axis=0) for pair in pairs)
        )
        return first - sum(others)

    return bootstrap(statistic, np.arange(len(counts)), rng=rng, resamples=500)


def details(trial: pd.DataFrame, step: int, *, rng: int) -> pd.DataFrame:
    """List each stage's scores other than F, with intervals over people. Shares are in per cent."""
    rows = []
    for method in (name for name in methods(trial) if name not in (ALWAYS, FIXED)):
        counts = tally(trial, method, step)
        for name in ("recall", "coverage", "alarms in exercise", "false alarms an hour"):
            title, factor = (name, 1) if name.endswith("hour") else (f"{name} (%)", 100)
            rows.append((method, title, *(factor * value for value in score(counts, name, rng=rng))))
    return pd.DataFrame(rows, columns=["stage", "score", "value", "low", "high"]).dropna()


def for_reading(scores: pd.DataFrame) -> pd.DataFrame:
    """Lay out :func:`details` with a row for each stage."""
    cells = [
        "{:{f}} ({:{f}}–{:{f}})".format(row.value, row.low, row.high, f=".0f" if "%" in row.score else ".1f")
        for row in scores.itertuples()
    ]
    return scores.assign(cell=cells).pivot_table("cell", "stage", "score", "first", sort=False).reset_index()


def sweep_look_back(trial: pd.DataFrame, durations: Durations) -> pd.DataFrame:
    """Score the lab detector under the rule for hard exercise alone, as its look-back grows to 30 minutes."""
    rows = []
    for minutes in (0, 1, 2, 4, 6, 10, 15, 20, 25, 30):
        rule = durations.model_copy(update={"hard": 60 * minutes})
        parts = [
            correct(one["lab"].to_numpy(), np.where(one["activity"] > 4, 5.0, 2.0), rule)
            for _, one in trial.groupby("recording")
        ]
        totals = tally(trial.assign(**{RULES: _alarms(np.concatenate(parts))}), RULES, durations.step).sum()
        shown = ("recall", "coverage", "alarms in exercise", "alarms at rest")
        rows.append(
            {"minutes": minutes}
            | {name: totals[_RATIOS[name][0]] / totals[_RATIOS[name][1]] for name in shown}
        )
    return pd.DataFrame(rows)


def _alarms(values: Floats) -> Floats:
    return np.where(np.isnan(values), np.nan, values > 0)

"""How well hearts are judged when the model has never heard them, and what else would have done as well."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from restudy.methods.sound.heart_sounds.cohort import Cohort
from restudy.methods.sound.heart_sounds.stack import MEMBERS, SegmentStack, stratified_folds
from restudy.toolkit.intervals import Estimate, Seed, bootstrap, mean_interval
from restudy.toolkit.progress import progress

STACK, MAJORITY = "Stack", "Majority class"
Scores = dict[str, dict[str, Estimate]]
_RESAMPLES = 400


def cross_predict(
    cohort: Cohort,
    *,
    by: str = "person",
    folds: int = 5,
    repeats: int = 1,
    judge: str = "logistic",
    rng: Seed,
) -> pd.DataFrame:
    """Give every method's probability of illness for each recording, from models that never saw it.

    Parameters
    ----------
    by
        What is held out: a whole ``person``, or one ``file`` as in the paper, whose owner may still be
        heard in training.
    folds
        With as many folds as there are people or files, each is left out in turn.
    repeats
        How many deals of the folds are averaged. In a small cohort, the luck of one deal moves the scores.
    """
    generator = np.random.default_rng(rng)
    deals = [_one_deal(cohort, by, folds, judge, generator) for _ in range(repeats)]
    return pd.DataFrame(np.mean(deals, axis=0), columns=deals[0].columns)


def _one_deal(
    cohort: Cohort, by: str, folds: int, judge: str, generator: np.random.Generator
) -> pd.DataFrame:
    ill, groups = cohort.recordings["ill"].to_numpy(), cohort.recordings[by].to_numpy()
    features, splits = cohort.features, stratified_folds(ill, groups, folds, generator)
    chances = np.zeros((len(ill), 1 + len(MEMBERS)))
    for train, test in progress(splits, label=f"Holding out each {by}", unit="fold"):
        stack = SegmentStack(judge=judge, rng=generator).fit(
            [features[n] for n in train], ill[train], groups[train]
        )
        summaries = stack.transform([features[n] for n in test])
        chances[test, 0] = stack.judge_.predict_proba(summaries)[:, 1]
        chances[test, 1:] = summaries[:, -len(MEMBERS) :]
    table = pd.DataFrame(chances, columns=[STACK, *MEMBERS])
    logistic = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    for name, facts in _shortcuts(cohort).items():
        table[name] = cross_val_predict(logistic, facts, ill, cv=splits, method="predict_proba")[:, 1]
    return table.assign(**{MAJORITY: ill.mean()})


def _shortcuts(cohort: Cohort) -> dict[str, ArrayLike]:
    """Facts that say nothing of the heart. If they give the label away, the study has a confound."""
    table = cohort.recordings
    facts = [(sound.decibels, round(sound.seconds), np.log2(sound.rate)) for sound in cohort.segments]
    shortcuts: dict[str, ArrayLike] = {"Volume, length and rate": facts}
    if "age" in table and (ages := pd.to_numeric(table["age"], errors="coerce")).notna().all():
        shortcuts["Age alone"] = ages.to_frame()
    if "site" in table and table["site"].nunique() > 1:
        shortcuts["Site alone"] = pd.get_dummies(table["site"], dtype=float)
    return shortcuts


def area_under_curve(ill: NDArray[np.bool_], chances: NDArray[np.float64]) -> float:
    """Return how often an ill recording is rated above a healthy one; NaN if either kind is absent."""
    healthy = np.sort(chances[~ill])
    if not 0 < healthy.size < ill.size:
        return np.nan
    below, up_to = (np.searchsorted(healthy, chances[ill], side) for side in ("left", "right"))
    return float((below + up_to).mean() / (2 * healthy.size))


def auc(cohort: Cohort, chances: ArrayLike, *, rng: Seed) -> Estimate:
    """Estimate the area under the curve, with an interval over people."""
    ill, people, rated = cohort.recordings["ill"].to_numpy(), cohort.recordings["person"], np.asarray(chances)
    return bootstrap(
        lambda rows: area_under_curve(ill[rows], rated[rows]), people, rng=rng, resamples=_RESAMPLES
    )


def is_right(cohort: Cohort, chances: pd.DataFrame) -> pd.DataFrame:
    """Tell for each recording and method whether a probability above one half went with illness."""
    return (chances > 0.5).eq(cohort.recordings["ill"], axis=0)


def score(cohort: Cohort, chances: pd.DataFrame, *, rng: Seed) -> Scores:
    """Give each method's ``AUC``, ``accuracy``, ``sensitivity`` and ``specificity``, by measure and then
    by method, with intervals over people."""
    ill, people = cohort.recordings["ill"].to_numpy(), cohort.recordings["person"].to_numpy()

    scores = {"AUC": {method: auc(cohort, chances[method], rng=rng) for method in chances}}
    right = is_right(cohort, chances)
    for measure, rows in (("accuracy", ill | ~ill), ("sensitivity", ill), ("specificity", ~ill)):
        scores[measure] = {m: mean_interval(right[m][rows], groups=people[rows], rng=rng) for m in right}
    return scores


def score_table(scores: Scores) -> pd.DataFrame:
    """Lay scores out with a row for each method and measure."""
    rows = [(method, measure, *value) for measure in scores for method, value in scores[measure].items()]
    return pd.DataFrame(rows, columns=["method", "measure", "value", "low", "high"])


def side_by_side(by_person: Scores, by_recording: Scores) -> pd.DataFrame:
    """Lay out each method's AUC and accuracy under both ways of holding out."""
    columns = {
        f"{measure[0].upper()}{measure[1:]} by {what}": {
            method: score.value for method, score in scores[measure].items()
        }
        for measure in ("AUC", "accuracy")
        for what, scores in (("person", by_person), ("recording", by_recording))
    }
    return pd.DataFrame(columns).reset_index(names="Method")


def confound_warning(aucs: dict[str, Estimate]) -> str:
    """Name the best rival that never listens, if it clearly beats chance."""
    rivals = [name for name in aucs if name not in (STACK, *MEMBERS) and aucs[name].low > 0.5]
    if not rivals:
        return ""
    name = max(rivals, key=lambda name: aucs[name].value)
    return f"But the groups differ in other ways too: {name.lower()} can reach **{aucs[name].value:.2f}**."

"""Score timelines against a record's own labels, on people whom the weights never saw."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.body.fibrillation.monitor import (
    OTHER,
    SURE,
    UNREADABLE,
    EpisodeJoiner,
    RhythmModel,
    describe_steps,
    episodes_of,
    find_rhythms,
    is_fibrillation,
    step_centres,
)
from restudy.methods.body.heartbeats import HeartRecord
from restudy.toolkit.events import score_events
from restudy.toolkit.intervals import Estimate, bootstrap
from restudy.toolkit.signals import Span, person_key
from restudy.toolkit.signals.logs import DAY
from restudy.toolkit.splits import split_by_group

Timelines = Sequence[Sequence[Span]]
MONITOR, RULE, NEVER = "Monitor", "One-threshold rule", "Never fibrillation"
# The neighbouring windows of one record are nearly copies, so one in six is enough to learn from.
_THINNING = 6
_RATIOS = {
    "accuracy": ("right", "labelled"),
    "sensitivity": ("found", "fibrillating"),
    "specificity": ("cleared", "other"),
    "episodes_caught": ("caught", "episodes"),
    "false_episodes_a_day": ("false_episodes", "days"),
    "unreadable": ("unreadable", "labelled"),
}


def threshold_rule(record: HeartRecord) -> list[Span]:
    """The baseline: fibrillation where, over 60 beats, the median step is over 6% of the median interval."""
    ends, lengths = record.beats.intervals()
    centres, joiner = step_centres(record.start, record.end), EpisodeJoiner(record.start)
    log_odds = np.full(centres.size, np.nan)
    if lengths.size > 1:
        intervals = pd.Series(lengths.round(5))
        step, usual = (s.rolling(60, 1, center=True).median() for s in (intervals.diff().abs(), intervals))
        nearest = np.minimum(np.searchsorted(ends, centres), ends.size - 1)
        is_over = (step > 0.06 * usual + 1e-9).to_numpy()[nearest]
        log_odds = np.where(np.abs(ends[nearest] - centres) > 15, np.nan, np.where(is_over, SURE + 1, -1))
    return joiner.feed(log_odds.tolist()) + joiner.finish()


def learn_and_test(records: Sequence[HeartRecord]) -> tuple[RhythmModel, list[list[Span]]]:
    """Learn weights from all labelled records, and label each record by weights from other people alone."""
    lessons = []
    for record in records:
        centres = step_centres(record.start, record.end)[::_THINNING]
        features, truth = describe_steps(record.beats, centres), truth_at(record.rhythms, centres)
        usable = ~np.isnan(features[:, 0] + truth)
        lessons.append((features[usable], truth[usable]))

    def learn(numbers: Sequence[int]) -> RhythmModel:
        return RhythmModel.learn(*map(np.concatenate, zip(*(lessons[n] for n in numbers), strict=True)))

    timelines: dict[int, list[Span]] = {}
    for train, test in split_by_group([person_key(record.person) for record in records], folds=20):
        model = learn(train.tolist())
        timelines |= {number: find_rhythms(records[number], model) for number in test}
    return learn(range(len(records))), [timelines[number] for number in range(len(records))]


def truth_at(spans: Sequence[Span], times: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return 1 at the times in fibrillation, 0 at those under another label, and NaN at the rest."""
    truth = np.full(times.size, np.nan)
    for start, end, label in spans:
        truth[slice(*np.searchsorted(times, [start, end]))] = is_fibrillation(label)
    return truth


def tally(records: Sequence[HeartRecord], timelines: Timelines) -> pd.DataFrame:
    """Count, for each labelled record, the seconds and the episodes that its timeline has right.

    An episode is caught if a reported one overlaps it. A reported one is false if it overlaps labelled time
    and no fibrillation. Unreadable time counts as no fibrillation found.
    """
    rows = []
    for record, timeline in zip(records, timelines, strict=True):
        seconds = np.arange(record.start + 0.5, record.end)
        truth, said = truth_at(record.rhythms, seconds), truth_at(timeline, seconds) == 1
        if np.isnan(truth).all():
            continue
        blind = ~np.isnan(truth_at([span for span in timeline if span.label == UNREADABLE], seconds))
        true, reported = (np.searchsorted(seconds, episodes_of(s)) for s in (record.rhythms, timeline))
        rows.append(
            {
                "recording": record.name,
                "person": person_key(record.person),
                "fibrillating": np.sum(truth == 1),
                "found": np.sum(said & (truth == 1)),
                "other": np.sum(truth == 0),
                "cleared": np.sum(~said & (truth == 0)),
                "unreadable": np.sum(blind & ~np.isnan(truth)),
                "episodes": len(true),
                "caught": sum(said[a:b].any() for a, b in true),
                "false_episodes": sum(np.fmax.reduce(truth[a:b]) == 0 for a, b in reported if b > a),
            }
        )
    return pd.DataFrame(rows)


def score(counts: pd.DataFrame, *, rng: int) -> dict[str, Estimate]:
    """Pool a :func:`tally`, with intervals over people. What the labels cannot show is left out."""
    labelled = counts["fibrillating"] + counts["other"]
    counts = counts.assign(right=counts["found"] + counts["cleared"], labelled=labelled, days=labelled / DAY)

    def pooled(above: NDArray[np.float64], below: NDArray[np.float64]) -> Estimate:
        def ratio(rows: NDArray[np.intp]) -> float:
            return above[rows].sum() / total if (total := below[rows].sum()) else np.nan

        return bootstrap(ratio, counts["person"], rng=rng)

    return {
        name: pooled(counts[above].to_numpy(), counts[below].to_numpy())
        for name, (above, below) in _RATIOS.items()
        if counts[below].sum() and (below != "days" or counts["other"].sum())
    }


def compare(
    records: Sequence[HeartRecord], timelines: Timelines, *, rng: int
) -> dict[str, dict[str, Estimate]]:
    """Score the monitor's timelines beside the two baselines. Without labels there are no scores."""
    if (counts := tally(records, timelines)).empty:
        return {}
    never = tally(records, [[Span(record.start, record.end, OTHER)] for record in records])
    rule = tally(records, [threshold_rule(record) for record in records])
    return {
        name: score(table, rng=rng) for name, table in {NEVER: never, RULE: rule, MONITOR: counts}.items()
    }


def score_table(scores: Mapping[str, Mapping[str, Estimate]]) -> pd.DataFrame:
    """Lay out the scores of the rule and the monitor for reading."""
    titles = {
        "sensitivity": "Fibrillating time found",
        "specificity": "Other time cleared",
        "episodes_caught": "Episodes caught",
        "false_episodes_a_day": "False episodes a day",
        "unreadable": "Time left unread",
    }

    def cell(name: str, estimate: Estimate) -> str:
        return format(estimate, ".1f" if name.endswith("day") else ".1%").replace("95% interval ", "")

    rows = [
        {"measure": title} | {method: cell(name, scores[method][name]) for method in (RULE, MONITOR)}
        for name, title in titles.items()
        if name in scores[MONITOR]
    ]
    return pd.DataFrame(rows)


def beat_scores(records: Sequence[HeartRecord]) -> dict[str, float]:
    """Match the beats found to those marked, within 150 ms: their number, and both shares of agreement."""
    counts = [score_events(r.marked, r.beats.times, tolerance=0.15) for r in records if r.marked is not None]
    caught, missed, extra = np.reshape(counts, (-1, 3)).sum(axis=0).tolist()
    if not caught:
        return {}
    return {"beats": caught + missed, "found": caught / (caught + missed), "real": caught / (caught + extra)}

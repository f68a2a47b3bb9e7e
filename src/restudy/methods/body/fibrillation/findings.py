"""What a researcher wants from a timeline: episodes, burden, what spot checks would see, and markers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.body.fibrillation.evaluation import Timelines, truth_at
from restudy.methods.body.fibrillation.monitor import FIBRILLATION, OTHER, UNREADABLE, episodes_of
from restudy.methods.body.heartbeats import HeartRecord, clean_intervals, measure_p_wave, variability
from restudy.toolkit.signals import Span
from restudy.toolkit.signals.logs import CALENDAR_FROM, DAY

CHECKS_A_DAY = (3, 4, 6, 12, 24, 48, 96)
CHECK_SECONDS = 10
LEAD_UP_SECONDS, SHORTEST_LEAD_UP = 1800, 300


def chance_of_catching(episodes: NDArray[np.float64], checks_a_day: float) -> float:
    """The chance that evenly spaced ten-second ECGs, begun at a random moment, meet any of the episodes.

    >>> chance_of_catching(np.array([[0, 3590]]), checks_a_day=6)
    0.25
    """
    period = round(DAY / checks_a_day)
    lucky = np.zeros(period, dtype=bool)
    for start, end in np.round(episodes).astype(np.int64):
        lucky[np.arange(start - CHECK_SECONDS, min(end, start + period)) % period] = True
    return float(lucky.mean())


def timeline_table(records: Sequence[HeartRecord], timelines: Timelines) -> pd.DataFrame:
    """List every span, in seconds since its recording began and, where that has dates, by the clock."""
    rows = [
        (record.name, span.label, span.start - record.start, span.end - record.start, span.start)
        for record, timeline in zip(records, timelines, strict=True)
        for span in timeline
    ]
    table = pd.DataFrame(rows, columns=["recording", "label", "start", "end", "began"])
    table.insert(4, "seconds", table["end"] - table["start"])
    began = table.pop("began")
    if (began > CALENDAR_FROM).any():
        table["began"] = pd.to_datetime(began.where(began > CALENDAR_FROM).round(), unit="s")
    return table.round(2)


def summary_table(records: Sequence[HeartRecord], timelines: Timelines, checks_a_day: float) -> pd.DataFrame:
    """Give each recording its hours, episodes and burden, which is fibrillation's share of readable time."""
    rows = []
    for record, timeline in zip(records, timelines, strict=True):
        hours = {
            label: sum(span.end - span.start for span in timeline if span.label == label) / 3600
            for label in (FIBRILLATION, OTHER, UNREADABLE)
        }
        episodes, readable = episodes_of(timeline), hours[FIBRILLATION] + hours[OTHER]
        row = {
            "recording": record.name,
            "source": record.lead or "beat times",
            "hours": (record.end - record.start) / 3600,
            "unreadable_hours": hours[UNREADABLE],
            "episodes": len(episodes),
            "burden": hours[FIBRILLATION] / readable if readable else np.nan,
            "seen_by_checks": chance_of_catching(episodes, checks_a_day) if len(episodes) else np.nan,
        }
        if record.opening is not None:
            times, clear = record.beats.between(record.start, record.start + 1200)
            calm = truth_at([span for span in timeline if span.label == OTHER], times) == 0
            row |= measure_p_wave(record.opening, times[clear & calm][:200])._asdict()
        rows.append(row)
    return pd.DataFrame(rows)


def markers(record: HeartRecord, start: float, end: float) -> dict[str, float]:
    """Return the variability of a stretch twice: of all its intervals, and of those left by cleaning."""
    raw = record.beats._replace(clear=np.ones_like(record.beats.clear)).between(start, end).intervals()[1]
    cleaned = variability(clean_intervals(raw))
    return variability(raw) | {f"{name}_cleaned": value for name, value in cleaned.items()}


def markers_before_onset(records: Sequence[HeartRecord], timelines: Timelines) -> pd.DataFrame:
    """Describe up to 30 minutes before each episode that follows at least five minutes without one."""
    rows = []
    for record, timeline in zip(records, timelines, strict=True):
        calm_from = record.start
        for onset, end in episodes_of(timeline):
            if (length := min(onset - calm_from, LEAD_UP_SECONDS)) >= SHORTEST_LEAD_UP:
                about = {"recording": record.name, "onset": onset - record.start, "minutes": length / 60}
                rows.append(about | markers(record, onset - length, onset))
            calm_from = end
    return pd.DataFrame(rows)


def in_words(summary: pd.DataFrame, checks_a_day: float) -> str:
    """Say what a :func:`summary_table` shows."""
    hours, blind = summary["hours"].sum(), summary["unreadable_hours"].sum()
    length = f"{hours:,.1f} hours" if hours >= 2 else f"{60 * hours:.1f} minutes"
    if summary["burden"].isna().all():
        return f"**None of the {length} could be read**, so nothing is known of the rhythm. Check the lead."
    affected, count = summary[summary["episodes"] > 0], int(summary["episodes"].sum())
    unread = f" Of the time, {blind / hours:.1%} could not be read."
    if not count:
        return f"**No episode** of atrial fibrillation was found in {length}.{unread}"
    burden = (summary["burden"] * (summary["hours"] - summary["unreadable_hours"])).sum() / (hours - blind)
    where = f", in {len(affected)} of {len(summary)} recordings" * (len(summary) > 1)
    return (
        f"The {length} hold **{count:,} episode{'s' * (count > 1)}** of atrial fibrillation{where}, which is "
        f"**{burden:.1%}** of the readable time.{unread} With {checks_a_day:g} short ECGs a day, the chance "
        f"of seeing it in an affected recording would have been {affected['seen_by_checks'].mean():.0%}."
    )


def most_telling(records: Sequence[HeartRecord], timelines: Timelines) -> tuple[HeartRecord, Sequence[Span]]:
    """Choose a record to show: the one whose time is most evenly shared between fibrillation and the rest."""

    def balance(pair: tuple[HeartRecord, Sequence[Span]]) -> float:
        fibrillating = float(np.diff(episodes_of(pair[1])).sum())
        return min(fibrillating, pair[0].end - pair[0].start - fibrillating) + 1e-3 * fibrillating

    return max(zip(records, timelines, strict=True), key=balance)

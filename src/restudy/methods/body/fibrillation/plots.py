"""Pictures of a pulse, of timelines, and of the paper's two questions."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from restudy.methods.body.fibrillation.evaluation import Timelines
from restudy.methods.body.fibrillation.monitor import (
    FIBRILLATION,
    OTHER,
    UNREADABLE,
    episodes_of,
    is_fibrillation,
)
from restudy.methods.body.fibrillation.paper import BEFORE, FAR, HEALTHY
from restudy.methods.body.heartbeats import HeartRecord
from restudy.toolkit.plots import BLACK, BLUE, GREY, ORANGE, RED, new_figure
from restudy.toolkit.signals import Span

COLOURS = {FIBRILLATION: RED, OTHER: "#DCE9F2", UNREADABLE: GREY}
MOST_ROWS = 24


def pulse(record: HeartRecord, timeline: Sequence[Span]) -> Figure:
    """Draw every interval of a record over its timeline, and half a minute around an onset."""
    figure, (whole, close) = new_figure(2, height=4.4, height_ratios=[3, 2])
    times, lengths = record.beats.times[1:], np.diff(record.beats.times)
    unit, name = _time_unit(record.end - record.start)
    size = np.clip(100 / np.sqrt(times.size + 1), 0.5, 3)
    whole.plot((times - record.start) / unit, lengths, ".", color=BLACK, markersize=size, markeredgewidth=0)
    for label in COLOURS:
        bars = [
            ((s.start - record.start) / unit, (s.end - s.start) / unit) for s in timeline if s.label == label
        ]
        whole.broken_barh(bars, (0, 2), facecolor=COLOURS[label], alpha=0.3, linewidth=0)
    whole.set(
        xlabel=name, ylabel="Interval (s)", ylim=(0.2, 1.9), xlim=(0, (record.end - record.start) / unit)
    )
    episodes = episodes_of(timeline)
    ecg = record.opening
    if ecg is not None and ecg.times.size:
        episodes = episodes[episodes[:, 0] < ecg.times[-1] - 15]
    middle = max(episodes, key=np.ptp)[0] if len(episodes) else record.start + 15
    start = max(record.start, middle - 15)
    near = record.beats.between(start, start + 30)
    if ecg is not None and ecg.times.size:
        shown = slice(*np.searchsorted(ecg.times, [start, start + 30]))
        close.plot(ecg.times[shown] - record.start, ecg.values[shown], color=BLACK, linewidth=0.6)
        close.plot(near.times - record.start, np.interp(near.times, ecg.times, ecg.values), ".", color=BLUE)
        close.set_ylabel("ECG")
    else:
        close.vlines(near.times - record.start, 0, 1, color=BLACK, linewidth=1)
        close.set(ylabel="Beats", ylim=(-0.5, 1.5))
    for onset, end in episodes - record.start:
        close.axvspan(onset, end, color=RED, alpha=0.3, linewidth=0)
    close.set(xlabel="Seconds", yticks=[], xlim=(start - record.start, start - record.start + 30))
    _legend(figure, alpha=0.4)
    return figure


def timelines(records: Sequence[HeartRecord], found: Timelines) -> Figure:
    """Draw a bar for each record, with a line under it wherever its own labels say fibrillation."""
    records = records[:MOST_ROWS]
    figure, axis = new_figure(height=1.2 + 0.22 * len(records))
    unit, name = _time_unit(max(record.end - record.start for record in records))
    for row, (record, timeline) in enumerate(zip(records, found, strict=False)):
        for label in (OTHER, UNREADABLE, FIBRILLATION):
            spans = np.reshape([span[:2] for span in timeline if span.label == label], (-1, 2))
            _bars(axis, (spans - record.start) / unit, (row - 0.35, 0.5), COLOURS[label])
        spans = np.reshape([span[:2] for span in record.rhythms if is_fibrillation(span.label)], (-1, 2))
        _bars(axis, (spans - record.start) / unit, (row + 0.22, 0.14), BLACK)
    axis.set_yticks(range(len(records)), [Path(record.name).name[-24:] for record in records], size=8)
    axis.set(xlabel=name, ylim=(len(records) - 0.4, -0.6), xlim=(0, None))
    is_labelled = any(record.rhythms for record in records)
    _legend(figure, *[Patch(color=BLACK, label="labelled as fibrillation")] * is_labelled)
    return figure


def spot_checks(table: pd.DataFrame) -> Figure:
    """Draw the share of affected people whom checks find, against their number a day."""
    figure, axis = new_figure(height=2.8)
    axis.fill_between(table["checks"], 100 * table["low"], 100 * table["high"], color=BLUE, alpha=0.15, lw=0)
    axis.plot(table["checks"], 100 * table["found"], "o-", color=BLUE)
    axis.set_xscale("log")
    axis.set_xticks(table["checks"], [f"{checks:g}" for checks in table["checks"]])
    axis.minorticks_off()
    axis.set(xlabel="Ten-second ECGs a day", ylabel="Affected people found (%)", ylim=(0, 102))
    axis.grid(axis="y")
    return figure


def exponents(table: pd.DataFrame) -> Figure:
    """Draw each record's short-range exponent by group, with and without cleaning."""
    figure, axes = new_figure(1, 2, height=2.6, sharex=True, sharey=True)
    groups = {BEFORE: RED, FAR: ORANGE, HEALTHY: BLUE}
    for axis, column, title in zip(
        axes, ("alpha1", "alpha1_cleaned"), ("All beats", "Odd beats dropped"), strict=True
    ):
        for row, (group, colour) in enumerate(groups.items()):
            values = table.loc[table["group"] == group, column]
            axis.plot(values, row + np.linspace(-0.2, 0.2, len(values)), ".", color=colour, alpha=0.7)
            axis.vlines(values.median(), row - 0.33, row + 0.33, color=BLACK)
        axis.set(title=title, xlabel="DFA exponent α1")
    axes[0].set_yticks(range(len(groups)), groups)
    axes[0].invert_yaxis()
    return figure


def _time_unit(seconds: float) -> tuple[float, str]:
    return (3600, "Hours") if seconds > 3 * 3600 else (60, "Minutes")


def _bars(axis: Axes, spans: np.ndarray, band: tuple[float, float], colour: str) -> None:
    axis.broken_barh([(start, end - start) for start, end in spans], band, color=colour, linewidth=0.2)


def _legend(figure: Figure, *more: Patch, alpha: float = 1) -> None:
    patches = [Patch(facecolor=colour, alpha=alpha, label=label) for label, colour in COLOURS.items()]
    figure.legend(handles=[*patches, *more], loc="outside upper center", ncols=4)

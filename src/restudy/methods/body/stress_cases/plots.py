"""Pictures of recordings, of similarity, and of the reasons behind an answer."""

from collections.abc import Iterable, Mapping
from textwrap import shorten

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from restudy.methods.body.stress_cases.cases import START
from restudy.methods.body.stress_cases.describe import RATE
from restudy.methods.body.stress_cases.library import ANSWER, SHARE
from restudy.methods.body.stress_cases.similarity import fuzzy_overlap
from restudy.toolkit.intervals import Estimate
from restudy.toolkit.plots import BLACK, GREEN, GREY, PALETTE, SEQUENTIAL, new_figure
from restudy.toolkit.signals import Recording, cut_windows


def plot_recording(recording: Recording, signals: Iterable[str]) -> Figure:
    """Draw each signal against time, over its labelled stages."""
    names = [name for name in signals if name in recording.channels]
    figure, axes = new_figure(len(names), height=0.8 + 0.85 * len(names), sharex=True, squeeze=False)
    colours = _colours(span.label for span in recording.spans)
    for axis, name in zip(axes[:, 0], names, strict=True):
        channel, seconds = recording.channels[name], recording.end - recording.start
        (values,) = cut_windows(channel, [recording.start], seconds=seconds, rate=RATE)
        axis.plot(np.arange(values.size) / RATE / 60, values, color=BLACK, linewidth=0.7)
        axis.set_ylabel(
            name + f"\n({channel.unit})" * bool(channel.unit), rotation=0, ha="right", va="center"
        )
        axis.margins(x=0)
        for start, end, label in recording.spans:
            minutes = (np.array([start, end]) - recording.start) / 60
            axis.axvspan(*minutes, color=colours[label], alpha=0.15, linewidth=0)
    axes[-1, 0].set_xlabel("Minutes")
    figure.align_ylabels()
    _legend(figure, colours, alpha=0.3)
    return figure


def plot_overlap(first: float, second: float, half_width: float, label: str) -> Figure:
    """Draw two values as triangles, and shade what they share."""
    figure, axis = new_figure(height=2.2)
    grid = np.linspace(min(first, second) - 1.2 * half_width, max(first, second) + 1.2 * half_width, 1001)
    new, old = (np.maximum(1 - np.abs(grid - value) / half_width, 0) for value in (first, second))
    axis.plot(grid, new, color=BLACK, label=f"new case: {first:g}")
    axis.plot(grid, old, color=GREY, linestyle="--", label=f"stored case: {second:g}")
    shared = f"shared: {float(fuzzy_overlap(first - second, half_width)):.0%} of each"
    axis.fill_between(grid, np.minimum(new, old), color=GREEN, alpha=0.35, linewidth=0, label=shared)
    axis.set(xlabel=label, ylabel="Membership", ylim=(0, 1.05))
    axis.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def plot_reasons(similar: pd.DataFrame, weights: pd.Series, classes: Iterable[str]) -> Figure:
    """Draw the cases retrieved for one query: how alike each is in the weightiest features, and in all."""
    similar, shown = similar.head(12), weights.nlargest(7)
    figure, (grid, bars) = new_figure(
        1, 2, height=1.9 + 0.25 * len(similar), sharey=True, width_ratios=[3, 1]
    )
    local = similar[[f"similarity of {name}" for name in shown.index]].to_numpy()
    grid.imshow(local, cmap=SEQUENTIAL, vmin=0, vmax=1.25, aspect="auto")
    for (row, column), value in np.ndenumerate(local):
        text = "–" if np.isnan(value) else f"{value:.2f}"
        grid.text(column, row, text, ha="center", va="center", size=8, color="w" if value > 0.45 else "k")
    ticks = [f"{name[:34]} ({weight:.0%})" for name, weight in shown.items()]
    grid.set_xticks(range(len(shown)), ticks, rotation=28, ha="right", rotation_mode="anchor", size=8)
    grid.set_yticks(range(len(similar)), [name[-30:] for name in similar["stored_case"]])
    grid.set(xlabel="Similarity in one feature (and its weight)", ylabel="Stored case")
    colours = _colours(classes)
    bars.barh(range(len(similar)), similar["similarity"], color=similar["label"].map(colours))
    bars.set(xlabel="Similarity in all", xlim=(0, 1))
    _legend(figure, {label: colours[label] for label in sorted(set(similar["label"]))})
    return figure


def plot_timeline(answers: pd.DataFrame, seconds: float, classes: Iterable[str]) -> Figure:
    """Draw one recording's answers in order. A bar's height is the answer's share of the vote."""
    figure, axis = new_figure(height=2.3)
    colours = _colours(classes)
    heights, shades = answers[SHARE].fillna(1), answers[ANSWER].map(colours).fillna(GREY)
    axis.bar(answers[START] / 60, heights, seconds / 60, align="edge", color=shades, linewidth=0.5)
    axis.set(xlabel="Minutes", ylabel="Share of the vote", ylim=(0, 1))
    _legend(figure, colours)
    return figure


def plot_by_length(scores: Mapping[str, Mapping[int, Estimate]]) -> Figure:
    """Draw each method's balanced accuracy, with its interval, against the length of a case."""
    figure, axis = new_figure(height=2.7)
    for (name, by_length), colour in zip(scores.items(), PALETTE, strict=False):
        minutes, (value, low, high) = np.array(list(by_length)) / 60, np.array(list(by_length.values())).T
        axis.plot(minutes, value, "o-", color=colour, label=name)
        axis.fill_between(minutes, low, high, color=colour, alpha=0.15, linewidth=0)
    axis.axhline(0.5, color=GREY, linestyle=":", label="Guessing")
    axis.set(xlabel="Length of a case (minutes)", ylabel="Balanced accuracy", xticks=minutes)
    axis.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def _colours(labels: Iterable[str]) -> dict[str, str]:
    return {label: PALETTE[place % len(PALETTE)] for place, label in enumerate(sorted(set(labels)))}


def _legend(figure: Figure, colours: Mapping[str, str], alpha: float = 1) -> None:
    handles = [Patch(color=colour, alpha=alpha, label=shorten(name, 40)) for name, colour in colours.items()]
    figure.legend(handles=handles, loc="outside upper right", ncols=min(max(len(handles), 1), 5))

"""Figures of an incident, and of learning from tags."""

from collections.abc import Sequence

import pandas as pd
import seaborn
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

from restudy.methods.software.incidents.monitor import Signal
from restudy.toolkit.plots import BLUE, RED, new_figure


def incident(points: pd.DataFrame, members: Sequence[Signal]) -> Figure:
    """Draw up to five streams of an incident, from a while before it, with a dot on each signal."""
    streams = list(dict.fromkeys(signal.stream for signal in members))[:5]
    figure, axes = new_figure(len(streams), height=0.9 + 0.7 * len(streams), sharex=True, squeeze=False)
    for axis, name in zip(axes[:, 0], streams, strict=True):
        own = points[points["stream"] == name]
        at = own["time"].searchsorted(members[0].time)
        axis.plot(
            *own[["time", "value"]][max(at - 400, 0) : at + 100].to_dict("list").values(),
            color=BLUE,
            linewidth=0.9,
        )
        for signal in (each for each in members if each.stream == name):
            axis.plot(signal.time, signal.value, "o", color=RED)
        axis.set_ylabel(name[-18:], rotation=0, ha="right", va="center")
    axis.xaxis.set_major_formatter(ConciseDateFormatter(AutoDateLocator()))
    return figure


def learning(curves: pd.DataFrame) -> Figure:
    """Draw accuracy on later incidents against the tags given, with bands over the trials."""
    figure, axis = new_figure(height=2.7)
    seaborn.lineplot(curves, x="tags", y="accuracy", hue="way", errorbar=("se", 2), ax=axis)
    axis.set(xlabel="Incidents tagged", ylabel="Later incidents judged rightly")
    axis.legend(title="Asked about", loc="lower right")
    return figure

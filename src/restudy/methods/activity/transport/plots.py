"""What a ride feels like to a phone, and how the choice of features and of the split moves the score."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.activity.transport.features import split_gravity
from restudy.toolkit.plots import BLUE, GREEN, GREY, ORANGE, RED, new_figure
from restudy.toolkit.signals import Motion, frequency_power


def rides(trips: Mapping[str, Motion], seconds: float = 5.0) -> Figure:
    """Draw one window of each trip: as recorded, with gravity taken out, and as a spectrum."""
    figure, axes = new_figure(len(trips), 3, height=1.35 * len(trips) + 0.7, sharex="col", sharey="col")
    for (raw, parts, spectrum), (name, trip) in zip(axes, trips.items(), strict=True):
        window = trip.samples[: round(seconds * trip.rate)].T
        times = trip.times[: window.shape[1]]
        gravity, vertical, horizontal = (part[0] for part in split_gravity([window]))
        for axis, colour in zip(window, (BLUE, ORANGE, GREEN), strict=True):
            raw.plot(times, axis, color=colour, linewidth=0.6)
        up = (vertical * gravity).sum(axis=0) / np.linalg.norm(gravity, axis=0)
        parts.plot(times, up, color=BLUE, linewidth=0.5, label="vertical")
        parts.plot(
            times, np.linalg.norm(horizontal, axis=0), color=RED, linewidth=0.6, label="horizontal (length)"
        )
        spectrum.plot(
            np.arange(len(up) // 2 + 1) / seconds, frequency_power(up) ** 0.5, color=BLUE, linewidth=0.8
        )
        raw.set_ylabel(name.title(), weight="bold")
    for axis, title in zip(
        axes[0], ("As recorded (g)", "Without gravity (g)", "Vertical shaking (g)"), strict=True
    ):
        axis.set_title(title)
    for axis, label in zip(axes[-1], ("Seconds", "Seconds", "Hertz"), strict=True):
        axis.set_xlabel(label)
    figure.legend(*axes[0, 1].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def paper_against_ours(table: pd.DataFrame) -> Figure:
    """Draw each set's F1 in the paper beside ours. Only the order within a panel can be compared."""
    figure, axes = new_figure(1, 2, sharey=True, height=2.9)
    for axis, column, title in zip(axes, ("paper", "ours"), ("In the paper", "On other riders"), strict=True):
        colours = [RED if value == table[column].max() else BLUE for value in table[column]]
        axis.scatter(table[column], table["features"], color=colours)
        axis.set(xlabel="Mean F1", title=title, xlim=table[column].median() + np.array([-0.17, 0.17]))
        axis.grid(axis="y")
    axes[0].invert_yaxis()
    return figure


def leak(table: pd.DataFrame) -> Figure:
    """Draw how far dealing windows at random lifts each score above the honest one."""
    figure, axis = new_figure(height=1.1 + 0.4 * len(table))
    axis.hlines(table["case"], table["unseen"], table["random"], color=GREY, linewidth=1)
    axis.plot(table["unseen"], table["case"], "o", color=BLUE, label="on unseen people or trips")
    axis.plot(table["random"], table["case"], "o", color=RED, label="on windows dealt at random")
    axis.set(xlabel="Mean F1", xlim=(None, 1), ylim=(len(table) - 0.5, -0.5))
    figure.legend(loc="outside upper right", ncols=2)
    return figure

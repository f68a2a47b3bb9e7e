"""Pictures of one wearer's timeline, and of what a longer look-back costs."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from restudy.methods.body.stress_cases.body import is_body_signal
from restudy.methods.body.stress_context.labels import EXERCISES, HIGH, LOW, WALKS, state_of
from restudy.methods.body.stress_context.monitor import STRESS, UNKNOWN
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, ORANGE, RED, SKY, new_figure
from restudy.toolkit.signals import Recording, resample

_STATES = {LOW: RED, HIGH: RED, WALKS: SKY, EXERCISES: BLUE}


def day(recording: Recording, table: pd.DataFrame, step: int) -> Figure:
    """Draw a wearer's signals and activity over any labels, and below them each stage's alarms."""
    names: list[str] = [name for name in ("heart rate", "skin conductance") if name in recording.channels]
    names = names or [name for name in recording.channels if is_body_signal(name)][:2]
    figure, axes = new_figure(len(names) + 2, height=4.6, sharex=True)
    unit, title = (3600, "Hours") if recording.end - recording.start > 3 * 3600 else (60, "Minutes")
    grid, spacing = np.linspace(recording.start, recording.end, 900, retstep=True)
    times = (table["time"] - recording.start) / unit
    for axis, name in zip(axes, names, strict=False):
        channel = recording.channels[name]
        axis.plot(
            (grid - recording.start) / unit,
            resample(channel, grid, 1 / float(spacing)),
            color=BLACK,
            linewidth=0.8,
        )
        axis.set_ylabel(
            name + f"\n({channel.unit})" * bool(channel.unit), rotation=0, ha="right", va="center"
        )
    axes[-2].plot(times, table["activity"], color=BLACK, linewidth=0.8)
    axes[-2].set_yticks([2, 4, 5], ["sitting", "walking", "running"])
    for start, end, label in recording.spans:
        if colour := _STATES.get(state_of(label) or 0):
            for axis in axes:
                axis.axvspan(
                    (start - recording.start) / unit,
                    (end - recording.start) / unit,
                    color=colour,
                    alpha=0.15,
                    lw=0,
                )
    stages = {
        "lab detector": (table["lab"] > 0, table["lab"].isna()),
        "after the rules": (table["corrected"] > 0, table["corrected"].isna()),
        "with context": (table["verdict"] == STRESS, table["verdict"] == UNKNOWN),
    }
    for row, masks in enumerate(stages.values()):
        for mask, colour in zip(masks, (RED, GREY), strict=True):
            axes[-1].broken_barh(
                [(t - step / unit, step / unit) for t in times[mask]],
                (row - 0.3, 0.6),
                color=colour,
                linewidth=0.3,
            )
    axes[-1].set_yticks(range(len(stages)), stages)
    axes[-1].set(
        xlabel=title, ylim=(len(stages) - 0.4, -0.6), xlim=(0, (recording.end - recording.start) / unit)
    )
    shades = {"true stress": RED, "walking": SKY, "exercise": BLUE} if recording.spans else {}
    patches = [Patch(color=colour, alpha=0.25, label=label, lw=0) for label, colour in shades.items()]
    patches += [Patch(color=RED, label="alarm"), Patch(color=GREY, label="unknown")]
    figure.legend(handles=patches, loc="outside upper center", ncols=5)
    return figure


def look_back(table: pd.DataFrame) -> Figure:
    """Draw recall, coverage and false alarms against the minutes for which exercise drops a prediction."""
    figure, axis = new_figure(height=3.0)
    for name, colour in zip(table.columns[1:], (RED, GREEN, BLUE, ORANGE), strict=True):
        axis.plot(table["minutes"], 100 * table[name], "o-", color=colour, markersize=4, label=name)
    axis.set(
        xlabel="Minutes for which hard exercise drops a prediction",
        ylabel="Per cent of windows",
        ylim=(-3, 100),
    )
    axis.legend()
    axis.grid(axis="y")
    return figure

"""A recording of acceleration above what was made of its windows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.toolkit.plots import BLUE, GREEN, GREY, ORANGE, RED, new_figure
from restudy.toolkit.signals.motion import Motion


def plot_labelled(motion: Motion, windows: pd.DataFrame, column: str, classes: Sequence[str]) -> Figure:
    """Draw the three axes, and below them each window's predicted ``column`` over any true ``label``."""
    own = windows[windows["recording"] == motion.name]
    classes = [*classes, *sorted(set(own["label"]) - {"", *classes})]
    rows = 0.3 + 0.19 * min(len(classes), 30)
    figure, (above, below) = new_figure(2, sharex=True, height=2.0 + rows, height_ratios=[1.2, rows])
    step = len(motion.times) // 6000 + 1
    for axis, name, colour in zip(motion.samples.T, "xyz", (BLUE, ORANGE, GREEN), strict=True):
        above.plot(motion.times[::step], axis[::step], color=colour, linewidth=0.6, label=name)
    above.set(ylabel="Acceleration (g)")
    middles = (own["start"] + own["end"]).to_numpy() / 2 - motion.origin
    true, said = (pd.Index(classes).get_indexer(own[name]) for name in ("label", column))
    if (true >= 0).any():
        below.plot(
            middles[true >= 0], true[true >= 0], "s", color=GREY, alpha=0.25, ms=9, mew=0, label="true"
        )
    wrong = (true >= 0) & (true != said)
    for chosen, colour, name in ((~wrong, BLUE, "predicted"), (wrong, RED, "wrong")):
        if chosen.any():
            below.plot(middles[chosen], said[chosen], "o", color=colour, ms=3, label=name)
    below.set_yticks(np.arange(len(classes)), [name[:30] for name in classes])
    below.set(xlabel="Seconds", ylim=(len(classes) - 0.4, -0.6))
    below.grid(axis="y")
    figure.legend(loc="outside upper right", ncols=6, handletextpad=0.3, columnspacing=1)
    return figure

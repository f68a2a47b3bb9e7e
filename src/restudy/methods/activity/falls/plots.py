"""The watch at work, and what each detector pays for the falls that it catches."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.toolkit.intervals import share_interval
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, ORANGE, RED, new_figure
from restudy.toolkit.signals import Motion

_MARKS = {"alarm": ("v", RED), "warning": ("v", ORANGE), "cleared": ("o", GREEN), "cancelled": ("X", BLACK)}
_COLOURS = {"Impact alone": GREY, "Three-phase rule": BLUE, "Random forest": RED}


def watch_at_work(motion: Motion, timelines: dict[str, pd.DataFrame]) -> Figure:
    """Draw a recording's acceleration above the events of each timeline."""
    figure, (above, below) = new_figure(
        2, sharex=True, height=3.6, height_ratios=[2, 0.45 * len(timelines) + 0.2]
    )
    length = np.linalg.norm(motion.samples, axis=1)
    firsts = np.arange(0, len(length), len(length) // 3000 + 1)
    minutes, broken = motion.times[firsts] / 60, np.diff(motion.times[firsts], append=np.inf)
    ends = (extreme.reduceat(length, firsts) for extreme in (np.minimum, np.maximum))
    above.fill_between(minutes, *ends, where=broken < 3 * np.median(broken) + 1, color=BLUE, linewidth=0.7)
    above.set(ylabel="Acceleration (g)", ylim=(0, None))
    for kind, (marker, colour) in _MARKS.items():
        for row, events in enumerate(timelines.values()):
            own = events[(events["recording"] == motion.name) & (events["kind"] == kind)]
            times = (own["time"] - motion.origin) / 60
            below.plot(times, [row] * len(own), marker, color=colour, label=None if row else kind)
            for time, cause in (
                zip(times, own["cause"], strict=True) if kind == "alarm" and len(own) < 12 else ()
            ):
                below.annotate(cause, (time, row), (0, 5), textcoords="offset points", size=8, ha="center")
    below.set_yticks(range(len(timelines)), list(timelines))
    below.set(xlabel="Minutes", ylim=(len(timelines) - 0.5, -0.9))
    below.grid(axis="y")
    figure.legend(loc="outside upper right", ncols=4, handletextpad=0)
    return figure


def trade_off(table: pd.DataFrame) -> Figure:
    """Draw the falls caught against the false alarms, as each detector is made more sensitive."""
    figure, axis = new_figure()
    for method, rows in table.groupby("method", sort=False):
        axis.plot(
            rows["false_alarms_an_hour"], 100 * rows["caught"], "o-", color=_COLOURS[method], label=method
        )
    axis.set(xlabel="False alarms an hour", ylabel="Falls caught (%)", ylim=(None, 102))
    axis.grid()
    axis.legend(loc="lower right")
    return figure


def alarms_by_activity(table: pd.DataFrame) -> Figure:
    """Draw the share of each activity's recordings that raised a false alarm."""
    table = table.sort_values(["Impact alone", "activity"]).tail(25)
    figure, axis = new_figure(height=1.2 + 0.27 * len(table))
    for shift, (method, colour) in zip((0.26, 0, -0.26), _COLOURS.items(), strict=True):
        axis.barh(np.arange(len(table)) + shift, 100 * table[method], 0.26, color=colour, label=method, lw=0)
        counts = zip((table[method] * table["clips"]).round().astype(int), table["clips"], strict=True)
        _, low, high = 100 * np.array([share_interval(*count) for count in counts]).T
        axis.hlines(np.arange(len(table)) + shift, low, high, color=colour, linewidth=0.7, alpha=0.6)
    axis.set_yticks(range(len(table)), table["activity"])
    axis.set(xlabel="Recordings with a false alarm (%)", xlim=(0, 100))
    axis.legend(loc="lower right")
    return figure

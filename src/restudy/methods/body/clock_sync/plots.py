"""Pictures of the floor under the arrivals, of peaks before and after, and of the choice of block."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.body.clock_sync.evaluation import peak_places
from restudy.methods.body.clock_sync.timing import TITLES, Timing, synchronise
from restudy.toolkit.plots import BLACK, BLUE, GREY, PALETTE, RED, new_figure

_COLOURS = {"least-squares": GREY, "paper": BLUE, "envelope": RED}


def floor(timing: Timing, *, block: float, refits: int) -> Figure:
    """Draw how late a sensor's first packets were beside a steady clock, and each method's line."""
    packets = timing.packets
    shown = slice(0, min(packets.runs[0].stop, 2500))
    counters, times = packets.counters[shown], timing.times[shown, -1]
    steady, seconds = np.interp(counters, counters[[0, -1]], times[[0, -1]]), times - times[0]
    late = 1000 * (packets.arrivals[shown] - steady)
    figure, axis = new_figure(height=3.4)
    axis.plot(
        seconds, late, ".", color=BLACK, alpha=0.35, markersize=3, markeredgewidth=0, label="A packet arrives"
    )
    lowest = late.min()
    for method, colour in _COLOURS.items():
        line = 1000 * (synchronise(packets, method, block=block, refits=refits).times[shown, -1] - steady)
        axis.plot(
            seconds,
            line,
            color=colour,
            label=TITLES[method],
            linestyle="--" if method == "paper" else "-",
            zorder=2 + (method == "paper"),
        )
        lowest = min(lowest, line.min())
    height = 1.7 * (np.quantile(late, 0.85) - lowest) + 0.01
    axis.set(
        xlabel="Seconds",
        ylabel="Later than a steady clock (ms)",
        ylim=(lowest - 0.08 * height, lowest + height),
    )
    figure.legend(loc="outside upper center", ncols=4, markerscale=3)
    return figure


def peaks(timings: Sequence[Timing]) -> Figure:
    """Draw one peak as each sensor saw it, by arrival times and by the corrected ones."""
    places = peak_places(timings[0].packets)
    moment = timings[0].times.ravel()[int(places[places.size // 2])]
    figure, axes = new_figure(1, 2, height=2.8, sharex=True, sharey=True)
    for timing, colour in zip(timings, PALETTE, strict=False):
        near, values = np.abs(timing.times - moment) < 0.15, next(iter(timing.packets.channels.values()))
        for axis, times in zip(
            axes, (synchronise(timing.packets, "arrival").times, timing.times), strict=True
        ):
            axis.plot(
                1000 * (times[near] - moment),
                values[near],
                ".-",
                color=colour,
                linewidth=1,
                label=timing.packets.name,
            )
    for axis, title in zip(axes, ("By arrival times", "Synchronised"), strict=True):
        axis.set(title=title, xlabel="Milliseconds", xlim=(-70, 110))
    axes[0].set_ylabel("Signal")
    axes[1].legend(title="Sensor")
    return figure


def blocks(table: pd.DataFrame) -> Figure:
    """Draw the difference between peaks against the block length, for each size of wander."""
    wanders = table.groupby("wander")
    figure, axes = new_figure(1, len(wanders), height=2.9, sharey=True)
    for axis, (wander, rows) in zip(axes, wanders, strict=True):
        for method in ("paper", "envelope"):
            axis.loglog(
                rows["block"],
                rows[TITLES[method]],
                "o-",
                color=_COLOURS[method],
                label=TITLES[method],
                markersize=4,
            )
        axis.set_xticks(rows["block"], map(str, rows["block"]))
        axis.set_yticks([0.1, 0.3, 1, 3, 10], ["0.1", "0.3", "1", "3", "10"])
        axis.minorticks_off()
        axis.set(title=f"Rate swings by {wander} ppm" if wander else "Steady rate", xlabel="Block (s)")
        axis.grid(axis="y")
    axes[0].set_ylabel("Peaks apart (ms)")
    axes[0].legend()
    return figure

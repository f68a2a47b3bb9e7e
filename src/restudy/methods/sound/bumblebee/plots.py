"""Pictures of buzzes, of the votes on them, and of a day's traffic."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from numpy.typing import NDArray

from restudy.methods.sound.bumblebee.envelope import STEPS_A_SECOND, direction, envelope, find_drop
from restudy.methods.sound.bumblebee.harmonics import RATE
from restudy.methods.sound.bumblebee.simulator import Day
from restudy.toolkit.audio import power_spectrogram
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, ORANGE, RED, new_figure

_TESTS = (
    "Loud",
    "Few peaks at f",
    "f over below",
    "f over above",
    "Few peaks at 2f",
    "2f over below",
    "2f over above",
)


def method_at_work(day: Day, segments: pd.DataFrame, passed: pd.DataFrame, votes: int) -> Figure:
    """Draw the spectrogram of some consecutive segments, above the tests that each one ``passed``."""
    figure, (above, below) = new_figure(2, height=4.8, sharex=True, height_ratios=[5, 4])
    edges = np.append(segments["start"], segments["end"].iloc[-1])
    sound, start = day.between(edges[0], edges[-1]), edges[0]
    decibels = 10 * np.log10(power_spectrogram(sound, 1024, 125, slice(206)).T + 1e-12)
    extent = (0.128, sound.size / RATE - 0.128, 0, 800)
    above.imshow(decibels - decibels.max(), "magma", aspect="auto", origin="lower", extent=extent, vmin=-50)
    above.set_ylabel("Frequency (Hz)")
    for event in pd.concat([day.buzzes, day.intruders.assign(kind="intruder")]).itertuples():
        if edges[0] < (middle := (event.start + event.end) / 2) < edges[-1]:
            above.text(middle - start, 820, event.kind, ha="center", weight="bold")
    colours = ListedColormap(["#EEF0F2", GREEN])
    below.pcolormesh(edges - start, np.arange(8), passed.T, cmap=colours, vmin=0, vmax=1, edgecolor="white")
    for middle, count in zip((edges[:-1] + edges[1:]) / 2 - start, passed.sum(axis=1), strict=True):
        style = {"weight": "bold", "color": RED} if count >= votes else {"color": GREY}
        below.text(
            middle, 7.7, f"{count}: a bee" if count >= votes else count, ha="center", va="center", **style
        )
    below.set_yticks([*np.arange(7) + 0.5, 7.7], [*_TESTS, "Votes"])
    below.set(ylim=(8.3, 0), xlim=(0, edges[-1] - start), xlabel="Time (s)")
    return figure


def coming_and_going(sounds: Mapping[str, NDArray], wingbeat: float) -> Figure:
    """Draw each buzz's envelope, with its drop and the second on either side."""
    figure, axes = new_figure(1, len(sounds), height=2.4, sharey=True)
    for axis, (title, sound) in zip(axes, sounds.items(), strict=True):
        amplitudes = envelope(sound, wingbeat)
        time, drop = np.arange(amplitudes.size) / STEPS_A_SECOND, find_drop(amplitudes) / STEPS_A_SECOND
        shape = amplitudes / amplitudes.max()
        axis.plot(time, shape, color=BLACK, linewidth=1)
        for middle, colour in ((drop - 0.5, BLUE), (drop + 0.5, ORANGE)):
            axis.fill_between(
                time, shape, where=abs(time - middle) < 0.5, color=colour, alpha=0.5, linewidth=0
            )
        axis.axvline(drop, color=RED, linestyle=":")
        axis.set(
            title=f"{title.capitalize()}, heard as: {direction(amplitudes)}",
            xlabel="Time (s)",
            ylim=(0, 1.05),
        )
    axes[0].set_ylabel("Amplitude")
    return figure


def traffic(counts: pd.DataFrame, hours: float) -> Figure:
    """Draw the arrivals and departures in each bin of ``hours``. Short bins are labelled in minutes."""
    figure, axis = new_figure(height=2.6)
    scale = 1 if hours >= 1 else 60
    starts = counts["hour"] - (0 if hours >= 1 else counts["hour"].iloc[0])
    for place, way, colour in ((0.3, "departures", ORANGE), (0.7, "arrivals", BLUE)):
        axis.bar(scale * (starts + place * hours), counts[way], 0.38 * scale * hours, color=colour, label=way)
    axis.set(xlabel="Hour" if hours >= 1 else "Minutes", ylabel="Buzzes", ylim=(0, None))
    axis.yaxis.get_major_locator().set_params(integer=True)
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def curves(by_votes: pd.DataFrame, by_level: pd.DataFrame) -> Figure:
    """Draw scores against the votes asked for, and each method's F1 against the buzzes' level."""
    figure, axes = new_figure(1, 2, height=3.8, sharey=True)
    for axis, table, label in zip(
        axes, (by_votes, by_level), ("Votes needed, of seven", "Buzz above background (dB)"), strict=True
    ):
        x, *names = table
        for name in names:
            axis.plot(table[x], table[name], "o-", label=name, markersize=4)
        axis.set(xlabel=label, xticks=table[x], ylim=(0, 1.03))
        axis.legend(loc="upper center", bbox_to_anchor=(0.5, -0.25), ncols=2, fontsize=7)
        axis.grid(axis="y")
    axes[0].set(title="The paper's method", ylabel="Score")
    axes[1].set_title("F1 of each method")
    return figure

"""Pictures of voices, and of what making the model smaller costs."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from restudy.methods.sound.speech_emotion.voice import RATE
from restudy.toolkit import audio
from restudy.toolkit.plots import BLUE, GREY, RED, new_figure


def voices(sounds: Mapping[str, NDArray]) -> Figure:
    """Draw each utterance's spectrogram above its pitch."""
    figure, axes = new_figure(
        2, len(sounds), height=3.9, sharex="col", sharey="row", height_ratios=[3, 2], squeeze=False
    )
    for (above, below), (title, sound) in zip(axes.T, sounds.items(), strict=True):
        decibels = 10 * np.log10(audio.power_spectrogram(sound, 512, 80, slice(161)).T + 1e-12)
        extent = (0, sound.size / RATE, 0, 5)
        above.imshow(
            decibels - decibels.max(), "magma", aspect="auto", origin="lower", extent=extent, vmin=-65
        )
        above.set_title(title.capitalize())
        hertz = audio.track_pitch(sound, RATE).hertz
        below.plot(np.arange(hertz.size) / 100 + 0.024, hertz, ".", color=BLUE, markersize=3)
        below.set_xlabel("Time (s)")
        below.grid(axis="y")
    axes[0, 0].set_ylabel("Frequency (kHz)")
    axes[1, 0].set_ylabel("Pitch (Hz)")
    return figure


def shrinking(selection: pd.DataFrame, pruning: pd.DataFrame) -> Figure:
    """Draw accuracy against features kept and units pruned, from ``x``, ``value``, ``low`` and ``high``."""
    figure, (left, right) = new_figure(1, 2, height=3, sharey=True)
    for axis, table, colour, whole in ((left, selection, BLUE, -1), (right, pruning, RED, 0)):
        axis.fill_between(table["x"], table["low"], table["high"], color=colour, alpha=0.15, linewidth=0)
        axis.plot(table["x"], table["value"], "o-", color=colour)
        axis.axhline(table["value"].iloc[whole], color=GREY, linestyle=":")
    left.set(title="Logistic regression", xlabel="Features kept", ylabel="Accuracy on unheard speakers")
    left.set(xscale="log", ylim=(0, 1))
    left.set_xticks(selection["x"], [f"{count:.0f}" for count in selection["x"]])
    left.minorticks_off()
    right.set(title="The paper's network", xlabel="Hidden units pruned")
    right.set_xticks(pruning["x"], [f"{share:.0%}" for share in pruning["x"]])
    return figure

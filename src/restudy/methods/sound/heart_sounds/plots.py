"""Pictures of heart sounds, and of what the models make of them."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from restudy.methods.sound.heart_sounds.segments import RATE, describe_recording, low_pass
from restudy.toolkit import audio
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, RED, new_figure


def method_at_work(sounds: Mapping[str, NDArray], *, seconds: float = 4) -> Figure:
    """Draw the start of each recording as a wave and as a spectrogram, with the segments that are kept."""
    figure, axes = new_figure(2, len(sounds), height=4.2, sharex=True, sharey="row", squeeze=False)
    for (above, below), (title, sound) in zip(axes.T, sounds.items(), strict=True):
        wave = low_pass(sound[: round(seconds * RATE)])
        above.plot(np.arange(wave.size) / RATE, wave / abs(wave).max(), color=BLACK, linewidth=0.5)
        kept = describe_recording(sound).starts
        for start in np.arange(0, seconds, 0.5):
            height, colour = -1.2 - 0.16 * (start % 1 > 0), GREEN if start in kept else "#D5D8DC"
            above.plot(
                [start + 0.04, start + 0.96], [height] * 2, color=colour, linewidth=4, solid_capstyle="butt"
            )
        above.set(title=title, xlim=(0, seconds), yticks=[-1, 0, 1])
        decibels = 10 * np.log10(audio.power_spectrogram(wave, 256, 16, slice(33)).T + 1e-12)
        extent = (128 / RATE, (wave.size - 128) / RATE, 0, 500)
        style = {"cmap": "magma", "origin": "lower", "aspect": "auto", "interpolation": "bilinear"}
        below.imshow(decibels - decibels.max(), extent=extent, vmin=-45, **style)
        below.set_xlabel("Time (s)")
    axes[0, 0].set_ylabel("Amplitude")
    axes[1, 0].set_ylabel("Frequency (Hz)")
    return figure


def chances_by_label(ill: pd.Series, chances: pd.Series) -> Figure:
    """Draw how the probabilities of illness are spread, for healthy and for ill hearts."""
    figure, axes = new_figure(2, height=2.8, sharex=True, sharey=True)
    for axis, rows, name, colour in zip(axes, (~ill, ill), ("Healthy", "Ill"), (BLUE, RED), strict=True):
        axis.hist(chances[rows], np.linspace(0, 1, 21), color=colour)
        axis.axvline(0.5, color=GREY, linestyle=":")
        axis.set(title=name, ylabel="Recordings", xlim=(0, 1))
        axis.yaxis.get_major_locator().set_params(integer=True)
    axes[1].set_xlabel("Probability of illness, from a stack that never heard the person")
    return figure

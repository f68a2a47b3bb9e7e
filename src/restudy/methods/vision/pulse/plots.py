"""Faces, waves and errors. The only face that is ever shown is a drawn one."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import seaborn
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from restudy.methods.vision.pulse.evaluation import SHUFFLED
from restudy.methods.vision.pulse.face import find_face
from restudy.methods.vision.pulse.rates import RATES, count_beats, heart_rate, spectra
from restudy.methods.vision.pulse.reader import Recording
from restudy.methods.vision.pulse.simulator import Sitter
from restudy.methods.vision.pulse.skin import Skin
from restudy.methods.vision.pulse.traces import RATE
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, RED, SEQUENTIAL, YELLOW, new_figure
from restudy.toolkit.video import Picture, Video

_SHOWN = slice(2 * RATE, 10 * RATE)


def blush(sitter: Sitter, *, gain: float) -> list[Picture]:
    """Return frames of a drawn person, beside the same with the pulse multiplied by ``gain``."""
    times = np.arange(5 * RATE) / RATE
    films = (who.frames(times, 320) for who in (sitter, replace(sitter, depth=gain * sitter.depth)))
    return [np.hstack([plain, strong]) for (_, plain), (_, strong) in zip(*films, strict=True)]


def at_work(drawn: Video, recording: Recording, *, skin: str) -> Figure:
    """Show a drawn face with its box and skin, the skin's colours, and the wave that they hold."""
    figure, axes = new_figure(1, 3, height=2.6, width_ratios=[1.15, 1, 1])
    frame = next(drawn.frames())
    axes[0].imshow(frame.rgb())
    if box := find_face(frame.ycbcr()[0]):
        face = box.cut(frame.ycbcr())
        x, y = (start + np.arange(0, box.side, 2) for start in box[:2])
        axes[0].contour(x, y, Skin(face, skin).mask(face), [0.5], colors="white", linewidths=0.9)
        axes[0].add_patch(Rectangle(box[:2], box.side, box.side, fill=False, color=YELLOW, linewidth=1.5))
    axes[0].set(title="1. Find the skin")
    axes[0].set_axis_off()
    times, colour = np.arange(_SHOWN.start, _SHOWN.stop) / RATE, recording.traces.colour[_SHOWN]
    axes[1].set_prop_cycle(color=[RED, GREEN, BLUE])
    axes[1].plot(times, 100 * (colour / colour.mean(axis=0) - 1), linewidth=1)
    axes[1].set(title="2. Average its colours", xlabel="time (s)", ylabel="change (%)")
    axes[2].plot(times, recording.waves["POS"][_SHOWN], color=BLACK, linewidth=1)
    axes[2].set(title="3. Cancel the light", xlabel="time (s)", ylabel="pulse wave", yticks=[])
    return figure


def waves(recording: Recording) -> Figure:
    """Draw eight seconds of each method's wave, under the finger's if there is one."""
    shown = {} if recording.finger is None else {"Finger": recording.finger}
    shown |= {method: wave for method, wave in recording.waves.items() if method != SHUFFLED}
    first = np.isfinite(next(iter(shown.values()))).argmax()
    samples = first + np.arange(_SHOWN.start, _SHOWN.stop - 2)
    figure, axis = new_figure(height=0.8 + 0.42 * len(shown))
    for row, (method, wave) in enumerate(shown.items()):
        scaled = wave[samples] / (2.2 * np.nanmax(abs(wave[samples]), initial=1e-9))
        axis.plot(samples / RATE, scaled - row, color=RED if method == "Finger" else BLUE, linewidth=1.1)
    axis.set_yticks(-np.arange(len(shown)), list(shown))
    axis.set(xlabel="time (s)")
    return figure


def rate_through_time(recording: Recording, method: str) -> Figure:
    """Draw where the wave's power lies at each second, with the rate that is read from it."""
    times, shares = spectra(recording.waves[method])
    seconds = np.arange(times[0], times[-1] + 1)
    figure, axis = new_figure(height=2.7)
    extent = (times[0] - 0.5, times[-1] + 0.5, RATES[0], RATES[-1])
    image = pd.DataFrame(shares, times).reindex(seconds).T
    axis.imshow(image, aspect="auto", origin="lower", extent=extent, cmap=SEQUENTIAL)
    axis.plot(times, heart_rate(recording.waves[method]).rates, ".", color="white", mec=RED, label=method)
    if recording.finger is not None:
        axis.axhline(count_beats(recording.finger), color=GREY, linestyle="--", label="finger's mean")
    axis.set(xlabel="time (s)", ylabel="beats a minute")
    axis.legend(loc="upper right", ncols=2)
    return figure


def errors_by_person(panels: Mapping[str, pd.DataFrame]) -> Figure:
    """Draw tables of errors, each with a row for a person and a column for a method."""
    figure, axes = new_figure(1, len(panels), height=3.6, sharey=True)
    for axis, (title, errors) in zip(axes, panels.items(), strict=True):
        table = errors.set_axis(range(1, len(errors) + 1)).T.assign(mean=errors.mean())
        style = {"cmap": SEQUENTIAL, "vmin": 0, "vmax": 50, "cbar": False, "linewidths": 1}
        seaborn.heatmap(table, annot=True, fmt=".0f", ax=axis, **style)
        axis.set(title=title, xlabel="person", ylabel="")
        axis.tick_params(length=0, labelrotation=0)
    return figure

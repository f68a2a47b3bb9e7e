"""A jump as one picture, its frames around the landing, and the errors of umpires and rules."""

from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.vision.motion import Homography
from restudy.methods.vision.motion.plots import show_frame
from restudy.methods.vision.ski_jump.landings import Landing, along_and_above
from restudy.methods.vision.ski_jump.umpires import STEP, Audit, to_half_metre
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, RED, new_figure
from restudy.toolkit.video import Picture, Video

_SHOWN_SIDE = 1280
_EXPOSURES = 9
_CLIP_FRAMES = 120
_MAX_GRID_LINES = 120


def strobe(video: Video, landing: Landing, ground: Homography | None) -> Figure:
    """Show the whole jump in one frame, on pixel axes, with the feet's path and the grid of distances."""
    flight, scale = landing.flight, video.reduced(_SHOWN_SIDE)[0] / video.size[0]
    picture = next(video.frames(longest=_SHOWN_SIDE, start=_nearest_time(landing))).rgb().copy()
    gap = np.ptp(flight.times) / _EXPOSURES
    for frame in video.frames(longest=_SHOWN_SIDE, start=flight.times[0], stop=flight.times[-1], gap=gap):
        row = abs(flight.times - frame.time).argmin()
        if abs(flight.times[row] - frame.time) < 1e-6 and abs(frame.time - landing.time) > 0.8 * gap:
            left, top, right, bottom = (flight.boxes[row] * scale).round().astype(int)
            picture[top:bottom, left:right] = frame.rgb()[top:bottom, left:right]
    figure, axis = new_figure(height=1.1 + min(5.5, 6.8 * video.size[1] / video.size[0]))
    show_frame(axis, picture, video.size, ruler=True)
    if ground:
        _draw_grid(axis, ground, numbered=True)
    axis.plot(*flight.feet.T, ".", color=GREEN, markersize=3, label="the feet in each frame")
    axis.plot(*landing.place, "X", color=RED, markeredgecolor="white", markersize=9, label="the landing")
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def slow_motion(video: Video, landing: Landing) -> list[Picture]:
    """Return the frames of a flight, with a box that turns from white to red at the landing."""
    flight, scale, pictures = landing.flight, video.reduced(640)[0] / video.size[0], []
    gap = np.ptp(flight.times) / _CLIP_FRAMES
    for frame in video.frames(longest=640, start=flight.times[0], stop=flight.times[-1], gap=gap):
        box = [round(scale * np.interp(frame.time, flight.times, edge)) for edge in flight.boxes.T]
        colour = (213, 60, 0) if frame.time >= landing.time else (255, 255, 255)
        pictures.append(frame.rgb().copy())
        cv2.rectangle(pictures[-1], box[:2], box[2:], colour, 2)
    return pictures


def neighbours(video: Video, landing: Landing, ground: Homography | None) -> Figure:
    """Show the landing frame between the two before and the two after it, for a person to confirm."""
    flight, time = landing.flight, _nearest_time(landing)
    step = np.median(np.diff(flight.times))
    frames = list(video.frames(longest=_SHOWN_SIDE, start=max(0, time - 4 * step), stop=time + 4 * step))
    middle = int(np.argmin([abs(frame.time - landing.time) for frame in frames]))
    half = max(np.median(flight.boxes[:, 2:] - flight.boxes[:, :2], axis=0).max(), max(video.size) / 16)
    x, y = landing.place
    figure, axes = new_figure(1, 5, height=1.85)
    for lag, axis in enumerate(axes, -2):
        axis.set_axis_off()
        if 0 <= middle + lag < len(frames):
            show_frame(axis, frames[middle + lag].rgb(), video.size)
            if ground:
                _draw_grid(axis, ground, numbered=False)
            axis.plot(x, y, "+", color=RED)
            axis.set(xlim=(x - half, x + half), ylim=(y + 0.7 * half, y - 1.3 * half))
            axis.set_title(f"frame {landing.frame + lag}", color=BLACK if lag else RED, size="medium")
    return figure


def path(landing: Landing) -> Figure:
    """Draw the feet's height against time, with the slope taken out so that the break shows."""
    figure, axis = new_figure(height=2.3)
    height = along_and_above(landing.flight.feet)[1]
    axis.plot(landing.flight.times, height - height[0], "o", color=GREEN, markersize=3.5)
    axis.axvline(landing.time, color=RED, label="the break")
    axis.set(xlabel="time (s)", ylabel="height (pixels)")
    axis.legend()
    return figure


def differences(result: Audit) -> Figure:
    """Draw how many jumps had each difference between umpires and video."""
    figure, axis = new_figure(height=2.5)
    metres, jumps = np.unique(to_half_metre(result.differences), return_counts=True)
    axis.bar_label(axis.bar(metres, jumps, 0.8 * STEP, color=[GREEN if gap == 0 else BLUE for gap in metres]))
    axis.set(xlabel="umpires' distance less the video's (m)", ylabel="jumps")
    axis.margins(y=0.12)
    return figure


def errors(panels: Mapping[str, Any]) -> Figure:
    """Draw a dot for each jump's error, by condition, over a band of half a metre either way."""
    widths = [len(conditions) + 0.5 for conditions in panels.values()]
    figure, axes = new_figure(1, len(panels), height=2.9, sharey=True, squeeze=False, width_ratios=widths)
    for axis, (title, conditions) in zip(axes[0], panels.items(), strict=True):
        axis.axhspan(-STEP, STEP, color=GREY, alpha=0.2, linewidth=0)
        names = []
        for place, (name, values) in enumerate(conditions.items()):
            found = pd.Series(values)
            axis.plot(place + np.linspace(-0.2, 0.2, len(found)), found, "o", color=BLUE, markersize=3.5)
            names.append(f"{name}\n({found.isna().sum()} refused)" if found.hasnans else name)
        axis.set_xticks(range(len(names)), names)
        axis.set(title=title, xlim=(-0.5, len(names) - 0.5))
    axes[0, 0].set_ylabel("measured less true (m)")
    return figure


def _nearest_time(landing: Landing) -> float:
    return landing.flight.times[abs(landing.flight.times - landing.time).argmin()]


def _draw_grid(axis: Any, ground: Homography, *, numbered: bool) -> None:
    (first, left), (last, right) = ground.metres.min(axis=0), ground.metres.max(axis=0)
    for along in np.arange(np.ceil(first), last + 1e-9, STEP)[:_MAX_GRID_LINES]:
        ends = ground.to_pixels([[along, left], [along, right]])
        axis.plot(*ends.T, color=BLACK, linewidth=0.3 if along % 1 else 0.7, alpha=0.5)
        if numbered and along % 2 == 0:
            lower = ends[ends[:, 1].argmax()]
            axis.annotate(
                f"{along:.0f} m", lower, (-2, -3), textcoords="offset points", ha="right", va="top", size=8
            )

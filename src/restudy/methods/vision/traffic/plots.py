"""Frames with their tracks drawn in, and charts of counts, speeds and queues."""

from collections.abc import Sequence

import cv2
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from restudy.methods.vision.motion import Homography
from restudy.methods.vision.motion.plots import show_frame
from restudy.methods.vision.traffic.following import WORKING_SIDE, Traffic, empty_road
from restudy.toolkit.plots import BLUE, GREY, PINK, RED, SKY, YELLOW, new_figure
from restudy.toolkit.video import Picture, Video

CLIP_RATE = 10
_CLIP_SECONDS = 24
_SHOWN_SIDE = 640
_MAX_TRACKS = 200


def busiest_moment(traffic: Traffic, crossings: pd.DataFrame) -> float:
    """Return the time of the crossing that has most vehicles in view."""
    spans = np.array([track.times[[0, -1]] for track in traffic.tracks]).reshape(-1, 2)
    in_view = [((spans[:, 0] <= time) & (time <= spans[:, 1])).sum() for time in crossings["time"]]
    return float(crossings["time"].iloc[np.argmax(in_view)]) if in_view else 0.0


def steps(video: Video, traffic: Traffic, time: float, *, contrast: float) -> Figure:
    """Show one frame at each step from picture to tracks."""
    frame = next(video.frames(longest=WORKING_SIDE, start=time))
    background = empty_road(video, contrast)
    mask = background.subtract(frame.time, frame.rgb())
    figure, axes = new_figure(2, 2, height=0.7 + 7.3 * video.size[1] / video.size[0])
    titles = ("1. A frame", "2. The empty road", "3. Where they differ", "4. Boxes, joined into tracks")
    pictures = (frame.rgb(), background.picture, np.dstack([mask] * 3), frame.rgb())
    for axis, title, picture in zip(axes.flat, titles, pictures, strict=True):
        show_frame(axis, picture, video.size)
        axis.set_title(title)
    for number, box in _boxes_at(traffic, frame.time).items():
        track = traffic.tracks[number]
        axes[1, 1].add_patch(Rectangle((box[0], box[1]), *(box[2:] - box[:2]), fill=False, color=YELLOW))
        axes[1, 1].plot(*track.centres[track.times <= frame.time].T, ".", color=YELLOW, markersize=2)
    return figure


def layout(
    traffic: Traffic,
    time: float,
    line: Sequence[float],
    stop_line: Sequence[float],
    ground: Homography | None,
) -> Figure:
    """Show a frame on pixel axes, with the tracks, the lines and the marks."""
    figure, axis = new_figure(height=1.1 + min(5.5, 6.8 * traffic.size[1] / traffic.size[0]))
    picture = np.full((2, 2, 3), 90, np.uint8)
    if traffic.video:
        picture = next(traffic.video.frames(longest=2 * _SHOWN_SIDE, start=time)).rgb()
    show_frame(axis, picture, traffic.size, ruler=True)
    for number, track in enumerate(traffic.tracks[:_MAX_TRACKS]):
        axis.plot(*track.centres.T, color=SKY, linewidth=0.8, alpha=0.7, label="" if number else "tracks")
    for ends, colour, label in ((line, YELLOW, "counting line"), (stop_line, RED, "stop line")):
        if ends:
            axis.plot(ends[::2], ends[1::2], color=colour, linewidth=2.5, label=label)
    if ground:
        axis.plot(*ground.pixels.T, "o", color=PINK, markeredgecolor="white", label="marks")
    figure.legend(loc="outside upper right", ncols=4)
    return figure


def annotated(
    video: Video, traffic: Traffic, line: Sequence[float], crossings: pd.DataFrame, around: float
) -> list[Picture]:
    """Return some seconds of video with the line, the tally, and boxes that turn green once counted."""
    start = max(0, min(around - _CLIP_SECONDS / 2, traffic.seconds - _CLIP_SECONDS))
    scale = video.reduced(_SHOWN_SIDE)[0] / video.size[0]
    pictures: list[Picture] = []
    ends = (np.reshape(line, (2, 2)) * scale).astype(int).tolist()
    for frame in video.frames(longest=_SHOWN_SIDE, start=start, stop=start + _CLIP_SECONDS):
        due = int((frame.time - start) * CLIP_RATE + 1.001) - len(pictures)
        if due < 1:
            continue
        picture, passed = frame.rgb().copy(), crossings[crossings["time"] <= frame.time]
        cv2.line(picture, ends[0], ends[1], (240, 228, 66), 2, cv2.LINE_AA)
        for number, box in _boxes_at(traffic, frame.time).items():
            colour = (60, 255, 150) if number in passed["track"].to_numpy() else (255, 255, 255)
            corners = (box * scale).astype(int).tolist()
            cv2.rectangle(picture, corners[:2], corners[2:], colour, 2)
        tally = "   ".join(
            f"{way} {count}" for way, count in passed["direction"].value_counts(sort=False).items()
        )
        cv2.rectangle(picture, (0, 0), (16 + 11 * len(tally), 28), (30, 30, 30), cv2.FILLED)
        cv2.putText(picture, tally, (8, 20), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (255, 255, 255), 1, cv2.LINE_AA)
        pictures += [picture] * due
    return pictures


def flow(crossings: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    """Draw the counts of each interval, and each vehicle's speed."""
    figure, (left, right) = new_figure(1, 2, height=2.7, sharex=True)
    speed, below = crossings.columns[-1], 0
    for direction, colour in zip(crossings["direction"].cat.categories, (BLUE, RED), strict=True):
        edges, top = [*counts["start"], counts["end"].iloc[-1]], below + counts[direction].to_numpy()
        left.stairs(top, edges, baseline=below, fill=True, color=colour, label=direction)
        these, below = crossings[crossings["direction"] == direction], top
        right.plot(these["time"], these[speed], "o", color=colour, markersize=4)
    left.set(xlabel="time (s)", ylabel="vehicles in the interval")
    left.locator_params(axis="y", integer=True)
    right.set(xlabel="time (s)", ylabel="speed (km/h)" if speed == "speed_kmh" else "speed (pixels a second)")
    right.set_ylim(0, 1.15 * max(crossings[speed].max(), 1))
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def queue(measured: pd.DataFrame, true: NDArray | None = None) -> Figure:
    """Draw the number of waiting vehicles through time."""
    figure, axis = new_figure(height=2.2)
    if true is not None:
        axis.fill_between(np.arange(len(true)), true, step="mid", color=GREY, alpha=0.35, label="true", lw=0)
    axis.step(measured["time"], measured["vehicles"], where="mid", color=RED, label="from the video")
    axis.set(xlabel="time (s)", ylabel="vehicles waiting")
    axis.locator_params(axis="y", integer=True)
    axis.legend()
    return figure


def heights(trials: pd.DataFrame, pictures: Sequence[Picture]) -> Figure:
    """Show the same moment from each height, over what was counted from there."""
    figure, axes = new_figure(2, 2, height=3.9)
    for axis, trial, picture in zip(axes.flat, trials.to_dict("records"), pictures, strict=True):
        show_frame(axis, picture, (picture.shape[1], picture.shape[0]))
        axis.set_title(
            f"From {trial['height']} m: {trial['caught']} of {trial['cars']} cars, {trial['false']} false\n"
            f"speeds off by up to {trial['speed_error']:.0%}",
            weight="normal",
        )
    return figure


def _boxes_at(traffic: Traffic, time: float) -> dict[int, NDArray]:
    return {
        number: np.array([np.interp(time, track.times, edge) for edge in track.boxes.T])
        for number, track in enumerate(traffic.tracks)
        if track.is_alive(time)
    }

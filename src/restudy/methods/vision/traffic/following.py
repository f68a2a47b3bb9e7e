"""From a video, or from any detector's boxes, to the track of each vehicle."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.vision.motion import Background, Track, Tracker, find_blobs, spread_pictures
from restudy.toolkit.progress import progress
from restudy.toolkit.tables import Column, read_table, refuse_rows
from restudy.toolkit.video import Video

#: Every video is worked on at this size and at 17 frames a second or fewer, so that neither sways the count.
WORKING_SIDE = 384
_FRAME_GAP = 0.06
_BACKGROUND_PICTURES = 31
_MAX_SECONDS = 31 * 86_400
_MAX_BOXES_A_FRAME = 1000


@dataclass(frozen=True)
class Traffic:
    """The vehicles' tracks in a picture of ``size`` pixels, over ``seconds``, and the video, if any."""

    tracks: list[Track]
    size: tuple[float, float]
    seconds: float
    video: Video | None = None


def follow_vehicles(video: Video, *, contrast: float = 20, smallest: float = 0.025) -> Traffic:
    """Find and track whatever moves, in one pass that keeps no pictures.

    Parameters
    ----------
    contrast
        How many of 255 levels a vehicle must differ from the road by.
    smallest
        The side of the smallest vehicle, as a share of the picture's longer side.
    """
    reduced = video.reduced(WORKING_SIDE)
    scale = np.tile(np.divide(video.size, reduced), 2)
    background, tracker = empty_road(video, contrast), Tracker()
    for frame in video.frames(longest=WORKING_SIDE, gap=_FRAME_GAP, label="Following vehicles"):
        # A vehicle that has driven in and stopped must not fade into the road.
        mask = background.subtract(
            frame.time, frame.rgb(), held=[box / scale for box in tracker.travellers()]
        )
        boxes, _ = find_blobs(mask, least_area=(smallest * max(reduced)) ** 2)
        tracker.update(frame.time, boxes * scale)
    return Traffic(tracker.tracks(), video.size, video.seconds_read, video)


def empty_road(video: Video, contrast: float) -> Background:
    """Learn the background from the first two minutes."""
    return Background(spread_pictures(video, _BACKGROUND_PICTURES, longest=WORKING_SIDE), contrast=contrast)


def read_boxes(path: str | Path, *, frame_rate: float = 0) -> pd.DataFrame:
    """Read a detector's boxes as ``time``, ``left``, ``top``, ``right`` and ``bottom``.

    The file may have ``frame`` in place of ``time``, given a ``frame_rate``, and ``width`` and ``height`` in
    place of the last two.
    """
    table = read_table(
        path,
        [
            Column("time", "number", ("time_s", "seconds", "t"), False, minimum=0, maximum=_MAX_SECONDS),
            Column("frame", "integer", ("frame_id", "frame_index", "frame_number"), False, minimum=0),
            Column("left", "number", ("x1", "xmin", "bb_left", "x")),
            Column("top", "number", ("y1", "ymin", "bb_top", "y")),
            Column("right", "number", ("x2", "xmax"), False),
            Column("bottom", "number", ("y2", "ymax"), False),
            Column("width", "number", ("w", "bb_width"), False),
            Column("height", "number", ("h", "bb_height"), False),
        ],
    )
    name = Path(path).name
    if "time" not in table:
        if "frame" not in table or not frame_rate:
            raise InputError(f"{name} needs a column time, in seconds, or a column frame and a frame_rate.")
        table["time"] = table["frame"] / frame_rate
        refuse_rows(table, table["time"] > _MAX_SECONDS, "the frame lies past the limit of 31 days")
    for end, start, length in (("right", "left", "width"), ("bottom", "top", "height")):
        if end not in table:
            if length not in table:
                raise InputError(f"{name} needs a column {end} or {length}.")
            table[end] = table[start] + table[length]
        refuse_rows(table, table[end] <= table[start], f"the box has no {length}")
    crowded = table.groupby("time")["time"].transform("size") > _MAX_BOXES_A_FRAME
    refuse_rows(table, crowded, f"this frame is over the limit of {_MAX_BOXES_A_FRAME} boxes")
    return table[["time", "left", "top", "right", "bottom"]]


def follow_boxes(boxes: pd.DataFrame) -> Traffic:
    """Track the boxes of :func:`read_boxes`. The picture is taken to end where they do."""
    rows = boxes.sort_values("time", kind="stable")[["time", "left", "top", "right", "bottom"]].to_numpy(
        float
    )
    times, starts = np.unique(rows[:, 0], return_index=True)
    step = float(np.median(np.diff(times))) if len(times) > 1 else 0.0
    tracker = Tracker(patience=max(0.6, 2.5 * step))
    frames = zip(times.tolist(), np.split(rows[:, 1:], starts[1:]), strict=True)
    for time, found in progress(frames, total=len(times), label="Following vehicles", unit="frames"):
        tracker.update(time, found)
    return Traffic(tracker.tracks(), (rows[:, 3].max(), rows[:, 4].max()), times[-1] + step)

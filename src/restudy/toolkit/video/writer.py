"""Pictures as a video file."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path

import av
import numpy as np

from restudy.toolkit.video.reader import Picture


def write_video(
    path: str | Path, frames: Iterable[tuple[float, Picture]], *, rotation: int = 0, loss: int = 18
) -> None:
    """Write two or more pictures of even width and height, each with its time in seconds, as H.264.

    Parameters
    ----------
    path
        Its ending chooses the container. AVI keeps neither uneven times nor a rotation.
    rotation
        Store the pictures as a phone does: on their side, with a flag that turns them this many degrees
        anticlockwise.
    loss
        The encoder's constant rate factor, from 0 for none to 51.
    """
    frames = iter(frames)
    head = list(islice(frames, 2))
    rate = Fraction(1 / (head[1][0] - head[0][0])).limit_denominator(1001)
    tick = 1 / rate if Path(path).suffix.lower() == ".avi" else Fraction(1, 60_000)
    turns = -rotation // 90
    with Path(path).open("wb") as file, av.open(file, "w") as container:
        stream = container.add_stream("h264", rate, {"crf": str(loss), "preset": "ultrafast", "threads": "1"})
        stream.height, stream.width = np.rot90(head[0][1], turns).shape[:2]
        stream.time_base = stream.codec_context.time_base = tick
        if rotation:
            stream.set_display_rotation(rotation)
        for time, picture in chain(head, frames):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(np.rot90(picture, turns)), "rgb24")
            frame.pts, frame.time_base = round(time / tick), tick
            container.mux(stream.encode(frame))
        container.mux(stream.encode())

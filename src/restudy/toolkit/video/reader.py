"""Videos as a stream of upright frames, each with its own time."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import av
import numpy as np
from av.video.reformatter import ColorRange, VideoReformatter
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.files import list_files
from restudy.toolkit.progress import progress

#: Red, green and blue bytes, of shape (height, width, 3).
Picture: TypeAlias = NDArray[np.uint8]
#: The endings by which videos are known in a folder.
VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".3gp", ".avi", ".mkv", ".webm", ".mts", ".mpg", ".mpeg", ".wmv")
MAX_PIXELS = 8192 * 4320
# Only containers that hold their own pictures, and no protocol: a playlist can then name nothing to open.
_ONLY_THIS_FILE = {"format_whitelist": "mov,avi,matroska,mpegts,mpeg,asf", "protocol_whitelist": "none"}


@dataclass(frozen=True)
class Frame:
    """One frame, ``time`` seconds after the first. Its pixels are converted only when they are asked for."""

    time: float
    _decoded: av.VideoFrame
    _size: tuple[int, int]
    _turns: int
    _scaler: VideoReformatter

    def rgb(self) -> Picture:
        """Return the upright picture."""
        return np.ascontiguousarray(np.rot90(self._convert("rgb24").to_ndarray(), self._turns))

    def ycbcr(self) -> list[NDArray[np.uint8]]:
        """Return upright planes of brightness (16 to 235) and, at half size, of blue and red difference.

        Most videos are stored like this, so nothing needs converting.
        """
        is_full_range = self._decoded.color_range == ColorRange.JPEG
        ranges = {"src_color_range": ColorRange.JPEG, "dst_color_range": ColorRange.MPEG}
        planes = [
            np.ndarray((plane.height, plane.width), np.uint8, plane, strides=(plane.line_size, 1))  # type: ignore[arg-type]
            for plane in self._convert("yuv420p", **(ranges if is_full_range else {})).planes
        ]
        return [np.rot90(plane, self._turns) for plane in planes] if self._turns else planes

    def _convert(self, layout: str, **ranges: Any) -> av.VideoFrame:
        width, height = self._size[::-1] if self._turns % 2 else self._size
        return self._scaler.reformat(
            self._decoded, width, height, layout, interpolation="AREA", threads=1, **ranges
        )


class Video:
    """A video file, or a folder of consecutive recordings, taken in the order of their names.

    Attributes
    ----------
    name
        The name of the file or folder.
    size
        Width and height in pixels, once the picture is turned as its rotation flag says.
    seconds
        The length that the files declare.
    seconds_read
        How far decoding has got. See :meth:`damage`.
    """

    def __init__(self, path: str | Path) -> None:
        path = Path(path)
        files = sorted(list_files(path, VIDEO_SUFFIXES), key=_counting_order) if path.is_dir() else [path]
        if not files:
            raise InputError(f"The folder {path.name} holds no video (MP4, MOV, AVI or the like).")
        self._parts = [_Part(file) for file in files]
        self.name, self.size = path.name, self._parts[0].size
        self.seconds = sum(part.seconds for part in self._parts)
        self.seconds_read = 0.0
        for part in self._parts:
            if part.size != self.size:
                raise InputError(
                    f"{part.path.name} and {files[0].name} differ in size. Give them one by one."
                )

    def reduced(self, longest: int | None) -> tuple[int, int]:
        """Return the size of frames whose longer side is cut down to ``longest`` pixels."""
        if longest is None or longest >= max(self.size):
            return self.size
        width, height = (max(2, 2 * round(side * longest / max(self.size) / 2)) for side in self.size)
        return width, height

    def frames(
        self,
        *,
        longest: int | None = None,
        start: float = 0,
        stop: float = math.inf,
        gap: float = 0,
        label: str = "",
    ) -> Iterator[Frame]:
        """Yield the frames from ``start`` to ``stop`` seconds, at least ``gap`` seconds apart.

        ``longest`` limits the longer side of the picture. With a ``label``, progress is shown.
        """
        frames = self._frames(self.reduced(longest), start, stop, gap)
        if not label:
            yield from frames
            return
        # The bar counts seconds of video, which is right however uneven the frames are.
        frame = next(frames, None)
        total = max(1, math.ceil(min(stop, self.seconds) - start))
        for second in progress(range(1, total + 1), total=total, label=label, unit=" video s"):
            while frame is not None and (frame.time < start + second or second == total):
                yield frame
                frame = next(frames, None)

    def damage(self) -> str:
        """After a pass over all frames: a sentence if the video ended too early, or else ``""``."""
        if self.seconds - self.seconds_read < max(0.5, 0.01 * self.seconds):
            return ""
        return (
            f"{self.name} is cut short or damaged: only {self.seconds_read:.1f} of its "
            f"{self.seconds:.1f} seconds could be read."
        )

    def _frames(self, size: tuple[int, int], start: float, stop: float, gap: float) -> Iterator[Frame]:
        scaler, offset, due, read = VideoReformatter(), 0.0, start, 0.0
        for part in self._parts:
            time = -part.step
            if offset + part.seconds >= start or part is self._parts[-1]:
                for time, decoded in part.decode(start - offset):
                    if offset + time > stop + 1e-6:
                        return
                    if offset + time >= due - 1e-6:
                        due = offset + time + gap
                        yield Frame(offset + time, decoded, size, part.turns, scaler)
            read += time + part.step
            offset += part.seconds or time + part.step
        self.seconds_read = max(self.seconds_read, read)


class _Part:
    """One file, and what its header and first frame say."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._open() as (container, stream):
            first = next(_decode(container, stream), None)
            if first is None:
                raise InputError(f"{path.name} holds no frame that can be decoded. Copy or export it again.")
            rate = stream.average_rate or stream.guessed_rate
            if not rate:
                raise InputError(f"{path.name} does not say its frame rate. Export it again as MP4.")
            self.step = float(1 / rate)
            self.origin = first.best_effort_timestamp or 0
            self.turns = round(first.rotation / 90) % 4
            self.size = (first.height, first.width) if self.turns % 2 else (first.width, first.height)
            if container.format.name == "avi":  # its duration is guessed from its size, and so hides a cut
                self.seconds = float(stream.frames * stream.time_base)
            elif stream.duration:
                self.seconds = float(stream.duration * stream.time_base)
            else:
                self.seconds = (container.duration or 0) / av.time_base

    def decode(self, start: float) -> Iterator[tuple[float, av.VideoFrame]]:
        with self._open() as (container, stream):
            tick, time = stream.time_base, -self.step
            if start > 2:
                with suppress(av.FFmpegError):  # a file without an index is read from its start
                    container.seek(self.origin + int((start - 2) / tick), stream=stream)
            for frame in _decode(container, stream):
                stamp = frame.best_effort_timestamp
                stated = time if stamp is None else (stamp - self.origin) * tick.numerator / tick.denominator
                time = stated if stated > time else time + self.step
                yield time, frame

    @contextmanager
    def _open(self) -> Iterator[tuple[Any, Any]]:
        name = self.path.name
        try:
            if not self.path.stat().st_size:
                raise InputError(f"{name} is empty.")
            with (
                self.path.open("rb") as file,
                av.open(
                    file, "r", container_options=dict(_ONLY_THIS_FILE), metadata_errors="ignore"
                ) as opened,
            ):
                stream: Any = opened.streams.best("video")
                if stream is None or stream.codec_context is None:
                    raise InputError(f"{name} holds no pictures that can be decoded.")
                if stream.width * stream.height > MAX_PIXELS:
                    raise InputError(f"{name} is over the limit of 8K pictures. Export it smaller.")
                stream.thread_count = 1
                yield opened, stream
        except av.FFmpegError:
            raise InputError(
                f"{name} is not a video with its own pictures and frame rate (MP4, MOV, AVI, MKV or the "
                "like), or it was cut off before its index was written. Copy or export it again."
            ) from None
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {error.strerror}. Check the path.") from None


def _decode(container: Any, stream: Any) -> Iterator[av.VideoFrame]:
    """Yield every frame that can be had: a damaged packet is passed over, and a cut ends the file."""
    with suppress(av.FFmpegError):
        for packet in container.demux(stream):
            with suppress(av.FFmpegError):
                yield from packet.decode()


def _counting_order(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold())

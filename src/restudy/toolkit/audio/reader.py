"""Recordings of any usual kind as a stream of mono samples, at the rate that the caller asks for."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.toolkit.files import list_files
from restudy.toolkit.progress import progress

Samples = NDArray[np.float32]

_BY_SOUNDFILE = (".wav", ".flac", ".ogg", ".oga", ".opus", ".aif", ".aiff")
# MP3 is FFmpeg's, because soundfile seeks after every block, and seeking in an MP3 is not exact.
_BY_FFMPEG = (".mp3", ".m4a", ".aac", ".mp4", ".3gp", ".amr", ".webm", ".wma")
# Playlists are left out, since they would make FFmpeg open other files.
_CONTAINERS = "mp3,mov,aac,amr,matroska,asf,wav,ogg"
#: The kinds of file that are read as sound.
AUDIO_SUFFIXES = _BY_SOUNDFILE + _BY_FFMPEG
LEAST_RATE, MOST_RATE = 1000, 768_000
_BLOCK_SAMPLES = 2**17
_LONG_SECONDS = 600


class AudioInfo(NamedTuple):
    """What a file's header says. For MP3 and its kin, ``seconds`` may be an estimate."""

    rate: int
    channels: int
    seconds: float


def audio_info(path: str | Path) -> AudioInfo:
    """Read a sound file's rate, channels and length without decoding it."""
    with _opened(Path(path)) as (info, _):
        return info


def stream_audio(path: str | Path, rate: int) -> Iterator[Samples]:
    """Yield a file in blocks of a few seconds, mixed to mono and resampled to ``rate``.

    Memory does not grow with the file's length, and a long file shows its progress. A file that was cut
    short gives what it holds if its format allows that, and is otherwise refused.
    """
    path = Path(path)
    with _opened(path) as (info, blocks):
        if info.seconds > _LONG_SECONDS:
            total = math.ceil(info.seconds * info.rate / _BLOCK_SAMPLES)
            blocks = progress(blocks, total=total, label=path.name, unit="block")
        resampler = soxr.ResampleStream(info.rate, rate, 1, dtype="float32")
        is_empty = True
        for block in blocks:
            mono = (
                block @ np.full(block.shape[1], 1 / block.shape[1], np.float32)
                if block.shape[1] > 1
                else block[:, 0]
            )
            if not np.isfinite(mono).all():
                raise InputError(f"{path.name} holds samples that are not numbers. Export it again.")
            is_empty = False
            yield mono if info.rate == rate else resampler.resample_chunk(mono)
        if is_empty:
            raise InputError(f"{path.name} has a header and no sound.")
        if info.rate != rate:
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def read_audio(path: str | Path, rate: int, *, seconds: float = math.inf) -> Samples:
    """Read a file, or its first ``seconds``, as mono samples at ``rate``."""
    blocks, count = [], 0
    for block in stream_audio(path, rate):
        blocks.append(block)
        count += block.size
        if count >= seconds * rate:
            break
    return np.concatenate(blocks)[: round(min(count, seconds * rate))]


def list_audio(path: str | Path) -> list[Path]:
    """List the sound files in and below a folder, with ``take2`` before ``take10``. A file lists itself."""
    path = Path(path)
    if not path.is_dir():
        audio_info(path)
        return [path]
    files = list_files(path, AUDIO_SUFFIXES, nested=True)
    if not files:
        raise InputError(f"{path.name} holds no sound files ({', '.join(AUDIO_SUFFIXES)}).")

    def order(file: Path) -> list[str | int]:
        pieces = re.split(r"(\d+)", file.relative_to(path).with_suffix("").as_posix().casefold())
        return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]

    return sorted(files, key=order)


class Timeline:
    """A recording, or a folder of consecutive ones in the order of their names, as one stream of blocks.

    Attributes
    ----------
    starts, seconds
        When each file begins, and the whole length. Both are filled in as the stream is read.
    """

    def __init__(self, path: str | Path, rate: int) -> None:
        self.files = list_audio(path)
        self.rate = rate
        self.starts: list[float] = []
        self.seconds = 0.0

    def __iter__(self) -> Iterator[Samples]:
        self.starts, count = [], 0
        for file in progress(self.files, label="Listening", unit="file") if self.files[1:] else self.files:
            self.starts.append(count / self.rate)
            for block in stream_audio(file, self.rate):
                count += block.size
                self.seconds = count / self.rate
                yield block


@contextmanager
def _opened(path: Path) -> Iterator[tuple[AudioInfo, Iterable[Samples]]]:
    """Give a file's header, and its blocks of shape (samples, channels)."""
    suffix = path.suffix.lower()
    if suffix not in AUDIO_SUFFIXES:
        raise InputError(f"{path.name} is not a sound file ({', '.join(AUDIO_SUFFIXES)}).")
    if not path.is_file() or not path.stat().st_size:
        raise InputError(f"{path.name} is {'empty' if path.is_file() else 'not there'}.")
    with (_by_soundfile if suffix in _BY_SOUNDFILE else _by_ffmpeg)(path) as (info, blocks):
        if not LEAST_RATE <= info.rate <= MOST_RATE:
            raise InputError(
                f"{path.name} has {info.rate} samples a second. {LEAST_RATE} to {MOST_RATE} can be read."
            )
        yield info, blocks


@contextmanager
def _by_soundfile(path: Path) -> Iterator[tuple[AudioInfo, Iterable[Samples]]]:
    def blocks(file: soundfile.SoundFile) -> Iterator[Samples]:
        # Its own blocks() trusts the header's length, which is wrong for a file that was cut short.
        while (block := file.read(_BLOCK_SAMPLES, "float32", always_2d=True)).size:
            yield block

    try:
        with soundfile.SoundFile(path) as file:
            yield AudioInfo(file.samplerate, file.channels, file.frames / file.samplerate), blocks(file)
    except soundfile.LibsndfileError:
        raise _damaged(path) from None


@contextmanager
def _by_ffmpeg(path: Path) -> Iterator[tuple[AudioInfo, Iterable[Samples]]]:
    import av

    def blocks(container: Any, stream: Any) -> Iterator[Samples]:
        converter: Any = av.AudioResampler("fltp", stream.layout, stream.rate, frame_size=_BLOCK_SAMPLES)
        for frame in container.decode(stream):
            yield from (block.to_ndarray().T for block in converter.resample(frame))
        yield from (block.to_ndarray().T for block in converter.resample(None))

    try:
        options = {"format_whitelist": _CONTAINERS}
        with av.open(str(path.absolute()), container_options=options, metadata_errors="ignore") as container:
            if not container.streams.audio or container.streams.audio[0].codec_context is None:
                raise InputError(f"{path.name} has no sound track that can be read.")
            stream = container.streams.audio[0]
            info = AudioInfo(stream.rate, stream.channels, (container.duration or 0) / av.time_base)
            yield info, blocks(container, stream)
    except InputError:
        raise
    except (av.FFmpegError, ValueError):
        raise _damaged(path) from None


def _damaged(path: Path) -> InputError:
    return InputError(
        f"{path.name} is damaged, cut short, or not really a {path.suffix.lower()} file. "
        "Open it in a sound editor and export it again."
    )

"""Sound and moving pictures under a cell, embedded so that a report stays one file."""

import base64
from collections.abc import Iterable
from fractions import Fraction
from html import escape
from io import BytesIO
from itertools import islice
from typing import Any

import numpy as np

from restudy.catalog import markup
from restudy.study.page import show

MAX_SECONDS = 30
MAX_FRAMES = 300
MAX_SIDE = 640
PLAYBACK_RATE = 22_050


def show_audio(samples: Any, rate: float, caption: str) -> None:
    import soundfile
    import soxr

    sound = soxr.resample(np.asarray(samples[: round(MAX_SECONDS * rate)], np.float32), rate, PLAYBACK_RATE)
    sound *= 0.8 / (np.abs(sound).max(initial=0) or 1)
    content = BytesIO()
    soundfile.write(content, sound, PLAYBACK_RATE, format="MP3")
    player = (
        f'<audio controls aria-label="{escape(caption)}" src="{_address("audio/mpeg", content)}"></audio>'
    )
    _show_player(player, caption, f"[Sound: {caption}]")


def show_clip(frames: Iterable[Any], fps: float, alt: str, caption: str) -> None:
    import av

    content, poster = BytesIO(), BytesIO()
    with av.open(content, "w", format="mp4") as container:
        stream = container.add_stream("libx264", Fraction(fps).limit_denominator(1001))
        stream.options = {"crf": "24", "preset": "veryfast"}
        for number, pixels in enumerate(islice(frames, MAX_FRAMES)):
            if number == 0:
                shrink = min(1, MAX_SIDE / max(pixels.shape[:2]))
                stream.height, stream.width = (2 * max(1, round(n * shrink / 2)) for n in pixels.shape[:2])
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), "rgb24")))
        container.mux(stream.encode())
    with av.open(BytesIO(content.getvalue()), "r") as written:
        middle = next(islice(written.decode(video=0), number // 2, None))
        middle.to_image().save(poster, "JPEG", quality=85)
    sources = f'poster="{_address("image/jpeg", poster)}" src="{_address("video/mp4", content)}"'
    player = f'<video controls loop muted playsinline aria-label="{escape(alt)}" {sources}></video>'
    _show_player(player, caption, f"[Video: {alt}]")


def _address(kind: str, content: BytesIO) -> str:
    return f"data:{kind};base64,{base64.b64encode(content.getvalue()).decode()}"


def _show_player(player: str, caption: str, text: str) -> None:
    below = f"<figcaption>{markup.prose(caption)}</figcaption>" if caption else ""
    show(f'<figure class="rs-figure rs-player">{player}{below}</figure>', text)

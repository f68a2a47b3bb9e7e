"""A drawn face with a known pulse, which sways under a restless light."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.vision.motion.rendering import Sensor, mottled
from restudy.methods.vision.pulse.reader import Recording, read_recordings
from restudy.toolkit.tables import write_table
from restudy.toolkit.video import Picture, Video, write_video

_TONES = ((226, 178, 152), (198, 146, 112), (168, 118, 88), (214, 168, 128))
_BLOOD = np.array(
    [0.33, 0.77, 0.53]
)  # how much a pulse dims red, green and blue (de Haan and van Leest, 2014)


@dataclass(frozen=True)
class Sitter:
    """A simulated person. ``depth`` is the pulse's share of the skin's colour, and ``flicker`` the lamp's."""

    bpm: float
    seconds: float
    depth: float
    flicker: float
    seed: int

    def pulse(self, times: NDArray) -> NDArray[np.float64]:
        """Return the true wave: a beat and its echo, at a rate that swings a little with each breath."""
        phase = 2 * np.pi * self.bpm / 60 * times + 0.15 * np.sin(1.5 * times)
        return np.sin(phase) + 0.3 * np.sin(2 * phase)

    def film(self, path: str | Path, *, rate: float = 20, width: int = 192) -> Video:
        """Write the person as a video, and open it."""
        write_video(path, self.frames(np.arange(0, self.seconds, 1 / rate), width), loss=12)
        return Video(path)

    def frames(self, times: NDArray, width: int = 192) -> Iterator[tuple[float, Picture]]:
        """Draw the person at these times. The head nods with each beat, by about a fifth of a millimetre."""
        rng, size = np.random.default_rng(self.seed), (width, width * 3 // 4)
        picture, skin = portrait(size, self.seed)
        sensor, blood = Sensor(size, 2, rng), (picture * skin[..., None] * _BLOOD).astype(np.float32)
        lamp, still = rng.uniform(0.8, 2.6), picture.astype(np.float32)
        for time, pulse in zip(times, self.pulse(times), strict=True):
            across = 0.008 * np.sin(0.9 * time)
            down = 0.003 * np.sin(1.3 * time) + 0.1 * self.depth * pulse
            move = np.array([[1, 0, across * width], [0, 1, down * width]])
            lit = cv2.scaleAdd(blood, -self.depth * pulse, still)
            moved = cv2.warpAffine(lit, move, size, borderMode=cv2.BORDER_REPLICATE)
            light = 1 + 0.02 * np.sin(0.5 * time) + self.flicker * np.sin(2 * np.pi * lamp * time)
            yield time, sensor.record(moved, light)


def simulate_sitter(
    *, bpm: float = 0, seconds: float = 20, depth: float = 0.005, flicker: float = 0, rng: int | list[int]
) -> Sitter:
    """Simulate a person, whose rate is drawn from 55 to 115 beats a minute unless it is given."""
    generator = np.random.default_rng(rng)
    return Sitter(bpm or generator.uniform(55, 115), seconds, depth, flicker, int(generator.integers(2**32)))


def simulate_recordings(
    folder: str | Path, count: int, *, skin: str = "thresholds", rng: int
) -> list[Recording]:
    """Film people into a folder, and read them with their finger traces. Every second one's lamp flickers."""
    for number in range(1, count + 1):
        sitter = simulate_sitter(flicker=0 if number % 2 else 0.01, rng=[rng, number])
        _write_with_finger(sitter, Path(folder, f"person{number}"))
    return read_recordings(folder, skin=skin, rng=rng)


def portrait(size: tuple[int, int], seed: int) -> tuple[Picture, NDArray[np.float64]]:
    """Draw a face that a Haar cascade accepts, and return it with the share of each pixel that is skin."""
    rng = np.random.default_rng(seed)
    tone = np.array(_TONES[seed % len(_TONES)])
    picture, skin = mottled((640, 480), (150, 172, 190), 2, rng), np.zeros((480, 640))

    def oval(x: int, y: int, wide: int, high: int, colour: NDArray | tuple, is_skin: bool = False) -> None:
        for side in {320 - x, 320 + x}:
            cv2.ellipse(picture, (side, y), (wide, high), 0, 0, 360, list(map(float, colour)), cv2.FILLED)
            cv2.ellipse(skin, (side, y), (wide, high), 0, 0, 360, [float(is_skin)], cv2.FILLED)

    oval(0, 520, 230, 120, (52, 84, 120))
    oval(0, 380, 52, 60, 0.8 * tone, True)
    oval(0, 190, 128, 140, (44, 38, 38))
    for step in range(12):
        oval(0, 236, 112 - 3 * step, 146 - 3 * step, (0.86 + 0.012 * step) * tone, True)
    oval(46, 206, 34, 20, 0.74 * tone, True)
    oval(46, 178, 32, 6, (50, 42, 42))
    oval(46, 208, 21, 9, (215, 215, 218))
    oval(46, 208, 11, 11, (36, 34, 38))
    oval(0, 240, 10, 34, 1.05 * tone, True)
    oval(0, 277, 25, 8, 0.7 * tone, True)
    oval(0, 318, 40, 11, tone * (0.75, 0.5, 0.56))
    small = [
        cv2.resize(cv2.GaussianBlur(a, (0, 0), 2.5), size, interpolation=cv2.INTER_AREA)
        for a in (picture, skin)
    ]
    return np.asarray(small[0], np.uint8), np.asarray(small[1], float)


def write_example(folder: Path) -> None:
    """Write three simulated people with their finger traces, and a video of a fourth."""
    (folder / "people").mkdir()
    for number in range(1, 4):
        _write_with_finger(simulate_sitter(rng=number), folder / "people" / f"person{number}")
    simulate_sitter(bpm=72, rng=4).film(folder / "face.mp4", rate=30, width=320)


def _write_with_finger(sitter: Sitter, stem: Path) -> None:
    sitter.film(stem.with_suffix(".mp4"))
    times = np.arange(0, sitter.seconds, 0.02)
    finger = pd.DataFrame(
        {"time": times, "ppg": sitter.pulse(times - 0.1)}
    )  # the hand is further from the heart
    write_table(finger.round(3), stem.with_suffix(".csv"))

"""A recorded drive, and the paper's ways to make more of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

#: Pictures of shape (frame, 32, 60, 3).
Frames = NDArray[np.uint8]
#: Anything that turns frames into steering, from -1 (left) to 1 (right).
Driver = Callable[[Frames], ArrayLike]
HEIGHT, WIDTH, CROP = 32, 60, 48
MARGIN = (WIDTH - CROP) // 2
FEWEST_FRAMES = 50


class Drive(NamedTuple):
    """Frames in the order of time, and the steering at each."""

    frames: Frames
    steering: NDArray[np.float64]

    def split(self) -> tuple["Drive", "Drive"]:
        """Part off the last fifth. Neighbouring frames are near copies, so 2% before it are dropped."""
        count = len(self.steering)
        if count < FEWEST_FRAMES:
            raise InputError(f"{count} frames are too few to learn from and test on. Record a longer drive.")
        cut = count - count // 5
        early = cut - max(2, count // 50)
        return Drive(self.frames[:early], self.steering[:early]), Drive(
            self.frames[cut:], self.steering[cut:]
        )


class Settings(NamedTuple):
    """How a network is trained.

    Attributes
    ----------
    crops, noise, flip
        The crops cut from each frame, the largest noise on a label, and whether to mirror half of the crops.
    correction
        The steering that is added for the leftmost crop, and taken off for the rightmost.
    activation, penalty
        ``elu``, ``relu`` or ``linear``, and the weight of the squared weights in the loss.
    """

    crops: int = 3
    noise: float = 0.0
    flip: bool = True
    epochs: int = 10
    batch: int = 40
    activation: str = "elu"
    penalty: float = 0.0
    correction: float = 0.25


def crop(frames: Frames, shift: int = 0) -> Frames:
    """Cut 80% of the width out of frames, ``shift`` pixels right of the middle."""
    return frames[:, :, MARGIN + shift : MARGIN + shift + CROP]


def augment(drive: Drive, settings: Settings, *, rng: Any) -> tuple[Frames, NDArray[np.float64]]:
    """Return crops and their labels. A crop that looks to the left is told to steer more to the right."""
    generator = np.random.default_rng(rng)
    shifts = np.linspace(-MARGIN, MARGIN, settings.crops).round().astype(int) if settings.crops > 1 else [0]
    crops = np.concatenate([crop(drive.frames, shift) for shift in shifts])
    labels = np.concatenate([drive.steering - settings.correction * shift / MARGIN for shift in shifts])
    labels += generator.uniform(-settings.noise, settings.noise, len(labels))
    mirrored = settings.flip & (generator.random(len(labels)) < 0.5)
    crops[mirrored], labels[mirrored] = crops[mirrored, :, ::-1], -labels[mirrored]
    return crops, labels

"""An invented ECG with beats at known times. It tests the code, and says nothing about real hearts."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Each wave's height in mV, and its centre and half-width in seconds from the R peak.
_P = (0.15, -0.15, 0.05)
_USUAL = ((-0.1, -0.028, 0.016), (1.0, 0.0, 0.026), (-0.25, 0.03, 0.02), (0.3, 0.22, 0.1))
_VENTRICULAR = ((-1.4, 0.0, 0.06), (0.5, 0.2, 0.12))


def simulate_ecg(
    beats: ArrayLike,
    *,
    seconds: float,
    rate: float,
    fibrillating: ArrayLike = False,
    ventricular: ArrayLike = False,
    noise: float = 0.02,
    rng: int | np.random.Generator,
) -> NDArray[np.float64]:
    """Draw a lead in mV, on a wandering baseline. Its P wave lasts 100 ms and starts 156 ms before the QRS.

    Parameters
    ----------
    fibrillating, ventricular
        For each beat, whether it lacks a P wave, and whether it is a wide one from the ventricles.
    """
    beats, size = np.asarray(beats, dtype=float), round(seconds * rate)
    wide, no_p = (np.broadcast_to(flags, beats.shape) for flags in (ventricular, fibrillating))
    ecg = np.random.default_rng(rng).normal(0, noise, size) + 0.2 * np.sin(np.arange(size) * (1.4 / rate))
    for chosen, waves in ((~wide & ~no_p, [_P]), (~wide, _USUAL), (wide, _VENTRICULAR)):
        for height, centre, half in waves:
            centres = beats[chosen, None] + centre
            places = np.ceil((centres - half) * rate).astype(int) + np.arange(int(2 * half * rate) + 1)
            phase = (places / rate - centres) / half
            inside = (np.abs(phase) < 1) & (places >= 0) & (places < size)
            ecg[places[inside]] += height * np.cos(np.pi / 2 * phase[inside]) ** 2
    return ecg

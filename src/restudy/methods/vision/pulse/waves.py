"""Six ways from a face's traces to a pulse wave."""

import warnings

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import ndimage, signal

from restudy.methods.vision.pulse.traces import RATE, Traces

Wave = NDArray[np.float64]
#: The frequencies of a pulse, in hertz.
BAND = (0.6, 4.0)
_FILTER = signal.butter(3, BAND, "bandpass", fs=RATE, output="sos")
_WINDOW = round(1.6 * RATE)  # long enough for one slow beat
_TINY = 1e-12


def pulse_waves(traces: Traces, *, rng: int | np.random.Generator = 0) -> dict[str, Wave]:
    """Return the wave of each method that the traces allow, with unit spread and NaN where no face was seen.

    The methods are ``Green``, ``ICA``, ``CHROM``, ``POS``, ``SSR`` and ``Motion``.
    """
    colour = traces.colour
    waves = {"Green": -colour[:, 1], "ICA": ica(colour, rng), "CHROM": chrom(colour), "POS": pos(colour)}
    if traces.spread is not None:
        waves["SSR"] = ssr(colour, traces.spread)
    if traces.heights is not None:
        waves["Motion"] = nodding(traces.heights)
    return {name: tidy(wave, traces.seen) for name, wave in waves.items()}


def band_pass(values: NDArray) -> Wave:
    return signal.sosfiltfilt(_FILTER, values - values[0], axis=0)


def tidy(wave: Wave, seen: NDArray[np.bool_]) -> Wave:
    """Filter a wave to the band of a pulse, scale it, and blank it where nothing was seen."""
    wave = band_pass(wave)
    return np.where(seen, wave / (wave[seen].std() + _TINY), np.nan)


def ica(colour: NDArray, rng: int | np.random.Generator) -> Wave:
    """Poh and others: unmix the three colours, and keep the source with most power in the band."""
    from sklearn.decomposition import FastICA
    from sklearn.exceptions import ConvergenceWarning

    scaled = (colour - colour.mean(axis=0)) / (colour.std(axis=0) + _TINY)
    if not (rank := np.linalg.matrix_rank(scaled, rtol=1e-6)):
        return np.zeros(len(colour))
    seed = int(np.random.default_rng(rng).integers(2**32))
    # Sources of pure noise have no best rotation, so the search need not settle.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        sources = band_pass(FastICA(rank, random_state=seed).fit_transform(scaled))
    return _signed_like(sources[:, sources.var(axis=0).argmax()], band_pass(-colour[:, 1]))


def chrom(colour: NDArray) -> Wave:
    """De Haan and Jeanne: two colour differences, mixed so that what they share cancels."""
    relative = band_pass(colour / ndimage.uniform_filter1d(colour, _WINDOW, axis=0))
    x, y = (sliding_window_view(relative @ mix, _WINDOW) for mix in ([3, -2, 0], [1.5, 1, -1.5]))
    return overlap_add((x - _spread_ratio(x, y) * y) * signal.windows.hann(_WINDOW, sym=False))


def pos(colour: NDArray) -> Wave:
    """Wang and others, 2017: project the colour on the plane at right angles to the skin's own tone."""
    windows = sliding_window_view(colour, _WINDOW, axis=0)
    relative = windows / windows.mean(axis=2, keepdims=True)
    x, y = np.array([0, 1, -1]) @ relative, np.array([-2, 1, 1]) @ relative
    return -overlap_add(x + _spread_ratio(x, y) * y)


def ssr(colour: NDArray, spread: NDArray) -> Wave:
    """Wang and others, 2016: how the main axis of the skin's colours turns towards the other two."""
    values, axes = np.linalg.eigh(spread + colour[:, None] * colour[..., None])
    roots = np.sqrt(np.maximum(values, 1e-6))
    main = sliding_window_view(abs(axes[..., 2]) * roots[:, 2:], RATE, axis=0)
    others = axes[: len(main), :, :2]
    turn = (others / roots[: len(main), None, :2]) @ others.transpose(0, 2, 1) @ main
    return overlap_add(turn[:, 0] - _spread_ratio(turn[:, 0], turn[:, 1]) * turn[:, 1])


def nodding(heights: NDArray) -> Wave:
    """Balakrishnan and others: of the five main ways that the points move, keep the most periodic."""
    moves = band_pass(heights)
    components = moves @ np.linalg.eigh(moves.T @ moves)[1][:, -5:]
    power = signal.welch(components, nperseg=min(len(moves), 10 * RATE), axis=0)[1]
    best = (power.max(axis=0) / (power.sum(axis=0) + _TINY)).argmax()
    return _signed_like(components[:, best], moves.mean(axis=1))


def overlap_add(windows: NDArray, hop: int = 1) -> Wave:
    """Add up windows that start ``hop`` samples apart, each less its mean."""
    places = hop * np.arange(len(windows))[:, None] + np.arange(windows.shape[1])
    return np.bincount(places.ravel(), (windows - windows.mean(axis=1, keepdims=True)).ravel()).astype(float)


def _spread_ratio(x: NDArray, y: NDArray) -> NDArray:
    return x.std(axis=1, keepdims=True) / (y.std(axis=1, keepdims=True) + _TINY)


def _signed_like(wave: Wave, model: Wave) -> Wave:
    return wave if wave @ model >= 0 else -wave

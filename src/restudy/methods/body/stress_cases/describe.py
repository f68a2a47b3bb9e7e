"""From recordings to cases: cut windows of one length, clean them, and describe each by its features."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field
from scipy.ndimage import median_filter

from restudy.errors import InputError, nearest
from restudy.methods.body.stress_cases.body import HEART_RATE, is_body_signal, usual_signal
from restudy.methods.body.stress_cases.cases import MAX_CASES, STAGE, START, Cases
from restudy.methods.body.stress_cases.entropy import SCALES, multiscale_entropy
from restudy.toolkit.signals import (
    Channel,
    Recording,
    cut_windows,
    power_spectrum,
    time_features,
    window_starts,
)

RATE = 1.0  # samples a second: these signals are slow
ENTROPY = "entropy"
SHORTEST_CASE, LONGEST_CASE = 20, 3600
LEAST_COVERAGE = 0.75
LEAST_SAMPLES = 4
SPIKE_NEIGHBOURS, SPIKE_DEVIATIONS = 9, 5
SEGMENT_SECONDS = 64
# The usual bands of heart-rate variability, in hertz.
LOW_BAND, HIGH_BAND = (0.04, 0.15), (0.15, 0.4)


class Recipe(BaseModel):
    """How cases are cut from recordings. A library keeps it, so that new cases are made the same way.

    Attributes
    ----------
    seconds
        The length of every case.
    units
        The signals to use, each with its unit, or empty text where no file stated one.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    seconds: int = Field(ge=SHORTEST_CASE, le=LONGEST_CASE)
    units: dict[str, str]

    @classmethod
    def for_recordings(
        cls, recordings: Sequence[Recording], seconds: int, signals: Sequence[str] = ()
    ) -> Self:
        """Use the signals that are named, or else the body signals, or failing those every channel."""
        if not SHORTEST_CASE <= seconds <= LONGEST_CASE:
            raise InputError(f"seconds must be from {SHORTEST_CASE} to {LONGEST_CASE}, and was {seconds}.")
        units: dict[str, str] = {}
        for recording in recordings:
            for name, channel in recording.channels.items():
                units[name] = units.get(name) or channel.unit
        chosen = [usual_signal(name)[0] for name in signals] or list(filter(is_body_signal, units))
        for name in chosen:
            if name not in units:
                raise InputError(f"No recording has the signal {name!r}. Is it {nearest(name, units)!r}?")
        return cls(seconds=seconds, units={name: units[name] for name in sorted(chosen or units)})


def clean(windows: NDArray[np.float64]) -> NDArray[np.float64]:
    """Replace each spike and missing sample with the last good value. Rows are windows.

    A spike lies over five robust standard deviations from the median of its nine neighbours. A window
    that has lost over a quarter of its samples is not repaired, and becomes all NaN.

    >>> clean(np.array([[70, 71, 190, 72, np.nan, 73, 72, 71]])).tolist()
    [[70.0, 71.0, 71.0, 72.0, 72.0, 73.0, 72.0, 71.0]]
    """
    usable = np.isfinite(windows).mean(axis=1) >= LEAST_COVERAGE
    held = _hold(windows[usable])
    low, high = np.percentile(held, [25, 75], axis=1, keepdims=True)
    deviation = np.abs(held - median_filter(held, size=(1, SPIKE_NEIGHBOURS), mode="mirror"))
    cleaned = np.full(windows.shape, np.nan)
    cleaned[usable] = _hold(np.where(deviation > SPIKE_DEVIATIONS * (high - low) / 1.349, np.nan, held))
    return cleaned


def cut_cases(recordings: Sequence[Recording], recipe: Recipe, *, timeline: bool = False) -> Cases:
    """Cut every whole window from each labelled span, and describe it.

    A signal that is absent, dead or mostly gaps leaves its features missing. A window with no signal
    at all is left out.

    Parameters
    ----------
    timeline
        Cut each recording from end to end instead. A window has a label only if one span holds all of it.
    """
    about, signals = [], []
    for recording in recordings:
        channels = _usable_channels(recording, recipe)
        windows = _place_windows(recording, channels, recipe.seconds, timeline)
        samples = np.full((len(windows), len(recipe.units), round(recipe.seconds * RATE)), np.nan)
        for place, name in enumerate(recipe.units):
            if name in channels and len(windows):
                starts = recording.start + windows[START].to_numpy()
                samples[:, place] = clean(
                    cut_windows(channels[name], starts, seconds=recipe.seconds, rate=RATE)
                )
        has_signal = np.isfinite(samples).any(axis=(1, 2))
        if has_signal.any():
            about.append(windows[has_signal])
            signals.append(samples[has_signal])
        elif timeline:
            raise InputError(
                f"{recording.name} has no {recipe.seconds} s of live signal among {', '.join(recipe.units)}. "
                f"It lasts {recording.end - recording.start:,.0f} s and has {', '.join(recording.channels)}."
            )
    if not about:
        longest = max((span.end - span.start for one in recordings for span in one.spans), default=0)
        raise InputError(
            f"No labelled stretch has {recipe.seconds} s of live signal; the longest is {longest:,.0f} s. "
            "Lower seconds, or check the labels and the sensors."
        )
    return Cases(pd.concat(about, ignore_index=True), _describe(np.concatenate(signals), list(recipe.units)))


def _hold(windows: NDArray[np.float64]) -> NDArray[np.float64]:
    good = np.isfinite(windows)
    places = np.where(good, np.arange(windows.shape[1]), good.argmax(axis=1)[:, None])
    return np.take_along_axis(windows, np.maximum.accumulate(places, axis=1), axis=1)


def _usable_channels(recording: Recording, recipe: Recipe) -> dict[str, Channel]:
    channels = {}
    for name in recipe.units.keys() & recording.channels.keys():
        channel, unit = recording.channels[name], recipe.units[name]
        if unit and channel.unit and unit != channel.unit:
            raise InputError(f"{recording.name} has {name} in {channel.unit}, not {unit}. Convert it first.")
        if is_body_signal(name):  # a sensor that has lost contact reports exactly zero
            alive = channel.values != 0
            channel = replace(channel, times=channel.times[alive], values=channel.values[alive])
        if not channel.is_flat:
            channels[name] = channel
    fastest = max((channel.rate for channel in channels.values()), default=np.inf)
    if fastest * recipe.seconds < LEAST_SAMPLES:
        raise InputError(
            f"{recording.name} has a sample every {1 / fastest:g} s, too few for {recipe.seconds} s cases. "
            "If its times are milliseconds, name them time_ms. If its rows are cases, add a column case."
        )
    return channels


def _place_windows(
    recording: Recording, channels: dict[str, Channel], seconds: int, timeline: bool
) -> pd.DataFrame:
    first, last = recording.start, recording.end
    if (last - first) / seconds > 10 * MAX_CASES:
        raise InputError(f"{recording.name} spans {(last - first) / 86_400:,.0f} days. Check its times.")
    stretches = (
        [(first, last)] if timeline else [(max(s.start, first), min(s.end, last)) for s in recording.spans]
    )
    starts = np.concatenate([[], *(window_starts(*stretch, seconds=seconds) for stretch in stretches)])
    sampled = np.zeros(len(starts), dtype=bool)
    for channel in channels.values():
        sampled |= np.searchsorted(channel.times, starts + seconds) > np.searchsorted(channel.times, starts)
    starts = starts[sampled]
    labels, stages = np.full((2, len(starts)), "", dtype=object)
    for number, span in enumerate(recording.spans, 1):
        inside = (starts >= span.start - 1e-3) & (starts + seconds <= span.end + 1e-3)
        labels[inside], stages[inside] = span.label, f"{recording.name} stage {number}"
    offsets = starts - first
    names = [f"{recording.name} at {offset:.0f} s" for offset in offsets]
    return pd.DataFrame(
        {"case": names, "person": recording.person, "label": labels, START: offsets, STAGE: stages}
    )


def _describe(samples: NDArray[np.float64], signals: list[str]) -> pd.DataFrame:
    columns: dict[str, NDArray[np.float64]] = {}
    for signal, windows in zip(signals, samples.swapaxes(0, 1), strict=True):
        spectrum = power_spectrum(windows, RATE, segment_seconds=SEGMENT_SECONDS)
        low, high = (_logarithm(spectrum.band_power(*band)) for band in (LOW_BAND, HIGH_BAND))
        features = time_features(windows, RATE)
        features |= {"log low power": low, "log high power": high, "peak": spectrum.peak_frequency()}
        if signal == HEART_RATE:
            features["log power ratio"] = low - high
        columns |= {f"{signal}: {name}": values for name, values in features.items()}
    entropies = np.array([multiscale_entropy(case[np.isfinite(case[:, 0])].T) for case in samples])
    return pd.DataFrame(columns | {f"{ENTROPY}: scale {s + 1}": entropies[:, s] for s in range(SCALES)})


def _logarithm(power: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.log10(np.where(power > 0, power, np.nan))

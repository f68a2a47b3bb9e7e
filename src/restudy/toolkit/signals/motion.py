"""Three-axis acceleration from a phone or watch: put in order, put on a grid, and cut into windows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError
from restudy.toolkit.signals.recording import Channel, Span
from restudy.toolkit.signals.windows import resample

#: Turns windows of shape (windows, 3, samples), and their rate, into named features.
Describe = Callable[[NDArray[np.float64], float], Mapping[str, NDArray[np.float64]]]
# A pause shorter than this is jitter at any rate.
SHORTEST_GAP = 0.25
MOST_LABELS = 100
_SAMPLES_AT_ONCE = 200_000


@dataclass(frozen=True, eq=False)
class Motion:
    """One recording of acceleration.

    Attributes
    ----------
    times
        Seconds since the first sample, strictly increasing.
    samples
        Shape (samples, 3), in g and with gravity.
    rate, gap
        The mean number of samples a second, and the pause in seconds beyond which data is missing.
    origin
        The first sample's time on the file's own clock, in seconds.
    spans
        Labelled stretches, in seconds since the first sample.
    notes
        What the reader had to work out or repair.
    """

    name: str
    person: str
    times: NDArray[np.float64]
    samples: NDArray[np.float64]
    rate: float
    gap: float
    origin: float = 0.0
    spans: tuple[Span, ...] = ()
    notes: tuple[str, ...] = ()

    @classmethod
    def from_samples(
        cls,
        times: ArrayLike,
        samples: ArrayLike,
        *,
        name: str = "recording",
        person: str = "",
        labels: ArrayLike | None = None,
    ) -> Self:
        """Make a recording of stamped samples in any order, with a label for each if there are any.

        Samples that were stamped in bursts, or by a coarse clock, are spread evenly up to the next burst.
        Otherwise samples with one stamp are averaged.

        >>> Motion.from_samples([5, 5, 5, 6, 6, 6], np.eye(3).repeat(2, axis=0)).times.round(2).tolist()[:4]
        [0.0, 0.33, 0.67, 1.0]
        """
        times, samples = np.asarray(times, dtype=float), np.asarray(samples, dtype=float)
        if samples.shape != (times.size, 3):
            raise InputError(f"{name} needs x, y and z for each of its {times.size} times.")
        kept = np.flatnonzero(np.isfinite(times) & np.isfinite(samples).all(axis=1))
        if kept.size < 2 or np.ptp(times[kept]) < 1e-6:
            raise InputError(f"{name} needs samples at two or more different times.")
        notes = ["rows with a blank cell were left out"] * (kept.size < times.size)
        if (np.diff(times[kept]) < 0).any():
            notes.append("times were out of order, and were sorted")
            kept = kept[np.argsort(times[kept], kind="stable")]
        origin = float(times[kept[0]])
        # Rounding undoes what Unix times lose in double precision.
        times, samples = (times[kept] - origin).round(6), samples[kept]
        steps = np.diff(times)
        gap = max(SHORTEST_GAP, 2.5 * float(np.quantile(steps[steps > 0], 0.98, method="lower")))
        step = steps[steps <= gap].mean()
        if np.median(steps) < 0.4 * step:
            notes.append("samples were stamped in bursts, and were spread evenly")
            times = _spread(times, step, gap)
        elif not steps.all():
            notes.append("samples with one time were averaged")
            times, first, counts = np.unique(times, return_index=True, return_counts=True)
            samples, kept = np.add.reduceat(samples, first) / counts[:, None], kept[first]
            step = steps[(steps > 0) & (steps <= gap)].mean()
        if (steps > gap).any():
            notes.append("there are gaps, and nothing is read into them")
        spans = () if labels is None else _spans(times, np.asarray(labels)[kept], step)
        return cls(name, person or name, times, samples, float(1 / step), gap, origin, spans, tuple(notes))

    @property
    def end(self) -> float:
        """One step after the last sample."""
        return float(self.times[-1] + 1 / self.rate)

    def regrid(self, rate: float) -> Iterator[tuple[float, NDArray[np.float64]]]:
        """Yield each stretch between gaps as its start and its evenly spaced samples, of shape (3, n)."""
        edges = [0, *(np.flatnonzero(np.diff(self.times) > self.gap) + 1), len(self.times)]
        for first, beyond in pairwise(edges):
            times, axes = self.times[first:beyond], self.samples[first:beyond].T
            grid = times[0] + np.arange(int((times[-1] - times[0] + 1 / self.rate) * rate + 0.01)) / rate
            even = np.array([np.interp(grid, times, axis) for axis in axes])
            if self.rate > 1.99 * rate and grid.size:
                means = np.array([resample(Channel(times, axis, self.rate), grid, rate) for axis in axes])
                even = np.where(np.isnan(means), even, means)
            yield float(times[0]), even

    def labels_of(self, starts: NDArray[np.float64], seconds: float) -> NDArray[np.object_]:
        """Return the label of the span that holds each window whole, and empty text where none does."""
        labels, slack = np.full(len(starts), "", dtype=object), min(1.5 / self.rate, seconds / 4)
        for start, end, label in self.spans:
            first, beyond = np.searchsorted(starts, [start - slack, end - seconds + slack])
            labels[first:beyond] = label
        return labels


class Windows(NamedTuple):
    """Each window's ``recording``, ``person``, ``start``, ``end`` and ``label``, and features."""

    about: pd.DataFrame
    features: pd.DataFrame

    def labelled(self) -> "Windows":
        """Keep the windows that have a label, and refuse if there is nothing to tell apart."""
        kept = self.where(self.about["label"] != "")
        if (count := kept.about["label"].nunique()) < 2:
            raise InputError(
                f"Learning needs whole windows of two or more labels, and these logs have {count}. Add a "
                "column label, a table labels.csv or a folder for each label, or shorten the window."
            )
        if count > MOST_LABELS:
            raise InputError(f"These logs have {count:,} different labels, and the limit is {MOST_LABELS}.")
        return kept

    def where(self, chosen: ArrayLike) -> "Windows":
        """Keep the windows for which ``chosen`` is true."""
        return Windows(*(table[np.asarray(chosen)].reset_index(drop=True) for table in self))


def describe_windows(
    motions: Sequence[Motion], describe: Describe, *, seconds: float, rate: float, overlap: float = 0.0
) -> Windows:
    """Cut recordings into windows that hold no gap, and describe each. Times are on each file's clock."""
    length = round(seconds * rate)
    if length < 8:
        raise InputError(f"A window of {seconds:g} s at {rate:g} Hz has under 8 samples. Lengthen it.")
    hop, at_once = max(1, round(length * (1 - overlap))), max(1, _SAMPLES_AT_ONCE // length)
    about, described = [], []
    waiting: list[NDArray[np.float64]] = []

    def flush() -> None:
        described.append(pd.DataFrame(describe(np.concatenate(waiting), rate)))
        waiting.clear()

    for motion in motions:
        for start, even in motion.regrid(rate):
            if even.shape[1] < length:
                continue
            windows = sliding_window_view(even, length, axis=1)[:, ::hop].swapaxes(0, 1)
            starts = start + np.arange(len(windows)) * hop / rate
            names = np.full((2, len(starts)), [[motion.name], [motion.person]], dtype=object)
            about.append((*names, motion.origin + starts, motion.labels_of(starts, seconds)))
            for first in range(0, len(windows), at_once):
                waiting.append(windows[first : first + at_once])
                if sum(map(len, waiting)) >= at_once:
                    flush()
    if not about:
        listed = ", ".join(motion.name for motion in motions[:3])
        raise InputError(f"{listed}: too short. There is no stretch of {seconds:g} s without a gap.")
    if waiting:
        flush()
    recording, person, starts, label = map(np.concatenate, zip(*about, strict=True))
    times = {"start": starts.round(3), "end": (starts + seconds).round(3)}
    table = pd.DataFrame({"recording": recording, "person": person, **times, "label": label})
    return Windows(table, pd.concat(described, ignore_index=True))


def shared_rate(motions: Sequence[Motion], most: float) -> float:
    """Return a rate to bring these recordings to: their usual one in whole hertz, up to ``most``."""
    return float(min(most, max(1, round(float(np.median([motion.rate for motion in motions]))))))


def summarise_motions(motions: Sequence[Motion], *, model_rate: float = 0.0) -> str:
    """Say what was read, what had to be worked out or repaired, and what is too slow for a model."""
    minutes = sum(len(motion.times) / motion.rate for motion in motions) / 60
    people, rate = len({motion.person for motion in motions}), np.median([m.rate for m in motions])
    slow = f"the rate is well below the model's {model_rate:g} Hz, so its answers deserve less trust"
    said = [note for m in motions for note in (*m.notes, *[slow] * (m.rate < 0.7 * model_rate))]
    notes = pd.Series(said, dtype=object).value_counts()
    return (
        f"Read {len(motions):,} recording{'s' * (len(motions) != 1)} of {people} "
        f"{'person' if people == 1 else 'people'}: {minutes:,.1f} minutes at about {rate:.0f} Hz."
    ) + "".join(
        f" {'Throughout' if count == len(motions) else f'In {count:,} of them'}, {note}."
        for note, count in notes.sort_index().items()
    )


def _spread(times: NDArray[np.float64], step: float, gap: float) -> NDArray[np.float64]:
    firsts = np.flatnonzero(np.diff(times, prepend=-np.inf) > step)
    counts = np.diff(firsts, append=len(times))
    waits = np.diff(times[firsts], append=np.inf)
    steps = np.where(waits > gap, np.minimum(step, gap / 2 / counts), waits / counts)
    places = np.arange(len(times)) - np.repeat(firsts, counts)
    return np.repeat(times[firsts], counts) + places * np.repeat(steps, counts)


def _spans(times: NDArray[np.float64], labels: NDArray[np.object_], step: float) -> tuple[Span, ...]:
    edges = [0, *(np.flatnonzero(labels[1:] != labels[:-1]) + 1), len(times)]
    return tuple(
        Span(float(times[first]), float(times[beyond - 1] + step), str(labels[first]))
        for first, beyond in pairwise(edges)
        if labels[first]
    )

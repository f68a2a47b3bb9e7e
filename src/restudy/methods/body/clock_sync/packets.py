"""One sensor's packets, with their counter made whole: unwrapped, in order, and cut where it breaks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from restudy.errors import InputError

Floats = NDArray[np.float64]
# A packet may be overtaken or held back by this many seconds without the counter counting as broken.
PATIENCE = 5.0


@dataclass(frozen=True, eq=False)
class Packets:
    """What a phone received from one sensor.

    Attributes
    ----------
    counters
        The number of each packet's last sample, strictly increasing within a run.
    arrivals
        When the phone got each packet, in seconds.
    channels
        Each channel's values, of shape (packets, samples in a packet).
    runs
        Stretches of packets in which the counter kept counting.
    rate
        A rough number of counts a second.
    gap
        A longer wait for a packet than this many seconds makes its stretch doubtful.
    notes
        What had to be repaired.
    """

    name: str
    counters: Floats
    arrivals: Floats
    channels: dict[str, Floats]
    runs: tuple[slice, ...]
    rate: float
    gap: float
    notes: dict[str, int] = field(default_factory=dict)

    @classmethod
    def tidy(
        cls,
        name: str,
        counters: ArrayLike,
        arrivals: ArrayLike,
        channels: Mapping[str, ArrayLike] | None = None,
        *,
        gap: float = 0.5,
    ) -> Self:
        """Repair a log in any order: counter wraps, restarts, pauses, and repeated or overtaken packets."""
        counters, arrivals = np.asarray(counters, dtype=float), np.asarray(arrivals, dtype=float)
        if counters.shape != arrivals.shape or not np.isfinite(counters + arrivals).all():
            raise InputError(f"Every packet of {name} needs a counter and an arrival time.")
        if not counters.size or not np.ptp(counters) or not np.ptp(arrivals):
            raise InputError(f"{name} needs two or more packets, with different counters and arrival times.")
        rows = np.arange(counters.size)
        if (np.diff(arrivals) < 0).any():
            _refuse_clock_step(name, counters, arrivals, gap)
            if (np.diff(counters) <= 0).any():
                rows = np.lexsort((counters, arrivals))
                counters, arrivals = counters[rows], arrivals[rows]
        step, rate = _pace(name, counters, arrivals)
        counters, restarts, wraps = _unwrap(counters, arrivals, step, rate)
        run = np.zeros(counters.size, dtype=np.int32)
        run[restarts] = 1
        run, received = run.cumsum(), counters.size
        if ((np.diff(counters) <= 0) & (run[1:] == run[:-1])).any():
            order = np.lexsort((counters, run))  # stable, so the earliest copy of a packet comes first
            order = order[np.append(True, (np.diff(counters[order]) != 0) | (np.diff(run[order]) != 0))]
            counters, arrivals, rows, run = counters[order], arrivals[order], rows[order], run[order]
        gap = max(gap, 4 * step / rate)
        pauses = _pauses(counters, arrivals, run, rate, gap)
        edges = sorted({0, *(np.flatnonzero(np.diff(run)) + 1).tolist(), *pauses, counters.size})
        notes = {
            "counter wraps": wraps,
            "restarts": len(restarts),
            "pauses": len(pauses),
            "repeated packets": received - counters.size,
        }
        values = {
            key: np.asarray(cells, dtype=float).reshape(received, -1)[rows]
            for key, cells in (channels or {}).items()
        }
        size = max((cells.shape[1] for cells in values.values()), default=1)
        if step < size:  # the counter counts packets
            counters, rate = counters * size, rate * size
        runs = tuple(slice(first, beyond) for first, beyond in pairwise(edges))
        return cls(
            name, counters, arrivals, values, runs, rate, gap, {note: n for note, n in notes.items() if n}
        )

    @property
    def size(self) -> int:
        """The number of samples in a packet."""
        return max((values.shape[1] for values in self.channels.values()), default=1)

    @property
    def step(self) -> float:
        """How far the counter usually moves from one packet to the next."""
        return float(np.median(np.abs(np.diff(self.counters[:10_000]))))

    def samples(self, run: slice = slice(None)) -> Floats:
        """Return the number of every sample."""
        return (self.counters[run, None] + np.arange(1 - self.size, 1)).ravel()


def _pace(name: str, counters: Floats, arrivals: Floats) -> tuple[float, float]:
    """The counter's usual step, and its rate over stretches long enough for the jitter not to matter."""
    steps = np.diff(counters[:200_000])
    if np.sum(steps > 0) <= np.sum(steps < 0):
        raise InputError(f"The counter of {name} does not rise with time. Is a sensor column missing?")
    step = float(np.median(steps[steps > 0]))
    is_jump = (np.abs(steps) > 1000 * step) | (np.abs(steps) > max(np.ptp(counters) / 2, 2 * step))
    counted = np.append(0, np.where(is_jump, step, steps).cumsum())
    lag = max(1, min(counted.size // 5, 2000))
    waits = arrivals[lag : counted.size] - arrivals[: counted.size - lag]
    rates = (counted[lag:] - counted[:-lag])[waits > 0] / waits[waits > 0]
    if not rates.size or not np.median(rates) > 0:
        raise InputError(f"The counter of {name} does not rise with time. Is a sensor column missing?")
    return step, float(np.median(rates))


def _unwrap(
    counters: Floats, arrivals: Floats, step: float, rate: float
) -> tuple[Floats, NDArray[np.intp], int]:
    """Return the counter as if it never overflowed, the packets at which it restarted, and the wraps."""
    steps = np.diff(counters)
    odd = np.flatnonzero(steps != step)
    jump, expected = steps[odd], (arrivals[odd + 1] - arrivals[odd]) * rate
    modulus = 2 ** np.ceil(np.log2(max(counters.max(), 1) + 1))
    turns = np.where(jump + modulus == step, 1, np.round((expected - jump) / modulus))
    fits = (jump + modulus == step) | (
        np.abs(jump + turns * modulus - expected) < PATIENCE * rate + 0.02 * expected
    )
    is_wrapping = np.any(fits & (turns == 1) & (jump < -modulus / 2) & (jump + modulus < 20 * step))
    turns = turns * (fits & is_wrapping)
    jump = jump + turns * modulus
    from_zero = (counters[odd + 1] <= 2 * step) & (turns == 0) & (jump < -20 * step)
    restarts = odd[(jump < -PATIENCE * rate) | from_zero] + 1
    if turns.any():
        added = np.zeros(counters.size)
        added[odd + 1] = turns * modulus
        counters = counters + added.cumsum()
    return counters, restarts, int(turns.sum())


def _pauses(counters: Floats, arrivals: Floats, run: NDArray[np.int32], rate: float, gap: float) -> list[int]:
    """Find the waits that the counter does not account for, and that later packets never make up."""
    lateness = arrivals - arrivals[0] - counters / rate
    latest, pauses = np.maximum.accumulate(arrivals), []
    for packet in (
        np.flatnonzero((np.diff(lateness) > gap / 2) & (run[1:] == run[:-1]) & (np.diff(latest) > gap)) + 1
    ).tolist():
        first, beyond = np.searchsorted(latest, [latest[packet - 1] - PATIENCE, latest[packet] + PATIENCE])
        before, after = (
            lateness[near][run[near] == run[packet]].min()
            for near in (slice(first, packet), slice(packet, beyond))
        )
        if after - before > gap / 2 + 0.002 * (counters[packet] - counters[packet - 1]) / rate:
            pauses.append(packet)
    return pauses


def _refuse_clock_step(name: str, counters: Floats, arrivals: Floats, gap: float) -> None:
    """In a log that is in order, a counter that goes on while the time goes back means a reset clock."""
    waits, steps = np.diff(arrivals), np.diff(counters)
    if np.mean(waits < 0) > 0.1:
        return
    step, rate = _pace(name, counters, arrivals)
    goes_on = (steps > 0) & (steps <= 10 * step)
    lateness = arrivals - np.append(0, np.where(steps > 0, steps, step).cumsum()) / rate
    reach = 1 + round(PATIENCE * rate / step)
    for packet in np.flatnonzero(goes_on & (waits < -gap)) + 1:
        # In a log sorted by counter, the time also steps back when a spell of late packets ends.
        if lateness[packet] < lateness[max(0, packet - reach) : packet].min() - gap:
            raise InputError(
                f"The phone's clock steps back by {-waits[packet - 1]:.3g} s after packet {packet:,} of "
                f"{name}, so later times are ambiguous. Split the log there, or log a clock that never "
                "steps back."
            )

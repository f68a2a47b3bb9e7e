"""A time for every sample, the stretches to doubt, and all sensors on one grid."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.body.clock_sync.lines import FEWEST_PACKETS, Line, Run, envelope, paper_fit, steady
from restudy.methods.body.clock_sync.packets import PATIENCE, Floats, Packets
from restudy.toolkit.signals import Channel, resample
from restudy.toolkit.signals.windows import GAP_STEPS

TITLES = {
    "arrival": "Arrival times",
    "least-squares": "Least squares",
    "paper": "The paper's fit",
    "envelope": "Lower envelope",
}
MAX_GRID_CELLS = 100_000_000
#: Unix times are good to a quarter of this, in seconds. Less is not counted as a difference.
TICK = 1e-6


@dataclass(frozen=True, eq=False)
class Timing:
    """One sensor on the phone's clock.

    Attributes
    ----------
    times
        Seconds, of shape (packets, samples in a packet). They are late by the radio's shortest delay, which
        no log can reveal.
    lines
        For each run, the time since its first arrival against the count since its first packet.
    """

    packets: Packets
    times: Floats
    lines: tuple[Line, ...]

    @property
    def delays(self) -> Floats:
        """How long after its last sample's time each packet arrived. Below zero, the time is impossible."""
        return self.packets.arrivals - self.times[:, -1]

    @property
    def rate(self) -> float:
        """The mean number of samples a second."""
        pieces = self.rates()
        return float(np.average(pieces["rate"], weights=np.abs(pieces["end"] - pieces["start"]) + TICK))

    def rates(self) -> pd.DataFrame:
        """Tabulate the samples a second between one knot and the next."""
        per_sample, pieces = self.packets.step / self.packets.size, []
        for run, (counters, times) in zip(self.packets.runs, self.lines, strict=True):
            origin, rate = (
                self.packets.arrivals[run.start],
                np.diff(counters) / np.maximum(np.diff(times), TICK),
            )
            pieces.append(np.column_stack([origin + times[:-1], origin + times[1:], rate / per_sample]))
        table = pd.DataFrame(np.concatenate(pieces), columns=["start", "end", "rate"])
        return table.assign(sensor=self.packets.name)[["sensor", "start", "end", "rate"]]

    def doubts(self) -> pd.DataFrame:
        """Tabulate the stretches with no samples, or whose times rest on late or few packets."""
        packets, first, last = self.packets, self.times[:, 0], self.times[:, -1]
        breaks = np.array([run.start for run in packets.runs[1:]], dtype=int)
        lost = np.setdiff1d(np.flatnonzero(np.diff(packets.counters) > 1.5 * packets.step) + 1, breaks)
        late = np.flatnonzero(np.diff(self.delays > packets.gap, prepend=False, append=False))
        early = np.flatnonzero(np.diff(self.delays < -TICK, prepend=False, append=False))
        rows = [(last[at - 1], first[at], "lost packets") for at in lost]
        rows += [(last[at - 1], first[at], "restart or pause") for at in breaks]
        for edges, reason in ((late, "late packets"), (early, "dated after arrival")):
            rows += [(first[begin], last[beyond - 1], reason) for begin, beyond in edges.reshape(-1, 2)]
        for run in packets.runs:
            if last[run][-1] - first[run][0] < PATIENCE or run.stop - run.start < FEWEST_PACKETS:
                rows.append((first[run][0], last[run][-1], "too few packets"))
        table = pd.DataFrame(sorted(rows), columns=["start", "end", "reason"]).astype(
            {"start": float, "end": float}
        )
        return table.assign(sensor=packets.name)[["sensor", "start", "end", "reason"]]

    def samples(self) -> pd.DataFrame:
        """Tabulate every sample: its unwrapped number, its time and its values."""
        values = {name: cells.ravel() for name, cells in self.packets.channels.items()}
        about = {
            "sensor": self.packets.name,
            "counter": self.packets.samples().astype(np.int64),
            "time": self.times.ravel(),
        }
        return pd.DataFrame(about | values)


def synchronise(packets: Packets, method: str = "envelope", *, block: float = 60, refits: int = 3) -> Timing:
    """Put one sensor's samples on the phone's clock.

    Parameters
    ----------
    method
        ``envelope`` never dates a sample after its arrival. ``paper`` is the paper's method, and
        ``least-squares`` and ``arrival`` are baselines. All but the last give strictly rising times.
    block
        The seconds over which a sensor's rate is taken to be steady.
    refits
        How often the paper's method drops the late packets and fits again.
    """
    if method not in TITLES:
        raise InputError(f"method is one of {', '.join(TITLES)}, not {method!r}.")
    times, lines = np.empty((packets.counters.size, packets.size)), []
    for rows in packets.runs:
        counter, arrival = packets.counters[rows.start], packets.arrivals[rows.start]
        run = Run(
            packets.counters[rows] - counter, packets.arrivals[rows] - arrival, packets.rate, packets.gap
        )
        if method == "arrival" or run.counters.size < FEWEST_PACKETS:
            line = steady(run)
        elif method == "envelope":
            line = envelope(run, block=block)
        else:
            is_paper = method == "paper"
            line = paper_fit(run, block=block, refits=refits * is_paper, lowered=is_paper)
        last = run.arrivals if method == "arrival" else line(run.counters)
        period = (
            (line(run.counters) - line(run.counters - packets.size)) / packets.size
            if packets.size > 1
            else 0 * last
        )
        np.multiply.outer(period, np.arange(1 - packets.size, 1), out=times[rows])
        times[rows] += (arrival + last)[:, None]
        lines.append(line)
    if method != "arrival" and ((times[1:, 0] <= times[:-1, -1]).any() or (times[:, -1] < times[:, 0]).any()):
        # Moving earlier samples back, and never later ones on, keeps each before its arrival.
        ticks = TICK * np.arange(times.size)
        times = (np.minimum.accumulate((times.ravel() - ticks)[::-1])[::-1] + ticks).reshape(times.shape)
    return Timing(packets, times, tuple(lines))


def on_one_grid(timings: Sequence[Timing], rate: float | None = None) -> pd.DataFrame:
    """Interpolate every channel at common times, by default at the fastest sensor's rate in whole hertz.

    A point beside a missing sample is NaN. Nothing is filtered, so a much lower rate may alias.
    """
    fastest = max(timing.rate for timing in timings)
    rate = rate or (round(fastest) if fastest > 1 else fastest)
    start, end = (
        min(timing.times[0, 0] for timing in timings),
        max(timing.times[-1, -1] for timing in timings),
    )
    if (end - start) * rate * (1 + sum(len(timing.packets.channels) for timing in timings)) > MAX_GRID_CELLS:
        raise InputError(
            f"A grid over {end - start:,.0f} s at {rate:g} Hz is too large. Lower grid_rate, or split the "
            "log."
        )
    grid = np.arange(np.ceil(start * rate), np.floor(end * rate) + 1) / rate
    columns = {"time": grid}
    for timing in timings:
        strict = timing.rate * GAP_STEPS / 1.5  # so that even one missing sample is a gap
        for name, values in timing.packets.channels.items():
            present = ~np.isnan(values)
            channel = Channel(timing.times[present], values[present], strict)
            columns[f"{timing.packets.name} {name}"] = resample(channel, grid, np.inf)
    return pd.DataFrame(columns)


def overview(timings: Sequence[Timing]) -> pd.DataFrame:
    """Tabulate each sensor's packets, rate, jitter and repairs."""
    rows = [
        {
            "sensor": timing.packets.name,
            "packets": timing.packets.counters.size,
            "rate (Hz)": timing.rate,
            "median wait (ms)": 1000 * np.median(timing.delays),
            "doubtful stretches": len(timing.doubts()),
            "repaired": ", ".join(f"{note}: {count:,}" for note, count in timing.packets.notes.items()),
        }
        for timing in timings
    ]
    return pd.DataFrame(rows)


def in_words(timings: Sequence[Timing]) -> str:
    """Say what was done to a user's log."""
    table, delays = overview(timings), np.concatenate([timing.delays for timing in timings])
    slowest, fastest = (f"{rate:.3f}" for rate in table["rate (Hz)"].agg(["min", "max"]))
    early = int(np.sum(delays < -TICK))
    samples, moved = sum(timing.times.size for timing in timings), 1000 * np.median(np.abs(delays))
    rates = slowest if slowest == fastest else f"{slowest} to {fastest}"
    return (
        f"**{samples:,} samples** of {len(table)} sensor{'s' * (len(table) > 1)} now have times on the "
        f"phone's clock, at {rates} Hz. Half of the packets were moved by over {moved:.1f} ms. Doubtful "
        f"stretches: {table['doubtful stretches'].sum():,}. Packets dated after their arrival: {early:,}."
    )

"""The paper's test: sensors record the same peaks, and should give them the same times."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline
from scipy.signal import find_peaks

from restudy.errors import InputError
from restudy.methods.body.clock_sync.packets import Floats, Packets
from restudy.methods.body.clock_sync.reader import read_packets
from restudy.methods.body.clock_sync.simulate import Log, simulate_logs
from restudy.methods.body.clock_sync.timing import TICK, TITLES, synchronise
from restudy.toolkit.events import match_events
from restudy.toolkit.signals import read_wfdb

TRUE_CLOCKS = "True clocks"
BLOCKS, WANDERS = (10, 20, 60, 180, 600), (0, 20, 200)


def peak_places(packets: Packets) -> Floats:
    """Find the first channel's tall peaks, between samples, by a parabola through each."""
    if not packets.channels:
        raise InputError(f"{packets.name} has no values, so its peaks cannot be compared.")
    values, numbers = np.nan_to_num(next(iter(packets.channels.values())).ravel()), packets.samples()
    per_sample = packets.step / packets.size
    middle, top = np.quantile(values, [0.5, 0.999])
    peaks, _ = find_peaks(values, height=(middle + top) / 2, distance=max(1, 0.3 * packets.rate / per_sample))
    peaks = peaks[numbers[peaks + 1] - numbers[peaks - 1] == 2 * per_sample]
    before, at, after = values[peaks - 1], values[peaks], values[peaks + 1]
    return peaks + 0.5 * (before - after) / np.minimum(before - 2 * at + after, -1e-12)


def peak_differences(
    sensors: Sequence[Packets],
    *,
    methods: Iterable[str] = TITLES,
    truth: Sequence[Floats] = (),
    block: float = 60,
    refits: int = 3,
) -> pd.DataFrame:
    """Tabulate each peak that two sensors share: its ``time``, and how many ms apart each method has it."""
    places = [peak_places(packets) for packets in sensors]
    clocks: dict[str, Sequence[Floats]] = {
        TITLES[method]: [
            synchronise(packets, method, block=block, refits=refits).times for packets in sensors
        ]
        for method in dict.fromkeys([*methods, "envelope"])
    }
    clocks |= {TRUE_CLOCKS: truth} if truth else {}
    peaks = {
        name: [
            np.interp(at, np.arange(times.size), times.ravel())
            for at, times in zip(places, all_times, strict=True)
        ]
        for name, all_times in clocks.items()
    }
    tables, guide = [], peaks[TITLES["envelope"]]
    for one, other in combinations(range(len(sensors)), 2):
        left, right = match_events(guide[one], guide[other], tolerance=0.15).T
        apart = {name: 1000 * np.abs(times[one][left] - times[other][right]) for name, times in peaks.items()}
        tables.append(pd.DataFrame({"time": guide[one][left], **apart}))
    if not sum(map(len, tables)):
        raise InputError(
            "No two sensors share a peak. same_signal needs sensors that record the same pulses."
        )
    return pd.concat(tables, ignore_index=True)


def compare_on(sessions: Iterable[Sequence[Log]], *, gap: float, block: float, refits: int) -> pd.DataFrame:
    """Return :func:`peak_differences` for simulated sessions, with the column ``session``."""
    tables = [
        peak_differences(
            [log.packets(gap) for log in logs], truth=[log.truth for log in logs], block=block, refits=refits
        ).assign(session=number)
        for number, logs in enumerate(sessions)
    ]
    return pd.concat(tables, ignore_index=True)


def sweep_blocks(*, sessions: int, refits: int, rng: int) -> pd.DataFrame:
    """Tabulate the mean difference between peaks, in ms, for each block length and each size of wander."""
    generator, tables = np.random.default_rng(rng), []
    for wander in np.repeat(WANDERS, sessions):
        sensors = [log.packets() for log in simulate_logs(wander=wander, sensors=2, rng=generator)]
        for block in BLOCKS:
            apart = peak_differences(sensors, methods=["paper"], block=block, refits=refits)
            tables.append(apart.drop(columns="time").mean().to_dict() | {"wander": wander, "block": block})
    return pd.DataFrame(tables).groupby(["wander", "block"], as_index=False).mean()


def recorded_ecg(folder: Path) -> Callable[[Floats], Floats]:
    """Return the first lead of the folder's WFDB record, as a smooth function of time."""
    lead = next(iter(read_wfdb(next(folder.rglob("*.hea"))).channels.values()))
    return CubicSpline(lead.times, lead.values)


def read_real_logs(umafall: Path, weda: Path) -> tuple[dict[str, list[Packets]], int]:
    """Read UMAFall's Bluetooth tags and WEDA-FALL's watch, and count the watch's logs that are refused."""
    tags = [one for one in read_packets(umafall) if not one.name.endswith(" 0")]  # 0 is the phone itself
    files, watches = sorted(weda.rglob("*_accel.csv")), []
    for file in files:
        with suppress(InputError):
            watches += read_packets(file)
    return {"Bluetooth tags": tags, "Smartwatch": watches}, len(files) - len(watches)


def check_real_logs(
    logs: Mapping[str, Sequence[Packets]], blocks: Sequence[float], refits: int
) -> pd.DataFrame:
    """Count what must never happen: a packet dated after its arrival, or a time that does not rise."""
    rows = []
    for title, sensors in logs.items():
        for method in ("paper", "envelope"):
            for block in blocks:
                timings = [synchronise(one, method, block=block, refits=refits) for one in sensors]
                delays = np.concatenate([timing.delays for timing in timings])
                falls = sum(np.sum(np.diff(timing.times.ravel()) <= 0) for timing in timings)
                early = np.sum(delays < -TICK)
                rows.append(
                    (title, TITLES[method], block, delays.size, early, max(0, -1000 * delays.min()), falls)
                )
    return pd.DataFrame(
        rows,
        columns=["logs", "method", "block (s)", "packets", "dated after arrival", "by at most (ms)", "falls"],
    )

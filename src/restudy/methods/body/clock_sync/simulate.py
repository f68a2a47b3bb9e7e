"""Invented clocks and an invented radio. They test the code, and cannot confirm the paper's figures."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from restudy.methods.body.clock_sync.packets import Floats, Packets
from restudy.toolkit.tables import write_table

RATE, PACKET_SAMPLES, COUNTER_BITS = 125, 14, 16
SHORTEST_DELAY = 0.005
WANDER_SECONDS = 600


class Log(NamedTuple):
    """One sensor's packets as received, and the true time of each of their samples."""

    name: str
    counters: Floats
    arrivals: Floats
    values: Floats
    truth: Floats

    def packets(self, gap: float = 0.5) -> Packets:
        """Tidy the log."""
        return Packets.tidy(self.name, self.counters, self.arrivals, {"ecg": self.values}, gap=gap)


def pulses(times: Floats) -> Floats:
    """The paper's test signal: one period of a sine each second. We make it 100 ms long."""
    phase = times % 1
    return np.where(phase < 0.1, np.sin(2 * np.pi * phase / 0.1), 0)


def simulate_logs(
    seconds: float = 600,
    *,
    sensors: int = 3,
    wander: float = 20,
    signal: Callable[[Floats], Floats] = pulses,
    rng: int | np.random.Generator,
) -> list[Log]:
    """Simulate sensors that record one signal, within 1% of 125 Hz, and send 14 samples in a packet.

    A packet takes 5 to 35 ms. One in twenty stalls for a further 100 ms on average, and holds up those behind
    it. One in two hundred is lost, each sensor has an outage of three seconds, and the counter has 16 bits.

    Parameters
    ----------
    wander
        How far each sensor's rate swings, in parts per million, over ten minutes.
    """
    generator, logs = np.random.default_rng(rng), []
    for number in range(sensors):
        rate, phase = RATE * generator.uniform(0.99, 1.01), generator.uniform(0, 2 * np.pi)
        samples = np.arange(int(seconds * rate) // PACKET_SAMPLES * PACKET_SAMPLES).reshape(
            -1, PACKET_SAMPLES
        )
        steady = generator.uniform(0, 0.2) + samples / rate
        turn = 2 * np.pi / WANDER_SECONDS
        truth = steady + wander * 1e-6 / turn * np.sin(turn * steady + phase)
        count = len(samples)
        stalls = (generator.random(count) < 0.05) * generator.exponential(0.1, count)
        arrivals = np.maximum.accumulate(
            truth[:, -1] + generator.uniform(SHORTEST_DELAY, 0.035, count) + stalls
        )
        outage = np.abs(truth[:, -1] - generator.uniform(0.2, 0.8) * seconds) < 1.5
        got = ~outage & (generator.random(count) >= 0.005)
        counters = (samples[got, -1] + generator.integers(2**COUNTER_BITS)) % 2**COUNTER_BITS
        values = signal(truth[got]) + generator.normal(0, 0.005, truth[got].shape)
        logs.append(Log(chr(ord("A") + number), counters.astype(float), arrivals[got], values, truth[got]))
    return logs


def write_example(folder: Path) -> None:
    """Write two minutes of three sensors' packets as ``packets.csv``."""
    tables = [
        pd.DataFrame(
            {
                "sensor": log.name,
                "counter": log.counters.astype(int),
                "arrival_ms": (1000 * log.arrivals).round(1),
            }
        ).join(pd.DataFrame(log.values.round(3), columns=[f"ecg{n + 1}" for n in range(PACKET_SAMPLES)]))
        for log in simulate_logs(120, rng=0)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    write_table(pd.concat(tables).sort_values("arrival_ms", kind="stable"), folder / "packets.csv")

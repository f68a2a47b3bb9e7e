"""A made-up web shop, whose faults spread from a service to those that depend on it."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.software.incidents.grouping import Knowledge

_DEPENDS_ON = {"orders": ["database"], "search": ["database"], "checkout": ["orders"], "website": ["search"]}
_SERVICES = ["database", *_DEPENDS_ON, "mail"]
_A_DAY = 288


def simulate_services(
    days: int, *, rng: int | np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame, Knowledge]:
    """Return response times every five minutes, what was planted in them, and what the operator knows.

    From the fourth day on there is about one event a day: a ``fault`` that lasts an hour and spreads, a
    harmless ``spike`` in one stream, or a lasting ``shift`` of one.
    """
    generator = np.random.default_rng(rng)
    times = pd.date_range("2024-03-04", periods=days * _A_DAY, freq="5min")
    rhythm = 1 - 0.25 * np.cos(2 * np.pi * np.arange(len(times)) / _A_DAY)
    levels = {name: generator.uniform(40, 200) for name in _SERVICES}
    values = {
        name: level * (rhythm + generator.normal(0, 0.03, len(times))) for name, level in levels.items()
    }
    events = []
    for day in range(3, days):
        at, kind = (
            day * _A_DAY + int(generator.integers(20, 220)),
            generator.choice(["fault", "spike", "shift"], p=[0.45, 0.5, 0.05]),
        )
        source, size = str(generator.choice(_SERVICES)), generator.uniform(0.3, 1.2)
        delays = {source: 0}
        for name, needs in _DEPENDS_ON.items() if kind == "fault" else ():
            if needs[0] in delays:
                delays[name] = delays[needs[0]] + int(generator.integers(1, 3))
        for name, delay in delays.items():
            length = {"fault": 12, "spike": 1, "shift": len(times)}[kind]
            values[name][at + delay : at + delay + length] += size * levels[name]
        events.append((times[at], times[at + 18], source, str(kind)))
    wide = pd.DataFrame(values, times.rename("time")).rename_axis(columns="stream")
    points = wide.stack().rename("value").reset_index()
    planted = pd.DataFrame(events, columns=["start", "end", "source", "kind"])
    return points, planted, Knowledge({"checkout": 3.0, "mail": 0.3}, {}, _DEPENDS_ON)


def write_example(folder: Path) -> None:
    """Write ten days as ``metrics.csv``, the next four as ``later.csv``, and ``knowledge.csv``."""
    points, _, knowledge = simulate_services(14, rng=0)
    is_later = points["time"] >= "2024-03-14"
    for name, rows in {"metrics": ~is_later, "later": is_later}.items():
        points[rows].to_csv(folder / f"{name}.csv", index=False, float_format="%.1f")
    known = [(n, knowledge.importance.get(n, 1), 900, ";".join(_DEPENDS_ON.get(n, []))) for n in _SERVICES]
    pd.DataFrame(known, columns=["stream", "importance", "high", "depends_on"]).to_csv(
        folder / "knowledge.csv", index=False
    )

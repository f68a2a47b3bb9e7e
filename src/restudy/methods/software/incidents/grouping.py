"""Signals that belong together, as one incident."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from restudy.methods.software.incidents.monitor import Signal

COLUMNS = [
    "start",
    "end",
    "first",
    "streams",
    "signals",
    "peak",
    "importance",
    "score",
    "explanation",
    "members",
]


@dataclass(frozen=True)
class Knowledge:
    """What an operator knows of some streams: their weight, their limits and what they depend on."""

    importance: dict[str, float] = field(default_factory=dict)
    limits: dict[str, tuple[float | None, float | None]] = field(default_factory=dict)
    depends_on: dict[str, list[str]] = field(default_factory=dict)


def group_signals(
    signals: Sequence[Signal], knowledge: Knowledge | None = None, *, minutes: float = 30
) -> pd.DataFrame:
    """Join signals that follow within some minutes, in streams that are linked or have no known links.

    An incident's ``score`` adds up the logarithms of its signals' scores, each weighted by its stream's
    importance. ``members`` holds the signals themselves.
    """
    knowledge = knowledge or Knowledge()
    systems = DisjointSet(
        [*knowledge.depends_on, *(name for names in knowledge.depends_on.values() for name in names)]
    )
    for name, others in knowledge.depends_on.items():
        for other in others:
            systems.merge(name, other)
    system_of = {name: systems[name] for name in systems}
    groups: list[list[Signal]] = []
    open_in: dict[str | None, list[Signal]] = {}
    for signal in sorted(signals):
        system = system_of.get(signal.stream)
        if system not in open_in or signal.time - open_in[system][-1].time > pd.Timedelta(minutes=minutes):
            open_in[system] = []
            groups.append(open_in[system])
        open_in[system].append(signal)
    rows = []
    for group in groups:
        first, streams = group[0], list(dict.fromkeys(signal.stream for signal in group))
        weights = np.array([knowledge.importance.get(signal.stream, 1.0) for signal in group])
        scores = np.array([signal.score for signal in group])
        words = first.explanation + f" Then came: {', '.join(streams[1:9])}." * (len(streams) > 1)
        if at_risk := [
            n for n, needs in knowledge.depends_on.items() if first.stream in needs and n not in streams
        ]:
            words += f" Also depending on it: {', '.join(at_risk[:8])}."
        measures = len(streams), len(group), scores.max(), weights.max(), weights @ np.log1p(scores)
        rows.append((first.time, group[-1].time, first.stream, *measures, words, group))
    return pd.DataFrame(rows, columns=COLUMNS)

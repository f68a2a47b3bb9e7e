"""The whole watch beside the three-phase rule alone, written in pandas."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.timing import Comparison, compare
from restudy.methods.activity import falls
from restudy.toolkit.streams import chunks_of, detect


def our_alarms(rows: np.ndarray) -> list[float]:
    return [event.time for event in detect(falls.Watch(), chunks_of(rows, 50_000))]


def pandas_alarms(rows: np.ndarray) -> list[float]:
    table = pd.DataFrame(rows[:, 1:4]).assign(length=np.linalg.norm(rows[:, 1:4], axis=1))
    halves = table.groupby(np.floor(2 * rows[:, 0] + 1e-5))
    movement, peak = halves[[0, 1, 2]].var(ddof=0).sum(axis=1) ** 0.5, halves["length"].max()
    moved, still = movement.rolling(4).max().shift(43) >= 0.03, movement.rolling(40).max() < 0.1
    return ((peak.index[moved & (peak.shift(42) >= 2.5) & still] + 1) / 2).tolist()


def comparisons() -> Iterator[Comparison]:
    script = [("walk", 200), ("fall", 1), ("still", 39), ("potter", 360)]
    piece = falls.simulate_wrist(script, rng=1).samples
    for size, repeats in (("10 minutes at 50 Hz", 1), ("a day at 50 Hz", 144)):
        rows = np.column_stack([np.arange(len(piece) * repeats) / 50, np.tile(piece, (repeats, 1))])
        ours, theirs = partial(our_alarms, rows), partial(pandas_alarms, rows)
        assert ours() == theirs() != []
        yield compare("Watching for falls", size, "the rule alone in pandas", ours=ours, theirs=theirs)

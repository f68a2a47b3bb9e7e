"""A small set of simulated input files, to show the formats."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.body.stress_cases.reader import cases_from
from restudy.methods.body.stress_cases.simulate import simulate_people
from restudy.toolkit.signals import Recording, resample
from restudy.toolkit.signals.folders import write_labelled
from restudy.toolkit.tables import write_table


def write_example(folder: Path) -> None:
    """Write eight people's logs and labels in ``labelled``, then ``new.csv`` and ``reviewed.csv``."""
    new, reviewed, *known = simulate_people(10, rng=0)
    write_labelled(folder / "labelled", known, _log)
    write_table(_log(new), folder / "new.csv")
    write_table(cases_from([reviewed]).cases.to_table().head(4), folder / "reviewed.csv")


def _log(recording: Recording) -> pd.DataFrame:
    times = np.arange(round(recording.end))
    columns = {f"{name} ({c.unit})": resample(c, times, 1).round(2) for name, c in recording.channels.items()}
    return pd.DataFrame({"time": times, **columns})

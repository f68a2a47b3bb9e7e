"""The tasks that come with ProBMoT itself, as a check that its files mean here what they mean there."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.models.process_models.reader import read_task
from restudy.methods.models.process_models.system import System

_TASKS = {
    "Lake Bled": ("bled00", "BledTruth00"),
    "Lake Kasumigaura": ("kasu89", "KasuTruth89"),
    "Gene oscillator": ("repr", "SyntheticNetworkTruth"),
    "Metabolic pathway": ("ss8", "SSBranch"),
}


def compare_originals(folder: Path) -> pd.DataFrame:
    """Count each task's candidates, and give the RRMSE of its true model's simulation against its data."""
    rows = []
    for title, (name, truth) in _TASKS.items():
        home = folder / "data_search" / name
        task = read_task(home, model=home / "pbm" / f"{truth}.pbm")
        (series,), (candidate,) = task.series, task.space.candidates()
        gaps = (System(task, candidate).simulate(series) - series.observed) / series.observed.std(axis=0)
        rows.append((title, read_task(home).space.count, np.sqrt(np.mean(gaps**2))))
    return pd.DataFrame(rows, columns=["task", "candidates", "gap"])

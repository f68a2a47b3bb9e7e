"""Files to start from."""

from pathlib import Path

import pandas as pd

from restudy.methods.activity.falls.simulation import SCRIPTED_DAY, simulate_wearers, simulate_wrist
from restudy.toolkit.signals import write_motion
from restudy.toolkit.tables import write_table


def write_example(folder: Path) -> None:
    """Write simulated logs of four people with a table of their falls, and a new log to watch."""
    (folder / "wearers").mkdir(parents=True, exist_ok=True)
    falls = []
    for motion in simulate_wearers(4, mishaps=12, rng=0):
        write_motion(motion, folder / "wearers" / f"{motion.name}.csv")
        falls += [
            (motion.name, start, round(end, 2)) for start, end, label in motion.spans if label == "fall"
        ]
    write_table(pd.DataFrame(falls, columns=["file", "start", "end"]), folder / "wearers" / "falls.csv")
    write_motion(simulate_wrist(SCRIPTED_DAY, rate=25, rng=1), folder / "new-day.csv")

"""Input files to start from."""

from pathlib import Path

import pandas as pd

from restudy.methods.activity.home.log import Label, to_datetimes
from restudy.methods.activity.home.model import HomeModel
from restudy.methods.activity.home.simulation import simulate_home, simulate_new_days
from restudy.toolkit.tables import write_table


def write_example(folder: Path) -> None:
    """Write a simulated fortnight, its model and a new raw log.

    The files are ``sensors.csv``, ``activities.csv``, ``model.json`` and ``new-days.csv``.
    """
    folder.mkdir(parents=True, exist_ok=True)
    home = simulate_home(rng=0)
    HomeModel.learn(home).save(folder / "model.json")
    diary = [(episode.activity, episode.start, episode.end) for episode in home.episodes]
    new = simulate_new_days(rng=1).events
    switches = sorted([(e.on, e.sensor, "on") for e in new] + [(e.off, e.sensor, "off") for e in new])
    for name, table in {
        "sensors.csv": pd.DataFrame(home.events),
        "activities.csv": pd.DataFrame(diary, columns=Label._fields),
        "new-days.csv": pd.DataFrame(switches, columns=["timestamp", "sensor", "state"]),
    }.items():
        times = {column: to_datetimes(table[column]) for column in table.select_dtypes("number")}
        write_table(table.assign(**times), folder / name)

"""Two tests of a driver: agreeing with a recording, and staying on the road."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from restudy.methods.control.driving.circuit import LAP_METRES, Track, drive_laps
from restudy.methods.control.driving.frames import Drive, Driver, Settings
from restudy.toolkit.intervals import Estimate, bootstrap, paired_difference

#: Metres to the right of the centre line. The first car starts where the teacher did.
STARTS = (0.0, 2.0, -2.0, 1.0, -1.0, 1.5, -1.5, 0.5)
_STRETCHES = 10


def rmse(driver: Driver, drive: Drive) -> float:
    """Return the root mean square error of a driver's steering."""
    return float(np.sqrt(np.mean((np.asarray(driver(drive.frames)) - drive.steering) ** 2)))


def steering_errors(predicted: Mapping[str, Any], drive: Drive, *, rng: int) -> dict[str, Estimate]:
    """Return the root mean square error of each prediction, with an interval over ten stretches of time."""
    stretches = np.arange(len(drive.steering)) * _STRETCHES // len(drive.steering)

    def estimate(squares: Any) -> Estimate:
        return bootstrap(lambda rows: np.sqrt(squares[rows].mean()), stretches, rng=rng)

    return {name: estimate((steering - drive.steering) ** 2) for name, steering in predicted.items()}


def mean_metres(track: Track, driver: Driver) -> float:
    """Return the mean distance driven from the eight starts."""
    return float(drive_laps(track, driver, STARTS).metres.mean())


def grid_table(sweep: pd.DataFrame, finished: Any) -> pd.DataFrame:
    """Sum up a sweep over the grid, beside the settings that ``finished`` in the paper."""
    rows = []
    for name in sweep.filter(regex="^grid_.*_training$"):
        _, crops, noise, flip, _ = name.split("_")
        setting = [int(crops), int(noise) / 10, flip == "flip"]
        row = {"crops": setting[0], "noise": setting[1], "mirror": "yes" if setting[2] else "no"}
        row["paper"] = "finished" if setting in finished else ""
        for budget, runs in sweep.groupby("equal"):
            row[f"equal {budget}"] = round(runs[name].mean())
        row["unseen track"] = round(
            sweep.loc[sweep["equal"] == "updates", name.replace("training", "unseen")].mean()
        )
        rows.append(row)
    return pd.DataFrame(rows)


def grid_finishers(table: pd.DataFrame) -> list[list[Any]]:
    """List the settings that finished from every start and seed, at equal epochs as in the paper."""
    done = table[table["equal epochs"] == LAP_METRES]
    return [[row.crops, row.noise, row.mirror == "yes"] for row in done.itertuples()]


def margins(sweep: pd.DataFrame) -> tuple[Estimate, Estimate]:
    """Return the metres gained at equal epochs by label noise, and by five crops over three."""
    runs = sweep[sweep["equal"] == "epochs"]

    def gain(more: str, less: str) -> Estimate:
        ours, other = (runs.filter(regex=f"^grid_{kind}_.*training$").mean(axis=1) for kind in (more, less))
        return paired_difference(ours, other, rng=0)

    return gain("._1", "._0"), gain("5", "3")


def grid_name(settings: Settings) -> str:
    """Name a setting of the grid, as :func:`grid_table` expects."""
    return f"grid_{settings.crops}_{10 * settings.noise:.0f}_{'flip' if settings.flip else 'plain'}"

"""What is particular to the public set WEDA-FALL: its activities, and who in it is old."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from restudy.methods.activity.falls.impacts import Impacts
from restudy.methods.activity.falls.tuning import METHODS, tune
from restudy.toolkit.signals import Motion

ACTIVITIES = {
    "D01": "walking",
    "D02": "jogging",
    "D03": "stairs",
    "D04": "sitting down",
    "D05": "dropping into a chair",
    "D06": "crouching",
    "D07": "stumbling",
    "D08": "jumping",
    "D09": "hitting a table",
    "D10": "clapping",
    "D11": "opening a door",
}


def name_activities(motions: Sequence[Motion]) -> list[Motion]:
    """Put words in place of the codes of the daily activities."""
    return [
        replace(motion, spans=tuple(s._replace(label=ACTIVITIES.get(s.label, s.label)) for s in motion.spans))
        for motion in motions
    ]


def is_older(people: pd.Series) -> pd.Series:
    """Tell the older participants, who are numbered from 21."""
    return people >= "U21"


def other_wearers(
    impacts: Impacts, tested: pd.DataFrame, other: Impacts, catch: float, *, rng: int
) -> pd.DataFrame:
    """Count each detector's false alarms on the older people, and its outcomes on another set."""
    rows = []
    for method, name in METHODS.items():
        older = tested[(tested["method"] == name) & is_older(tested["person"])]
        judged = other.judge(tune(impacts, method, [catch], rng=rng)[0])
        row = {
            f"False alarms in {len(older)} clips of older people": older["false_alarms"].sum(),
            f"UMAFall: caught, of {judged['falls'].sum()} falls": judged["caught"].sum(),
            f"UMAFall: false alarms in {len(judged)} clips": judged["false_alarms"].sum(),
        }
        rows.append({"Detector": name} | row)
    return pd.DataFrame(rows)

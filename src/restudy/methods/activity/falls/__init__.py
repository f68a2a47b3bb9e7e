"""Raise an alarm when a wrist falls and then lies still, or stays still for too long.

>>> from restudy.methods.activity.falls import simulate_wrist, timeline
>>> wrist = simulate_wrist([("walk", 10), ("fall", 1), ("still", 30)], rng=1)
>>> timeline([wrist])[["time", "kind", "cause"]]
   time   kind cause
0  32.0  alarm  fall

This is research code, not a medical device or a safety system.
"""

from restudy.methods.activity.falls.detectors import FallModel, ImpactAlone, ImpactForest, ThreePhase
from restudy.methods.activity.falls.example import write_example
from restudy.methods.activity.falls.impacts import Impacts, find_impacts, has_falls, judge
from restudy.methods.activity.falls.scoring import (
    cross_validate,
    false_alarm_rate,
    false_alarms_saved,
    share_caught,
    trade_off,
)
from restudy.methods.activity.falls.simulation import SCRIPTED_DAY, simulate_wearers, simulate_wrist
from restudy.methods.activity.falls.ticks import as_rows
from restudy.methods.activity.falls.tuning import FallAlarm, tune
from restudy.methods.activity.falls.watch import Event, Watch, timeline

__all__ = [
    "SCRIPTED_DAY",
    "Event",
    "FallAlarm",
    "FallModel",
    "ImpactAlone",
    "ImpactForest",
    "Impacts",
    "ThreePhase",
    "Watch",
    "as_rows",
    "cross_validate",
    "false_alarm_rate",
    "false_alarms_saved",
    "find_impacts",
    "has_falls",
    "judge",
    "share_caught",
    "simulate_wearers",
    "simulate_wrist",
    "timeline",
    "trade_off",
    "tune",
    "write_example",
]

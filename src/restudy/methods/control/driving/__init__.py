"""Learn to steer from the frames of one short drive, and try the result on a simulated circuit.

The teacher, which knows the track, gets round it. Holding the wheel straight does not:

>>> track = Track.random(rng=0)
>>> drive_laps(track, None, [0.0]).metres.tolist()
[2000.0]
>>> bool(drive_laps(track, lambda frames: 0.0, [0.0]).metres[0] < 200)
True
"""

from restudy.methods.control.driving.circuit import Laps, Track, drive_laps, record_lap, write_example
from restudy.methods.control.driving.frames import Drive, Settings, augment
from restudy.methods.control.driving.reader import read_drive, read_frames
from restudy.methods.control.driving.steering import SteeringModel, fit_ridge, fit_steering
from restudy.methods.control.driving.tuning import search_settings

__all__ = [
    "Drive",
    "Laps",
    "Settings",
    "SteeringModel",
    "Track",
    "augment",
    "drive_laps",
    "fit_ridge",
    "fit_steering",
    "read_drive",
    "read_frames",
    "record_lap",
    "search_settings",
    "write_example",
]

"""Sensor recordings: read them from CSV, WFDB or Empatica E4 files, cut them into windows, describe those.

>>> pulse = Channel.from_samples([2, 0, 1, 3], [64, 60, 62, 66], unit="bpm")
>>> windows = cut_windows(pulse, window_starts(0, 4, seconds=2), seconds=2, rate=1)
>>> time_features(windows, rate=1)["mean"].tolist()
[61.0, 65.0]
"""

from restudy.toolkit.signals.empatica import read_e4
from restudy.toolkit.signals.features import Spectrum, power_spectrum, time_features
from restudy.toolkit.signals.folders import read_recordings
from restudy.toolkit.signals.logs import LABEL, PERSON, NoClockError, read_log
from restudy.toolkit.signals.motion import Motion, Windows, describe_windows, shared_rate, summarise_motions
from restudy.toolkit.signals.motion_features import acceleration_features, frequency_power, window_statistics
from restudy.toolkit.signals.motion_folders import read_motions
from restudy.toolkit.signals.motion_logs import write_motion
from restudy.toolkit.signals.people import person_key
from restudy.toolkit.signals.physionet import read_wfdb
from restudy.toolkit.signals.recording import Channel, Recording, Span
from restudy.toolkit.signals.windows import cut_windows, resample, window_starts

__all__ = [
    "LABEL",
    "PERSON",
    "Channel",
    "Motion",
    "NoClockError",
    "Recording",
    "Span",
    "Spectrum",
    "Windows",
    "acceleration_features",
    "cut_windows",
    "describe_windows",
    "frequency_power",
    "person_key",
    "power_spectrum",
    "read_e4",
    "read_log",
    "read_motions",
    "read_recordings",
    "read_wfdb",
    "resample",
    "shared_rate",
    "summarise_motions",
    "time_features",
    "window_starts",
    "window_statistics",
    "write_motion",
]

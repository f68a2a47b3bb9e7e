"""Sound: one streaming reader, features of short frames, and folders of labelled clips.

>>> import numpy as np
>>> tone = np.sin(2 * np.pi * 220 * np.arange(8000) / 8000)
>>> frames = frame_features(tone, Framing(rate=8000, length=256, hop=80, low=50, high=3600))
>>> round(float(frames.centroid.mean()), -1), round(float(np.median(track_pitch(tone, 8000).hertz)))
(220.0, 220)
"""

from restudy.toolkit.audio.clips import (
    ClipName,
    clip_warnings,
    describe_clips,
    describe_labelled,
    list_clips,
    read_clips,
)
from restudy.toolkit.audio.features import (
    FrameFeatures,
    Framing,
    deltas,
    frame_features,
    frames_of,
    is_silent,
    power_spectrogram,
    unit_level,
)
from restudy.toolkit.audio.pitch import Pitch, track_pitch
from restudy.toolkit.audio.reader import (
    AUDIO_SUFFIXES,
    AudioInfo,
    Timeline,
    audio_info,
    list_audio,
    read_audio,
    stream_audio,
)

__all__ = [
    "AUDIO_SUFFIXES",
    "AudioInfo",
    "ClipName",
    "FrameFeatures",
    "Framing",
    "Pitch",
    "Timeline",
    "audio_info",
    "clip_warnings",
    "deltas",
    "describe_clips",
    "describe_labelled",
    "frame_features",
    "frames_of",
    "is_silent",
    "list_audio",
    "list_clips",
    "power_spectrogram",
    "read_audio",
    "read_clips",
    "stream_audio",
    "track_pitch",
    "unit_level",
]

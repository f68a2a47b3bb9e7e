"""Labelled speech, read from a folder: by a table, by subfolders, or by a well-known corpus's file names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.sound.speech_emotion.voice import WIDEST, Voice, describe_file
from restudy.toolkit import audio
from restudy.toolkit.names import fold

_EMOTIONS = ("neutral", "calm", "happiness", "sadness", "anger", "fear", "disgust", "surprise", "boredom")
_EMO_DB = dict(zip("N-FTWAE-L", _EMOTIONS, strict=True))
_CREMA_D = dict(zip(("NEU", "", "HAP", "SAD", "ANG", "FEA", "DIS"), _EMOTIONS, strict=False))
_TESS = dict(zip(("neutral", "", "happy", "sad", "angry", "fear", "disgust", "ps"), _EMOTIONS, strict=False))
_QUADRANTS = {
    "happy": ("happy", "happiness", "joy", "hap"),
    "calm": ("calm", "neutral", "neu"),
    "sad": ("sad", "sadness", "bored", "boredom"),
    "upset": ("upset", "anger", "angry", "ang", "fear", "fearful", "anxiety", "disgust", "disgusted"),
}
MOST_LABELS = 50


def parse_name(stem: str) -> audio.ClipName | None:
    """Read a file name of Emo-DB, RAVDESS, CREMA-D or TESS.

    >>> parse_name("03a01Wa"), parse_name("03-01-04-01-02-01-12").label
    (ClipName(label='anger', person='Emo-DB 03'), 'sadness')
    """
    if found := re.fullmatch(r"(\d\d)[ab]\d\d([NFTWAEL])[a-z]", stem):
        return audio.ClipName(_EMO_DB[found[2]], f"Emo-DB {found[1]}")
    if found := re.fullmatch(r"0[1-3]-0[12]-0([1-8])(?:-0[12]){3}-(\d\d)", stem):
        return audio.ClipName(_EMOTIONS[int(found[1]) - 1], f"RAVDESS {found[2]}")
    if found := re.fullmatch(r"(1\d{3})_[A-Z]{3}_(NEU|HAP|SAD|ANG|FEA|DIS)_[A-Z]+", stem):
        return audio.ClipName(_CREMA_D[found[2]], f"CREMA-D {found[1]}")
    if found := re.fullmatch(r"([OY])AF?_[a-z]+_(neutral|happy|sad|angry|fear|disgust|ps)", stem):
        return audio.ClipName(_TESS[found[2]], f"TESS {found[1]}AF")
    return None


def quadrant(emotion: str) -> str:
    """Give the paper's class for an emotion: happy, calm, sad or upset. It is empty where there is none.

    >>> quadrant("Boredom"), quadrant("surprise")
    ('sad', '')
    """
    return next((name for name, emotions in _QUADRANTS.items() if fold(emotion) in emotions), "")


@dataclass(frozen=True)
class Corpus:
    """Clips to learn from.

    Attributes
    ----------
    clips
        A row for each, with ``file``, ``person`` and ``label``.
    voices
        Each one's description, in the same order.
    left_out
        The ``file`` and ``problem`` of those that could not be used.
    """

    clips: pd.DataFrame
    voices: Sequence[Voice]
    left_out: pd.DataFrame

    def __post_init__(self) -> None:
        count = self.clips["label"].nunique()
        if not 2 <= count <= min(MOST_LABELS, len(self.clips) - 1):
            raise InputError(
                f"The {len(self.clips)} usable clips have {count} different labels. From 2 to {MOST_LABELS} "
                "are needed, with several clips of each."
            )

    @property
    def labels(self) -> NDArray[np.str_]:
        """Each clip's emotion."""
        return self.clips["label"].to_numpy(str)

    @property
    def speakers(self) -> NDArray[np.str_]:
        """Who speaks in each clip."""
        return self.clips["person"].to_numpy(str)

    @property
    def band(self) -> int:
        """The top of the widest band that every clip fills, in hertz. Nothing above it is used."""
        return min(max(voice.features) for voice in self.voices)

    @cached_property
    def features(self) -> NDArray[np.float64]:
        """A row for each clip, in the band that they share."""
        return self.features_in(self.band)

    def features_in(self, band: int) -> NDArray[np.float64]:
        """Give a row for each clip as heard up to ``band`` hertz. A long clip's is the mean of its pieces."""
        return np.array([voice.features[band].mean(axis=0) for voice in self.voices])

    def in_words(self) -> str:
        """Say what the corpus holds, and what the reader should know of how it was read."""
        counts = ", ".join(
            f"{count} of {label}" for label, count in self.clips["label"].value_counts().items()
        )
        text = f"There are {len(self.clips)} clips by {len(set(self.speakers))} speakers: {counts}."
        if self.band < WIDEST:
            file = self.clips["file"].iloc[np.argmin([max(voice.features) for voice in self.voices])]
            text += f" All are heard only up to {self.band} Hz, since `{file}` holds little more."
        return text + audio.clip_warnings(self.clips, self.left_out)


def read_corpus(folder: str | Path, labels: str | Path | None = None, *, quadrants: bool = False) -> Corpus:
    """Read and describe labelled clips, as :func:`~restudy.toolkit.audio.read_clips` finds them.

    With ``quadrants`` the labels become the paper's four classes, so that corpora can be pooled.
    """
    clips = audio.read_clips(folder, labels, parse_name=parse_name)
    if quadrants:
        clips["label"] = clips["label"].map(quadrant)
        if not clips["label"].any():
            raise InputError("No label is an emotion with a quadrant. Use the labels as they are.")
    return Corpus(*audio.describe_labelled(clips, describe_file))

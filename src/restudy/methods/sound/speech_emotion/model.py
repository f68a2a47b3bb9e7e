"""A classifier of emotion as a file, and its answers on new recordings."""

from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from pydantic import field_validator
from sklearn.base import clone

from restudy.methods.sound.speech_emotion.corpus import Corpus
from restudy.methods.sound.speech_emotion.network import EmotionNetwork
from restudy.methods.sound.speech_emotion.voice import FRAMINGS, NARROWEST, describe_file
from restudy.toolkit import audio
from restudy.toolkit.frozen import Frozen, freeze
from restudy.toolkit.saved import SavedModel


class EmotionModel(SavedModel):
    """A classifier for the band that the training clips share, and one for each narrower band.

    A new recording meets the widest of them that it fills. So a telephone call is judged by a classifier
    that never heard more than a telephone carries, and its dullness is not taken for sadness.
    """

    kind: Literal["speech-emotion"] = "speech-emotion"
    classifiers: dict[int, Frozen]

    @field_validator("classifiers")
    @classmethod
    def _serve_every_file(cls, classifiers: dict[int, Frozen]) -> dict[int, Frozen]:
        if NARROWEST not in classifiers:
            raise ValueError(f"there is none for {NARROWEST} Hz")
        return classifiers

    @classmethod
    def train(cls, corpus: Corpus, classifier: Any) -> Self:
        """Fit a scikit-learn classifier, or an :class:`EmotionNetwork`, to all of a corpus."""
        classifiers = {}
        for band in (band for band in FRAMINGS if band <= corpus.band):
            fitted = clone(classifier).fit(corpus.features_in(band), corpus.labels)
            classifiers[band] = fitted.frozen() if isinstance(fitted, EmotionNetwork) else freeze(fitted)
        return cls(classifiers=classifiers)

    def label(self, path: str | Path) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Give a recording, or each one in a folder, a ``label`` and a probability for each emotion.

        Returns
        -------
        pandas.DataFrame
            A row for each file, with the band that it was heard in, or with its ``problem``.
        pandas.DataFrame
            A row for each piece of a few seconds that holds a voice. A file's answer is their mean.
        """
        clips, voices = audio.describe_clips(audio.list_clips(path), describe_file)
        heard = clips[clips["problem"] == ""]
        bands = [max(set(voice.features) & set(self.classifiers)) for voice in voices]
        chances = [
            self.classifiers[band].predict_proba(voice.features[band])
            for voice, band in zip(voices, bands, strict=True)
        ]
        files = self._answers(np.array([rows.mean(axis=0) for rows in chances])).assign(heard_to_hz=bands)
        files = clips[["file"]].join(files.set_index(heard.index)).join(clips["problem"])
        pieces = pd.DataFrame(
            np.concatenate([voice.spans for voice in voices]).round(2), columns=["start", "end"]
        )
        pieces.insert(0, "file", np.repeat(heard["file"].to_numpy(), [len(rows) for rows in chances]))
        return files.fillna({"label": ""}), pieces.join(self._answers(np.concatenate(chances)))

    def _answers(self, chances: np.ndarray) -> pd.DataFrame:
        classes = self.classifiers[NARROWEST].classes_
        table = pd.DataFrame(chances.round(4), columns=[f"p_{name}" for name in classes])
        table.insert(0, "label", classes[chances.argmax(axis=1)])
        return table

"""A fitted stack as a file, and its answers on new recordings."""

from pathlib import Path
from typing import Literal, Self

import numpy as np
import pandas as pd

from restudy.methods.sound.heart_sounds.cohort import Cohort
from restudy.methods.sound.heart_sounds.segments import describe_file
from restudy.methods.sound.heart_sounds.stack import SegmentStack, summarise
from restudy.toolkit import audio
from restudy.toolkit.frozen import Frozen
from restudy.toolkit.saved import SavedModel


class HeartModel(SavedModel):
    """A fitted stack. Two of its members hold features of the training recordings, so share it with care."""

    kind: Literal["heart-sounds"] = "heart-sounds"
    members: list[Frozen]
    judge: Frozen

    @classmethod
    def train(cls, cohort: Cohort, stack: SegmentStack) -> Self:
        """Fit a stack to all of a cohort."""
        stack.fit(cohort.features, cohort.recordings["ill"], cohort.recordings["person"])
        return cls(members=stack.members_, judge=stack.judge_)

    def label(self, path: str | Path) -> pd.DataFrame:
        """Give a recording, or each in a folder, a ``label`` and ``probability_ill``, or a ``problem``."""
        clips, sounds = audio.describe_clips(audio.list_clips(path), describe_file)
        chance = self.judge.predict_proba(summarise(self.members, [sound.features for sound in sounds]))[:, 1]
        answers = pd.DataFrame(
            {
                "label": np.where(chance > 0.5, "ill", "healthy"),
                "probability_ill": chance.round(4),
                "seconds": [round(sound.seconds, 2) for sound in sounds],
            },
            clips.index[clips["problem"] == ""],
        )
        return clips[["file"]].join(answers).join(clips["problem"]).fillna({"label": ""})

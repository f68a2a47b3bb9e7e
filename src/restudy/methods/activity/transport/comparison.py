"""Try classifiers on people or trips that they have not seen, and test how much that matters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from restudy.methods.activity.transport.classifier import ModeClassifier
from restudy.methods.activity.transport.model import with_modes
from restudy.toolkit.progress import progress
from restudy.toolkit.signals import Motion, Windows
from restudy.toolkit.signals.scoring import class_scores
from restudy.toolkit.splits import Split, split_by_group

BASELINE = "Commonest mode"
PAPERS_SETS = ("D-S", "D-SF", "D-SFP", "H-S", "H-SF", "H-SFP", "ALL")
#: The coarsest step between values in QROWD, that of its car logs, in g.
COARSEST_STEP = 0.01362 / 9.80665


def try_unseen(
    classifier: ModeClassifier | None, windows: Windows, splits: Sequence[Split], units: str = "person"
) -> pd.DataFrame:
    """Return :func:`with_modes` for every window, from the fold that held it out. None is the baseline."""
    about, features = windows
    chances = pd.DataFrame(0.0, index=about.index, columns=sorted(about["label"].unique()))
    for train, test in progress(splits, label=classifier.method if classifier else "", unit="fold"):
        seen = about.iloc[train]
        if classifier is None:  # a fold's own commonest tends to be the very one that was not held out
            chances.loc[test, about["label"].mode()[0]] = 1.0
        else:
            classifier.fit(features.iloc[train], seen["label"], seen[units])
            chances.loc[test, classifier.classes_] = classifier.predict_proba(features.iloc[test])
    return with_modes(about, chances)


def at_random(classifier: ModeClassifier, windows: Windows, *, folds: int, rng: int) -> pd.DataFrame:
    """Do it the wrong way: deal single windows into folds, so that each trip is on both sides."""
    return try_unseen(
        classifier, windows, split_by_group(np.arange(len(windows.about)), folds=folds, rng=rng)
    )


def coarsen(motions: Sequence[Motion], step: float = COARSEST_STEP) -> list[Motion]:
    """Round all samples to one step, so that a sensor's resolution does not give the phone away."""
    return [replace(motion, samples=(motion.samples / step).round() * step) for motion in motions]


def score_table(tested: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return each method's accuracy, and its precision, recall and F1 as means over the modes."""
    return pd.DataFrame({name: class_scores(rows["label"], rows["mode"]) for name, rows in tested.items()}).T

"""The paper's side experiments, and its printed tables beside our scores."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from restudy.methods.activity.hierarchy.comparison import METHODS, by_person, make_classifier, try_unseen
from restudy.toolkit.signals import Windows
from restudy.toolkit.splits import Split

#: Our grouping of WEDA-FALL's daily activities.
WEDA_GROUPS = {
    **dict.fromkeys(["walking", "jogging", "stairs", "stumbling"], "moving"),
    **dict.fromkeys(["sitting down", "dropping into a chair", "crouching", "jumping"], "posture"),
    **dict.fromkeys(["hitting a table", "clapping", "opening a door"], "hands"),
}
PAPERS_METHODS = ("flat", "parent", "level", "joint")
DEPTHS = (3, 20, None)
SHORTLIST = 15


def side_trials(
    windows: Windows, unseen: pd.Series, groups: Mapping[str, str], *, trees: int, rng: int
) -> pd.DataFrame:
    """On one split, score each unseen person with and without selection, and at several joint depths."""
    settings = {"windows": len(unseen), "trees": trees, "rng": rng}
    classifiers = {
        f"{method} {shortlist}": make_classifier(method, groups, shortlist=shortlist, **settings)
        for method in PAPERS_METHODS
        for shortlist in (0, SHORTLIST)
    }
    for depth in DEPTHS:
        joint = make_classifier("joint", groups, **settings)
        classifiers[f"depth {depth}"] = joint.set_params(estimator__max_depth=depth)
    tested = try_unseen(classifiers, windows, [Split(np.flatnonzero(~unseen), np.flatnonzero(unseen))])
    return pd.DataFrame({name: by_person(tested[name])["f1"] for name in classifiers})


def selection_table(trials: pd.DataFrame) -> pd.DataFrame:
    """Lay out the mean F1 of each design with all features and with a selection."""
    means = trials.mean()
    rows = [(METHODS[name], means[f"{name} 0"], means[f"{name} {SHORTLIST}"]) for name in PAPERS_METHODS]
    return pd.DataFrame(rows, columns=["Design", "All features", "Selected features"])


def printed_cells(scores: Mapping[tuple[str, str], pd.DataFrame]) -> dict[str, pd.Series]:
    """Name each person's score, in percent, by the cell of the paper's tables that it stands beside."""
    claims = {
        "H1": ("group", ["f1"]),
        "H2": ("group", ["precision", "recall"]),
        "H3": ("group", ["auprc"]),
        "H4": ("activity", ["f1"]),
        "H5": ("activity", ["precision", "recall"]),
        "H6": ("activity", ["auprc"]),
    }
    cells = {"H7": 100 * scores["Flat", "activity"]["accuracy"]}
    for claim, (level, measures) in claims.items():
        for method in ("flat", "level", "joint")[claim == "H3" :]:
            for measure in measures:
                name = f"{claim}.{method}" + f" {measure}" * (len(measures) > 1)
                cells[name] = 100 * scores[METHODS[method], level][measure]
    return cells

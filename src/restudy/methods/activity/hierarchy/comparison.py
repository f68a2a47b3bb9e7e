"""Set the designs against each other on people that they have not seen."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.metrics import average_precision_score

from restudy.methods.activity.hierarchy.classifier import JOINT_DEPTH, HierarchyClassifier
from restudy.toolkit.progress import progress
from restudy.toolkit.signals import Windows
from restudy.toolkit.signals.scoring import scores_by_group
from restudy.toolkit.splits import Split

BASELINE = "Commonest activity"
METHODS = {
    "flat": "Flat",
    "parent": "Per parent",
    "level": "Per level",
    "joint": "Joint (CLUS)",
    "extra": "Flat, extra trees",
}
_MOST_ROWS_A_TREE = 10_000


def make_classifier(
    method: str, groups: Mapping[str, str], *, windows: int, trees: int = 40, shortlist: int = 0, rng: int
) -> HierarchyClassifier:
    """Make one of the paper's four designs on random forests, or ``extra``: a flat one on 150 extra trees."""
    design: Any = "flat" if method == "extra" else method
    # Windows overlap by half, so a tree loses little by drawing half of them.
    share = min(0.5, _MOST_ROWS_A_TREE / windows)
    depth = JOINT_DEPTH if method == "joint" else None
    forest = RandomForestClassifier(trees, max_depth=depth, max_samples=share, random_state=rng)
    if method == "extra":
        sampling = {"bootstrap": True, "max_samples": share} if share < 0.5 else {}
        forest = ExtraTreesClassifier(
            150, min_samples_leaf=2, class_weight="balanced", random_state=rng, **sampling
        )
    return HierarchyClassifier(groups, design, estimator=forest, shortlist=shortlist, random_state=rng)


def try_unseen(
    classifiers: Mapping[str, HierarchyClassifier], windows: Windows, splits: Sequence[Split]
) -> dict[str, pd.DataFrame]:
    """Return each method's verdicts on the test rows, and the baseline's.

    Each table has the windows' columns, ``true_group``, ``group``, ``activity``, and a probability for each
    ``group: name`` and ``activity: name``, which is zero for a class that the fold has not seen.
    """
    about, features = windows.about, windows.features.to_numpy()
    groups = next(iter(classifiers.values())).groups or {}
    about = about.assign(true_group=about["label"].map(groups))
    parts: dict[str, list[pd.DataFrame]] = {name: [] for name in (BASELINE, *classifiers)}
    for train, test in progress(splits, label="Testing", unit="fold"):
        seen, unseen = about.iloc[train], about.iloc[test].reset_index(drop=True)
        commonest = about["label"].mode()[0]
        parts[BASELINE].append(unseen.assign(group=groups.get(commonest), activity=commonest))
        for name, classifier in classifiers.items():
            verdicts = classifier.fit(features[train], seen["label"], seen["person"]).fitted_.judge(
                features[test]
            )
            chances = [verdicts.groups.add_prefix("group: "), verdicts.activities.add_prefix("activity: ")]
            said = unseen.assign(group=verdicts.group, activity=verdicts.activity)
            parts[name].append(pd.concat([said, *chances], axis=1))
    return {name: pd.concat(tables, ignore_index=True).fillna(0.0) for name, tables in parts.items()}


def by_person(tested: pd.DataFrame, level: str = "activity") -> pd.DataFrame:
    """Score ``activity`` or ``group`` for each person, as means over the classes that the person has.

    ``auprc``, the area under the curve of precision against recall, is there if the table has probabilities.
    """
    truth = tested["label" if level == "activity" else "true_group"]
    scores = scores_by_group(truth, tested[level], tested["person"])
    if tested.columns.str.startswith(f"{level}: ").any():
        for person, own in truth.groupby(tested["person"]):
            marks = pd.get_dummies(own, prefix=level, prefix_sep=": ")
            chances = tested.loc[own.index].reindex(columns=marks.columns, fill_value=0).round(9)
            scores.loc[person, "auprc"] = average_precision_score(marks, chances)
    return scores


def contradictions(tested: pd.DataFrame, groups: Mapping[str, str]) -> float:
    """Return the share of windows whose predicted activity is not in their predicted group."""
    return float(np.mean(tested["activity"].map(groups) != tested["group"]))


def confusion(tested: pd.DataFrame, groups: Mapping[str, str]) -> pd.DataFrame:
    """Return how each activity was labelled, as shares of its row, with a group's activities together."""
    names = sorted(tested["label"].unique(), key=lambda name: (groups[name], name))
    shares = pd.crosstab(tested["label"], tested["activity"], normalize="index")
    shares = shares.reindex(index=names, columns=names, fill_value=0.0).round(3).reset_index(drop=True)
    return shares.assign(activity=names, group=[groups[name] for name in names])

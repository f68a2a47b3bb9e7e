"""Recognise activities from the wrist, with or without a grouping of them.

>>> from restudy.methods.activity import hierarchy
>>> *known, new = hierarchy.simulate_people(rng=0)
>>> about, features = hierarchy.wrist_windows(known, rate=25).labelled()
>>> classifier = hierarchy.HierarchyClassifier(hierarchy.PAPERS_GROUPS, "parent")
>>> fitted = classifier.fit(features, about["label"], about["person"]).fitted_
>>> labelled = hierarchy.ActivityModel(seconds=2, rate=25, fitted=fitted).label([new])
>>> labelled.query("start == 65")[["label", "group", "activity"]].to_numpy().tolist()
[['running', 'exercise', 'running']]
"""

from restudy.methods.activity.hierarchy.classifier import FittedHierarchy, HierarchyClassifier, Verdicts
from restudy.methods.activity.hierarchy.comparison import by_person, make_classifier, try_unseen
from restudy.methods.activity.hierarchy.groups import match_groups, read_groups
from restudy.methods.activity.hierarchy.model import ActivityModel, wrist_windows
from restudy.methods.activity.hierarchy.simulation import PAPERS_GROUPS, simulate_people, write_example

__all__ = [
    "PAPERS_GROUPS",
    "ActivityModel",
    "FittedHierarchy",
    "HierarchyClassifier",
    "Verdicts",
    "by_person",
    "make_classifier",
    "match_groups",
    "read_groups",
    "simulate_people",
    "try_unseen",
    "wrist_windows",
    "write_example",
]

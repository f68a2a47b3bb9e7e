"""Fuzzy cognitive maps: merge experts' views of what affects what, run them, and rank diagnoses.

Research code, not a medical device. Three experts rate two arrows, and one of them is outvoted:

>>> from restudy.methods.models.cognitive_maps import CognitiveMap, Panel, merge, what_if
>>> views = {"first": (0.8, -0.5), "second": (0.6, -0.7), "third": (-0.4, -0.6)}
>>> maps = {
...     expert: CognitiveMap.from_edges([("salt", "pressure", salt), ("exercise", "pressure", exercise)])
...     for expert, (salt, exercise) in views.items()
... }
>>> merged = merge(Panel.from_maps(maps), "vote")
>>> merged.edges["weight"].round(2).tolist(), merged.experts["credibility"].tolist()
([0.7, -0.6], [1.0, 1.0, 0.9])
>>> changes = what_if(merged.map, {"no salt": {"salt": 0}})
>>> changes.set_index("concept")["change"].round(2).to_dict()
{'salt': -0.66, 'pressure': -0.14, 'exercise': 0.0}
"""

from restudy.methods.models.cognitive_maps.cases import Cases, maps_or_cases, read_cases
from restudy.methods.models.cognitive_maps.curves import CurvedMap, edge_curve
from restudy.methods.models.cognitive_maps.diagnosis import CompetitiveMap, SavedDiagnoser, rank_diagnoses
from restudy.methods.models.cognitive_maps.dynamics import Dynamics, Runs, steady_state, what_if
from restudy.methods.models.cognitive_maps.evaluation import (
    accuracies,
    cross_validate,
    held_out_errors,
    memory_trials,
    merging_trials,
    tuning_trials,
)
from restudy.methods.models.cognitive_maps.example import example_map, write_example
from restudy.methods.models.cognitive_maps.files import read_panel, read_scenarios, read_targets
from restudy.methods.models.cognitive_maps.learning import Tuned, differential_hebbian, hebbian_step, tune
from restudy.methods.models.cognitive_maps.maps import CognitiveMap
from restudy.methods.models.cognitive_maps.merging import Merged, Panel, merge, sign_majority
from restudy.methods.models.cognitive_maps.simulate import random_map, simulate_panel
from restudy.methods.models.cognitive_maps.summaries import describe_merge, describe_reading, describe_rest
from restudy.methods.models.cognitive_maps.words import (
    INFLUENCE,
    centroid,
    half_midpoints,
    term_named,
    term_nearest,
)

__all__ = [
    "INFLUENCE",
    "Cases",
    "CognitiveMap",
    "CompetitiveMap",
    "CurvedMap",
    "Dynamics",
    "Merged",
    "Panel",
    "Runs",
    "SavedDiagnoser",
    "Tuned",
    "accuracies",
    "centroid",
    "cross_validate",
    "describe_merge",
    "describe_reading",
    "describe_rest",
    "differential_hebbian",
    "edge_curve",
    "example_map",
    "half_midpoints",
    "hebbian_step",
    "held_out_errors",
    "maps_or_cases",
    "memory_trials",
    "merge",
    "merging_trials",
    "random_map",
    "rank_diagnoses",
    "read_cases",
    "read_panel",
    "read_scenarios",
    "read_targets",
    "sign_majority",
    "simulate_panel",
    "steady_state",
    "term_named",
    "term_nearest",
    "tune",
    "tuning_trials",
    "what_if",
    "write_example",
]

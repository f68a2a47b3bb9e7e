"""Case-based reasoning on body signals, or on any table of cases. Research code, not a medical device.

A library of solved cases answers a new one by the most similar of them, and shows which those were.

>>> source = cases_from(simulate_people(8, rng=0))
>>> newcomer = source.cases.about["person"] == "P01"
>>> library = CaseLibrary.build(source._replace(cases=source.cases.take(~newcomer)))
>>> answers, similar = library.consult(source.cases.take(newcomer))
>>> len(answers), len(similar)
(10, 90)
>>> len(library.cases), len(library.retain(source.cases.take(newcomer)).cases)
(70, 80)

The reasoner by itself is a scikit-learn classifier:

>>> CaseReasoner(neighbours=1).fit([[60], [64], [90]], ["calm", "calm", "tense"]).predict([[85]]).tolist()
['tense']
"""

from restudy.methods.body.stress_cases.blend import BlendedReasoner
from restudy.methods.body.stress_cases.cases import Cases, read_case_table
from restudy.methods.body.stress_cases.describe import Recipe, clean, cut_cases
from restudy.methods.body.stress_cases.entropy import multiscale_entropy
from restudy.methods.body.stress_cases.evaluation import Trial, balanced_accuracy
from restudy.methods.body.stress_cases.example import write_example
from restudy.methods.body.stress_cases.library import CaseLibrary, Consultation
from restudy.methods.body.stress_cases.methods import TITLES, parse_weights
from restudy.methods.body.stress_cases.reader import Source, cases_from, read_cases
from restudy.methods.body.stress_cases.reasoner import CaseReasoner, Retrieved
from restudy.methods.body.stress_cases.similarity import fuzzy_overlap
from restudy.methods.body.stress_cases.simulate import simulate_complexity, simulate_people

__all__ = [
    "TITLES",
    "BlendedReasoner",
    "CaseLibrary",
    "CaseReasoner",
    "Cases",
    "Consultation",
    "Recipe",
    "Retrieved",
    "Source",
    "Trial",
    "balanced_accuracy",
    "cases_from",
    "clean",
    "cut_cases",
    "fuzzy_overlap",
    "multiscale_entropy",
    "parse_weights",
    "read_case_table",
    "read_cases",
    "simulate_complexity",
    "simulate_people",
    "write_example",
]

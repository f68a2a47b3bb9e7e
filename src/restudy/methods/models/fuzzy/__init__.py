"""Fuzzy sets, and a controller that turns measurements into one value by rules written in words.

>>> from restudy.methods.models.fuzzy import Controller, FuzzySet, Rule, Variable
>>> heat = Variable("heat", {"mild": FuzzySet.triangle(10, 10, 30), "hot": FuzzySet.triangle(10, 30, 30)})
>>> fan = Variable("fan", {"slow": FuzzySet.triangle(0, 20, 40), "fast": FuzzySet.triangle(60, 80, 100)})
>>> rules = [Rule({"heat": "mild"}, "slow"), Rule({"heat": "hot"}, "fast")]
>>> Controller([heat], fan, rules).evaluate({"heat": [10, 20, 30]}).round(1).tolist()
[20.0, 50.0, 80.0]
"""

from restudy.methods.models.fuzzy.controller import Controller, Linear, Rule, Variable
from restudy.methods.models.fuzzy.files import read_controller, read_measurements, write_example
from restudy.methods.models.fuzzy.sets import Defuzzifier, FuzzySet, defuzzify, sample_points

__all__ = [
    "Controller",
    "Defuzzifier",
    "FuzzySet",
    "Linear",
    "Rule",
    "Variable",
    "defuzzify",
    "read_controller",
    "read_measurements",
    "sample_points",
    "write_example",
]

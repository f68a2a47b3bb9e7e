"""DEX decision models: read them, evaluate alternatives, and restate their tables as a few rules.

The two algorithms are those compared by Kikaj and Bohanec. A table is an array of whole numbers with an
axis for each child. This is the paper's, for a car's price and technical quality:

>>> car = [[0, 0, 0, 0], [0, 1, 2, 3], [0, 2, 3, 3]]
>>> rules = fewest_rules(car).rules
>>> len(rules), says_the_same(rules, car), rules[-1]
(7, True, Rule(output=3, low=(2, 2), high=(2, 3)))

A whole model comes from :func:`read_model`, or from a file's text:

>>> model = parse_dxi(example_dxi())
>>> model.in_words(model.evaluate(model.stored)).loc["Attic", ["Flat", "Cost"]].tolist()
['ideal', 'low']
"""

from restudy.methods.models.dex.algorithms import (
    dex_rule,
    dex_rule_checks,
    dex_rule_first,
    jrule,
    jrule_checks,
)
from restudy.methods.models.dex.boxes import Rule, maximal_boxes, says_the_same
from restudy.methods.models.dex.cover import Cover, fewest_rules
from restudy.methods.models.dex.dxi import parse_dxi
from restudy.methods.models.dex.model import Attribute, Model
from restudy.methods.models.dex.reader import read_alternatives, read_model, read_models
from restudy.methods.models.dex.report import Restated, restate, rule_table
from restudy.methods.models.dex.scales import Scale
from restudy.methods.models.dex.simulator import example_dxi, monotone_table, simulate_dxi, write_example

__all__ = [
    "Attribute",
    "Cover",
    "Model",
    "Restated",
    "Rule",
    "Scale",
    "dex_rule",
    "dex_rule_checks",
    "dex_rule_first",
    "example_dxi",
    "fewest_rules",
    "jrule",
    "jrule_checks",
    "maximal_boxes",
    "monotone_table",
    "parse_dxi",
    "read_alternatives",
    "read_model",
    "read_models",
    "restate",
    "rule_table",
    "says_the_same",
    "simulate_dxi",
    "write_example",
]

"""Recognise daily activities from a home's on/off sensors, and warn when one is missed.

Learn from a fortnight with a diary, then watch three days that have none:

>>> from restudy.methods.activity.home import HomeModel, simulate_home, simulate_new_days
>>> model = HomeModel.learn(simulate_home(rng=0)).expecting(["Medication by 10:00"])
>>> findings = model.apply(simulate_new_days(rng=1))
>>> findings.alerts[["time", "state", "activity"]]
                 time      state    activity
0 2024-03-19 10:10:00     warned  Medication
1 2024-03-19 11:10:00  escalated  Medication
2 2024-03-19 11:20:00    cleared  Medication

This is research code, not a medical device or a safety system.
"""

from restudy.methods.activity.home.alerts import Alert, Expectation, learn_expectations, watch
from restudy.methods.activity.home.bayes import NaiveBayes
from restudy.methods.activity.home.c45 import C45
from restudy.methods.activity.home.episodes import EpisodeClassifier, SensorCounts
from restudy.methods.activity.home.example import write_example
from restudy.methods.activity.home.log import Episode, Event, Home, Label, cut_episodes
from restudy.methods.activity.home.model import Findings, HomeModel
from restudy.methods.activity.home.readers.homes import choose_home, read_home, read_homes
from restudy.methods.activity.home.relations import Triple, relate, triples
from restudy.methods.activity.home.rules import Rule, RuleEngine, RuleVote, mine_rules, rule_table, support
from restudy.methods.activity.home.scoring import (
    RawLogTrial,
    accuracies,
    can_score,
    class_rates,
    guess_episodes,
    hits,
    recognisers,
    try_raw_log,
)
from restudy.methods.activity.home.simulation import Mishap, simulate_home, simulate_new_days
from restudy.methods.activity.home.timeline import Timeline, learn_timeline, predict_timeline

__all__ = [
    "C45",
    "Alert",
    "Episode",
    "EpisodeClassifier",
    "Event",
    "Expectation",
    "Findings",
    "Home",
    "HomeModel",
    "Label",
    "Mishap",
    "NaiveBayes",
    "RawLogTrial",
    "Rule",
    "RuleEngine",
    "RuleVote",
    "SensorCounts",
    "Timeline",
    "Triple",
    "accuracies",
    "can_score",
    "choose_home",
    "class_rates",
    "cut_episodes",
    "guess_episodes",
    "hits",
    "learn_expectations",
    "learn_timeline",
    "mine_rules",
    "predict_timeline",
    "read_home",
    "read_homes",
    "recognisers",
    "relate",
    "rule_table",
    "simulate_home",
    "simulate_new_days",
    "support",
    "triples",
    "try_raw_log",
    "watch",
    "write_example",
]

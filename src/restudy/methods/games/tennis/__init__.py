"""How a tennis point ended, from ball tracking: the contest entry of Mlakar and Sobel.

A table of points has the columns of Tennis Australia's release. The outcomes are ``FE`` (forced error),
``UE`` (unforced error) and ``W`` (winner), and probabilities come in that order.

>>> points, _ = simulate_points(600, rng=0)
>>> known, new = points[:500], points[500:]
>>> model = PointClassifier(rounds=40).fit(known, known["outcome"])
>>> bool(model.score(new, new["outcome"]) > 0.7)
True
>>> call_points(new, model.predict_proba(new)).columns.tolist()
['id', 'outcome', 'call', 'FE', 'UE', 'W', 'review']
"""

from restudy.methods.games.tennis.classifier import PointClassifier, PointModel
from restudy.methods.games.tennis.evaluation import held_out, log_losses, make_folds
from restudy.methods.games.tennis.features import Positions, make_features, positions
from restudy.methods.games.tennis.reader import read_points
from restudy.methods.games.tennis.review import call_points
from restudy.methods.games.tennis.simulator import simulate_points, write_example

__all__ = [
    "PointClassifier",
    "PointModel",
    "Positions",
    "call_points",
    "held_out",
    "log_losses",
    "make_features",
    "make_folds",
    "positions",
    "read_points",
    "simulate_points",
    "write_example",
]

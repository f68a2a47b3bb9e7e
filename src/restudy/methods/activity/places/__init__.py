"""Predict where a person goes next from their location history, and warn of a move that is unlike them.

>>> from restudy.methods.activity import places
>>> trace = places.simulate_trace(places.simulate_visits(200, order=1, rng=0), rng=0)
>>> model, left_out = places.PlaceModel().learn({"ann": places.find_stays(trace)})
>>> list(model.apply().next_places)
['person', 'place', 'latitude', 'longitude', 'visits', 'probability', 'now_at']

This is research code, not a safety system.
"""

from restudy.methods.activity.places.model import Findings, PlaceModel, make_predictor
from restudy.methods.activity.places.predictors import Habits, Markov, Network
from restudy.methods.activity.places.reader import read_traces
from restudy.methods.activity.places.scoring import split_histories, try_later, try_warnings
from restudy.methods.activity.places.simulation import (
    simulate_people,
    simulate_trace,
    simulate_visits,
    write_example,
)
from restudy.methods.activity.places.stays import find_stays, number_places, to_visits

__all__ = [
    "Findings",
    "Habits",
    "Markov",
    "Network",
    "PlaceModel",
    "find_stays",
    "make_predictor",
    "number_places",
    "read_traces",
    "simulate_people",
    "simulate_trace",
    "simulate_visits",
    "split_histories",
    "to_visits",
    "try_later",
    "try_warnings",
    "write_example",
]

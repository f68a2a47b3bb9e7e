"""Tell car, bus and train apart from a few seconds of a phone's acceleration.

>>> from restudy.methods.activity import transport
>>> about, features = transport.trip_windows(transport.simulate_riders(rng=0), only_lengths=True)
>>> classifier = transport.ModeClassifier().fit(features, about["label"])
>>> ride = transport.trip_windows([transport.simulate_trip("train", rng=1)], only_lengths=True)
>>> classifier.predict(ride.features)[:3].tolist()
['train', 'train', 'train']
"""

from restudy.methods.activity.transport.classifier import ModeClassifier
from restudy.methods.activity.transport.comparison import try_unseen
from restudy.methods.activity.transport.features import (
    FEATURE_SETS,
    columns_of,
    split_gravity,
    transport_features,
    trip_windows,
)
from restudy.methods.activity.transport.model import ModeModel, by_trip
from restudy.methods.activity.transport.simulation import simulate_riders, simulate_trip, write_example

__all__ = [
    "FEATURE_SETS",
    "ModeClassifier",
    "ModeModel",
    "by_trip",
    "columns_of",
    "simulate_riders",
    "simulate_trip",
    "split_gravity",
    "transport_features",
    "trip_windows",
    "try_unseen",
    "write_example",
]

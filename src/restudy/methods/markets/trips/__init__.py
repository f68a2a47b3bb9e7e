"""A tourist guide after AS-IT-IC and e-Tourist 2.0: one catalogue that finds, recommends and routes sights.

>>> valley = simulate_valley(rng=0)
>>> guide = Guide(build_catalogue(valley.sources), valley.areas, valley.visits)
>>> len(guide.places), len(guide.find("gradovi"))
(57, 9)
>>> ask(guide, "Which restaurants are within 1 km of Lake Modro?").intent
'find'
>>> plan_day(guide, hours=4, start="Old Mill, Lipa").minutes <= 240
True
"""

from restudy.methods.markets.trips.assistant import Reply, ask
from restudy.methods.markets.trips.catalogue import Catalogue, Changes
from restudy.methods.markets.trips.geography import Area, TravelTable, great_circle
from restudy.methods.markets.trips.guide import Guide
from restudy.methods.markets.trips.itinerary import Trip, plan_day, plan_route, worth
from restudy.methods.markets.trips.office import build_catalogue
from restudy.methods.markets.trips.oplib import Orienteering, read_oplib
from restudy.methods.markets.trips.reader import (
    Source,
    read_areas,
    read_sources,
    read_travel_times,
    read_visits,
)
from restudy.methods.markets.trips.recommend import (
    HiddenTastes,
    NearestSight,
    NextSight,
    Popularity,
    Recommender,
    SeenTogether,
    last_visit_hits,
)
from restudy.methods.markets.trips.simulator import Valley, simulate_valley, write_example
from restudy.methods.markets.trips.tours import Tour, best_tour, shortest_tour

__all__ = [
    "Area",
    "Catalogue",
    "Changes",
    "Guide",
    "HiddenTastes",
    "NearestSight",
    "NextSight",
    "Orienteering",
    "Popularity",
    "Recommender",
    "Reply",
    "SeenTogether",
    "Source",
    "Tour",
    "TravelTable",
    "Trip",
    "Valley",
    "ask",
    "best_tour",
    "build_catalogue",
    "great_circle",
    "last_visit_hits",
    "plan_day",
    "plan_route",
    "read_areas",
    "read_oplib",
    "read_sources",
    "read_travel_times",
    "read_visits",
    "shortest_tour",
    "simulate_valley",
    "worth",
    "write_example",
]

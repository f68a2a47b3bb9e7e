"""Trips: a chosen list put in order, a day filled with the best sights, and what lies along the way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import shapely
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.markets.trips.geography import NO_WAY, metres_from
from restudy.methods.markets.trips.guide import Guide
from restudy.methods.markets.trips.text import plain
from restudy.methods.markets.trips.tours import MAX_STOPS, best_tour, shortest_tour

USUAL_VISIT_MINUTES = 30
#: A day is not filled with places to eat, sleep or shop, though they may be asked for by name.
SERVICES = "restaurant|hotel|hostel|accommodation|food|cafe|^bars?$|^pubs?$|^shops?$"
_MAX_CANDIDATES = 300
_GOOGLE_MODES = {"foot": "walking", "bicycle": "bicycling", "car": "driving"}
_GOOGLE_WAYPOINTS = 9


@dataclass(frozen=True)
class Trip:
    """Sights in the order of their visits. The first is the start, where no time is spent."""

    guide: Guide
    stops: tuple[int, ...]
    round_trip: bool = True

    @property
    def path(self) -> list[int]:
        """The stops, with the start again at the end of a round trip."""
        return [*self.stops, *self.stops[: int(self.round_trip)]]

    @cached_property
    def timetable(self) -> pd.DataFrame:
        """A row for each stop, with the minutes of ``travel`` to it, until ``arrival``, and of ``stay``."""
        points = self.guide.points[self.path]
        travel = np.r_[0, self.guide.seconds(points, points).diagonal(1)] / 60
        stay = np.where(np.array(self.path) == self.stops[0], 0, _stays(self.guide)[self.path] / 60)
        rows = self.guide.places.loc[self.path, ["name", "category", "latitude", "longitude"]]
        return rows.assign(travel=travel, arrival=np.cumsum(travel + stay) - stay, stay=stay)

    @property
    def minutes(self) -> float:
        """The length of the whole trip, visits included."""
        return float(self.timetable[["travel", "stay"]].to_numpy().sum())

    def adding(self, name: str) -> "Trip":
        """Return the trip with one more stop, in its best order."""
        return _in_order(replace(self, stops=(*self.stops, self.guide.number(name))))

    def without(self, name: str) -> "Trip":
        """Return the trip with one stop fewer, in its best order."""
        number = self.guide.number(name)
        if number not in self.stops or len(self.stops) == 1:
            raise InputError(f"{name!r} is not a stop of this trip, or is its only one.")
        return _in_order(replace(self, stops=tuple(stop for stop in self.stops if stop != number)))

    def along_the_way(self, metres: float = 300) -> pd.DataFrame:
        """Return the other sights within some metres of the straight lines between stops, closest first."""
        points = self.guide.points
        line = shapely.make_valid(shapely.LineString(points[[self.stops[0], *self.path]]))
        others = self.guide.places.assign(metres=metres_from(line, points).round()).drop(list(self.stops))
        return others[others["metres"] <= metres].sort_values("metres", kind="stable")

    def google_maps_links(self) -> list[str]:
        """Return directions as links. One holds nine stops between its ends, so a long trip has more."""
        spots = [f"{north:.6f},{east:.6f}" for east, north in self.guide.points[self.path]]
        links = []
        for first in range(0, len(spots) - 1, _GOOGLE_WAYPOINTS + 1):
            origin, *between, destination = spots[first : first + _GOOGLE_WAYPOINTS + 2]
            query = {"api": 1, "origin": origin, "destination": destination, "waypoints": "|".join(between)}
            query["travelmode"] = _GOOGLE_MODES[self.guide.mode]
            links.append(
                "https://www.google.com/maps/dir/?" + urlencode({k: v for k, v in query.items() if v})
            )
        return links


def plan_route(guide: Guide, stops: Sequence[str], *, round_trip: bool = True, rng: int = 0) -> Trip:
    """Put the named sights in the order that takes the least travel. The first stays the start."""
    return _in_order(Trip(guide, tuple(map(guide.number, stops)), round_trip), rng)


def plan_day(guide: Guide, hours: float, start: str = "", *, round_trip: bool = True, rng: int = 0) -> Trip:
    """Choose and order the sights that are worth the most and fit the hours, visits included.

    It chooses among the 300 sights with the most :func:`worth` for their time. Without a ``start``,
    the day begins at the most visited sight, or else the best rated. Opening hours are not looked at.
    """
    first = guide.number(start) if start else int(guide.find().index[0])
    prizes, budget, home = worth(guide), int(3600 * hours), guide.points[[first]]
    prizes[first] = 0
    alone = guide.seconds(home, guide.points)[0] + _stays(guide)
    alone += round_trip * guide.seconds(guide.points, home)[:, 0]
    candidates = np.flatnonzero((prizes > 0) & (alone <= budget))
    if not len(candidates):
        least = alone[prizes > 0].min(initial=NO_WAY)
        advice = (
            f"The shortest outing takes {least / 3600:.2f} hours." if least < NO_WAY else "No other is known."
        )
        raise InputError(f"No sight fits in {hours:g} hours from {guide.places['name'][first]}. {advice}")
    best = np.argsort(-prizes[candidates] / (1 + alone[candidates]), kind="stable")[:_MAX_CANDIDATES]
    stops = np.r_[first, candidates[best]]
    tour = best_tour(_costs(guide, stops, round_trip), prizes[stops], budget, rng=rng)
    return Trip(guide, tuple(stops[tour.stops].tolist()), round_trip)


def worth(guide: Guide) -> NDArray[np.float64]:
    """Return what each sight adds to a day: its rating, or if none is rated, its visitors plus 1."""
    places = guide.places
    rated = places["rating"].notna().any()
    value = places["rating"].fillna(places["rating"].median()) if rated else places["visitors"] + 1.0
    return np.where(places["category"].map(plain).str.contains(SERVICES), 0, value)


def _in_order(trip: Trip, rng: int = 0) -> Trip:
    stops = np.array(list(dict.fromkeys(trip.stops)))
    if not 0 < len(stops) <= MAX_STOPS:
        raise InputError(f"A route takes from 1 to {MAX_STOPS:,} stops, and was given {len(stops):,}.")
    tour = shortest_tour(_costs(trip.guide, stops, trip.round_trip), rng=rng)
    ordered = replace(trip, stops=tuple(stops[tour.stops].tolist()))
    if tour.cost >= NO_WAY:
        leg = int(ordered.timetable["travel"].argmax())
        names = " to ".join(ordered.timetable["name"].iloc[leg - 1 : leg + 1])
        raise InputError(f"The travel times know no way from {names}. Add both to the table.")
    return ordered


def _stays(guide: Guide) -> NDArray[np.float64]:
    return (60 * guide.places["minutes"].fillna(USUAL_VISIT_MINUTES).to_numpy()).round()


def _costs(guide: Guide, stops: NDArray[np.intp], round_trip: bool) -> NDArray[np.float64]:
    """Charge each visit to the leg that arrives there. An open trip is a tour whose way home is free."""
    travel = guide.seconds(guide.points[stops], guide.points[stops])
    costs = travel + _stays(guide)[stops]
    costs[:, 0] = travel[:, 0] * round_trip
    return costs

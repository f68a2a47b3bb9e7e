"""The tourist office's job from end to end, and the tables and sentences that report on it."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import pandas as pd
import shapely

from restudy.methods.markets.trips.assistant import ask
from restudy.methods.markets.trips.catalogue import Catalogue
from restudy.methods.markets.trips.geography import BY_MODE
from restudy.methods.markets.trips.guide import Guide
from restudy.methods.markets.trips.itinerary import Trip
from restudy.methods.markets.trips.reader import Source, read_sources, read_visits
from restudy.methods.markets.trips.recommend import (
    HiddenTastes,
    NearestSight,
    NextSight,
    Popularity,
    SeenTogether,
    last_visit_hits,
)
from restudy.methods.markets.trips.text import plain_words
from restudy.toolkit.files import list_files


def build_catalogue(sources: Sequence[Source]) -> Catalogue:
    """Import each source in turn. The earliest has the say on a field that several fill."""
    catalogue = Catalogue()
    for source in sources:
        catalogue.update_source(source.name, source.records)
    return catalogue


def city_guides(folder: Path) -> dict[str, Guide]:
    """Open each city of a folder that pairs ``poi-CITY.csv`` with ``traj-CITY.csv``."""
    guides = {}
    for path in list_files(folder, {".csv"}, nested=True):
        log = path.with_name(path.name.replace("poi-", "traj-", 1))
        if path.name.startswith("poi-") and log.exists():
            guides[path.stem[4:]] = Guide(build_catalogue(read_sources(path)), visits=read_visits(log))
    return guides


def recommender_hits(guide: Guide, *, rng: int) -> pd.DataFrame:
    """Test the five recommenders on a guide's visit log."""
    models = {
        "Most popular": Popularity(),
        "Nearest": NearestSight(),
        "Seen together": SeenTogether(),
        "Hidden tastes": HiddenTastes(rng=rng),
        "Blend": NextSight(),
    }
    return last_visit_hits(models, list(guide.histories.values()), guide.points)


def shared_names(places: pd.DataFrame) -> int:
    """Count the names that places in different towns have in common."""
    return int((places["town"].groupby(places["name"].map(plain_words)).nunique() > 1).sum())


def straddling_places(places: pd.DataFrame) -> int:
    """Count the places that are filed under two areas which lie apart, unlike a town and its region.

    An area's extent is judged by the box round its other places, if it has three or more.
    """
    own = places[places["towns"].map(len) == 1].groupby("town")[["longitude", "latitude"]]
    boxes = {town: shapely.multipoints(points.to_numpy()).envelope for town, points in own if len(points) > 2}
    filed = ([boxes[town] for town in towns if town in boxes] for towns in places["towns"])
    return sum(any(a.disjoint(b) for a, b in combinations(areas, 2)) for areas in filed)


def flat_catalogue(places: pd.DataFrame) -> pd.DataFrame:
    """Return the catalogue as plain cells, with a column that says which source gave which fields."""

    def by_source(origins: dict[str, str]) -> str:
        given = {source: [f for f in origins if origins[f] == source] for source in origins.values()}
        return "; ".join(f"{source}: {' '.join(fields)}" for source, fields in given.items())

    flat = places.drop(columns=["keys", "towns", "origins"])
    return flat.assign(records=places["keys"].str.join("; "), origins=places["origins"].map(by_source))


def conversation(guide: Guide, requests: Sequence[str], here: str) -> pd.DataFrame:
    """Put each request to the assistant."""
    replies = [(request, ask(guide, request, here=here).text) for request in requests]
    return pd.DataFrame(replies, columns=["Request", "Reply"])


def describe_import(sources: Sequence[Source], places: int) -> str:
    """Say how many records became how many places."""
    records = sum(len(source.records) for source in sources)
    rejected = sum(len(source.rejected) for source in sources)
    aside = f" Another {rejected:,} had to be set aside." if rejected else ""
    read = f"{_counted(records, 'record')} in {_counted(len(sources), 'file')}"
    return f"From {read}, the catalogue holds **{_counted(places, 'place')}**.{aside}"


def describe_trip(trip: Trip) -> str:
    """Say where a trip starts, and how long it takes."""
    hours, minutes = divmod(round(trip.minutes), 60)
    further = _counted(len(trip.stops) - 1, "more stop")
    start, travel = trip.timetable["name"].iloc[0], trip.timetable["travel"].sum()
    return (
        f"The trip from {start} makes **{further}** in {hours} h {minutes} min, "
        f"of which {travel:.0f} minutes are travel {BY_MODE[trip.guide.mode]}."
    )


def programme(trip: Trip) -> pd.DataFrame:
    """Return a trip's timetable for reading, with the stops numbered as on its map."""
    table = trip.timetable.reset_index(drop=True)
    return pd.DataFrame(
        {
            "Stop": table.index % len(trip.stops),
            "Sight": table["name"],
            "Arrival": ["{}:{:02}".format(*divmod(round(minutes), 60)) for minutes in table["arrival"]],
            "Minutes there": table["stay"].round().astype(int),
        }
    )


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"

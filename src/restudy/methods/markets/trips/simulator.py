"""An invented valley, with the files that its tourist office might hold."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import shapely

from restudy.methods.markets.trips.fields import Record
from restudy.methods.markets.trips.geography import Area, great_circle
from restudy.methods.markets.trips.reader import Source
from restudy.toolkit.tables import write_table

_CENTRE, _DEGREES_A_KILOMETRE = np.array([14.9, 46.5]), np.array([0.01306, 0.009])
_TOWNS = {"Brezje": (-1.9, 0.5), "Lipa": (0.1, -0.75), "Javor": (1.9, 0.6)}
_NAMES = ["Eagle", "Linden", "Miller", "Silver", "Raven", "Amber", "Willow", "Falcon", "Granite"]
# Kind: category, minutes, and a description in English, Slovene and German.
_KINDS = {
    "Castle": (
        "Cultural heritage",
        45,
        "A medieval castle with towers",
        "Srednjeveški grad",
        "Eine alte Burg",
    ),
    "Church": (
        "Cultural heritage",
        15,
        "A church with medieval frescoes",
        "Cerkev s freskami",
        "Eine Kirche",
    ),
    "Museum": ("Cultural heritage", 40, "A museum of local crafts", "Muzej domače obrti", "Ein Museum"),
    "Cave": ("Nature", 35, "A cave with an underground stream", "Jama s potokom", "Eine Höhle mit Bach"),
    "Falls": ("Nature", 15, "A waterfall on a forest stream", "Slap v gozdu", "Ein Wasserfall im Wald"),
    "Inn": ("Restaurant", 60, "A restaurant with local dishes", "Gostilna z domačo hrano", "Ein Gasthaus"),
}


class Valley(NamedTuple):
    """Three sources that overlap, the areas, a visit log, and the true number of places."""

    sources: list[Source]
    areas: list[Area]
    visits: pd.DataFrame
    places: int


def simulate_valley(*, visitors: int = 400, rng: int = 0) -> Valley:
    """Invent 57 places in three towns, each of which has an Old Mill, and people who wander among them.

    The map is always the same. Two further sources repeat some places, shifted and misspelt, and add fields.
    A visitor favours well-rated places of one category that lie close to the last.
    """
    places, generator = _places(), np.random.default_rng(rng)
    office = [
        {key: value for key, value in place.items() if key != "description_de"} for place in places[:48]
    ]
    web = [_retyped(place, generator) | {"description_de": place["description_de"]} for place in places[:48]]
    walkers = [_retyped(place, generator) for place in places[:48:4]]
    web += places[48:]
    sources = [
        Source("office.csv", office, []),
        Source("web.geojson", web, []),
        Source("with-a-phone.gpx", walkers, []),
    ]
    return Valley(sources, _areas(), _visits(places, visitors, generator), len(places))


def write_example(folder: Path) -> None:
    """Write the valley's files: a folder of sights in three formats, its regions, and a visit log."""
    valley = simulate_valley()
    office, web, walkers = (source.records for source in valley.sources)
    (folder / "sights").mkdir(parents=True, exist_ok=True)
    write_table(pd.DataFrame(office), folder / "sights" / "office.csv")
    points = [shapely.Point(place.pop("longitude"), place.pop("latitude")) for place in web]
    _write_geojson(folder / "sights" / "web.geojson", web, points)
    waypoints = "".join(
        '<wpt lat="{latitude}" lon="{longitude}"><name>{name}</name></wpt>\n'.format(**place)
        for place in walkers
    )
    opening = '<gpx version="1.1" creator="restudy" xmlns="http://www.topografix.com/GPX/1/1">'
    (folder / "sights" / "with-a-phone.gpx").write_text(f"{opening}\n{waypoints}</gpx>\n", encoding="utf-8")
    names, shapes = zip(*valley.areas, strict=True)
    _write_geojson(folder / "regions.geojson", [{"name": name} for name in names], list(shapes))
    write_table(valley.visits, folder / "visits.csv")


def _degrees(kilometres: Any) -> Any:
    return (_CENTRE + _DEGREES_A_KILOMETRE * np.asarray(kilometres)).round(5)


def _places() -> list[Record]:
    layout = np.random.default_rng(2018)
    named = [(f"{name} {kind}", kind) for name in _NAMES for kind in _KINDS]
    places: list[Record] = []
    for number, (name, kind) in enumerate([("Old Mill", "Museum")] * 3 + named):
        town = list(_TOWNS)[number if number < 3 else layout.integers(3)]
        east, north = _degrees(_TOWNS[town] + layout.normal(size=2) * [0.55, 0.36]).tolist()
        fields = ["category", "minutes", "description_en", "description_sl", "description_de"]
        place = {"name": name, "town": town, "latitude": north, "longitude": east}
        places.append(
            place | dict(zip(fields, _KINDS[kind], strict=True)) | {"rating": int(layout.integers(1, 6))}
        )
    return places


def _retyped(place: Record, generator: np.random.Generator) -> Record:
    letters = list(place["name"])
    if len(place["name"].split()[0]) > 4:
        letters[2], letters[3] = letters[3], letters[2]
    east, north = (generator.uniform(-0.05, 0.05, 2) * _DEGREES_A_KILOMETRE).round(5).tolist()
    position = {
        "latitude": round(place["latitude"] + north, 5),
        "longitude": round(place["longitude"] + east, 5),
    }
    return {"name": "".join(letters)} | position


def _areas() -> list[Area]:
    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    along = np.linspace(0.6, 3.2, 14)
    lake = np.c_[0.7 * np.cos(turn), 0.62 + 0.33 * np.sin(turn) + 0.08 * np.cos(2 * turn)]
    west = [(-3.4, -0.6), (-0.9, -0.7), (-0.4, 0.1), (-0.7, 1.5), (-3.2, 1.6)]
    park = [(-1.3, -1.7), (1.7, -1.7), (2.0, 0.1), (0.9, 1.3), (-1.5, 1.1)]
    return [
        Area("Westland", shapely.Polygon(_degrees(west))),
        Area("Lake Park", shapely.Polygon(_degrees(park))),
        Area("Lake Modro", shapely.Polygon(_degrees(lake))),
        Area(
            "Bistra River",
            shapely.LineString(_degrees(np.c_[along, 0.85 - 0.6 * along + 0.12 * np.sin(4 * along)])),
        ),
    ]


def _visits(places: list[Record], visitors: int, generator: np.random.Generator) -> pd.DataFrame:
    table = pd.DataFrame(places)
    points = table[["longitude", "latitude"]].to_numpy()
    pull = table["rating"].to_numpy() ** 1.5 / (300 + great_circle(points[:, None], points))
    labels = (table["name"] + ", " + table["town"]).tolist()
    categories = table["category"].to_numpy(dtype=str)
    rows = []
    for visitor in range(visitors):
        taste = np.where(categories == generator.choice(categories), 4.0, 1.0)
        here, day = (
            int(generator.integers(len(places))),
            pd.Timestamp("2018-06-01 09:00") + pd.Timedelta(days=visitor // 4),
        )
        for step in range(generator.integers(2, 8)):
            here = int((pull[here] * taste / generator.exponential(size=len(places))).argmax())
            taste[here] = 0
            rows.append((f"visitor {visitor + 1}", labels[here], day + pd.Timedelta(hours=step)))
    return pd.DataFrame(rows, columns=["visitor", "sight", "time"])


def _write_geojson(path: Path, properties: list[Record], shapes: list[shapely.Geometry]) -> None:
    features = [
        {"type": "Feature", "properties": own, "geometry": shapely.geometry.mapping(shape)}
        for own, shape in zip(properties, shapes, strict=True)
    ]
    path.write_text(
        json.dumps({"type": "FeatureCollection", "features": features}, indent=1), encoding="utf-8"
    )

"""A tourist office's files: sights, borders, visit logs and travel times."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import shapely
from defusedxml import DefusedXmlException, ElementTree

from restudy.errors import InputError
from restudy.methods.markets.trips.fields import ALIASES, Record, complete, tidy
from restudy.methods.markets.trips.geography import Area, TravelTable
from restudy.toolkit.files import list_files, read_bytes, read_text
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    CellError,
    Column,
    parse_datetimes,
    parse_numbers,
    read_table,
)

_GEOJSON = (".geojson", ".json")
_OTHER_ROLES = re.compile(r"regions|visits|travel_times|traj-.*", re.IGNORECASE)
# Wikivoyage's waypoints are named "Title (Town, kind)", and the town may hold brackets of its own.
_LISTING = re.compile(r"(.*?) ?\(((?:[^()]|\([^()]*\))*), (see|do|eat|drink|buy|sleep|listing)\)")
_KINDS = {
    "see": "Sight",
    "do": "Activity",
    "eat": "Restaurant",
    "drink": "Bar",
    "buy": "Shop",
    "sleep": "Hotel",
}
_POSITION = ("latitude", "longitude")
_SIGHT_COLUMNS = [
    Column(field, "number" if field in (*_POSITION, "rating") else "text", aliases, field in _POSITION, True)
    for field, aliases in ALIASES.items()
]
_VISIT_COLUMNS = [
    Column("visitor", "category", ("user", "userID", "visitor_id", "tourist")),
    Column("sight", "text", ("poiID", "sight_id", "place_id", "poi", "place", "attraction", "name")),
    Column("time", "text", ("startTime", "timestamp", "datetime", "dateTaken", "date"), required=False),
]


class Source(NamedTuple):
    """One file's usable records, and a line on each record that was set aside."""

    name: str
    records: list[Record]
    rejected: list[str]


def read_sources(path: str | Path) -> list[Source]:
    """Read the sights of a CSV, Excel, GeoJSON or GPX file, or of each such file in a folder.

    A record without a usable position is set aside, with its place in the file and the cause.
    """
    path = Path(path)
    if not path.is_dir():
        return [_read_source(path, path.name)]
    files = list_files(path, (".gpx", ".geojson", *TABLE_SUFFIXES), nested=True)
    files = [file for file in files if file.suffix != ".txt" and not _OTHER_ROLES.fullmatch(file.stem)]
    if not files:
        raise InputError(f"{path.name} holds no .csv, .xlsx, .geojson or .gpx file of sights.")
    return [_read_source(file, file.relative_to(path).as_posix()) for file in files]


def read_areas(path: str | Path) -> list[Area]:
    """Read named regions, lakes and rivers from GeoJSON. Features that share a name become one area."""
    shapes: dict[str, list[shapely.Geometry]] = {}
    for where, properties, shape in _features(Path(path)):
        # Official borders call the name anything from NAME_1 to shapeName and SR_UIME.
        keys = sorted(properties, key=lambda key: key.lower() != "name")
        names = [properties[key] for key in keys if re.search("name|naziv|title|(^|_u?)ime$", key.lower())]
        if not any(names) or shape is None:
            raise InputError(f"{Path(path).name}, {where}: an area needs a name property and a geometry.")
        if (np.abs(shape.bounds) > [180, 90, 180, 90]).any():
            raise InputError(
                f"{Path(path).name}, {where} is not in degrees. Export it as WGS 84 (EPSG:4326)."
            )
        shapes.setdefault(str(next(filter(None, names))), []).append(shapely.make_valid(shape))
    return [Area(name, shapely.union_all(parts)) for name, parts in shapes.items()]


def read_visits(path: str | Path) -> pd.DataFrame:
    """Read a log of ``visitor``, ``sight`` and maybe ``time``, and return its rows in the order of time."""
    log = read_table(path, _VISIT_COLUMNS)
    if "time" not in log:
        return log
    cells = log["time"].tolist()
    counted = all(re.fullmatch(r"[\d.,eE+]+", cell) and cell.count(".") < 2 for cell in cells)
    try:
        log["time"] = parse_numbers(cells, decimal=".") if counted else parse_datetimes(cells, utc=True)
    except CellError as error:
        raise InputError(f"{log.attrs['source']}, row {log.index[error.position]}: {error}.") from None
    return log.sort_values("time", kind="stable")


def read_travel_times(path: str | Path) -> TravelTable:
    """Read a saved answer of OSRM's ``table`` service, from every point to every point."""
    content = _json(Path(path))
    try:
        points = np.array([source["location"] for source in content["sources"]], dtype=float)
        seconds = np.array(content["durations"], dtype=float).reshape(len(points), len(points))
        if points.shape == (len(seconds), 2) and np.isfinite(points).all() and not (seconds < 0).any():
            return TravelTable(points, seconds)
    except (KeyError, TypeError, ValueError):
        pass
    raise InputError(f"{Path(path).name} is not an OSRM table with sources and a square of durations.")


def _read_source(path: Path, name: str) -> Source:
    suffix = path.suffix.lower()
    rows = _waypoints(path) if suffix == ".gpx" else _points(path) if suffix in _GEOJSON else _rows(path)
    source = Source(name, [], [])
    for where, given in rows:
        record = tidy(given)
        try:
            source.records.append(complete(record))
        except InputError as error:
            source.rejected.append(f"{name}, {where} ({record.get('name', 'no name')}): {error}.")
    if not source.records:
        raise InputError(f"{name} holds no usable sight. {' '.join(source.rejected[:1])}".strip())
    return source


def _rows(path: Path) -> Iterator[tuple[str, Record]]:
    for row, given in read_table(path, _SIGHT_COLUMNS, others="text").to_dict("index").items():
        yield f"row {row}", given


def _waypoints(path: Path) -> Iterator[tuple[str, Record]]:
    try:
        root = ElementTree.fromstring(read_bytes(path))
    except (ElementTree.ParseError, DefusedXmlException, ValueError, LookupError) as error:
        raise InputError(f"{path.name} is not a GPX file that can be read: {error}.") from None
    for number, point in enumerate(root.iterfind("{*}wpt"), 1):
        given = {child.tag.rpartition("}")[2]: child.text for child in point} | point.attrib
        if listing := _LISTING.fullmatch((given.get("name") or "").strip()[:500]):
            given |= {"name": listing[1], "town": listing[2], "category": _KINDS.get(listing[3])}
        yield f"waypoint {number}", given


def _points(path: Path) -> Iterator[tuple[str, Record]]:
    for where, properties, shape in _features(path):
        point = None if shape is None else shape.representative_point()
        yield where, properties | ({"latitude": point.y, "longitude": point.x} if point else {})


def _features(path: Path) -> Iterator[tuple[str, Record, shapely.Geometry | None]]:
    content = _json(path)
    features = content.get("features", [content]) if isinstance(content, dict) else None
    if not isinstance(features, list) or not features:
        raise InputError(f"{path.name} is not GeoJSON with one or more features.")
    for number, feature in enumerate(features, 1):
        try:
            geometry, properties = feature["geometry"], dict(feature.get("properties") or {})
            shape = shapely.geometry.shape(geometry) if geometry else None
        except (AttributeError, LookupError, TypeError, ValueError, shapely.errors.ShapelyError):
            raise InputError(
                f"{path.name}, feature {number} is not a GeoJSON feature with a geometry."
            ) from None
        yield f"feature {number}", {"id": feature.get("id")} | properties, shape or None


def _json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"{path.name} is not JSON: {error}.") from None
    except RecursionError:
        raise InputError(f"{path.name} is nested too deeply to be read.") from None

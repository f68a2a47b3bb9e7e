"""What a record of a sight holds, under the names that different sources give to each field."""

import math
import re
from collections.abc import Mapping
from typing import Any

from restudy.errors import InputError
from restudy.methods.markets.trips.text import plain_words

Record = dict[str, Any]

LANGUAGES = ("sl", "en", "de", "it")
_TRANSLATED = {
    "name": ("title", "poiName", "sight", "attraction", "place"),
    "description": ("desc", "content", "cmt"),
    "category": ("poiCat", "poiTheme", "theme", "kind", "type", "tourism", "historic", "amenity"),
    "subcategory": (),
}
#: Each field with its other names. A record may hold more, such as ``parking``, which are kept as text.
ALIASES: dict[str, tuple[str, ...]] = {
    "id": ("poiID", "sight_id", "place_id"),
    "latitude": ("lat", "poiLat", "y"),
    "longitude": ("lon", "lng", "long", "poiLon", "x"),
    "town": ("city", "settlement", "addr:city", "article"),
    "keywords": ("tags",),
    "rating": ("expert_mark", "expert_evaluation", "stars"),
    "minutes": ("duration", "visit_minutes", "visit_duration"),
    **_TRANSLATED,
    **{
        f"{field}_{language}": tuple(f"{alias}_{language}" for alias in aliases[:1])
        for field, aliases in _TRANSLATED.items()
        for language in LANGUAGES
    },
}
_FIELD_OF = {"".join(plain_words(name)): field for field, more in ALIASES.items() for name in (field, *more)}
_DURATION = re.compile(r"(?:(\d+(?:[.,]\d+)?) ?h(?:ours?)?)? ?(?:(\d+(?:[.,]\d+)?) ?(?:m|mins?|minutes)?)?")


def in_all_languages(field: str) -> list[str]:
    return [field, *(f"{field}_{language}" for language in LANGUAGES)]


def tidy(given: Mapping[str, Any]) -> Record:
    """Return the filled fields of a record, in their usual names and types.

    >>> tidy({"Title": " Bled Castle", "duration": "1:30:00", "rating": "4,5", "parking": ""})
    {'name': 'Bled Castle', 'minutes': 90.0, 'rating': 4.5}
    """
    record: Record = {}
    for key, value in given.items():
        text = ", ".join(map(str, value)) if isinstance(value, list) else " ".join(str(value).split())
        if value is None or value != value or not text:
            continue
        field = _FIELD_OF.get("".join(plain_words(key)), key)
        if field not in record or key == field:
            record[field] = text
    for field in record.keys() & {"latitude", "longitude", "rating", "minutes"}:
        record[field] = _minutes(record[field]) if field == "minutes" else _number(record[field])
    return record


def complete(record: Record) -> Record:
    """Refuse a record that cannot be put on a map, and name one that has only a translation or an id."""
    latitude, longitude = record.get("latitude", math.nan), record.get("longitude", math.nan)
    if math.isnan(latitude + longitude):
        raise InputError("its coordinates are missing or are not numbers")
    if abs(latitude) > 90 or abs(longitude) > 180 or latitude == longitude == 0:
        raise InputError(f"latitude {latitude:g} and longitude {longitude:g} are not a real position")
    if not record.get("rating", 0) >= 0:
        raise InputError("its rating is not a number from 0 up")
    if not 0 <= record.get("minutes", 0) <= 10_000:
        raise InputError("its visit time is not like 90, 1:30 or 1 h 30 min")
    names = [record[field] for field in ["name_en", *in_all_languages("name")] if field in record]
    if not names and "id" not in record:
        raise InputError("it has neither a name nor an id")
    return {"name": names[0] if names else f"{record.get('category', 'Sight')} {record['id']}"} | record


def _number(text: str) -> float:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def _minutes(text: str) -> float:
    parts = re.fullmatch(r"(\d+):(\d\d)(?::00)?", text) or _DURATION.fullmatch(text.lower())
    return 60 * _number(parts[1] or "0") + _number(parts[2] or "0") if parts else math.nan

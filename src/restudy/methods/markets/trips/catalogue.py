"""One catalogue from many sources. Each source's records are kept as they came, and merged on demand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from restudy.errors import InputError
from restudy.methods.markets.trips.fields import Record, complete, in_all_languages, tidy
from restudy.methods.markets.trips.geography import EARTH_METRES
from restudy.methods.markets.trips.text import name_words, plain_words, same_name

MERGE_METRES = 150
MAX_CLOSE_PAIRS = 5_000_000
_EDITS = "edits"
_ALWAYS = {"name": "", "category": "", "town": "", "latitude": 0.0, "longitude": 0.0}
_ALWAYS |= {"rating": np.nan, "minutes": np.nan}


class Changes(NamedTuple):
    """How many of a source's records an import added, changed, removed and left alone."""

    added: int
    changed: int
    removed: int
    unchanged: int


class Catalogue:
    """Sights from several sources, with duplicates merged.

    Two records are one place if they lie within 150 m and have the same name in some language, give or take
    a slip of the pen. Each field comes from the first source that fills it, and edits outrank all sources.

    >>> catalogue = Catalogue()
    >>> catalogue.update_source("office", [{"name": "Bled Castle", "lat": 46.3697, "lon": 14.1006}])
    Changes(added=1, changed=0, removed=0, unchanged=0)
    >>> _ = catalogue.update_source("web", [{"name": "Bled castel", "lat": 46.37, "lon": 14.1, "stars": 5}])
    >>> [(place["name"], place["rating"], place["origins"]["rating"]) for place in catalogue.values()]
    [('Bled Castle', 5.0, 'web')]
    """

    def __init__(self) -> None:
        self._sources: dict[str, dict[str, Record]] = {}
        self._edits: dict[str, Record] = {}
        self._deleted: set[str] = set()

    def update_source(self, source: str, records: Iterable[Mapping[str, Any]]) -> Changes:
        """Replace what a source said before by what it says now. A second import changes nothing."""
        old, new = self._sources.get(source, {}), {}
        repeats: Counter[str] = Counter()
        for given in records:
            record = _checked(given)
            key = record.get("id") or "-".join(plain_words(f"{record['name']} {record.get('town', '')}"))
            repeats[key] += 1
            new[f"{source}:{key}" + (f"~{repeats[key]}" if repeats[key] > 1 else "")] = record
        self._sources[source] = new
        self._forget()
        kept = old.keys() & new.keys()
        changed = sum(old[key] != new[key] for key in kept)
        return Changes(len(new) - len(kept), changed, len(old) - len(kept), len(kept) - changed)

    def create(self, record: Mapping[str, Any]) -> str:
        """Add a place that no source has, and return its key."""
        added = [*self._sources.get(_EDITS, {}).values(), record]
        self.update_source(_EDITS, added)
        return list(self._sources[_EDITS])[-1]

    def get(self, key: str) -> Record:
        """Return a place as JSON values, by any of its keys. ``origins`` has each field's source."""
        if key not in self._places:
            raise InputError(f"The catalogue has no place with the key {key!r}.")
        return self._places[key]

    def update(self, key: str, fields: Mapping[str, Any]) -> None:
        """Correct some fields of a place. The correction outlasts later imports."""
        place, correction = self.get(key), tidy(fields)
        _checked({name: place[name] for name in place["origins"]} | correction)
        self._edits.setdefault(place["key"], {}).update(correction)
        self._forget()

    def delete(self, key: str) -> None:
        """Take a place out. A later import does not bring it back."""
        self._deleted.update(self.get(key)["keys"])
        self._forget()

    def values(self) -> list[Record]:
        """Return every place, in the order in which its first record came."""
        return [place for key, place in self._places.items() if key == place["key"]]

    def table(self) -> pd.DataFrame:
        """Return a row for each place. ``keys`` lists its records, and ``towns`` all their towns."""
        places = pd.DataFrame([_ALWAYS | place for place in self.values()])
        texts = places.select_dtypes(object).columns
        return places.fillna(dict.fromkeys(texts, ""))

    def _forget(self) -> None:
        self.__dict__.pop("_places", None)

    @cached_property
    def _places(self) -> dict[str, Record]:
        entries = [_Entry(name, *item) for name, source in self._sources.items() for item in source.items()]
        places: dict[str, Record] = {}
        for group in _duplicates(entries):
            keys = [entry.key for entry in group]
            if self._deleted.isdisjoint(keys):
                edits = [_Entry(_EDITS, key, self._edits[key]) for key in keys if key in self._edits]
                place = _merge(edits + group) | {"key": keys[0], "keys": keys}
                places |= dict.fromkeys(keys, place)
        return places


class _Entry(NamedTuple):
    source: str
    key: str
    record: Record


def _checked(given: Mapping[str, Any]) -> Record:
    try:
        return complete(tidy(given))
    except InputError as error:
        raise InputError(f"The record {dict(given)} is refused: {error}.") from None


def _merge(group: list[_Entry]) -> Record:
    place: Record = {}
    origins = {}
    for source, _, record in group:
        for field in record.keys() - place.keys():
            origins[field] = source
        place |= record | place
    towns = list(dict.fromkeys(entry.record["town"] for entry in group if "town" in entry.record))
    return place | {"origins": {field: origins[field] for field in place}, "towns": towns}


def _duplicates(entries: list[_Entry]) -> list[list[_Entry]]:
    """Group the records, closest pairs first. A source that gives two ids is trusted to mean two places."""
    fields = in_all_languages("name")
    names = [
        {name_words(record[field], town) for field in fields if field in record for town in towns}
        for *_, record in entries
        for towns in [{"", record.get("town", "")}]
    ]
    groups = [[number] for number in range(len(entries))]
    for first, second in _close_pairs([entry.record for entry in entries]):
        if groups[first] is groups[second] or not any(
            same_name(a, b) for a in names[first] for b in names[second]
        ):
            continue
        joined = sorted(groups[first] + groups[second])
        ids = {(entries[n].source, entries[n].record["id"]) for n in joined if "id" in entries[n].record}
        if len(ids) == len(dict(ids)):
            for number in joined:
                groups[number] = joined
    return [[entries[n] for n in group] for number, group in enumerate(groups) if group[0] == number]


def _close_pairs(records: list[Record]) -> list[list[int]]:
    east, north = np.radians([[record[axis] for record in records] for axis in ("longitude", "latitude")])
    globe = EARTH_METRES * np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    tree = KDTree(globe)
    if tree.count_neighbors(tree, MERGE_METRES) > 2 * MAX_CLOSE_PAIRS:
        raise InputError(
            f"Over {MAX_CLOSE_PAIRS:,} pairs of sights lie within {MERGE_METRES} m of each other. "
            "Check that their coordinates are not rounded or copied."
        )
    pairs = tree.query_pairs(MERGE_METRES, output_type="ndarray")
    gaps = np.linalg.norm(globe[pairs[:, 0]] - globe[pairs[:, 1]], axis=1).round(2)
    return pairs[np.lexsort((*pairs.T, gaps))].tolist()

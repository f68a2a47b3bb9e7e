import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.markets import trips
from restudy.methods.markets.trips import office


def at(name, metres_north=0, **fields):
    return {"name": name, "latitude": 46 + metres_north / 111_195, "longitude": 14.0, **fields}


def catalogue_of(**sources):
    catalogue = trips.Catalogue()
    for name, records in sources.items():
        catalogue.update_source(name, records)
    return catalogue


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 10**6))
def test_planted_duplicates_merge_and_a_second_import_changes_nothing(seed):
    valley = trips.simulate_valley(visitors=1, rng=seed)
    catalogue = trips.build_catalogue(valley.sources)
    before = catalogue.values()
    assert len(before) == valley.places
    assert all("description_de" in place and "rating" in place for place in before)
    assert [place["town"] for place in before if place["name"] == "Old Mill"] == ["Brezje", "Lipa", "Javor"]
    for source in valley.sources:
        assert catalogue.update_source(source.name, source.records) == (0, 0, 0, len(source.records))
    assert catalogue.values() == before


@pytest.mark.parametrize(
    ("first", "second", "places"),
    [
        (at("Gostišče Kimovec"), at("gostisce kimovec", 140), 1),
        (at("Gostišče Kimovec"), at("Gostišče Kimovec", 160), 2),
        (at("The Castle", town="Bled"), at("Bled Castel", town="Bled"), 1),
        (at("Blejski grad", name_en="Bled Castle"), at("Bled Castle"), 1),
        (at("Town Hall"), at("Townhall"), 1),
        (at("North Gate"), at("South Gate"), 2),
        (at("Terminal A"), at("Terminal B"), 2),
        (at("Pavel"), at("Pavel 2"), 2),
        (at("Kiosk", id=1), at("Kiosk", id=2), 2),
    ],
)
def test_what_counts_as_one_place(first, second, places):
    assert len(catalogue_of(one=[first, second]).values()) == places


def test_an_import_reports_and_applies_what_changed():
    catalogue = catalogue_of(web=[at("Cave"), at("Mill", 900), at("Inn", 2000)])
    assert catalogue.update_source("web", [at("Cave", rating=4), at("Mill", 900), at("Spa", 5000)]) == (
        1,
        1,
        1,
        1,
    )
    assert [(p["name"], p.get("rating")) for p in catalogue.values()] == [
        ("Cave", 4),
        ("Mill", None),
        ("Spa", None),
    ]


def test_edits_outrank_sources_and_outlast_imports():
    records = [at("Cave", phone="1"), at("Mill", 900)]
    catalogue = catalogue_of(web=records, walk=[at("Cave", 20, phone="2", parking="yes")])
    catalogue.update("walk:cave", {"phone": "3"})
    catalogue.delete("web:mill")
    key = catalogue.create(at("Spa", 5000))
    catalogue.update_source("web", records)
    cave = json.loads(json.dumps(catalogue.get("web:cave"), allow_nan=False))
    assert (cave["phone"], cave["origins"]["phone"], cave["origins"]["parking"]) == ("3", "edits", "walk")
    assert [place["key"] for place in catalogue.values()] == ["web:cave", key]
    with pytest.raises(InputError, match="not a real position"):
        catalogue.update(key, {"latitude": 91})
    with pytest.raises(InputError, match="no place"):
        catalogue.get("web:mill")


def test_only_a_place_between_separate_areas_straddles():
    spans = {"South": (0, 1000, 2000), "North": (8000, 9000, 9500), "Whole": (-900, 4000, 20_000)}
    records = [at(f"{town} {n}", n, town=town) for town, span in spans.items() for n in span]
    records += [at("Pass", 5000, town=town) for town in ("South", "North")]
    records += [at("Fort", 500, town=town) for town in ("South", "Whole")]
    records += [at("Fort", 8500, town="North")]
    places = catalogue_of(one=records).table()
    assert (office.straddling_places(places), office.shared_names(places)) == (1, 1)

from itertools import permutations
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pandas as pd
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from sklearn.metrics.pairwise import haversine_distances

from restudy.errors import InputError
from restudy.methods.markets import trips
from restudy.methods.markets.trips import plots

START = "Old Mill, Lipa"


def metres(first, second):
    return 6_371_008.8 * haversine_distances(np.radians(first[:, ::-1]), np.radians(second[:, ::-1]))


def walking_minutes(guide, stops):
    points = guide.points[list(stops)]
    return (metres(points, points).diagonal(1) * 1.3 / 1.25).round().sum() / 60


@pytest.mark.parametrize("radius", [0, 400, 1500])
def test_a_radius_equals_a_full_scan(guide, radius):
    gaps = metres(guide.points[[guide.number(START)]], guide.points)[0]
    found = guide.find(near=START, metres=radius)
    assert sorted(found.index) == np.flatnonzero(gaps <= radius).tolist()
    assert found["metres"].tolist() == sorted(gaps[found.index].round())


def test_areas_equal_a_full_scan_and_may_overlap(guide):
    inside = []
    for name, shape in guide.areas[:2]:
        inside.append(set(np.flatnonzero(Path(shapely.get_coordinates(shape)).contains_points(guide.points))))
        assert set(guide.find(inside=name).index) == inside[-1]
    assert inside[0] & inside[1]


def test_distance_to_a_river_equals_that_to_its_nearest_drop(guide):
    drops = shapely.get_coordinates(guide.areas[3].shape.segmentize(1e-5))
    found = guide.find(near="Bistra River", metres=1e5).sort_index()
    np.testing.assert_allclose(found["metres"], metres(guide.points, drops).min(axis=1), atol=1.5)


def test_a_bicycle_reaches_as_far_as_its_speed_says(guide):
    by_time = guide.find(near=START, minutes=10, mode="bicycle")
    assert by_time.equals(guide.find(near=START, metres=14_000 / 6 / 1.3))


@pytest.mark.parametrize("query", ["caves", "jamah", "Höhlen", "HOHLE", 'cave" (*'])
def test_search_finds_inflected_words_in_three_languages(guide, query):
    assert sorted(guide.find(query)["name"]) == sorted(n for n in guide.places["name"] if n.endswith("Cave"))


def test_similar_sights(guide):
    assert guide.similar("Raven Cave")["name"][:8].str.endswith("Cave").all()
    went = [{v for v, seen in guide.histories.items() if sight in seen} for sight in guide.places.index]
    own = went[guide.number("Raven Cave")]
    for sight, likeness in guide.similar("Raven Cave", by="visitors")["likeness"].items():
        assert likeness == pytest.approx(
            len(own & went[sight]) / (len(own) * len(went[sight])) ** 0.5, abs=1e-6
        )


def test_unclear_names_are_refused_with_advice(guide, valley):
    with pytest.raises(InputError, match="Old Mill, Brezje or Old Mill, Lipa"):
        guide.number("old mill")
    with pytest.raises(InputError, match="Did you mean 'Westland'"):
        guide.find(inside="Westlnd")
    with pytest.raises(InputError, match="row 0: No sight is called 'Moon'"):
        trips.Guide(
            trips.build_catalogue(valley.sources), visits=pd.DataFrame({"visitor": ["a"], "sight": "Moon"})
        )


@pytest.mark.parametrize("round_trip", [True, False])
def test_a_route_equals_brute_force(guide, round_trip):
    trip = trips.plan_route(guide, guide.places["name"][5:11], round_trip=round_trip)
    best = min(walking_minutes(guide, [5, *order, *[5] * round_trip]) for order in permutations(range(6, 11)))
    assert trip.timetable["travel"].sum() == pytest.approx(best)
    longer = trip.adding("Raven Cave")
    assert len(longer.stops) == 7 and longer.without("Raven Cave").minutes == pytest.approx(trip.minutes)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.floats(1.5, 9), st.booleans())
def test_a_day_fits_its_hours(guide, hours, round_trip):
    trip = trips.plan_day(guide, hours, START, round_trip=round_trip)
    visited = guide.places.loc[list(trip.stops[1:])]
    assert walking_minutes(guide, trip.path) + visited["minutes"].sum() == pytest.approx(trip.minutes)
    assert 0 < trip.minutes <= 60 * hours + 1e-9 and "Restaurant" not in set(visited["category"])


def test_an_impossible_day_says_what_would_do(guide):
    with pytest.raises(InputError, match="shortest outing takes"):
        trips.plan_day(guide, 0.1, START)


def test_measured_times_overrule_the_map():
    catalogue = trips.Catalogue()
    catalogue.update_source(
        "a", [{"name": name, "lat": 46, "lon": 14 + n / 10} for n, name in enumerate("ABCD")]
    )
    points = np.array([[14, 46], [14.1, 46], [14.2, 46]])
    guide = trips.Guide(
        catalogue, travel=trips.TravelTable(points, np.array([[0, 900, 60], [60, 0, 900], [900, 60, 0]]))
    )
    assert trips.plan_route(guide, ["A", "B", "C"]).stops == (0, 2, 1)
    assert guide.find(near="A", minutes=2)["name"].tolist() == ["A", "C"]
    with pytest.raises(InputError, match="no way from"):
        trips.plan_route(guide, ["A", "D"])


def test_links_cover_a_long_trip_without_a_gap(guide):
    trip = trips.plan_route(guide, guide.places["name"][5:30])
    legs = [parse_qs(urlsplit(link).query) for link in trip.google_maps_links()]
    spots = [s for leg in legs for s in [*leg["origin"], *leg["waypoints"][0].split("|")]] + legs[-1][
        "destination"
    ]
    np.testing.assert_allclose(np.array([s.split(",")[::-1] for s in spots], float), guide.points[trip.path])
    assert len(legs) == 3 and not set(trip.along_the_way().index) & set(trip.stops)
    assert plots.trip_map(trip).axes


@pytest.mark.parametrize(
    ("request_text", "query"),
    [
        (
            "Which restaurants are within 1km of lake Modro?",
            {"text": "inn", "near": "Lake Modro", "metres": 1000},
        ),
        ("List all castles in the Westland region", {"text": "castle", "inside": "Westland"}),
        ("cultural heritage sights near me", {"text": "heritage", "near": START}),
        (
            "caves within 10 minutes by bike",
            {"text": "cave", "near": START, "minutes": 10, "mode": "bicycle"},
        ),
        ("Where can I eat in Javor?", {"text": "inn", "inside": "Javor"}),
        ("cerkve", {"text": "church"}),
    ],
)
def test_a_request_becomes_its_query(guide, request_text, query):
    found = set(trips.ask(guide, request_text, here=START).places.index)
    assert found and found == set(guide.find(**query).index)


@pytest.mark.parametrize(
    ("request_text", "intent", "said"),
    [
        ("Which 2 sights are most similar to Raven Cave?", "similar", "Cave"),
        ("Got anything like Raven Cave?", "similar", "Cave"),
        ("I have seen Eagle Castle, what else is good?", "recommend", ","),
        ("Take me from Eagle Castle to Amber Inn", "route", "Eagle Castle, then Amber Inn"),
        ("Will it rain on Sunday?", "unknown", "did not understand"),
        ("museums near me", "find", "where you are"),
        ("What is interesting in Atlantis?", "recommend", "no place called Atlantis"),
        ("sights similar to Old Mill", "similar", "Choose one"),
    ],
)
def test_other_requests(guide, request_text, intent, said):
    reply = trips.ask(guide, request_text)
    assert reply.intent == intent and said in reply.text


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["near", "similar", "Lipa", "Raven Cave", "0", "2 km", "tour"]) | st.text(max_size=6)
    )
)
def test_any_request_gets_a_reply(guide, parts):
    assert trips.ask(guide, " ".join(parts)).text


def test_a_log_that_would_take_too_long_is_refused(valley, monkeypatch):
    monkeypatch.setattr("restudy.methods.markets.trips.guide.MAX_VISITORS_TIMES_SIGHTS", 1000)
    with pytest.raises(InputError, match="400 visitors times 57 sights"):
        trips.Guide(trips.build_catalogue(valley.sources), visits=valley.visits)

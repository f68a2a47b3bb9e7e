import json

import numpy as np
import pytest

from restudy.errors import InputError
from restudy.methods.markets import trips


def written(folder, name, text):
    (folder / name).write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
    return folder / name


def test_the_example_files_give_the_valley(tmp_path, guide):
    trips.write_example(tmp_path)
    catalogue = trips.build_catalogue(trips.read_sources(tmp_path))
    areas, visits = trips.read_areas(tmp_path / "regions.geojson"), trips.read_visits(tmp_path / "visits.csv")
    read = trips.Guide(catalogue, areas, visits)
    assert read.histories == guide.histories
    assert read.find(inside="Westland")["name"].tolist() == guide.find(inside="Westland")["name"].tolist()


def test_a_spreadsheet_with_other_headers_and_bad_rows(tmp_path):
    text = "Sights\nTitle (sl);Lon;Lat;Duration;Parking\nGrad;14,1;46,37;1:30:00;yes\nA;;46\nB;14;460\n"
    (source,) = trips.read_sources(written(tmp_path, "a.csv", text))
    fields = {"name": "Grad", "name_sl": "Grad", "latitude": 46.37, "longitude": 14.1, "minutes": 90}
    assert source.records == [fields | {"Parking": "yes"}]
    assert "row 4" in source.rejected[0] and "row 5" in source.rejected[1]


def test_waypoints_named_as_wikivoyage_does(tmp_path):
    text = (
        '<gpx xmlns="http://www.topografix.com/GPX/1/0"><wpt lat="46,5" lon="14"><name>Inn (old) '
        '(Lipa (town), eat)</name></wpt><wpt lat="0" lon="0"><name>Lost</name></wpt></gpx>'
    )
    (source,) = trips.read_sources(written(tmp_path, "a.gpx", text))
    fields = {"name": "Inn (old)", "town": "Lipa (town)", "category": "Restaurant"}
    assert source.records == [fields | {"latitude": 46.5, "longitude": 14}]
    assert "waypoint 2 (Lost)" in source.rejected[0]


def test_a_building_becomes_a_point_inside_it(tmp_path):
    outline = {
        "type": "Polygon",
        "coordinates": [[[14, 46], [14.002, 46], [14.002, 46.002], [14, 46.002], [14, 46]]],
    }
    features = [{"id": "way/1", "properties": {"name:de": "Burg", "historic": "castle"}, "geometry": outline}]
    features.append({"properties": {"name": "Nowhere"}, "geometry": None})
    (source,) = trips.read_sources(written(tmp_path, "a.geojson", {"features": features}))
    (place,) = source.records
    assert (place["name"], place["category"], place["id"], len(source.rejected)) == (
        "Burg",
        "castle",
        "way/1",
        1,
    )
    assert (place["longitude"], place["latitude"]) == pytest.approx((14.001, 46.001))


@pytest.mark.parametrize("times", [("1300000000", "999999999"), ("25.3.2018 10:00", "3.3.2018 11:00")])
def test_visits_come_in_the_order_of_time(tmp_path, times):
    path = written(tmp_path, "a.csv", "userID,poiID,startTime\nu,late,{}\nu,early,{}\n".format(*times))
    assert trips.read_visits(path)["sight"].tolist() == ["early", "late"]


def test_an_osrm_table_is_matched_by_position(tmp_path):
    table = {"durations": [[0, 70], [None, 0]], "sources": [{"location": [14, 46]}, {"location": [15, 46]}]}
    travel = trips.read_travel_times(written(tmp_path, "a.json", table))
    points = np.array([[15.001, 46], [14, 46], [16, 46]])
    assert travel.between(points[:2], points).tolist() == [[0, 1e9, 1e9], [70, 0, 1e9]]


POINT = {"type": "Point", "coordinates": [460000, 100000]}


@pytest.mark.parametrize(
    ("read", "name", "text", "message"),
    [
        (trips.read_sources, "a.gpx", "", "line 1, column 0"),
        (trips.read_sources, "a.gpx", '<!DOCTYPE g [<!ENTITY a "b">]><gpx>&a;</gpx>', "not a GPX"),
        (trips.read_sources, "a.gpx", "<gpx><trk/></gpx>", "no usable sight"),
        (trips.read_sources, "a.geojson", "[" * 100_000, "too deeply"),
        (trips.read_sources, "a.geojson", "{", "line 1 column 2"),
        (trips.read_sources, "a.geojson", {"features": [{"geometry": {"type": "Blob"}}]}, "feature 1"),
        (trips.read_sources, "a.csv", "name,lat,lon\nA,north,3\n", "row 2"),
        (trips.read_areas, "a.geojson", {"geometry": POINT, "properties": {"NAME_1": "A"}}, "WGS 84"),
        (trips.read_areas, "a.geojson", {"geometry": POINT}, "needs a name"),
        (trips.read_visits, "a.csv", "visitor,sight,time\na,b,soon\n", "row 2"),
        (trips.read_travel_times, "a.json", {"durations": [[0]]}, "OSRM"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_bad_files_are_refused(tmp_path, read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(written(tmp_path, name, text))

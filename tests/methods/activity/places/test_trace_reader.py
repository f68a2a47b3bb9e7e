"""One short walk, written down in every way that the reader knows."""

import pytest

from restudy.errors import InputError
from restudy.methods.activity.places import read_traces

POINT = '<trkpt lat="{}" lon="23.5"><ele>3</ele><time>2024-03-31T{}:30:00Z</time></trkpt>'
GPX = '<gpx xmlns="http://www.topografix.com/GPX/1/0"><trk><trkseg>{}</trkseg></trk></gpx>'
# The clocks in Athens go forward between the two fixes.
FORMS = {
    "unix.csv": "time,latitude,longitude\n1711845000,38.5,23.5,\n1711848600,38.25,23.5,\n",
    "millis.csv": "timestamp,lat,lng\n1711845000000,38.5,23.5\n1711848600000,38.25,23.5\n",
    "untidy.csv": "time;lat;lon\n1711848600;38,25;23,5\n1711845000;38,5;23,5\n1711845000;38,5;23,5\n9;0;0\n",
    "zoned.csv": "time,lat,lon\n2024-03-31 02:30+02:00,38.5,23.5\n2024-03-31 04:30+03:00,38.25,23.5\n",
    "apart.csv": "date,time,lat,lon\n31/03/2024,00:30Z,38.5,23.5\n31/03/2024,01:30Z,38.25,23.5\n",
    "walk.gpx": GPX.format(POINT.format(38.5, "00") + POINT.format(38.25, "01")),
    "walk.plt": "x\n" * 6 + "38.5,23.5,0,9,1,2024-03-31,00:30:00\n38.25,23.5,0,9,1,2024-03-31,01:30:00\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_trace(name, tmp_path):
    (tmp_path / name).write_text(FORMS[name])
    [trace] = read_traces(tmp_path / name, timezone="Europe/Athens").values()
    assert trace["time"].tolist() == [1711845000, 1711848600]
    assert (trace["clock"] % 86400 / 3600).tolist() == [2.5, 4.5]
    assert trace["latitude"].tolist() == [38.5, 38.25]


def test_files_are_gathered_by_person(tmp_path):
    for name in ("ann/20240331.gpx", "ann/day2.gpx", "bo_2024-03-31.gpx", "bo_2024-04-01.gpx", "gps_u07.gpx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(FORMS["walk.gpx"])
    assert list(read_traces(tmp_path)) == ["ann", "bo", "gps_u07"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "time,lat,lon\n1,38,23\n2,138,23\n", "row 3: no latitude lies beyond 90"),
        ("a.csv", "time,lat,lon\n1,38N,23E\n", "row 2: the latitude must be a plain number"),
        ("a.csv", "time,lat,lon\n1,38,23\n,38,23\n", "row 3: the time is missing"),
        ("a.csv", "time,lat,lon\n10:30,38,23\n", "no date"),
        ("a.csv", "time,lat,lon\n45364.55,38,23\n", "day numbers"),
        ("a.csv", "time,pulse\n1,60\n", "needs the columns"),
        ("a.gpx", '<!DOCTYPE gpx [<!ENTITY a "38">]>' + GPX.format(POINT.format("&a;", "00")), "entities"),
        ("a.gpx", "<gpx><trk>", "not a whole GPX"),
        ("a.gpx", GPX.format(""), "no point"),
        ("a.plt", "x\n" * 8, "row 7"),
    ],
)
def test_bad_files_are_refused(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_traces(tmp_path / name)

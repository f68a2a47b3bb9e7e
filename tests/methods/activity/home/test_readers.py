from datetime import UTC, datetime

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.activity.home import Event, read_home, read_homes

T = datetime(2024, 3, 25, 23, 50, tzinfo=UTC).timestamp()
EVENTS = [Event("tap", T, T + 30), Event("bed", T + 300, T + 1200)]
RULE = "--------\t--------\t---\r\n"
LOG = "sensor,on,off\ntap,2024-03-25 23:50:00,2024-03-25 23:50:30\nbed,2024-03-25 23:55,2024-03-26 00:10\n"
MIT = "Sleep,3/25/2024,23:49:0,0:20:0\ntap,bed\nTap,Bed\n23:50:0,23:55:0\n23:50:30,0:10:0\n"
# One evening, across midnight, in every layout.
LAYOUTS = {
    "intervals": {
        "sensors.csv": LOG,
        "activities.csv": "label,start,end\nSleep,2024-03-25 23:49,2024-03-26 00:20",
    },
    "switches, newest first": {
        "events.csv": "Timestamp;Sensor ID;State\n26.03.2024 00:10;bed;OFF\n25.03.2024 23:55;Bed;ON\n"
        "25.03.2024 23:50:30;tap;closed\n25.03.2024 23:50;tap;open\n",
        "diary.csv": "Date;From;To;Activity\n25.03.2024;23:49;00:20;Sleep\n",
    },
    "Unix times": {
        "log.csv": f"time,sensor,value\n{T:.0f},tap,1\n{T + 30:.0f},tap,0\n"
        f"{T + 300:.0f},bed,1\n{T + 1200:.0f},bed,0",
        "labels.csv": f"activity,start,end\nSleep,{T - 60:.0f}000,{T + 1800:.0f}000",
    },
    "MIT": {"activities_data.csv": MIT, "sensors.csv": "tap,Bathroom,Tap", "Activities.csv": "Heading,Code"},
    "MIT through a spreadsheet": {"activities_data.csv": MIT.replace(",", ";").replace("\n", ";;\r\n")},
    "van Kasteren": {
        "h.sensors": f"{T:.0f}\t30\ttap\n{T + 300:.0f}\t900\tbed\n",
        "h.activities": f"{T - 60:.0f}\t1860\t7\n",
        "h.activity_names": "7\tSleep",
    },
    "lined up": {
        "h_Sensors.txt": f"Start time  \tEnd time  \tID\tVal\r\n{RULE}"
        "25-Mar-2024 23:50:00\t\t25-Mar-2024 23:50:30 \ttap\t1\r\n"
        "25-Mar-2024 23:55:00 \t26-Mar-2024 00:10:00\t\tbed\t1\r\n",
        "h_ADLs.txt": f"Start time\tEnd time\tActivity\t\r\n{RULE}"
        "2024-03-25 23:49:00\t\t2024-03-26 00:20:00\tSleep\t\r\n",
    },
    "CASAS": {
        "data": "2024-03-25 23:49:00.00 T1 1 Sleep begin\n"
        "2024-03-25 23:50:00 tap ON\n2024-03-25 23:50:30 tap OFF\n"
        "2024-03-25 23:55:00\tbed\tON\n2024-03-26 00:10:00 bed OFF\n2024-03-26 00:20:00 T1 20.5 Sleep end\n"
    },
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_tells_the_same_story(tmp_path, layout):
    home = read_home(write(tmp_path, LAYOUTS[layout]))
    assert [event._replace(sensor=event.sensor.lower()) for event in home.events] == EVENTS
    assert [(e.activity, e.start, e.end, len(e.events)) for e in home.episodes] == [
        ("Sleep", T - 60, T + 1800, 2)
    ]


def test_a_workbook_with_the_date_in_its_own_column(tmp_path):
    start, end = (datetime(2024, 3, 25, 23, 55), datetime(2024, 3, 26, 0, 10))
    table = pd.DataFrame(
        {"Sensor": ["bed"], "Date": [start.date()], "On": [start.time()], "Off": [end.time()]}
    )
    table.to_excel(tmp_path / "log.xlsx", index=False)
    assert read_home(tmp_path / "log.xlsx").events == EVENTS[1:]


def test_a_plain_log_whose_rows_look_like_mit_headings(tmp_path):
    write(tmp_path, {"log.csv": "sensor,date,on,off\n" + "bed,3/25/2024,23:55:00,0:10:00\n" * 6})
    assert read_home(tmp_path).events == EVENTS[1:]


def test_doors_in_different_rooms_are_different_sensors(tmp_path):
    rows = [f"2024-03-25 10:00:00\t2024-03-25 10:00:05\t\tDoor\tPIR\t\t{room}\n" for room in ("Hall", "Den")]
    write(tmp_path, {"x.txt": f"Start time\tEnd time\tLocation\tType\tPlace\n{RULE}{''.join(rows)}"})
    assert [event.sensor for event in read_home(tmp_path / "x.txt").events] == ["Door Den", "Door Hall"]


def test_an_impossible_date_is_set_aside_and_an_empty_episode_kept(tmp_path):
    text = MIT + "Nap,3/25/2024,14:0:0,15:0:0\n\n\n\n\n" + MIT.replace("3/25", "4/31")
    home = read_home(write(tmp_path, {"x.csv": text}) / "x.csv")
    assert [(episode.activity, len(episode.events)) for episode in home.episodes] == [
        ("Nap", 0),
        ("Sleep", 2),
    ]
    assert home.events == EVENTS
    assert len(home.undated) == 1
    assert home.notes == ["x.csv, row 11: the date does not exist, so the episode was set aside."]


def test_a_missing_off_is_an_instant_unless_the_log_ends_first(tmp_path):
    rows = [
        "0,door,on",
        "1,door,on",
        "2,door,off",
        "3,door,off",
        "4,bell,on",
        "5,door,on",
        "6,lamp,unavailable",
    ]
    write(tmp_path, {"log.csv": "time,sensor,state\n" + "".join(f"2024-03-25 23:5{row}\n" for row in rows)})
    home = read_home(tmp_path)
    spans = [(sensor, (on - T) / 60, (off - T) / 60) for sensor, on, off in home.events]
    assert spans == [("door", 0, 0), ("door", 1, 2), ("bell", 4, 4), ("door", 5, 6)]
    assert [note.split(":")[0] for note in home.notes] == [
        "log.csv, row 8",
        "log.csv, row 2 (and 1 more)",
        "log.csv, row 7",
    ]


def test_a_rare_reversed_row_is_left_out_and_named(tmp_path):
    text = LOG + 2 * LOG.split("\n", 1)[1] + "tap,2024-03-25 10:00,2024-03-25 09:00\n"
    home = read_home(write(tmp_path, {"log.csv": text}))
    assert (home.events, home.notes) == (
        EVENTS,
        ["log.csv, row 8: ends before it starts, so it was left out."],
    )


def test_several_homes_are_told_apart_by_name(tmp_path):
    write(tmp_path, {"north/sensors.csv": LOG, "south/sensors.csv": LOG, ".git/sensors.csv": LOG})
    assert [home.name for home in read_homes(tmp_path)] == ["north", "south"]
    assert read_home(tmp_path, name="South").name == "south"
    with pytest.raises(InputError, match="several homes: north, south"):
        read_home(tmp_path)


def test_a_log_given_alone_opens_no_diary_beside_it(tmp_path):
    write(tmp_path, LAYOUTS["intervals"])
    assert read_home(tmp_path / "sensors.csv").episodes == []
    assert len(read_home(tmp_path / "sensors.csv", tmp_path / "activities.csv").episodes) == 1


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": "hello"}, "no sensor log"),
        ({"log.csv": ""}, "empty"),
        ({"log.csv": b"\x89PNG\0\0\xff"}, "not a text file"),
        ({"log.csv": "a,b\n1,2"}, "lacks these columns"),
        ({"log.csv": "sensor,time\ntap,2024-03-25 10:00"}, "needs a column"),
        ({"log.csv": LOG, "events.csv": LOG}, "Keep one"),
        ({"log.csv": LOG.replace("03-26", "02-30")}, "log.csv, row 3.*not a date"),
        ({"log.csv": LOG.replace("on,off", "off,on")}, "row 2.*swapped"),
        ({"log.csv": LOG.replace("2024-03-26", "2042-03-26")}, "over the limit"),
        ({"log.csv": LOG.replace("2024", "1024")}, "before 1970"),
        ({"log.csv": "sensor,on,off\ntap,10:00,10:01"}, "row 2: a time of day with no date"),
        ({"log.csv": "sensor,on,off\ntap,01/02/2024 10:00,01/02/2024 10:01"}, "may mean"),
        ({"log.csv": "time,sensor,state\n2024-03-25 10:00,heat,21.5"}, "no row whose state"),
        ({"log.csv": LOG, "labels.csv": "label,start,end\nx,2024-01-01,2024-01-02"}, "Check the dates"),
        ({"activities_data.csv": LOG}, "no heading"),
        ({"activities_data.csv": MIT.replace("tap,bed", "tap")}, "row 1: an episode needs"),
        ({"activities_data.csv": MIT.replace("23:55:0", "23:65:0")}, "row 4.*impossible"),
        ({"activities_data.csv": MIT.replace("3/25", "25/3")}, "month/day/year"),
        ({"h.sensors": "1711410600\t5\t1\n1711410700\t5"}, "row 2: expected three"),
        ({"h_Sensors.txt": f"Start time\tEnd time\tID\n{RULE}soon\tlater\t1"}, "row 3: expected a start"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read_home(write(tmp_path, files))


@settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=[HealthCheck.too_slow])
@given(layout=st.sampled_from(list(LAYOUTS)), data=st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path_factory, layout, data):
    files = dict(LAYOUTS[layout])
    name = data.draw(st.sampled_from(list(files)))
    start = data.draw(st.integers(0, len(files[name])))
    patch = data.draw(st.text(',;\t\n"-:/ 09x', max_size=3))
    files[name] = files[name][:start] + patch + files[name][start + data.draw(st.integers(0, 40)) :]
    try:
        home = read_home(write(tmp_path_factory.mktemp("home"), files))
    except InputError:
        return
    assert home.events
    assert all(event.on <= event.off for event in home.events)

import shutil
import struct

import numpy as np
import pytest
import wfdb

from restudy import InputError
from restudy.toolkit.signals import NoClockError, Span, read_e4, read_log, read_recordings, read_wfdb

UNIX = 1_644_227_574  # 2022-02-07 09:52:54 UTC


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder / next(iter(files))


def write_record(folder, name, channel, rate, samples):
    header = f"{name} 1 {rate} {len(samples)}\n{name}.dat 16 10(5)/bpm 16 0 0 0 0 {channel}\n"
    (folder / f"{name}.dat").write_bytes(struct.pack(f"<{len(samples)}h", *samples))
    return write(folder, {f"{name}.hea": header})


@pytest.mark.parametrize(
    ("header", "times", "start"),
    [
        ("time", ["0", "2", "4"], 0),
        ("Time(sec)", [UNIX, UNIX + 2, UNIX + 4], UNIX),
        ("time_ms", ["0", "2000", "4000"], 0),
        ("timestamp", [1000 * UNIX, 1000 * UNIX + 2000, 1000 * UNIX + 4000], UNIX),
        ("time", [f"2022-02-07T10:52:{second}+01:00" for second in (54, 56, 58)], UNIX),
        ("time", ["23:59:58", "00:00:00", "00:00:02"], 86_398),
    ],
)
def test_every_kind_of_clock(tmp_path, header, times, start):
    rows = "".join(f"{time};6{row},5;fine\n" for row, time in enumerate(times))
    (recording,) = read_log(write(tmp_path, {"a.csv": f"Monday\n{header};HR (bpm);note\n{rows}"}))
    ((name, channel),) = recording.channels.items()
    assert (name, channel.unit, channel.values.tolist()) == ("HR", "bpm", [60.5, 61.5, 62.5])
    assert channel.times - start == pytest.approx([0, 2, 4])


def test_people_labels_and_rates_in_one_unsorted_table(tmp_path):
    text = "subject,time,a,b,label\n7,1,2,,rest\n7,0,1,5,rest\n7,2,3,6,\n7,3,4,,task\n8,0,1,,x\n8,1,2,,x\n"
    first, second = read_log(write(tmp_path, {"all.csv": text}))
    assert first.spans == (Span(0, 2, "rest"), Span(3, 4, "task"))
    assert [channel.rate for channel in first.channels.values()] == [1, 0.5]
    assert (second.person, list(second.channels)) == ("8", ["a"])


def test_a_rate_is_never_guessed(tmp_path):
    path = write(tmp_path, {"a.csv": "hr\n60\n61\n"})
    assert read_log(path, rate=4)[0].channels["hr"].times.tolist() == [0, 0.25]
    with pytest.raises(NoClockError):
        read_log(path)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "time,hr\n0,60\n", "two or more times"),
        ("a.csv", "time,hr\n0,60\n1,6o\n2,61\n", "row 3, column 'hr'"),
        ("a.csv", "time,hr\n0,60\n,61\n", "row 3: the time is missing"),
        ("a.csv", "time,hr\nnoon,60\nlater,61\n", "row 2"),
        ("a.csv", "time,mood\n0,calm\n", "no column of numbers"),
        ("a.zip", "words", "Cannot read a.zip"),
        ("a.hea", "words", "not a whole WFDB record"),
        ("a.hea", "a 1 1 5\na.dat 16\n", "needs a.dat"),
        ("a.hea", "a 1 1 5\n../a.dat 16\n", "another folder|not a whole"),
        ("a.hea", "a 1 1 99999999999\na.dat 16\n", "Split it"),
        ("EDA.csv", "0.5\n0.6\n0.7\n", "Unix time"),
        ("EDA.csv", f"{UNIX}\n4\n0.7\nx\n", "EDA.csv, row 4"),
        ("a/b/c/d/e/f/g.csv", "time,hr\n", "folders deep"),
        ("photo.jpg", "", "holds no CSV"),
    ],
)
def test_bad_files_are_refused(tmp_path, name, text, message):
    write(tmp_path, {name: text})
    with pytest.raises(InputError, match=message):
        read_recordings(tmp_path)


def test_wfdb_gives_physical_values_gaps_and_spans(tmp_path):
    header = write_record(tmp_path, "r", "hr", 2, [605, 615, -32768, 635])
    marks = wfdb.Annotation("r", "atr", np.array([0, 3]), ['"', '"'], aux_note=["Relax", "Task"])
    wfdb.write_annotations(tmp_path / "r.atr", marks)
    recording = read_wfdb(header)
    channel = recording.channels["hr"]
    assert (channel.values.tolist(), channel.times.tolist(), channel.unit) == (
        [60, 61, 63],
        [0, 0.5, 1.5],
        "bpm",
    )
    assert recording.spans == (Span(0, 1.5, "Relax"), Span(1.5, 2, "Task"))
    with pytest.raises(InputError, match="Give the folder"):
        read_recordings(header)


def test_only_one_persons_different_channels_are_joined(tmp_path):
    for name in ("Subject1_day1_a", "Subject1_day1_b", "Subject1_day2_a", "Subject1_day2_b", "Subject11_b"):
        write_record(tmp_path, name, name[-1], 1, [1, 2, 3])
    found = {one.name: (one.person, list(one.channels)) for one in read_recordings(tmp_path)}
    both = ("Subject1", ["a", "b"])
    assert found == {"Subject1_day1": both, "Subject1_day2": both, "Subject11_b": ("Subject11", ["b"])}


def test_an_e4_export_as_folder_or_zip(tmp_path):
    acceleration = f"{UNIX}, {UNIX}, {UNIX}\n32, 32, 32\n1,2,3\n4,5,6\n"
    files = {
        "S2/EDA.csv": "2022-02-07 09:52:54\n4.0\n0.1\n0.2\n",
        "S2/ACC.csv": acceleration,
        "S2/tags.csv": "",
    }
    folder = write(tmp_path, files).parent
    for recording in (read_e4(folder), read_e4(shutil.make_archive(folder, "zip", folder))):
        assert recording.channels["EDA"].times.tolist() == [UNIX, UNIX + 0.25]
        assert (recording.channels["ACC y"].values.tolist(), recording.channels["ACC y"].rate) == ([2, 5], 32)


def test_an_export_joins_its_persons_rows_of_a_table(tmp_path):
    table = f"Participant,HR,time,Label\n2,60,{UNIX},1\n2,61,{UNIX + 1},1\n3,70,{UNIX},0\n3,71,{UNIX + 1},0\n"
    write(
        tmp_path, {"all.csv": table, "raw/S02/TEMP.csv": f"{UNIX}\n4\n33\n34\n", "raw/S02/info.txt": "Notes"}
    )
    second, third = read_recordings(tmp_path)
    assert (list(second.channels), list(third.channels)) == (["HR", "TEMP"], ["HR"])
    assert second.spans == (Span(UNIX, UNIX + 2, "1"),)


@pytest.fixture
def study(tmp_path):
    log = "time,hr\n" + "".join(f"{UNIX + second},{second}\n" for second in range(100))
    write(tmp_path, {"left_am.csv": log, "right.csv": log})
    return tmp_path


def test_a_labels_file_takes_elapsed_or_unix_times_or_none(study):
    rows = f"left_am.csv,0,10,a\nLEFT_AM,{UNIX + 20},{UNIX + 30},b\nright,,,c\n"
    write(study, {"labels.csv": f"recording,start,end,label\n{rows}"})
    left, right = read_recordings(study)
    assert (left.person, left.spans) == (
        "left",
        (Span(UNIX, UNIX + 10, "a"), Span(UNIX + 20, UNIX + 30, "b")),
    )
    assert right.spans == (Span(UNIX, UNIX + 100, "c"),)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("middle,0,10,a", "row 2 fits 0 recordings"),
        ("right,10,5,a", "row 2: the end"),
        ("right,500,600,a", "row 2 lies outside"),
        ("right,0,10,a\nright,5,20,b", "row 3 overlaps"),
    ],
)
def test_bad_labels_are_refused(study, rows, message):
    write(study, {"labels.csv": f"recording,start,end,label\n{rows}\n"})
    with pytest.raises(InputError, match=message):
        read_recordings(study)


def test_a_long_e4_file_is_read_whole(tmp_path):
    rows = "".join(f"{n % 64},-3,60\n" for n in range(60_000))
    write(tmp_path, {"ACC.csv": f"{UNIX}.000000, {UNIX}.000000, {UNIX}.000000\n32.0, 32.0, 32.0\n{rows}"})
    channel = read_e4(tmp_path).channels["ACC x"]
    assert (channel.times[0], channel.rate) == (UNIX, 32)
    assert channel.values.tolist() == [n % 64 for n in range(60_000)]

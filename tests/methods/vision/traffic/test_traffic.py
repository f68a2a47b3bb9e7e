import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.vision import traffic
from restudy.methods.vision.traffic.trials import score_street
from restudy.toolkit.video import Video, write_video


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    street = traffic.simulate_street(seconds=34, rng=7)
    return street, traffic.follow_vehicles(street.film(tmp_path_factory.mktemp("street") / "a.mp4"))


def boxes_at(lefts, top=0):
    return pd.DataFrame(
        {
            "time": np.arange(len(lefts)) / 10,
            "left": lefts,
            "top": top,
            "right": lefts + 40,
            "bottom": top + 20,
        }
    )


def test_counts_speeds_and_queue_of_a_street(filmed):
    score = score_street(*filmed)
    assert (score["caught"], score["false"]) == (score["cars"], 0)
    assert score["speed_error"] < 0.05
    assert score["queue_error"] <= 1 < filmed[0].queue.max()


def test_a_car_that_waits_on_the_line_counts_once(filmed):
    street, seen = filmed
    waiting = next(track.centres[track.times >= 21][0] for track in seen.tracks if track.is_alive(21))
    found = traffic.find_crossings(seen, [waiting[0], 60, waiting[0], 200])
    assert sorted(found["direction"]) == sorted(street.crossings["direction"])


@pytest.mark.parametrize(
    ("name", "width", "rate", "rotation"),
    [("a.avi", 320, 25, 0), ("a.mov", 800, 12, 90)],
    ids=["small", "phone"],
)
def test_size_frame_rate_and_rotation_do_not_matter(filmed, tmp_path, name, width, rate, rotation):
    street = traffic.simulate_street(seconds=34, size=(width, width * 3 // 8), rng=7)
    times = np.arange(0, 34, 1 / rate)
    times += np.random.default_rng(0).uniform(0, 0.05, len(times)) * bool(rotation)
    write_video(tmp_path / name, street.frames(times), rotation=rotation)
    found = traffic.find_crossings(
        traffic.follow_vehicles(Video(tmp_path / name)), street.line, street.ground
    )
    usual = traffic.find_crossings(filmed[1], filmed[0].line, filmed[0].ground)
    assert list(found["direction"]) == list(usual["direction"])
    np.testing.assert_allclose(found["time"], usual["time"], atol=0.15)
    np.testing.assert_allclose(found["speed_kmh"], usual["speed_kmh"], rtol=0.05)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.floats(3, 15), st.integers(0, 40), st.booleans())
def test_dithering_on_the_line_is_one_crossing(step, wait, backwards):
    approach = np.arange(-150, -1, step)
    lefts = 180 + np.concatenate([approach, 3 * (-1) ** np.arange(wait), -approach[::-1]])
    seen = traffic.follow_boxes(boxes_at(lefts[::-1] if backwards else lefts))
    assert list(traffic.find_crossings(seen, [200, 0, 200, 30])["direction"]) == [
        "left" if backwards else "right"
    ]
    assert traffic.find_crossings(seen, [200, 50, 200, 90]).empty


def test_two_abreast_fool_the_tripwire_only():
    lefts = np.arange(0, 300, 10.0)
    seen = traffic.follow_boxes(pd.concat([boxes_at(lefts), boxes_at(lefts, 40)]))
    line = traffic.default_line(seen)
    found = traffic.find_crossings(seen, line)
    np.testing.assert_allclose(found[["time", "speed_px_s"]], [[1.45, 100]] * 2)
    assert len(traffic.tripwire(seen, line)) == 1
    assert list(traffic.count_by_interval(found, seconds=3, interval=1)["right"]) == [0, 2, 0]
    assert traffic.score_crossings(
        pd.DataFrame({"time": [1.5, 1.5], "direction": ["right", "left"]}), found
    ) == (1, 1, 1)


def test_an_empty_road_counts_nothing_and_bad_lines_are_refused(tmp_path):
    write_video(tmp_path / "a.mp4", [(n / 10, np.full((48, 64, 3), 90, np.uint8)) for n in range(9)])
    seen = traffic.follow_vehicles(Video(tmp_path / "a.mp4"))
    found = traffic.find_crossings(seen, traffic.default_line(seen))
    assert "Nothing was seen" in traffic.summarise(seen, found, traffic.measure_queue(seen, [0, 9, 60, 9]))
    for line, message in [
        ([0, 9, 99, 9], "64 pixels wide"),
        ([1, 2, 3], "two points"),
        ([5, 5, 5, 5], "apart"),
    ]:
        with pytest.raises(InputError, match=message):
            traffic.find_crossings(seen, line)


def test_boxes_by_frame_need_a_frame_rate(tmp_path):
    (tmp_path / "a.csv").write_text("Frame,x,y,w,h\n50,1,2,30,40\n")
    assert traffic.read_boxes(tmp_path / "a.csv", frame_rate=25).to_numpy().tolist() == [[2, 1, 2, 31, 42]]
    with pytest.raises(InputError, match="frame_rate"):
        traffic.read_boxes(tmp_path / "a.csv")

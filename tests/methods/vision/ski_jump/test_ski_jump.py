import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.vision import ski_jump
from restudy.methods.vision.ski_jump import trials
from restudy.methods.vision.ski_jump.umpires import recover_differences
from restudy.toolkit.video import Video, write_video

JUMP = ski_jump.simulate_jump(rng=11)
LONG = max((ski_jump.simulate_jump(rng=n) for n in range(5)), key=lambda jump: jump.distance)
TIMES = np.arange(0, 1.4, 1 / 30)


def test_rendered_jumps_are_measured_to_half_a_metre():
    errors = trials.jump_errors([ski_jump.simulate_jump(rng=n) for n in range(50, 55)], history=5).abs()
    assert errors[trials.OURS].median(skipna=False) < 0.5 < errors[trials.LOWEST].median()
    assert errors[trials.PAPERS].min() < 1


@pytest.mark.parametrize(
    ("name", "width", "rate", "rotation"),
    [("a.mp4", 480, 30, 0), ("a.avi", 384, 100, 0), ("a.mov", 1280, 24, 180)],
)
def test_size_frame_rate_and_rotation_do_not_matter(tmp_path, name, width, rate, rotation):
    jump, times = ski_jump.simulate_jump(width=width, rng=11), np.arange(0, 1.4, 1 / rate)
    times[1:] += np.random.default_rng(0).uniform(0, 0.025, len(times) - 1) * bool(rotation)
    write_video(tmp_path / name, jump.frames(times), rotation=rotation)
    (landing,) = ski_jump.find_landings(Video(tmp_path / name))
    assert landing.distance(jump.ground) == pytest.approx(JUMP.distance, abs=0.25)
    assert landing.time == pytest.approx(JUMP.time, abs=0.02)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.floats(0.3, 0.7), st.floats(0, 0.7), st.floats(0, 0.6), st.sampled_from([-1, 1]), st.floats(1, 30))
def test_a_planted_slide_or_bounce_is_found_either_way_at_any_speed(moment, bounce, slope, heading, slowed):
    times = np.linspace(0, 1, 60)
    lag = times - moment
    height = np.maximum(np.where(lag < 0, -300 * lag, 300 * bounce * lag) - 150 * lag**2, 0)
    feet = np.column_stack([heading * 400 * times, 400 * slope * times - height])
    flight = ski_jump.Flight(np.arange(60), times * slowed, np.tile(feet, 2), feet)
    assert ski_jump.fit_break(flight).time / slowed == pytest.approx(moment, abs=1 / 60)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(15, 150), st.floats(-150, 150))
def test_a_free_flight_has_no_break_however_it_bends(frames, bend):
    times = np.linspace(0, 1, frames)
    feet = np.column_stack([250 * times, 500 * (times - 0.4) ** 2 + bend * times**3]).round()
    assert ski_jump.fit_break(ski_jump.Flight(np.arange(frames), times, np.tile(feet, 2), feet)) is None


@pytest.mark.parametrize(
    ("frames", "message"),
    [
        (lambda: ((time, next(JUMP.frames([0]))[1]) for time in TIMES[:9]), "No jumper"),
        (lambda: LONG.frames(np.arange(0, LONG.time - 0.05, 1 / 30)), "no landing"),
        (lambda: ((t, np.roll(p, round(40 * t), axis=1)) for t, p in JUMP.frames(TIMES)), "camera moves"),
    ],
)
def test_what_shows_no_landing_gives_no_distance(tmp_path, frames, message):
    write_video(tmp_path / "a.mp4", frames())
    with pytest.raises(InputError, match=message):
        ski_jump.measure_jumps(tmp_path / "a.mp4")


def test_a_folder_with_two_jumps_in_one_video_and_a_bad_file(tmp_path):
    write_video(tmp_path / "a.mp4", [(t + start, p) for start in (0, 1.4) for t, p in JUMP.frames(TIMES)])
    (tmp_path / "b.mp4").touch()
    rows = np.hstack([JUMP.ground.pixels, JUMP.ground.metres])
    np.savetxt(tmp_path / "marks.csv", rows, delimiter=",", header="x,y,distance,across", comments="")
    results = ski_jump.measure_jumps(tmp_path, tmp_path / "marks.csv")
    np.testing.assert_allclose(results.table()["distance"], [JUMP.distance] * 2, atol=0.4)
    assert "b.mp4 is empty" in results.summary()


def test_one_set_of_differences_fits_the_paper_and_gives_the_spreads_that_were_not_used():
    (differences,) = recover_differences([39, 40, 5, 2], bias=0.53, short=5, mean_gap=0.62)
    result = ski_jump.audit(differences)
    assert [round(abs(gaps).std(ddof=1), 2) for gaps in (differences, result.centred)] == [0.37, 0.35]


def test_an_audit_of_a_spreadsheet(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Name;Umpire (m);Video distance\nA;21,5;21\nB;20;19,5\nC;23;23\nD;19;18\n"
    )
    table = ski_jump.read_distances(tmp_path / "a.csv")
    result = ski_jump.audit(table["official"] - table["video"])
    assert result.bias.value == 0.5
    assert result.counts().to_numpy().tolist() == [[0, 1, 2], [0.5, 2, 2], [1, 1, 0]]


def test_a_shadow_hardly_moves_the_landing():
    errors = trials.jump_errors([ski_jump.simulate_jump(sunny=True, rng=n) for n in range(60, 63)])
    assert errors[trials.OURS].abs().median() < 0.25 and (errors[trials.OURS].abs() < 1).all()

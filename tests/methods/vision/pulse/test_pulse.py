import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.vision import pulse
from restudy.methods.vision.pulse import evaluation
from restudy.methods.vision.pulse.enhancer import best_alignment
from restudy.methods.vision.pulse.face import find_face
from restudy.methods.vision.pulse.skin import Skin, rgb_moments
from restudy.methods.vision.pulse.waves import tidy
from restudy.toolkit.video import Video, write_video

SITTER = pulse.simulate_sitter(bpm=81, seconds=14, rng=3)
TIMES = np.arange(0, 14, 0.05)


def rates_of(video, **options):
    return {k: pulse.heart_rate(w) for k, w in pulse.pulse_waves(pulse.trace_face(video, **options)).items()}


def altered(path, change, times=TIMES):
    write_video(path, ((time, change(time, picture)) for time, picture in SITTER.frames(times)), loss=12)
    return Video(path)


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    return pulse.simulate_recordings(tmp_path_factory.mktemp("people"), 3, rng=1)


@pytest.mark.parametrize(
    ("name", "width", "rate", "rotation", "skin"),
    [
        ("a.mp4", 192, 20, 0, "svm"),
        ("a.avi", 160, 50, 0, "thresholds"),
        ("a.mov", 320, 15, -90, "thresholds"),
    ],
)
def test_every_method_finds_the_rate_at_any_size_frame_rate_and_rotation(
    tmp_path, name, width, rate, rotation, skin
):
    times = np.arange(0, 14, 1 / rate)
    times = times + (times / 14) ** 2 * 3 * bool(rotation)  # a phone that slows down as the light fades
    write_video(tmp_path / name, SITTER.frames(times, width), rotation=rotation, loss=12)
    rates = rates_of(Video(tmp_path / name), skin=skin)
    assert len(rates) == 6
    assert all(abs(found.bpm - 81) <= 2 and found.is_reliable for found in rates.values())


def test_no_pulse_gives_no_confident_rate(tmp_path):
    assert not rates_of(pulse.simulate_sitter(depth=0, rng=2).film(tmp_path / "a.mp4"))["POS"].is_reliable


def test_a_flickering_lamp_fools_green_only(people):
    rates = pulse.measure(people)
    errors = evaluation.rate_errors(rates).loc["person2"]
    assert not rates.set_index(["person", "method"]).loc[("person2", "Green"), "reliable"]
    assert errors["Green"] > 2 > errors[["POS", "CHROM", "SSR"]].max()


def test_skin_sums_are_the_moments_of_the_masked_pixels(people):
    frame = next(people[0].video.frames())
    box = find_face(frame.ycbcr()[0])
    face = box.cut(frame.ycbcr())
    skin = Skin(face, "thresholds")
    mask, half = skin.mask(face), box.side // 2
    rows = np.dstack([np.ones_like(mask), face[0].reshape(half, 2, half, 2).mean((1, 3)), *face[1:]])[mask]
    np.testing.assert_allclose(skin.sums(face), rows.T @ rows)
    rgb = frame.rgb()[box.top :: 2, box.left :: 2][:half, :half][mask]
    np.testing.assert_allclose(rgb_moments(skin.sums(face))[0], rgb.mean(axis=0), atol=3)


def test_a_face_that_leaves_and_comes_back_elsewhere(tmp_path):
    def leave(time, picture):
        return picture if time < 12 else picture * 0 if time < 16 else np.roll(picture, 40, axis=1)

    traces = pulse.trace_face(altered(tmp_path / "a.mp4", leave, np.arange(0, 28, 0.05)))
    assert 4 <= (~traces.seen).sum() / 20 <= 5.2
    assert pulse.heart_rate(pulse.pulse_waves(traces)["POS"]).bpm == pytest.approx(81, abs=2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda _, picture: picture * 0 + 120, "no face"),
        (lambda _, picture: picture[..., [1, 1, 1]], "grey"),
        (lambda _, picture: picture[..., ::-1], "skin=svm"),
        (lambda _, picture: picture, "only 3.0 seconds"),
    ],
)
def test_videos_without_a_pulse_to_read_are_refused(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        pulse.trace_face(altered(tmp_path / "a.mp4", change, TIMES[:60]))


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(50, 150))
def test_finger_rates_agree_with_neurokit(bpm):
    import neurokit2

    wave = neurokit2.ppg_simulate(40, 100, bpm, motion_amplitude=0, burst_number=0, random_state=bpm)
    peaks = neurokit2.ppg_findpeaks(neurokit2.ppg_clean(wave, 100), 100)["PPG_Peaks"]
    finger = tidy(wave[::5], np.ones(800, bool))
    assert pulse.count_beats(finger) == pytest.approx(6000 / np.diff(peaks).mean(), abs=3)


def test_tables_of_colour_and_fingers_of_other_lengths(tmp_path):
    times = np.arange(0, 30, 0.04)
    colour = [180, 140, 110] * (1 - 0.005 * np.outer(SITTER.pulse(times), [0.33, 0.77, 0.53]))
    pd.DataFrame(np.column_stack([times + 1e9, colour]), columns=["Time", "R", "G", "B"]).to_csv(
        tmp_path / "a.csv"
    )
    for seconds in (12, 50):
        long = np.arange(0, seconds, 0.02)
        np.savetxt(tmp_path / "ground_truth.txt", [SITTER.pulse(long), long * 0, long + 23])
        rates = pulse.measure(pulse.read_recordings(tmp_path / "a.csv", finger=tmp_path / "ground_truth.txt"))
        np.testing.assert_allclose(rates[["bpm", "finger_bpm"]], 81, atol=1.5)
    for rows, message in (
        [(f"{n / 50},{n % 40}" for n in range(200)), "only 4.0"],
        [(f"{n / 50},7" for n in range(900)), "no beats"],
    ):
        (tmp_path / "b.csv").write_text("\n".join(["time,ppg", *rows]))
        with pytest.raises(InputError, match=message):
            pulse.read_recordings(tmp_path / "a.csv", finger=tmp_path / "b.csv")


def test_subfolders_are_people_and_a_bad_file_is_left_out(tmp_path):
    for name in ("ann/1.mp4", "ann/2.mp4", "bo/1.mp4"):
        (path := tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        SITTER.film(path, rate=10)
    (tmp_path / "all/bo/2.mp4").touch()
    notes = []
    assert [r.person for r in pulse.read_recordings(tmp_path, skip=notes.append)] == ["ann", "ann", "bo"]
    assert notes == ["Left out: In bo: 2.mp4 is empty."]


def test_a_planted_sign_and_delay_are_found():
    wave = np.random.default_rng(0).normal(size=400)
    assert best_alignment([wave], [-np.roll(wave, 3)]) == (-1, 3)


def test_the_network_never_sees_its_test_person_and_survives_saving(people, tmp_path):
    pulse.enhance_unseen(people, epochs=8)
    without_first = evaluation.fit_enhancer(people[1:], epochs=8, rng=0)
    without_first.saved().save(tmp_path / "model.json")
    wave = pulse.Enhancer.load(tmp_path).predict(people[0].waves["SSR"])
    np.testing.assert_allclose(wave, people[0].waves["LSTM"], atol=1e-4)
    likeness = pulse.score_waves(people).set_index("method")["correlation"]
    assert likeness["LSTM"] > 0.5 > abs(likeness[evaluation.SHUFFLED])

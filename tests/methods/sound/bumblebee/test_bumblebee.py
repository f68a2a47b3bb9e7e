import librosa
import numpy as np
import pandas as pd
import pytest
import soundfile
import soxr
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import balanced_accuracy_score

from restudy.errors import InputError
from restudy.methods.sound import bumblebee as bee
from restudy.methods.sound.bumblebee import scanner, simulator, survey
from restudy.methods.sound.bumblebee.detector import best_threshold
from restudy.toolkit.audio import Timeline
from restudy.toolkit.streams import chunks_of

SOURCES = simulator.synthetic_sources(rng=0)


@pytest.fixture(scope="module")
def day():
    return bee.simulate_day(events=24, rng=3)


@pytest.fixture(scope="module")
def segments(day):
    return bee.scan([day.samples], wingbeat=180)


@pytest.fixture(scope="module")
def detector(day, segments):
    return bee.BuzzDetector("votes").fit(*bee.examples(segments, day.buzzes[:12]))


def one_flight(kind, start, seconds=20):
    samples = 0.005 * SOURCES.background[: seconds * 4000] / SOURCES.background.std()
    sound = simulator.flight(SOURCES.buzz, kind, 0)
    samples[round(start * 4000) :][: sound.size] += 0.02 * sound / sound.std()
    return samples


@pytest.mark.parametrize("hertz", [90, 130, 180, 260, 380])
def test_wingbeat_matches_yin(hertz):
    buzz = simulator.synthetic_sources(hertz, rng=0).buzz
    yin = np.median(librosa.yin(soxr.resample(buzz, 4000, 16000), fmin=70, fmax=450, sr=16000))
    assert yin == pytest.approx(hertz, rel=0.02)
    assert bee.estimate_wingbeat(buzz) == pytest.approx(yin, rel=0.02)


def test_the_seven_measures_of_a_planted_spectrum():
    spectrum = np.ones(10_001, complex)  # five bins to a hertz
    spectrum[0], spectrum[300:600], spectrum[1100:1400], spectrum[2000:2300] = 0, 2, 4, 5
    spectrum[[850, 950]], spectrum[1800] = 301, 401
    samples = np.fft.irfft(spectrum)
    expected = [abs(samples).mean(), -2, 4 / 2, 4 / 4, -1, 3 / ((200 * 4 + 100) / 300), 3 / 5]
    assert scanner.measure_tests(samples, 180) == pytest.approx(expected)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(0, 9), min_size=1, max_size=9), st.lists(st.integers(0, 9), min_size=1, max_size=9)
)
def test_no_other_threshold_does_better(buzzes, others):
    values, is_buzz = np.array(buzzes + others), np.arange(len(buzzes + others)) < len(buzzes)
    best = max(balanced_accuracy_score(is_buzz, values > cut) for cut in set(values))
    assert balanced_accuracy_score(is_buzz, values > best_threshold(values, is_buzz)) == pytest.approx(best)


def test_planted_buzzes_are_found_and_beat_loudness(day, segments):
    tried = survey.trial(segments, day.buzzes, tune_on=12)
    scores = survey.score_table(tried).set_index("method")
    assert (scores["found"] + scores["missed"]).tolist() == [12] * 5
    assert scores["missed"]["Seven votes"] == 0
    assert scores["false"]["Seven votes"] < scores["false"]["Loudness alone"]
    assert tried["right_way"][tried["method"] == "Seven votes"].mean() > 0.9


@pytest.mark.parametrize("size", [997, 20_000, 131_072])
def test_block_size_changes_nothing(day, size):
    samples = day.samples[:410_000]
    pd.testing.assert_frame_equal(
        bee.scan(chunks_of(samples, size), wingbeat=180), bee.scan([samples], wingbeat=180)
    )


def test_the_scanner_holds_only_a_few_seconds(day):
    listener = bee.SegmentScanner(180)
    for chunk in chunks_of(day.samples[:800_000], 4000):
        listener.feed(chunk)
        assert listener._held.size <= 16 * 4000


@pytest.mark.parametrize("kind", ["arrival", "departure"])
def test_a_buzz_across_a_cut_counts_once(detector, kind):
    joined = 0
    for start in np.arange(7, 10.1, 0.25):
        segments = bee.scan([one_flight(kind, start)], wingbeat=180)
        joined += (segments["end"] - segments["start"]).max() == 10
        for listener in (detector, bee.BuzzDetector.untuned()):
            assert listener.find(segments)["direction"].tolist() == [kind]
    assert joined


def test_reversing_time_swaps_the_direction(day):
    for start, end, _ in day.buzzes.to_numpy():
        clip = day.between(start - 1, end + 1)
        assert {bee.direction(bee.envelope(way, 180)) for way in (clip, clip[::-1])} == {
            "arrival",
            "departure",
        }


def test_mains_hum_fools_the_votes_and_not_the_comb(detector):
    time = np.arange(120_000) / 4000
    hum = (
        0.01 * sum(np.sin(2 * np.pi * hertz * time) for hertz in (180, 360, 540))
        + 0.005 * SOURCES.background[:120_000]
    )
    segments = bee.scan([hum], wingbeat=180)
    assert detector.predict(segments).all()
    assert not bee.BuzzDetector.untuned().predict(segments).any()


def test_rate_format_and_files_change_no_count(day, detector, tmp_path):
    samples = day.between(0, 90)
    expected = detector.find(bee.scan([samples], wingbeat=180))
    kinds = (("part1.flac", 96000), ("part2.mp3", 22050), ("part10.wav", 8000))
    for (name, rate), third in zip(kinds, np.split(samples, 3), strict=True):
        soundfile.write(tmp_path / name, np.tile(soxr.resample(third, 4000, rate), (2, 1)).T, rate)
    bee.BuzzModel.of(detector, 180).save(tmp_path / "model.json")
    timeline = Timeline(tmp_path, bee.RATE)
    found = survey.locate(
        bee.BuzzModel.load(tmp_path).detector().find(bee.scan(timeline, wingbeat=180)), timeline
    )
    assert len(expected) > 1 and found["direction"].tolist() == expected["direction"].tolist()
    np.testing.assert_allclose(found["time"], expected["time"], atol=0.3)
    np.testing.assert_allclose(found["time_in_file"], found["time"] % 30, atol=0.01)


def test_silence_and_short_recordings(detector):
    silent = bee.scan([np.zeros(50_000)], wingbeat=180)
    assert "silent" in survey.count_in_words(detector.find(silent), silent)
    assert len(detector.find(bee.scan([one_flight("arrival", 0.5, seconds=4)], wingbeat=180))) == 1
    with pytest.raises(InputError, match="shorter than a second"):
        bee.scan([np.ones(3000)], wingbeat=180)


def test_labels_are_read_as_audacity_and_people_write_them(tmp_path):
    (tmp_path / "a.txt").write_text(
        '9,5\t9,5\t\r\n\\\t100.0\t400.0\r\n1.0\t3.0\tArrival "1\r\n4\t5\tcar\r\n6\t7\tout2\r\n'
    )
    (tmp_path / "a.csv").write_text("Start (s);End (s);Label\n9,5;;a bee\n1;3;in\n4;5;Noise\n6;7;departure\n")
    for name in ("a.txt", "a.csv"):
        rows = bee.read_labels(tmp_path / name).to_numpy().tolist()
        assert rows == [[1, 3, "arrival"], [4, 5, "noise"], [6, 7, "departure"], [9.5, 9.5, "buzz"]]
    bee.write_labels(pd.DataFrame({"time": [0.5], "direction": ["arrival"]}), tmp_path / "b.txt")
    assert bee.read_labels(tmp_path / "b.txt").to_numpy().tolist() == [[0, 1.5, "arrival"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\t2\tx\nlater\n", "row 2: a label is"),
        ("3\t2\tx\n", "row 1: the label ends"),
        ("1\t2\tx\n99\t99\tx\n", "row 2: .* end at 20.0 s"),
    ],
)
def test_bad_labels_are_refused_by_row(tmp_path, text, message):
    soundfile.write(tmp_path / "a.wav", one_flight("arrival", 1), 4000)
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        bee.labelled_wingbeat(Timeline(tmp_path / "a.wav", bee.RATE), bee.read_labels(tmp_path / "a.txt"))


def test_what_is_unlabelled_is_background_only_between_buzzes(segments):
    grid = segments[:12].assign(start=np.arange(12) * 5.0, end=np.arange(1, 13) * 5.0)
    labels = pd.DataFrame(
        [(11, 13, "buzz"), (26, 27, "buzz"), (41, 44, "noise")], columns=["start", "end", "kind"]
    )
    assert bee.examples(grid, labels[:2])[0]["start"].tolist() == [10, 25, 15, 20]
    assert bee.examples(grid, labels)[0]["start"].tolist() == [10, 25, 40]
    with pytest.raises(InputError, match="background"):
        bee.examples(grid, labels[:1])


def test_counts_follow_the_clock():
    buzzes = pd.DataFrame({"time": [10, 1900, 2000], "direction": ["departure", "arrival", "departure"]})
    assert bee.count_by_hour(buzzes, 3000, start_hour=8.5).to_numpy().tolist() == [
        [8, 30, 0, 1],
        [9, 20, 1, 1],
    ]

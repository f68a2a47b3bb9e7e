import av
import numpy as np
import pytest
import soundfile
import soxr

from restudy.errors import InputError
from restudy.toolkit.audio import Timeline, audio_info, list_audio, read_audio, stream_audio


def chord(rate, seconds=2.0):
    time = np.arange(round(rate * seconds)) / rate
    return (0.3 * np.sin(2 * np.pi * 220 * time) + 0.2 * np.sin(2 * np.pi * 570 * time)).astype(np.float32)


def write_m4a(path, samples, rate):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("aac", rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples.T), "fltp", "stereo")
        frame.rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])


@pytest.mark.parametrize(
    ("name", "rate"),
    [
        ("a.wav", 4000),
        ("a.WAV", 96000),
        ("a.flac", 22050),
        ("a.ogg", 44100),
        ("a.mp3", 48000),
        ("a.m4a", 44100),
    ],
)
def test_every_kind_and_rate_gives_the_same_mono_samples(tmp_path, name, rate):
    stereo = np.column_stack([1.5 * chord(rate, 4), 0.5 * chord(rate, 4)])
    (write_m4a if name.endswith("m4a") else soundfile.write)(tmp_path / name, stereo, rate)
    assert audio_info(tmp_path / name) == pytest.approx((rate, 2, 4), abs=0.1)
    samples = read_audio(tmp_path / name, 8000)
    assert samples.size == pytest.approx(32000, abs=200)
    is_lossy = name.endswith(("ogg", "mp3", "m4a"))
    assert (samples[:32000] - chord(8000, 4))[800:-800].std() < (0.02 if is_lossy else 1e-4)


def test_streaming_leaves_no_seams(tmp_path):
    noise = np.random.default_rng(0).normal(0, 0.1, 400_000).astype(np.float32)
    soundfile.write(tmp_path / "a.wav", noise, 44100, "FLOAT")
    blocks = list(stream_audio(tmp_path / "a.wav", 4000))
    assert len(blocks) > 3
    np.testing.assert_allclose(np.concatenate(blocks), soxr.resample(noise, 44100, 4000), atol=1e-6)
    assert read_audio(tmp_path / "a.wav", 4000, seconds=1.5).size == 6000


def test_a_folder_is_one_timeline_in_natural_order(tmp_path):
    for number, rate in ((10, 16000), (2, 8000)):
        soundfile.write(tmp_path / f"take{number}.wav", np.full(rate * 2, number / 20), rate)
    (tmp_path / "._take2.wav").write_bytes(b"resource fork")
    timeline = Timeline(tmp_path, 4000)
    samples = np.concatenate(list(timeline))
    assert (timeline.starts, timeline.seconds) == ([0, 2], 4)
    assert samples[[4000, 12000]] == pytest.approx([0.1, 0.5], abs=1e-3)


@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".flac", ".ogg", ".m4a"])
def test_a_cut_file_gives_its_start_or_a_message(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    (write_m4a if suffix == ".m4a" else soundfile.write)(path, np.tile(chord(16000, 20), (2, 1)).T, 16000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    if suffix in (".flac", ".m4a"):
        with pytest.raises(InputError, match="cut short"):
            read_audio(path, 16000)
    else:
        assert 8 < read_audio(path, 16000).size / 16000 < 14


@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".m4a", ".csv"])
@pytest.mark.parametrize("content", [b"", b"not sound at all\n" * 50], ids=["empty", "text"])
def test_what_is_not_sound_is_refused_by_name(tmp_path, suffix, content):
    (tmp_path / f"bad{suffix}").write_bytes(content)
    with pytest.raises(InputError, match=f"bad{suffix}"):
        read_audio(tmp_path / f"bad{suffix}", 8000)


def test_a_playlist_cannot_lead_to_another_file(tmp_path):
    soundfile.write(tmp_path / "other.wav", chord(8000), 8000)
    (tmp_path / "list.m4a").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(InputError, match=r"list\.m4a"):
        read_audio(tmp_path / "list.m4a", 8000)


@pytest.mark.parametrize(
    ("samples", "rate", "message"),
    [([], 8000, "no sound"), ([np.nan], 8000, "not numbers"), ([0.1], 5, "a second")],
)
def test_useless_samples_are_refused(tmp_path, samples, rate, message):
    soundfile.write(tmp_path / "a.wav", np.array(samples), rate, "FLOAT")
    with pytest.raises(InputError, match=message):
        read_audio(tmp_path / "a.wav", 8000)


def test_a_folder_without_sound_is_refused(tmp_path):
    with pytest.raises(InputError, match="no sound files"):
        list_audio(tmp_path)

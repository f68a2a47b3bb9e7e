import av
import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.toolkit.video import Video, write_video


def picture(n):
    """A red corner, and a grey level that tells the frame's number."""
    pixels = np.full((48, 64, 3), 20 + 2 * n, np.uint8)
    pixels[:16, :16] = (220, 30, 30)
    return pixels


def write(path, count=20, **options):
    write_video(path, [(n / 10, picture(n)) for n in range(count)], **options)
    return path


@pytest.mark.parametrize("suffix", [".mp4", ".MOV", ".avi", ".mkv"])
def test_frames_come_back_with_their_times(tmp_path, suffix):
    video = Video(write(tmp_path / f"a: b{suffix}"))
    frames = list(video.frames(label="Reading"))
    np.testing.assert_allclose([frame.time for frame in frames], np.arange(20) / 10, atol=1e-3)
    assert abs(frames[7].rgb().astype(int) - picture(7)).mean() < 4
    assert (video.size, video.damage()) == ((64, 48), "")


@pytest.mark.parametrize(("codec", "suffix"), [("MJPG", "avi"), ("XVID", "avi"), ("mp4v", "mov")])
def test_files_of_another_writer(tmp_path, codec, suffix):
    path = str(tmp_path / f"a.{suffix}")
    writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*codec), 25, (64, 48))
    for n in range(10):
        writer.write(picture(n)[..., ::-1].copy())
    writer.release()
    *_, last = Video(path).frames()
    assert last.time == pytest.approx(9 / 25)
    assert abs(last.rgb().astype(int) - picture(9)).mean() < 5
    assert last.ycbcr()[0][40, 40] == pytest.approx(16 + 38 * 219 / 255, abs=3)


@pytest.mark.parametrize("rotation", [90, 180, -90])
def test_the_rotation_flag_is_obeyed_as_opencv_obeys_it(tmp_path, rotation):
    path = write(tmp_path / "phone.mov", rotation=rotation)
    frame = next(Video(path).frames())
    capture = cv2.VideoCapture(str(path))
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    assert abs(frame.rgb().astype(int) - capture.read()[1][..., ::-1]).mean() < 2
    assert abs(frame.rgb().astype(int) - picture(0)).mean() < 4
    assert frame.ycbcr()[2][2, 2] > 200
    assert next(Video(path).frames(longest=32)).rgb().shape == (24, 32, 3)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.lists(st.floats(0.005, 0.3), min_size=2, max_size=15))
def test_uneven_times_are_kept(tmp_path_factory, steps):
    times, path = np.cumsum([0, *steps]), tmp_path_factory.mktemp("uneven") / "a.mp4"
    write_video(path, [(time, picture(0)) for time in times])
    np.testing.assert_allclose([frame.time for frame in Video(path).frames()], times, atol=1e-4)


def test_a_folder_is_one_timeline_and_can_be_entered_anywhere(tmp_path):
    write(tmp_path / "part10.mp4", 100)
    write(tmp_path / "part9.mp4", 20)
    frames = list(Video(tmp_path).frames(start=7, stop=8, gap=0.5))
    assert [frame.time for frame in frames] == pytest.approx([7, 7.5, 8])
    assert frames[0].rgb()[40, 40, 0] == pytest.approx(120, abs=3)


def test_a_cut_avi_gives_its_frames_and_says_so(tmp_path):
    path = write(tmp_path / "a.avi", 100)
    content = path.read_bytes()
    path.write_bytes(content[: (content.index(b"movi") + content.index(b"idx1")) // 2])
    video = Video(path)
    assert 10 < len(list(video.frames())) < 90
    assert "cut short" in video.damage()


def test_what_is_no_video_is_refused(tmp_path):
    whole = write(tmp_path / "whole.mp4").read_bytes()
    with av.open(str(tmp_path / "whole.mp4")) as container:
        bare_stream = b"".join(map(bytes, container.demux()))
    for content in (b"", whole[: len(whole) // 2], bare_stream, b"time,x\n1,2\n"):
        (tmp_path / "a.mp4").write_bytes(content)
        with pytest.raises(InputError, match=r"a\.mp4 is"):
            Video(tmp_path / "a.mp4")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.mp4", "ffconcat version 1.0\nfile other.ts\n"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nother.ts\n#EXT-X-ENDLIST\n"),
    ],
)
def test_a_playlist_does_not_open_the_file_that_it_names(tmp_path, name, text):
    write(tmp_path / "other.ts")
    (tmp_path / name).write_text(text)
    with av.open(str(tmp_path / name)) as unguarded:
        assert next(unguarded.decode(video=0)).width == 64
    with pytest.raises(InputError, match="its own pictures"):
        Video(tmp_path / name)

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from skimage.transform import estimate_transform

from restudy import InputError
from restudy.methods.vision.motion import Background, Homography, Tracker, find_blobs, read_marks

SQUARE = np.array([[0, 0], [10, 0], [10, 10], [0, 10]])
VIEW = np.array([[100, 300], [500, 320], [400, 100], [180, 90]])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 2**32 - 1))
def test_the_homography_is_that_of_scikit_image_even_with_noisy_marks(seed):
    rng = np.random.default_rng(seed)
    metres = np.vstack([SQUARE, rng.uniform(0, 10, (rng.integers(4), 2))])
    pixels = Homography.fit(VIEW, SQUARE).to_pixels(metres) + rng.normal(0, 1, metres.shape)
    ours, points = Homography.fit(pixels, metres), rng.uniform(150, 300, (9, 2))
    oracle = estimate_transform("projective", pixels, metres)
    np.testing.assert_allclose(ours.to_ground(points), oracle(points), atol=1e-6)
    np.testing.assert_allclose(ours.to_pixels(ours.to_ground(points)), points)


@pytest.mark.parametrize(
    ("pixels", "message"),
    [
        (VIEW[:3], "from 4 to"),
        ([[0, 0], [1, 1], [2, 2], [3, 3]], "one line"),
        ([[0, 0], [10, 0], [20, 0], [5, 9]], "one line"),
        (VIEW[[0, 0, 1, 2]], "one line"),
        (VIEW[[0, 1, 3, 2]], "swapped"),
    ],
)
def test_marks_that_fix_no_plane_are_refused(pixels, message):
    with pytest.raises(InputError, match=message):
        Homography.fit(pixels, SQUARE[: len(pixels)])


def test_a_mark_outside_the_picture_is_named(tmp_path):
    rows = [f"{x};{y};{a};{b}" for (x, y), (a, b) in zip(VIEW, SQUARE, strict=True)]
    (tmp_path / "marks.csv").write_text("\n".join(["X;Y;Distance;Across", *rows]))
    np.testing.assert_allclose(
        read_marks(tmp_path / "marks.csv", (640, 360)).to_ground(VIEW), SQUARE, atol=1e-9
    )
    with pytest.raises(InputError, match=r"row 3.*outside"):
        read_marks(tmp_path / "marks.csv", (450, 360))


@pytest.mark.parametrize("exposure", [0.45, 1, 1.5])
def test_a_change_of_exposure_is_not_motion(exposure):
    scene = np.random.default_rng(0).integers(60, 120, (60, 80, 3), np.uint8)
    picture = scene.copy()
    picture[10:30, 20:50] = 0
    mask = Background([scene, picture, scene]).subtract(0, (picture * exposure).astype(np.uint8))
    np.testing.assert_allclose(find_blobs(mask, least_area=4)[0], [[20, 10, 50, 30]], atol=1)


def test_what_stays_is_learnt_unless_it_is_held():
    picture = np.full((60, 80, 3), 100, np.uint8)
    background = Background([picture.copy()])
    picture[5:15, 5:15] = picture[40:50, 40:50] = 200
    for time in np.arange(0, 15, 0.25):
        mask = background.subtract(time, picture, held=[[40, 40, 50, 50]])
    assert (mask[10, 10], mask[45, 45]) == (0, 255)


def test_objects_keep_their_tracks_through_a_shared_box_and_a_gap():
    tracker = Tracker()
    for step in range(41):
        one, other = 5 * step, 200 - 5 * step
        boxes = [[one, 0, one + 30, 12], [other, 4, other + 30, 16], [300, 50, 310, 60]]
        if abs(one - other) <= 30:
            boxes[:2] = [[min(one, other), 0, max(one, other) + 30, 16]]
        tracker.update(step / 10, [] if step in (6, 7) else boxes[:: (-1) ** step])
    assert [track.boxes[[0, -1], 0].tolist() for track in tracker.tracks()] == [[0, 200], [200, 0]]


def test_a_small_thing_that_bounces_keeps_its_track():
    tracker = Tracker()
    for step in range(30):
        top = 100 - 3.3 * abs(step - 15)
        tracker.update(step / 30, [[step, top, step + 6, top + 6]])
    assert [len(track) for track in tracker.tracks()] == [30]


@pytest.mark.parametrize("count", [1, 2, 7])
def test_the_background_is_the_median(count):
    pictures = np.full((count, 40, 40, 3), 100, np.uint8)
    pictures[:, :10] = np.random.default_rng(0).integers(256, size=(count, 10, 40, 3))
    np.testing.assert_array_equal(Background(list(pictures)).picture, np.sort(pictures, axis=0)[count // 2])

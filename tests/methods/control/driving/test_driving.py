import json
import tarfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy.spatial import KDTree

from benchmarks.driving_clone import road_by_tree, road_in
from restudy.errors import InputError
from restudy.methods.control import driving
from restudy.methods.control.driving import circuit, evaluation, frames, tuning

TRACK = driving.Track.random(rng=0)
LAP = driving.record_lap(TRACK)
quick = settings(max_examples=5, deadline=None, derandomize=True)


@quick
@given(st.integers(0, 999))
def test_the_teacher_finishes_and_straight_ahead_does_not(seed):
    track = driving.Track.random(rng=seed)
    assert (driving.drive_laps(track, None, evaluation.STARTS).metres == 2000).all()
    assert driving.drive_laps(track, lambda _: 0.0, evaluation.STARTS).metres.max() < 500


def test_fixed_steering_drives_the_circle_of_a_bicycle():
    radius, pose = 2.7 / np.tan(0.125), np.zeros((1, 3))
    for _ in range(10):
        pose = circuit.move(pose, 0.5, np.pi * radius / 10)
    np.testing.assert_allclose(pose, [[0, -2 * radius, -np.pi]], atol=1e-9)


@quick
@given(st.floats(-3, 3), st.floats(-0.3, 0.3))
def test_the_camera_shows_road_where_there_is_road(offset, yaw):
    at = np.arange(0, 1000, 50)
    poses = TRACK.poses(at, offset) + np.array([0, 0, yaw])
    assert (road_in(TRACK.view(at, poses)) == road_by_tree(KDTree(TRACK.points), poses)).mean() > 0.98


def test_a_left_crop_looks_like_a_car_turned_left_and_is_labelled_as_the_teacher_would():
    at = np.arange(0, 1000, 50)
    poses = TRACK.poses(at, 0.0)
    drive = driving.Drive(TRACK.view(at, poses), TRACK.teach(at, poses))
    crops, labels = driving.augment(drive, driving.Settings(flip=False), rng=0)
    left, right = (poses + np.array([0, 0, yaw]) for yaw in (0.2, -0.2))
    alike = [
        (road_in(crops[:20]) == road_in(frames.crop(TRACK.view(at, turned)))).mean()
        for turned in (left, right)
    ]
    assert alike[0] > alike[1] + 0.1
    assert ((labels[:20] > drive.steering) & (TRACK.teach(at, left) > drive.steering)).all()
    assert ((labels[40:] < drive.steering) & (TRACK.teach(at, right) < drive.steering)).all()


def test_a_mirrored_frame_is_labelled_as_on_the_mirrored_track():
    mirror, at = driving.Track(TRACK.points * [1, -1]), np.arange(0, 1000, 50)
    here, there = (
        driving.Drive(t.view(at, t.poses(at, 0.0)), t.teach(at, t.poses(at, 0.0))) for t in (TRACK, mirror)
    )
    crops, labels = driving.augment(here, driving.Settings(crops=1), rng=0)
    flipped = labels != here.steering
    assert 3 < flipped.sum() < 17
    np.testing.assert_allclose(labels[flipped], there.steering[flipped])
    assert (road_in(crops[flipped]) == road_in(frames.crop(there.frames[flipped]))).mean() > 0.999


def test_a_saved_network_beats_the_mean_on_later_frames(tmp_path):
    early, late = LAP.split()
    assert len(early.steering) + len(late.steering) < len(LAP.steering)
    model = driving.fit_steering(early, driving.Settings(epochs=3, penalty=1e-5), rng=0)
    model.save(tmp_path / "model.json")
    np.testing.assert_array_equal(driving.SteeringModel.load(tmp_path)(late.frames), model(late.frames))
    assert (
        max(evaluation.rmse(model, late), evaluation.rmse(driving.fit_ridge(early), late))
        < late.steering.std() / 2
    )


def test_the_genetic_search_closes_in_on_a_planted_optimum():
    def cost(s):
        return abs(s.batch - 60) / 20 + abs(s.crops - 5) + 20 * s.noise + s.flip + abs(s.epochs - 2)

    genetic, random = (
        driving.search_settings(cost, driving.Settings(), method, trials=400, rng=0)
        for method in ("genetic", "random")
    )
    assert len(genetic) == len(random) == 400
    assert genetic["cost"][-100:].mean() < random["cost"][-100:].mean() / 2
    assert cost(tuning.best_of(genetic)) == genetic["cost"].min()
    grid = driving.search_settings(cost, driving.Settings(epochs=5), "grid", rng=0)
    assert len(grid) == 12 and set(grid["crops"] * grid["epochs"]) == {15}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "drive/IMG").mkdir(parents=True)
    for number in range(3):
        Image.fromarray(LAP.frames[number]).save(tmp_path / f"drive/IMG/f{number}.png")
    return tmp_path / "drive"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Frame;Angle\nF0;0,5\nimg\\f2.PNG;-0,25\n"),
        ("a.csv", "f0.png,0.5\nf2.png,-0.25\n"),
        (
            "driving_log.csv",
            "C:\\x\\IMG\\f0.png, l.png, r.png,0.5,1,0,30\nC:\\x\\IMG\\f2.png, l.png, r.png,-0.25,1,0,30\n",
        ),
    ],
    ids=["typed", "headerless", "udacity"],
)
def test_tables_name_frames_as_people_do(folder, name, text):
    (folder / name).write_text(text)
    drive = driving.read_drive(folder)
    np.testing.assert_array_equal(drive.frames, LAP.frames[[0, 2]])
    assert drive.steering.tolist() == [0.5, -0.25]


def test_a_packed_tub_leaves_out_its_deleted_records(folder, tmp_path):
    records = [{"_index": n, "cam/image_array": f"f{n}.png", "user/angle": n / 10} for n in range(3)]
    (folder / "catalog_0.catalog").write_text("\n".join(map(json.dumps, records)))
    (folder / "manifest.json").write_text('[]\n[]\n{}\n{}\n{"deleted_indexes": [1]}\n')
    with tarfile.open(tmp_path / "tub.tar.gz", "w:gz") as archive:
        archive.add(folder, "tub")
    assert driving.read_drive(tmp_path / "tub.tar.gz").steering.tolist() == [0, 0.2]


@pytest.mark.parametrize(
    ("row", "message"),
    [("f9,0", "row 3: drive has no pictures"), ("f1,25", "outside -1 to 1"), ("big,0", "one camera")],
)
def test_a_broken_drive_is_refused(folder, row, message):
    Image.new("RGB", (9, 9)).save(folder / "big.png")
    (folder / "a.csv").write_text(f"image,steering\nf0,0\n{row}\n")
    with pytest.raises(InputError, match=message):
        driving.read_drive(folder)

import pandas as pd
import pytest

from restudy.errors import InputError
from restudy.methods.games import tennis

POINTS = tennis.simulate_points(12, rng=0)[0].round(4)


@pytest.fixture
def read(tmp_path):
    def read(points, **style):
        points.to_csv(tmp_path / "mine.csv", index=False, **style)
        return tennis.read_points(tmp_path / "mine.csv")

    return read


def test_a_spreadsheets_spelling_reads_the_same(read):
    spelt = POINTS.replace({"F": "Forehand", "FE": "Forced error", "mens": "Men's"})
    spelt = spelt.drop(columns="server.is.impact.player")
    spelt.columns = [name.replace(".", " ").replace("center", "centre").title() for name in spelt]
    pd.testing.assert_frame_equal(read(spelt, sep=";", decimal=",")[POINTS.columns], POINTS)


def test_the_contests_test_points_have_no_labels(read):
    assert read(POINTS.assign(train=[0, 1] * 6))["outcome"].eq("").tolist() == [True, False] * 6


def test_a_folder_is_one_table(tmp_path):
    tennis.write_example(tmp_path)
    points = tennis.read_points(tmp_path)
    assert points.groupby("file")["outcome"].agg(lambda labels: (labels != "").sum()).tolist() == [0, 600]
    assert len(points) == 640


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (POINTS.drop(columns="depth"), "lacks these columns: 'depth'"),
        (POINTS.assign(hitpoint="S"), "row 2 .*'hitpoint' is 'S', not one of F, B, V, U"),
        (POINTS.assign(hitpoint=""), "row 2.*hitpoint"),
        (POINTS.assign(outcome="ace"), "'outcome' is 'ace'"),
        (POINTS.assign(**{"net.clearance": POINTS["net.clearance"] * 100}), "not centimetres"),
        (POINTS.assign(speed=POINTS["speed"] * 3.6), "not km/h"),
        (POINTS.assign(**{"previous.time.to.net": 0}), "above zero"),
        (POINTS.assign(depth=-1), "below the least allowed"),
        (POINTS.assign(depth=None), "a value is needed"),
    ],
    ids=["column", "shot", "no shot", "outcome", "cm", "km/h", "zero", "signed", "blank"],
)
def test_faulty_points_are_refused(read, points, message):
    with pytest.raises(InputError, match=message):
        read(points)

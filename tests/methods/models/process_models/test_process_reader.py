import numpy as np
import pandas as pd
import pytest

from restudy import InputError
from restudy.methods.models import process_models as pm

TASK = """<?xml version="1.0" encoding="UTF-8"?>
<task>
  <library>C:\\Users\\me\\tanks.pbl</library><incomplete>pbm/tanks.pbm</incomplete>
  <data><d separator=" " id="1">data/one.data</d><d separator=" " id="2">data/two.data</d></data>
  <mappings>
    <dimensions><dim name="time" col="s"/></dimensions>
    <exogenous><exo name="WaterTanksIncomplete.pump1.v" col="u"/></exogenous>
    <endogenous><endo name="WaterTanksIncomplete.tank2.height" col="y"/></endogenous>
    <outputs><out name="level" col="y"/></outputs>
  </mappings>
  <output><variables><var name="level">2 * WaterTanksIncomplete.tank2.height</var></variables></output>
  <settings><evaluation><train>1</train><test>2</test></evaluation></settings>
</task>"""


@pytest.fixture
def table(tmp_path):
    pm.write_example(tmp_path)
    return pd.read_csv(tmp_path / "levels.csv")


@pytest.fixture
def probmot(tmp_path, table):
    (tmp_path / "data").mkdir()
    for name, rows in [("one", table[:400]), ("two", table[400:])]:
        rows.to_csv(tmp_path / "data" / f"{name}.data", sep=" ", index=False, header=["s", "u", "y"])
    return tmp_path / "task.xml"


@pytest.mark.parametrize(
    ("header", "options", "columns"),
    [
        (["time", "pump1.v", "tank2.height"], {}, ""),
        (["T", "v", "Tank2"], {"sep": ";", "decimal": ","}, ""),
        (["time", "pump1.v", "tank2.height"], {"sep": " "}, ""),
        (
            ["s", "volts in", "y"],
            {"sep": "\t", "encoding": "utf-16"},
            "time:s, pump1.v:volts in,tank2.height:y",
        ),
    ],
)
def test_a_table_reads_alike_however_it_is_saved(tmp_path, table, header, options, columns):
    table.to_csv(tmp_path / "levels.csv", index=False, header=header, **options)
    task = pm.read_task(tmp_path, columns=columns)
    (series,) = task.series
    assert list(task.outputs.values()) == ["tank2.height"]
    np.testing.assert_allclose(np.c_[series.time, series.inputs["pump1.v"], series.observed], table)
    assert np.bincount(series.part).tolist() == [315, 105, 180]


def test_dates_count_in_days_and_blanks_are_bridged(tmp_path, table):
    table["time"] = pd.date_range("2020-01-01", periods=len(table), freq="12h")
    table.loc[3, "pump1.v"] = table.loc[500:, "tank2.height"] = np.nan
    table.to_csv(tmp_path / "levels.csv", index=False)
    task = pm.read_task(tmp_path)
    (series,) = task.series
    assert series.time[:3].tolist() == [0, 0.5, 1]
    assert series.inputs["pump1.v"][3] == table["pump1.v"][2]
    assert np.isfinite(task.observed(2)).sum() == 150


def test_a_probmot_task_brings_its_mappings_and_its_test_set(probmot, table):
    probmot.write_text(TASK)
    task = pm.read_task(probmot.parent)
    assert task.outputs == {"y": ("*", 2.0, "tank2.height")}
    assert [np.bincount(series.part).tolist() for series in task.series] == [[300, 100], [0, 0, 200]]
    assert task.series[1].starts == {"tank2.height": table["tank2.height"][400]}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<task>", '<!DOCTYPE t [<!ENTITY a "b">]><task>', "without entities"),
        ("</task>", "", r"line \d+, column \d+"),
        ("data/two.data", "../elsewhere.data", "has no one such file"),
        ('col="u"', 'col="w"', "lacks these columns: 'w'"),
        ("pump1.v", "pump1.w", "The nearest is 'pump1.v'"),
    ],
)
def test_a_faulty_task_file_is_refused(probmot, old, new, message):
    probmot.write_text(TASK.replace(old, new))
    with pytest.raises(InputError, match=message):
        pm.read_task(probmot.parent)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.drop(columns="pump1.v"), "No column gives the input pump1.v"),
        (
            lambda table: table.drop(columns="tank2.height"),
            "no column for a variable that the model computes",
        ),
        (lambda table: table.drop(columns="time"), "lacks these columns: 'time'"),
        (lambda table: table.iloc[[0, 2, 1, *range(3, 50)]], "row 4: time must rise"),
        (lambda table: table[:1], "measurements in 1 of its rows"),
        (lambda table: table.assign(**{"tank2.height": 1.0}), "never changes"),
    ],
)
def test_a_faulty_table_is_refused(tmp_path, table, spoil, message):
    spoil(table).to_csv(tmp_path / "levels.csv", index=False)
    with pytest.raises(InputError, match=message):
        pm.read_task(tmp_path)


def test_a_lone_file_does_not_reach_for_its_neighbours(tmp_path, table):
    with pytest.raises(InputError, match="-p library=PATH"):
        pm.read_task(tmp_path / "levels.csv")
    with pytest.raises(InputError, match="Give the folder"):
        pm.read_task(tmp_path / "tanks.pbl")

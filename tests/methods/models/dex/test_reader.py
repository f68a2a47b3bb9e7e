import pandas as pd
import pytest
from dexipy.eval import write_alternatives
from dexipy.parse import read_dexi_from_string
from dexipy.tests import testdata

from restudy.errors import InputError
from restudy.methods.models import dex

TABLE = "Price,Doors,Car\nhigh,4,bad\nhigh,2,bad\nlow,2,fair\nlow,4,good\n"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        return tmp_path / "mine.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "My table\n\n" + TABLE.replace(",", ";") + "LOW;4;good\n",
        "#,Price,Doors,Car\n1,high,4,bad\n2,high,2,bad\n3,low,2,fair\n4,low,4,good\n",
    ],
    ids=["plain", "untidy", "numbered"],
)
def test_a_table_becomes_a_model(saved, text):
    model = dex.read_model(saved(text))
    assert [attribute.scale.words for attribute in model.inputs] == [("high", "low"), ("2", "4")]
    assert model.attributes["Car"].table.tolist() == [[1, 1], [2, 4]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE.replace("low,2,fair\n", ""), "'Car' lacks 1 of its 4 .*Price is 'low', Doors is '2'"),
        (TABLE + "low,4,bad\n", "row 6: an earlier row"),
        (TABLE.replace("fair", ""), "row 4: 'Car' is blank"),
        ("Car\nbad\n", "columns of conditions"),
    ],
    ids=["short", "clash", "blank", "one column"],
)
def test_a_faulty_table_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        dex.read_model(saved(text))


def test_the_example_files_agree(tmp_path):
    dex.write_example(tmp_path)
    model = dex.read_models(tmp_path)["flat"]
    cases = dex.read_alternatives(tmp_path / "flats.csv", model)
    pd.testing.assert_frame_equal(cases, model.stored[cases.columns])
    assert len(dex.jrule(dex.read_model(tmp_path / "table.csv").attributes["Home"].table)) == len(
        dex.jrule(model.attributes["Home"].table)
    )


def test_alternatives_hold_words_sets_and_blanks(saved):
    model = dex.read_model(saved(TABLE))
    cases = dex.read_alternatives(
        saved("note,doors,Name,PRICE\nx,4,A,Low\ny,,B,low\nz,2;4,C,<=high\n"), model
    )
    assert model.in_words(model.evaluate(cases))["Car"].to_dict() == {"A": "good", "B": ">=fair", "C": "bad"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Price,Doors\nlow,2\nlwo,2\n", "row 3, attribute 'Price': 'lwo' is not on the scale .*'low'"),
        ("Price,Dors\nlow,2\n", "Is 'Dors' meant for 'Doors'"),
    ],
    ids=["word", "column"],
)
def test_faulty_alternatives_are_refused(saved, text, message):
    model = dex.read_model(saved(TABLE))
    with pytest.raises(InputError, match=message):
        dex.read_alternatives(saved(text), model)


def test_alternatives_exported_by_dexipy_are_read(tmp_path):
    write_alternatives(
        read_dexi_from_string(testdata.CAR2_XML), filename=tmp_path / "cars.tab", delimiter="\t"
    )
    model = dex.parse_dxi(testdata.CAR2_XML)
    cases = dex.read_alternatives(tmp_path / "cars.tab", model)
    assert cases.to_numpy().tolist() == model.stored[cases.columns].to_numpy().tolist()

import csv
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.toolkit import files
from restudy.toolkit.tables import (
    Column,
    parse_datetimes,
    parse_numbers,
    read_mixed_table,
    read_table,
    write_table,
)

COLUMNS = [
    Column("date", "datetime"),
    Column("home_team", "category", aliases=("club",)),
    Column("odds", "number", blank=True),
    Column("goals", "integer", minimum=0),
]
CLEAN = "date,home_team,odds,goals\n2012-03-02,Málaga,1.5,2\n2012-03-25,007,,0\n2012-04-01,Málaga,1200.25,1\n"
GERMAN = (
    "date;home_team;odds;goals\n02.03.2012;Málaga;1,5;2\n25.03.2012;007;;0\n01.04.2012;Málaga;1.200,25;1\n"
)
EXPECTED = {
    "date": [pd.Timestamp(2012, 3, 2), pd.Timestamp(2012, 3, 25), pd.Timestamp(2012, 4, 1)],
    "home_team": ["Málaga", "007", "Málaga"],
    "odds": pytest.approx([1.5, np.nan, 1200.25], nan_ok=True),
    "goals": [2, 0, 1],
}
reusing_tmp_path = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def with_dates(*dates):
    return (
        CLEAN.replace("2012-03-02", dates[0]).replace("2012-03-25", dates[1]).replace("2012-04-01", dates[2])
    )


def read(tmp_path, text, columns=COLUMNS, encoding="utf-8"):
    (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
    return read_table(tmp_path / "mine.csv", columns)


SPELLINGS = {
    "clean": CLEAN,
    "semicolons and decimal commas": GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "title above": 'Results, spring; "final\n\n'.replace('"', "") + GERMAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "header case": CLEAN.replace("date,home_team", "DATE,Home Team"),
    "alias": CLEAN.replace("home_team", "Club"),
    "value case": CLEAN.replace("Málaga,1200", "MÁLAGA ,1200"),
    "day first": with_dates("02/03/12", "25/03/12", "01/04/12"),
    "month first": with_dates("3/2/2012", "3/25/2012", "4/1/2012"),
    "month names": with_dates("2 Mar 2012", '"March 25th, 2012"', "Sun 01-Apr-12"),
    "missing word": CLEAN.replace(",,", ",N/A,"),
    "thousands": CLEAN.replace("1200.25", '"1,200.25"'),
    "totals": CLEAN + "Total,,1201.75,3\n",
    "pasted twice": CLEAN.replace("2012-04-01", "date,home_team,odds,goals\n# more\n2012-04-01"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_file_as_people_save_it_gives_the_clean_values(tmp_path, spelling, encoding):
    assert read(tmp_path, SPELLINGS[spelling], encoding=encoding).to_dict("list") == EXPECTED


def test_a_workbook_gives_the_clean_values_from_whichever_sheet_has_them(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Season")
    rows = [(date(2012, 3, 2), "Málaga", 1.5, 2), (date(2012, 3, 25), "007", None, 0)]
    for row in [
        ["Title"],
        [],
        ["Date", "Club", "Odds", "Goals"],
        *rows,
        (date(2012, 4, 1), "Málaga", 1200.25, 1),
    ]:
        sheet.append(row)
    workbook.save(tmp_path / "mine.xlsx")
    assert read_table(tmp_path / "mine.xlsx", COLUMNS).to_dict("list") == EXPECTED
    workbook.copy_worksheet(sheet)
    workbook.save(tmp_path / "mine.xlsx")
    with pytest.raises(InputError, match="several sheets"):
        read_table(tmp_path / "mine.xlsx", COLUMNS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("date,home_team,odds,goals\n", "no rows"),
        (CLEAN.replace("goals", "points"), "lacks these columns: 'goals'.*row 1"),
        (CLEAN.replace("odds", "goals").replace("date", "odds,date"), "two columns named 'goals'"),
        (with_dates("02/03/12", "05/03/12", "01/04/12"), "row 2.*02 March 2012 or 03 February 2012"),
        (with_dates("25/03/12", "03/26/12", "27/03/12"), "row 3.*not a date"),
        (with_dates("2012-03-02", "2012-04-31", "2012-04-01"), "row 3.*'2012-04-31' is not a date"),
        (with_dates("40970", "40993", "41000"), "row 2.*not a date"),
        (GERMAN.replace("1,5", "1,500").replace("1.200,25", "2"), "row 2.*may mean 1500 or 1.5"),
        (GERMAN.replace("1.200,25", "2.5"), "row 4.*another decimal mark"),
        (CLEAN.replace("1.5", "1,5"), "row 2: 5 cells under a header of 4"),
        (CLEAN.replace("1.5", "inf"), "'inf' is not a number"),
        (CLEAN.replace(",2\n", ",2.5\n"), "row 2, column 'goals': '2.5' is not a whole number"),
        (CLEAN.replace(",0\n", ",-1\n"), "row 3.*below the least"),
        (CLEAN.replace(",0\n", ",\n"), "row 3.*a value is needed"),
        (CLEAN.replace(",0\n", ',"0\n'), "row 3: a quote is opened"),
        ("\0\1\2", "not a text file"),
    ],
)
def test_a_bad_or_ambiguous_file_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"mine.csv.*{message}"):
        read(tmp_path, text)


def test_another_column_settles_an_ambiguous_decimal_mark(tmp_path):
    columns = [Column("a", "number"), Column("b", "number")]
    assert read(tmp_path, "a;b\n1,500;0,5\n", columns)["a"].tolist() == [1.5]
    assert read(tmp_path, "a;b\n1,500;0.5\n", columns)["a"].tolist() == [1500]
    assert read(tmp_path, "a,b\n1.500,2\n", columns)["a"].tolist() == [1.5]


def test_a_last_row_about_something_called_total_is_data(tmp_path):
    columns = [Column("firm"), Column("price", "number")]
    assert read(tmp_path, "firm,price\nShell,1\nEsso,2\nTotal,4\n", columns)["price"].tolist() == [1, 2, 4]


@pytest.mark.parametrize("text", ["−0.21,−0.5,−1\n", "č\n", "名前\n", "€ ½ ° ±\n"])
def test_valid_utf8_is_never_taken_for_another_encoding(tmp_path, text):
    (tmp_path / "mine.txt").write_text("a,b,c\n" + text * 3, encoding="utf-8")
    assert files.read_text(tmp_path / "mine.txt").endswith(text)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        read(tmp_path, CLEAN)


def test_undeclared_columns_are_numbers_if_most_of_their_cells_are(tmp_path):
    (tmp_path / "mine.csv").write_text("a,b\n1,red\n2,NA\n")
    assert read_mixed_table(tmp_path / "mine.csv", []).to_dict("list") == {"a": [1, 2], "b": ["red", ""]}


def test_offsets_are_kept_for_clock_time_and_applied_for_instants():
    cells = ["2024-03-31T01:30:00+01:00", "2024-03-31 3:30 PM +0200"]
    assert parse_datetimes(cells).tolist() == [datetime(2024, 3, 31, 1, 30), datetime(2024, 3, 31, 15, 30)]
    assert parse_datetimes(cells, utc=True).tolist() == [
        datetime(2024, 3, 31, 0, 30),
        datetime(2024, 3, 31, 13, 30),
    ]


@given(st.lists(st.floats(-1e9, 1e9), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_numbers_survive_any_convention(numbers, marks):
    cells = [f"{number:,.2f}".translate(str.maketrans(",.", marks)) for number in numbers]
    assert parse_numbers(cells).tolist() == [float(f"{number:.2f}") for number in numbers]


@given(
    st.lists(st.dates(date(1970, 1, 1), date(2060, 1, 1)), min_size=1),
    st.sampled_from(["%d/%m/%y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d", "%d-%b-%Y", "%B %d, %Y", "%Y%m%d"]),
)
def test_dates_are_read_rightly_or_called_ambiguous(dates, layout):
    try:
        assert parse_datetimes([f"{each:{layout}}" for each in dates]).astype("M8[D]").tolist() == dates
    except InputError as error:
        assert "may mean" in str(error) and all(each.day <= 12 for each in dates)


@reusing_tmp_path
@given(st.lists(st.text('=+-@ab1,;"é\n(', min_size=1).map(str.strip).filter(bool), min_size=1))
def test_written_text_is_no_formula_and_reads_back(tmp_path, texts):
    write_table(pd.DataFrame({"text": texts, "n": -1.5}), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8") as file:
        cells = [row[0] for row in csv.reader(file)]
    assert all(cell[0] not in "=+-@" or cell[1:].isdigit() for cell in cells)
    assert read_table(tmp_path / "out.csv", [Column("text"), Column("n", "number")])["text"].tolist() == texts


def test_a_folders_data_excludes_hidden_files_and_earlier_runs(tmp_path):
    for name in ("a.CSV", "deep/b.csv", "~$a.csv", ".git/c.csv", "runs/x-1/out.csv", "runs/x-1/record.json"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert [file.name for file in files.list_files(tmp_path, [".csv"], nested=True)] == ["a.CSV", "b.csv"]
    assert [file.name for file in files.list_files(tmp_path, [".csv"])] == ["a.CSV"]


@pytest.mark.parametrize("cell", ["this; that", "this | that", "this\tthat"])
def test_a_lone_column_keeps_other_separators_as_text(cell, tmp_path):
    (tmp_path / "texts.csv").write_text(f"text\n{cell}\nplain\n")
    assert read_table(tmp_path / "texts.csv", [Column("text")])["text"].tolist() == [cell, "plain"]

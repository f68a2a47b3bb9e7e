"""Long files take a quicker road, which must lead to the same table or the same message."""

import numpy as np
import pandas as pd
import pytest

from restudy import InputError
from restudy.toolkit.tables import Column, MissingColumnsError, plain, read_mixed_table, read_table, reader

COLUMNS = [Column("t", "integer"), Column("x", "number", blank=True, maximum=900), Column("tag", "category")]
LINES = [f"{n},{np.sin(n):.3f},{'ab'[n % 2]},{n % 7}" for n in range(400)]
CLEAN = "\n".join(["t,x,tag,more", *LINES]) + "\n"
PLAIN = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "title and Windows": "A log\n\n" + CLEAN.replace("\n", "\r\n"),
    "empty rows": CLEAN.replace("\n300,", "\n\n,,,\n300,") + "\n\n",
    "blank and quoted": CLEAN + '400,,"Á, b",1\n401,NaN, B ,\n',
    "closing separators": CLEAN.replace("\n", ",\n"),
}
ODD = {
    "a typing slip": "400,1.2.3,a,1",
    "a truth value": "400,True,a,1",
    "infinity": "400,-inf,a,1",
    "out of bounds": "400,901,a,1",
    "a fraction": "400.5,1,a,1",
    "a missing value": ",1,a,1",
    "too many cells": "400,1,a,1,9",
    "the header again": "t,x,tag,more\n400,1,a,1",
    "a comment": "# note\n400,1,a,1",
    "an open quote": '400,1,"a,1\n401,1,a,1',
    "totals": "79800,,Total,",
}


def outcome(read):
    try:
        return read()
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("case", [*PLAIN, *ODD])
@pytest.mark.parametrize("read", [read_table, read_mixed_table])
def test_both_roads_agree(case, encoding, read, tmp_path, monkeypatch):
    path = tmp_path / "log.csv"
    path.write_bytes((PLAIN.get(case) or CLEAN + ODD[case]).encode(encoding))
    careful = outcome(lambda: read(path, COLUMNS))
    for name, value in {"LONG_FROM_BYTES": 1, "_TOP_BYTES": 1000, "_ROWS_AT_ONCE": 150}.items():
        monkeypatch.setattr(plain, name, value)
    if case in PLAIN and (case, encoding) != ("blank and quoted", "cp1252"):
        monkeypatch.delattr(reader, "read_grids")
    quick = outcome(lambda: read(path, COLUMNS))
    if isinstance(careful, str):
        assert quick == careful
    else:
        pd.testing.assert_frame_equal(quick, careful, check_exact=True)


@pytest.mark.parametrize("text", ["1,2.5\n2,3.5", "\n1;2,5\n2;3,5", "1 2.5\n2  3.5", "X,T\n2.5,1\n3.5,2"])
def test_a_header_may_be_left_out_where_the_caller_allows(text, tmp_path):
    (path := tmp_path / "log.txt").write_text(text)
    table = read_table(path, COLUMNS[:2], headerless=True, spaces=True)
    assert table.to_dict("list") == {"t": [1, 2], "x": [2.5, 3.5]}


@pytest.mark.parametrize("text", ["1,2,3\n4,5,6", "a,b\n1,2"])
def test_other_columns_are_not_taken_by_their_order(text, tmp_path):
    (path := tmp_path / "log.txt").write_text(text)
    with pytest.raises(MissingColumnsError):
        read_table(path, COLUMNS[:2], headerless=True)

"""Slow checks of every chapter, which `make audit` runs and CI does not."""

import shlex

import pandas as pd
import pytest

from restudy.catalog.chapters import chapters
from restudy.catalog.usage import commands
from restudy.cli import main

pytestmark = pytest.mark.audit


def one_row(table):
    return table[:1]


def one_class(table):
    """Keep one value of each column that has only a few."""
    for name in table:
        if 2 <= table[name].nunique() <= min(12, len(table) / 2):
            table = table[table[name] == table[name].iloc[0]]
    return table


@pytest.mark.parametrize("shrink", [one_row, one_class])
@pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.slug)
def test_scant_tables_give_an_answer_or_a_refusal(chapter, shrink, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["example", chapter.slug, "example"]) == 0
    tables = list(tmp_path.rglob("*.csv"))
    if not tables:
        pytest.skip("its example has no tables")
    for file in tables:
        table = pd.read_csv(file, dtype=str, keep_default_na=False, on_bad_lines="skip")
        shrink(table).to_csv(file, index=False)
    status = main(shlex.split(commands(chapter)[0][1])[1:])
    printed = capsys.readouterr()
    assert status in (0, 2), printed.err[-1500:]
    assert "nan" not in printed.out.replace("%", " ").replace(".", " ").replace(",", " ").split(), printed.out

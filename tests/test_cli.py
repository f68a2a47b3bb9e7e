import json
import subprocess
import sys

import pytest

from restudy.cli import main

HEAVY = {
    "numpy",
    "pandas",
    "scipy",
    "matplotlib",
    "sklearn",
    "numba",
    "torch",
    "papermill",
    "sphinx",
    "IPython",
}
HOSTILE = "\"); import os; os._exit(3) # '\n<script>alert(1)</script> {x} \\"


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["list", "match-forecast"]])
def test_help_and_list_import_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "restudy", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "restudy.cli" in imported and not imported & HEAVY


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "match-forcast"], "Did you mean 'match-forecast'"),
        (["run", "match-forecast", "-p", "windw=3"], "Did you mean 'window'"),
        (["run", "match-forecast", "-p", "window"], "NAME=VALUE"),
        (["run", "match-forecast", "-p", "seed=1", "-p", "seed=2"], "twice"),
        (["run", "match-forecast", "-f", "absent.yml"], "Cannot read absent.yml"),
        (["sweep", "match-forecast", "-p", "seed=1..2000000000", "-p", "window=2,3"], "4,000,000,000 runs"),
        (["sweep", "match-forecast", "-p", "window=40,1"], "nearest valid value is 2"),
        (["compare", ".", "."], "not a run folder"),
        (["new", "Bad Slug", "--part", "games"], "not a slug"),
        (["new", "match-forecast", "--part", "games"], "exists already"),
        (["new", "fine", "--part", "gmaes"], "Did you mean 'games'"),
    ],
)
def test_bad_input_exits_with_2_before_any_work(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_values_keep_their_declared_types_and_are_never_code(sandbox):
    (sandbox.work / "settings.yml").write_text("label: 007\nloud: no\nsize: 2\n")
    record, _ = sandbox.run("-f", "settings.yml", "-p", "size=3")
    assert record["answer"] == "Label 007, loud False."
    assert record["results"]["scaled"] == 7
    assert record["claims"][0]["outcome"] == "not comparable"

    record, _ = sandbox.run("-p", f"label={HOSTILE}", "-p", "loud=false")
    assert record["answer"] == f"Label {HOSTILE}, loud False."
    report = (sandbox.work / "out/report.html").read_text()
    assert "<script>" not in report and "&lt;script&gt;" in report


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["-p", "szie", "2"], "Did you mean 'size'"),
        (["-p", "size", "12"], "nearest valid value is 9"),
        (["-p", "label", "007"], "-r label"),
    ],
)
def test_bare_papermill_refuses_bad_parameters(sandbox, given, message):
    notebook = sandbox.root / "notebooks/games/probe.ipynb"
    assert message in sandbox.python("-m", "papermill", notebook, "out.ipynb", *given, status=1).stderr
    assert not (sandbox.work / "runs").exists()


def test_a_relative_path_starts_where_it_was_typed(sandbox):
    (sandbox.work / "číslo 1.txt").write_text("5")
    assert sandbox.run("-p", "data=číslo 1.txt")[0]["results"]["read"] == 5
    notebook = sandbox.root / "notebooks/games/probe.ipynb"
    sandbox.python(
        "-m", "papermill", notebook, "out.ipynb", "-p", "data", "číslo 1.txt", "-p", "loud", "false"
    )
    record = sandbox.record("runs/probe-1")
    assert (record["results"]["read"], record["parameters"]["loud"], record["evidence"]) == (5, False, "own")


def test_a_run_folder_never_replaces_the_users_files(sandbox):
    sandbox.run()
    assert sandbox.run("-p", "size=2")[0]["parameters"]["size"] == 2
    for name in ("notes.txt", "report.html"):
        (sandbox.work / "out" / name).write_text("mine")
        assert name in sandbox.restudy("run", "probe", "--out", "out", status=2).stderr
        assert (sandbox.work / "out" / name).read_text() == "mine"
        (sandbox.work / "out" / name).unlink()
    inside = sandbox.restudy("run", "probe", "-p", "data=out/record.json", "--out", "out", status=2)
    assert "would be lost" in inside.stderr
    assert [path.name for path in sandbox.work.iterdir()] == ["out"]


def test_a_run_can_write_into_the_folder_that_the_user_stands_in(sandbox):
    inode = sandbox.work.stat().st_ino
    sandbox.restudy("run", "probe", "--out", ".")
    assert (sandbox.record(".")["chapter"], sandbox.work.stat().st_ino) == ("probe", inode)


def test_compare_shows_only_what_differs(sandbox):
    sandbox.restudy("run", "probe")
    sandbox.restudy("run", "probe", "-p", "size=2")
    rows = [
        line.split()
        for line in sandbox.restudy("compare", "runs/probe-1", "runs/probe-2").stdout.splitlines()
    ]
    assert ["size", "1", "2"] in rows and ["scaled", "3", "5"] in rows
    assert ["P1", "differs", "not", "comparable"] in rows
    assert not [row for row in rows if row[:1] == ["draw"]]
    assert "No difference" in sandbox.restudy("compare", "runs/probe-1", "runs/probe-1").stdout


def test_a_record_has_the_documented_fields(sandbox):
    sandbox.run()
    record = json.loads((sandbox.work / "out/record.json").read_text(), parse_constant=pytest.fail)
    assert (record["format"], record["chapter"], record["headline"]) == (1, "probe", None)
    assert {"id", "paper", "measured", "outcome", "evidence"} <= set(record["claims"][0])
    assert {"versions", "code", "data", "platform", "seconds"} <= set(record["provenance"])


def test_example_keeps_files_that_are_there(tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    assert main(["example", "match-forecast", str(tmp_path)]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]

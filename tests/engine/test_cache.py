import os

import pytest

from restudy.engine import cache
from tests.sandbox import replace_unnoticed, wait_until

NOTEBOOK = "notebooks/games/probe.ipynb"


def test_editing_prose_reruns_nothing_and_still_shows(sandbox):
    assert not sandbox.run()[1]
    sandbox.edit(NOTEBOOK, "Some prose.", "Better prose.")
    assert sandbox.run()[1]
    for name in ("report.html", "notebook.ipynb"):
        assert "Better prose." in (sandbox.work / "out" / name).read_text()
    assert not sandbox.run("--no-cache")[1]


@pytest.mark.parametrize(
    ("file", "old", "new", "scaled"),
    [
        ("src/restudy/methods/games/probe.py", "FACTOR = 2", "FACTOR = 5", 6),
        ("src/restudy/methods/games/probe_helper.py", "OFFSET = 1", "OFFSET = 7", 9),
        ("data/papers/probe.yml", "a half", "0.5000", 3),
        (NOTEBOOK, "probe.scaled(size)", "probe.scaled(4)", 9),
    ],
    ids=["module", "function-level import", "paper file", "code cell"],
)
def test_an_edit_reruns_the_chapter_that_depends_on_it_and_no_other(sandbox, file, old, new, scaled):
    sandbox.run(), sandbox.run(slug="bystander")
    sandbox.edit(file, old, new)
    record, cached = sandbox.run()
    assert (record["results"]["scaled"], cached) == (scaled, False)
    assert sandbox.run(slug="bystander")[1]


def test_a_printed_table_is_part_of_the_key(sandbox):
    sandbox.write("data/tables/probe/table.csv", "1")
    sandbox.run()
    sandbox.edit("data/tables/probe/table.csv", "1", "2")
    assert not sandbox.run()[1]


def test_numba_recompiles_when_a_callee_in_another_file_changes(sandbox):
    compiled = "import numba\n{}\n\n@numba.njit(cache=True)\ndef {}(x):\n    return {}\n"
    helper = "src/restudy/methods/games/probe_helper.py"
    sandbox.write(helper, compiled.format("", "inner", "x + 1"))
    importing = "from restudy.methods.games.probe_helper import inner"
    sandbox.write("src/restudy/methods/games/probe.py", compiled.format(importing, "scaled", "inner(x)"))
    assert sandbox.run()[0]["results"]["scaled"] == 2
    assert list(sandbox.cache.glob("compiled/**/*.nbc"))
    sandbox.edit(helper, "x + 1", "x + 8")
    assert sandbox.run()[0]["results"]["scaled"] == 9


@pytest.mark.parametrize("data", ["mine/deep/n.txt", "mine"])
def test_a_users_file_that_kept_its_name_size_and_date_is_noticed(sandbox, data):
    file = sandbox.work / "mine/deep/n.txt"
    file.parent.mkdir(parents=True)
    file.write_text("1")
    sandbox.run("-p", f"data={data}")
    assert sandbox.run("-p", f"data={data}")[1]
    replace_unnoticed(file, "1", "2")
    assert sandbox.run("-p", f"data={data}")[0]["results"]["read"] == 2


def test_a_run_that_overlapped_an_edit_is_not_kept(sandbox):
    file, gate = sandbox.work / "n.txt", sandbox.work / "gate"
    file.write_text("1")
    settings = ["-p", "data=n.txt", "-p", "seed=3", "-p", f"gate={gate}"]
    process = sandbox.start("-m", "restudy", "run", "probe", *settings)
    wait_until(sandbox.waiting_kernels)
    file.write_text("2")
    gate.touch()
    process.communicate()
    file.write_text("1")
    assert sandbox.run(*settings)[0]["results"]["read"] == 1


def test_concurrent_runs_share_the_cache_and_get_a_folder_each(sandbox):
    processes = [sandbox.start("-m", "restudy", "run", "probe") for _ in range(4)]
    assert [(process.communicate(), process.returncode)[1] for process in processes] == [0] * 4
    assert [sandbox.record(f"runs/probe-{n}")["results"]["scaled"] for n in range(1, 5)] == [3] * 4
    assert "probe: 1," in sandbox.restudy("cache").stdout
    (sandbox.cache / "results/mine.txt").write_text("mine")
    assert "Runs: 0," in sandbox.restudy("cache", "clear").stdout
    assert (sandbox.cache / "results/mine.txt").exists() and not sandbox.run()[1]


def test_a_damaged_entry_is_a_miss(tmp_path, monkeypatch):
    monkeypatch.setenv("RESTUDY_CACHE", str(tmp_path))
    cache.store("a", {"file": b"planted content"})
    entry = tmp_path / "results/a.zip"
    whole = entry.read_bytes()
    assert cache.load("a") == {"file": b"planted content"}
    for damaged in (whole[:-30], whole.replace(b"planted", b"altered"), b""):
        entry.write_bytes(damaged)
        assert cache.load("a") is None


def test_the_least_recently_used_runs_go_first(tmp_path, monkeypatch):
    monkeypatch.setenv("RESTUDY_CACHE", str(tmp_path))
    monkeypatch.setenv("RESTUDY_CACHE_MB", "1")
    for age, key in enumerate("ab"):
        cache.store(key, {"file": bytes(400_000)})
        os.utime(tmp_path / f"results/{key}.zip", (age, age))
    cache.load("a")
    cache.store("c", {"file": bytes(400_000)})
    assert sorted(entry.stem for entry in (tmp_path / "results").iterdir()) == ["a", "c"]
